package org.ringsmith.replay;

import com.google.gson.Gson;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ringsmith.runtime.Driver;
import org.ringsmith.runtime.FieldTable;

/** One device's compiled classes, found by the names that a trace uses. */
public final class DeviceClasses {
    private final Node manifest;
    private final ClassLoader loader;
    private final Map<String, Node> layouts;
    private final Map<String, FieldTable> tables = new HashMap<>();

    /**
     * Binds a manifest to its classes.
     *
     * @param manifest what the generator's {@code ReplayManifest} gives
     */
    public DeviceClasses(Map<String, ?> manifest, ClassLoader loader) {
        this.manifest = Node.root("manifest", new Gson().toJsonTree(manifest));
        this.loader = loader;
        this.layouts = this.manifest.members("layouts");
    }

    Driver driver() {
        try {
            return (Driver) loader.loadClass(manifest.get("driver").text())
                    .getConstructor()
                    .newInstance();
        } catch (ClassNotFoundException e) {
            throw new TraceException("the trace has queues, but the device "
                    + manifest.get("device").text() + " does not describe a verbs send queue and completion queue");
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    FieldTable layout(Node name) {
        String className = name.among(layouts).text();
        return tables.computeIfAbsent(className, _ -> {
            try {
                return (FieldTable) call(loader.loadClass(className).getMethod("fields"), null);
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
        });
    }

    /** The kinds of send request that the device adds to those of verbs. */
    Map<String, OwnKind> ownKinds() {
        Map<String, OwnKind> kinds = new HashMap<>();
        manifest.members("kinds").forEach((name, kind) -> kinds.put(name, new OwnKind(name, kind)));
        return kinds;
    }

    /** The operands that the device adds to every send request. */
    List<Operand> addedOperands() {
        return manifest.items("added_operands").stream().map(Operand::new).toList();
    }

    /** The names of the members that the device adds to a completion. */
    List<String> addedMembers() {
        return manifest.items("added_members").stream().map(Node::text).toList();
    }

    /** The codes of a setting's enum by name; none if it is a plain number. */
    Map<String, Node> choices(String setting) {
        return manifest.get("settings").members(setting);
    }

    /** Calls a generated method, and lets what it throws through as it is. */
    static Object call(Method method, @Nullable Object receiver, Object... arguments) {
        try {
            return method.invoke(receiver, arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
