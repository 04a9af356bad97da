package org.ringsmith.dsl.diff.match;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.dsl.model.queue.WorkQueue;

/** Which declarations of a device use which. */
public final class Usage {
    /** {@code site} tells the uses in one user apart, and outlives a renaming of what is used. */
    private record Use(String user, String site) {}

    private final Map<String, Set<Use>> uses = new HashMap<>();

    Usage(Device device) {
        for (Layout layout : device.layouts()) {
            Nest.in(layout).forEach(nest -> add(nest.layout().name(), layout.name(), nest.path()));
            for (Field field : layout.fields()) {
                if (field.type() != null) {
                    add(field.type().name(), layout.name(), field.path());
                }
            }
        }
        for (Mapping map : device.maps()) {
            map.keys().forEach(key -> add(key.type(), map.name(), key.name()));
            add(map.result(), map.name(), "->");
        }
        for (WorkQueue queue : device.queues().workQueues()) {
            add(queue);
            for (WorkQueue.Entry entry : queue.entries()) {
                entry.kind().operands().forEach(operand -> add(operand.type(), queue.name(), operand.name()));
                add(queue, entry.kind().name(), entry.body());
            }
        }
        for (CompletionQueue queue : device.queues().completionQueues()) {
            add(queue);
            add(queue.entry().name(), queue.name(), "entry");
            add(queue, "entry", queue.body());
        }
    }

    private void add(Queue queue) {
        add(queue.context().name(), queue.name(), "context");
        queue.regions().forEach(region -> add(region.layout().name(), queue.name(), region.name()));
        add(queue, "publish", queue.publish());
        queue.actions().forEach(action -> add(queue, action.name(), action.body()));
    }

    private void add(Queue user, String part, List<? extends Stmt> body) {
        String queue = user.name();
        List<Stmt> writes = ExprTree.statements(body)
                .filter(EntryStmt.Write.class::isInstance)
                .toList();
        for (int i = 0; i < writes.size(); i++) {
            add(((EntryStmt.Write) writes.get(i)).layout().name(), queue, part + " " + i + " of " + writes.size());
        }
        ExprTree.parts(body).forEach(expr -> {
            Expr call = expr instanceof Expr.Literal literal && user instanceof WorkQueue posting
                    ? posting.sites().callOf(literal)
                    : expr;
            if (call instanceof Expr.Lookup lookup) {
                add(
                        lookup.mapping().name(),
                        queue,
                        part + " "
                                + lookup.arguments().stream().map(ExprText::of).toList());
            }
        });
    }

    private void add(ValueType type, String user, String site) {
        if (type instanceof ValueType.Named named) {
            add(named.enumeration().name(), user, site);
        }
    }

    private void add(String used, String user, String site) {
        uses.computeIfAbsent(used, name -> new HashSet<>()).add(new Use(user, site));
    }

    public Set<String> directUsers(String name) {
        return uses.getOrDefault(name, Set.of()).stream().map(Use::user).collect(Collectors.toSet());
    }

    /** Those that use it through others too. */
    public Set<String> users(String name) {
        Set<String> found = new TreeSet<>();
        Deque<String> waiting = new ArrayDeque<>(List.of(name));
        while (!waiting.isEmpty()) {
            directUsers(waiting.remove()).stream().filter(found::add).forEach(waiting::add);
        }
        found.remove(name);
        return found;
    }

    /** Whether {@code later} has {@code newName} in some place where this has {@code oldName}. */
    boolean isReplaced(String oldName, Usage later, String newName) {
        return !Collections.disjoint(uses.getOrDefault(oldName, Set.of()), later.uses.getOrDefault(newName, Set.of()));
    }
}
