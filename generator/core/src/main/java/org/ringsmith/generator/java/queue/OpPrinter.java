package org.ringsmith.generator.java.queue;

import static org.ringsmith.generator.ir.Val.Var.SELF;

import com.palantir.javapoet.CodeBlock;
import java.lang.invoke.VarHandle;
import java.lang.ref.Reference;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.SequencedSet;
import org.ringsmith.generator.ir.Address;
import org.ringsmith.generator.ir.Memory;
import org.ringsmith.generator.ir.Op;
import org.ringsmith.generator.ir.Sign;
import org.ringsmith.generator.ir.Struct;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.java.names.JavaNames;

/** Spells the statements of one method in Java, and names its variables. */
public final class OpPrinter {
    private final Identifiers names;
    private final Identifiers.Members members;
    private final ValPrinter values;
    private final Body body;
    private final SequencedSet<String> inScope = new LinkedHashSet<>();

    public OpPrinter(Identifiers names, Struct struct, ValPrinter values, Body body) {
        this.names = names;
        this.members = names.in(struct);
        this.values = values;
        this.body = body;
    }

    /** Gives the variable a name that hides no field and no other variable. */
    public String declare(Val.Var variable) {
        String wanted = JavaNames.memberName(variable.name());
        String name = wanted;
        for (int number = 2; inScope.contains(name) || members.isField(name); number++) {
            name = members.isField(wanted) ? name + "_" : wanted + number;
        }
        inScope.add(name);
        values.bind(variable, Code.atom("$L", name));
        return name;
    }

    public Body print(List<Op> ops) {
        return within(() -> ops.forEach(this::print));
    }

    /** What is declared meanwhile is out of scope afterwards. */
    private Body within(Runnable block) {
        int outer = inScope.size();
        block.run();
        while (inScope.size() > outer) {
            inScope.removeLast();
        }
        return body;
    }

    private Body print(Op op) {
        return switch (op) {
            case Op.Let let -> body.line("$L;", simple(let));
            case Op.Assign assign -> body.line("$L;", simple(assign));
            case Op.Store store -> body.line("$L;", store(store.address(), store.value()));
            case Op.Copy(Val from, Val offset, Val length, Memory ring, Val at)
            when ring.equals(Memory.ALL) ->
                body.line("$L($L, $L, $L, $L);", values.unchecked().copy(members), from, offset, length, at);
            case Op.Clear(Memory ring, Val at, int byteSize, Val padding)
            when ring.equals(Memory.ALL) ->
                body.line("$L($L, $L);", values.unchecked().pad(byteSize, members), at, padding);
            case Op.KeepAlive keep -> body.line("$T.reachabilityFence(this);", Reference.class);
            case Op.Copy(Val from, Val offset, Val length, Memory ring, Val at) ->
                body.line("$T.copy($L, $L, $L, $L, $L);", RuntimeTypes.RINGS, from, offset, length, segment(ring), at);
            case Op.Zero(Memory ring, Val at, Val length) ->
                body.line("$T.zero($L, $L, $L);", RuntimeTypes.RINGS, segment(ring), at, length);
            case Op.Clear(Memory ring, Val at, int byteSize, Val padding) ->
                body.line("$T.zero$L($L, $L);", RuntimeTypes.RINGS, byteSize, segment(ring), at);
            case Op.Notify(Memory callback) -> body.line("$L.ring($L);", members.of(callback), segment(callback));
            case Op.Fence fence -> body.line("$T.$LFence();", VarHandle.class, strength(fence));
            case Op.If branch -> branch(branch);
            case Op.IfQueue(Val.Var queue, Val candidate, List<Op> inside) ->
                within(() -> {
                    body.open("if ($L instanceof $T $L)", candidate, names.type(queue.type()), declare(queue));
                    print(inside).close();
                });
            case Op.Loop loop -> within(() -> loop(loop));
            case Op.Jump jump -> body.line("$L;", jump.name().toLowerCase(Locale.ROOT));
            case Op.Return given -> body.line("return $L;", given.value());
            case Op.Do run -> body.line("$L;", run.call());
            case Op.Fail fail -> fail(fail);
            case Op.Note note -> body.comment(note.text());
            case Op.Group group -> {
                group.body().forEach(this::print);
                yield body;
            }
        };
    }

    private Code segment(Memory memory) {
        return values.part(SELF, memory);
    }

    private static String strength(Op.Fence fence) {
        return switch (fence) {
            case TO_THREAD, TO_DEVICE, AFTER_READING, BEFORE_REGISTER -> "release";
            case FROM_THREAD, FROM_DEVICE -> "acquire";
            case BETWEEN_WORDS -> "storeStore";
            case BEFORE_READING, COMBINE_START, COMBINE_END -> "full";
        };
    }

    /** A statement that can also stand in the head of a loop. */
    private CodeBlock simple(Op op) {
        if (op instanceof Op.Let(Val.Var variable, Val value)) {
            Code initial = values.print(value);
            return values.format("$T $L = $L", names.type(variable.type()), declare(variable), initial);
        }
        Op.Assign assign = (Op.Assign) op;
        if (assign.value() instanceof Val.Binary change && change.left().equals(assign.target())) {
            String operator = switch (change.sign()) {
                case ADD -> "+";
                case SUBTRACT -> "-";
                case OR -> "|";
                default -> "";
            };
            if (change.sign() != Sign.OR
                    && !operator.isEmpty()
                    && change.right().equals(Val.number(1))) {
                return values.format("$1L$2L$2L", assign.target(), operator);
            } else if (!operator.isEmpty()) {
                return values.format("$L $L= $L", assign.target(), operator, change.right());
            }
        }
        return values.format("$L = $L", assign.target(), assign.value());
    }

    private Code store(Address address, Val value) {
        Code stored = address.byteSize() < Integer.BYTES
                ? values.print(value).cast(ValPrinter.primitive(address))
                : values.print(value);
        return values.access(address, "set", values.format(",$W$L", stored));
    }

    private Body branch(Op.If branch) {
        body.open("if ($L)", branch.condition());
        print(branch.then());
        if (!branch.otherwise().isEmpty()) {
            body.otherwise();
            print(branch.otherwise());
        }
        return body.close();
    }

    private void loop(Op.Loop loop) {
        if (loop.start().isEmpty() && loop.step().isEmpty()) {
            body.open("while ($L)", loop.condition());
        } else {
            CodeBlock start = head(loop.start());
            body.open("for ($L; $L; $L)", start, loop.condition(), head(loop.step()));
        }
        print(loop.body()).close();
    }

    private CodeBlock head(List<Op> ops) {
        return ops.stream().map(this::simple).collect(CodeBlock.joining(", "));
    }

    private Body fail(Op.Fail fail) {
        CodeBlock.Builder message = CodeBlock.builder().add("$S", fail.message());
        fail.shown().forEach(value -> message.add(" + $L", values.print(value).atLeast(Code.Binding.PRODUCT)));
        return switch (fail.kind()) {
            case MALFORMED -> body.line("throw malformed($L);", message.build());
            case CLOSED -> body.line("throw new $T($L);", IllegalStateException.class, message.build());
            case BAD_ARGUMENT -> body.line("throw new $T($L);", IllegalArgumentException.class, message.build());
        };
    }
}
