package org.ringsmith.generator.java.queue;

import static org.ringsmith.generator.ir.Basic.BOOL;
import static org.ringsmith.generator.ir.Basic.I32;

import com.palantir.javapoet.MethodSpec;
import java.util.List;
import java.util.Optional;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.Result;
import org.ringsmith.generator.ir.Routine;
import org.ringsmith.generator.ir.Struct;
import org.ringsmith.generator.ir.Type;
import org.ringsmith.generator.ir.Val;

/** The methods through which code that does not know a device reaches what it adds to the verbs vocabulary. */
final class ByName {
    private ByName() {}

    static Optional<MethodSpec> setOperand(Identifiers names, Struct struct, Body body) {
        List<Routine> setters = struct.routines(Routine.Role.SET_OPERAND).toList();
        if (setters.isEmpty()) {
            return Optional.empty();
        }
        body.open("switch (name)");
        setters.forEach(setter -> body.line(
                "case $S -> $L(value);", setter.name(), names.in(struct).of(setter)));
        body.line("default -> $T.super.setOperand(name, value);", RuntimeTypes.runtime("SendQueue"))
                .close();
        return Optional.of(RuntimeTypes.override("setOperand")
                .addParameter(String.class, "name")
                .addParameter(long.class, "value")
                .addCode(body.build())
                .build());
    }

    static Optional<MethodSpec> member(Struct struct, Result result, Body body) {
        if (result.added().isEmpty()) {
            return Optional.empty();
        }
        result.added()
                .forEach(member -> body.open("if (name.equals($S))", member.name())
                        .line("return $L;", number(struct, member))
                        .close());
        body.line("return $T.super.member(name);", RuntimeTypes.runtime("CompletionQueue"));
        return Optional.of(RuntimeTypes.override("member")
                .returns(long.class)
                .addParameter(String.class, "name")
                .addCode(body.build())
                .build());
    }

    /** A member of the current completion, as a number. */
    static Val number(Struct struct, Variable member) {
        Routine accessor = struct.routine(Routine.Role.ACCESSOR, member.name());
        Val value = accessor.result() instanceof Type.Named
                ? struct.routine(Routine.Role.CODE, member.name() + "_code").call()
                : accessor.call();
        if (value.type() == BOOL) {
            return new Val.Select(value, Val.number(1), Val.number(0));
        }
        return value.type() == I32
                        && member.type().range().min().signum() >= 0
                        && member.type().range().bits() == Integer.SIZE
                ? value.unsigned(Integer.SIZE)
                : value;
    }
}
