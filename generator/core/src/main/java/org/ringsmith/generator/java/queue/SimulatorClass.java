package org.ringsmith.generator.java.queue;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Device;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.generator.NameScope;
import org.ringsmith.generator.java.JavaNames;

/** The class that holds a device's own side of its queues: a reader for each work queue, a writer for each other. */
final class SimulatorClass {
    private final Device device;
    private final ClassName name;
    private final TypeSpec.Builder type;
    private final NameScope nestedNames = new NameScope();
    private final Map<String, ClassName> sides = new HashMap<>();

    @FunctionalInterface
    private interface Side {
        TypeSpec build(String className) throws NotInvertible;
    }

    private SimulatorClass(Device device) {
        this.device = device;
        this.name = JavaNames.deviceClass(device, "Simulator");
        this.type = TypeSpec.classBuilder(name)
                .addModifiers(Modifier.PUBLIC, Modifier.FINAL)
                .addJavadoc("The device's side of the queues of {@code $L}, for tests.\n", device.name());
    }

    static TypeSpec of(Device device, Collection<Ledger> ledgers, @Nullable DriverClass driver) {
        SimulatorClass simulator = new SimulatorClass(device);
        ledgers.forEach(ledger -> simulator.add(ledger.queue(), "Reader", new ReaderClass(ledger)::build));
        device.queues()
                .completionQueues()
                .forEach(queue -> simulator.add(queue, "Writer", new WriterClass(device, queue)::build));
        List<Queue> verbs = driver == null ? List.of() : driver.queues();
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
            TypeSpec built = side.build(nested.simpleName());
            if (ClassLimits.excess(built).isPresent()) {
                throw new NotInvertible("one of its methods would be longer than Java allows");
            }
            type.addType(built);
            sides.put(queue.name(), nested);
        } catch (NotInvertible e) {
            type.addJavadoc(
                    "\n<p>There is no $L: $L.\n",
                    nested.simpleName(),
                    JavaNames.javadoc(String.valueOf(e.getMessage())));
        }
    }

    static MethodSpec.Builder override(String method) {
        return MethodSpec.methodBuilder(method).addAnnotation(Override.class).addModifiers(Modifier.PROTECTED);
    }

    static MethodSpec.Builder constructor(ContextRecord context) {
        return MethodSpec.constructorBuilder()
                .addModifiers(Modifier.PUBLIC)
                .addJavadoc(
                        "Takes the device's place on a new queue.\n\n@param context the queue's settings\n@param regions its regions\n")
                .addParameter(context.className(), "context")
                .addParameter(Verbs.REGIONS, "regions");
    }

    /** The queues are the driver's: send, receive and completion. */
    private void implement(List<Queue> queues) {
        ClassName cq = JavaNames.className(device, queues.getLast());
        type.addSuperinterface(Verbs.device("Simulator"))
                .addMethod(MethodSpec.constructorBuilder()
                        .addModifiers(Modifier.PUBLIC)
                        .addJavadoc("Makes one; it has no state.\n")
                        .build())
                .addMethod(WorkQueueClass.override("driver")
                        .returns(Verbs.runtime("Driver"))
                        .addStatement("return new $T()", JavaNames.deviceClass(device, "Driver"))
                        .build())
                .addMethod(WorkQueueClass.override("maxSendSpan")
                        .returns(int.class)
                        .addStatement("return $L", queues.getFirst().ring().maxSpan())
                        .build())
                .addMethod(
                        factory("sendReader", queues.get(0), CodeBlock.of("")).build())
                .addMethod(
                        factory("recvReader", queues.get(1), CodeBlock.of("")).build())
                .addMethod(factory("completionWriter", queues.get(2), CodeBlock.of(", ($T) queue", cq))
                        .addParameter(Verbs.runtime("CompletionQueue"), "queue")
                        .build());
    }

    private MethodSpec.Builder factory(String method, Queue queue, CodeBlock more) {
        ClassName side = Objects.requireNonNull(sides.get(queue.name()));
        return WorkQueueClass.override(method)
                .returns(side)
                .addParameter(ContextRecord.SETTINGS_MAP, "settings")
                .addParameter(Verbs.REGIONS, "regions")
                .addStatement(
                        "return new $T($T.of(settings), regions$L)",
                        side,
                        new ContextRecord(device, queue.context()).className(),
                        more);
    }
}
