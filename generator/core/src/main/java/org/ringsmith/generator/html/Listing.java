package org.ringsmith.generator.html;

import static org.ringsmith.generator.diagram.Markup.escape;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.FieldText;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.PublishStmt;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.generator.html.Notation.Term;

/** Prints the lowered statements of one queue, for reading only. Blocks nest, so a line that wraps keeps its indent. */
final class Listing {
    private final Notation notation;
    private final String entryName;
    private final String extensionName;
    private final boolean isAfterEntries;

    /**
     * The names are what a completion queue calls its entry and its extension.
     *
     * @param isAfterEntries whether it prints what runs once the counters have moved on
     */
    Listing(Notation notation, String entryName, String extensionName, boolean isAfterEntries) {
        this.notation = notation;
        this.entryName = entryName;
        this.extensionName = extensionName;
        this.isAfterEntries = isAfterEntries;
    }

    String of(List<? extends Stmt> body) {
        return "<div class=\"listing\">\n" + lines(body) + "</div>";
    }

    /** The assignments alone. */
    String ofFields(List<Stmt.Assignment> assignments) {
        return "<div class=\"listing\">\n" + assignments(assignments) + "</div>";
    }

    String code(Expr expr) {
        return "<code>" + expression(expr) + "</code>";
    }

    private String lines(List<? extends Stmt> body) {
        StringBuilder out = new StringBuilder();
        for (Stmt stmt : body) {
            out.append(line(heading(stmt)))
                    .append(
                            switch (stmt) {
                                case Stmt.If<?> branch -> branches(branch);
                                case EntryStmt.Write write -> block(assignments(write.assignments()));
                                case PublishStmt.Store store -> block(assignments(store.assignments()));
                                case EntryStmt.For loop -> block(lines(loop.body()));
                                case EntryStmt.Into into -> block(lines(into.body()));
                                case Stmt.Require require -> "";
                                case EntryStmt.Copy copy -> "";
                                case EntryStmt.Align align -> "";
                                case EntryStmt.Advance advance -> "";
                                case PublishStmt.Read read -> "";
                                case CompletionStmt.Skip skip -> "";
                                case EntryStmt.LeaveRest leave -> "";
                                case PublishStmt.CopyFirst copy -> "";
                                case PublishStmt.CopyEntry copy -> "";
                                case CompletionStmt.Deliver deliver -> "";
                                case CompletionStmt.Ends ends -> "";
                                case CompletionStmt.SetTail tail -> "";
                                case CompletionStmt.SetResult result -> "";
                            });
        }
        return out.toString();
    }

    private String heading(Stmt stmt) {
        return switch (stmt) {
            case Stmt.If<?> branch -> "if " + expression(branch.condition());
            case Stmt.Require(Expr condition) ->
                Exprs.is(condition, 0)
                        ? notation.term(Term.INVALID, "invalid")
                        : notation.term(Term.REQUIRE, "require") + " " + expression(condition);
            case EntryStmt.Write write ->
                notation.term(Term.WRITE, "write") + " "
                        + notation.name(write.layout().name())
                        + aside(FieldText.bytes(write.layout().byteSize()));
            case EntryStmt.Copy copy ->
                notation.term(Term.COPY, "copy") + " " + notation.linked(ExprText.of(copy.bytes()))
                        + (copy.size() == 0 ? "" : " " + notation.term(Term.SIZED, "size") + " " + copy.size())
                        + (copy.align() == 1 ? "" : " " + notation.term(Term.ALIGN, "align") + " " + copy.align());
            case EntryStmt.For loop ->
                "for " + escape(loop.variable() + indexOf(loop)) + " in " + notation.linked(ExprText.of(loop.items()));
            case EntryStmt.Into into -> notation.term(Term.INTO, "into") + " " + escape(into.ring());
            case EntryStmt.Align align -> notation.term(Term.ALIGN, "align") + " " + align.bytes();
            case EntryStmt.Advance advance ->
                notation.linked(advance.counter() + ".next") + " = " + expression(advance.value());
            case PublishStmt.Read read -> expression(read.load());
            case CompletionStmt.Skip skip -> notation.term(Term.SKIP, "skip");
            case EntryStmt.LeaveRest rest -> notation.term(Term.LEAVE, "leave rest");
            case PublishStmt.Store store ->
                notation.term(Term.WRITE, "write") + " " + escape(store.region().name()) + ": "
                        + notation.name(store.region().layout().name())
                        + aside(FieldText.bytes(store.byteSize()) + " at " + FieldText.offset(store.byteOffset()));
            case PublishStmt.CopyFirst copy ->
                notation.term(Term.COPY, "copy") + " the first " + copy.byteSize() + " bytes to "
                        + escape(copy.region().name());
            case PublishStmt.CopyEntry copy ->
                notation.term(Term.COPY, "copy") + " all slots of the entry to "
                        + escape(copy.region().name());
            case CompletionStmt.Deliver deliver ->
                notation.term(Term.DELIVER, "copy") + " " + expression(deliver.length()) + " bytes from offset "
                        + expression(deliver.offset()) + " of the "
                        + (deliver.from() == CompletionStmt.Deliver.From.REQUEST_SLOT ? "request" : "completion")
                        + "'s slot to the request's buffers";
            case CompletionStmt.Ends ends ->
                notation.term(Term.ENDS, "ends") + " " + notation.name(ends.queue()) + "(" + expression(ends.key())
                        + ") " + requests(ends);
            case CompletionStmt.SetTail tail -> notation.term(Term.TAIL, "tail") + " = " + expression(tail.slot());
            case CompletionStmt.SetResult result -> escape(result.member()) + " = " + expression(result.value());
        };
    }

    private static String indexOf(EntryStmt.For loop) {
        return ExprTree.parts(loop.body())
                .flatMap(part ->
                        part instanceof Expr.ItemIndex index && index.variable().equals(loop.variable())
                                ? Stream.of(", " + index.name())
                                : Stream.empty())
                .findFirst()
                .orElse("");
    }

    private String requests(CompletionStmt.Ends ends) {
        if (ends.mode() == CompletionStmt.Ends.Mode.OLDEST) {
            return ends.each() ? notation.term(Term.EACH, "all") : "oldest";
        }
        return (ends.each() ? notation.term(Term.EACH, "each") + " " : "")
                + ends.mode().name().toLowerCase(Locale.ROOT) + " " + expression(ends.position())
                + (ends.counter().isEmpty() ? "" : " by " + escape(ends.counter()));
    }

    private String branches(Stmt.If<?> first) {
        Stmt.If<?> branch = first;
        StringBuilder out = new StringBuilder(branch(branch.then()));
        while (branch.otherwise().size() == 1 && branch.otherwise().getFirst() instanceof Stmt.If<?> next) {
            branch = next;
            out.append(line("else " + heading(branch))).append(branch(branch.then()));
        }
        if (!branch.otherwise().isEmpty()) {
            out.append(line("else")).append(branch(branch.otherwise()));
        }
        return out.toString();
    }

    private String branch(List<? extends Stmt> body) {
        return block(body.isEmpty() ? line("<i>nothing</i>") : lines(body));
    }

    private String assignments(List<Stmt.Assignment> assignments) {
        StringBuilder out = new StringBuilder();
        for (Stmt.Assignment assignment : assignments) {
            String guard = Exprs.is(assignment.guard(), 1) ? "" : " if " + expression(assignment.guard());
            Expr value = ExprTree.rewrite(assignment.value(), Listing::withNumber);
            out.append(line(escape(assignment.field().path()) + " = " + expression(value) + guard));
        }
        return out.toString();
    }

    /** What is written to the device is a number, so a code or a constant has its number beside it. */
    private static Expr withNumber(Expr part) {
        if (part instanceof Expr.Literal literal && !literal.symbol().isEmpty()) {
            String sign = literal.value().signum() < 0 ? "-" : "";
            String number = "%s0x%02x".formatted(sign, literal.value().abs());
            return new Expr.Literal(literal.value(), literal.symbol() + " (" + number + ")");
        }
        return part;
    }

    private String expression(Expr expr) {
        return notation.linked(ExprText.of(ExprTree.rewrite(expr, this::qualified)));
    }

    /** A field of the entry, a member of the result and a value of either context may all have one name. */
    private Expr qualified(Expr part) {
        return switch (part) {
            case Expr.Read read ->
                new Expr.Named(
                        Expr.Source.CONTEXT,
                        entryName + "." + read.field().path(),
                        read.field().range());
            case Expr.ReadExtension(Field field) ->
                new Expr.Named(Expr.Source.CONTEXT, extensionName + "." + field.path(), field.range());
            case Expr.CounterValue value
            when isAfterEntries && !value.published() ->
                new Expr.Named(Expr.Source.CONTEXT, value.counter() + ".next", value.range());
            case Expr.Named(Expr.Source source, String name, var range)
            when source == Expr.Source.ENDED_CONTEXT -> new Expr.Named(source, "ended." + name, range);
            default -> part;
        };
    }

    private static String aside(String text) {
        return " <i>" + escape(text) + "</i>";
    }

    private static String line(String html) {
        return "<p>" + html + "</p>\n";
    }

    private static String block(String html) {
        return "<div>\n" + html + "</div>\n";
    }
}
