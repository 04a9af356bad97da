package org.ringsmith.replay;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ringsmith.runtime.Driver;
import org.ringsmith.runtime.FieldTable;

/** One device's compiled classes, found by the names that a trace uses. */
public final class DeviceClasses {
    private final Manifest manifest;
    private final ClassLoader loader;
    private final Map<String, Node> layouts;
    private final Map<String, FieldTable> tables = new HashMap<>();

    /**
     * Binds a manifest to its classes.
     *
     * @param manifest what the generator's {@code ReplayManifest} gives
     */
    public DeviceClasses(Map<String, ?> manifest, ClassLoader loader) {
        this.manifest = new Manifest(manifest);
        this.loader = loader;
        this.layouts = this.manifest.facts().members("layouts");
    }

    Manifest manifest() {
        return manifest;
    }

    Driver driver() {
        try {
            return (Driver) loader.loadClass(manifest.facts().get("driver").text())
                    .getConstructor()
                    .newInstance();
        } catch (ClassNotFoundException e) {
            throw manifest.lacksQueues();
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
        manifest.facts().members("kinds").forEach((name, kind) -> kinds.put(name, new OwnKind(name, kind)));
        return kinds;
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
