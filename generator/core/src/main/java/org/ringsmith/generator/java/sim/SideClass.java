package org.ringsmith.generator.java.sim;

import static org.ringsmith.generator.ir.Val.Var.SELF;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Modifier;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.generator.NameScope;
import org.ringsmith.generator.ir.Block;
import org.ringsmith.generator.ir.Memory;
import org.ringsmith.generator.ir.Routine;
import org.ringsmith.generator.ir.Struct;
import org.ringsmith.generator.ir.Type;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.java.queue.Body;
import org.ringsmith.generator.java.queue.Code;
import org.ringsmith.generator.java.queue.Code.Binding;
import org.ringsmith.generator.java.queue.CodeSize;
import org.ringsmith.generator.java.queue.Identifiers;
import org.ringsmith.generator.java.queue.OpPrinter;
import org.ringsmith.generator.java.queue.RuntimeTypes;
import org.ringsmith.generator.java.queue.StructPrinter;
import org.ringsmith.generator.lower.state.QueueState;
import org.ringsmith.generator.plan.queue.Form;
import org.ringsmith.generator.plan.queue.Geometry;

/** A reader's or a writer's class while it is written. Its statements are Java, and its values are lowered as the host's are. */
final class SideClass {
    private final Identifiers names;
    private final QueueState state;
    private final StructPrinter printer;
    private final List<FieldSpec> fields = new ArrayList<>();
    private final Body initializers;
    private final List<MethodSpec> methods = new ArrayList<>();
    private boolean tooLong;

    SideClass(Identifiers names, Queue queue) {
        this.names = names;
        this.state = new QueueState(queue);
        this.printer = new StructPrinter(names, state.struct(), "this.");
        this.initializers = body();
        Geometry.ownRings(queue).forEach(ring -> state.ring(ring).region());
    }

    static MethodSpec.Builder override(String method) {
        return MethodSpec.methodBuilder(method).addAnnotation(Override.class).addModifiers(Modifier.PROTECTED);
    }

    QueueState state() {
        return state;
    }

    /** The host's class. */
    ClassName host() {
        return names.className(state.queue());
    }

    /** What the host's class calls its fields that count slots, the ring of entries first. */
    List<String> hostCounters() {
        Struct struct = names.program().struct(state.queue());
        return struct.counters().stream().map(names.in(struct)::of).toList();
    }

    /** What the host's class calls a routine that it has for the device's side. */
    String hostSeeker(String routine) {
        Struct struct = names.program().struct(state.queue());
        return names.in(struct).of(struct.routine(Routine.Role.SEEK, routine));
    }

    String hostMethod(Requests.Kind kind, Form form) {
        Struct struct = names.program().struct(state.queue());
        Identifiers.Members members = names.in(struct);
        return form == Form.INLINE
                ? members.of(struct.routine(Routine.Role.POST_INLINE, kind.name()))
                : members.post(kind.name());
    }

    Body body() {
        return new Body(printer.values());
    }

    CodeBlock format(String format, Object... arguments) {
        return printer.values().format(format, arguments);
    }

    /** A value that is spelled so in Java, as a name or a call is. */
    Val java(Type type, String format, Object... arguments) {
        Val value = new Val.Var("java", type);
        printer.values().bind(value, new Code(format(format, arguments), Binding.ATOM));
        return value;
    }

    /** A segment that is spelled so in Java. */
    Memory segment(String java) {
        Memory memory = new Memory(java, Memory.Kind.RING, Val.number(0));
        printer.values().bind(memory, Code.of(Binding.ATOM, "$L", java));
        return memory;
    }

    Code segment(Ring ring) {
        return printer.values().part(SELF, state.ring(ring).region());
    }

    Body print(Block block) {
        return new OpPrinter(names, state.struct(), printer.values(), body()).print(block.ops());
    }

    /** Adds a final field of the class's own, and returns its name. */
    String field(TypeName type, String wanted, CodeBlock value) {
        String name = names.in(state.struct()).newField(wanted);
        fields.add(
                FieldSpec.builder(type, name, Modifier.PRIVATE, Modifier.FINAL).build());
        initializers.line("this.$L = $L;", name, value);
        return name;
    }

    /** Adds a field that starts at zero and may change, and returns its name. */
    String counter(String wanted) {
        String name = names.in(state.struct()).newField(wanted);
        fields.add(FieldSpec.builder(long.class, name, Modifier.PRIVATE).build());
        return name;
    }

    /** Names for a method's variables. */
    NameScope locals() {
        return new NameScope(fields.stream().map(FieldSpec::name).toArray(String[]::new));
    }

    String methodName(String wanted) {
        return names.in(state.struct()).newMethod(wanted);
    }

    void add(MethodSpec.Builder method, Body body) {
        tooLong |= body.byteSize() > CodeSize.LONGEST_METHOD;
        methods.add(method.addCode(body.build()).build());
    }

    MethodSpec.Builder constructor() {
        return MethodSpec.constructorBuilder()
                .addModifiers(Modifier.PUBLIC)
                .addJavadoc(
                        "Takes the device's place on a new queue.\n\n@param context the queue's settings\n@param regions its regions\n")
                .addParameter(names.contextOf(state.queue()), "context")
                .addParameter(RuntimeTypes.REGIONS, "regions");
    }

    /** Ends the class. The constructor is {@code first}, the fields' values, and then {@code last}. */
    TypeSpec build(TypeSpec.Builder type, MethodSpec.Builder constructor, Body first, Body last) throws NotInvertible {
        add(constructor, first.add(printer.creation()).add(initializers).add(last));
        if (tooLong) {
            throw new NotInvertible("one of its methods would be longer than Java allows");
        }
        return printer
                .finish(type.addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
                        .addMethods(methods)
                        .addMethods(printer.methods(role -> true, routine -> false)))
                .toBuilder()
                .addFields(fields)
                .build();
    }
}
