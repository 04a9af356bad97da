package org.ringsmith.generator.java;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.ringsmith.generator.CompiledDevice;
import org.ringsmith.generator.ManualPage;
import org.ringsmith.runtime.FieldTable;

class FlyweightTest {
    @TempDir
    Path folder;

    @TestFactory
    Stream<DynamicTest> encodersAndDecodersWork() throws Exception {
        Path usage = Path.of(getClass().getResource("FlyweightUsage.java").toURI());
        String description = Files.readString(usage.resolveSibling("flyweights.wqe"));
        Class<?> tests = CompiledDevice.of(CompiledDevice.resolve(description), folder, usage)
                .loader()
                .loadClass("FlyweightUsage");
        DynamicTest withoutAssertions = dynamicTest(
                "without assertions",
                () -> assertThat(java(System.getProperty("java.class.path"), "FlyweightUsage"))
                        .isEqualTo("assertions: false"));
        Stream<DynamicTest> inThisJvm = Stream.of(tests.getMethods())
                .filter(method -> method.getDeclaringClass() == tests)
                .map(method -> dynamicTest(
                        method.getName(),
                        () -> CompiledDevice.call(method, tests.getConstructor().newInstance())));
        return Stream.concat(inThisJvm, Stream.of(withoutAssertions));
    }

    /** In a JVM of its own, since Agrona needs a flag. */
    @Test
    void theManualsExamplesRunWithAgronaAndNetty() throws Exception {
        ManualPage page = ManualPage.named("codecs.md");
        List<ManualPage> sections =
                Stream.of("Fields by name", "Agrona and Netty").map(page::from).toList();
        Path example = Files.writeString(folder.resolve("Example.java"), """
                import io.netty.buffer.*;
                import java.lang.foreign.*;
                import java.nio.*;
                import org.agrona.concurrent.*;
                import org.example.acme.*;
                public final class Example {
                    public static void main(String[] args) { %s }
                }""".formatted(
                        sections.stream().map(section -> section.block("java")).collect(Collectors.joining())));
        List<Class<?>> libraries = List.of(
                FieldTable.class,
                uninitialized("org.agrona.DirectBuffer"),
                uninitialized("io.netty.buffer.ByteBuf"),
                uninitialized("io.netty.util.ReferenceCounted"));
        CompiledDevice.of(CompiledDevice.resolve(page.block("wqe")), folder, libraries, example);

        assertThat(java(
                        CompiledDevice.classPathOf(libraries.stream()),
                        "-ea",
                        "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED",
                        "Example"))
                .isEqualToNormalizingNewlines(
                        sections.stream().map(section -> section.block("text")).collect(Collectors.joining()));
    }

    /** What a JVM prints that has the compiled device on its class path. */
    private String java(String libraries, String... arguments) throws Exception {
        Path out = folder.resolve("out.txt");
        Path errors = folder.resolve("errors.txt");
        ProcessBuilder builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                folder.resolve("classes") + File.pathSeparator + libraries);
        builder.command().addAll(List.of(arguments));
        Process run = builder.redirectOutput(out.toFile())
                .redirectError(errors.toFile())
                .start();
        try {
            assertThat(run.waitFor(2, TimeUnit.MINUTES)).isTrue();
        } finally {
            run.destroyForcibly();
        }
        assertThat(run.exitValue()).as(Files.readString(errors)).isZero();
        return Files.readString(out);
    }

    private static Class<?> uninitialized(String name) throws ClassNotFoundException {
        return Class.forName(name, false, FlyweightTest.class.getClassLoader());
    }
}
