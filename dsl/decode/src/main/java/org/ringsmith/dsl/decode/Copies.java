package org.ringsmith.dsl.decode;

import java.math.BigInteger;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.FieldText;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.Eval;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.Exprs;

/** Says which data a poll copies to the buffers of the request that it ends. */
final class Copies {
    private Copies() {}

    /** Each as in {@code copies 3 bytes from the entry at 0x00 to the request's buffers: c0 ff ee}. */
    static List<String> describe(CompletionQueue queue, Poll poll, byte[] bytes) {
        return poll.copies().stream().map(copy -> describe(queue, copy, bytes)).toList();
    }

    private static String describe(CompletionQueue queue, Poll.Copy copy, byte[] bytes) {
        BigInteger length = copy.length();
        String start = (copy.isCertain() ? "copies " : "may copy ")
                + (length == null ? "data" : Values.count(length.longValue(), "byte", "bytes"));
        Expr offset = copy.statement().offset();
        String end = " to the request's buffers";
        if (copy.statement().from() == CompletionStmt.Deliver.From.REQUEST_SLOT) {
            return start + " from the request's slot at " + place(offset) + end;
        }
        BigInteger inEntry = distance(queue.ring().entryOffset(), offset);
        if (inEntry == null
                || length == null
                || inEntry.signum() < 0
                || inEntry.add(length).compareTo(BigInteger.valueOf(bytes.length)) > 0) {
            return start + " from the entry's slot at " + place(offset) + end;
        }
        String hex = HexFormat.ofDelimiter(" ")
                .formatHex(bytes, inEntry.intValue(), inEntry.add(length).intValue());
        return start + " from the entry at " + FieldText.offset(inEntry.longValue()) + end
                + (hex.isEmpty() ? "" : ": " + hex);
    }

    /** Null unless it is the same in every context. */
    private static @Nullable BigInteger distance(Expr from, Expr to) {
        if (from.equals(to)) {
            return BigInteger.ZERO;
        }
        return to instanceof Expr.Binary(Expr.Operator operator, Expr left, Expr right)
                        && operator == Expr.Operator.ADD
                        && left.equals(from)
                ? Eval.constant(right)
                : Eval.constant(Exprs.binary(Expr.Operator.SUBTRACT, to, from));
    }

    private static String place(Expr offset) {
        BigInteger known = Eval.constant(offset);
        return known == null ? ExprText.of(offset) : FieldText.offset(known.longValue());
    }
}
