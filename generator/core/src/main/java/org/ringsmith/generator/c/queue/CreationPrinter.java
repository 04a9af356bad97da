package org.ringsmith.generator.c.queue;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ringsmith.generator.NameScope;
import org.ringsmith.generator.c.CText;
import org.ringsmith.generator.c.Flavor;
import org.ringsmith.generator.c.queue.Term.Binding;
import org.ringsmith.generator.c.queue.Term.Width;
import org.ringsmith.generator.ir.Basic;
import org.ringsmith.generator.ir.Field;
import org.ringsmith.generator.ir.Memory;
import org.ringsmith.generator.ir.Part;
import org.ringsmith.generator.ir.Routine;
import org.ringsmith.generator.ir.Rows;
import org.ringsmith.generator.ir.Service;
import org.ringsmith.generator.ir.Struct;
import org.ringsmith.generator.ir.Type;
import org.ringsmith.generator.ir.Val;

/** Prints the functions that measure a queue and set it up. */
final class CreationPrinter {
    private static final String LARGEST_REGION = "1ull << 32";
    private static final Set<Type> IN_STATE = Set.of(Basic.SIDE_RING, Basic.EARLY_ENDS, Basic.SLOT_SET);

    private final QueueNames names;
    private final Usage usage;
    private final Struct struct;
    private final Flavor flavor;
    private final CText out;
    private final String context;
    private final String self;
    private final ValPrinter values;

    CreationPrinter(QueueNames names, Usage usage, Struct struct, Flavor flavor, CText out) {
        this.names = names;
        this.usage = usage;
        this.struct = struct;
        this.flavor = flavor;
        this.out = out;
        this.context = struct.queue().context().name();
        this.self = QueueNames.self(struct);
        this.values = new ValPrinter(names, usage, context, "s.", Field.Writer.CREATION);
        values.bind(Val.Var.SELF, Term.atom(self, Width.NONE));
    }

    void print() {
        printSizes();
        printInit();
    }

    private String settingsType() {
        return "struct " + names.ofSettings(context, "");
    }

    private String refusesSettings() {
        return names.ofSettings(context, "check") + "(&s)";
    }

    /** The bytes that a part takes of the state. */
    private Optional<String> stateSize(Part part) {
        if (part instanceof Memory memory && memory.kind() == Memory.Kind.STAGING) {
            return Optional.of(values.wide(memory.byteSize()).text());
        }
        if (part instanceof Rows rows) {
            return Optional.of("ringsmith_padded(" + byteSize(rows) + ")");
        }
        return part instanceof Field field && usage.needs(field) && IN_STATE.contains(field.type())
                ? Optional.of(QueueNames.container(field.type()) + "_size(" + depth(field) + ")")
                : Optional.empty();
    }

    private String byteSize(Rows rows) {
        return "sizeof(" + StructPrinter.rowType(names, rows) + ") * "
                + values.print(rows.count()).atLeast(Binding.UNARY);
    }

    private Term depth(Field container) {
        List<Val> given = ((Val.Use) Objects.requireNonNull(container.initial())).arguments();
        return values.print(given.isEmpty() ? struct.depth() : given.getFirst());
    }

    private void printSizes() {
        out.comment("Returns 0, or -EINVAL if the settings are wrong or a ring would have more than 4 GiB.")
                .function(
                        "int",
                        names.of(struct, "get_sizes"),
                        List.of(
                                "const " + settingsType() + " *settings",
                                "struct " + names.of(struct, "sizes") + " *sizes"))
                .line(settingsType() + " s = *settings;")
                .line("")
                .when(refusesSettings(), "return -EINVAL;");
        List<String> tooLarge = new ArrayList<>();
        for (Memory memory : StructPrinter.memories(struct)) {
            out.code("sizes->" + names.of(memory) + " = " + values.wide(memory.byteSize()) + ";");
            if (memory.kind() == Memory.Kind.RING
                    || memory.name().equals(struct.queue().ring().name())) {
                tooLarge.add("sizes->" + names.of(memory) + " > " + LARGEST_REGION);
            }
        }
        out.line("sizes->state = 0;");
        struct.parts().forEach(part -> stateSize(part).ifPresent(size -> out.code("sizes->state += " + size + ";")));
        out.code(tooLarge.isEmpty() ? "return 0;" : "return " + String.join(" || ", tooLarge) + " ? -EINVAL : 0;")
                .end();
    }

    private void printInit() {
        Optional<Routine> join = struct.routines(Routine.Role.JOIN).findFirst();
        List<String> parameters = new ArrayList<>(List.of(
                names.type(struct) + " *" + self,
                "const " + settingsType() + " *settings",
                "const struct " + names.of(struct, "resources") + " *resources"));
        List<Val.Var> joined = join.stream()
                .flatMap(each -> each.parameters().stream())
                .map(Routine.Parameter::variable)
                .toList();
        NameScope scope = new NameScope(self, "settings", "resources", "s", "sizes", "state");
        for (Val.Var queue : joined) {
            String name = QueueNames.local(queue.name(), scope);
            values.bind(queue, Term.atom(name, Width.NONE));
            parameters.add(names.type(queue.type()) + name);
        }
        out.comment(
                        "Sets the queue up on rings that the device has not used yet.\nReturns 0, or -EINVAL if the settings are wrong or a resource is missing or misaligned.")
                .function("int", names.of(struct, "init"), parameters)
                .line(settingsType() + " s = *settings;")
                .line("struct " + names.of(struct, "sizes") + " sizes;");
        if (struct.parts().stream().anyMatch(part -> stateSize(part).isPresent())) {
            out.line("void *state = resources->state;");
        }
        OpPrinter ops = new OpPrinter(
                names, usage, new Routine("init", Routine.Role.HELPER, Basic.VOID), struct, values, scope);
        CText body = ops.out()
                .line("")
                .when(refusesSettings() + " || " + names.of(struct, "get_sizes") + "(&s, &sizes)", "return -EINVAL;");
        body.when(
                Stream.concat(missing(), joined.stream().map(queue -> "!" + values.print(queue)))
                        .collect(Collectors.joining(" || ")),
                "return -EINVAL;");
        body.line("__builtin_memset(%1$s, 0, sizeof(*%1$s));".formatted(self));
        if (join.isPresent()) {
            body.code(self + "->link.key = "
                            + (struct.key().type() == Basic.I64
                                    ? values.wide(struct.key())
                                    : values.print(struct.key()).narrow())
                            + ";")
                    .line(self + "->link.sort = " + names.sort(struct) + ";");
        }
        if (StructPrinter.callsBack(struct)) {
            body.line(self + "->owner = resources->owner;");
        }
        struct.parts().stream().filter(usage::needs).forEach(part -> start(part, body));
        ops.printBody(struct.creation().ops());
        Optional<String> joining = join.map(routine -> values.print(routine.call(joined.toArray(Val[]::new))) + ";");
        if (join.filter(usage::mayFail).isPresent()) {
            body.code("return " + joining.orElseThrow());
        } else {
            joining.ifPresent(body::code);
            body.line("return 0;");
        }
        ops.appendTo(out);
        out.end();
    }

    private Stream<String> missing() {
        String address = flavor == Flavor.KERNEL ? "unsigned long" : "uintptr_t";
        Stream<String> regions = StructPrinter.memories(struct).stream()
                .map(memory -> memory.kind() == Memory.Kind.CALLBACK
                        ? "!resources->" + names.of(memory)
                        : misplaced(address, names.of(memory), memory.alignment()));
        return Stream.concat(regions, Stream.of(misplaced("uintptr_t", "state", Long.BYTES)));
    }

    private static String misplaced(String address, String name, int alignment) {
        return "!ringsmith_is_placed((%s)resources->%s, sizes.%2$s%s)"
                .formatted(address, name, alignment == Long.BYTES ? "" : " ? " + alignment + " : 0");
    }

    private void start(Part part, CText body) {
        String name = names.of(part);
        String member = self + "->" + name;
        switch (part) {
            case Memory memory
            when memory.kind() == Memory.Kind.STAGING ->
                body.code("%s = (uint8_t *)ringsmith_take(&state, %s);"
                        .formatted(member, values.wide(memory.byteSize())));
            case Memory memory ->
                body.code(member + " = "
                        + (memory.kind() == Memory.Kind.CALLBACK
                                ? ""
                                : "(" + StructPrinter.bytesOf(memory, flavor, "uint8_t") + " *)")
                        + "resources->" + name + ";");
            case Rows rows ->
                body.code("%s = (%s *)ringsmith_take(&state, %s);"
                        .formatted(member, StructPrinter.rowType(names, rows), byteSize(rows)));
            case Field table
            when Usage.listed(table.type()) != null ->
                body.code("%s->%s = resources->%2$s;".formatted(self, names.finder(table)));
            case Field field
            when IN_STATE.contains(field.type()) ->
                body.code("%s_init(&%s, &state, %s);"
                        .formatted(QueueNames.container(field.type()), member, depth(field)));
            case Field field -> {
                Val first = field.initial();
                if (first != null && !(first instanceof Val.Use use && use.service() == Service.CREATE)) {
                    body.code(member + " = " + values.as(first, field.type()) + ";");
                }
            }
        }
        if (usage.needsSizeOf(part)) {
            body.code(
                    part instanceof Rows rows
                            ? self + "->" + names.member(part, "%s_mask") + " = "
                                    + values.as(rows.count().minus(Val.number(1)), Basic.I32) + ";"
                            : self + "->" + names.member(part, "%s_size") + " = "
                                    + stateSize(part).orElse("sizes." + name) + ";");
        }
    }
}
