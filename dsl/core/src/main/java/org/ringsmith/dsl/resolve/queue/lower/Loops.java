package org.ringsmith.dsl.resolve.queue.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.grammar.wqe.ForStmt;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Items;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.dsl.resolve.queue.parts.DraftStep;
import org.ringsmith.dsl.resolve.queue.parts.Expected;
import org.ringsmith.dsl.resolve.queue.parts.QueueParts;
import org.ringsmith.dsl.resolve.queue.parts.ScalarType;
import org.ringsmith.dsl.resolve.queue.parts.Value;
import org.ringsmith.dsl.syntax.Syntax;

/** Lowers {@code for}. A loop over items stays one in the model, and a loop over pieces is spelled out. */
final class Loops {
    private static final int MAX_PIECES = 64;

    private final ForStmt node;
    private final Env env;

    private Loops(ForStmt node, Env env) {
        this.node = node;
        this.env = env;
    }

    static void lower(ForStmt node, Env env) {
        if (node.getName().equals(node.getIndex())) {
            env.reporter()
                    .duplicate(
                            node.getIndex(),
                            env.reporter().span(node, "index"),
                            env.reporter().span(node, "name"));
        }
        new Loops(node, env).lower(Expressions.lower(node.getList(), Expected.NOTHING, env));
    }

    private void lower(Value source) {
        if (source instanceof Value.Pieces pieces) {
            overPieces(pieces);
        } else if (!(source instanceof Value.Listed list)) {
            Expressions.reject(source, "a list", node.getList(), env);
            visit();
        } else if (list.content() == Value.Content.BYTES) {
            env.fail(
                    QueueCode.UNSUPPORTED,
                    node.getList(),
                    "a loop cannot go over inline bytes",
                    "'copy' them, or go over their 'pieces'");
            visit();
        } else if (QueueParts.hasHeldMark(node)) {
            // Only the first item's word is held, so that item is written by itself.
            List<DraftStep> first = body(list.element(0), Exprs.literal(0), env);
            first.forEach(env::add);
            overItems(list.with(new Items.Skip(list.items(), 1)), 1);
        } else {
            overItems(list, 0);
        }
    }

    private void visit() {
        body(new Value.Broken(), Exprs.literal(0), env.dead());
    }

    private void overItems(Value.Listed list, int firstIndex) {
        // A filter's variable has this name in the model.
        String variable = node.getName().equals(Lets.ITEM) ? "each" : node.getName();
        Expr visited = new Expr.ItemIndex(variable, Objects.requireNonNullElse(node.getIndex(), variable + ".index"));
        Expr index = Exprs.add(visited, Exprs.literal(firstIndex));
        int placeUses = env.body().placeUses;
        List<DraftStep> body = body(list.item(variable), index, env);
        if (env.body().placeUses > placeUses) {
            // Only now is it known how far apart the items lie.
            Expr earlier = Exprs.multiply(visited, DraftStep.sizeAfter(Exprs.literal(0), body, env.ring()));
            body = body(list.item(variable), index, env.collectingIn(List.of()).after(earlier));
        }
        if (body.stream().allMatch(Loops::isSimple)) {
            env.add(new DraftStep.Loop(variable, list.items(), body, node, env.ring()));
        } else {
            env.reporter()
                    .report(
                            QueueCode.UNSUPPORTED,
                            env.reporter().keyword(node),
                            "a loop can hold only writes and requires",
                            "choose the items with 'where', and the values of fields with an 'if' inside the write");
            env.markGap();
        }
    }

    private static boolean isSimple(DraftStep step) {
        return step instanceof DraftStep.Emit emit
                ? emit.stmt() instanceof EntryStmt.Write || emit.stmt() instanceof Stmt.Require
                : step instanceof DraftStep.Demand || step instanceof DraftStep.Ignore;
    }

    private void overPieces(Value.Pieces pieces) {
        Ring ring = Objects.requireNonNull(env.queue()).ring(env.ring());
        long room = env.body().facts.of(ring.slotSize()).max().longValue() * ring.maxSpan();
        int most = (int) Math.min(MAX_PIECES, Math.ceilDiv(room, pieces.size()));
        if (pieces.list().empty()) {
            visit();
            return;
        }
        env.require(Exprs.not(hasMore(pieces.list().items(), most * pieces.size())), node);
        fromPiece(pieces, 0, most, env);
    }

    /** Each piece's branch holds those of the pieces after it, so that there is one path for each number of them. */
    private void fromPiece(Value.Pieces pieces, int index, int most, Env outer) {
        Items whole = pieces.list().items();
        int start = index * pieces.size();
        Expr isThere = hasMore(whole, start);
        if (index == most || (index > 0 && Exprs.is(isThere, 0))) {
            return;
        }
        Items piece = new Items.Take(start == 0 ? whole : new Items.Skip(whole, start), pieces.size());
        List<DraftStep> steps = body(pieces.list().with(piece), Exprs.literal(index), outer);
        fromPiece(pieces, index + 1, most, outer.collectingIn(steps));
        outer.add(new DraftStep.Branch(isThere, steps, List.of(), node.getList(), node.getList()));
    }

    /** In terms of the whole list where that can be, since that is what requires speak of. */
    private static Expr hasMore(Items items, int than) {
        return switch (items) {
            case Items.Skip skip -> hasMore(skip.source(), than + skip.count());
            case Items.Take take -> than < take.count() ? hasMore(take.source(), than) : Expr.FALSE;
            default -> Exprs.binary(Expr.Operator.GREATER, new Expr.Count(items), Exprs.literal(than));
        };
    }

    private List<DraftStep> body(Value item, Expr index, Env outer) {
        Origin origin = Syntax.origin(node);
        Env inner = outer.bind(node.getName(), new Env.Bound(item, origin));
        if (node.getIndex() != null) {
            Origin ofIndex = new Origin(env.reporter().span(node, "index"), origin.whole(), "");
            inner = inner.bind(node.getIndex(), new Env.Bound(new Value.Scalar(index, new ScalarType.Int()), ofIndex));
        }
        List<DraftStep> steps = new ArrayList<>();
        Statements.block(node.getBody().getStatements(), inner.collectingIn(steps));
        return steps;
    }
}
