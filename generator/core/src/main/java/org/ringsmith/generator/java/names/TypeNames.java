package org.ringsmith.generator.java.names;

import com.palantir.javapoet.ClassName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.device.Device;

/** The classes of one device's declarations. They differ by more than case, since each is a file. */
public final class TypeNames {
    private static final List<String> DEVICE_ROLES = List.of("Driver", "Device", "Simulator", "Loopback", "Constants");

    private record Declaration(String kind, String name) {}

    private final String packageName;
    private final Map<Declaration, String> names = new HashMap<>();
    private final Set<String> simpleNames = new HashSet<>();

    public TypeNames(Device device) {
        this(device, declarations(device));
    }

    /** Contexts and queues choose first, so their classes can be told without naming every other declaration. */
    static ClassName ofRole(Device device, String name) {
        return new TypeNames(device, List.of()).ofRole(name);
    }

    private TypeNames(Device device, List<Declaration> declarations) {
        packageName = JavaNames.packageName(device);
        List<String> roles = new ArrayList<>();
        device.queues().contexts().forEach(context -> roles.add(context.name()));
        device.queues().workQueues().forEach(queue -> roles.add(queue.name()));
        device.queues().completionQueues().forEach(queue -> roles.add(queue.name()));
        // The imported word type of this name would obscure a class.
        Set<String> files = new HashSet<>(Set.of(folded("U8")));
        DEVICE_ROLES.forEach(role -> files.add(folded(JavaNames.deviceClassName(device, role))));
        roles.stream()
                .sorted()
                .forEach(role -> claim(new Declaration("role", role), JavaNames.deviceClassName(device, role), files));
        declarations.forEach(declaration -> claim(declaration, JavaNames.typeName(declaration.name()), files));
    }

    private static List<Declaration> declarations(Device device) {
        List<Declaration> declarations = new ArrayList<>();
        device.layouts().forEach(layout -> declarations.add(new Declaration("layout", layout.name())));
        device.enums().forEach(codes -> declarations.add(new Declaration("codes", codes.name())));
        device.errors().forEach(table -> declarations.add(new Declaration("codes", table.name())));
        device.maps().forEach(map -> declarations.add(new Declaration("map", map.name())));
        // Who keeps a contested name must not depend on the order of declaration.
        declarations.sort(Comparator.comparing(Declaration::name));
        return declarations;
    }

    private void claim(Declaration declaration, String wanted, Set<String> files) {
        String name = wanted;
        while (!files.add(folded(name))) {
            name += "_";
        }
        names.put(declaration, name);
        simpleNames.add(name);
    }

    /** The class of a context or a queue. */
    public ClassName ofRole(String name) {
        return declared("role", name);
    }

    public ClassName of(Layout layout) {
        return declared("layout", layout.name());
    }

    public ClassName of(Enumeration codes) {
        return codes.builtIn()
                ? ClassName.get(JavaNames.RUNTIME_PACKAGE, codes.name())
                : declared("codes", codes.name());
    }

    public ClassName of(Mapping mapping) {
        return declared("map", mapping.name());
    }

    public boolean declares(String simpleName) {
        return simpleNames.contains(simpleName);
    }

    /** A name for a nested class that neither equals nor hides one of the package's classes. */
    public ClassName nested(ClassName outer, String wanted) {
        String name = wanted;
        while (declares(name)) {
            name += "_";
        }
        return outer.nestedClass(name);
    }

    private ClassName declared(String kind, String name) {
        return ClassName.get(packageName, names.getOrDefault(new Declaration(kind, name), JavaNames.typeName(name)));
    }

    private static String folded(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
