package org.ringsmith.dsl.decode;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.Eval;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Stmt;

/** Says why a poll does not take an entry, by running it a statement at a time. */
final class Refusals {
    private final byte[] bytes;
    private final Poll poll;

    private Refusals(byte[] bytes, Poll poll) {
        this.bytes = bytes;
        this.poll = poll;
    }

    /** Empty if the statements do not refuse it. */
    static String of(List<CompletionStmt> body, byte[] bytes, byte @Nullable [] second, long lap) {
        return new Refusals(bytes, new Poll(bytes).withSecond(second).onLap(lap))
                .find(body, Expr.TRUE)
                .orElse("");
    }

    static String unmet(Expr condition, byte[] bytes) {
        return "it requires " + ExprText.of(condition) + here(condition, bytes);
    }

    static List<Field> fields(Stream<Expr> parts) {
        return parts.flatMap(part -> part instanceof Expr.Read(Field field) ? Stream.of(field) : Stream.empty())
                .distinct()
                .toList();
    }

    /** {@code choice} is the condition that led to these statements. */
    private Optional<String> find(List<CompletionStmt> statements, Expr choice) {
        for (CompletionStmt statement : statements) {
            if (statement instanceof CompletionStmt.If branch
                    && poll.value(branch.condition()) != null
                    && !poll.refused()) {
                Optional<String> inside =
                        find(poll.isFalse(branch.condition()) ? branch.otherwise() : branch.then(), branch.condition());
                if (inside.isPresent()) {
                    return inside;
                }
            } else if (poll.run(List.of(statement)).refused()) {
                return Optional.of(explain(statement, choice));
            }
        }
        return Optional.empty();
    }

    private String explain(CompletionStmt statement, Expr choice) {
        if (statement instanceof Stmt.Require(Expr condition) && poll.isFalse(condition)) {
            return Eval.constant(condition) == null
                    ? unmet(condition, bytes)
                    : "it reaches 'invalid'" + here(choice, bytes);
        }
        return ExprTree.expressions(statement).stream()
                .flatMap(this::failure)
                .findFirst()
                .orElse("a value does not fit");
    }

    /** A check or a look-up that has no value although its operands have, on the path that is taken. */
    private Stream<String> failure(Expr expr) {
        if (poll.value(expr) != null) {
            return Stream.empty();
        }
        if (expr instanceof Expr.Conditional choice && poll.value(choice.condition()) != null) {
            return failure(poll.isFalse(choice.condition()) ? choice.otherwise() : choice.then());
        }
        List<Expr> operands = ExprTree.children(expr);
        if (operands.stream().anyMatch(operand -> poll.value(operand) == null)) {
            return operands.stream().flatMap(this::failure);
        }
        return switch (expr) {
            case Expr.Checked checked ->
                Stream.of(ExprText.of(checked.operand()) + " is outside " + checked.range() + here(expr, bytes));
            case Expr.Lookup lookup -> Stream.of(ExprText.of(lookup) + " has no value" + here(expr, bytes));
            default -> Stream.empty();
        };
    }

    private static String here(Expr expr, byte[] bytes) {
        String values = fields(ExprTree.parts(expr)).stream()
                .map(field -> field.path() + " is " + Values.of(field, bytes))
                .collect(Collectors.joining(", "));
        return values.isEmpty() ? "" : "; here " + values;
    }
}
