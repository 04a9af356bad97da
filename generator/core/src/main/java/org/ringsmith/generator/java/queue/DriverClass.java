package org.ringsmith.generator.java.queue;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Context;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.generator.ir.Routine;
import org.ringsmith.generator.ir.Struct;
import org.ringsmith.generator.java.names.JavaNames;
import org.ringsmith.generator.plan.queue.Ledger;
import org.ringsmith.generator.plan.queue.Verbs;
import org.ringsmith.generator.plan.queue.VerbsQueues;

/** The class through which code that does not know the device creates its verbs queues. */
public final class DriverClass {
    private final Identifiers names;
    private final Device device;
    private final VerbsQueues queues;
    private final @Nullable Ledger send;
    private final @Nullable Ledger recv;
    private final @Nullable Ledger shared;
    private final CompletionQueue completions;

    private DriverClass(Identifiers names, VerbsQueues queues) {
        this.names = names;
        this.device = names.program().device();
        this.queues = queues;
        this.send = queues.send();
        this.recv = queues.recv();
        this.shared = queues.shared();
        this.completions = queues.completions();
    }

    public static Optional<DriverClass> of(Identifiers names, Collection<Ledger> ledgers) {
        return VerbsQueues.of(names.program().device().queues(), ledgers).map(queues -> new DriverClass(names, queues));
    }

    /** Send, receive and completion; none unless it has just these three. */
    public List<Queue> queues() {
        return send == null || recv == null || queues.hasTwoKindsOfCq()
                ? List.of()
                : List.of(send.queue(), recv.queue(), completions);
    }

    public TypeSpec build() {
        ClassName cq = JavaNames.className(device, completions);
        TypeName specs = ParameterizedTypeName.get(ClassName.get(List.class), RuntimeTypes.REGION_SPEC);
        TypeSpec.Builder type = TypeSpec.classBuilder(JavaNames.deviceClass(device, "Driver"))
                .addModifiers(Modifier.PUBLIC, Modifier.FINAL)
                .addSuperinterface(RuntimeTypes.runtime("Driver"))
                .addJavadoc("Creates the queues of {@code $L} for code that does not know the device.\n", device.name())
                .addMethod(MethodSpec.constructorBuilder()
                        .addModifiers(Modifier.PUBLIC)
                        .addJavadoc("Makes one; it has no state.\n")
                        .build())
                .addMethod(RuntimeTypes.override("name")
                        .returns(String.class)
                        .addStatement("return $S", device.name())
                        .build());
        addCq(type, completions, specs, "cqRegions", "createCq");
        if (queues.hasTwoKindsOfCq()) {
            type.addMethod(RuntimeTypes.override("hasTwoKindsOfCq")
                    .returns(boolean.class)
                    .addStatement("return true")
                    .build());
            addCq(type, queues.recvCompletions(), specs, "recvCqRegions", "createRecvCq");
        }
        type.addMethod(withSettings("qpRegions", specs)
                        .addStatement("return $L", qpRegions())
                        .build())
                .addMethod(send == null ? createReceivingQp(cq, queues.leading()) : createQp(cq, send, null));
        if (send != null && shared != null) {
            ClassName srq = names.className(shared.queue());
            type.addMethod(withSettings("srqRegions", specs)
                            .addStatement("return $L", regions(shared))
                            .build())
                    .addMethod(withSettings("createSrq", srq)
                            .addParameter(RuntimeTypes.REGIONS, "regions")
                            .addStatement("return $T.create($L, regions)", srq, context(shared.queue()))
                            .build())
                    .addMethod(createQp(cq, send, shared));
        }
        addFeatures(type);
        return type.addMethod(settingNames()).build();
    }

    private MethodSpec settingNames() {
        List<Queue> pair = Stream.of(send, recv)
                .filter(Objects::nonNull)
                .map(Ledger::queue)
                .map(Queue.class::cast)
                .toList();
        return RuntimeTypes.override("settingNames")
                .returns(ParameterizedTypeName.get(
                        ClassName.get(Optional.class), ParameterizedTypeName.get(Set.class, String.class)))
                .addParameter(RuntimeTypes.runtime("Driver").nestedClass("Role"), "role")
                .addCode("$T<$T> names = switch (role) {\n$>", Set.class, String.class)
                .addStatement("case CQ -> $L", settingNames(List.of(completions)))
                .addStatement("case RECV_CQ -> $L", settingNames(List.of(queues.recvCompletions())))
                .addStatement("case QP -> $L", settingNames(pair))
                .addStatement("case SRQ -> $L", settingNames(shared == null ? List.of() : List.of(shared.queue())))
                .addStatement("default -> $T.of()", Set.class)
                .addCode("$<};\n")
                .addStatement("return $T.of(names)", Optional.class)
                .build();
    }

    private static CodeBlock settingNames(List<Queue> queues) {
        return ContextRecord.setOf(queues.stream()
                .flatMap(queue -> queue.context().values().stream())
                .map(Context.Value::name));
    }

    private void addCq(TypeSpec.Builder type, CompletionQueue queue, TypeName specs, String regions, String create) {
        ClassName cq = JavaNames.className(device, queue);
        type.addMethod(withSettings(regions, specs)
                        .addStatement("return $T.regions($L)", cq, context(queue))
                        .build())
                .addMethod(withSettings(create, cq)
                        .addParameter(RuntimeTypes.REGIONS, "regions")
                        .addStatement("return $T.create($L, regions)", cq, context(queue))
                        .build());
    }

    private void addFeatures(TypeSpec.Builder type) {
        ClassName feature = RuntimeTypes.runtime("Feature");
        List<String> features = new ArrayList<>();
        if (send != null && Verbs.takesDatagrams(send.queue())) {
            features.add("DATAGRAMS");
        }
        if (shared != null) {
            features.add("SHARED_RECEIVES");
        }
        if (!features.isEmpty()) {
            type.addMethod(RuntimeTypes.override("supports")
                    .returns(boolean.class)
                    .addParameter(feature, "feature")
                    .addStatement(
                            "return $L",
                            features.stream()
                                    .map(name -> CodeBlock.of("feature == $T.$L", feature, name))
                                    .collect(CodeBlock.joining("$W|| ")))
                    .build());
        }
    }

    private CodeBlock qpRegions() {
        return send == null || recv == null
                ? regions(queues.leading())
                : CodeBlock.of(
                        "$T.concat($Z$L.stream(),$W$L.stream())$Z.distinct()$Z.toList()",
                        Stream.class,
                        regions(send),
                        regions(recv));
    }

    private CodeBlock regions(Ledger ledger) {
        return CodeBlock.of("$T.regions($L)", names.className(ledger.queue()), context(ledger.queue()));
    }

    private CodeBlock newRecvQueue(@Nullable Ledger recv) {
        if (recv == null) {
            return CodeBlock.of("new $T()", RuntimeTypes.support("NoRecvQueue"));
        }
        boolean sameContext = recv.queue()
                .context()
                .name()
                .equals(queues.leading().queue().context().name());
        return CodeBlock.of(
                "$T.create($L, $Lregions)",
                names.className(recv.queue()),
                sameContext ? "context" : context(recv.queue()),
                recv.ender().isPresent() ? "receives, " : "");
    }

    private MethodSpec createReceivingQp(ClassName cq, Ledger recv) {
        Struct struct = names.program().struct(recv.queue());
        ValPrinter printer = new ValPrinter(names, struct, "");
        Body body = new Body(printer)
                .open("if (!(recvCq instanceof $T receives))", cq)
                .line(
                        "throw new $T($S);",
                        IllegalArgumentException.class,
                        "the completion queue is not one of " + device.name())
                .close()
                .line("$1T context = $1T.of(settings);", names.contextOf(recv.queue()))
                .line(
                        "return new $T($L, new $T(),$W$L);",
                        RuntimeTypes.runtime("QueuePair"),
                        struct.number(),
                        RuntimeTypes.support("NoSendQueue"),
                        newRecvQueue(recv));
        return startCreateQp()
                .addParameter(RuntimeTypes.REGIONS, "regions")
                .addCode(body.build())
                .build();
    }

    private static MethodSpec.Builder startCreateQp() {
        return withSettings("createQp", RuntimeTypes.runtime("QueuePair"))
                .addParameter(RuntimeTypes.runtime("CompletionQueue"), "sendCq")
                .addParameter(RuntimeTypes.runtime("CompletionQueue"), "recvCq");
    }

    /** With {@code srq}, for a QP that takes its receives from that shared queue. */
    private MethodSpec createQp(ClassName cq, Ledger send, @Nullable Ledger srq) {
        ClassName pair = RuntimeTypes.runtime("QueuePair");
        Struct sendStruct = names.program().struct(send.queue());
        ValPrinter printer = new ValPrinter(names, sendStruct, "");
        Body body = new Body(printer)
                .open(
                        "if (!(sendCq instanceof $T sends && recvCq instanceof $T receives))",
                        cq,
                        JavaNames.className(device, queues.recvCompletions()))
                .line(
                        "throw new $T($S);",
                        IllegalArgumentException.class,
                        "the completion queues are not those of " + device.name())
                .close();
        if (srq != null) {
            body.open("if (!(srq instanceof $T shared))", names.className(srq.queue()))
                    .line(
                            "throw new $T($S);",
                            IllegalArgumentException.class,
                            "the shared receive queue is not one of " + device.name())
                    .close();
        }
        CodeBlock number = printer.format("$L", sendStruct.number());
        body.line("$1T context = $1T.of(settings);", names.contextOf(send.queue()));
        body.line(
                "$1T sendQueue = $1T.create(context, $2Lregions);",
                names.className(send.queue()),
                send.ender().isPresent() ? "sends, " : "");
        Body result = new Body(printer);
        if (srq != null && srq.ender().isPresent()) {
            Struct struct = names.program().struct(srq.queue());
            result.line(
                    "shared.$L($L, receives);",
                    names.in(struct).of(struct.routine(Routine.Role.NOTE, "serve")),
                    sendStruct.key());
        }
        result.line("return new $T($L, sendQueue,$W$L);", pair, number, newRecvQueue(srq == null ? recv : null));
        if (send.ender().isPresent()) {
            body.open("try").add(result).reopen("catch ($T refused)", IllegalArgumentException.class);
            body.line("sends.remove($L);", number).line("throw refused;").close();
        } else {
            body.add(result);
        }
        MethodSpec.Builder method = startCreateQp();
        if (srq != null) {
            method.addParameter(RuntimeTypes.runtime("SharedRecvQueue"), "srq");
        }
        return method.addParameter(RuntimeTypes.REGIONS, "regions")
                .addCode(body.build())
                .build();
    }

    private static MethodSpec.Builder withSettings(String name, TypeName result) {
        return RuntimeTypes.override(name).returns(result).addParameter(RuntimeTypes.SETTINGS_MAP, "settings");
    }

    private CodeBlock context(Queue queue) {
        return CodeBlock.of("$T.of(settings)", names.contextOf(queue));
    }
}
