package org.ringsmith.dsl.resolve.queue.parts;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ringsmith.dsl.grammar.wqe.ContextDecl;
import org.ringsmith.dsl.grammar.wqe.LetStmt;
import org.ringsmith.dsl.grammar.wqe.ParameterDecl;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.queue.Context;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Source;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.syntax.Syntax;

/** A context with its amendments. Queues add rules to it while they are lowered. */
public final class ContextParts {
    public final String name;
    public final Map<String, LetStmt> lets = new LinkedHashMap<>();
    public final Map<String, ParameterDecl> declared = new LinkedHashMap<>();
    /** Grows in order, so that a default finds only the values before its own. */
    public final Map<String, Context.Value> values = new LinkedHashMap<>();
    /** The values whose type is faulty. */
    public final Set<String> faulty = new HashSet<>();

    public String key = "";
    /** What its {@code require}s say. */
    public Facts required = Facts.of(List.of());

    private final Origin origin;
    private final Map<Expr, Context.Rule> rules = new LinkedHashMap<>();

    public ContextParts(ContextDecl first) {
        this.name = first.getName();
        this.origin = Syntax.origin(first);
    }

    /** The same expression over a context, for the queue itself or for a completion that ends it. */
    public static Expr seenAs(Source source, Expr expr) {
        return ExprTree.rewrite(expr, part -> part instanceof Expr.Input input ? input.from(source) : part);
    }

    public void addRule(Expr condition, String text) {
        addRule(condition, text, origin);
    }

    public void addRule(Expr condition, String text, Origin source) {
        rules.putIfAbsent(condition, new Context.Rule(condition, text, source));
    }

    public List<Expr> conditions() {
        return List.copyOf(rules.keySet());
    }

    /** Adds the rules, twice over, since an early one may say more in the light of a later one. */
    public Facts assumed(Facts known) {
        Facts facts = known;
        for (int pass = 0; pass < 2; pass++) {
            for (Expr condition : rules.keySet()) {
                facts = facts.assuming(condition);
            }
        }
        return facts;
    }

    public boolean has(String valueName) {
        return declared.containsKey(valueName);
    }

    public Origin origin() {
        return origin;
    }

    public Context toModel() {
        return new Context(name, key, List.copyOf(values.values()), List.copyOf(rules.values()), origin());
    }
}
