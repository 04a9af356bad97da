package org.ringsmith.generator.java.queue;

import static org.ringsmith.generator.ir.Basic.BOOL;
import static org.ringsmith.generator.ir.Basic.VOID;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeSpec;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.Result;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.generator.ir.Memory;
import org.ringsmith.generator.ir.Op;
import org.ringsmith.generator.ir.Routine;
import org.ringsmith.generator.ir.Struct;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.java.names.JavaNames;
import org.ringsmith.generator.plan.queue.Verbs;

/** The class of one queue: its struct, and what the runtime's interfaces ask for beside that. */
public final class QueueClass {
    private final Identifiers names;
    private final Struct struct;
    private final Queue queue;
    private final StructPrinter printer;
    private final TypeSpec.Builder type;

    private QueueClass(Identifiers names, Struct struct) {
        this.names = names;
        this.struct = struct;
        this.queue = struct.queue();
        this.printer = new StructPrinter(names, struct, "");
        String doc = queue.origin().doc();
        this.type = TypeSpec.classBuilder(names.className(queue))
                .addModifiers(Modifier.PUBLIC, Modifier.SEALED)
                .addJavadoc(
                        "$L\n",
                        Identifiers.javadoc(
                                doc.isEmpty()
                                        ? "The `%s` of `%s`."
                                                .formatted(
                                                        queue.name(),
                                                        names.program().device().name())
                                        : doc));
    }

    public static TypeSpec of(Identifiers names, Struct struct) {
        QueueClass own = new QueueClass(names, struct);
        DirectClass direct = switch (struct.queue()) {
            case WorkQueue work -> own.addWorkQueue(work);
            case CompletionQueue completions -> own.addCompletionQueue(completions);
        };
        own.type.addType(direct.build());
        return own.printer.finish(own.type);
    }

    private Body body() {
        return new Body(printer.values());
    }

    private MethodSpec.Builder constructor(String doc, Modifier... access) {
        return MethodSpec.constructorBuilder()
                .addModifiers(access)
                .addJavadoc("$L\n\n@param context its settings\n", doc)
                .addParameter(names.contextOf(queue), "context");
    }

    private MethodSpec add(MethodSpec.Builder constructor, Body body) {
        MethodSpec whole = constructor
                .addParameter(RuntimeTypes.REGIONS, "regions")
                .addJavadoc("@param regions those that {@link #regions} lists\n")
                .addCode(body.build())
                .build();
        type.addMethod(whole);
        return whole;
    }

    private DirectClass addFactory(MethodSpec constructor) {
        DirectClass direct = new DirectClass(names, struct, printer, constructor);
        type.addMethod(direct.factory());
        return direct;
    }

    private DirectClass addWorkQueue(WorkQueue work) {
        type.addSuperinterface(RuntimeTypes.runtime(interfaceOf(work)));
        MethodSpec.Builder constructor =
                constructor("Creates the queue on rings that the device has not used yet.", Modifier.PUBLIC);
        Routine join = struct.routines(Routine.Role.JOIN).findFirst().orElse(null);
        MethodSpec offered;
        if (join == null) {
            offered = add(constructor, printer.creation());
        } else {
            Routine.Parameter cq = join.parameters().getFirst();
            Body body = body().line("this(context, regions);");
            OpPrinter ops = new OpPrinter(names, struct, printer.values(), body);
            String name = ops.declare(cq.variable());
            constructor
                    .addParameter(names.type(cq.variable().type()), name)
                    .addJavadoc("@param $L $L\n", name, cq.doc());
            offered = add(constructor, ops.print(join.body().ops()));
            type.superclass(RuntimeTypes.KEYED_QUEUE);
            add(
                    constructor("With no completion queue, as the simulator needs it."),
                    body().line("super($L);", struct.key()).add(printer.creation()));
        }
        DirectClass direct = addFactory(offered);
        addRegions();
        type.addMethods(printer.methods(role -> role != Routine.Role.JOIN, routine -> false));
        ByName.setOperand(names, struct, body()).ifPresent(type::addMethod);
        return direct;
    }

    private static String interfaceOf(WorkQueue work) {
        if (Verbs.isRecv(work)) {
            return work.serves() == null ? "RecvQueue" : "SharedRecvQueue";
        }
        return Verbs.isSend(work) ? "SendQueue" : "WorkQueue";
    }

    private DirectClass addCompletionQueue(CompletionQueue completions) {
        boolean verbs = completions.result().builtIn();
        type.addSuperinterface(RuntimeTypes.runtime(verbs ? "CompletionQueue" : "CompletionCursor"));
        DirectClass direct = addFactory(add(
                constructor("Creates the queue on a ring that the device has not used yet.", Modifier.PUBLIC),
                printer.creation()));
        addRegions();
        Predicate<Routine.Role> isPublic = role -> role.compareTo(Routine.Role.REMOVE) <= 0;
        type.addMethods(printer.methods(isPublic, routine -> verbs && (isArm(routine) || isEvent(routine))));
        if (verbs) {
            addPoll(completions.result());
            addMissingActions();
            ByName.member(struct, completions.result(), body()).ifPresent(type::addMethod);
        }
        type.addMethods(printer.methods(isPublic.negate(), routine -> false));
        addMalformed(completions);
        return direct;
    }

    private void addRegions() {
        CodeBlock specs = struct.parts().stream()
                .flatMap(part -> part instanceof Memory memory ? Stream.of(memory) : Stream.empty())
                .filter(memory -> memory.kind() != Memory.Kind.STAGING)
                .map(memory -> printer.values()
                        .format(
                                "new $1T($2S, $1T.Kind.$3L, $4L)",
                                RuntimeTypes.REGION_SPEC,
                                memory.name(),
                                memory.kind() == Memory.Kind.COMBINING ? Memory.Kind.REGISTER : memory.kind(),
                                memory.byteSize()))
                .collect(CodeBlock.joining(",\n"));
        type.addMethod(MethodSpec.methodBuilder("regions")
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .addJavadoc("What the constructor needs.\n\n@param context the queue's settings\n@return its regions\n")
                .returns(ParameterizedTypeName.get(ClassName.get(List.class), RuntimeTypes.REGION_SPEC))
                .addParameter(names.contextOf(queue), "context")
                .addCode("return $T.of(\n$>$>$L);$<$<\n", List.class, specs)
                .build());
    }

    private boolean isArm(Routine routine) {
        return names.in(struct).of(routine).equals("arm")
                && routine.parameters().size() == 1
                && routine.parameters().getFirst().variable().type() == BOOL;
    }

    private boolean isEvent(Routine routine) {
        return names.in(struct).of(routine).equals("event")
                && routine.parameters().isEmpty();
    }

    private void addMissingActions() {
        if (struct.routines(Routine.Role.ACTION).noneMatch(this::isArm)) {
            String message = names.program().device().name()
                    + " has no way to arm this queue; describe one as `action arm(solicited: bool)`";
            type.addMethod(RuntimeTypes.override("arm")
                    .addParameter(boolean.class, "solicited")
                    .addStatement("throw new $T($S)", UnsupportedOperationException.class, message)
                    .build());
        }
        if (struct.routines(Routine.Role.ACTION).noneMatch(this::isEvent)) {
            type.addMethod(RuntimeTypes.override("event")
                    .addComment("This device does not count events.")
                    .build());
        }
    }

    /** The bulk poll, on top of the cursor. */
    private void addPoll(Result result) {
        Val status = struct.routine(Routine.Role.CODE, "status_code").call();
        Val opcode = struct.routine(Routine.Role.CODE, "opcode_code").call();
        Body body = body().line("completions.clear();")
                .open("try")
                .open("while (completions.count() < completions.capacity() && next())")
                .line("$T wc = completions.add();", RuntimeTypes.runtime("Wc"))
                .line("wc.setOutcome(wrId(), qpNum(), $L, vendorErr());", status)
                .line("wc.setDetails($L, byteLen(), flags(), imm(), invalidatedRkey(), timestamp());", opcode);
        if (Verbs.WC_SOURCE.stream().anyMatch(this::isAssigned)) {
            body.line("wc.setSource(srcQp(), sl(), slid());");
        }
        result.added()
                .forEach(member -> body.line("wc.addMember($S, $L);", member.name(), ByName.number(struct, member)));
        body.close()
                .reopen("catch ($T malformed)", RuntimeTypes.runtime("MalformedCompletionException"))
                .open("if (completions.count() == 0)")
                .line("publish();")
                .line("throw malformed;")
                .close()
                .line("$L;", struct.routine(Routine.Role.HELPER, "step_back").call())
                .close()
                .line("publish();")
                .line("return completions.count();");
        type.addMethod(RuntimeTypes.override("poll")
                .returns(int.class)
                .addParameter(RuntimeTypes.runtime("WcList"), "completions")
                .addCode(body.build())
                .build());
    }

    private boolean isAssigned(String member) {
        Op zero = new Op.Return(Val.number(0));
        return struct.routines(Routine.Role.ACCESSOR)
                .anyMatch(routine ->
                        routine.name().equals(member) && !routine.body().ops().equals(List.of(zero)));
    }

    private void addMalformed(CompletionQueue completions) {
        ClassName exception = RuntimeTypes.runtime("MalformedCompletionException");
        Struct.Current entry = struct.current();
        String cause = new OpPrinter(names, struct, printer.values(), body()).declare(new Val.Var("cause", VOID));
        Body body = body().line(
                        "return new $T($W$S + ($L) + $S + $L + $S$W+ $T.dump($L, $L));",
                        exception,
                        "completion ",
                        entry.index(),
                        " is malformed: ",
                        cause,
                        "\n",
                        JavaNames.className(names.program().device(), completions.entry()),
                        entry.ring(),
                        entry.offset());
        type.addMethod(MethodSpec.methodBuilder("malformed")
                .addModifiers(Modifier.PRIVATE)
                .returns(exception)
                .addParameter(String.class, cause)
                .addCode(body.build())
                .build());
    }
}
