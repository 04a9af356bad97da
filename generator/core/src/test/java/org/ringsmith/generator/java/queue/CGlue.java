package org.ringsmith.generator.java.queue;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ringsmith.generator.c.queue.QueueNames;
import org.ringsmith.generator.ir.Basic;
import org.ringsmith.generator.ir.Field;
import org.ringsmith.generator.ir.Memory;
import org.ringsmith.generator.ir.Part;
import org.ringsmith.generator.ir.Routine;
import org.ringsmith.generator.ir.Settings;
import org.ringsmith.generator.ir.Struct;
import org.ringsmith.generator.ir.Type;

/** The C functions through which {@code tape.h} reaches generated queues. Each takes its arguments from the tape. */
final class CGlue {
    private final StringBuilder text = new StringBuilder();
    private final Map<Object, Integer> functions = new HashMap<>();
    private final Map<Struct, Integer> sorts = new HashMap<>();

    static List<Memory> memories(Struct struct) {
        return struct.parts().stream()
                .filter(Memory.class::isInstance)
                .map(Memory.class::cast)
                .filter(memory -> memory.kind() != Memory.Kind.STAGING)
                .toList();
    }

    static Settings settings(QueueNames names, Struct struct) {
        return names.program().contexts().stream()
                .filter(context ->
                        context.name().equals(struct.queue().context().name()))
                .findFirst()
                .orElseThrow();
    }

    private int sort(Struct struct) {
        return sorts.computeIfAbsent(struct, _ -> sorts.size() + 1);
    }

    private int function(Object key, Supplier<String> body) {
        if (!functions.containsKey(key)) {
            String statements = body.get();
            text.append("static uint64_t f%s(struct live *l) {\n%s}\n".formatted(functions.size(), statements));
            functions.put(key, functions.size());
        }
        return Objects.requireNonNull(functions.get(key));
    }

    /** The number of the function that creates the queue. */
    int opening(QueueNames names, Struct struct) {
        return function(struct, () -> {
            String context = struct.queue().context().name();
            StringBuilder body =
                    new StringBuilder("struct %s s = %s();\nstruct %s sizes;\nstruct %s r = { .owner = l };\n"
                            .formatted(
                                    names.ofSettings(context, ""),
                                    names.ofSettings(context, "defaults"),
                                    names.of(struct, "sizes"),
                                    names.of(struct, "resources")));
            settings(names, struct)
                    .values()
                    .forEach(value -> body.append("if (take()) s.%s = take();\n"
                            .formatted(names.setting(context, value.setting().name()))));
            body.append("if (%s(&s, &sizes)) return 1;\n".formatted(names.of(struct, "get_sizes")));
            struct.parts().forEach(part -> body.append(resource(names, struct, part)));
            String ender = struct.routines(Routine.Role.JOIN).findAny().isPresent() ? ", lives[take()].queue" : "";
            return body + """
                    r.state = l->state = malloc(sizes.state);
                    l->sort = %s;
                    return %s(l->queue = malloc(sizeof(%s)), &s, &r%s);
                    """.formatted(sort(struct), names.of(struct, "init"), names.type(struct), ender);
        });
    }

    private String resource(QueueNames names, Struct struct, Part part) {
        String helper = "h" + text.length();
        String name = names.of(part);
        return switch (part) {
            case Memory memory when memory.kind() == Memory.Kind.STAGING -> "";
            case Memory memory
            when memory.kind() == Memory.Kind.CALLBACK -> {
                text.append(
                        "static int %s(void *l, const void *message, size_t size) { return keep_message(l, %s, message, size); }\n"
                                .formatted(helper, memories(struct).indexOf(memory) + 1));
                yield "add_region(l, sizes.%1$s);\nr.%1$s = %2$s;\n".formatted(name, helper);
            }
            case Memory memory -> "r.%1$s = add_region(l, sizes.%1$s);\n".formatted(name);
            case Field field
            when field.type() instanceof Type.QueueTable(Struct listed) ->
                finder(names, field, listed, "find_joined(%s)");
            case Field field
            when field.type() instanceof Type.SharedTable(Struct listed) ->
                finder(names, field, listed, "find_shared(l, %s, key)");
            case Field field when field.type() == Basic.REGISTERED_MEMORY -> "r.write_registered = write_registered;\n";
            default -> "";
        };
    }

    private String finder(QueueNames names, Field table, Struct listed, String search) {
        String helper = "h" + text.length();
        text.append("static %s *%s(void *l, %s) { return %s; }\n"
                .formatted(names.type(listed), helper, QueueNames.key(listed), search.formatted(sort(listed))));
        return "r.%s = %s;\n".formatted(names.finder(table), helper);
    }

    /** The number of the function that calls the routine. It gives a narrow result with its sign extended. */
    int calling(QueueNames names, Routine routine) {
        return function(routine, () -> {
            StringBuilder body = new StringBuilder();
            StringJoiner call = new StringJoiner(", ", names.of(routine) + "(", ")").add("l->queue");
            for (int i = 0; i < routine.parameters().size(); i++) {
                Type type = routine.parameters().get(i).variable().type();
                String declaration = switch (type) {
                    case Basic.SGES -> "uint32_t n#; void *a# = take_sges(&n#);";
                    case Basic.INTS -> "uint32_t n#; void *a# = take_ints(&n#);";
                    case Basic.BYTES -> "struct ringsmith_bytes a# = take_bytes();";
                    case Basic.DESTINATION -> "void *a# = take_destination();";
                    case Type.QueueRef cq ->
                        "struct live *cq = &lives[take()]; void *a# = cq->queue; cq->served = l; cq->served_key = %sa0;"
                                .formatted(
                                        routine.parameters()
                                                                .getFirst()
                                                                .variable()
                                                                .type()
                                                        == Basic.I32
                                                ? "(uint32_t)"
                                                : "");
                    default -> "uint64_t a# = take();";
                };
                body.append(declaration.replace("#", Integer.toString(i))).append('\n');
                call.add("a" + i + (declaration.contains("n#") ? ", n" + i : ""));
                i += type == Basic.BYTES ? 2 : 0;
            }
            Type result = routine.result() instanceof Type.Named named ? named.code() : routine.result();
            boolean isVoid = routine.role() == Routine.Role.ABORT
                    || routine.role() == Routine.Role.REMOVE
                    || routine.role() == Routine.Role.NOTE;
            return body
                    + (isVoid
                            ? call + ";\nreturn 0;\n"
                            : "return " + (result == Basic.I64 ? "" : "(int32_t)") + call + ";\n");
        });
    }

    @Override
    public String toString() {
        return text
                + IntStream.range(0, functions.size())
                        .mapToObj(i -> "f" + i)
                        .collect(Collectors.joining(
                                ", ",
                                "int main(void) { static uint64_t (*const all[])(struct live *) = { ",
                                " }; return play(all); }\n"));
    }
}
