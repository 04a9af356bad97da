package org.ringsmith.compatibility;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills a release's folder. The script {@code record} runs it with that release's commands on the class path. */
final class Recorder {
    private static final List<String> MANUAL =
            List.of("language", "queues", "work-queues", "completion-queues", "codecs");
    private static final Pattern EXAMPLE = Pattern.compile("(?ms)^```wqe(?: file=(\\S+))?\n(.*?)^```");
    /** A trace that both posts and polls shows the most, and of those the shortest will do. */
    private static final Comparator<String> BEST_TRACE_FIRST = Comparator.comparing(
                    (String trace) -> !(trace.contains("\"post_send\"") && trace.contains("\"poll_cq\"")))
            .thenComparingInt(String::length);

    private final Release release;
    private final Checkout checkout;
    private final Path scratch;

    private Recorder(Release release, Checkout checkout) throws IOException {
        this.release = release;
        this.checkout = checkout;
        scratch = Files.createTempDirectory(Path.of("target"), "record");
    }

    public static void main(String[] arguments) throws Exception {
        Release release = new Release(arguments[0]);
        List<Release> earlier = Release.recorded();
        if (!release.version().matches("\\w[\\w.-]*") || earlier.contains(release)) {
            System.err.println(
                    "record: '" + release.version() + "' is recorded already or is no version; name a new one");
            System.exit(2);
        }
        if (!Files.exists(release.path("inputs"))) {
            Folders.copy(earlier.getLast().path("inputs"), release.path("inputs"));
        }
        new Recorder(release, new Checkout(Path.of(arguments[1]))).recordAll();
        Files.write(Release.CHECKSUMS, Release.checksums(release.folder()), StandardOpenOption.APPEND);
        System.out.println("Recorded " + release.folder().toAbsolutePath());
    }

    private void recordAll() throws Exception {
        copyDevices();
        copyManual();
        recordSurfaces();
        recordPrograms();
        Checkout.succeed("generate", release.path("inputs/before"), "-o", release.path("output-folder"));
        for (Release.Run run : release.runs()) {
            JsonObject answer = run.answer(scratch.resolve(run.name()));
            if (answer.get("status").getAsInt() > 1) {
                throw new IllegalStateException("the release cannot run: " + run.commandLine());
            }
            Folders.write(run.answerFile(), answer + "\n");
        }
    }

    private void copyDevices() throws IOException {
        Path devices = checkout.root().resolve("examples/devices");
        Map<String, String> traces = new HashMap<>();
        for (String file : Folders.files(devices)) {
            if (file.matches("[^/]+/[^/]+\\.wqe")) {
                Folders.write(release.path("devices/" + file), Files.readString(devices.resolve(file)));
            } else if (file.matches("[^/]+/traces/[^/]+\\.json")) {
                String trace = Files.readString(devices.resolve(file));
                String device = JsonParser.parseString(trace)
                        .getAsJsonObject()
                        .get("device")
                        .getAsString();
                String name = file.substring(0, file.lastIndexOf('/') + 1) + device + ".json";
                traces.merge(name, trace, (one, other) -> BEST_TRACE_FIRST.compare(one, other) <= 0 ? one : other);
            }
        }
        for (Map.Entry<String, String> trace : traces.entrySet()) {
            Folders.write(release.path("devices/" + trace.getKey()), trace.getValue());
        }
    }

    private void copyManual() throws IOException {
        for (String page : MANUAL) {
            Matcher example = EXAMPLE.matcher(Files.readString(checkout.root().resolve("docs/" + page + ".md")));
            for (int number = 1; example.find(); number++) {
                String name = example.group(1) == null ? page + "-" + number + ".wqe" : example.group(1);
                Folders.write(release.path("manual/" + name), example.group(2));
            }
        }
    }

    private void recordSurfaces() throws Exception {
        Surface generated = JavaSurface.of(checkout.compile(release.path("devices"), scratch), checkout.runtime());
        Map<String, Surface> surfaces = checkout.surfaces();
        surfaces.put("companions", surfaces.remove("devices").without(generated));
        surfaces.put("generated", generated);
        for (Map.Entry<String, Surface> surface : surfaces.entrySet()) {
            Folders.write(
                    release.path("surfaces/" + surface.getKey() + ".txt"),
                    surface.getValue().text());
        }
    }

    private void recordPrograms() throws IOException, ReflectiveOperationException {
        if (release.programs().isEmpty()) {
            return;
        }
        Path classes = Jdk.compile(release.path("programs"), checkout.classPath(), scratch.resolve("programs"));
        for (Path program : release.programs()) {
            Folders.write(Release.outputOf(program), Jdk.run(program, classes, checkout.classPath()));
        }
    }
}
