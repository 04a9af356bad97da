package org.ringsmith.generator.java.queue;

import com.palantir.javapoet.ClassName;
import java.util.List;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.generator.java.JavaNames;

/** What the generator knows of the verbs library, and of the runtime's types for it. */
final class Verbs {
    static final ClassName POST = runtime("Post");
    static final ClassName SGE_LIST = runtime("SgeList");
    static final ClassName REGIONS = runtime("Regions");
    static final ClassName REGION_SPEC = runtime("RegionSpec");
    static final ClassName RINGS = support("Rings");
    static final ClassName KEYED_QUEUE = support("KeyedQueue");
    static final ClassName SETTINGS = support("Settings");
    static final ClassName MEMORY_SEGMENT = foreign("MemorySegment");

    /** The bools of a send that travel in one {@code int flags}, each at its bit's place in this list. */
    static final List<String> SEND_FLAGS = List.of("fence", "signaled", "solicited");

    private Verbs() {}

    static ClassName runtime(String name) {
        return ClassName.get(JavaNames.RUNTIME_PACKAGE, name);
    }

    /** Named, not referred to: the generator is built for a release in which these are previews. */
    static ClassName foreign(String name) {
        return ClassName.get("java.lang.foreign", name);
    }

    static ClassName device(String name) {
        return ClassName.get(JavaNames.RUNTIME_PACKAGE + ".device", name);
    }

    static ClassName support(String name) {
        return ClassName.get(JavaNames.RUNTIME_PACKAGE + ".support", name);
    }

    static boolean isSend(WorkQueue queue) {
        return queue.requests().builtIn() && queue.requests().name().equals("Send");
    }

    static boolean isRecv(WorkQueue queue) {
        return queue.requests().builtIn() && queue.requests().name().equals("Recv");
    }
}
