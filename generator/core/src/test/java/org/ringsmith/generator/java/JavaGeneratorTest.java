package org.ringsmith.generator.java;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.generator.CompiledDevice;
import org.ringsmith.generator.GenerationException;
import org.ringsmith.generator.ManualPage;
import org.ringsmith.generator.java.names.JavaNames;

class JavaGeneratorTest {
    @TempDir
    Path folder;

    @TestFactory
    Stream<DynamicTest> generatedClassesWork() throws Exception {
        Path usage = Path.of(CompiledDevice.class.getResource("AcmeUsage.java").toURI());
        Class<?> tests = CompiledDevice.of(CompiledDevice.acme(), folder, usage)
                .loader()
                .loadClass("org.example.acme.AcmeUsage");
        return Stream.of(tests.getMethods())
                .filter(method -> method.getDeclaringClass() == tests)
                .map(method -> dynamicTest(
                        method.getName(),
                        () -> CompiledDevice.call(method, tests.getConstructor().newInstance())));
    }

    @ParameterizedTest
    @CsvSource({"codecs.md, An example", "language.md, Adding without breaking callers"})
    void theManualsExampleRuns(String file, String heading) throws Exception {
        ManualPage page = ManualPage.named(file).from(heading);
        String source = """
                import java.lang.foreign.*;
                import org.example.acme.*;
                public final class Example {
                    public static void run(java.io.PrintWriter out) { %s }
                }""".formatted(page.block("java").replace("System.out", "out"));
        Path example = Files.writeString(folder.resolve("Example.java"), source);
        StringWriter out = new StringWriter();
        CompiledDevice.of(CompiledDevice.resolve(page.block("wqe")), folder, example)
                .loader()
                .loadClass("Example")
                .getMethod("run", PrintWriter.class)
                .invoke(null, new PrintWriter(out));
        assertThat(out.toString()).isEqualToNormalizingNewlines(page.block("text"));
    }

    @ParameterizedTest
    @CsvSource({
        "remote_addr, RemoteAddr, remoteAddr, REMOTE_ADDR",
        "WcOpcode, WcOpcode, wcOpcode, WC_OPCODE",
        "ATOMIC_CAS, AtomicCas, atomicCas, ATOMIC_CAS",
        "class, Class, class_, CLASS",
        "__rsvd1, Rsvd1, rsvd1, RSVD1",
        "_64b, X64b, x64b, X64B"
    })
    void spellsNames(String name, String type, String member, String constant) {
        assertThat(JavaNames.typeName(name)).isEqualTo(type);
        assertThat(JavaNames.memberName(name)).isEqualTo(member);
        assertThat(JavaNames.constantName(name)).isEqualTo(constant);
    }

    @Test
    void theOrderOfDeclarationsDoesNotMatter() {
        Device one = CompiledDevice.resolve("device d { layout L { w: le16 { [3:0] a  [7:4] b }  c: u8 } }");
        Device other = CompiledDevice.resolve("device d { layout L { c: u8 @ 2  w: le16 { [7:4] b  [3:0] a } @ 0 } }");
        assertThat(JavaGenerator.generate(other)).isEqualTo(JavaGenerator.generate(one));
    }

    @Test
    void theLargestDeclarationsCompile() throws Exception {
        String words = repeat(
                LayoutClass.MAX_ENTRIES / 2,
                i -> "w" + i + ": be64 { [31:0] a" + i + ": E  [63:32] b" + i + " signed }");
        String errors = repeat(
                CodeClasses.MAX_MEMBERS, i -> "C" + i + " = " + (100_000 + i) + " \"text " + i + "\" -> general_err");
        Device device = CompiledDevice.resolve("device d { errors E { " + errors + " }  layout Big { " + words
                + " }  layout Outer { big: Big[2]  bytes: u8[100000] } }");
        CompiledDevice compiled = CompiledDevice.of(device, folder);
        Layout outer = device.layout("Outer").orElseThrow();
        byte[] bytes = new byte[outer.byteSize()];
        new Random(1).nextBytes(bytes);
        byte[] copy = new byte[bytes.length];

        CompiledDevice.encodeValue(
                compiled.decode(outer, MemorySegment.ofArray(bytes), 0), MemorySegment.ofArray(copy), 0);
        assertThat(copy).isEqualTo(bytes);

        Layout big = device.layout("Big").orElseThrow();
        Method word =
                compiled.classOf(big).getMethod("encodeW7", MemorySegment.class, long.class, int.class, int.class);
        word.invoke(null, MemorySegment.ofArray(copy), 0, 5, -2);
        assertThat(HexFormat.of().formatHex(copy, 56, 64)).isEqualTo("fffffffe00000005");

        Flyweights flyweights = new Flyweights(compiled, outer);
        flyweights.encoder.wrap(MemorySegment.ofArray(copy), 0);
        flyweights.set("big[1].w999.b999", -2);
        flyweights.encoder.store();
        byte[] expected = new byte[copy.length];
        ByteBuffer.wrap(expected).putInt(2 * big.byteSize() - Long.BYTES, -2);
        assertThat(copy).isEqualTo(expected);
    }

    @Test
    void refusesWhatAClassFileCannotHold() {
        Device device = CompiledDevice.resolve(
                "device d {\n layout Big { " + repeat(LayoutClass.MAX_ENTRIES + 1, i -> "f" + i + ": u8") + " } }");
        assertThatThrownBy(() -> JavaGenerator.generate(device))
                .isInstanceOf(GenerationException.class)
                .hasMessageStartingWith("description.wqe:2:9: error: layout Big has 2001 fields");
    }

    private static String repeat(int count, IntFunction<String> line) {
        return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n"));
    }
}
