package org.ringsmith.dsl.decode;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.model.device.Device;

/** The example devices. */
final class Examples {
    private static final Path FOLDER = Path.of(System.getProperty("ringsmith.root"), "examples/devices");
    private static final Map<String, List<Device>> LOADED = new HashMap<>();

    private Examples() {}

    static synchronized List<Device> in(String folder) {
        return LOADED.computeIfAbsent(
                folder,
                name -> new Descriptions()
                        .analyze(List.of(FOLDER.resolve(name + "/" + name + ".wqe")))
                        .devices());
    }

    static Device named(String name) {
        return in(name).getFirst();
    }

    static List<Device> all() throws IOException {
        try (Stream<Path> folders = Files.list(FOLDER)) {
            return folders.map(folder -> folder.getFileName().toString())
                    .filter(name -> Files.exists(FOLDER.resolve(name + "/" + name + ".wqe")))
                    .sorted()
                    .flatMap(name -> in(name).stream())
                    .toList();
        }
    }
}
