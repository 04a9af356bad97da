package org.ringsmith.generator.java.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.math.BigInteger;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.Action;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.PublishStmt;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.Region;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.generator.CompiledDevice;
import org.ringsmith.generator.java.JavaGenerator;
import org.ringsmith.generator.java.names.JavaNames;
import org.ringsmith.generator.plan.queue.Geometry;
import org.ringsmith.runtime.DirectQueue;
import org.ringsmith.runtime.RegionSpec;
import org.ringsmith.runtime.Regions;
import org.ringsmith.runtime.RingArena;

/** An instance of a generated queue on memory of its own, with random settings. */
final class LiveQueue {
    private static final Pattern METHOD =
            Pattern.compile("(?m)^    public (?:synchronized )?(?:[\\w.]+) (\\w+)\\(([^)]*)\\)");

    final Map<String, BigInteger> settings = new HashMap<>();
    final Regions regions;
    final Class<?> type;
    final Object instance;
    final ModelMemory memory = new ModelMemory();
    final boolean isEnded;

    private final CompiledDevice compiled;
    private final Queue queue;
    private final Samples samples;
    private final Object context;
    private final List<Method> methods;
    private final Map<String, BigInteger> calls = new HashMap<>();
    private final Map<String, Long> given = new HashMap<>();
    private CTape.@Nullable Track track;
    private final List<String> messages = new ArrayList<>();
    private final List<String> expectedMessages = new ArrayList<>();
    private final Map<Expr, BigInteger> loaded = new HashMap<>();
    private int published;

    /** {@code ender} is the completion queue that ends its requests, if one does. It is direct on a ring arena. */
    LiveQueue(CompiledDevice compiled, Queue queue, Samples samples, Arena arena, @Nullable LiveQueue ender)
            throws Exception {
        this.compiled = compiled;
        this.queue = queue;
        this.samples = samples;
        this.isEnded = ender != null;
        type = compiled.loader()
                .loadClass(JavaNames.className(compiled.device(), queue).reflectionName());
        Constructor<?> constructor = type.getConstructors()[0];
        if (ender != null && ender.queue.context().name().equals(queue.context().name())) {
            settings.putAll(ender.settings);
            given.putAll(ender.given);
            context = ender.context;
        } else {
            context = chooseSettings(constructor.getParameterTypes()[0]);
        }
        List<RegionSpec> specs = ((List<?>)
                        type.getMethod("regions", context.getClass()).invoke(null, context))
                .stream().map(RegionSpec.class::cast).toList();
        regions = new Regions().withoutWriteCombining().withMemory(memory.table);
        specs.forEach(spec -> regions.put(spec.name(), arena.allocate(spec.byteSize(), Long.BYTES)));
        specs.stream().filter(spec -> spec.kind() == RegionSpec.Kind.CALLBACK).forEach(spec -> {
            MemorySegment copy = Arena.ofAuto().allocate(spec.byteSize());
            regions.put(spec.name(), copy)
                    .put(
                            spec.name(),
                            message -> messages.add(spec.name() + " "
                                    + HexFormat.of()
                                            .formatHex(copy.copyFrom(message).toArray(ValueLayout.JAVA_BYTE))));
        });
        Method create = type.getMethod("create", constructor.getParameterTypes());
        instance = ender == null || create.getParameterCount() == 2
                ? create.invoke(null, context, regions)
                : create.invoke(null, context, ender.instance, regions);
        assertThat(instance instanceof DirectQueue)
                .isEqualTo(arena instanceof RingArena ring && ring.ownsItsPages() && !specs.isEmpty());
        String source = Files.readString(
                compiled.sources().resolve(JavaGenerator.path(JavaNames.className(compiled.device(), queue))));
        methods = METHOD.matcher(source)
                .results()
                .flatMap(header -> Arrays.stream(type.getDeclaredMethods())
                        .filter(method -> method.getName().equals(header.group(1))
                                && method.getParameterCount()
                                        == Pattern.compile("[^,]+")
                                                .matcher(header.group(2))
                                                .results()
                                                .count()))
                .toList();
    }

    /** Tries settings until the rules hold and the rings are small; the record must agree on the rules. */
    private Object chooseSettings(Class<?> record) throws Exception {
        for (int attempt = 0; attempt < 100_000; attempt++) {
            given.clear();
            try {
                queue.context().values().forEach(value -> {
                    boolean left = value.fallback() != null && samples.oneIn(2);
                    BigInteger small = BigInteger.ONE.shiftLeft(samples.random().nextInt(8));
                    BigInteger chosen = left
                            ? ofContext(Objects.requireNonNull(value.fallback()))
                            : value.type() instanceof ValueType.Int(Range range)
                                            && range.contains(small)
                                            && !samples.oneIn(3)
                                    ? small
                                    : samples.of(value.type());
                    Meaning.require(value.type().range().contains(chosen));
                    settings.put(value.name(), chosen);
                    if (!left) {
                        given.put(value.name(), chosen.longValue());
                    }
                });
                queue.context()
                        .rules()
                        .forEach(rule ->
                                Meaning.require(ofContext(rule.condition()).signum() != 0));
                Stream.<Queue>concat(Stream.of(queue), compiled.device().queues().workQueues().stream())
                        .filter(each ->
                                each.context().name().equals(queue.context().name()))
                        .flatMap(each -> each.rings().stream())
                        .forEach(ring -> Meaning.require(
                                ofContext(ring.count()).longValue() * depth(ring) * slotSize(ring) <= 1 << 17));
                return CompiledDevice.call(record.getMethod("of", Map.class), null, given);
            } catch (Meaning.Refused unfit) {
                settings.clear();
            } catch (IllegalArgumentException refused) {
                assertThat(refused).hasMessageContaining("power of two");
            }
        }
        throw new AssertionError("no settings suit " + queue.name());
    }

    BigInteger ofContext(Expr expr) {
        return new Meaning(input -> Meaning.get(settings, ((Expr.Input) input).name()), Map.of()).of(expr);
    }

    long depth(Ring ring) {
        return ofContext(ring.depth()).longValue();
    }

    int slotSize(Ring ring) {
        return ofContext(ring.slotSize()).intValue();
    }

    BigInteger phase(Expr.Phase phase, long index) {
        return Meaning.truth(phase.firstLap() == (index / depth(queue.ring()) % 2 == 0));
    }

    /** The public methods of the instance, in the order of the source, which holds whatever they had to be called. */
    List<Method> methods() {
        return methods;
    }

    /** The device's side of this queue, if it has one. */
    Optional<Object> otherSide(Object... more) throws Exception {
        Class<?> simulator = compiled.loader()
                .loadClass(JavaNames.deviceClass(compiled.device(), "Simulator").reflectionName());
        String prefix = JavaNames.typeName(compiled.device().name());
        String name = type.getSimpleName().substring(prefix.length());
        List<Object> arguments = new ArrayList<>(List.of(context, regions));
        arguments.addAll(List.of(more));
        return Arrays.stream(simulator.getClasses())
                .filter(side -> side.getSimpleName().matches(name + "(Reader|Writer)_*"))
                .findFirst()
                .map(side -> unchecked(() -> side.getConstructors()[0].newInstance(arguments.toArray())));
    }

    byte[] bytes(String region) {
        return regions.segment(region).toArray(ValueLayout.JAVA_BYTE);
    }

    void setDeviceIndex(long index) {
        Ring.Index place = queue.ring().deviceIndex();
        if (place != null) {
            setRaw(
                    place.region().name(),
                    0,
                    place.field(),
                    BigInteger.valueOf(place.counts() ? index : index % depth(queue.ring())));
        }
    }

    /** Stores a field, as the device would, of a layout at that offset in a region. */
    void setRaw(String region, long offset, Field field, BigInteger raw) {
        MemorySegment layout = regions.segment(region).asSlice(offset);
        byte[] bytes = layout.toArray(ValueLayout.JAVA_BYTE);
        Meaning.setRaw(bytes, field, raw);
        layout.copyFrom(MemorySegment.ofArray(bytes));
    }

    /** Runs one of the actions, if there is any, with random arguments. */
    void checkAction(int firstMethod, Function<Expr, BigInteger> ring) {
        if (queue.actions().isEmpty()) {
            return;
        }
        Action action = samples.oneOf(queue.actions());
        Method method = methods.get(firstMethod + queue.actions().indexOf(action));
        Map<String, BigInteger> chosen = new HashMap<>();
        List<Variable> parameters = action.parameters();
        parameters.forEach(parameter -> chosen.put(parameter.name(), samples.of(parameter.type())));
        Object[] arguments = IntStream.range(0, parameters.size())
                .mapToObj(i -> Samples.argument(
                        method.getParameterTypes()[i],
                        Meaning.get(chosen, parameters.get(i).name())))
                .toArray();
        checkStores(
                action.body(),
                expr -> expr instanceof Expr.Input input ? Meaning.get(chosen, input.name()) : ring.apply(expr),
                () -> invoke(method, arguments));
        calls.merge(action.name(), BigInteger.ONE, BigInteger::add);
    }

    /** Asserts that {@code generated} publishes something, in the half of each register whose turn it is. */
    void checkPublish(Function<Expr, BigInteger> others, Runnable generated) {
        checkPublish(List.of(others), generated);
    }

    /** The same, of a batch that is published in these parts. */
    void checkPublish(List<Function<Expr, BigInteger>> parts, Runnable generated) {
        checkStores(
                queue.publish(),
                generated,
                expected -> parts.forEach(part -> {
                    store(queue.publish(), new Meaning(expr -> input(expr, part), Map.of()), expected);
                    published++;
                }));
    }

    private int start(Region region) {
        return region.half() == null
                ? 0
                : published % 2 * ofContext(region.half()).intValue();
    }

    /** Has this shared queue serve a key on that completion queue. */
    void serve(BigInteger key, LiveQueue ender) {
        Method serve = method("serve").orElseThrow();
        invoke(serve, Samples.argument(serve.getParameterTypes()[0], key), ender.instance);
    }

    /** Takes the queues with that key off this one. Where verbs knows them by another number, it may go by that. */
    void remove(BigInteger key, @Nullable BigInteger number) {
        Optional<Method> byKey = method("removeKey");
        boolean byNumber = byKey.isPresent() && number != null && samples.oneIn(2);
        Method remove = (byKey.isEmpty() || byNumber ? method("remove") : byKey).orElseThrow();
        invoke(
                remove,
                Samples.argument(remove.getParameterTypes()[0], byNumber ? Objects.requireNonNull(number) : key));
    }

    private Optional<Method> method(String name) {
        return methods.stream().filter(method -> method.getName().equals(name)).findFirst();
    }

    boolean isRecorded() {
        return track != null;
    }

    /** Asserts that running {@code generated} changes the regions as the statements say. */
    void checkStores(List<PublishStmt> body, Function<Expr, BigInteger> others, Runnable generated) {
        checkStores(
                body, generated, expected -> store(body, new Meaning(expr -> input(expr, others), Map.of()), expected));
    }

    private void checkStores(List<PublishStmt> body, Runnable generated, Consumer<Map<String, byte[]>> model) {
        ExprTree.statements(body).forEach(stmt -> {
            if (stmt instanceof PublishStmt.Read(Expr.Load(Region region, Field field, int serial))) {
                setRaw(region.name(), 0, field, samples.in(Range.unsigned(field.bits())));
            }
        });
        messages.clear();
        expectedMessages.clear();
        Map<String, byte[]> expected = new HashMap<>();
        queue.regions().forEach(region -> expected.put(region.name(), bytes(region.name())));
        generated.run();
        model.accept(expected);
        assertThat(messages).isEqualTo(expectedMessages);
        for (Region region : queue.regions()) {
            assertThat(HexFormat.of().formatHex(bytes(region.name())))
                    .as(region.name())
                    .isEqualTo(HexFormat.of().formatHex(Meaning.get(expected, region.name())));
        }
    }

    BigInteger input(Expr expr, Function<Expr, BigInteger> others) {
        return switch (expr) {
            case Expr.Input input when input.source() == Expr.Source.CONTEXT -> Meaning.get(settings, input.name());
            case Expr.Load load -> Objects.requireNonNull(loaded.get(load));
            case Expr.Calls counter -> calls.getOrDefault(counter.action(), BigInteger.ZERO);
            default -> others.apply(expr);
        };
    }

    private void store(List<PublishStmt> body, Meaning meaning, Map<String, byte[]> expected) {
        for (PublishStmt stmt : body) {
            switch (stmt) {
                case PublishStmt.Read(Expr.Load load) ->
                    loaded.put(
                            load,
                            Meaning.read(Meaning.get(expected, load.region().name()), load.field()));
                case PublishStmt.If branch ->
                    store(meaning.holds(branch.condition()) ? branch.then() : branch.otherwise(), meaning, expected);
                case PublishStmt.Store(Region region, int at, int size, List<Stmt.Assignment> fields) -> {
                    byte[] bytes = meaning.encode(region.layout().byteSize(), fields);
                    System.arraycopy(bytes, at, Meaning.get(expected, region.name()), start(region) + at, size);
                    noteMessage(region, expected);
                }
                case PublishStmt.CopyFirst(int size, Region region) -> copyFromEntry(size, region, meaning, expected);
                case PublishStmt.CopyEntry(Region region) ->
                    copyFromEntry(
                            meaning.of(Geometry.value(queue.ring(), Expr.Property.SPAN))
                                            .intValue()
                                    * slotSize(queue.ring()),
                            region,
                            meaning,
                            expected);
            }
        }
    }

    private void copyFromEntry(int size, Region region, Meaning meaning, Map<String, byte[]> expected) {
        byte[] ring = bytes(queue.ring().name());
        int at = meaning.of(Geometry.value(queue.ring(), Expr.Property.SLOT)).intValue() * slotSize(queue.ring());
        for (int i = 0; i < size; i++) {
            Meaning.get(expected, region.name())[start(region) + i] = ring[(at + i) % ring.length];
        }
        noteMessage(region, expected);
    }

    private void noteMessage(Region region, Map<String, byte[]> expected) {
        if (region.kind() == Region.Kind.CALLBACK) {
            expectedMessages.add(region.name() + " " + HexFormat.of().formatHex(Meaning.get(expected, region.name())));
        }
    }

    Object invoke(Method method, Object... arguments) {
        return unchecked(() -> run(method, arguments));
    }

    private @Nullable Object run(Method method, Object[] arguments) throws ReflectiveOperationException {
        return track == null ? method.invoke(instance, arguments) : track.call(method, arguments);
    }

    /** The instance behind one of its interfaces, whose calls are recorded too. */
    <T> T as(Class<T> face) {
        return face.cast(Proxy.newProxyInstance(
                face.getClassLoader(), new Class<?>[] {face}, (proxy, method, arguments) -> {
                    try {
                        return run(method, Objects.requireNonNullElse(arguments, new Object[0]));
                    } catch (InvocationTargetException e) {
                        throw Objects.requireNonNull(e.getCause());
                    }
                }));
    }

    /** Records it from its creation on, if there is a tape. */
    LiveQueue recordedOn(@Nullable CTape tape, @Nullable LiveQueue ender) {
        track = tape == null ? null : tape.new Track(this, compiled.device(), queue, given, ender);
        return this;
    }

    static Object call(Object receiver, String method) {
        Class<?> type = receiver instanceof DirectQueue ? receiver.getClass().getSuperclass() : receiver.getClass();
        return unchecked(() -> type.getMethod(method).invoke(receiver));
    }

    private static Object unchecked(Callable<Object> call) {
        try {
            return call.call();
        } catch (InvocationTargetException e) {
            throw new AssertionError(e.getCause());
        } catch (Exception e) {
            throw new AssertionError(e);
        }
    }
}
