package org.ringsmith.generator.java.sim;

import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.generator.plan.queue.CompletionPlan;
import org.ringsmith.generator.plan.queue.Ledger;

/** Works out the fields that a writer fills in for each completion. */
final class EntryNumbers {
    private static final Expr KEY = input("#key");
    private static final Expr INDEX = input("#index");
    private static final Expr TAG = input("#tag");
    private static final Expr CONSUMED = input("#consumed");

    private EntryNumbers() {}

    /** A number that the writer is given. */
    static Expr input(String name) {
        return new Expr.Named(Expr.Source.RESULT, name, Range.U64);
    }

    /** What says which request an entry ends, and what each of those is for the request at hand. */
    static Map<Expr, Expr> placeOf(Device device, CompletionPlan.Retire retire) {
        CompletionStmt.Ends ends = retire.ends();
        WorkQueue work = device.queues().workQueue(ends.queue());
        Expr depth = ExprTree.rewrite(
                work.ring().depth(),
                expr -> expr instanceof Expr.Input input ? input.from(Expr.Source.ENDED_CONTEXT) : expr);
        Map<Expr, Expr> equations = new LinkedHashMap<>();
        equations.put(ends.key(), KEY);
        Expr position = work.ring().anyDepth() ? Exprs.binary(Expr.Operator.REMAINDER, INDEX, depth) : INDEX;
        if (ends.mode() == CompletionStmt.Ends.Mode.TAGGED) {
            position = TAG;
        } else if (!ends.counter().isEmpty()) {
            WorkQueue.Counter counter = work.counter(ends.counter());
            position = Exprs.slice(
                    Exprs.binary(Expr.Operator.SUBTRACT, Ledger.kept(counter), Expr.TRUE), counter.bits() - 1, 0);
        }
        equations.putIfAbsent(ends.position(), position);
        equations.putIfAbsent(retire.tail(), Exprs.binary(Expr.Operator.REMAINDER, CONSUMED, depth));
        return equations;
    }

    /** The fields that make each key equal its value, given the codes that are chosen and the bits that those fix. */
    static List<Stmt.Assignment> solve(Map<Expr, Expr> equations, Map<Expr, Expr.Literal> chosen, BigInteger fixed) {
        Witnesses witnesses = new Witnesses(
                Expr.Read.class::isInstance, expr -> !ExprTree.contains(expr, Expr.Read.class::isInstance));
        Map<Field, Stmt.Assignment> assignments = new LinkedHashMap<>();
        equations.forEach((expr, value) -> {
            Expr left = ExprTree.rewrite(expr, part -> chosen.containsKey(part) ? chosen.get(part) : part);
            for (Witnesses.Witness witness : pieces(left)
                    .flatMap(piece -> witnesses.solve(piece, value).stream())
                    .toList()) {
                Field field = ((Expr.Read) witness.unknown()).field();
                boolean free =
                        IntStream.range(0, field.bits()).noneMatch(bit -> fixed.testBit((int) field.memoryBit(bit)));
                Expr fitted = field.encoding().equals(Field.Encoding.PLAIN)
                        ? Exprs.slice(witness.bits(), field.bits() - 1, 0)
                        : witness.bits();
                if (free) {
                    assignments.putIfAbsent(field, new Stmt.Assignment(field, fitted, Expr.TRUE));
                }
            }
        });
        return List.copyOf(assignments.values());
    }

    /** The parts of a number that several fields make up, each of which is solved for alone. */
    private static Stream<Expr> pieces(Expr expr) {
        Predicate<Expr> joins = part -> part instanceof Expr.Binary(Expr.Operator operator, Expr left, Expr right)
                && operator == Expr.Operator.BIT_OR
                && Stream.of(left, right).allMatch(side -> ExprTree.contains(side, Expr.Read.class::isInstance));
        if (expr instanceof Expr.Conditional(Expr condition, Expr then, Expr otherwise)
                && ExprTree.contains(expr, joins)) {
            return Stream.concat(
                    pieces(then).map(piece -> Exprs.conditional(condition, piece, Expr.FALSE)),
                    pieces(otherwise).map(piece -> Exprs.conditional(condition, Expr.FALSE, piece)));
        }
        return joins.test(expr) ? ExprTree.children(expr).stream().flatMap(EntryNumbers::pieces) : Stream.of(expr);
    }
}
