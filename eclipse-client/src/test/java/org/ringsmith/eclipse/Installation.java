package org.ringsmith.eclipse;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/** An Eclipse that p2 manages, as a user's is, made from the bundles in target/platform. */
final class Installation {
    private static final Path PLATFORM = Path.of("target/platform").toAbsolutePath();
    private static final String PRODUCT = """
            <product uid="host" application="org.eclipse.ui.ide.workbench" version="1.0.0" includeLaunchers="false">
              <plugins/>
              <configurations>
                <plugin id="org.eclipse.equinox.simpleconfigurator" autoStart="true" startLevel="1"/>
                <plugin id="org.apache.felix.scr" autoStart="true" startLevel="2"/>
                <plugin id="org.eclipse.equinox.common" autoStart="true" startLevel="2"/>
                <plugin id="org.eclipse.equinox.event" autoStart="true" startLevel="2"/>
                <plugin id="org.eclipse.core.runtime" autoStart="true" startLevel="4"/>
              </configurations>
            </product>
            """;

    private final Path scratch;
    private final Path home;

    Installation(Path scratch) throws IOException, InterruptedException {
        this.scratch = scratch;
        home = scratch.resolve("eclipse");
        Path product = Files.writeString(
                scratch.resolve("host.product"),
                PRODUCT.replace("<plugins/>", "<plugins>" + pluginElements() + "</plugins>"));
        // The publisher escapes its locations itself.
        String repository = "file:" + scratch.resolve("repository");
        p2(
                "publisher.FeaturesAndBundlesPublisher",
                "-source",
                PLATFORM,
                "-metadataRepository",
                repository,
                "-artifactRepository",
                repository,
                "-publishArtifacts");
        p2(
                "publisher.ProductPublisher",
                "-productFile",
                product,
                "-metadataRepository",
                repository,
                "-artifactRepository",
                repository,
                "-append",
                "-flavor",
                "tooling",
                "-configs",
                "gtk.linux.x86_64");
        install(repository, "host");
    }

    private static String pluginElements() throws IOException {
        StringBuilder elements = new StringBuilder();
        for (Path jar : bundles()) {
            try (JarFile bundle = new JarFile(jar.toFile())) {
                String name = bundle.getManifest().getMainAttributes().getValue("Bundle-SymbolicName");
                elements.append("<plugin id=\"")
                        .append(name.replaceFirst(";.*", "").strip())
                        .append("\"/>");
            }
        }
        return elements.toString();
    }

    private static List<Path> bundles() throws IOException {
        try (Stream<Path> jars = Files.list(PLATFORM.resolve("plugins"))) {
            return jars.toList();
        }
    }

    void install(String repository, String unit) throws IOException, InterruptedException {
        p2(
                "director",
                "-repository",
                repository,
                "-installIU",
                unit,
                "-destination",
                home,
                "-bundlepool",
                home,
                "-profile",
                "host",
                "-profileProperties",
                "org.eclipse.update.install.features=true",
                "-p2.os",
                "linux",
                "-p2.ws",
                "gtk",
                "-p2.arch",
                "x86_64");
    }

    /** Adds a bundle from a folder, behind p2's back. */
    void addBundle(String name, Path folder) throws IOException {
        Files.writeString(
                home.resolve("configuration/org.eclipse.equinox.simpleconfigurator/bundles.info"),
                name + ",1.0.0," + folder.toUri() + ",4,false\n",
                StandardOpenOption.APPEND);
    }

    /** Each run has a new workspace. */
    void runUnderXvfb(String application, List<String> properties, boolean hideBrowser)
            throws IOException, InterruptedException {
        List<Object> command = new ArrayList<>(List.of("xvfb-run", "-a", "-s", "-screen 0 1600x800x24"));
        if (hideBrowser) {
            command.addAll(List.of("env", "LD_LIBRARY_PATH=" + emptyWebKitLibraries()));
        }
        command.addAll(launch(home, application, properties));
        command.addAll(List.of("-data", Files.createTempDirectory(scratch, "workspace")));
        run(command);
    }

    /** The loader gives up at a file that is no library, and so never gets to the system's. */
    private Path emptyWebKitLibraries() throws IOException {
        Path folder = Files.createTempDirectory(scratch, "libraries");
        for (String name : List.of("libwebkit2gtk-4.0.so.37", "libwebkit2gtk-4.1.so.0")) {
            Files.createFile(folder.resolve(name));
        }
        return folder;
    }

    private void p2(String application, Object... arguments) throws IOException, InterruptedException {
        List<Object> command = launch(PLATFORM, "org.eclipse.equinox.p2." + application, List.of());
        command.addAll(List.of(arguments));
        run(command);
    }

    private static List<Object> launch(Path eclipse, String application, List<String> properties) throws IOException {
        Path launcher = bundles().stream()
                .filter(jar -> jar.getFileName().toString().startsWith("org.eclipse.equinox.launcher"))
                .findFirst()
                .orElseThrow();
        List<Object> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                "-XX:+UseSerialGC",
                "--sun-misc-unsafe-memory-access=allow"));
        command.addAll(properties);
        command.addAll(List.of(
                "-jar",
                launcher,
                "-install",
                eclipse,
                "-configuration",
                eclipse.resolve("configuration"),
                "-nosplash",
                "-consoleLog",
                "-application",
                application));
        return command;
    }

    private static void run(List<Object> command) throws IOException, InterruptedException {
        Path log = Path.of("target/eclipse.log");
        ProcessBuilder builder = new ProcessBuilder(
                        command.stream().map(Object::toString).toList())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().putAll(Map.of("NO_AT_BRIDGE", "1", "GDK_BACKEND", "x11"));
        // Neither Eclipse nor the servers that it starts run long enough to repay the optimising compiler.
        builder.environment().put("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1");
        Process process = builder.start();
        if (!process.waitFor(10, TimeUnit.MINUTES)) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
        int status = process.waitFor();
        assertThat(status)
                .as("status of %s:%n%s", command, Files.readString(log))
                .isZero();
    }
}
