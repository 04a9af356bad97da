package org.ringsmith.generator.c.queue;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.generator.GeneratedFile;
import org.ringsmith.generator.c.CHeader;
import org.ringsmith.generator.c.CNames;
import org.ringsmith.generator.c.COptions;
import org.ringsmith.generator.c.CText;
import org.ringsmith.generator.c.Flavor;
import org.ringsmith.generator.ir.Op;
import org.ringsmith.generator.ir.Program;
import org.ringsmith.generator.ir.Routine;
import org.ringsmith.generator.ir.Struct;
import org.ringsmith.generator.ir.Trees;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.lower.Lowering;
import org.ringsmith.generator.plan.queue.DevicePlan;

/** Turns a device into its C headers: the layouts, and the queues with their support and their verbs adapters. */
public final class CQueues {
    private static final String CONVENTIONS = """
            A function that can fail returns 0 or a negative errno. A request is refused with -ENOMEM if there is
            no room yet, -EINVAL if the device cannot take it, -EOPNOTSUPP if the device lacks its kind, and -EPIPE
            if the queue has been removed. Nothing here locks: one thread may post to a queue while another polls.""";

    private final Flavor flavor;
    private final CHeader layouts;
    private final GeneratedFile layoutFile;
    private final CNames own;
    private final Program program;
    private final QueueNames names;
    private final Usage usage;
    private final Set<Routine> printed = new HashSet<>();

    public CQueues(Device device, Flavor flavor, COptions options) {
        this.flavor = flavor;
        this.layouts = new CHeader(device, flavor, options);
        // The layouts claim their names first, so that a queue takes none from them.
        this.layoutFile = layouts.file();
        this.own = layouts.moreNames();
        this.program = Lowering.lower(device, DevicePlan.of(device.queues()));
        this.names = new QueueNames(program, own);
        this.usage = new Usage(program);
    }

    public CHeader layouts() {
        return layouts;
    }

    public QueueNames names() {
        return names;
    }

    /** The file that holds the {@code queues}, the {@code verbs} adapters or their {@code support}. */
    public String path(String contents) {
        return layouts.stem() + "-" + contents + (flavor == Flavor.KERNEL ? "-kernel.h" : ".h");
    }

    public List<GeneratedFile> files() {
        List<GeneratedFile> files = new ArrayList<>(List.of(layoutFile));
        if (program.structs().isEmpty()) {
            return files;
        }
        files.add(file("support", "RINGSMITH_SUPPORT_H", "What the queues of all devices share.", support()));
        files.add(file("queues", guard("queues"), CONVENTIONS, include("support") + queues()));
        String adapters = new Adapters(names, flavor).print();
        if (!adapters.isEmpty()) {
            String verbs = flavor == Flavor.KERNEL ? "#include <rdma/ib_verbs.h>\n" : "#include <infiniband/verbs.h>\n";
            files.add(file(
                    "verbs",
                    guard("verbs"),
                    "The queues, in the shapes of verbs. The caller locks.",
                    verbs + include("queues") + adapters));
        }
        return files;
    }

    private String guard(String contents) {
        return own.upper("ringsmith_" + contents + "_h");
    }

    private String include(String contents) {
        return "#include \"" + path(contents) + "\"\n\n";
    }

    private GeneratedFile file(String contents, String guard, String doc, String body) {
        String text = flavor == Flavor.KERNEL
                ? body.replaceAll("\\buint(\\d+)_t\\b", "u$1").replaceAll("\\bint(\\d+)_t\\b", "s$1")
                : body;
        return layouts.file(path(contents), guard, text, doc);
    }

    private String support() {
        return Stream.of(flavor == Flavor.KERNEL ? "kernel" : "user", "requests", "memory", "state")
                .map(CQueues::resource)
                .collect(Collectors.joining("\n", "", "\n"));
    }

    private static String resource(String name) {
        try (InputStream in = Objects.requireNonNull(CQueues.class.getResourceAsStream(name + ".h"))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8).replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String queues() {
        CText out = new CText();
        printed.clear();
        program.contexts().forEach(context -> new SettingsPrinter(names, usage, context, out).print());
        Collection<Struct> structs = program.structs().values();
        structs.forEach(struct -> out.line(names.type(struct) + ";"));
        out.line("");
        structs.forEach(struct -> new StructPrinter(names, usage, struct, flavor, out).print());
        for (Struct struct : structs) {
            StructPrinter.tables(struct).forEach(table -> new TablePrinter(names, table, out).print());
        }
        for (Struct struct : structs) {
            struct.routines(Routine.Role.JOIN).forEach(join -> print(join, out));
            printCallees(struct.creation().ops(), out);
            new CreationPrinter(names, usage, struct, flavor, out).print();
            Usage.routines(struct)
                    .filter(routine -> Usage.isPublic(struct, routine) || Usage.isStepBack(routine))
                    .sorted(Routine.READING_ORDER)
                    .forEach(routine -> print(routine, out));
        }
        return out.toString();
    }

    /** C needs a function before those that call it. */
    private void print(Routine routine, CText out) {
        if (usage.needs(routine) && printed.add(routine)) {
            if (routine.role().posts()) {
                print(names.holder(routine).routine(Routine.Role.NOTE, "refuse"), out);
            }
            printCallees(Usage.body(routine), out);
            new FunctionPrinter(names, usage, routine).print(out);
        }
    }

    private void printCallees(List<Op> ops, CText out) {
        Trees.parts(ops).forEach(part -> {
            if (part instanceof Val.Call call) {
                print(call.routine(), out);
            }
        });
    }
}
