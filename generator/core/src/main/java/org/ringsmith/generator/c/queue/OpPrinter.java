package org.ringsmith.generator.c.queue;

import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SequencedSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ringsmith.generator.NameScope;
import org.ringsmith.generator.c.CText;
import org.ringsmith.generator.c.queue.Term.Width;
import org.ringsmith.generator.ir.Address;
import org.ringsmith.generator.ir.Basic;
import org.ringsmith.generator.ir.Memory;
import org.ringsmith.generator.ir.Op;
import org.ringsmith.generator.ir.Routine;
import org.ringsmith.generator.ir.Service;
import org.ringsmith.generator.ir.Sign;
import org.ringsmith.generator.ir.Struct;
import org.ringsmith.generator.ir.Trees;
import org.ringsmith.generator.ir.Type;
import org.ringsmith.generator.ir.Val;

/** Spells the statements of one function in C. Its locals are declared at its top, as Linux asks. */
final class OpPrinter {
    private final QueueNames names;
    private final Usage usage;
    private final Struct struct;
    private final Routine routine;
    private final ValPrinter values;
    private final CText out = new CText().indented();
    private final NameScope scope;
    private final Map<String, String> types = new LinkedHashMap<>();
    private final SequencedSet<String> inScope = new LinkedHashSet<>();
    private final Set<Val> assigned = new HashSet<>();

    private Pointers pointers = new Pointers(List.of());

    /** Whether the device may look at what is stored to a ring from here on. */
    private boolean watched;

    /** {@code scope} holds the names of the parameters. */
    OpPrinter(QueueNames names, Usage usage, Routine routine, Struct struct, ValPrinter values, NameScope scope) {
        this.names = names;
        this.usage = usage;
        this.struct = struct;
        this.routine = routine;
        this.values = values;
        this.scope = scope;
        this.watched = !routine.role().posts();
    }

    CText out() {
        return out;
    }

    /** The declarations of the locals, and then all that has been printed. */
    void appendTo(CText function) {
        Map<String, List<String>> byType = new LinkedHashMap<>();
        types.forEach((name, type) ->
                byType.computeIfAbsent(type, unused -> new ArrayList<>()).add(name));
        byType.forEach(
                (type, locals) -> function.code(type + String.join(type.endsWith("*") ? ", *" : ", ", locals) + ";"));
        if (!types.isEmpty() && !out.toString().startsWith("\n")) {
            function.line("");
        }
        function.append(out);
    }

    /** A local of the same name and type serves again once it is out of scope. */
    String local(String wanted, String type) {
        for (int number = 1; ; number++) {
            String name = QueueNames.local(number == 1 ? wanted : wanted + number, new NameScope());
            if (scope.isFree(name)) {
                types.put(scope.claim(name), type);
            }
            if (type.equals(types.get(name)) && inScope.add(name)) {
                return name;
            }
        }
    }

    private String declare(Val.Var variable, String type) {
        String name = local(variable.name(), type);
        values.bind(variable, Term.atom(name, Width.of(variable.type())));
        return name;
    }

    void printBody(List<Op> body) {
        List<Op> ops = flat(body);
        Trees.statements(ops).forEach(op -> {
            if (op instanceof Op.Assign assign) {
                assigned.add(assign.target());
            }
        });
        pointers = new Pointers(ops);
        for (int i = 0; i < ops.size(); i++) {
            print(ops, i);
            if (ops.get(i) instanceof Op.If(Val.Binary test, List<Op> then, List<Op> otherwise)
                    && then.size() == 1
                    && then.getFirst() instanceof Op.Return) {
                assumeNot(test);
            }
        }
    }

    private void assumeNot(Val refused) {
        if (refused instanceof Val.Binary(Sign sign, boolean unsigned, Val left, Val right)) {
            if (sign == Sign.EITHER) {
                assumeNot(left);
                assumeNot(right);
            } else if (sign == Sign.LESS
                    && !unsigned
                    && left instanceof Val.Var
                    && !assigned.contains(left)
                    && values.signs().isNatural(right)) {
                values.signs().assumeNatural(left);
            }
        }
    }

    private List<Op> flat(List<Op> ops) {
        List<Op> flat = ops.stream()
                .flatMap(op -> op instanceof Op.Group group ? flat(group.body()).stream() : Stream.of(op))
                .filter(op -> !usage.isIdle(op))
                .collect(Collectors.toCollection(ArrayList::new));
        for (int i = 1; i < flat.size(); i++) {
            if (flat.get(i - 1) == Op.Fence.FROM_DEVICE && onlyLeaves(flat.get(i))) {
                Collections.swap(flat, i - 1, i);
            }
        }
        return flat;
    }

    /** Whether it is a test that reads no more of the device's memory, and so need not wait for a fence: a poll that finds nothing. */
    private static boolean onlyLeaves(Op op) {
        return op instanceof Op.If(Val condition, List<Op> then, List<Op> otherwise)
                && otherwise.isEmpty()
                && then.size() == 1
                && (then.getFirst() instanceof Op.Return || then.getFirst() == Op.Jump.BREAK)
                && Trees.parts(List.of(op)).noneMatch(Val.Load.class::isInstance);
    }

    /** What is declared meanwhile is out of scope afterwards. */
    private void within(Runnable block) {
        int outer = inScope.size();
        block.run();
        while (inScope.size() > outer) {
            inScope.removeLast();
        }
    }

    private void print(List<Op> block) {
        List<Op> ops = flat(block);
        within(() -> IntStream.range(0, ops.size()).forEach(i -> print(ops, i)));
    }

    /** A fence before stores to shared members becomes part of each, which costs most processors less. */
    private void print(List<Op> ops, int index) {
        Op op = ops.get(index);
        int first = index;
        while (first > 0 && setsShared(ops.get(first)) && setsShared(ops.get(first - 1))) {
            first--;
        }
        if (op instanceof Op.Assign assign && setsShared(op)) {
            boolean releases = first > 0 && ops.get(first - 1) == Op.Fence.TO_THREAD;
            statement(Term.call(
                    releases ? "ringsmith_store_release" : "ringsmith_write_once",
                    Width.NONE,
                    values.place(assign.target()),
                    values.as(assign.value(), assign.target().type())));
        } else if (op != Op.Fence.TO_THREAD || index + 1 == ops.size() || !setsShared(ops.get(index + 1))) {
            print(op);
        }
    }

    private boolean setsShared(Op op) {
        return op instanceof Op.Assign assign && usage.isShared(assign.target());
    }

    private CText statement(Object text) {
        return out.code(text + ";");
    }

    private CText print(Op op) {
        return switch (op) {
            case Op.Let let -> usage.needs(let.variable()) ? let(let) : run(let.value());
            case Op.Assign(Val target, Val value) ->
                usage.isRead(target) && !(target.type() instanceof Type.QueueTable)
                        ? statement(assignment(target, value))
                        : run(value);
            case Op.Store(Address at, Val value) -> store(at, value);
            case Op.Copy(Val from, Val offset, Val length, Memory ring, Val at) ->
                statement(Term.call(
                        "ringsmith_copy",
                        Width.NONE,
                        values.start(ring),
                        values.print(new Val.Size(ring)),
                        values.print(at),
                        values.print(from),
                        values.print(offset).text().replaceFirst("^0(ul)? \\+ ", ""),
                        values.print(length)));
            case Op.Zero(Memory ring, Val at, Val length) ->
                statement(Term.call("ringsmith_zero", Width.NONE, values.pointer(ring, at), values.print(length)));
            case Op.Clear(Memory ring, Val at, int byteSize, Val padding) ->
                statement(Term.call("ringsmith_zero", Width.NONE, values.pointer(ring, at), byteSize));
            case Op.KeepAlive keep -> out;
            case Op.Notify(Memory callback) -> {
                String message = values.start(callback);
                // The parentheses keep a macro of the same name, such as assert or barrier, from expanding.
                String function = "(" + values.member(Val.Var.SELF, names.of(callback)) + ")";
                passOnFailure(Term.call(
                        function,
                        Width.NONE,
                        values.member(Val.Var.SELF, "owner"),
                        message,
                        "sizeof(" + message + ")"));
                yield out;
            }
            case Op.Fence fence -> {
                watched = true;
                yield statement("RINGSMITH_" + fence + "()");
            }
            case Op.If branch -> branch(branch);
            case Op.IfQueue test -> {
                within(() -> ifQueue(test));
                yield out;
            }
            case Op.Loop loop -> {
                within(() -> loop(loop));
                yield out;
            }
            case Op.Jump jump ->
                statement(
                        jump == Op.Jump.RETURN && usage.givesInt(routine)
                                ? "return 0"
                                : jump.name().toLowerCase(Locale.ROOT));
            case Op.Return(Val value) -> give(value);
            case Op.Do(Val call) -> run(call);
            case Op.Fail fail -> fail(fail);
            case Op.Note note -> out.comment(note.text());
            case Op.Group group -> {
                print(group.body());
                yield out;
            }
        };
    }

    private CText let(Op.Let let) {
        if (let.value() instanceof Val.Switch choice) {
            String name = declare(let.variable(), names.type(let.variable().type()));
            return switchOn(
                    choice,
                    value -> statement(name + " = " + values.as(value, choice.type()))
                            .line("break;"));
        }
        Val.Var offset = let.variable();
        Memory ring = pointers.ringOf(offset);
        if (ring == null) {
            return statement(start(let));
        }
        boolean alone = pointers.isOnlyBase(offset);
        if (!alone) {
            statement(start(let));
        }
        String pointer = values.pointer(ring, alone ? let.value() : offset);
        String name = local(alone ? offset.name() : "entry", "uint8_t *");
        values.bindPointer(ring, offset, name);
        return statement(name + " = " + pointer);
    }

    private String start(Op.Let let) {
        Val.Var variable = let.variable();
        Term value = isFallible(let.value()) ? checked(let.value()) : values.as(let.value(), variable.type());
        if (!assigned.contains(variable)) {
            values.signs().define(variable, let.value());
        }
        return declare(variable, Usage.isStatus(let.value()) ? "int " : names.type(variable.type())) + " = " + value;
    }

    private String assignment(Val target, Val value) {
        Term place = values.place(target);
        if (value instanceof Val.Binary change
                && change.left().equals(target)
                && change.type().equals(target.type())) {
            String operator = switch (change.sign()) {
                case ADD -> "+";
                case SUBTRACT -> "-";
                case OR -> "|";
                default -> "";
            };
            if (!operator.isEmpty()) {
                return change.sign() != Sign.OR && change.right().equals(Val.number(1))
                        ? place + operator + operator
                        : place + " " + operator + "= " + values.as(change.right(), target.type());
            }
        }
        return place + " = " + values.as(value, target.type());
    }

    private CText store(Address at, Val value) {
        Term word = values.as(value, at.type());
        if (!at.memory().kind().isRegister()) {
            boolean once =
                    at.memory().kind() == Memory.Kind.RECORD || (at.memory().kind() == Memory.Kind.RING && watched);
            return statement(Term.call(
                    (once ? "ringsmith_write_" : "ringsmith_put_") + ValPrinter.word(at),
                    Width.NONE,
                    values.pointer(at),
                    word));
        }
        int bits = Byte.SIZE * at.byteSize();
        Term sized = bits < Integer.SIZE ? word.cast("uint" + bits + "_t", Width.NONE) : word;
        return statement(Term.call(
                "RINGSMITH_WRITE" + bits,
                Width.NONE,
                values.pointer(at),
                at.order().equals(ByteOrder.BIG_ENDIAN)
                        ? Term.call("ringsmith_swap" + bits, Width.NONE, sized)
                        : sized));
    }

    /** Whether it is a call whose failure its caller must pass on. */
    private boolean isFallible(Val value) {
        return value instanceof Val.Call call && usage.mayFail(call.routine()) && !Usage.givesStatus(call.routine());
    }

    private Term passOnFailure(Term call) {
        String result = inScope.contains("ret") && "int ".equals(types.get("ret")) ? "ret" : local("ret", "int ");
        statement(result + " = " + call).when("ringsmith_unlikely(" + result + " < 0)", "return " + result + ";");
        return Term.atom(result, Width.NONE);
    }

    /** The value, after the statements that leave if it is a call which has failed. */
    private Term checked(Val value) {
        if (value instanceof Val.Not not && isFallible(not.operand())) {
            return Term.atom("!" + checked(not.operand()), Width.NONE);
        }
        if (isFallible(value) && Width.of(value.type()) == Width.NONE) {
            return passOnFailure(values.print(value));
        }
        if (Trees.parts(value).anyMatch(this::isFallible)) {
            throw new IllegalStateException(routine.name() + " has a call that may fail inside an expression");
        }
        return values.print(value);
    }

    private CText run(Val call) {
        if (call instanceof Val.Use use && use.service() == Service.ADD_SGE) {
            return out.when("ringsmith_unlikely(!" + values.print(call) + ")", refusal());
        }
        Term term = checked(call);
        return isFallible(call) ? out : statement(term);
    }

    /** What refuses an argument that C alone cannot take. */
    String refusal() {
        Val invalid = Val.status("invalid");
        return "return "
                + values.print(struct.routines(Routine.Role.NOTE)
                        .filter(note -> note.name().equals("refuse")
                                && note.body().ops().size() > 1
                                && routine.role().posts())
                        .findFirst()
                        .map(refuse -> refuse.call(invalid))
                        .orElse(invalid))
                + ";";
    }

    private CText give(Val value) {
        if (value instanceof Val.Convert(Val code, Type.Named named)) {
            return give(code);
        }
        if (value instanceof Val.Select(Val condition, Val then, Val otherwise)
                && Trees.parts(value).anyMatch(Val.Switch.class::isInstance)) {
            out.block("if (" + values.print(condition) + ")", () -> give(then));
            return give(otherwise);
        }
        if (value instanceof Val.Switch choice) {
            return switchOn(choice, this::give);
        }
        if (value instanceof Val.Binary both && both.sign() == Sign.BOTH && isFallible(both.right())) {
            return statement("return ringsmith_unlikely(" + values.print(both.left()) + ") ? "
                    + values.print(both.right()) + " : 0");
        }
        if (value instanceof Val.Const truth && truth.type() == Basic.BOOL && usage.givesInt(routine)) {
            return statement("return " + truth.value());
        }
        Trees.parts(value).forEach(part -> {
            if (part instanceof Val.Use list && list.service() == Service.ADD_SGE) {
                holdOneBuffer(list);
            }
        });
        if (Declared.isSigned(struct, routine, routine.name()) && routine.role() == Routine.Role.ACCESSOR) {
            return statement("return " + values.signed(value));
        }
        return statement("return "
                + (isFallible(value) || value.type() != Basic.BOOL
                        ? values.as(value, routine.result())
                        : checked(value)));
    }

    private void holdOneBuffer(Val.Use list) {
        List<Val> parts = Usage.arguments(list);
        String sge = local("one_buffer", "struct ringsmith_sge ");
        statement(sge + ".addr = " + values.print(parts.get(0)));
        statement(sge + ".length = " + values.print(parts.get(1)));
        statement(sge + ".lkey = " + values.print(parts.get(2)));
        values.bind(list, Term.atom("&" + sge, Width.NONE));
    }

    private CText switchOn(Val.Switch choice, Consumer<Val> arm) {
        out.code("switch (" + values.print(choice.subject()) + ") {");
        for (Val.Switch.Case each : choice.cases()) {
            each.labels().forEach(label -> out.line("case " + values.print(label) + ":"));
            out.indented();
            arm.accept(each.value());
            out.outdented();
        }
        out.open("default:");
        arm.accept(choice.otherwise());
        return out.close("}");
    }

    private CText branch(Op.If branch) {
        Term condition = checked(branch.condition());
        List<Op> then = flat(branch.then());
        boolean rare = branch.otherwise().isEmpty()
                && (then.stream().anyMatch(op -> op instanceof Op.Fail || op == Op.Jump.CONTINUE || handsOver(op))
                        || (routine.role().posts() && Trees.statements(then).anyMatch(op -> op instanceof Op.Return)));
        String head = "if (" + (rare ? "ringsmith_unlikely(" + condition + ")" : condition) + ")";
        if (branch.otherwise().isEmpty()) {
            return block(head, then);
        }
        out.code(head + " {").indented();
        print(then);
        out.close("} else {").indented();
        print(branch.otherwise());
        return out.close("}");
    }

    /** Whether it leaves a shortcut for the general way. */
    private boolean handsOver(Op op) {
        return Usage.isShortcut(routine)
                && op instanceof Op.Return(Val.Call call)
                && call.routine().role() == Routine.Role.HELPER;
    }

    private CText block(String head, List<Op> ops) {
        return out.block(head, () -> print(ops));
    }

    private void ifQueue(Op.IfQueue test) {
        Val.Var queue = test.queue();
        Term candidate = values.print(test.candidate());
        String name = declare(queue, names.type(queue.type()));
        if (test.candidate().type() == Basic.ANY_QUEUE) {
            Struct sort = ((Type.QueueRef) queue.type()).struct();
            out.block("if (" + candidate + "->sort == " + names.sort(sort) + ")", () -> {
                statement(name + " = (" + names.type(queue.type()) + ")" + candidate);
                print(test.body());
            });
        } else {
            statement(name + " = " + candidate);
            block("if (" + name + ")", test.body());
        }
    }

    private void loop(Op.Loop loop) {
        if (loop.start().isEmpty() && loop.step().isEmpty()) {
            block(
                    loop.condition().equals(Val.Const.TRUE)
                            ? "for (;;)"
                            : "while (" + values.print(loop.condition()) + ")",
                    loop.body());
            return;
        }
        String start = head(loop.start());
        if (loop.start().size() == 1
                && loop.start().getFirst() instanceof Op.Let(Val.Var counter, Val.Const zero)
                && zero.value() == 0) {
            values.signs().assumeNatural(counter);
        }
        block("for (" + start + "; " + values.print(loop.condition()) + "; " + head(loop.step()) + ")", loop.body());
    }

    private String head(List<Op> ops) {
        return ops.stream()
                .map(op ->
                        op instanceof Op.Assign(Val target, Val value) ? assignment(target, value) : start((Op.Let) op))
                .collect(Collectors.joining(", "));
    }

    private CText fail(Op.Fail fail) {
        return switch (fail.kind()) {
            case MALFORMED ->
                statement(values.member(Val.Var.SELF, "malformed") + " = " + CText.string(fail.message()))
                        .line("return -EIO;");
            case CLOSED -> out.line("return -EPIPE;");
            case BAD_ARGUMENT -> out.line("return -EINVAL;");
        };
    }
}
