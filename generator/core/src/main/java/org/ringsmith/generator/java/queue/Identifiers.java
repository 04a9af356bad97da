package org.ringsmith.generator.java.queue;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.generator.NameScope;
import org.ringsmith.generator.ir.Basic;
import org.ringsmith.generator.ir.Memory;
import org.ringsmith.generator.ir.Part;
import org.ringsmith.generator.ir.Program;
import org.ringsmith.generator.ir.Routine;
import org.ringsmith.generator.ir.Settings;
import org.ringsmith.generator.ir.Struct;
import org.ringsmith.generator.ir.Type;
import org.ringsmith.generator.java.names.JavaNames;
import org.ringsmith.generator.java.names.TypeNames;

/** What the classes, fields and methods of a program are called in Java. */
public final class Identifiers {
    /** The protocol's own methods. A kind, member or action of such a name takes an underscore, as it always has. */
    private static final List<String> OWN_METHODS = List.of(
            "publish",
            "abort",
            "enterError",
            "noteError",
            "refuse",
            "next",
            "poll",
            "remove",
            "makeRoom",
            "freed",
            "storeHeld",
            "attach",
            "accept",
            "seek",
            "postSend",
            "postRecv",
            "newBuilder",
            "awaitNext",
            "awaitPoll",
            "regions",
            "malformed",
            "nextFlushed",
            "startFlush");

    private final Program program;
    private final TypeNames types;
    private final Map<Struct, Members> members = new HashMap<>();
    private final Map<String, Map<String, String>> components = new HashMap<>();

    /** The names within one class. */
    public static final class Members {
        private final NameScope fieldScope = new NameScope("context", "regions", "lease");
        private final NameScope methodScope = new NameScope(OWN_METHODS.toArray(String[]::new));
        private final Map<Object, String> fields = new HashMap<>();
        private final Map<Object, String> methods = new HashMap<>();

        /** Of two that want one name, the first keeps it. Users call these names, so the order must stay as it is. */
        private Members(Struct struct) {
            struct.parts().forEach(this::of);
            struct.parts().stream().filter(Members::isCallback).forEach(this::storage);
            struct.direct().fields().forEach(this::of);
            boolean verbs = struct.queue() instanceof CompletionQueue queue
                    && queue.result().builtIn();
            struct.routines().stream()
                    .filter(routine -> routine.role() != Routine.Role.JOIN)
                    .sorted(Comparator.comparing(
                                    (Routine routine) -> !routine.role().posts())
                            .thenComparing(routine -> routine.role() == Routine.Role.CODE && !verbs))
                    .forEach(this::name);
        }

        private void name(Routine routine) {
            String plain = JavaNames.memberName(routine.name());
            boolean described = routine.role().posts()
                    || routine.role() == Routine.Role.ACCESSOR
                    || routine.role() == Routine.Role.ACTION
                    || routine.role() == Routine.Role.SET_OPERAND;
            methods.put(routine, !described && OWN_METHODS.contains(plain) ? plain : of(routine));
        }

        private static boolean isCallback(Part part) {
            return part instanceof Memory memory && memory.kind() == Memory.Kind.CALLBACK;
        }

        public String of(Part part) {
            return fields.computeIfAbsent(part, unused -> newField(part.name()));
        }

        /** The same; but of a callback, the segment that holds its message. */
        String storage(Part part) {
            return isCallback(part)
                    ? fields.computeIfAbsent(List.of(part), unused -> newField(part.name() + "_message"))
                    : of(part);
        }

        public String of(Routine routine) {
            if (routine.general() != null) {
                return of(routine.general());
            }
            return switch (routine.role()) {
                case POST, POST_LIST -> post(routine.name());
                case POST_INLINE -> {
                    String wanted = post(routine.name()) + "Inline";
                    yield methods.computeIfAbsent(List.of(routine.name()), unused -> newMethod(wanted));
                }
                case SET_OPERAND ->
                    methods.computeIfAbsent(routine, unused -> newMethod("set_operand_" + routine.name()));
                default -> methods.computeIfAbsent(routine, unused -> newMethod(routine.name()));
            };
        }

        /** The forms of a kind, and its earlier versions, are overloads. */
        public String post(String kind) {
            return methods.computeIfAbsent(kind, unused -> newMethod(kind));
        }

        public String newField(String wanted) {
            String name = JavaNames.memberName(wanted);
            return fieldScope.claim(fieldScope.isFree(name) ? name : name + 2);
        }

        public String newMethod(String wanted) {
            return methodScope.claim(JavaNames.memberName(wanted));
        }

        boolean isField(String name) {
            return !fieldScope.isFree(name);
        }
    }

    public Identifiers(Program program) {
        this.program = program;
        this.types = new TypeNames(program.device());
        for (Settings context : program.contexts()) {
            NameScope scope = new NameScope("settings", "of");
            components.put(
                    context.name(),
                    context.values().stream()
                            .map(value -> value.setting().name())
                            .collect(Collectors.toMap(name -> name, name -> scope.claim(JavaNames.memberName(name)))));
        }
    }

    public Program program() {
        return program;
    }

    public Members in(Struct struct) {
        return members.computeIfAbsent(struct, Members::new);
    }

    /** The component of a context's record that holds the value. */
    String component(String context, String value) {
        return Objects.requireNonNull(
                Objects.requireNonNull(components.get(context)).get(value));
    }

    public ClassName className(Queue queue) {
        return types.ofRole(queue.name());
    }

    /** The subclass that holds the queue's direct form. */
    ClassName directClass(Queue queue) {
        return types.nested(className(queue), "Direct");
    }

    public ClassName contextOf(Queue queue) {
        return types.ofRole(queue.context().name());
    }

    TypeName type(Type type) {
        return switch (type) {
            case Type.Named named -> types.of(named.enumeration());
            case Type.QueueRef queue -> className(queue.struct().queue());
            case Type.QueueTable table ->
                ArrayTypeName.of(className(table.struct().queue()));
            case Type.SharedTable table ->
                ParameterizedTypeName.get(
                        RuntimeTypes.support("SharedQueues"),
                        className(table.struct().queue()));
            case Basic.TICKETS -> ClassName.get(AtomicLong.class);
            case Basic.REGISTERED_MEMORY -> RuntimeTypes.runtime("RegisteredMemory");
            case Basic.VOID -> TypeName.VOID;
            case Basic.BOOL -> TypeName.BOOLEAN;
            case Basic.I32 -> TypeName.INT;
            case Basic.I64 -> TypeName.LONG;
            case Basic.SGES -> RuntimeTypes.SGE_LIST;
            case Basic.BYTES -> RuntimeTypes.MEMORY_SEGMENT;
            case Basic.DESTINATION -> RuntimeTypes.runtime("Destination");
            case Basic.ADDRESS_HANDLE -> RuntimeTypes.runtime("AddressHandle");
            case Basic.INTS -> ArrayTypeName.of(TypeName.LONG);
            case Basic.SIDE_RING -> RuntimeTypes.support("SideRing");
            case Basic.EARLY_ENDS -> RuntimeTypes.support("EarlyEnds");
            case Basic.SLOT_SET -> ClassName.get(BitSet.class);
            case Basic.FAILED_QUEUES ->
                ParameterizedTypeName.get(ClassName.get(CopyOnWriteArrayList.class), RuntimeTypes.KEYED_QUEUE);
            case Basic.ANY_QUEUE -> RuntimeTypes.KEYED_QUEUE;
        };
    }

    /** Documentation as Javadoc, with a name in backticks set as code. */
    static String javadoc(String doc) {
        return JavaNames.javadoc(doc).replaceAll("`([\\w.]+)`", "{@code $1}");
    }
}
