package org.ringsmith.generator.java.queue;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import java.util.Map;
import javax.lang.model.element.Modifier;
import org.ringsmith.generator.java.names.JavaNames;

/** The classes that generated queues use. */
public final class RuntimeTypes {
    public static final ClassName POST = runtime("Post");
    public static final ClassName REGIONS = runtime("Regions");
    static final ClassName SGE_LIST = runtime("SgeList");
    static final ClassName REGION_SPEC = runtime("RegionSpec");
    public static final ClassName RINGS = support("Rings");
    static final ClassName KEYED_QUEUE = support("KeyedQueue");
    static final ClassName SETTINGS = support("Settings");
    static final ClassName MEMORY_SEGMENT = foreign("MemorySegment");
    public static final TypeName SETTINGS_MAP = ParameterizedTypeName.get(Map.class, String.class, Long.class);

    private RuntimeTypes() {}

    public static ClassName runtime(String name) {
        return ClassName.get(JavaNames.RUNTIME_PACKAGE, name);
    }

    /** Named, not referred to: the generator is built for a release in which these are previews. */
    static ClassName foreign(String name) {
        return ClassName.get("java.lang.foreign", name);
    }

    public static ClassName device(String name) {
        return ClassName.get(JavaNames.RUNTIME_PACKAGE + ".device", name);
    }

    static ClassName support(String name) {
        return ClassName.get(JavaNames.RUNTIME_PACKAGE + ".support", name);
    }

    /** The start of a public method that a runtime interface declares. */
    public static MethodSpec.Builder override(String name) {
        return MethodSpec.methodBuilder(name).addAnnotation(Override.class).addModifiers(Modifier.PUBLIC);
    }
}
