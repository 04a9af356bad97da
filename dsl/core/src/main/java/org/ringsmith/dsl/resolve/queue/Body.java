package org.ringsmith.dsl.resolve.queue;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.eclipse.emf.ecore.EObject;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.grammar.wqe.LetStmt;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.queue.Expr;

/** The lowering of one entry for one kind of request, or of one other block or expression. */
final class Body {
    final Reporter reporter;
    final Place place;
    final @Nullable ContextParts context;
    final @Nullable QueueParts queue;
    final Requests.@Nullable Kind kind;

    /** What is known before the first statement. */
    final Facts facts;

    final List<Step> steps = new ArrayList<>();

    /** Findings that hold only if the kind of request turns out to be accepted. */
    final List<Finding> held = new ArrayList<>();

    final List<LetStmt> openLets = new ArrayList<>();

    /** Whether a faulty part is missing from the steps, so that nothing can be concluded from an absence. */
    boolean hasGaps;

    /** Whether a faulty condition is missing, so that a value may be bounded better than it seems. */
    boolean lacksFacts;

    Body(Reporter reporter, Place place, @Nullable ContextParts context) {
        this(reporter, place, context, null, null, Facts.of(List.of()));
    }

    Body(Reporter reporter, Place place, QueueParts queue, Requests.@Nullable Kind kind) {
        this(reporter, place, queue.context, queue, kind, queue.facts(kind));
    }

    private Body(
            Reporter reporter,
            Place place,
            @Nullable ContextParts context,
            @Nullable QueueParts queue,
            Requests.@Nullable Kind kind,
            Facts facts) {
        this.reporter = reporter;
        this.place = place;
        this.context = context;
        this.queue = queue;
        this.kind = kind;
        this.facts = facts;
    }

    Env start() {
        String ring = queue == null || queue.rings.isEmpty() ? "" : queue.ring().name();
        return new Env(this, steps, Map.of(), Expr.TRUE, true, List.of(), ring, false);
    }

    /** Proves the demands and reports, where nothing else needs the paths. */
    void finish(EObject node) {
        Paths.walk(this, node, path -> {});
        release();
    }

    void release() {
        held.forEach(reporter::report);
        if (hasGaps) {
            reporter.markFailed();
        }
    }
}
