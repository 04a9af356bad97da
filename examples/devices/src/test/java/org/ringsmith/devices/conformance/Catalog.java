package org.ringsmith.devices.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.generator.GeneratedFile;
import org.ringsmith.generator.java.JavaGenerator;
import org.ringsmith.generator.java.ReplayManifest;
import org.ringsmith.generator.java.names.JavaNames;
import org.ringsmith.replay.DeviceClasses;
import org.ringsmith.replay.SourceCompiler;
import org.ringsmith.runtime.Driver;

/** The example devices, whose classes the build has generated, and the made-up one, which is compiled here. */
final class Catalog {
    static final Path ROOT = Path.of(System.getProperty("ringsmith.root"));
    static final String MADE_UP = "acme";

    private static final Path EXAMPLES = ROOT.resolve("examples/devices");
    private static final Map<String, Device> DEVICES = load();
    private static final Map<String, ClassLoader> LOADERS = new HashMap<>();

    /** Making one plans the device's queues, which takes longer than replaying a trace. */
    private static final Map<String, Map<String, Object>> MANIFESTS = new ConcurrentHashMap<>();

    private Catalog() {}

    static DeviceClasses classes(String device) {
        return new DeviceClasses(
                MANIFESTS.computeIfAbsent(device, _ -> ReplayManifest.of(DEVICES.get(device))), loader(device));
    }

    static Driver driver(String device, ClassLoader loader) {
        try {
            String name = JavaNames.deviceClass(DEVICES.get(device), "Driver").reflectionName();
            return (Driver) loader.loadClass(name).getConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    static synchronized ClassLoader loader(String device) {
        if (!device.equals(MADE_UP)) {
            return Catalog.class.getClassLoader();
        }
        return LOADERS.computeIfAbsent(
                device,
                _ -> SourceCompiler.compile(JavaGenerator.generate(DEVICES.get(device)).stream()
                        .collect(Collectors.toMap(GeneratedFile::path, GeneratedFile::text))));
    }

    /** The devices that take verbs requests. */
    static Stream<String> verbsDevices() {
        return DEVICES.values().stream()
                .filter(device -> device.queues().workQueues().stream()
                        .anyMatch(queue -> queue.requests().builtIn()))
                .map(Device::name);
    }

    /** The files below examples/devices that match a glob. */
    static List<Path> files(String glob) {
        var matcher = EXAMPLES.getFileSystem().getPathMatcher("glob:" + glob);
        try (Stream<Path> all = Files.walk(EXAMPLES, 3)) {
            return all.filter(file -> matcher.matches(EXAMPLES.relativize(file)))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Map<String, Device> load() {
        Path madeUp = EXAMPLES.resolve("src/test/resources/org/ringsmith/devices/conformance/acme.wqe");
        Analysis analysis = new Descriptions()
                .analyze(Stream.concat(files("*/*.wqe").stream(), Stream.of(madeUp))
                        .toList());
        assertThat(analysis.hasErrors()).as("%s", analysis.findings()).isFalse();
        return analysis.devices().stream().collect(Collectors.toMap(Device::name, device -> device));
    }
}
