package org.ringsmith.generator.java.sim;

import static org.ringsmith.generator.ir.Basic.I64;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import java.math.BigInteger;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.generator.ir.Sign;
import org.ringsmith.generator.ir.Type;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.java.queue.Body;
import org.ringsmith.generator.java.queue.Identifiers;
import org.ringsmith.generator.java.queue.RuntimeTypes;
import org.ringsmith.generator.lower.state.Words;
import org.ringsmith.generator.lower.value.Carriers;
import org.ringsmith.generator.lower.value.Values;
import org.ringsmith.generator.plan.Unit;
import org.ringsmith.generator.plan.queue.CompletionPlan.Delivery;
import org.ringsmith.generator.plan.queue.Geometry;
import org.ringsmith.generator.plan.queue.LoadPlanner;
import org.ringsmith.generator.plan.queue.Word;
import org.ringsmith.generator.plan.queue.WordPlanner;

/** The class that writes a completion queue's entries as its device does. */
final class WriterClass {
    private final Device device;
    private final CompletionQueue queue;
    private final SideClass owner;
    private final Values values;
    private final List<List<Stmt.Assignment>> shapes = new ArrayList<>();
    private final List<Delivery> places = new ArrayList<>();

    WriterClass(Identifiers names, CompletionQueue queue) {
        this.device = names.program().device();
        this.queue = queue;
        this.owner = new SideClass(names, queue);
        Val index = owner.java(I64, "index()");
        Values.Leaves inputs = (expr, self) -> expr instanceof Expr.Input input ? leaf(input) : null;
        this.values = owner.state()
                .values(inputs.or(owner.state()
                        .ring()
                        .position(
                                index,
                                index.plus(1),
                                () -> Val.number(queue.entry().byteSize()))));
    }

    private @Nullable Val leaf(Expr.Input input) {
        if (input.source() == Expr.Source.ENDED_CONTEXT) {
            return owner.java(I64, "request.setting($S)", input.name());
        } else if (device.queues().workQueues().stream().anyMatch(work -> work.isKind(input))) {
            return device.queues().workQueues().stream()
                    .map(work -> owner.java(
                            I64,
                            "kindOf(request, $S,$W$L)",
                            work.name(),
                            list(work.requests().kinds().stream().map(Requests.Kind::name))))
                    .reduce(Val::plus)
                    .orElseThrow();
        } else if (input.source() == Expr.Source.ENDED_OPERAND) {
            return owner.java(I64, "request.operand($S)", input.name());
        } else if (input.equals(CompletionForms.DATA_LENGTH)) {
            return owner.java(I64, "dataLength()");
        } else if (input.name().startsWith("#")) {
            return owner.java(I64, "request.$L()", input.name().substring(1));
        }
        return input.source() == Expr.Source.RESULT ? owner.java(I64, "results.get($S)", input.name()) : null;
    }

    TypeSpec build(String name) throws NotInvertible {
        List<Variable> enums = members(type -> Carriers.type(type) instanceof Type.Named);
        List<Variable> bools = members(ValueType.Bool.class::isInstance);
        Newness newness = new Newness(queue);
        CompletionForms found = new CompletionForms(
                device,
                queue,
                newness,
                Stream.concat(enums.stream(), bools.stream()).toList());
        // A request's own slots always have room for its completion.
        Optional<Progress> progress = queue.inPlace() == null ? Progress.of(queue) : Optional.empty();
        Body forms = traits(progress).add(forms(found, newness));
        addFill(found, newness);
        addReadyWord();
        addDataOffset();

        MethodSpec.Builder constructor =
                owner.constructor().addParameter(owner.host(), "cq").addJavadoc("@param cq the host's side\n");
        owner.add(
                SideClass.override("unconsumed").returns(long.class).addParameter(long.class, "index"),
                queue.inPlace() != null
                        ? owner.body().line("return 0;")
                        : progress.map(told -> told.distance(owner, false)).orElseGet(this::askHost));
        Progress.addReport(owner, "produced");
        Expr offset = queue.ring().entryOffset();
        int alignment = Math.min(Geometry.window(queue, queue.entry()), Long.BYTES);
        CompletionQueue.InPlace place = queue.inPlace();
        return owner.build(
                TypeSpec.classBuilder(name)
                        .superclass(RuntimeTypes.device("CompletionWriter"))
                        .addJavadoc("Writes the entries of a {@link $T}.\n", owner.host()),
                constructor,
                owner.body()
                        .line(
                                "super($T.region(regions, $S, $L$L),$W$L,$W$L$L,$W$L,$W$L);",
                                RuntimeTypes.RINGS,
                                (place == null ? queue : device.queues().workQueue(place.queue()))
                                        .ring()
                                        .name(),
                                owner.state().ring().byteSize(),
                                alignment == Long.BYTES ? "" : ", " + alignment,
                                owner.state().ofContext(queue.ring().slotSize()),
                                Exprs.is(offset, 0)
                                        ? ""
                                        : owner.format("$L,$W", owner.state().ofContext(offset)),
                                queue.entry().byteSize(),
                                names(enums),
                                names(bools)),
                forms);
    }

    private List<Variable> members(Predicate<ValueType> wanted) {
        return queue.result().members().stream()
                .filter(member -> wanted.test(member.type()))
                .toList();
    }

    private static CodeBlock names(List<Variable> members) {
        return list(members.stream().map(Variable::name));
    }

    private static CodeBlock list(Stream<String> names) {
        return CodeBlock.of(
                "$T.of($L)",
                List.class,
                names.map(name -> CodeBlock.of("$S", name)).collect(CodeBlock.joining(",$W")));
    }

    /** The calls that say what the queue gives, and how it differs from one plain ring. */
    private Body traits(Optional<Progress> progress) {
        Body body = owner.body().line("resultMembers($L);", names(queue.result().members()));
        Ring ring = queue.ring();
        if (!Exprs.is(ring.count(), 1)) {
            body.line("rings($L);", owner.state().ofContext(ring.count()).asInt());
        }
        boolean hostSeesFull = !queue.release().isEmpty()
                || (ring.deviceIndex() != null && ring.deviceIndex().counts());
        boolean deviceSeesFull = progress.stream().allMatch(told -> told.tellsFullFromEmpty(queue));
        if (hostSeesFull && deviceSeesFull) {
            body.line("mayFillRing();");
        }
        if (queue.inPlace() != null) {
            body.line("inPlace($L);", queue.inPlace().lastSlot());
        }
        CompletionQueue.Extension extension = queue.extension();
        if (extension != null) {
            Unit word = readyWord(extension.when());
            body.line("secondSlot($L, $L, $L);", extension.layout().byteSize(), word.byteOffset(), word.byteSize());
        }
        return body;
    }

    private Body askHost() {
        String host = owner.field(owner.host(), "cq", CodeBlock.of("cq"));
        return owner.body()
                .comment("Polling tells this device nothing, and a card would overwrite entries that are unread.")
                .line("return index - $L.$L;", host, owner.hostCounters().getFirst());
    }

    private Body forms(CompletionForms forms, Newness newness) {
        Body body = owner.body();
        Map<Expr, List<CompletionForms.Entry>> byGuard = forms.entries().stream()
                .collect(Collectors.groupingBy(CompletionForms.Entry::guard, LinkedHashMap::new, Collectors.toList()));
        byGuard.forEach((guard, entries) -> {
            if (Exprs.is(guard, 1)) {
                entries.forEach(entry -> form(entry, forms, newness, body));
            } else {
                body.open("if ($L)", owner.state().creating().bool(guard));
                entries.forEach(entry -> form(entry, forms, newness, body));
                body.close();
            }
        });
        return body;
    }

    private void form(CompletionForms.Entry entry, CompletionForms forms, Newness newness, Body body) {
        if (!shapes.contains(entry.numbers())) {
            shapes.add(entry.numbers());
        }
        String hex = IntStream.range(0, newness.byteSize(entry.extended()))
                .mapToObj(i -> HexFormat.of()
                        .toHexDigits(entry.image().shiftRight(8 * i).byteValue()))
                .collect(Collectors.joining());
        CodeBlock results = entry.results().stream()
                .map(result ->
                        owner.format(",$W$L", result instanceof Expr.Literal literal ? Values.literal(literal) : "ANY"))
                .collect(CodeBlock.joining(""));
        if (!entry.codes().isEmpty()) {
            body.comment(String.join(", ", entry.codes()));
        }
        CodeBlock common = CodeBlock.of("$S, $L,$W$S$L", entry.queue(), shapes.indexOf(entry.numbers()), hex, results);
        Delivery data = entry.data();
        if (data == null) {
            body.line("form($L);", common);
            mark(entry, forms, body);
            return;
        }
        if (!places.contains(data)) {
            places.add(data);
        }
        body.line(
                "formWithData($L, $L, $L);",
                places.indexOf(data),
                data.from() == CompletionStmt.Deliver.From.REQUEST_SLOT,
                common);
    }

    /** An entry that ends the oldest request may need a silent one before it, for those that got no completion. */
    private static void mark(CompletionForms.Entry entry, CompletionForms forms, Body body) {
        List<CompletionForms.Entry> others = forms.entries().stream()
                .filter(other -> other.queue().equals(entry.queue()))
                .toList();
        if (entry.endsOldest() && others.stream().anyMatch(CompletionForms.Entry::mayBeSilent)) {
            body.line("endsOldest();");
        } else if (entry.mayBeSilent() && others.stream().anyMatch(CompletionForms.Entry::endsOldest)) {
            body.line("mayBeSilent();");
        }
    }

    private void addDataOffset() {
        if (places.isEmpty()) {
            return;
        }
        Body body = owner.body();
        for (Delivery place : places) {
            Val chosen = owner.java(I64, "place").with(Sign.EQUAL, Val.number(places.indexOf(place)));
            body.open("if ($L)", chosen.with(Sign.BOTH, values.bool(values.simplify(place.when()))))
                    .line("return $L;", values.simplest(place.offset()))
                    .close();
        }
        owner.add(
                SideClass.override("dataOffset")
                        .returns(long.class)
                        .addParameter(int.class, "place")
                        .addParameter(RuntimeTypes.device("Request"), "request")
                        .addParameter(RuntimeTypes.device("Values"), "results"),
                body.line("return -1;"));
    }

    private void addFill(CompletionForms forms, Newness newness) throws NotInvertible {
        Body body = owner.body();
        for (boolean ofSecond : List.of(false, true)) {
            BigInteger flips = LapBits.of(
                    newness.when(ofSecond),
                    forms.entries().stream()
                            .filter(entry -> entry.extended() || !ofSecond)
                            .map(CompletionForms.Entry::image)
                            .toList());
            IntStream.range(0, flips.bitLength())
                    .filter(flips::testBit)
                    .forEach(bit -> body.line(
                            "flip($L, $L << $L);",
                            bit / Long.SIZE * Long.BYTES,
                            ofSecond ? "oddLap(index() + 1)" : "oddLap",
                            bit % Long.SIZE));
        }
        body.open("switch (shape)");
        for (List<Stmt.Assignment> shape : shapes) {
            body.open("case $L ->", shapes.indexOf(shape));
            WordPlanner planner = new WordPlanner().add(0, shape, values.ranges());
            for (int offset = 0; offset < newness.byteSize(queue.extension() != null); offset += Long.BYTES) {
                Word word = planner.word(offset, Long.BYTES, ByteOrder.LITTLE_ENDIAN);
                if (!word.contents().isEmpty()) {
                    body.comment(String.join(", ", word.contents()));
                    body.line("flip($L, $L);", offset, new Words(owner.state(), values).value(word));
                }
            }
            body.close();
        }
        body.line("default -> throw new $T($S + shape);", IllegalArgumentException.class, "no shape ")
                .close();
        owner.add(
                SideClass.override("fill")
                        .addParameter(int.class, "shape")
                        .addParameter(RuntimeTypes.device("Request"), "request")
                        .addParameter(RuntimeTypes.device("Values"), "results")
                        .addParameter(long.class, "oddLap"),
                body);
    }

    /** It has no bytes if there is no test. */
    private static Unit readyWord(@Nullable Expr when) {
        List<Field> fields = Stream.ofNullable(when)
                .flatMap(ExprTree::parts)
                .flatMap(part -> switch (part) {
                    case Expr.Read read -> Stream.of(read.field());
                    case Expr.ReadExtension read -> Stream.of(read.field());
                    default -> Stream.<Field>empty();
                })
                .toList();
        LoadPlanner reader = new LoadPlanner(Long.BYTES);
        reader.share(fields);
        return fields.isEmpty()
                ? new Unit(0, 0, ByteOrder.LITTLE_ENDIAN)
                : reader.loads(fields.getFirst()).getFirst();
    }

    private void addReadyWord() {
        Unit word = readyWord(queue.when());
        owner.add(
                SideClass.override("readyOffset").returns(int.class),
                owner.body().line("return $L;", word.byteOffset()));
        owner.add(
                SideClass.override("readySize").returns(int.class), owner.body().line("return $L;", word.byteSize()));
    }
}
