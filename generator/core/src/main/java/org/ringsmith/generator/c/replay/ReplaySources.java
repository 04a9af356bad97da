package org.ringsmith.generator.c.replay;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.generator.GeneratedFile;
import org.ringsmith.generator.c.COptions;
import org.ringsmith.generator.c.CText;
import org.ringsmith.generator.c.Flavor;
import org.ringsmith.generator.c.queue.CQueues;
import org.ringsmith.generator.c.queue.QueueNames;
import org.ringsmith.generator.ir.Struct;
import org.ringsmith.generator.java.ReplayManifest;
import org.ringsmith.generator.plan.queue.DevicePlan;
import org.ringsmith.generator.plan.queue.Ledger;
import org.ringsmith.generator.plan.queue.Verbs;
import org.ringsmith.generator.plan.queue.VerbsQueues;

/** Gathers the headers and the glue of the devices that one program replays. */
public final class ReplaySources {
    /** Keeps a device's names and files apart from the interpreter's, and from those of libc and the kernel. */
    private static final COptions OPTIONS = new COptions("gen", false, "");

    private final Flavor flavor;
    private final boolean withAdapters;
    private final Map<String, String> files = new HashMap<>();
    private int count;

    public ReplaySources(Flavor flavor, boolean withAdapters) {
        this.flavor = flavor;
        this.withAdapters = withAdapters;
    }

    /** Adds a device, and returns its manifest: a tree of maps and lists with the numbers that its glue gives. */
    public Map<String, Object> add(Device device) {
        CQueues generated = new CQueues(device, flavor, OPTIONS);
        List<GeneratedFile> headers = generated.files();
        headers.forEach(header -> files.put(header.path(), header.text()));
        Optional<VerbsQueues> verbs = VerbsQueues.of(
                device.queues(), DevicePlan.of(device.queues()).ledgers().values());
        CText out = new CText()
                .line("#include \"replay.h\"")
                .line(include(headers.getFirst().path()));
        if (verbs.isPresent() && withAdapters) {
            out.line(include("verbs.h"));
        }
        verbs.ifPresent(queues -> out.line(include(generated.path(withAdapters ? "verbs" : "queues"))));
        out.line("");

        Map<String, Object> manifest = ReplayManifest.forAnyTarget(device);
        manifest.put("layouts", new LayoutGlue(generated.layouts(), out).print(device));
        manifest.put(
                "queues",
                verbs.map(queues -> printQueues(queues, generated.names(), out)).orElse(Map.of()));
        manifest.put("datagrams", false);
        verbs.map(VerbsQueues::send).map(Ledger::queue).ifPresent(send -> {
            manifest.put("datagrams", Verbs.takesDatagrams(send));
            manifest.put(
                    "kinds",
                    send.requests().kinds().stream()
                            .collect(Collectors.toMap(Requests.Kind::name, kind -> ReplayManifest.kind(send, kind))));
        });
        out.line("const struct replay_device replay_device_%d = { %s, reach_field };"
                .formatted(count, verbs.isPresent() ? "queue_types" : "NULL"));
        files.put("glue_" + count++ + ".c", out.toString());
        return manifest;
    }

    /** How many devices have been added. A script knows each by its place among them. */
    public int count() {
        return count;
    }

    /** By their names. */
    public Map<String, String> files() {
        CText list = new CText().line(include("replay.h")).line("");
        IntStream.range(0, count).forEach(i -> list.line("extern const struct replay_device replay_device_" + i + ";"));
        list.line("").open("const struct replay_device *const replay_devices[] = {");
        IntStream.range(0, count).forEach(i -> list.line("&replay_device_" + i + ","));
        Map<String, String> all = new HashMap<>(files);
        all.put("devices.c", list.close("};").toString());
        return all;
    }

    private static String include(String path) {
        return "#include \"" + path + "\"";
    }

    private Map<String, Object> printQueues(VerbsQueues verbs, QueueNames names, CText out) {
        Map<String, Queue> roles = new LinkedHashMap<>();
        roles.put("cq", verbs.completions());
        if (verbs.hasTwoKindsOfCq()) {
            roles.put("recv_cq", verbs.recvCompletions());
        }
        Optional.ofNullable(verbs.send()).ifPresent(ledger -> roles.put("send", ledger.queue()));
        Optional.ofNullable(verbs.recv()).ifPresent(ledger -> roles.put("recv", ledger.queue()));
        Optional.ofNullable(verbs.shared()).ifPresent(ledger -> roles.put("srq", ledger.queue()));
        List<Struct> structs =
                roles.values().stream().map(names.program()::struct).toList();
        Map<String, Object> manifest = new HashMap<>();
        CText table = new CText().open("static const struct replay_queue_type queue_types[] = {");
        out.line("static const struct replay_queue_type queue_types[" + structs.size() + "];")
                .line("");
        roles.forEach((role, queue) -> {
            QueueGlue glue = new QueueGlue(names, structs, names.program().struct(queue), role, out);
            manifest.put(role, glue.print());
            glue.printRow(table, withAdapters ? flavor : null);
        });
        out.append(table.close("};").line(""));
        return manifest;
    }
}
