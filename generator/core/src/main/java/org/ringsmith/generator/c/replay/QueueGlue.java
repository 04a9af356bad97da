package org.ringsmith.generator.c.replay;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.queue.Context;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.generator.c.CText;
import org.ringsmith.generator.c.Flavor;
import org.ringsmith.generator.c.queue.QueueNames;
import org.ringsmith.generator.ir.Basic;
import org.ringsmith.generator.ir.Field;
import org.ringsmith.generator.ir.Memory;
import org.ringsmith.generator.ir.Part;
import org.ringsmith.generator.ir.Routine;
import org.ringsmith.generator.ir.Struct;
import org.ringsmith.generator.ir.Type;
import org.ringsmith.generator.plan.queue.Verbs;

/** Prints what fills in one {@code struct replay_queue_type}. */
final class QueueGlue {
    private final QueueNames names;
    private final List<Struct> types;
    private final Struct struct;
    private final String role;
    private final CText out;
    private final Context context;
    private final List<Memory> regions;
    private final Map<String, Integer> functions = new HashMap<>();

    QueueGlue(QueueNames names, List<Struct> types, Struct struct, String role, CText out) {
        this.names = names;
        this.types = types;
        this.struct = struct;
        this.role = role;
        this.out = out;
        context = struct.queue().context();
        regions = parts(Memory.class)
                .filter(memory -> memory.kind() != Memory.Kind.STAGING)
                .toList();
    }

    private <T extends Part> Stream<T> parts(Class<T> sort) {
        return struct.parts().stream().filter(sort::isInstance).map(sort::cast);
    }

    /** Returns the order of its settings and regions, and the numbers of its functions. */
    Map<String, Object> print() {
        List<String> settings =
                context.values().stream().map(Context.Value::name).toList();
        printSettings(settings);
        printMeasure();
        printInit();
        printCall();
        return Map.of(
                "number",
                types.indexOf(struct),
                "settings",
                settings,
                "regions",
                regions.stream()
                        .map(region -> Map.of("name", region.name(), "callback", isCallback(region)))
                        .toList(),
                "functions",
                functions);
    }

    private static boolean isCallback(Memory region) {
        return region.kind() == Memory.Kind.CALLBACK;
    }

    private void open(String result, String job, String... parameters) {
        out.function("static", result, role + "_" + job, List.of(parameters));
    }

    private String settingsType() {
        return "struct " + names.ofSettings(context.name(), "");
    }

    private void printSettings(List<String> settings) {
        open("const char *", "settings", "const struct replay_argument *given", settingsType() + " *s");
        out.line("*s = " + names.ofSettings(context.name(), "defaults") + "();");
        for (int i = 0; i < settings.size(); i++) {
            out.when(
                    "given[" + i + "].items",
                    "s->%1$s = (__typeof__(s->%1$s))given[%2$d].number;"
                            .formatted(names.setting(context.name(), settings.get(i)), i));
        }
        out.line("return " + names.ofSettings(context.name(), "check") + "(s);").end();
    }

    private void printMeasure() {
        open("const char *", "measure", "const struct replay_argument *given", "size_t *sizes");
        out.line(settingsType() + " s;")
                .line("struct " + names.of(struct, "sizes") + " needed;")
                .line("const char *broken = " + role + "_settings(given, &s);")
                .line("")
                .when("broken", "return broken;")
                .when(names.of(struct, "get_sizes") + "(&s, &needed)", "return \"a ring would be too large\";");
        regions.forEach(region -> out.line("*sizes++ = needed." + names.of(region) + ";"));
        out.line("*sizes = needed.state;").line("return NULL;").end();
    }

    private void printInit() {
        Map<String, String> resources = new LinkedHashMap<>();
        for (int i = 0; i < regions.size(); i++) {
            Memory region = regions.get(i);
            String memory = "replay_region(q, " + i + ")";
            resources.put(
                    names.of(region),
                    isCallback(region)
                            ? printCallback(i)
                            : region.kind().isRegister() ? "REPLAY_REGISTER(" + memory + ")" : memory);
        }
        parts(Field.class).forEach(field -> {
            Struct held = field.type() instanceof Type.QueueTable table
                    ? table.struct()
                    : field.type() instanceof Type.SharedTable shared ? shared.struct() : null;
            if (held != null && types.contains(held)) {
                resources.put(names.finder(field), printFinder(held));
            } else if (field.type() == Basic.REGISTERED_MEMORY) {
                resources.put("write_registered", "replay_write_registered");
            }
        });
        open("int", "init", "struct replay_queue *q", "const struct replay_argument *given");
        out.line(settingsType() + " s;").open("struct " + names.of(struct, "resources") + " resources = {");
        resources.forEach((member, value) -> out.line("." + member + " = " + value + ","));
        out.line(".state = q->state,")
                .line(".owner = q,")
                .close("};")
                .line("")
                .line(role + "_settings(given, &s);")
                .line("q->key = (uint64_t)s." + names.setting(context.name(), context.key()) + ";")
                .line("return " + names.of(struct, "init") + "(q->generated, &s, &resources"
                        + (struct.routines(Routine.Role.JOIN).findAny().isPresent() ? ", q->cq->generated);" : ");"))
                .end();
    }

    private String printCallback(int region) {
        open("int", "message_" + region, "void *owner", "const void *message", "size_t size");
        out.line("return replay_message(owner, " + region + ", message, size);").end();
        return role + "_message_" + region;
    }

    private String printFinder(Struct held) {
        int type = types.indexOf(held);
        open(names.type(held) + " *", "find_" + type, "void *owner", QueueNames.key(held));
        out.line("return replay_find(owner, &queue_types[" + type + "], key);").end();
        return role + "_find_" + type;
    }

    private void printCall() {
        open("int64_t", "call", "void *q", "unsigned int function", "const struct replay_argument *a");
        out.line("(void)a;").line("switch (function) {");
        for (Routine routine : struct.routines()) {
            String key = key(routine);
            if ("refuse".equals(key)) {
                printCase("invalid", "return " + names.of(routine) + "(q, -EINVAL);");
                printCase("unsupported", "return " + names.of(routine) + "(q, -EOPNOTSUPP);");
            } else if (key != null && routine.earlierVersion().isEmpty()) {
                String call = names.of(routine) + "(" + String.join(", ", arguments(routine)) + ");";
                printCase(key, routine.result() == Basic.VOID ? call + " return 0;" : "return (int64_t)" + call);
            }
        }
        out.line("}").line("return -EINVAL;").end();
    }

    private void printCase(String key, String statements) {
        out.line("case " + functions.size() + ":").line("\t" + statements);
        functions.put(key, functions.size());
    }

    /** What the replayer calls a function, or null if it has no use for it. */
    private static @Nullable String key(Routine routine) {
        return switch (routine.role()) {
            case POST -> "post " + routine.name();
            case POST_LIST -> "list " + routine.name();
            case POST_INLINE -> "inline " + routine.name();
            case ACCESSOR -> "get " + routine.name();
            case SET_OPERAND -> "set " + routine.name();
            case ACTION -> "action " + routine.name();
            case NEXT, PUBLISH, ABORT, NOTE -> routine.name();
            default -> null;
        };
    }

    private static List<String> arguments(Routine routine) {
        List<String> arguments = new ArrayList<>(List.of("q"));
        Iterator<Routine.Parameter> parameters = routine.parameters().iterator();
        while (parameters.hasNext()) {
            String a = "a[" + (arguments.size() - 1) + "]";
            String list = a + ".items, (uint32_t)" + a + ".number";
            Type type = parameters.next().variable().type();
            if (type == Basic.BYTES) {
                // In C the bytes carry their offset and length.
                parameters.next();
                parameters.next();
            }
            arguments.add(
                    switch (type instanceof Type.Named named ? named.code() : type) {
                        case Basic.BOOL -> a + ".number != 0";
                        case Basic.I32 -> "(uint32_t)" + a + ".number";
                        case Basic.I64 -> a + ".number";
                        case Basic.SGES, Basic.INTS -> list;
                        case Basic.BYTES -> "ringsmith_gather(" + list + ")";
                        case Basic.DESTINATION -> "REPLAY_DESTINATION(" + a + ".items)";
                        default -> "(void *)(uintptr_t)" + a + ".items";
                    });
        }
        return arguments;
    }

    /** Prints its row of the table, and what only that needs. With a flavour, the row has that one's adapters. */
    void printRow(CText table, @Nullable Flavor adapters) {
        List<String> jobs = new ArrayList<>(List.of("measure", "init", "call"));
        if (struct.queue() instanceof WorkQueue queue) {
            if (adapters != null) {
                jobs.add(printPost(queue, adapters));
            }
        } else {
            open("const char *", "malformed", "void *q");
            out.line("return ((" + names.type(struct) + " *)q)->malformed;").end();
            jobs.add("malformed");
            if (adapters != null) {
                open("int", "poll", "void *q", "int count", "void *wc");
                out.line("return " + names.of(struct, "poll_cq") + "(q, count, wc"
                                + (adapters == Flavor.KERNEL ? ", replay_qp_of);" : ");"))
                        .end();
                jobs.add("poll");
            }
        }
        table.open("{").line(".size = sizeof(" + names.type(struct) + "),");
        jobs.forEach(job -> table.line("." + job + " = " + role + "_" + job + ","));
        table.close("},");
    }

    private String printPost(WorkQueue queue, Flavor flavor) {
        boolean sends = Verbs.isSend(queue);
        String adapter = sends ? "post_send" : queue.serves() == null ? "post_recv" : "post_srq_recv";
        String post = names.of(struct, adapter) + "(q, wr, &bad)";
        if (Verbs.takesDatagrams(queue)) {
            post = "datagrams ? " + names.of(struct, "post_send_ud") + "(q, wr, &bad, replay_handle_of) : " + post;
        }
        open("int", "post", "void *q", "void *wr", "const void **bad_wr", "bool datagrams");
        out.line((flavor == Flavor.KERNEL ? "const " : "") + (sends ? "verbs_send_wr" : "verbs_recv_wr")
                        + " *bad = NULL;")
                .line("int status = " + post + ";")
                .line("")
                .line("(void)datagrams;")
                .line("*bad_wr = bad;")
                .line("return status;")
                .end();
        return "post";
    }
}
