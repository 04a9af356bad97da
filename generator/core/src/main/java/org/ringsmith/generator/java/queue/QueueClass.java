package org.ringsmith.generator.java.queue;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Device;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.queue.Context;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.Region;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.generator.NameScope;
import org.ringsmith.generator.java.JavaNames;
import org.ringsmith.generator.java.queue.Code.Binding;
import org.ringsmith.generator.plan.queue.Geometry;

/** The class of one queue while it is written: its names, and the fields that its methods turn out to need. */
final class QueueClass {
    /** Fields and parameters that the printers name themselves. */
    private static final List<String> OWN_NAMES = List.of(
            "context",
            "regions",
            "cq",
            "next",
            "published",
            "capacity",
            "tail",
            "table",
            "entries",
            "completed",
            "freeTags",
            "refused",
            "removed",
            "failed",
            "flushing",
            "flushed",
            "last",
            "lastSize",
            "held",
            "heldSpans",
            "lone",
            "combining",
            "mirror",
            "scratch",
            "available",
            "dropped",
            "dropUntil",
            "lapShift");

    /** Locals of the methods that have no parameters from the description, which fields must leave to them. */
    private static final List<String> OWN_LOCALS = List.of(
            "host", "shape", "request", "results", "count", "retry", "index", "at", "first", "after", "end", "slot",
            "row", "tag", "span", "freed", "done", "left", "alone", "queue", "number", "flags", "code", "cause", "i",
            "earlier", "oddLap");

    private final Device device;
    private final Queue queue;
    private final JavaValues values;
    private final Set<String> taken = new LinkedHashSet<>(OWN_NAMES);
    private final List<NameScope> scopes = new ArrayList<>();
    private final Map<String, String> names = new HashMap<>();
    private final Map<String, FieldSpec> constants = new TreeMap<>();
    private final Map<String, FieldSpec> fields = new LinkedHashMap<>();
    private final Map<String, String> tables = new HashMap<>();
    private final Body initializers = new Body();
    private final Body creation = new Body();
    private final List<MethodSpec> methods = new ArrayList<>();
    private final List<MethodSpec> helpers = new ArrayList<>();
    private final NameScope methodNames = new NameScope(
            "publish",
            "abort",
            "enterError",
            "refuse",
            "next",
            "poll",
            "remove",
            "makeRoom",
            "freed",
            "storeHeld",
            "attach",
            "accept",
            "seek",
            "postSend",
            "postRecv",
            "newBuilder",
            "awaitNext",
            "awaitPoll",
            "regions",
            "malformed",
            "nextFlushed",
            "startFlush");

    QueueClass(Device device, Queue queue) {
        this.device = device;
        this.queue = queue;
        this.values = new JavaValues(device);
        // Every name is settled now, so that no method's parameter can hide a field that is declared after it.
        queue.context().values().forEach(value -> reserve("context " + value.name(), value.name()));
        for (Ring ring : Geometry.rings(queue)) {
            reserve("ring " + ring.name(), ring.name());
            for (String part : List.of("mask", "wrap", "shift", "next", "room")) {
                reserve(part + " " + ring.name(), ring.name() + "_" + part);
            }
        }
        for (Region region : queue.regions()) {
            reserve("region " + region.name(), region.name());
            reserve("message " + region.name(), region.name() + "_message");
        }
        queue.actions().forEach(action -> reserve("calls " + action.name(), action.name() + "_calls"));
    }

    /** The field's name for a key, made from {@code wanted} the first time. */
    String reserve(String key, String wanted) {
        return names.computeIfAbsent(key, unused -> {
            String name = JavaNames.memberName(wanted);
            while (!isFree(name)) {
                name += "_";
            }
            taken.add(name);
            for (NameScope scope : scopes) {
                scope.claim(name);
            }
            return name;
        });
    }

    /** A field that is named late must not be hidden in a method that is already under way. */
    private boolean isFree(String name) {
        return !OWN_LOCALS.contains(name)
                && !taken.contains(name)
                && scopes.stream().allMatch(scope -> scope.isFree(name));
    }

    /** Notes a name that another class will call. */
    void note(String key, String name) {
        names.put(key, name);
    }

    String name(String key) {
        return Objects.requireNonNull(names.get(key), key);
    }

    /** Names for a method's parameters and locals. */
    NameScope locals() {
        scopes.add(new NameScope(taken.toArray(String[]::new)));
        return scopes.getLast();
    }

    String methodName(String wanted) {
        return methodNames.claim(JavaNames.memberName(wanted));
    }

    ClassName className() {
        return JavaNames.className(device, queue);
    }

    Device device() {
        return device;
    }

    Queue queue() {
        return queue;
    }

    JavaValues values() {
        return values;
    }

    void add(MethodSpec.Builder method, Body body) {
        methods.add(method.addCode(body.build()).build());
    }

    /** Adds a method that goes after all the others. */
    void addHelper(MethodSpec.Builder method, Body body) {
        helpers.add(method.addCode(body.build()).build());
    }

    void constant(TypeName type, String name, CodeBlock value, Modifier... access) {
        constants.putIfAbsent(
                name,
                FieldSpec.builder(type, name, access)
                        .addModifiers(Modifier.STATIC, Modifier.FINAL)
                        .initializer(value)
                        .build());
    }

    /** A field that changes, and starts as zero. */
    String state(TypeName type, String name, String doc, Modifier... modifiers) {
        FieldSpec.Builder field = FieldSpec.builder(type, name, modifiers);
        if (!doc.isEmpty()) {
            field.addJavadoc("$L\n", doc);
        }
        fields.putIfAbsent(name, field.build());
        return name;
    }

    /** A field that the constructor sets. Those that its value uses come before it. */
    String initialized(TypeName type, String name, Supplier<CodeBlock> value, Modifier... modifiers) {
        if (!fields.containsKey(name)) {
            initializers.line("this.$L = $L;", name, value.get());
            state(type, name, "", modifiers);
        }
        return name;
    }

    String fixed(TypeName type, String name, Supplier<CodeBlock> value) {
        return initialized(type, name, value, Modifier.PRIVATE, Modifier.FINAL);
    }

    /** A final number that other classes of the package may read. */
    private Code shared(String name, Type type, Supplier<Code> value) {
        initialized(
                type == Type.INT ? TypeName.INT : TypeName.LONG,
                name,
                () -> value.get().text(),
                Modifier.FINAL);
        return Code.atom(type, "$L", name);
    }

    /** The handle for words of that size and order in windows of that size. */
    String handle(int window, int wordSize, ByteOrder order) {
        boolean big = wordSize > 1 && order.equals(ByteOrder.BIG_ENDIAN);
        String name = new FieldReader.Load(0, wordSize, order).typeName().toUpperCase(Locale.ROOT) + "_OF_" + window;
        constant(
                ClassName.get(VarHandle.class),
                name,
                CodeBlock.of(
                        "$T.words($L, $L, $T.$L)",
                        Verbs.RINGS,
                        window,
                        wordSize,
                        ByteOrder.class,
                        big ? "BIG_ENDIAN" : "LITTLE_ENDIAN"),
                Modifier.PRIVATE);
        return name;
    }

    Code contextValue(String name) {
        Context.Value value = queue.context().values().stream()
                .filter(candidate -> candidate.name().equals(name))
                .findFirst()
                .orElseThrow();
        Type type = ExprPrinter.JAVA_INT.contains(value.type().range()) ? Type.INT : Type.LONG;
        Expr input = new Expr.Named(Expr.Source.CONTEXT, name, value.type().range());
        return shared(name("context " + name), type, () -> contextPrinter().number(input));
    }

    /** A field for bits that the context alone decides, so that they are put in their places only once. */
    Code placedBits(String wanted, Code bits) {
        // Named after some methods' parameters were, so one of those might hide it.
        String field = reserve("placed " + bits.type() + " " + bits.text(), wanted);
        fixed(bits.type() == Type.INT ? TypeName.INT : TypeName.LONG, field, bits::text);
        return Code.atom(bits.type(), "this.$L", field);
    }

    /** Prints expressions of the context where only the record {@code context} is at hand. */
    ExprPrinter contextPrinter() {
        return new ContextRecord(device, queue.context()).printer("context.");
    }

    /** Prints with the context's fields, and whatever else {@code leaves} knows. */
    ExprPrinter printer(ExprPrinter.Leaves leaves) {
        Set<Expr> powersOfTwo = Geometry.rings(queue).stream()
                .flatMap(ring -> Stream.of(ring.depth(), ring.slotSize()))
                .collect(Collectors.toSet());
        return new ExprPrinter(
                (expr, printer) -> {
                    Code known = leaves.code(expr, printer);
                    return known != null ? known : ownLeaf(expr, printer);
                },
                Geometry.ranges(queue),
                powersOfTwo);
    }

    private @Nullable Code ownLeaf(Expr expr, ExprPrinter printer) {
        if (expr instanceof Expr.Lookup lookup) {
            String method = tables.computeIfAbsent(
                    lookup.mapping().name(), unused -> TableMethod.addMethod(this, lookup.mapping()));
            CodeBlock keys = lookup.arguments().stream()
                    .map(key -> printer.number(key).text())
                    .collect(CodeBlock.joining(", "));
            return Code.atom(TableMethod.type(lookup.mapping()), "$L($L)", method, keys);
        }
        return expr instanceof Expr.Input input && input.source() == Expr.Source.CONTEXT
                ? contextValue(input.name())
                : null;
    }

    Code ofContext(Expr expr) {
        ExprPrinter printer = contextPrinter();
        return printer.number(printer.simplify(expr));
    }

    String segment(Ring ring) {
        return segment(name("ring " + ring.name()), ring.name(), byteSize(ring));
    }

    String segment(String field, String region, Expr byteSize) {
        return fixed(
                Verbs.MEMORY_SEGMENT,
                field,
                () -> CodeBlock.of(
                        "$T.region(regions, $S,$W$L)",
                        Verbs.RINGS,
                        region,
                        ofContext(byteSize).text()));
    }

    static Expr byteSize(Ring ring) {
        return Exprs.multiply(ring.depth(), ring.slotSize());
    }

    /** One less than the depth. */
    Code mask(Ring ring) {
        Expr less = Exprs.binary(Expr.Operator.SUBTRACT, ring.depth(), Expr.TRUE);
        return shared(
                name("mask " + ring.name()),
                Type.LONG,
                () -> ofContext(Exprs.binary(Expr.Operator.MAX, less, Expr.FALSE)));
    }

    /** One less than the ring's size in bytes. */
    Code wrap(Ring ring) {
        String segment = segment(ring);
        return shared(
                name("wrap " + ring.name()),
                Type.LONG,
                () -> Code.of(Type.LONG, Binding.SUM, "$L.byteSize() - 1", segment));
    }

    Code slot(Ring ring, Code index) {
        return index.operate("&", Binding.BITS, mask(ring));
    }

    /** Where a slot starts, in bytes. */
    Code offset(Ring ring, Code slot) {
        Code shift = ring.slotSize() instanceof Expr.Literal size
                ? Code.number(size.value().getLowestSetBit())
                : shared(name("shift " + ring.name()), Type.INT, () -> log2(ring.slotSize()));
        return Code.atom(Type.LONG, "$T.offset($L, $L)", Verbs.RINGS, slot, shift);
    }

    private Code log2(Expr powerOfTwo) {
        return Code.atom(Type.INT, "$T.numberOfTrailingZeros($L)", Long.class, ofContext(powerOfTwo));
    }

    Code phase(Expr.Phase phase, Code index) {
        Code lap = shared("lapShift", Type.INT, () -> log2(queue.ring().depth()));
        Code counted =
                phase.firstLap() ? Code.of(Type.LONG, Binding.UNARY, "~$L", index.atLeast(Binding.UNARY)) : index;
        return Code.unsigned(counted.operate(">>>", Binding.SHIFT, lap), 1);
    }

    /** What the constructor does once the fields have their values. */
    Body creation() {
        return creation;
    }

    /** Ends the class. The constructor is {@code first}, the fields' values, {@link #creation}, then {@code last}. */
    TypeSpec build(TypeSpec.Builder type, MethodSpec.Builder constructor, Body first, Body last) {
        Geometry.rings(queue).forEach(this::segment);
        constructor
                .addCode(first.build())
                .addCode(initializers.build())
                .addCode(creation.build())
                .addCode(last.build());
        return type.addFields(constants.values())
                .addFields(fields.values().stream()
                        .sorted(Comparator.comparing(field -> !field.modifiers().contains(Modifier.FINAL)))
                        .toList())
                .addMethod(constructor.build())
                .addMethods(methods)
                .addMethods(helpers)
                .build();
    }

    /** The author's words, or else ours. */
    static CodeBlock javadoc(Origin origin, String fallback) {
        return CodeBlock.of("$L\n", origin.doc().isEmpty() ? fallback : JavaNames.javadoc(origin.doc()));
    }
}
