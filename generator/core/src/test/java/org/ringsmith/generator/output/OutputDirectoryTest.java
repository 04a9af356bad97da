package org.ringsmith.generator.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.generator.CompiledDevice;
import org.ringsmith.generator.GeneratedFile;
import org.ringsmith.generator.GenerationException;
import org.ringsmith.generator.c.COptions;

class OutputDirectoryTest {
    private static final String OLD =
            "device d { layout A { x: u8 }  layout B { x: u8 }  layout Same { x: u8 }  layout Gone { x: u8 } }";
    private static final String NEW =
            "device d { layout A { y: u8 }  layout B { y: u8 }  layout Same { x: u8 }  layout Added { x: u8 } }";

    @TempDir
    Path root;

    private static List<Device> devices(String... texts) {
        return Stream.of(texts).map(CompiledDevice::resolve).toList();
    }

    private OutputDirectory.Outcome write(String text) throws IOException {
        return new OutputDirectory(root).write(Target.JAVA, devices(text));
    }

    private Map<String, String> sources() throws IOException {
        Map<String, String> sources = new TreeMap<>();
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".java")).toList()) {
                sources.put(root.relativize(file).toString(), Files.readString(file));
            }
        }
        return sources;
    }

    private static Map<String, String> generated(String text) {
        Map<String, String> sources = new TreeMap<>();
        Target.JAVA.generate(devices(text)).forEach(file -> sources.put(file.path(), file.text()));
        return sources;
    }

    @Test
    void touchesOnlyWhatChanged() throws IOException {
        write(OLD);
        FileTime longAgo = FileTime.fromMillis(1_000_000);
        Files.setLastModifiedTime(root.resolve("d/Same.java"), longAgo);

        assertThat(write(NEW).summary()).isEqualTo("5 files: 3 written, 2 unchanged; 1 stale removed");
        assertThat(sources()).isEqualTo(generated(NEW));
        assertThat(Files.getLastModifiedTime(root.resolve("d/Same.java"))).isEqualTo(longAgo);
    }

    @ParameterizedTest
    @EnumSource
    void recognizesItsOwnFiles(Target target) throws IOException {
        new OutputDirectory(root).write(target, devices(OLD));
        Files.delete(root.resolve(".ringsmith/files"));

        assertThat(new OutputDirectory(root).write(target, devices(NEW)).written())
                .isNotEmpty();
        assertThat(new OutputDirectory(root).write(target, devices(NEW)).written())
                .isEmpty();
    }

    @Test
    void writesNothingIfAUsersFileIsInTheWay() throws IOException {
        write(OLD);
        Files.writeString(root.resolve("d/B.java"), "class B {}");
        Map<String, String> before = sources();

        assertThatThrownBy(() -> write(NEW)).hasMessageContainingAll("B.java", "did not generate it");
        assertThat(sources()).isEqualTo(before);
    }

    @Test
    void keepsCopiesAndRewritesOfItsFiles() throws IOException {
        write(OLD);
        Files.copy(root.resolve("d/A.java"), root.resolve("d/MyCopy.java"));
        Files.writeString(root.resolve("d/Gone.java"), "class Gone {}");

        assertThat(write(NEW).removed()).isEmpty();
        assertThat(sources()).containsKeys("d/MyCopy.java", "d/Gone.java");
    }

    @Test
    void removesOtherDevicesOnlyWhenReplacingTheSameStep() throws IOException {
        OutputDirectory directory = new OutputDirectory(root);
        directory.replace(Target.JAVA, devices("device e { }"), "other step");
        directory.write(Target.C, devices(OLD));
        write("package p.q device f { }");
        write(OLD);
        assertThat(root.resolve("p/q/f/package-info.java")).exists();

        directory.replace(Target.JAVA, devices(OLD), "");
        assertThat(root.resolve("p")).doesNotExist();
        assertThat(root.resolve("e/package-info.java")).exists();
        assertThat(root.resolve("d.h")).exists();
    }

    @Test
    void ignoresALedgerThatPointsOutside() throws IOException {
        Path outside = Files.writeString(root.resolve("Outside.java"), "// " + GeneratedFile.MARK);
        Path inner = Files.createDirectories(root.resolve("inner/.ringsmith")).getParent();
        Files.writeString(
                inner.resolve(".ringsmith/files"), "java\td\t../Outside.java\njava\td\t" + outside + "\nnonsense\n");

        new OutputDirectory(inner).write(Target.JAVA, devices(OLD));
        assertThat(outside).exists();
    }

    @Test
    void refusesTwoDevicesWithOnePackage() {
        assertThatThrownBy(() -> new OutputDirectory(root).write(Target.JAVA, devices(OLD, NEW)))
                .isInstanceOf(GenerationException.class)
                .hasMessageContaining("would generate d/A.java");
        assertThat(root).isEmptyDirectory();
    }

    @Test
    void saysWhenTheFolderIsAFile() throws IOException {
        Path file = Files.writeString(root.resolve("file"), "mine");
        assertThatThrownBy(() -> new OutputDirectory(file).write(Target.JAVA, devices(OLD)))
                .hasMessageStartingWith("cannot write to " + file);
        assertThat(file).hasContent("mine");
    }

    @Test
    void runsAtTheSameTimeDoNotMix() throws IOException {
        IntStream.range(0, 8).parallel().forEach(i -> {
            try {
                write(i % 2 == 0 ? OLD : NEW);
            } catch (IOException e) {
                throw new AssertionError(e);
            }
        });
        assertThat(sources()).isIn(generated(OLD), generated(NEW));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4})
    void aFailurePutsEverythingBack(int failingMove) throws IOException {
        write(OLD);
        AtomicInteger moves = new AtomicInteger();
        OutputDirectory failing = new OutputDirectory(root, COptions.DEFAULT, (from, to) -> {
            if (moves.getAndIncrement() == failingMove) {
                throw new IOException("disk full");
            }
            Transaction.Mover.ATOMIC.move(from, to);
        });

        assertThatThrownBy(() -> failing.write(Target.JAVA, devices(NEW)))
                .hasMessageContaining(": " + root + "/")
                .hasMessageEndingWith(": disk full");
        assertThat(sources()).isEqualTo(generated(OLD));
    }

    @Test
    void aKillBeforeTheRenamesLeavesTheOldOutput() throws Exception {
        stopBeforeMove(0, true);
        assertThat(sources()).isEqualTo(generated(OLD));
    }

    @Test
    void aTerminationAmidTheRenamesFinishesThem() throws Exception {
        stopBeforeMove(2, false);
        assertThat(sources()).isEqualTo(generated(NEW));
    }

    @Test
    void aKillAmidTheRenamesLeavesWholeFilesAndTheNextRunFinishes() throws Exception {
        stopBeforeMove(2, true);
        assertThat(sources())
                .containsKeys(generated(OLD).keySet().toArray(String[]::new))
                .allSatisfy((path, text) -> assertThat(text)
                        .isIn(generated(OLD).get(path), generated(NEW).get(path)));

        write(NEW);
        assertThat(sources()).isEqualTo(generated(NEW));
        assertThat(root.resolve(".ringsmith/staging")).doesNotExist();
    }

    private void stopBeforeMove(int move, boolean forcibly) throws Exception {
        write(OLD);
        String java = String.join(File.separator, System.getProperty("java.home"), "bin", "java");
        Process process = new ProcessBuilder(
                        java,
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Stalling.class.getName(),
                        root.toString(),
                        "" + move)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            assertThat(process.inputReader().readLine()).isEqualTo("stalled");
            if (forcibly) {
                process.toHandle().destroyForcibly();
            } else {
                process.toHandle().destroy();
                assertThat(process.waitFor(500, TimeUnit.MILLISECONDS))
                        .as("ended amid the renames")
                        .isFalse();
                process.getOutputStream().close();
            }
            assertThat(process.waitFor(1, TimeUnit.MINUTES)).isTrue();
        } finally {
            process.destroyForcibly();
        }
    }

    /** Writes the new version, but before one of the renames waits for its input to end. */
    static final class Stalling {
        public static void main(String[] arguments) throws IOException {
            AtomicInteger moves = new AtomicInteger();
            new OutputDirectory(Path.of(arguments[0]), COptions.DEFAULT, (from, to) -> {
                        if (moves.getAndIncrement() == Integer.parseInt(arguments[1])) {
                            System.out.println("stalled");
                            System.in.readAllBytes();
                        }
                        Transaction.Mover.ATOMIC.move(from, to);
                    })
                    .write(Target.JAVA, devices(NEW));
        }
    }
}
