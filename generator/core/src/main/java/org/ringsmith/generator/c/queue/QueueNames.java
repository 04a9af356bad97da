package org.ringsmith.generator.c.queue;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.Versioned;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.generator.NameScope;
import org.ringsmith.generator.c.CNames;
import org.ringsmith.generator.ir.Basic;
import org.ringsmith.generator.ir.Field;
import org.ringsmith.generator.ir.Memory;
import org.ringsmith.generator.ir.Part;
import org.ringsmith.generator.ir.Program;
import org.ringsmith.generator.ir.Routine;
import org.ringsmith.generator.ir.Settings;
import org.ringsmith.generator.ir.Struct;
import org.ringsmith.generator.ir.Type;
import org.ringsmith.generator.plan.queue.Geometry;

/** What the structs, members and functions of a program are called in C. */
public final class QueueNames {
    /** The members that every queue, or its resources, may have. */
    private static final String[] OWN_MEMBERS = {
        "link", "owner", "state", "malformed", "no_combining", "write_registered"
    };

    /** What no kind, member or action may take from the protocol. */
    private static final List<String> OWN_FUNCTIONS = List.of("""
            init get_sizes sizes resources publish abort refuse enter_error reset_operands serve next remove append_wr
            append_wr_ud post_send post_send_ud post_recv post_srq_recv poll_cq read_wc""".split("\\s+"));

    private final Program program;
    private final CNames names;
    private final Map<Routine, String> functions = new HashMap<>();
    private final Map<Struct, NameScope> memberScopes = new HashMap<>();
    private final Map<List<Object>, String> members = new HashMap<>();
    private final Map<Object, Struct> holders = new HashMap<>();
    private final Map<List<String>, String> settings = new HashMap<>();

    /** Of two that want one name, the first keeps it. Users call these names, so the order must stay as it is. */
    QueueNames(Program program, CNames names) {
        this.program = program;
        this.names = names;
        for (Settings context : program.contexts()) {
            NameScope scope = new NameScope();
            Versioned.oldestFirst(context.values()).stream()
                    .map(value -> value.setting().name())
                    .forEach(name -> settings.put(List.of(context.name(), name), local(name, scope)));
            List.of("", "defaults", "check").forEach(role -> ofSettings(context.name(), role));
        }
        for (Struct struct : program.structs().values()) {
            type(struct);
            OWN_FUNCTIONS.forEach(role -> of(struct, role));
            Stream.concat(Usage.parts(struct).stream(), Usage.routines(struct))
                    .forEach(each -> holders.put(each, struct));
            Usage.parts(struct).stream()
                    .sorted(Comparator.comparing(part -> !(part instanceof Memory)))
                    .forEach(this::of);
        }
        for (boolean isPublic : List.of(true, false)) {
            program.structs()
                    .values()
                    .forEach(struct -> Usage.routines(struct)
                            .filter(routine -> Usage.isPublic(struct, routine) == isPublic)
                            .sorted(Comparator.comparing((Routine routine) ->
                                            !Usage.original(routine).isStandard())
                                    .thenComparingInt(routine -> version(struct, routine)))
                            .forEach(routine -> functions.put(routine, name(struct, routine))));
        }
    }

    /** A member, a parameter or a local. The kernel has types with short names. */
    static String local(String name, NameScope scope) {
        String snake = CNames.snake(name);
        return snake.matches("[us](8|16|32|64)|uintptr_t|ringsmith_.*")
                ? scope.claim(snake + "_")
                : CNames.local(name, scope);
    }

    private String name(Struct struct, Routine routine) {
        if (!Usage.offered(struct, routine).equals(routine)) {
            return names.fresh(struct.queue().name(), routine.name(), "in_general");
        }
        String plain = switch (routine.role()) {
            case POST_LIST -> routine.name() + "_list";
            case POST_INLINE -> routine.name() + "_inline";
            case SET_OPERAND -> "set_" + routine.name();
            default -> routine.name();
        };
        boolean isOwn = switch (routine.role()) {
            case NEXT, PUBLISH, ABORT, NOTE, REMOVE -> true;
            default -> false;
        };
        int version = version(struct, routine);
        return isOwn
                ? of(struct, plain)
                : names.fresh(struct.queue().name(), version == Versioned.FIRST ? plain : plain + "_v" + version);
    }

    /** C has no overloads, so the first signature of a request keeps the plain name. */
    private static int version(Struct struct, Routine routine) {
        return routine.earlierVersion()
                .orElseGet(() -> routine.role().posts() && hasEarlier(struct, routine)
                        ? Declared.of(struct, routine).stream()
                                .mapToInt(Variable::since)
                                .max()
                                .orElseThrow()
                        : Versioned.FIRST);
    }

    private static boolean hasEarlier(Struct struct, Routine routine) {
        return struct.routines(routine.role())
                .anyMatch(other -> other.name().equals(routine.name())
                        && other.earlierVersion().isPresent());
    }

    public Program program() {
        return program;
    }

    public String type(Struct struct) {
        return "struct " + names.lower(struct.queue().name());
    }

    /** One of the functions or tags that every queue of a sort has, such as {@code init} or {@code resources}. */
    public String of(Struct struct, String role) {
        return names.lower(struct.queue().name(), role);
    }

    /** What users call for a routine. */
    public String of(Routine routine) {
        return exactly(Usage.offered(holder(routine), routine));
    }

    String exactly(Routine routine) {
        return Objects.requireNonNull(functions.get(routine), routine.name());
    }

    /** A member of the queue; and, for a region, of its sizes and its resources. */
    public String of(Part part) {
        return member(part, "%s");
    }

    /** The resource through which a completion queue finds the queues of that table. */
    public String finder(Field table) {
        return member(
                table,
                "find",
                "find_"
                        + Objects.requireNonNull(Usage.listed(table.type()))
                                .queue()
                                .name());
    }

    /** The declaration of a key of those queues. */
    public static String key(Struct struct) {
        return Geometry.hasWideKey((WorkQueue) struct.queue()) ? "uint64_t key" : "uint32_t key";
    }

    static String key(Field table) {
        return key(Objects.requireNonNull(Usage.listed(table.type())));
    }

    /** A further member that goes with a part. */
    String member(Part part, String pattern) {
        return member(part, pattern, pattern.formatted(part.name()));
    }

    private String member(Part part, String role, String wanted) {
        return members.computeIfAbsent(
                List.of(part, role),
                key -> local(wanted, memberScopes.computeIfAbsent(holder(part), struct -> new NameScope(OWN_MEMBERS))));
    }

    /** A function or a tag that serves a part. */
    String helper(Part part, String pattern) {
        return names.lowerFor(List.of(part, pattern), holder(part).queue().name(), pattern.formatted(part.name()));
    }

    /** The queue that has a part or a routine. */
    Struct holder(Object member) {
        return Objects.requireNonNull(holders.get(member));
    }

    /** The tag of a context's settings if the role is empty, or else its function {@code defaults} or {@code check}. */
    public String ofSettings(String context, String role) {
        return role.isEmpty() ? names.lower(context, "settings") : names.lower(context, "settings", role);
    }

    public String setting(String context, String value) {
        return Objects.requireNonNull(settings.get(List.of(context, value)));
    }

    /** The number that tells this sort of work queue from the device's others. */
    String sort(Struct struct) {
        return List.copyOf(program.structs().values()).indexOf(struct) + " /* "
                + struct.queue().name() + " */";
    }

    static String self(Struct struct) {
        return struct.queue() instanceof CompletionQueue ? "cq" : "q";
    }

    /** Ends with a space or a star, so that a name can follow. */
    String type(Type type) {
        return switch (type) {
            case Type.Named named -> type(named.code());
            case Type.QueueRef queue -> type(queue.struct()) + " *";
            case Type.QueueTable table -> type(table.struct()) + " *";
            case Type.SharedTable table -> type(table.struct()) + " *";
            case Basic.TICKETS -> "uint64_t ";
            case Basic.REGISTERED_MEMORY -> "struct ringsmith_registered ";
            case Basic.VOID -> "void ";
            case Basic.BOOL -> "bool ";
            case Basic.I32 -> "uint32_t ";
            case Basic.I64 -> "uint64_t ";
            case Basic.SGES -> "const struct ringsmith_sge *";
            case Basic.INTS -> "const uint64_t *";
            case Basic.BYTES -> "const uint8_t *";
            case Basic.DESTINATION -> "const struct ringsmith_destination *";
            case Basic.ADDRESS_HANDLE -> "const void *";
            case Basic.ANY_QUEUE -> "struct ringsmith_link *";
            case Basic.FAILED_QUEUES -> "struct ringsmith_failed ";
            case Basic.SIDE_RING, Basic.EARLY_ENDS, Basic.SLOT_SET -> "struct " + container(type) + " ";
        };
    }

    /** The tag of a container that takes room in a queue's state, which also starts the names of its functions. */
    static String container(Type type) {
        return "ringsmith_" + type.toString().toLowerCase(Locale.ROOT);
    }
}
