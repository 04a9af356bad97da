package org.ringsmith.generator.java;

import com.palantir.javapoet.ClassName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.Queues;
import org.ringsmith.generator.java.names.JavaNames;
import org.ringsmith.generator.java.names.TypeNames;
import org.ringsmith.generator.plan.LayoutPlan;

/** Leads from the names in a device's Java back to its description, so that the Java need not hold any place. */
public final class JavaOrigins {
    /** A generated class, and the declaration that it comes from. */
    public static final class Generated {
        private final ClassName type;
        private final Origin origin;
        private final Supplier<Map<String, Origin>> members;

        private Generated(ClassName type, Origin origin, Supplier<Map<String, Origin>> members) {
            this.type = type;
            this.origin = origin;
            this.members = members;
        }

        public ClassName type() {
            return type;
        }

        public Origin origin() {
            return origin;
        }

        /** The declaration behind the first of these methods and constants that has one of its own. */
        public Optional<Origin> member(List<String> names) {
            Map<String, Origin> known = members.get();
            return names.stream().filter(known::containsKey).findFirst().map(known::get);
        }
    }

    private final TypeNames types;
    private final List<Generated> classes = new ArrayList<>();

    private JavaOrigins(Device device) {
        types = new TypeNames(device);
        device.layouts().forEach(layout -> add(types.of(layout), layout.origin(), () -> accessors(layout)));
        device.enums().forEach(this::addCodes);
        device.errors().forEach(table -> addCodes(table.codes()));
        device.maps().forEach(map -> add(types.of(map), map.origin(), Map::of));
        Queues queues = device.queues();
        queues.contexts()
                .forEach(context -> add(types.ofRole(context.name()), context.origin(), () -> {
                    Map<String, Origin> values = new HashMap<>();
                    context.values()
                            .forEach(value -> values.putIfAbsent(JavaNames.memberName(value.name()), value.origin()));
                    return values;
                }));
        queues.workQueues().forEach(this::addQueue);
        queues.completionQueues().forEach(this::addQueue);
        add(JavaNames.deviceClass(device, "Constants"), device.origin(), () -> {
            Map<String, Origin> constants = new HashMap<>();
            device.constants()
                    .forEach(each -> constants.putIfAbsent(JavaNames.constantName(each.name()), each.origin()));
            return constants;
        });
        add(JavaNames.deviceClass(device, "Driver"), device.origin(), Map::of);
        add(JavaNames.deviceClass(device, "Simulator"), device.origin(), Map::of);
    }

    public static List<Generated> of(Device device) {
        return List.copyOf(new JavaOrigins(device).classes);
    }

    private void add(ClassName type, Origin origin, Supplier<Map<String, Origin>> members) {
        classes.add(new Generated(type, origin, members));
    }

    private void addCodes(Enumeration codes) {
        add(types.of(codes), codes.origin(), () -> {
            Map<String, Origin> members = new HashMap<>();
            List<String> names = JavaNames.constantNames(codes);
            for (int i = 0; i < names.size(); i++) {
                members.put(names.get(i), codes.members().get(i).origin());
            }
            return members;
        });
    }

    private void addQueue(Queue queue) {
        add(types.ofRole(queue.name()), queue.origin(), () -> {
            Map<String, Origin> actions = new HashMap<>();
            queue.actions()
                    .forEach(action -> actions.putIfAbsent(JavaNames.memberName(action.name()), action.origin()));
            return actions;
        });
    }

    private Map<String, Origin> accessors(Layout layout) {
        LayoutPlan plan = new LayoutPlan(layout);
        LayoutNames names = new LayoutNames(types, plan);
        Map<String, Origin> members = new HashMap<>();
        plan.quantities().stream().filter(names::declares).forEach(quantity -> {
            Origin field = quantity.parts().getFirst().origin();
            members.put(names.getter(quantity), field);
            members.put(names.setter(quantity), field);
        });
        plan.fieldsByWord()
                .forEach((word, fields) -> members.put(
                        names.offsetConstant(word.path()),
                        fields.getFirst().parts().getFirst().origin()));
        plan.children().forEach(child -> members.put(names.offsetConstant(child.path()), child.origin()));
        return members;
    }
}
