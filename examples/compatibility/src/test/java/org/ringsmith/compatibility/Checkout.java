package org.ringsmith.compatibility;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ringsmith.cli.Commands;

/** A built tree of Ringsmith's sources. Its commands are those on this JVM's class path. */
record Checkout(Path root) {
    /** The runtime modules and the example devices. */
    List<Path> classPath() {
        return List.of(classes("runtime/core"), classes("runtime/uverbs"), classes("examples/devices"));
    }

    List<Path> runtime() {
        return List.of(classes("runtime/core"));
    }

    /** The surfaces, by the names of their recorded files. */
    Map<String, Surface> surfaces() throws Exception {
        Map<String, Surface> surfaces = new LinkedHashMap<>();
        surfaces.put("runtime", JavaSurface.of(classes("runtime/core"), List.of()));
        surfaces.put("uverbs", JavaSurface.of(classes("runtime/uverbs"), runtime()));
        surfaces.put("devices", JavaSurface.of(classes("examples/devices"), classPath()));
        surfaces.put("commands", ToolSurface.ofCommands());
        surfaces.put(
                "plugin", ToolSurface.ofPlugin(classes("generator/maven-plugin").resolve("META-INF/maven/plugin.xml")));
        return surfaces;
    }

    /** Generates Java below a scratch folder, compiles it, and returns the folder of its classes. */
    Path compile(Path descriptions, Path scratch) throws IOException {
        Path sources = scratch.resolve("sources");
        succeed("generate", descriptions, "-o", sources);
        return Jdk.compile(sources, runtime(), scratch.resolve("classes"));
    }

    /** Adds the runtime to a folder of generated classes. */
    List<Path> classPathWith(Path generated) {
        List<Path> classPath = new ArrayList<>(runtime());
        classPath.add(generated);
        return classPath;
    }

    static Commands.Result run(Object... arguments) {
        return Commands.run(Stream.of(arguments).map(String::valueOf).toList());
    }

    static void succeed(Object... arguments) {
        Commands.Result result = run(arguments);
        if (result.status() != 0) {
            throw new AssertionError(
                    List.of(arguments) + " exits " + result.status() + ":\n" + result.out() + result.err());
        }
    }

    private Path classes(String module) {
        return root.resolve(module).resolve("target/classes");
    }
}
