package org.ringsmith.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.Limits;

class LimitsTest {
    static Stream<Named<Supplier<String>>> absurd() {
        return Stream.of(
                input("huge array", () -> "layout L { a: le64[0x7fff_ffff_ffff] }"),
                input("huge array of layouts", () -> "layout S { a: u8 }  layout L { s: S[16000000] }"),
                input("huge array of words with fields", () -> "layout L { w: u8[16000000] { [0] a } }"),
                input("huge offset", () -> "layout L { a: u8 @ 1 << 80 }"),
                input("huge word", () -> "layout L { a: le80000 }"),
                input("huge number", () -> "const A = 1 << 1000  const B = A * A"),
                input(
                        "doubling layouts",
                        () -> "layout L0 { union { a: u8  b: u8 } }"
                                + repeat(60, i -> "layout L%s { union { a: L%s  b: L%<s } }".formatted(i + 1, i))),
                input(
                        "layouts nested upwards",
                        () -> "layout L0 { a: u8 }" + repeat(5000, i -> "layout L%s { a: L%s }".formatted(i + 1, i))),
                input(
                        "layouts nested downwards",
                        () -> repeat(5000, i -> "layout L%s { a: L%s }".formatted(i, i + 1))
                                + "layout L5000 { a: u8 }"),
                input(
                        "deep constants",
                        () -> repeat(60, i -> "const C%s = C%s".formatted(i, i + 1) + " + 1".repeat(250))
                                + "const C60 = 1"),
                input("parentheses", () -> "const A = " + "(".repeat(100_000)),
                input("unions", () -> "layout L { " + "union { ".repeat(100_000)),
                input("signs", () -> "const A = " + "- ".repeat(100_000) + "1"),
                input("sums", () -> "const A = 1" + " + 1".repeat(100_000)),
                input(
                        "else if",
                        () -> "device d { queue Q { entry { " + "if a { } else ".repeat(100_000) + "{ } } } }"),
                input("long name", () -> "const " + "a".repeat(100_000) + " = 1"),
                input(
                        "generations",
                        () -> "device d0 { }" + repeat(100, i -> "device d%s extends d%s { }".formatted(i + 1, i))),
                input(
                        "many heirs",
                        () -> "device d {" + repeat(5000, i -> "const C" + i + " = 1") + "}"
                                + repeat(5000, i -> "device d" + i + " extends d { }")),
                input("wide pattern", () -> "map M(a: u64) -> u8 { 0..0xffff_ffff -> 1  else -> 0 }"),
                input(
                        "many cases",
                        () ->
                                "map M(a: u8, b: u8, c: u8, d: u8) -> u8 { 0..200, 0..200, 0..200, 0..200 -> 1  else -> 0 }"),
                input("many findings", () -> "layout L { w: le64 {" + repeat(5000, i -> "[63:0] f") + "} }"),
                input("many syntax errors", () -> "?\n".repeat(1000)),
                input("many tokens", () -> "enum E {" + " a".repeat(Limits.TOKENS) + "}"),
                input("large file", () -> " ".repeat(Limits.FILE_BYTES + 1)));
    }

    @ParameterizedTest
    @MethodSource("absurd")
    void refusesAbsurdInput(Supplier<String> text) {
        assertThat(Descriptions.ofText(text.get()).findings())
                .extracting(Finding::code)
                .contains(CoreCode.LIMIT);
    }

    @Test
    void refusesEndlessImports() {
        Sources endless = file -> Optional.of("import \"x" + file + "\"");
        assertThat(Checked.messages(new Descriptions(endless, List.of()).analyze(List.of(Path.of("a")))))
                .containsExactly("limit: imports are nested deeper than the limit of 64");
    }

    @Test
    void acceptsWhatIsAtALimit() {
        int depth = Limits.BRACKET_DEPTH;
        assertThat(Checked.messages("const A = " + "(".repeat(depth) + "1" + " + 1".repeat(Limits.OPERATORS)
                        + ")".repeat(depth)
                        + "layout Big { a: u8[" + Limits.LAYOUT_BYTES + "] }  layout L0 { a: le" + Limits.WORD_BITS
                        + " }"
                        + repeat(Limits.REFERENCE_DEPTH - 1, i -> "layout L%s { a: L%s }".formatted(i + 1, i))))
                .isEmpty();
    }

    private static Named<Supplier<String>> input(String name, Supplier<String> text) {
        return Named.of(name, text);
    }

    private static String repeat(int count, IntFunction<String> line) {
        return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n", "\n", "\n"));
    }
}
