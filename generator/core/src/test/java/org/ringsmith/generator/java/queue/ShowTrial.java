package org.ringsmith.generator.java.queue;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Method;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ringsmith.dsl.InputException;
import org.ringsmith.dsl.model.Destination;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Region;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.dsl.show.RequestText;
import org.ringsmith.dsl.show.Show;
import org.ringsmith.dsl.show.Shown;
import org.ringsmith.generator.CompiledDevice;
import org.ringsmith.generator.plan.queue.Form;
import org.ringsmith.generator.plan.queue.Verbs;
import org.ringsmith.runtime.AddressHandle;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.SgeList;

/** Shows random requests, posts each with the inputs that were shown, and compares all of the queue's memory. */
final class ShowTrial {
    private static final List<String> SEND_FLAGS = List.of("fence", "signaled", "solicited");

    private final CompiledDevice compiled;
    private final WorkQueue queue;
    private final Samples samples;
    private final LiveQueue live;
    private final boolean tagged;
    /** In the order of the queue's methods. */
    private final List<Map.Entry<Requests.Kind, Form>> forms = new ArrayList<>();

    private final Map<String, String> inputs = new HashMap<>();

    private int publishes;
    private long lap = -1;

    ShowTrial(CompiledDevice compiled, WorkQueue queue, Samples samples) throws Exception {
        this.compiled = compiled;
        this.queue = queue;
        this.samples = samples;
        LiveQueue ender = null;
        boolean byTag = false;
        for (CompletionQueue completions : compiled.device().queues().completionQueues()) {
            for (var stmt : ExprTree.statements(completions.body()).toList()) {
                if (ender == null
                        && queue.serves() == null
                        && stmt instanceof CompletionStmt.Ends ends
                        && ends.queue().equals(queue.name())) {
                    ender = new LiveQueue(compiled, completions, samples, Arena.ofAuto(), null);
                    byTag = ends.mode() == CompletionStmt.Ends.Mode.TAGGED;
                }
            }
        }
        tagged = byTag;
        live = new LiveQueue(compiled, queue, samples, Arena.ofAuto(), ender);
        queue.requests().kinds().stream()
                .sorted(Comparator.comparing(kind -> !kind.builtIn()))
                .forEach(kind -> Form.of(kind).forEach(form -> forms.add(Map.entry(kind, form))));
    }

    /** The request, if it was accepted. */
    Optional<Shown> post() throws InputException {
        int choice = samples.random().nextInt(forms.size());
        Requests.Kind kind = forms.get(choice).getKey();
        Form form = forms.get(choice).getValue();
        Map<String, String> given = new LinkedHashMap<>();
        live.settings.forEach((name, value) -> given.put(queue.context().name() + "." + name, value.toString()));
        seek(given);
        setRecords(given);
        if (queue.regions().stream().anyMatch(region -> region.half() != null)) {
            given.put("publish.calls", Integer.toString(publishes));
        }
        kind.operands().forEach(operand -> choose(operand, form, given));
        Shown shown = Show.request(compiled.device(), queue, kind, given);
        shown.inputs().forEach(input -> inputs.put(input.name(), input.value()));

        Map<String, byte[]> expected = new HashMap<>();
        // What an earlier lap left must not show through.
        queue.rings().forEach(ring -> live.regions.segment(ring.name()).fill((byte) 0xa5));
        Stream.concat(
                        queue.rings().stream().map(Ring::name),
                        queue.regions().stream().map(Region::name))
                .forEach(name -> expected.put(name, live.bytes(name)));
        for (Shown.Store store : shown.stores()) {
            byte[] bytes = HexFormat.of().parseHex(store.hex());
            System.arraycopy(bytes, 0, Meaning.get(expected, store.region()), (int) store.offset(), bytes.length);
        }

        Method method = live.methods().get(choice);
        int code = (int) live.invoke(method, arguments(kind, form, method.getParameterTypes()));
        ((org.ringsmith.runtime.WorkQueue) live.instance).publish();

        String text = RequestText.of(shown);
        Shown.Refusal refusal = shown.refusal();
        assertThat(code)
                .as(text)
                .isEqualTo(refusal == null ? Post.OK : refusal.unsupported() ? Post.UNSUPPORTED : Post.INVALID);
        expected.forEach((name, bytes) -> assertThat(Arrays.mismatch(live.bytes(name), bytes))
                .as("the first byte that differs in %s for %s", name, text)
                .isEqualTo(-1));
        publishes += refusal == null ? 1 : 0;
        return refusal == null ? Optional.of(shown) : Optional.empty();
    }

    /** Empties the queue at a place on a later lap, which is often just before the ring's end. */
    private void seek(Map<String, String> given) {
        List<Object> arguments = new ArrayList<>();
        // A side ring's account goes by the index of the entries, so that must leave all earlier uses far behind.
        long sideSlots = queue.sideRings().stream().mapToLong(live::depth).sum();
        lap += lap < 0 ? 1 : 3 * (sideSlots + 1) + samples.random().nextInt(2);
        for (Ring ring : queue.rings()) {
            long depth = Math.max(live.depth(ring), 1);
            long slot = samples.oneIn(2) ? depth - 1 : samples.random().nextLong(depth);
            long ownLap = ring.equals(queue.ring()) ? lap : samples.random().nextInt(3);
            long index = live.depth(ring) == 0 ? 0 : ownLap * depth + slot;
            given.put(ring.name() + ".index", Long.toString(index));
            arguments.add(index);
        }
        live.setDeviceIndex((long) arguments.getFirst());
        if (tagged) {
            arguments.add(samples.random().nextLong(live.depth(queue.ring())));
            given.put(queue.ring().name() + ".tag", arguments.getLast().toString());
        }
        if (queue.ring().isPool()) {
            choosePoolSlots(given, arguments);
        }
        for (Requests.Kind kind : queue.requests().kinds()) {
            if (isFollowed(kind)) {
                arguments.add(samples.oneIn(2));
                given.put("follows." + kind.name(), arguments.getLast().toString());
            }
        }
        for (WorkQueue.Counter counter : queue.counters()) {
            BigInteger value = samples.in(Range.unsigned(counter.bits()));
            arguments.add(value.longValue());
            given.put(counter.name() + ".index", value.toString());
        }
        Method seek = Arrays.stream(live.instance.getClass().getDeclaredMethods())
                .filter(method -> method.getName().equals("seek"))
                .findFirst()
                .orElseThrow();
        seek.setAccessible(true);
        live.invoke(seek, arguments.toArray());
    }

    /** Plays the device for the fields that {@code publish} reads. */
    private void setRecords(Map<String, String> given) {
        for (Expr part : ExprTree.parts(queue.publish()).toList()) {
            if (part instanceof Expr.Load load) {
                BigInteger value = Meaning.truth(samples.oneIn(2));
                live.setRaw(load.region().name(), 0, load.field(), value);
                given.put(load.region().name() + "." + load.field().name(), value.toString());
            }
        }
    }

    private void choosePoolSlots(Map<String, String> given, List<Object> arguments) {
        Ring pool = queue.ring();
        long depth = live.depth(pool);
        long slot = samples.random().nextLong(depth);
        // The rings of a pool count its requests too.
        queue.sideRings()
                .forEach(ring ->
                        given.put(ring.name() + ".index", arguments.getFirst().toString()));
        arguments.subList(1, arguments.size()).clear();
        arguments.add(slot);
        given.put(pool.name() + ".slot", Long.toString(slot));
        if (pool.order() == Ring.Order.LONGEST_FREE) {
            arguments.add((slot + samples.random().nextLong(1, depth)) % depth);
            given.put(pool.name() + ".link", arguments.getLast().toString());
        }
    }

    private boolean isFollowed(Requests.Kind kind) {
        return queue.entries().stream()
                .flatMap(entry -> ExprTree.parts(entry.body()))
                .anyMatch(new Expr.Follows(kind.name())::equals);
    }

    /** Leaves some values to the samples of {@code show}. */
    private void choose(Variable operand, Form form, Map<String, String> given) {
        String name = operand.name();
        boolean open = samples.oneIn(3);
        int count = form == Form.ONE_BUFFER ? 1 : samples.random().nextInt(5);
        switch (operand.type()) {
            case ValueType.Payload payload
            when form == Form.INLINE || !payload.mayBeBuffers() -> {
                byte[] bytes = new byte[samples.random().nextInt(71)];
                samples.random().nextBytes(bytes);
                if (!open) {
                    given.put(name + ".bytes", HexFormat.of().formatHex(bytes));
                } else if (payload.mayBeBuffers()) {
                    given.put(name + ".inline", "true");
                }
            }
            case ValueType.Payload payload when open -> given.put(name + ".sges.count", Integer.toString(count));
            case ValueType.Payload payload ->
                given.put(
                        name + ".sges",
                        IntStream.range(0, count)
                                .mapToObj(i -> samples.in(Range.U64) + ":" + samples.in(Range.U32) + ":"
                                        + samples.in(Range.U32))
                                .collect(joining(",")));
            case ValueType any when open || Destination.wordOf(name) > 0 -> {}
            case ValueType any
            when Destination.wordOf(name) == 0 -> {
                byte[] handle = new byte[AddressHandle.MAX_SIZE];
                samples.random().nextBytes(handle);
                given.put(
                        Destination.declaredName(name) + ".handle",
                        HexFormat.of().formatHex(handle));
            }
            case ValueType.IntList(Range range) ->
                given.put(
                        name,
                        IntStream.range(0, count)
                                .mapToObj(i -> samples.in(range).toString())
                                .collect(joining(",")));
            default -> given.put(name, samples.of(operand.type()).toString());
        }
    }

    private Object[] arguments(Requests.Kind kind, Form form, Class<?>[] types) {
        List<Object> arguments = new ArrayList<>();
        for (Variable operand : kind.operands()) {
            String name = operand.name();
            if (Verbs.isSend(queue) && SEND_FLAGS.contains(name)) {
                if (name.equals("signaled")) {
                    arguments.add(SEND_FLAGS.stream()
                            .mapToInt(flag -> number(flag).intValue() << SEND_FLAGS.indexOf(flag))
                            .sum());
                }
            } else if (Destination.operandOf(name) != null) {
                if (Destination.wordOf(name) == 0) {
                    arguments.add(destination(Destination.declaredName(name)));
                }
            } else if (operand.type() instanceof ValueType.Payload payload && !payload.mayBeBuffers()) {
                arguments.addAll(payload(name, Form.INLINE));
            } else if (operand.type() instanceof ValueType.IntList) {
                arguments.add(indices(name)
                        .mapToLong(i -> number(name + "[" + i + "]").longValue())
                        .toArray());
            } else if (!(operand.type() instanceof ValueType.Payload)) {
                BigInteger value =
                        operand.type() instanceof ValueType.Named(Enumeration codes) ? code(codes, name) : number(name);
                arguments.add(Samples.argument(types[arguments.size()], value));
            }
        }
        Form.payload(kind).ifPresent(payload -> arguments.addAll(payload(payload.name(), form)));
        return arguments.toArray();
    }

    private Object destination(String name) {
        byte[] handle = HexFormat.of().parseHex(Meaning.get(inputs, name + ".handle"));
        return new org.ringsmith.runtime.Destination(
                AddressHandle.of(MemorySegment.ofArray(handle)),
                number(name + ".qpn").intValue(),
                number(name + ".qkey").intValue());
    }

    private List<Object> payload(String name, Form form) {
        if (form == Form.INLINE) {
            byte[] bytes = HexFormat.of().parseHex(Meaning.get(inputs, name + ".bytes"));
            return List.of(MemorySegment.ofArray(bytes), 0L, bytes.length);
        }
        SgeList sges = new SgeList();
        indices(name + ".sges")
                .mapToObj(i -> name + ".sges[" + i + "].")
                .forEach(sge -> sges.add(
                        number(sge + "addr").longValue(),
                        number(sge + "length").intValue(),
                        number(sge + "lkey").intValue()));
        return form == Form.ONE_BUFFER ? List.of(sges.addr(0), sges.length(0), sges.lkey(0)) : List.of(sges);
    }

    private IntStream indices(String list) {
        return IntStream.range(0, number(list + ".count").intValue());
    }

    private BigInteger code(Enumeration codes, String input) {
        return Stream.of(Meaning.get(inputs, input).split("\\|", -1))
                .map(part -> codes.member(part)
                        .map(member -> Range.unsignedValue(member.value()))
                        .orElseGet(() -> parse(part)))
                .reduce(BigInteger.ZERO, BigInteger::or);
    }

    private BigInteger number(String input) {
        return parse(Meaning.get(inputs, input));
    }

    private static BigInteger parse(String text) {
        return text.matches("true|false")
                ? Meaning.truth(text.equals("true"))
                : new BigInteger(text.replace("0x", ""), text.contains("0x") ? 16 : 10);
    }
}
