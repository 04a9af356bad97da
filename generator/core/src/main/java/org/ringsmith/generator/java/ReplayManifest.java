package org.ringsmith.generator.java;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ringsmith.dsl.model.Destination;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.generator.java.names.JavaNames;
import org.ringsmith.generator.plan.queue.Verbs;

/**
 * Tells the replayer what a trace's names are called in a device's generated Java. It is a tree of maps and lists,
 * since the replayer knows neither the language nor the generator.
 */
public final class ReplayManifest {
    /** Every send request has these, and its method takes them first. */
    private static final Set<String> COMMON_OPERANDS = Set.of("wr_id", "signaled", "solicited", "fence");

    private ReplayManifest() {}

    public static Map<String, Object> of(Device device) {
        Map<String, String> layouts = new HashMap<>();
        device.layouts()
                .forEach(layout -> layouts.put(
                        layout.name(), JavaNames.className(device, layout).reflectionName()));
        Map<String, Object> kinds = new HashMap<>();
        QueueGenerator queues = new QueueGenerator(device);
        device.queues().workQueues().stream()
                .filter(Verbs::isSend)
                .forEach(queue -> queue.requests().kinds().stream()
                        .filter(kind -> !kind.builtIn())
                        .forEach(kind -> {
                            Map<String, Object> facts = kind(queue, kind);
                            facts.put("method", queues.methodName(queue, kind));
                            kinds.put(kind.name(), facts);
                        }));
        Map<String, Object> manifest = forAnyTarget(device);
        manifest.put("driver", JavaNames.deviceClass(device, "Driver").reflectionName());
        manifest.put("layouts", layouts);
        manifest.put("kinds", kinds);
        return manifest;
    }

    /** The part that names nothing of Java. */
    public static Map<String, Object> forAnyTarget(Device device) {
        Map<String, Object> settings = new HashMap<>();
        device.queues().contexts().stream()
                .flatMap(context -> context.values().stream())
                .forEach(value -> {
                    if (value.type() instanceof ValueType.Named named) {
                        settings.put(value.name(), members(named.enumeration()));
                    }
                });
        return new HashMap<>(Map.of(
                "device",
                device.name(),
                "settings",
                settings,
                "added_operands",
                device.queues().workQueues().stream()
                        .filter(Verbs::isSend)
                        .flatMap(queue -> Verbs.added(queue).stream())
                        .distinct()
                        .map(operand -> operand(operand.name(), operand.type()))
                        .toList(),
                "added_members",
                device.queues().completionQueues().stream()
                        .flatMap(queue -> queue.result().added().stream())
                        .map(Variable::name)
                        .distinct()
                        .toList()));
    }

    /** What the function for a kind takes after its ID and flags. */
    public static Map<String, Object> kind(WorkQueue queue, Requests.Kind kind) {
        List<Variable> addedToVerbs = Verbs.added(queue);
        String payload = "none";
        List<Object> operands = new ArrayList<>();
        for (Variable operand : kind.operands()) {
            String destination = Destination.operandOf(operand.name());
            if (operand.type() instanceof ValueType.Payload data && !data.mayBeBuffers()) {
                operands.add(Map.of("name", operand.name(), "type", "bytes"));
            } else if (operand.type() instanceof ValueType.Payload data) {
                payload = data.mayBeInline() ? "inline" : "buffers";
            } else if (destination != null) {
                if (Destination.wordOf(operand.name()) == 0) {
                    operands.add(Map.of("name", destination, "type", "destination"));
                }
            } else if (!COMMON_OPERANDS.contains(operand.name())
                    && !kind.added().contains(operand)) {
                Map<String, Object> facts = new HashMap<>(operand(operand.name(), operand.type()));
                if (operand.isAddedLater() || addedToVerbs.contains(operand)) {
                    facts.put(
                            "default",
                            "0x" + Long.toHexString(operand.fallback().longValue()));
                }
                operands.add(facts);
            }
        }
        return new HashMap<>(Map.of("own", !kind.builtIn(), "payload", payload, "operands", operands));
    }

    private static Map<String, Object> operand(String name, ValueType type) {
        if (type instanceof ValueType.Named named) {
            boolean isSet = named.enumeration().style() == Enumeration.Style.FLAGS;
            return Map.of("name", name, "type", isSet ? "flags" : "enum", "members", members(named.enumeration()));
        }
        if (type instanceof ValueType.Int) {
            boolean isWide = type.range().max().bitLength() > Integer.SIZE
                    || type.range().min().bitLength() >= Integer.SIZE;
            return Map.of(
                    "name",
                    name,
                    "type",
                    "int",
                    "bits",
                    isWide ? Long.SIZE : Integer.SIZE,
                    "min",
                    type.range().min(),
                    "max",
                    type.range().max());
        }
        return Map.of("name", name, "type", type instanceof ValueType.Bool ? "bool" : "list");
    }

    private static Map<String, String> members(Enumeration enumeration) {
        Map<String, String> members = new HashMap<>();
        enumeration.members().forEach(member -> members.put(member.name(), "0x" + Long.toHexString(member.value())));
        return members;
    }
}
