package org.ringsmith.dsl.model.queue;

import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Walks and rewrites expressions and the statements that hold them. */
public final class ExprTree {
    private ExprTree() {}

    /** The direct parts, with the conditions of the lists that it filters. */
    public static List<Expr> children(Expr expr) {
        return switch (expr) {
            case Expr.Not not -> List.of(not.operand());
            case Expr.Binary binary -> List.of(binary.left(), binary.right());
            case Expr.OneOf oneOf -> List.of(oneOf.subject());
            case Expr.Conditional choice -> List.of(choice.condition(), choice.then(), choice.otherwise());
            case Expr.Slice slice -> List.of(slice.operand());
            case Expr.Checked checked -> List.of(checked.operand());
            case Expr.Lookup lookup -> lookup.arguments();
            case Expr.Serves serves -> List.of(serves.key());
            case Expr.Count count -> filters(count.items());
            case Expr.Element element -> filters(element.items());
            default -> List.of();
        };
    }

    private static List<Expr> filters(Items items) {
        return switch (items) {
            case Items.Operand operand -> List.of();
            case Items.Where where ->
                Stream.concat(filters(where.source()).stream(), Stream.of(where.condition()))
                        .toList();
            case Items.Take take -> filters(take.source());
            case Items.Skip skip -> filters(skip.source());
        };
    }

    /** The expression and all its parts, outermost first. */
    public static Stream<Expr> parts(Expr expr) {
        return Stream.concat(Stream.of(expr), children(expr).stream().flatMap(ExprTree::parts));
    }

    public static boolean contains(Expr expr, Predicate<Expr> test) {
        if (test.test(expr)) {
            return true;
        }
        for (Expr child : children(expr)) {
            if (contains(child, test)) {
                return true;
            }
        }
        return false;
    }

    /** Applies {@code change} to each part, innermost first, and folds the result. */
    public static Expr rewrite(Expr expr, UnaryOperator<Expr> change) {
        return change.apply(mapChildren(expr, child -> rewrite(child, change)));
    }

    /** Applies {@code change} to the direct parts, and folds the result. */
    public static Expr mapChildren(Expr expr, UnaryOperator<Expr> change) {
        return switch (expr) {
            case Expr.Not not -> Exprs.not(change.apply(not.operand()));
            case Expr.Binary binary ->
                Exprs.binary(binary.operator(), change.apply(binary.left()), change.apply(binary.right()));
            case Expr.OneOf oneOf -> Exprs.oneOf(change.apply(oneOf.subject()), oneOf.values());
            case Expr.Conditional choice ->
                Exprs.conditional(
                        change.apply(choice.condition()),
                        change.apply(choice.then()),
                        change.apply(choice.otherwise()));
            case Expr.Slice slice -> Exprs.slice(change.apply(slice.operand()), slice.high(), slice.low());
            case Expr.Checked checked -> Exprs.checked(change.apply(checked.operand()), checked.range());
            case Expr.Lookup lookup ->
                Exprs.lookup(
                        lookup.mapping(),
                        lookup.arguments().stream().map(change).toList());
            case Expr.Serves serves -> new Expr.Serves(serves.queue(), change.apply(serves.key()));
            case Expr.Count count -> new Expr.Count(mapFilters(count.items(), change));
            case Expr.Element element ->
                new Expr.Element(
                        mapFilters(element.items(), change), element.index(), element.member(), element.range());
            default -> expr;
        };
    }

    /** Applies {@code change} to the condition of each {@code where}. */
    public static Items mapFilters(Items items, UnaryOperator<Expr> change) {
        return switch (items) {
            case Items.Operand operand -> operand;
            case Items.Where where ->
                new Items.Where(mapFilters(where.source(), change), where.variable(), change.apply(where.condition()));
            case Items.Take take -> new Items.Take(mapFilters(take.source(), change), take.count());
            case Items.Skip skip -> new Items.Skip(mapFilters(skip.source(), change), skip.count());
        };
    }

    /** These statements and all that are nested in them, in the order of the text. */
    public static Stream<Stmt> statements(List<? extends Stmt> body) {
        return body.stream().flatMap(stmt -> Stream.concat(Stream.of(stmt), statements(nested(stmt))));
    }

    private static List<? extends Stmt> nested(Stmt stmt) {
        return switch (stmt) {
            case Stmt.If<?> branch ->
                Stream.<Stmt>concat(branch.then().stream(), branch.otherwise().stream())
                        .toList();
            case EntryStmt.For loop -> loop.body();
            case EntryStmt.Into into -> into.body();
            case Stmt.Require require -> List.of();
            case EntryStmt.Write write -> List.of();
            case EntryStmt.Copy copy -> List.of();
            case EntryStmt.LeaveRest leave -> List.of();
            case PublishStmt.Store store -> List.of();
            case PublishStmt.CopyFirst copy -> List.of();
            case PublishStmt.CopyEntry copy -> List.of();
            case CompletionStmt.Deliver deliver -> List.of();
            case EntryStmt.Align align -> List.of();
            case EntryStmt.Advance advance -> List.of();
            case PublishStmt.Read read -> List.of();
            case CompletionStmt.Skip skip -> List.of();
            case CompletionStmt.Ends ends -> List.of();
            case CompletionStmt.SetTail tail -> List.of();
            case CompletionStmt.SetResult result -> List.of();
        };
    }

    /** The expressions of the statement itself, without those of nested statements. */
    public static List<Expr> expressions(Stmt stmt) {
        return switch (stmt) {
            case Stmt.If<?> branch -> List.of(branch.condition());
            case Stmt.Require require -> List.of(require.condition());
            case EntryStmt.Write write -> expressions(write.assignments());
            case PublishStmt.Store store -> expressions(store.assignments());
            case EntryStmt.Copy copy -> filters(copy.bytes());
            case EntryStmt.For loop -> filters(loop.items());
            case CompletionStmt.Ends ends -> List.of(ends.key(), ends.position());
            case CompletionStmt.SetTail tail -> List.of(tail.slot());
            case CompletionStmt.SetResult result -> List.of(result.value());
            case CompletionStmt.Deliver deliver -> List.of(deliver.offset(), deliver.length());
            case PublishStmt.CopyEntry copy -> List.of();
            case EntryStmt.Advance advance -> List.of(advance.value());
            case PublishStmt.Read read -> List.of(read.load());
            case EntryStmt.Align align -> List.of();
            case CompletionStmt.Skip skip -> List.of();
            case EntryStmt.Into into -> List.of();
            case EntryStmt.LeaveRest leave -> List.of();
            case PublishStmt.CopyFirst copy -> List.of();
        };
    }

    private static List<Expr> expressions(List<Stmt.Assignment> assignments) {
        return assignments.stream()
                .flatMap(assignment -> Stream.of(assignment.guard(), assignment.value()))
                .toList();
    }

    /** Every part of every expression in these statements. */
    public static Stream<Expr> parts(List<? extends Stmt> body) {
        return statements(body).flatMap(stmt -> expressions(stmt).stream()).flatMap(ExprTree::parts);
    }
}
