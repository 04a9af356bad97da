package org.ringsmith.generator.java.sim;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import javax.lang.model.element.Modifier;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.generator.GenerationException;
import org.ringsmith.generator.NameScope;
import org.ringsmith.generator.java.names.JavaNames;
import org.ringsmith.generator.java.queue.Identifiers;
import org.ringsmith.generator.java.queue.RuntimeTypes;
import org.ringsmith.generator.plan.queue.Ledger;
import org.ringsmith.generator.plan.queue.Verbs;

/** The class that holds a device's own side of its queues: a reader for each work queue, a writer for each other. */
public final class SimulatorClass {
    private final Identifiers names;
    private final Device device;
    private final ClassName name;
    private final TypeSpec.Builder type;
    private final Consumer<String> notes;
    private final NameScope nestedNames = new NameScope();
    private final Map<String, ClassName> sides = new HashMap<>();

    @FunctionalInterface
    private interface Side {
        TypeSpec build(String className) throws NotInvertible;
    }

    private SimulatorClass(Identifiers names, Consumer<String> notes) {
        this.notes = notes;
        this.names = names;
        this.device = names.program().device();
        this.name = JavaNames.deviceClass(device, "Simulator");
        this.type = TypeSpec.classBuilder(name)
                .addModifiers(Modifier.PUBLIC, Modifier.FINAL)
                .addJavadoc("The device's side of the queues of {@code $L}, for tests.\n", device.name());
    }

    /** {@code verbs} are the driver's send, receive and completion queue, or none. {@code notes} is told what is left out. */
    public static TypeSpec of(
            Identifiers names, Collection<Ledger> ledgers, List<Queue> verbs, Consumer<String> notes) {
        SimulatorClass simulator = new SimulatorClass(names, notes);
        ledgers.forEach(ledger -> simulator.add(ledger.queue(), "Reader", new ReaderClass(names, ledger)::build));
        simulator
                .device
                .queues()
                .completionQueues()
                .forEach(queue -> simulator.add(queue, "Writer", new WriterClass(names, queue)::build));

        if (!verbs.isEmpty() && verbs.stream().allMatch(queue -> simulator.sides.containsKey(queue.name()))) {
            simulator.implement(verbs);
        } else {
            simulator.type.addMethod(MethodSpec.constructorBuilder()
                    .addModifiers(Modifier.PRIVATE)
                    .build());
        }
        return simulator.type.build();
    }

    private void add(Queue queue, String role, Side side) {
        ClassName nested = name.nestedClass(nestedNames.claim(JavaNames.typeName(queue.name()) + role));
        try {
            type.addType(side.build(nested.simpleName()));
            sides.put(queue.name(), nested);
        } catch (NotInvertible e) {
            notes.accept("%snote: %s has no %s: %s"
                    .formatted(
                            GenerationException.where(queue.origin().name()),
                            name.simpleName(),
                            nested.simpleName(),
                            e.getMessage()));
            type.addJavadoc(
                    "\n<p>There is no $L: $L.\n",
                    nested.simpleName(),
                    JavaNames.javadoc(String.valueOf(e.getMessage())));
        }
    }

    /** The queues are the driver's: send, receive and completion. */
    private void implement(List<Queue> queues) {
        ClassName cq = JavaNames.className(device, queues.getLast());
        type.addSuperinterface(RuntimeTypes.device("Simulator"))
                .addMethod(MethodSpec.constructorBuilder()
                        .addModifiers(Modifier.PUBLIC)
                        .addJavadoc("Makes one; it has no state.\n")
                        .build())
                .addMethod(RuntimeTypes.override("driver")
                        .returns(RuntimeTypes.runtime("Driver"))
                        .addStatement("return new $T()", JavaNames.deviceClass(device, "Driver"))
                        .build())
                .addMethod(RuntimeTypes.override("maxSendSpan")
                        .returns(int.class)
                        .addStatement("return $L", queues.getFirst().ring().maxSpan())
                        .build())
                .addMethod(
                        factory("sendReader", queues.get(0), CodeBlock.of("")).build())
                .addMethod(
                        factory("recvReader", queues.get(1), CodeBlock.of("")).build())
                .addMethod(factory("completionWriter", queues.get(2), CodeBlock.of(", ($T) queue", cq))
                        .addParameter(RuntimeTypes.runtime("CompletionQueue"), "queue")
                        .build());
        queues.getFirst().context().values().stream()
                .filter(value -> value.name().equals("sq_depth"))
                .forEach(depth -> type.addMethod(RuntimeTypes.override("leastSendDepth")
                        .returns(long.class)
                        .addStatement("return $LL", depth.type().range().min())
                        .build()));
        device.queues().workQueues().stream()
                .filter(queue -> queue.serves() != null && Verbs.isRecv(queue))
                .findFirst()
                .filter(queue -> sides.containsKey(queue.name()))
                .ifPresent(this::implementShared);
    }

    private void implementShared(Queue queue) {
        type.addMethod(RuntimeTypes.override("supports")
                        .returns(boolean.class)
                        .addParameter(RuntimeTypes.runtime("Feature"), "feature")
                        .addStatement("return driver().supports(feature)")
                        .build())
                .addMethod(factory("srqReader", queue, CodeBlock.of("")).build());
    }

    private MethodSpec.Builder factory(String method, Queue queue, CodeBlock more) {
        ClassName side = Objects.requireNonNull(sides.get(queue.name()));
        return RuntimeTypes.override(method)
                .returns(side)
                .addParameter(RuntimeTypes.SETTINGS_MAP, "settings")
                .addParameter(RuntimeTypes.REGIONS, "regions")
                .addStatement("return new $T($T.of(settings), regions$L)", side, names.contextOf(queue), more);
    }
}
