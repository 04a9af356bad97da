package org.ringsmith.generator.java.queue;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.generator.NameScope;
import org.ringsmith.generator.java.JavaNames;
import org.ringsmith.generator.java.queue.Code.Binding;
import org.ringsmith.generator.plan.queue.Form;

/** The parameters of one form of a request kind, and the operands that they stand for. */
final class Signature {
    private static final Expr FLAGS = new Expr.Named(Expr.Source.OPERAND, "#flags", Range.U32);

    private final QueueClass owner;
    private final NameScope locals;
    private final boolean packsFlags;
    private final List<Parameter> parameters = new ArrayList<>();
    private final Map<String, Code> operands = new HashMap<>();
    private final Map<String, String> names = new HashMap<>();

    record Parameter(TypeName type, String name, String doc) {}

    Signature(QueueClass owner, NameScope locals, Requests.Kind kind, Form form) {
        this.owner = owner;
        this.locals = locals;
        this.packsFlags = Verbs.isSend((WorkQueue) owner.queue());
        for (Variable operand : kind.operands()) {
            if (packsFlags && Verbs.SEND_FLAGS.contains(operand.name())) {
                if (!names.containsKey("#flags")) {
                    unsigned("flags", "the {@link " + Verbs.runtime("SendFlags") + "}");
                }
            } else if (!(operand.type() instanceof ValueType.Payload)) {
                String doc = JavaValues.describe(operand.name(), operand.type(), operand.origin());
                String name = add(operand.name(), operand.name(), owner.values().type(operand.type()), doc);
                operands.put(operand.name(), owner.values().read(name, operand.type()));
            }
        }
        switch (form) {
            case ONE_BUFFER -> {
                operands.put(
                        "#addr",
                        Code.atom(Type.LONG, "$L", add("#addr", "addr", TypeName.LONG, "the buffer's address")));
                unsigned("length", "the buffer's unsigned length");
                unsigned("lkey", "the buffer's key");
            }
            case LIST -> add("#sges", "sges", Verbs.SGE_LIST, "the buffers");
            case INLINE -> {
                add("#from", "from", Verbs.MEMORY_SEGMENT, "holds the bytes");
                add("#offset", "offset", TypeName.LONG, "of the first byte");
                add("#length", "length", TypeName.INT, "how many bytes");
            }
            case PLAIN -> {}
        }
    }

    private void unsigned(String wanted, String doc) {
        String name = add("#" + wanted, wanted, TypeName.INT, doc);
        operands.put("#" + wanted, Code.unsigned(Code.atom(Type.INT, "$L", name), Integer.SIZE));
    }

    private String add(String key, String wanted, TypeName type, String doc) {
        String name = locals.claim(JavaNames.memberName(wanted));
        parameters.add(new Parameter(type, name, doc));
        names.put(key, name);
        return name;
    }

    List<Parameter> parameters() {
        return parameters;
    }

    /** The parameter for an operand, or for a part of the payload such as {@code #sges}. */
    String name(String key) {
        return Objects.requireNonNull(names.get(key), key);
    }

    @Nullable
    Code operand(String name) {
        return operands.get(name);
    }

    /** Turns a read of one of the verbs flags into a bit of the parameter that holds them. */
    Expr unpack(Expr expr) {
        if (packsFlags && expr instanceof Expr.Input input && input.source() == Expr.Source.OPERAND) {
            int bit = Verbs.SEND_FLAGS.indexOf(input.name());
            return bit < 0 ? expr : Exprs.slice(FLAGS, bit, bit);
        }
        return expr;
    }

    /** Refuses the arguments that Java's types allow and the description's do not. */
    void checkRanges(Body body, Requests.Kind kind, Form form, CodeBlock refusal) {
        if (form == Form.INLINE) {
            body.when(Code.of(Type.BOOLEAN, Binding.COMPARISON, "$L < 0", name("#length")), "return $L;", refusal);
        }
        for (Variable operand : kind.operands()) {
            if (operand.type() instanceof ValueType.IntList(Range range)) {
                String item = locals.claim(name(operand.name()) + "Item");
                JavaValues.outOfRange(Code.atom(Type.LONG, "$L", item), range, JavaValues.javaLongRange(range))
                        .ifPresent(bad -> body.open("for (long $L : $L)", item, name(operand.name()))
                                .when(bad, "return $L;", refusal)
                                .close());
            } else if (names.containsKey(operand.name())) {
                owner.values()
                        .outOfRange(name(operand.name()), operand.type())
                        .ifPresent(bad -> body.when(bad, "return $L;", refusal));
            }
        }
    }
}
