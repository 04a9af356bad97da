package org.ringsmith.generator.html;

import java.util.List;
import java.util.Locale;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.PublishStmt;
import org.ringsmith.dsl.model.queue.Stmt;

/** Prints lowered statements as indented text, for reading only. */
final class StmtText {
    private final StringBuilder out = new StringBuilder();

    private StmtText() {}

    static String of(List<? extends Stmt> body) {
        StmtText text = new StmtText();
        text.print(body, "");
        return text.out.toString().stripTrailing();
    }

    private void print(List<? extends Stmt> body, String indent) {
        String inner = indent + "  ";
        for (Stmt stmt : body) {
            line(indent, heading(stmt));
            switch (stmt) {
                case Stmt.If<?> branch -> branches(branch, indent);
                case EntryStmt.Write write -> assignments(write.assignments(), inner);
                case PublishStmt.Store store -> assignments(store.assignments(), inner);
                case EntryStmt.For loop -> print(loop.body(), inner);
                case EntryStmt.Into into -> print(into.body(), inner);
                case Stmt.Require require -> {}
                case EntryStmt.Copy copy -> {}
                case EntryStmt.LeaveRest leave -> {}
                case PublishStmt.CopyFirst copy -> {}
                case CompletionStmt.Ends ends -> {}
                case CompletionStmt.SetTail tail -> {}
                case CompletionStmt.SetResult result -> {}
            }
        }
    }

    private static String heading(Stmt stmt) {
        return switch (stmt) {
            case Stmt.If<?> branch -> "if " + ExprText.of(branch.condition());
            case Stmt.Require(Expr condition) ->
                Exprs.is(condition, 0) ? "invalid" : "require " + ExprText.of(condition);
            case EntryStmt.Write write -> "write " + write.layout().name();
            case EntryStmt.Copy copy -> "copy " + ExprText.of(copy.bytes());
            case EntryStmt.For loop -> "for " + loop.variable() + " in " + ExprText.of(loop.items());
            case EntryStmt.Into into -> "into " + into.ring();
            case EntryStmt.LeaveRest rest -> "leave rest";
            case PublishStmt.Store store -> "write " + store.region().name();
            case PublishStmt.CopyFirst copy ->
                "copy the first " + copy.byteSize() + " bytes to "
                        + copy.region().name();
            case CompletionStmt.Ends ends ->
                "ends " + ends.queue() + "(" + ExprText.of(ends.key()) + ") "
                        + ends.mode().name().toLowerCase(Locale.ROOT)
                        + (ends.mode() == CompletionStmt.Ends.Mode.OLDEST ? "" : " " + ExprText.of(ends.position()));
            case CompletionStmt.SetTail tail -> "tail = " + ExprText.of(tail.slot());
            case CompletionStmt.SetResult result -> result.member() + " = " + ExprText.of(result.value());
        };
    }

    private void branches(Stmt.If<?> first, String indent) {
        Stmt.If<?> branch = first;
        print(branch.then(), indent + "  ");
        while (branch.otherwise().size() == 1 && branch.otherwise().getFirst() instanceof Stmt.If<?> next) {
            branch = next;
            line(indent, "else " + heading(branch));
            print(branch.then(), indent + "  ");
        }
        if (!branch.otherwise().isEmpty()) {
            line(indent, "else");
            print(branch.otherwise(), indent + "  ");
        }
    }

    private void assignments(List<Stmt.Assignment> assignments, String indent) {
        int width = assignments.stream()
                .mapToInt(assignment -> assignment.field().path().length())
                .max()
                .orElse(0);
        for (Stmt.Assignment assignment : assignments) {
            String path = assignment.field().path();
            String guard = Exprs.is(assignment.guard(), 1) ? "" : "  if " + ExprText.of(assignment.guard());
            line(indent, path + " ".repeat(width - path.length()) + " = " + ExprText.of(assignment.value()) + guard);
        }
    }

    private void line(String indent, String text) {
        out.append(indent).append(text).append('\n');
    }
}
