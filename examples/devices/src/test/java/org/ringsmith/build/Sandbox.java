package org.ringsmith.build;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A project outside the checkout, in a folder with a space, and a local repository that holds what this build made. */
final class Sandbox {
    static final Path ROOT = Path.of(System.getProperty("ringsmith.root"));
    static final String VERSION = System.getProperty("ringsmith.version");

    private static final Map<String, String> MODULES = Map.of(
            "ringsmith-runtime",
            "runtime/core",
            "ringsmith-dsl",
            "dsl/core",
            "ringsmith-diff",
            "dsl/diff",
            "ringsmith-generator",
            "generator/core",
            "ringsmith-maven-plugin",
            "generator/maven-plugin",
            "ringsmith-devices",
            "examples/devices");

    record Result(int status, String output) {
        String succeeded() {
            assertThat(status).withFailMessage(output).isZero();
            return output;
        }

        String failed() {
            assertThat(status).withFailMessage(output).isNotZero();
            return output;
        }
    }

    private final Path folder;
    private final Path project;

    /** Starts with a copy of the consumer example. */
    Sandbox(Path folder) throws IOException {
        this.folder = folder;
        this.project = folder.resolve("my project");
        install("org.ringsmith", "ringsmith-parent", VERSION, ROOT.resolve("pom.xml"));
        for (Map.Entry<String, String> module : MODULES.entrySet()) {
            Path base = ROOT.resolve(module.getValue());
            install("org.ringsmith", module.getKey(), VERSION, base.resolve("pom.xml"));
            install(
                    "org.ringsmith",
                    module.getKey(),
                    VERSION,
                    base.resolve("target/" + module.getKey() + "-" + VERSION + ".jar"));
        }
        Path example = ROOT.resolve("examples/consumer");
        write("pom.xml", Files.readString(example.resolve("pom.xml")));
        try (Stream<Path> files = Files.walk(example.resolve("src"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                write(example.relativize(file).toString(), Files.readString(file));
            }
        }
    }

    void install(String group, String artifact, String version, Path file) throws IOException {
        Path place = folder.resolve("repository")
                .resolve(group.replace('.', '/'))
                .resolve(artifact)
                .resolve(version);
        String name = artifact + "-" + version + (file.toString().endsWith(".jar") ? ".jar" : ".pom");
        Files.copy(file, Files.createDirectories(place).resolve(name), StandardCopyOption.REPLACE_EXISTING);
    }

    Path file(String path) {
        return project.resolve(path);
    }

    void write(String path, String text) throws IOException {
        Files.createDirectories(file(path).getParent());
        Files.writeString(file(path), text);
    }

    void edit(String path, String from, String to) throws IOException {
        String text = Files.readString(file(path));
        assertThat(text).contains(from);
        write(path, text.replace(from, to));
    }

    /** Makes the project a git repository with one commit. */
    void commit() throws Exception {
        run("git", "init", "-q").succeeded();
        run("git", "add", "-A").succeeded();
        run("git -c user.name=Test -c user.email=test@example.org -c commit.gpgsign=false commit -qm Start"
                        .split(" ", -1))
                .succeeded();
    }

    /** Maven reads what the sandbox's repository lacks from the user's, and never writes there. */
    Result maven(String... arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("maven.home"), "bin", "mvn").toString(),
                "-B",
                "-Dmaven.repo.local=" + folder.resolve("repository"),
                "-Dmaven.repo.local.tail=" + System.getProperty("ringsmith.localRepository")));
        command.addAll(List.of(arguments));
        return run(command.toArray(String[]::new));
    }

    Result run(String... command) throws Exception {
        Path log = folder.resolve("log");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(project.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment()
                .keySet()
                .removeIf(name ->
                        name.startsWith("GIT_") || name.equals("MAVEN_BASEDIR") || name.equals("MAVEN_PROJECTBASEDIR"));
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().merge("MAVEN_OPTS", "-XX:TieredStopAtLevel=1", (theirs, ours) -> theirs + " " + ours);
        Process process = builder.start();
        try {
            assertThat(process.waitFor(10, TimeUnit.MINUTES)).isTrue();
        } finally {
            process.destroyForcibly();
        }
        return new Result(process.exitValue(), Files.readString(log));
    }
}
