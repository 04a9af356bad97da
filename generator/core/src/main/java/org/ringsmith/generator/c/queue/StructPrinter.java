package org.ringsmith.generator.c.queue;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.generator.c.CText;
import org.ringsmith.generator.c.Flavor;
import org.ringsmith.generator.ir.Basic;
import org.ringsmith.generator.ir.Field;
import org.ringsmith.generator.ir.Memory;
import org.ringsmith.generator.ir.Part;
import org.ringsmith.generator.ir.Routine;
import org.ringsmith.generator.ir.Rows;
import org.ringsmith.generator.ir.Struct;
import org.ringsmith.generator.ir.Type;
import org.ringsmith.generator.ir.Val;

/** Prints the structs of one queue: itself, the sizes that it needs, and what its caller supplies. */
final class StructPrinter {
    private final QueueNames names;
    private final Usage usage;
    private final Struct struct;
    private final Flavor flavor;
    private final CText out;

    StructPrinter(QueueNames names, Usage usage, Struct struct, Flavor flavor, CText out) {
        this.names = names;
        this.usage = usage;
        this.struct = struct;
        this.flavor = flavor;
        this.out = out;
    }

    static List<Memory> memories(Struct struct) {
        return struct.parts().stream()
                .filter(Memory.class::isInstance)
                .map(Memory.class::cast)
                .filter(memory -> memory.kind() != Memory.Kind.STAGING)
                .toList();
    }

    /** Its tables of work queues. */
    static List<Field> tables(Struct struct) {
        return struct.parts().stream()
                .flatMap(part -> part instanceof Field field && Usage.listed(field.type()) != null
                        ? Stream.of(field)
                        : Stream.empty())
                .toList();
    }

    static boolean isLinked(Struct struct) {
        return struct.routines(Routine.Role.JOIN).findAny().isPresent();
    }

    static boolean callsBack(Struct struct) {
        return struct.queue() instanceof CompletionQueue
                || memories(struct).stream().anyMatch(memory -> memory.kind() == Memory.Kind.CALLBACK);
    }

    static String rowType(QueueNames names, Rows rows) {
        return rows.columns().size() == 1 ? names.type(rows.type()).strip() : "struct " + names.helper(rows, "%s_row");
    }

    /** Without its star. */
    static String bytesOf(Memory memory, Flavor flavor, String type) {
        return !memory.kind().isRegister() ? type : flavor == Flavor.KERNEL ? type + " __iomem" : "volatile " + type;
    }

    void print() {
        printSizes();
        printResources();
        for (Part part : struct.parts()) {
            if (part instanceof Rows rows && rows.columns().size() > 1) {
                out.open(rowType(names, rows) + " {");
                rows.columns()
                        .forEach(column -> out.line(names.type(rows.type()) + ValPrinter.column(rows, column) + ";"));
                out.close("};").line("");
            }
        }
        out.comment(struct.queue().origin().doc(), "Only its functions may change it, and it must not move.")
                .open(names.type(struct) + " {");
        if (isLinked(struct)) {
            out.line("struct ringsmith_link link;");
        }
        if (callsBack(struct)) {
            out.line("void *owner;");
        }
        if (struct.queue() instanceof CompletionQueue) {
            out.comment("Why the last malformed completion was refused.").line("const char *malformed;");
        }
        Usage.parts(struct).stream()
                .filter(usage::needs)
                .sorted(Comparator.comparingInt(StructPrinter::place))
                .forEach(this::member);
        out.close("};").line("");
    }

    /** What each thread writes lies together, and what is large comes last. */
    private static int place(Part part) {
        if (!(part instanceof Field field)) {
            return -1;
        }
        return field.type() == Basic.SGES || Usage.listed(field.type()) != null
                ? Integer.MAX_VALUE
                : List.of(Field.Writer.values()).indexOf(field.writer());
    }

    private void printSizes() {
        out.comment("How many bytes each of the resources must have.")
                .open("struct " + names.of(struct, "sizes") + " {");
        memories(struct).forEach(memory -> out.line("size_t " + names.of(memory) + ";"));
        out.line("size_t state;").close("};").line("");
    }

    private void printResources() {
        out.comment("What the caller supplies, and keeps for as long as it uses the queue.")
                .open("struct " + names.of(struct, "resources") + " {");
        for (Memory memory : memories(struct)) {
            if (memory.kind() == Memory.Kind.CALLBACK) {
                out.comment("Hands a message to the device. Returns 0 or a negative errno.")
                        .code(callback(memory));
            } else {
                out.line(bytesOf(memory, flavor, "void") + " *" + names.of(memory) + ";");
            }
        }
        for (Field table : tables(struct)) {
            out.comment(
                            table.type() instanceof Type.SharedTable
                                    ? "Gives the queue that serves that key on this completion queue, or NULL. Optional."
                                    : "Gives the queue with that key, or NULL. It is needed once such a queue completes here.")
                    .code(finder(table));
        }
        if (struct.parts().stream()
                .anyMatch(part -> part instanceof Field field && field.type() == Basic.REGISTERED_MEMORY)) {
            out.comment("Copies the data of a completion to a buffer of its request. Optional.")
                    .line("ringsmith_writer *write_registered;");
        }
        out.comment("The host's own memory, which the device never sees.")
                .line("void *state;")
                .comment("The first argument of each function here.")
                .line("void *owner;")
                .comment("Set it if no register is mapped as write-combining, to save the barriers for that.")
                .line("bool no_combining;")
                .close("};")
                .line("");
    }

    private String callback(Memory memory) {
        return "int (*" + names.of(memory) + ")(void *owner, const void *message, size_t size);";
    }

    private String finder(Field table) {
        return names.type(table.type()) + "(*" + names.finder(table) + ")(void *owner, " + QueueNames.key(table) + ");";
    }

    private void member(Part part) {
        String name = names.of(part);
        switch (part) {
            case Field table
            when table.type() instanceof Type.QueueTable ->
                out.code(finder(table))
                        .line(names.type(table.type()) + names.member(table, "last_of_%s") + ";")
                        .line(names.type(table.type()) + name + "[RINGSMITH_CACHED_QUEUES];");
            case Field table
            when table.type() instanceof Type.SharedTable ->
                out.code(finder(table)).line("struct ringsmith_served " + name + "[RINGSMITH_CACHED_QUEUES];");
            case Field field ->
                out.comment(field.doc())
                        .line((field.type() == Basic.SGES ? "struct ringsmith_filtered " : names.type(field.type()))
                                + name + ";");
            case Rows rows -> out.line(rowType(names, rows) + " *" + name + ";");
            case Memory memory
            when memory.kind() == Memory.Kind.CALLBACK ->
                out.code(callback(memory))
                        .line("uint8_t " + names.member(memory, "%s_message") + "["
                                + ((Val.Const) memory.byteSize()).value() + "];");
            case Memory memory -> out.line(bytesOf(memory, flavor, "uint8_t") + " *" + name + ";");
        }
        if (usage.needsSizeOf(part)) {
            out.line(
                    part instanceof Rows
                            ? "uint32_t " + names.member(part, "%s_mask") + ";"
                            : "uint64_t " + names.member(part, "%s_size") + ";");
        }
    }
}
