package org.ringsmith.generator.java.queue;

import com.palantir.javapoet.CodeBlock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Items;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.generator.NameScope;
import org.ringsmith.generator.java.queue.Code.Binding;

/** The lists of one request's method. A filtered one is first copied to a list that the queue keeps for the purpose. */
final class Lists {
    private final QueueClass owner;
    private final Signature signature;
    private final NameScope locals;
    private final Map<Items, String> filtered = new HashMap<>();
    private final Map<String, Position> variables = new HashMap<>();

    private record Position(Items items, Code index) {}

    Lists(QueueClass owner, Signature signature, NameScope locals) {
        this.owner = owner;
        this.signature = signature;
        this.locals = locals;
    }

    /** Fills the filtered lists that these statements use. */
    void filter(List<EntryStmt> statements, ExprPrinter printer, Body body) {
        ExprTree.statements(statements).forEach(stmt -> {
            if (stmt instanceof EntryStmt.For loop) {
                filter(loop.items(), printer, body);
            }
        });
        ExprTree.parts(statements).forEach(expr -> {
            if (expr instanceof Expr.Count count) {
                filter(count.items(), printer, body);
            } else if (expr instanceof Expr.Element element) {
                filter(element.items(), printer, body);
            }
        });
    }

    private void filter(Items items, ExprPrinter printer, Body body) {
        switch (items) {
            case Items.Take take -> filter(take.source(), printer, body);
            case Items.Skip skip -> filter(skip.source(), printer, body);
            case Items.Where where
            when !filtered.containsKey(where) -> {
                filter(
                        List.of(new EntryStmt.For("", where.source(), List.of(new Stmt.Require(where.condition())))),
                        printer,
                        body);
                String suffix = filtered.isEmpty() ? "" : Integer.toString(filtered.size() + 1);
                String kept = scratch(owner, "matching" + suffix);
                body.comment(ExprText.of(where)).line("$L.clear();", kept);
                forEach(
                        where.variable(),
                        where.source(),
                        printer,
                        body,
                        index -> body.when(
                                printer.bool(printer.simplify(where.condition())),
                                "$L.add($L);",
                                kept,
                                members(where.source(), index)));
                filtered.put(where, kept);
            }
            default -> {}
        }
    }

    static String scratch(QueueClass owner, String name) {
        return owner.fixed(
                Verbs.SGE_LIST, owner.reserve("list " + name, name), () -> CodeBlock.of("new $T()", Verbs.SGE_LIST));
    }

    /** The arguments that copy an item. An integer travels as an address. */
    private CodeBlock members(Items items, Code index) {
        if (!isSges(items.root())) {
            return CodeBlock.of("$L, 0, 0", item(items, index, "").text());
        }
        return CodeBlock.of(
                "$L, $L, $L",
                item(items, index, "addr").text(),
                item(items, index, "length").asInt().text(),
                item(items, index, "lkey").asInt().text());
    }

    void forEach(String variable, Items items, ExprPrinter printer, Body body, Consumer<Code> inside) {
        Code index = Code.atom(
                Type.INT,
                "$L",
                locals.claim(Stream.of("i", "j", "k", "m")
                        .filter(locals::isFree)
                        .findFirst()
                        .orElse("n")));
        Code count = printer.number(printer.simplify(new Expr.Count(items)));
        body.open("for (int $1L = 0; $1L < $2L; $1L++)", index, count.atLeast(Binding.SUM));
        variables.put(variable, new Position(items, index));
        inside.accept(index);
        body.close();
    }

    @Nullable
    Code leaf(Expr expr, ExprPrinter printer) {
        return switch (expr) {
            case Expr.Count count -> count(count.items(), printer);
            case Expr.Element element -> item(element.items(), Code.number(element.index()), element.member());
            case Expr.Item item -> {
                Position position = Objects.requireNonNull(variables.get(item.variable()));
                yield item(position.items(), position.index(), item.member());
            }
            default -> null;
        };
    }

    private Code count(Items items, ExprPrinter printer) {
        return switch (items) {
            case Items.Operand operand
            when isSges(operand) -> Code.atom(Type.INT, "$L.count()", signature.name("#sges"));
            case Items.Operand operand when isBytes(operand) -> Code.atom(Type.INT, "$L", signature.name("#length"));
            case Items.Operand operand -> Code.atom(Type.INT, "$L.length", signature.name(operand.path()));
            case Items.Where where -> Code.atom(Type.INT, "$L.count()", Objects.requireNonNull(filtered.get(where)));
            case Items.Take take ->
                printer.number(printer.simplify(
                        Exprs.binary(Expr.Operator.MIN, new Expr.Count(take.source()), Exprs.literal(take.count()))));
            case Items.Skip skip -> {
                Expr rest = Exprs.binary(
                        Expr.Operator.SUBTRACT, new Expr.Count(skip.source()), Exprs.literal(skip.count()));
                yield printer.number(printer.simplify(Exprs.binary(Expr.Operator.MAX, rest, Expr.FALSE)));
            }
        };
    }

    private Code item(Items items, Code index, String member) {
        return switch (items) {
            case Items.Operand operand when isSges(operand) -> sge(signature.name("#sges"), index, member);
            case Items.Operand operand
            when isBytes(operand) ->
                Code.unsigned(
                        Code.atom(
                                Type.INT,
                                "$L.get($T.JAVA_BYTE, $L + $L)",
                                signature.name("#from"),
                                Verbs.foreign("ValueLayout"),
                                signature.name("#offset"),
                                index),
                        Byte.SIZE);
            case Items.Operand operand -> Code.atom(Type.LONG, "$L[$L]", signature.name(operand.path()), index);
            case Items.Where where ->
                sge(Objects.requireNonNull(filtered.get(where)), index, member.isEmpty() ? "addr" : member);
            case Items.Take take -> item(take.source(), index, member);
            case Items.Skip skip -> item(skip.source(), index.plus(skip.count()), member);
        };
    }

    private static Code sge(String list, Code index, String member) {
        boolean address = member.equals("addr");
        Code raw = Code.atom(address ? Type.LONG : Type.INT, "$L.$L($L)", list, member, index);
        return address ? raw : Code.unsigned(raw, Integer.SIZE);
    }

    /** The arguments that name a list of inline bytes: segment, offset and length. */
    CodeBlock bytes(Items items, ExprPrinter printer) {
        Code offset = Code.atom(Type.LONG, "$L", signature.name("#offset"));
        if (skipped(items) > 0) {
            offset = offset.operate(
                    "+",
                    Binding.SUM,
                    Code.atom(Type.INT, "$T.min($L, $L)", Math.class, skipped(items), signature.name("#length")));
        }
        return CodeBlock.of(
                "$L, $L, $L",
                signature.name("#from"),
                offset.text(),
                count(items, printer).text());
    }

    private static int skipped(Items items) {
        return switch (items) {
            case Items.Skip skip -> skipped(skip.source()) + skip.count();
            case Items.Take take -> skipped(take.source());
            default -> 0;
        };
    }

    private static boolean isSges(Items.Operand operand) {
        return operand instanceof Items.Sges;
    }

    private static boolean isBytes(Items.Operand operand) {
        return operand instanceof Items.Bytes;
    }
}
