package org.ringsmith.dsl.model.queue;

import java.util.IdentityHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Span;

/**
 * Where a queue's statements and assignments are written. They are known by identity, because equal statements may stand
 * in different places and must stay equal.
 */
public final class Sites {
    /** The place of an assignment, which an {@code if} or a {@code match} within its write may choose. */
    public sealed interface Site {
        record At(Span span) implements Site {}

        record Choice(Expr condition, Site then, Site otherwise) implements Site {}
    }

    /** Gathers the places while a queue is resolved. */
    public static final class Builder {
        private final IdentityHashMap<Object, Site> sites = new IdentityHashMap<>();
        private final IdentityHashMap<Expr.Literal, Expr.Lookup> calls = new IdentityHashMap<>();

        public void add(Stmt stmt, Span span) {
            sites.put(stmt, new Site.At(span));
        }

        public void add(Stmt.Assignment assignment, Site site) {
            sites.put(assignment, site);
        }

        public void add(Expr.Literal result, Expr.Lookup call) {
            calls.put(result, call);
        }

        public Sites build() {
            return new Sites(new IdentityHashMap<>(sites), new IdentityHashMap<>(calls));
        }
    }

    private final IdentityHashMap<Object, Site> sites;
    private final IdentityHashMap<Expr.Literal, Expr.Lookup> calls;

    private Sites(IdentityHashMap<Object, Site> sites, IdentityHashMap<Expr.Literal, Expr.Lookup> calls) {
        this.calls = calls;
        this.sites = sites;
    }

    /** {@link Span#NONE} for an {@code into}, and for a branch of {@code publish} or an action. */
    public Span of(Stmt stmt) {
        return sites.get(stmt) instanceof Site.At(Span span) ? span : Span.NONE;
    }

    /** {@code holds} says how the conditions come out. */
    public Span of(Stmt.Assignment assignment, Predicate<Expr> holds) {
        Site site = sites.get(assignment);
        while (site instanceof Site.Choice choice) {
            site = holds.test(choice.condition()) ? choice.then() : choice.otherwise();
        }
        return site instanceof Site.At(Span span) ? span : Span.NONE;
    }

    /** The call of a map with constant keys, such as {@code kind}, of which this very literal is the result. */
    public Expr.@Nullable Lookup callOf(Expr.Literal literal) {
        return calls.get(literal);
    }
}
