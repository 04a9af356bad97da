package org.ringsmith.generator.lower.post;

import static org.ringsmith.generator.ir.Basic.I32;
import static org.ringsmith.generator.ir.Basic.I64;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Destination;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.Versioned;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.generator.ir.Basic;
import org.ringsmith.generator.ir.Block;
import org.ringsmith.generator.ir.Op;
import org.ringsmith.generator.ir.Routine;
import org.ringsmith.generator.ir.Service;
import org.ringsmith.generator.ir.Sign;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.lower.state.QueueState;
import org.ringsmith.generator.lower.value.Carriers;
import org.ringsmith.generator.lower.value.SendFlag;
import org.ringsmith.generator.plan.queue.Form;
import org.ringsmith.generator.plan.queue.Verbs;

/** The routine for one form of a kind of request, and the operands that its parameters stand for. */
final class Signature {
    private final QueueState state;
    private final WorkQueue queue;
    private final Requests.Kind kind;
    private final Form form;
    private final Routine routine;
    private final Map<Variable, Val.Var> arguments = new LinkedHashMap<>();
    private final Map<String, Val> operands = new HashMap<>();
    private final List<Val> payload = new ArrayList<>();
    private final Map<String, Val> destinations = new LinkedHashMap<>();
    private final Map<String, List<Val>> inline = new LinkedHashMap<>();

    Signature(QueueState state, Requests.Kind kind, Form form) {
        this.state = state;
        this.queue = (WorkQueue) state.queue();
        this.kind = kind;
        this.form = form;
        this.routine = new Routine(kind.name(), role(form), I32);
        if (kind.builtIn() && queue.requests().builtIn()) {
            routine.standard();
        }
        routine.described(Carriers.doc(kind.origin(), "Appends a `" + kind.name() + "`."), "a `Post` code");
        kind.operands().forEach(this::addOperand);
        switch (form) {
            case ONE_BUFFER -> {
                operands.put("#addr", addPayload("addr", I64, "the buffer's address"));
                operands.put(
                        "#length",
                        addPayload("length", I32, "the buffer's unsigned length")
                                .unsigned(Integer.SIZE));
                operands.put(
                        "#lkey", addPayload("lkey", I32, "the buffer's key").unsigned(Integer.SIZE));
            }
            case LIST -> addPayload("sges", Basic.SGES, "the buffers");
            case INLINE -> {
                addPayload("from", Basic.BYTES, "holds the bytes");
                addPayload("offset", I64, "of the first byte");
                addPayload("length", I32, "how many bytes");
                inline.put(Form.payload(kind).orElseThrow().name(), payload);
            }
            case PLAIN -> {}
        }
    }

    private static Routine.Role role(Form form) {
        return switch (form) {
            case PLAIN, ONE_BUFFER -> Routine.Role.POST;
            case LIST -> Routine.Role.POST_LIST;
            case INLINE -> Routine.Role.POST_INLINE;
        };
    }

    private void addOperand(Variable operand) {
        String destination = Destination.operandOf(operand.name());
        if (Verbs.isSend(queue) && Verbs.SEND_FLAGS.contains(operand.name())) {
            operands.computeIfAbsent(
                    SendFlag.ALL.name(),
                    all -> routine.addParameter("flags", I32, "the `SendFlags`").unsigned(Integer.SIZE));
        } else if (kind.added().contains(operand)) {
            operands.put(operand.name(), AddedOperands.value(state, operand));
        } else if (destination != null) {
            addPart(destination, operand);
        } else if (operand.type() instanceof ValueType.Payload type) {
            if (!type.mayBeBuffers()) {
                addBytes(operand.name());
            }
        } else {
            Val.Var argument =
                    routine.addParameter(operand.name(), Carriers.type(operand.type()), Carriers.describe(operand));
            arguments.put(operand, argument);
            operands.put(operand.name(), Carriers.read(argument, operand.type()));
        }
    }

    private void addBytes(String name) {
        inline.put(
                name,
                List.of(
                        routine.addParameter(name, Basic.BYTES, "holds the inline bytes"),
                        routine.addParameter(name + "_offset", I64, "of the first of them"),
                        routine.addParameter(name + "_length", I32, "how many there are")));
    }

    private void addPart(String destination, Variable part) {
        Val to = destinations.computeIfAbsent(
                destination, name -> routine.addParameter(name, Basic.DESTINATION, "where it goes"));
        int word = Destination.wordOf(part.name());
        Val value;
        if (word >= 0) {
            value = Service.HANDLE_WORD.give(
                    I64, Service.DESTINATION_HANDLE.give(Basic.ADDRESS_HANDLE, to), Val.number(word));
        } else if (Destination.memberOf(part.name()).equals("qpn")) {
            value = Service.DESTINATION_QP.give(I32, to);
        } else {
            value = Service.DESTINATION_KEY.give(I32, to).unsigned(Integer.SIZE);
        }
        operands.put(part.name(), value);
    }

    /** Takes each handle that is read out of its destination, so that a missing one fails before anything is stored. */
    void unpackDestinations(Set<String> read, Block body) {
        destinations.forEach((name, to) -> {
            Val packed = Service.DESTINATION_HANDLE.give(Basic.ADDRESS_HANDLE, to);
            List<String> words = IntStream.range(0, Destination.WORDS)
                    .mapToObj(i -> Destination.word(name, i))
                    .filter(read::contains)
                    .toList();
            if (words.isEmpty()) {
                return;
            }
            Val handle = body.let("handle", packed);
            words.forEach(word ->
                    operands.put(word, Service.HANDLE_WORD.give(I64, handle, Val.number(Destination.wordOf(word)))));
        });
    }

    private Val addPayload(String name, Basic type, String doc) {
        payload.add(routine.addParameter(name, type, doc));
        return payload.getLast();
    }

    Routine routine() {
        return routine;
    }

    Requests.Kind kind() {
        return kind;
    }

    Form form() {
        return form;
    }

    /** The last parameters: a buffer's address, length and key; a list of SGEs; or bytes, an offset and a length. */
    List<Val> payload() {
        return payload;
    }

    /** Whether it copies bytes, which can fail half way. */
    boolean copies() {
        return !inline.isEmpty();
    }

    /** The same as {@link #bytes(String)}, of each operand that has any. */
    Collection<List<Val>> bytes() {
        return inline.values();
    }

    /** What holds an operand's inline bytes, their offset and their length. */
    List<Val> bytes(String operand) {
        return Objects.requireNonNull(inline.get(operand));
    }

    @Nullable
    Val operand(String name) {
        return operands.get(name);
    }

    /** Turns a read of one of the verbs flags into a bit of the parameter that holds them. */
    Expr unpack(Expr expr) {
        return Verbs.isSend(queue) ? SendFlag.unpack(expr) : expr;
    }

    /** Refuses the arguments that their types allow and the description does not. */
    void checkRanges(Block body, Op refusal) {
        inline.values().forEach(bytes -> body.when(bytes.getLast().with(Sign.LESS, 0), refusal));
        arguments.forEach((operand, argument) -> {
            if (argument.type() != Basic.INTS) {
                Carriers.outOfRange(argument, operand.type()).ifPresent(bad -> body.when(bad, refusal));
                return;
            }
            Val.Var item = new Val.Var("item", I64);
            Carriers.outOfRange(item, operand.type())
                    .ifPresent(bad -> body.countTo(
                            Service.COUNT.give(I32, argument),
                            (i, each) -> each.add(new Op.Let(item, Service.INTEGER.give(I64, argument, i)))
                                    .when(bad, refusal)));
        });
    }

    /** For each earlier version of the request, a routine that calls this one with defaults for what came later. */
    List<Routine> earlierVersions() {
        return Versioned.earlierVersions(List.copyOf(arguments.keySet())).stream()
                .map(this::earlier)
                .toList();
    }

    private Routine earlier(int version) {
        Map<Val.Var, Val> later = new LinkedHashMap<>();
        arguments.forEach((operand, argument) -> {
            if (operand.since() > version) {
                later.put(
                        argument,
                        argument.type() == Basic.INTS
                                ? Service.CREATE.give(Basic.INTS)
                                : Val.number(operand.fallback().longValue()).as(argument.type()));
            }
        });
        String names =
                later.keySet().stream().map(each -> "`" + each.name() + "`").collect(Collectors.joining(", "));
        Routine earlier = new Routine(routine.name(), routine.role(), I32)
                .asIn(version)
                .described("As in version %s, with the default for %s.".formatted(version, names));
        Val[] passed = routine.parameters().stream()
                .map(Routine.Parameter::variable)
                .map(each -> later.containsKey(each) ? later.get(each) : earlier.addParameter(each.name(), each.type()))
                .toArray(Val[]::new);
        earlier.body().give(routine.call(passed));
        return earlier;
    }
}
