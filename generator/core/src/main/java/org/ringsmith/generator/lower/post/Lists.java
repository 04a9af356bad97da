package org.ringsmith.generator.lower.post;

import static org.ringsmith.generator.ir.Basic.I32;
import static org.ringsmith.generator.ir.Basic.I64;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Operator;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Items;
import org.ringsmith.generator.ir.Basic;
import org.ringsmith.generator.ir.Block;
import org.ringsmith.generator.ir.Memory;
import org.ringsmith.generator.ir.Op;
import org.ringsmith.generator.ir.Service;
import org.ringsmith.generator.ir.Sign;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.lower.state.QueueState;
import org.ringsmith.generator.lower.value.Values;
import org.ringsmith.generator.plan.queue.Geometry;

/** The lists of one request. A filtered one is first copied to a list that the queue keeps for the purpose. */
final class Lists {
    private final QueueState state;
    private final Signature signature;
    private final Map<Items, Val> filtered = new HashMap<>();
    private final Map<String, Position> variables = new HashMap<>();
    private final Map<BytesWord, Val> words = new HashMap<>();

    private record Position(Items items, Val index) {}

    /** Eight inline bytes, of which fields take some. */
    private record BytesWord(String operand, int index) {
        static BytesWord of(Expr.Element element) {
            return new BytesWord(element.items().root().variable(), place(element) / Long.BYTES);
        }
    }

    Lists(QueueState state, Signature signature) {
        this.state = state;
        this.signature = signature;
    }

    private static boolean isByte(Expr expr) {
        return expr instanceof Expr.Element element && element.items().root() instanceof Items.Bytes;
    }

    private static int place(Expr.Element element) {
        return Geometry.skipped(element.items()) + element.index();
    }

    /** Loads the bytes that these statements read one by one. A load can fail, so it comes before every store. */
    void loadBytes(List<EntryStmt> statements, Block body) {
        ExprTree.parts(statements)
                .filter(Lists::isByte)
                .map(part -> BytesWord.of((Expr.Element) part))
                .distinct()
                .forEach(word -> {
                    List<Val> bytes = signature.bytes(word.operand());
                    words.put(
                            word,
                            body.let(
                                    "bytes",
                                    Service.BYTES_WORD.give(
                                            I64, bytes.get(0), bytes.get(1), bytes.get(2), Val.number(word.index()))));
                });
    }

    /** Loads the first and the last word of all inline bytes, so that no copy of them can fail half way. */
    void probeBytes(Block body) {
        for (List<Val> bytes : signature.bytes()) {
            Val last = bytes.get(2).minus(Val.number(1)).with(Sign.MAX, 0).with(Sign.DIVIDE, Long.BYTES);
            Stream.of(Val.number(0), last)
                    .forEach(word -> body.let(
                            "probe", Service.BYTES_WORD.give(I64, bytes.get(0), bytes.get(1), bytes.get(2), word)));
        }
    }

    private Val byteOf(Expr.Element element) {
        int low = place(element) % Long.BYTES * Byte.SIZE;
        return Values.slice(
                        Objects.requireNonNull(words.get(BytesWord.of(element))), Range.U64, low + Byte.SIZE - 1, low)
                .asInt();
    }

    /** Whether it is a byte, or else zero where there are too few. The word that holds it has that zero already. */
    private static boolean isByteOrZero(Expr.Conditional choice) {
        return choice.then() instanceof Expr.Element element
                && element.items() instanceof Items.Bytes
                && Exprs.is(choice.otherwise(), 0)
                && choice.condition()
                        .equals(Exprs.binary(
                                Operator.GREATER, new Expr.Count(element.items()), Exprs.literal(element.index())));
    }

    /** Fills the filtered lists that these statements use. */
    void filter(List<EntryStmt> statements, Values values, Block body) {
        ExprTree.statements(statements).forEach(stmt -> {
            if (stmt instanceof EntryStmt.For loop) {
                filter(loop.items(), values, body);
            }
        });
        filterWithin(ExprTree.parts(statements), values, body);
    }

    private void filterWithin(Stream<Expr> parts, Values values, Block body) {
        parts.forEach(expr -> {
            if (expr instanceof Expr.Count count) {
                filter(count.items(), values, body);
            } else if (expr instanceof Expr.Element element) {
                filter(element.items(), values, body);
            }
        });
    }

    private void filter(Items items, Values values, Block body) {
        if (items instanceof Items.Take take) {
            filter(take.source(), values, body);
        } else if (items instanceof Items.Skip skip) {
            filter(skip.source(), values, body);
        } else if (items instanceof Items.Where where && !filtered.containsKey(where)) {
            filter(where.source(), values, body);
            filterWithin(ExprTree.parts(where.condition()), values, body);
            Val kept = state.container("matching" + (filtered.isEmpty() ? "" : filtered.size() + 1), Basic.SGES);
            body.note(ExprText.of(where)).add(Service.CLEAR_SGES.run(kept));
            forEach(
                    where.variable(),
                    where.source(),
                    values,
                    body,
                    (index, each) -> each.when(
                            values.bool(values.simplify(where.condition())), add(kept, where.source(), index)));
            filtered.put(where, kept);
        }
    }

    /** An integer travels as an address. */
    private Op add(Val kept, Items source, Val index) {
        return source.root() instanceof Items.Sges
                ? Service.ADD_SGE.run(
                        kept,
                        item(source, index, "addr"),
                        item(source, index, "length").asInt(),
                        item(source, index, "lkey").asInt())
                : Service.ADD_SGE.run(kept, item(source, index, ""), Val.number(0), Val.number(0));
    }

    void forEach(String variable, Items items, Values values, Block body, BiConsumer<Val, Block> inside) {
        body.countTo(values.simplest(new Expr.Count(items)), (index, each) -> {
            variables.put(variable, new Position(items, index));
            inside.accept(index, each);
        });
    }

    @Nullable
    Val leaf(Expr expr, Values values) {
        return switch (expr) {
            case Expr.Count count -> count(count.items(), values);
            case Expr.Conditional choice when isByteOrZero(choice) -> byteOf((Expr.Element) choice.then());
            case Expr.Element element when isByte(element) -> byteOf(element);
            case Expr.Element element -> item(element.items(), Val.number(element.index()), element.member());
            case Expr.ItemIndex index ->
                Objects.requireNonNull(variables.get(index.variable())).index();
            case Expr.Item item -> {
                Position position = Objects.requireNonNull(variables.get(item.variable()));
                yield item(position.items(), position.index(), item.member());
            }
            default -> null;
        };
    }

    private Val count(Items items, Values values) {
        return switch (items) {
            case Items.Bytes bytes -> signature.bytes(bytes.variable()).getLast();
            case Items.Operand operand -> Service.COUNT.give(I32, list(operand));
            case Items.Where where -> Service.COUNT.give(I32, Objects.requireNonNull(filtered.get(where)));
            case Items.Take take ->
                values.simplest(Exprs.binary(Operator.MIN, new Expr.Count(take.source()), Exprs.literal(take.count())));
            case Items.Skip skip -> {
                Expr rest = Exprs.binary(Operator.SUBTRACT, new Expr.Count(skip.source()), Exprs.literal(skip.count()));
                yield values.simplest(Exprs.binary(Operator.MAX, rest, Expr.FALSE));
            }
        };
    }

    private Val list(Items.Operand operand) {
        return operand instanceof Items.Sges
                ? signature.payload().getFirst()
                : Objects.requireNonNull(signature.operand(operand.path()));
    }

    private Val item(Items items, Val index, String member) {
        return switch (items) {
            case Items.Operand operand -> item(list(operand), index, member);
            case Items.Where where -> item(Objects.requireNonNull(filtered.get(where)), index, member);
            case Items.Take take -> item(take.source(), index, member);
            case Items.Skip skip -> item(skip.source(), index.plus(skip.count()), member);
        };
    }

    private static Val item(Val list, Val index, String member) {
        return switch (member) {
            case "length" -> Service.SGE_LENGTH.give(I32, list, index).unsigned(Integer.SIZE);
            case "lkey" -> Service.SGE_KEY.give(I32, list, index).unsigned(Integer.SIZE);
            default -> (list.type() == Basic.INTS ? Service.INTEGER : Service.SGE_ADDR).give(I64, list, index);
        };
    }

    Op copy(Items bytes, Values values, Memory ring, Val at) {
        List<Val> inline = signature.bytes(bytes.root().variable());
        int skipped = Geometry.skipped(bytes);
        Val offset = skipped == 0
                ? inline.get(1)
                : inline.get(1).plus(Val.number(skipped).with(Sign.MIN, inline.get(2)));
        return new Op.Copy(inline.get(0), offset, count(bytes, values), ring, at);
    }
}
