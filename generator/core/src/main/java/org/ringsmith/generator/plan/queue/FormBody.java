package org.ringsmith.generator.plan.queue;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Source;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Items;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.dsl.model.queue.WorkQueue;

/**
 * An entry's statements for one form of its payload. With one buffer, the loops over SGEs are unrolled.
 *
 * @param guard what that one buffer must meet to pass every {@code where}; if it does not, the list form takes over
 */
public record FormBody(List<EntryStmt> body, Expr guard) {

    public static FormBody of(WorkQueue.Entry entry, Form form) {
        Optional<Variable> payload = Form.payload(entry.kind());
        if (payload.isEmpty()) {
            return new FormBody(entry.body(), Expr.TRUE);
        }
        Specializer specializer = new Specializer(payload.get().name(), form);
        List<EntryStmt> body = specializer.unroll(Rewrites.rewrite(entry.body(), specializer::replace));
        return new FormBody(body, specializer.guards.stream().reduce(Expr.TRUE, Exprs::and));
    }

    public FormBody rewrite(UnaryOperator<Expr> change) {
        return new FormBody(Rewrites.rewrite(body, change), ExprTree.rewrite(guard, change));
    }

    /** A member of the one buffer. Names that start with # are the generator's own. */
    public static Expr buffer(String member) {
        return new Expr.Named(Source.OPERAND, "#" + member, member.equals("addr") ? Range.U64 : Range.U32);
    }

    /** What the payload's parts are in this form; other expressions stay. */
    public static Expr specialize(Expr expr, Requests.Kind kind, Form form) {
        return Form.payload(kind)
                .map(payload -> ExprTree.rewrite(expr, new Specializer(payload.name(), form)::replace))
                .orElse(expr);
    }

    private static final class Specializer {
        private final String payload;
        private final Form form;
        private final Set<Expr> guards = new LinkedHashSet<>();

        Specializer(String payload, Form form) {
            this.payload = payload;
            this.form = form;
        }

        Expr replace(Expr expr) {
            return switch (expr) {
                case Expr.PayloadInline inline when isOwn(inline) -> Exprs.bool(form == Form.INLINE);
                case Expr.PayloadLength length when isOwn(length) && form == Form.ONE_BUFFER -> buffer("length");
                case Expr.PayloadLength length
                when isOwn(length) && form == Form.INLINE -> new Expr.Count(new Items.Bytes(payload));
                case Expr.Count count when fixedCount(count.items()) >= 0 -> Exprs.literal(fixedCount(count.items()));
                case Expr.Element element
                when fixedCount(element.items()) >= 0 ->
                    element.index() < fixedCount(element.items())
                            ? buffer(element.member())
                            : new Expr.Checked(Expr.FALSE, Range.of(1, 1));
                default -> expr;
            };
        }

        private boolean isOwn(Expr.Input input) {
            return input.source() == Source.OPERAND && input.variable().equals(payload);
        }

        /** The list's length if the form fixes it, at 0 or 1; else -1. */
        private int fixedCount(Items items) {
            return switch (items) {
                case Items.Bytes(String of) when of.equals(payload) -> form == Form.INLINE ? -1 : 0;
                case Items.Sges(String of) when of.equals(payload) && form != Form.LIST -> form == Form.INLINE ? 0 : 1;
                case Items.Operand other -> -1;
                case Items.Where where -> {
                    int count = fixedCount(where.source());
                    if (count == 1) {
                        guards.add(ExprTree.rewrite(where.condition(), asBuffer(where.variable())));
                    }
                    yield count;
                }
                case Items.Take take -> Math.min(fixedCount(take.source()), take.count());
                case Items.Skip skip -> {
                    int count = fixedCount(skip.source());
                    yield count < 0 ? count : Math.max(0, count - skip.count());
                }
            };
        }

        private static UnaryOperator<Expr> asBuffer(String variable) {
            return expr -> switch (expr) {
                case Expr.Item item when item.variable().equals(variable) -> buffer(item.member());
                case Expr.ItemIndex index when index.variable().equals(variable) -> Expr.FALSE;
                default -> expr;
            };
        }

        List<EntryStmt> unroll(List<EntryStmt> body) {
            List<EntryStmt> result = new ArrayList<>();
            for (EntryStmt stmt : body) {
                switch (stmt) {
                    case EntryStmt.If branch ->
                        result.add(new EntryStmt.If(
                                branch.condition(), unroll(branch.then()), unroll(branch.otherwise())));
                    case EntryStmt.Into into -> result.add(new EntryStmt.Into(into.ring(), unroll(into.body())));
                    case EntryStmt.For loop
                    when fixedCount(loop.items()) >= 0 -> {
                        if (fixedCount(loop.items()) == 1) {
                            result.addAll(Rewrites.rewrite(loop.body(), asBuffer(loop.variable())));
                        }
                    }
                    case EntryStmt.Copy copy
                    when fixedCount(copy.bytes()) == 0 -> {
                        if (copy.align() > 1 || copy.size() > 0) {
                            // Only the padding is left.
                            result.add(new EntryStmt.Copy(new Items.Take(copy.bytes(), 0), copy.align(), copy.size()));
                        }
                    }
                    case EntryStmt.For loop -> result.add(stmt);
                    case EntryStmt.Copy copy -> result.add(stmt);
                    case Stmt.Require require -> result.add(stmt);
                    case EntryStmt.Write write -> result.add(stmt);
                    case EntryStmt.Align align -> result.add(stmt);
                    case EntryStmt.Advance advance -> result.add(stmt);
                    case EntryStmt.LeaveRest leave -> result.add(stmt);
                }
            }
            return result;
        }
    }
}
