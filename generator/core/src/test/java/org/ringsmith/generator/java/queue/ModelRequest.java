package org.ringsmith.generator.java.queue;

import java.io.ByteArrayOutputStream;
import java.lang.foreign.MemorySegment;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.Destination;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.generator.plan.queue.Form;
import org.ringsmith.generator.plan.queue.Geometry;
import org.ringsmith.generator.plan.queue.Verbs;
import org.ringsmith.runtime.AddressHandle;
import org.ringsmith.runtime.SendQueue;
import org.ringsmith.runtime.SgeList;

/** A random request, and the bytes that the description gives it. */
final class ModelRequest {
    final Map<String, BigInteger> operands = new HashMap<>();
    /** Its tag, or else its first slot. */
    long tag;

    /** The queue's counters before it, and once it is encoded, after it. */
    final Map<String, BigInteger> countersBefore = new HashMap<>();

    final Map<String, BigInteger> counters = new HashMap<>();

    final Requests.Kind kind;

    /** The kind of the request before it, or empty. */
    String previous = "";

    /** How many requests came before it. */
    int ordinal;

    /** In a linked pool, the slot of the request after it. */
    long link;

    private final WorkQueue queue;
    private final LiveQueue live;

    private final Form form;
    private final Map<String, Long> indices;
    private final Map<String, List<Map<String, BigInteger>>> lists = new HashMap<>();
    private final Map<String, ByteArrayOutputStream> written = new HashMap<>();
    private final Map<String, Integer> sizes = new HashMap<>();
    private final Set<String> leavesRest = new HashSet<>();
    private final Meaning meaning = new Meaning(this::input, lists);
    private int fillers;
    private boolean alone;
    private boolean outOfRange;

    /** {@code indices} says where it starts in each ring. */
    ModelRequest(
            WorkQueue queue,
            LiveQueue live,
            Requests.Kind kind,
            Form form,
            Map<String, Long> indices,
            long tag,
            Samples samples) {
        this.queue = queue;
        this.live = live;
        this.kind = kind;
        this.form = form;
        this.indices = Map.copyOf(indices);
        this.tag = tag;
        for (Variable operand : kind.operands()) {
            switch (operand.type()) {
                case ValueType.IntList(Range range) ->
                    lists.put(operand.name(), list(samples.random().nextInt(5), () -> Map.of("", samples.in(range))));
                case ValueType.Payload payload ->
                    choosePayload(operand.name(), payload.mayBeBuffers() ? form : Form.INLINE, samples);
                case ValueType.Int(Range range)
                when isArgument(operand) && range.bits() < 31 && samples.oneIn(30) -> {
                    operands.put(
                            operand.name(),
                            samples.oneIn(2)
                                    ? range.max().add(BigInteger.ONE)
                                    : range.min().subtract(BigInteger.ONE));
                    outOfRange = true;
                }
                default -> operands.put(operand.name(), samples.of(operand.type()));
            }
        }
    }

    private static List<Map<String, BigInteger>> list(int count, Supplier<Map<String, BigInteger>> item) {
        return Stream.generate(item).limit(count).toList();
    }

    /** Whether the request's method takes it by itself, and so has to check it. */
    private boolean isArgument(Variable operand) {
        return !kind.added().contains(operand) && Destination.operandOf(operand.name()) == null;
    }

    private void choosePayload(String name, Form form, Samples samples) {
        int count = form == Form.LIST ? samples.random().nextInt(5) : form == Form.ONE_BUFFER ? 1 : 0;
        List<Map<String, BigInteger>> sges = list(
                count,
                () -> queue.ring().keptSges() != null && !samples.oneIn(8)
                        ? ModelMemory.buffer(samples)
                        : Map.of(
                                "addr",
                                samples.in(Range.U64),
                                "length",
                                samples.in(Range.U32),
                                "lkey",
                                samples.in(Range.U32)));
        int bytes = form == Form.INLINE ? samples.in(Range.of(0, 70)).intValue() : 0;
        lists.put(name + ".sges", sges);
        lists.put(name + ".bytes", list(bytes, () -> Map.of("", samples.in(Range.unsigned(8)))));
        operands.put(name + ".inline", Meaning.truth(form == Form.INLINE));
        operands.put(
                name + ".length",
                sges.stream()
                        .map(sge -> Meaning.get(sge, "length"))
                        .reduce(BigInteger.valueOf(bytes), BigInteger::add));
    }

    /** The arguments of its method, which has these parameters. It gives the queue those that the device adds. */
    Object[] arguments(Class<?>[] types) {
        List<Object> arguments = new ArrayList<>();
        List<String> flags = Verbs.isSend(queue) ? List.of("fence", "signaled", "solicited") : List.of();
        for (Variable operand : kind.operands()) {
            String name = operand.name();
            if (flags.contains(name)) {
                if (name.equals("signaled")) {
                    arguments.add(flags.stream()
                            .mapToInt(flag -> Meaning.get(operands, flag).intValue() << flags.indexOf(flag))
                            .sum());
                }
            } else if (kind.added().contains(operand)) {
                live.as(SendQueue.class)
                        .setOperand(name, Meaning.get(operands, name).longValue());
            } else if (!isArgument(operand)) {
                if (Destination.wordOf(name) == 0) {
                    arguments.add(destination(Destination.declaredName(name)));
                }
            } else if (operand.type() instanceof ValueType.Payload payload && !payload.mayBeBuffers()) {
                arguments.addAll(payload(name, Form.INLINE));
            } else if (operand.type() instanceof ValueType.IntList) {
                arguments.add(numbers(name).mapToLong(BigInteger::longValue).toArray());
            } else if (operands.containsKey(name)) {
                arguments.add(Samples.argument(types[arguments.size()], Meaning.get(operands, name)));
            }
        }
        Form.payload(kind).ifPresent(payload -> arguments.addAll(payload(payload.name(), form)));
        return arguments.toArray();
    }

    private Stream<BigInteger> numbers(String list) {
        return Meaning.get(lists, list).stream().map(item -> Meaning.get(item, ""));
    }

    private Object destination(String name) {
        long[] words = IntStream.range(0, Destination.WORDS)
                .mapToLong(i -> Meaning.get(operands, Destination.word(name, i)).longValue())
                .toArray();
        return new org.ringsmith.runtime.Destination(
                AddressHandle.ofWords(words),
                Meaning.get(operands, name + ".qpn").intValue(),
                Meaning.get(operands, name + ".qkey").intValue());
    }

    /** The buffers that its queue keeps, for a completion to copy data to. */
    List<Map<String, BigInteger>> keptBuffers() {
        long most =
                live.ofContext(Objects.requireNonNull(queue.ring().keptSges())).longValue();
        return kind.operands().stream()
                .filter(operand -> operand.type().equals(new ValueType.Payload(false, true)))
                .flatMap(operand -> Meaning.get(lists, operand.name() + ".sges").stream())
                .limit(most)
                .toList();
    }

    private List<Object> payload(String name, Form form) {
        SgeList sges = new SgeList();
        Meaning.get(lists, name + ".sges")
                .forEach(sge -> sges.add(
                        Meaning.get(sge, "addr").longValue(),
                        Meaning.get(sge, "length").intValue(),
                        Meaning.get(sge, "lkey").intValue()));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.write(0xee);
        numbers(name + ".bytes").forEach(each -> bytes.write(each.intValue()));
        return switch (form) {
            case ONE_BUFFER -> List.of(sges.addr(0), sges.length(0), sges.lkey(0));
            case INLINE -> List.of(MemorySegment.ofArray(bytes.toByteArray()), 1L, bytes.size() - 1);
            default -> List.of(sges);
        };
    }

    /** Works out its bytes, or returns false if the description refuses it. */
    boolean encode(boolean isAlone) {
        alone = isAlone;
        try {
            List<EntryStmt> body = queue.entries().stream()
                    .filter(entry -> entry.kind().name().equals(kind.name()))
                    .findFirst()
                    .orElseThrow(Meaning.Refused::new)
                    .body();
            Meaning.require(!outOfRange);
            sizes.clear();
            counters.putAll(countersBefore);
            for (boolean measuring : List.of(true, false)) {
                queue.rings().forEach(ring -> written.put(ring.name(), new ByteArrayOutputStream()));
                run(body, queue.ring().name(), measuring);
                written.forEach((ring, bytes) -> sizes.put(ring, bytes.size()));
                queue.rings().forEach(ring -> Meaning.require(span(ring) <= ring.maxSpan()));
                countFillers();
            }
            return true;
        } catch (Meaning.Refused refused) {
            return false;
        }
    }

    private void countFillers() {
        Ring ring = queue.ring();
        if (ring.boundary() != null) {
            long boundary = live.ofContext(ring.boundary()).longValue();
            fillers = 0;
            while (index(ring) / boundary != (index(ring) + span(ring) - 1) / boundary) {
                fillers++;
            }
        }
    }

    /** Where its slots of the ring of entries start, with any fillers. */
    long first() {
        return Meaning.get(indices, queue.ring().name());
    }

    /** The whole slot of the filler with that index. */
    byte[] filler(long index) {
        Ring ring = queue.ring();
        Meaning ofFiller = new Meaning(
                expr -> live.input(
                        expr,
                        other -> other instanceof Expr.Phase phase
                                ? live.phase(phase, index)
                                : BigInteger.valueOf(
                                        other.equals(Geometry.value(ring, Expr.Property.SLOT))
                                                ? index % live.depth(ring)
                                                : index)),
                Map.of());
        return ofFiller.encode(
                live.slotSize(ring), Objects.requireNonNull(queue.filler()).assignments());
    }

    private void run(List<EntryStmt> body, String ring, boolean measuring) {
        ByteArrayOutputStream out = Meaning.get(written, ring);
        for (EntryStmt stmt : body) {
            switch (stmt) {
                case EntryStmt.If branch when measuring && ExprTree.contains(branch.condition(), this::isSize) -> {}
                case EntryStmt.If branch ->
                    run(meaning.holds(branch.condition()) ? branch.then() : branch.otherwise(), ring, measuring);
                case Stmt.Require(Expr rule) ->
                    Meaning.require((measuring && ExprTree.contains(rule, this::isSize)) || meaning.holds(rule));
                case EntryStmt.Write write ->
                    out.writeBytes(
                            meaning.encode(write.layout().byteSize(), measuring ? List.of() : write.assignments()));
                case EntryStmt.Copy copy -> {
                    int end = out.size() + copy.size();
                    meaning.items(copy.bytes())
                            .forEach(item -> out.write(Meaning.get(item, "").intValue()));
                    out.writeBytes(new byte[Math.max(end - out.size(), 0)]);
                    out.writeBytes(new byte[Math.floorMod(-out.size(), copy.align())]);
                }
                case EntryStmt.For loop ->
                    meaning.forEach(loop.variable(), loop.items(), () -> run(loop.body(), ring, measuring));
                case EntryStmt.Into into -> run(into.body(), into.ring(), measuring);
                case EntryStmt.Align align -> out.writeBytes(new byte[Math.floorMod(-out.size(), align.bytes())]);
                case EntryStmt.Advance advance -> {
                    if (!measuring) {
                        counters.put(advance.counter(), meaning.of(advance.value()));
                    }
                }
                case EntryStmt.LeaveRest leave -> leavesRest.add(ring);
            }
        }
    }

    private boolean isSize(Expr expr) {
        return expr instanceof Expr.RingValue value
                && Set.of(Expr.Property.SIZE, Expr.Property.SPAN, Expr.Property.NEXT)
                        .contains(value.property());
    }

    long index(Ring ring) {
        return Meaning.get(indices, ring.name()) + (ring.equals(queue.ring()) ? fillers : 0);
    }

    long slot(Ring ring) {
        return ring.isPool() ? tag : index(ring) % Math.max(live.depth(ring), 1);
    }

    int span(Ring ring) {
        int slots = Math.ceilDiv(Meaning.get(sizes, ring.name()), live.slotSize(ring));
        return ring.equals(queue.ring()) ? Math.max(slots, 1) : slots;
    }

    /** What it must leave in a ring, from its first slot on. */
    byte[] bytes(Ring ring) {
        byte[] bytes = Meaning.get(written, ring.name()).toByteArray();
        return leavesRest.contains(ring.name()) ? bytes : Arrays.copyOf(bytes, span(ring) * live.slotSize(ring));
    }

    BigInteger input(Expr expr) {
        return live.input(expr, other -> switch (other) {
            case Expr.Input input -> Meaning.get(operands, input.name());
            case Expr.Follows follows -> Meaning.truth(follows.kind().equals(previous));
            case Expr.CounterValue value -> Meaning.get(countersBefore, value.counter());
            case Expr.Alone lone -> Meaning.truth(alone);
            case Expr.Phase phase -> live.phase(phase, index(queue.ring()));
            case Expr.RingValue value -> {
                Ring ring = Geometry.ring(queue, value.ring());
                yield BigInteger.valueOf(
                        switch (value.property()) {
                            case INDEX -> index(ring);
                            case NEXT -> index(ring) + span(ring);
                            case SLOT -> slot(ring);
                            case LINK -> link;
                            case TAG -> tag;
                            case SPAN -> span(ring);
                            case SIZE -> Meaning.get(sizes, ring.name());
                        });
            }
            default -> throw new AssertionError(other);
        });
    }

    @Override
    public String toString() {
        return kind.name() + " " + form + " at " + indices + " " + operands + " " + lists + " with " + live.settings;
    }
}
