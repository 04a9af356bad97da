package org.ringsmith.replay;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TraceTest {
    private static final String STEPS_FIRST = """
            {"steps": [
            \t{"n": 1},
            \t{"n": "0XfF"},
            \t{"n": "x"}],
             "device": "acme-two", "format": 1}
            """;

    @Test
    void encodingsLineEndsAndTheOrderOfKeysMakeNoDifference() {
        for (Charset charset : List.of(UTF_8, UTF_16LE, UTF_16BE)) {
            Trace trace = Trace.parse(("\uFEFF" + STEPS_FIRST.replace("\n", "\r\n")).getBytes(charset));
            List<Integer> numbers = new ArrayList<>();

            assertThatExceptionOfType(TraceException.class)
                    .isThrownBy(() ->
                            trace.forEachStep(step -> numbers.add(step.get("n").count())))
                    .withMessageStartingWith("steps[2].n is \"x\"; expected a whole number")
                    .matches(e -> e.line() == 4);
            assertThat(numbers).containsExactly(1, 255);
            assertThat(trace.device()).isEqualTo("acme_two");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                                        | not valid JSON: the file ends too early
            []                                        | not a trace
            {"format": 1, "steps": [{}, {"a": 1       | not valid JSON: the file ends too early
            {"format": 1, "steps": [{},]}             | not valid JSON: unexpected text near column
            {"format": 1, "steps": []} {}             | not valid JSON: unexpected text near column
            {"format": 1, "steps": [], "steps": []}   | the trace has "steps" twice
            {"steps": []}                             | the trace lacks "format"
            {"format": 2, "steps": []}                | format is 2; expected 1
            {"format": 1e999999999, "steps": []}      | format is 1e999999999; expected a whole number
            {"format": 1}                             | the trace lacks "steps"
            {"format": 1, "steps": {}}                | steps is {}; expected a list
            """)
    void whatIsNoTraceIsRefusedWithItsCause(String text, String message) {
        assertThatExceptionOfType(TraceException.class)
                .isThrownBy(() -> Trace.parse(text.getBytes(UTF_8)))
                .withMessageStartingWith(message);
    }

    @Test
    void depthAndSizeHaveLimits(@TempDir Path folder) throws IOException {
        assertThatExceptionOfType(TraceException.class)
                .isThrownBy(() -> Trace.parse(("{\"steps\": " + "[".repeat(100_000)).getBytes(UTF_8)))
                .withMessageContaining("nested more than 32 deep");
        Path huge = folder.resolve("huge.json");
        try (RandomAccessFile file = new RandomAccessFile(huge.toFile(), "rw")) {
            file.setLength(1L << 30);
        }
        assertThatExceptionOfType(TraceException.class)
                .isThrownBy(() -> Trace.read(huge))
                .withMessageContaining("512 MiB");
    }
}
