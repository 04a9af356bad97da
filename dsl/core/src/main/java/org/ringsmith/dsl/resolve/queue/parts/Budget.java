package org.ringsmith.dsl.resolve.queue.parts;

import org.eclipse.emf.ecore.EObject;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.grammar.wqe.Expression;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;

/** Bounds the work on one device's queues, since a few lets can stand for a vast expression. */
public final class Budget {
    static final int MAX_NESTING = 200;
    static final int MAX_EXPRESSION = 2_000;
    static final int MAX_CONDITION_NESTING = 3;
    public static final int MAX_ARMS = 256;
    public static final int MAX_SUBJECTS = 8;
    public static final int MAX_RULES = 64;
    public static final int MAX_PATHS = 4_096;
    private static final long MAX_WORK = 2_000_000;

    /** Unwinds to the resolver, which gives up on the device's queues. */
    public static final class Exceeded extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Exceeded() {
            super(null, null, false, false);
        }
    }

    private final Reporter reporter;
    private int nesting;
    private long work;

    Budget(Reporter reporter) {
        this.reporter = reporter;
    }

    public void enter(EObject node) {
        spend(1, node);
        if (++nesting > MAX_NESTING) {
            throw exceeded(node, "this is nested more than " + MAX_NESTING + " deep, counting the lets that it uses");
        }
    }

    public void leave() {
        nesting--;
    }

    public void spend(long amount, EObject node) {
        work += amount;
        if (work > MAX_WORK) {
            throw exceeded(node, "the queues of this device take more than " + MAX_WORK + " steps to check");
        }
    }

    /** Refuses an expression that is too large to analyse. */
    public void measure(Expr expr, EObject node) {
        spend(MAX_EXPRESSION - remaining(expr, MAX_EXPRESSION, 0, node), node);
    }

    private int remaining(Expr expr, int allowance, int conditions, EObject node) {
        if (allowance == 0) {
            throw exceeded(node, "this has more than " + MAX_EXPRESSION + " parts, counting the lets that it uses");
        }
        if (conditions > MAX_CONDITION_NESTING) {
            throw exceeded(node, "'?' stands in the condition of a '?' more than " + MAX_CONDITION_NESTING + " deep");
        }
        int left = allowance - 1;
        boolean isCondition = expr instanceof Expr.Conditional;
        for (Expr child : ExprTree.children(expr)) {
            left = remaining(child, left, conditions + (isCondition ? 1 : 0), node);
            isCondition = false;
        }
        return left;
    }

    public Exceeded exceeded(EObject node, String message) {
        Span span = node instanceof Expression ? reporter.span(node) : reporter.keyword(node);
        reporter.report(CoreCode.LIMIT, span, message);
        return new Exceeded();
    }
}
