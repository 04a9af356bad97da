package org.ringsmith.generator.java.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.generator.CompiledDevice;
import org.ringsmith.generator.GenerationException;
import org.ringsmith.generator.java.JavaGenerator;

/** What is long, but within the limits, is generated in seconds. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LargeQueuesTest {
    private static final String TEXT = Variant.resource("uring.wqe");

    @TempDir
    Path folder;

    @Test
    void aMapOfHundredsOfRows() throws Exception {
        String rows = repeated(500, i -> "%d -> %d".formatted(i, 3_000_000_000L - 7L * i));
        assertWorks(TEXT.replace("map Number", "map Big(k: u9) -> u32 { " + rows + " else -> invalid }  map Number")
                .replace("user = cqe.user", "user = Big(cqe.user[8:0])"));
    }

    @Test
    void aMatchOfHundredsOfArms() throws Exception {
        String arms = repeated(250, i -> "%d -> answer = cqe.answer[9:0] + %d".formatted(i, i));
        assertWorks(TEXT.replace("answer = cqe.answer", "match cqe.user[7:0] { " + arms + " else -> invalid }"));
    }

    @Test
    void manyOptionalSegments() throws Exception {
        String segments = repeated(11, i -> "if user[%d] { write Extra { number = %d } }".formatted(i, i + 1));
        assertWorks(TEXT.replace("slot_size = 64", "slot_size = 32  max_span = 4")
                .replace("sq_entries: 2..128 = 4", "sq_entries: 8..128 = 8")
                .replace("layout Cqe", "layout Extra { number: be32 }  layout Cqe")
                .replace("user = user\n      }", "user = user } " + segments));
    }

    @Test
    void aChainOfChoicesInHalfAWord() throws Exception {
        String arms = repeated(60, i -> "%d -> high = user[%d:%d]".formatted(i, 31 + i % 2, i % 2));
        assertWorks(withSegment(
                "low: le32  high: le32", "low = 0  match user[31:0] { " + arms + " else -> high = 7 }", 128));
    }

    @Test
    void aWriteThatOneMethodCannotHold() throws Exception {
        assertWorks(withSegment(
                repeated(1500, i -> "f%d: le64".formatted(i)),
                repeated(1500, i -> "f%d = sq_entries * %d + user[9:0] * 3 + user[19:10]".formatted(i, i)),
                16384));
    }

    @Test
    void aDoorbellOfMoreWordsThanAMethodCanTake() throws Exception {
        String text = TEXT.replace("layout Enter size 6 {", "layout Enter { reserved 30000");
        assertThat(CompiledDevice.of(CompiledDevice.resolve(text), folder).sources())
                .isNotEmptyDirectory();
    }

    @Test
    void aContextThatAClassCannotHoldIsRefused() {
        String rule =
                "require " + repeated(100, i -> "sq_entries * %d +".formatted(1000 + i)) + " 0 != sq_entries * %d";
        String text = TEXT.replace(
                "sq_entries: 2..128 = 4",
                "sq_entries: 2..128 = 4  far: u32 = 1\n"
                        + repeated(60, i -> rule.replace("sq_entries", "far").formatted(100_000_000 + i)));
        Device device = CompiledDevice.resolve(text);
        assertThatThrownBy(() -> JavaGenerator.generate(device))
                .isInstanceOf(GenerationException.class)
                .hasMessageContaining("longer than Java allows");
    }

    private static String withSegment(String fields, String assignments, int slotSize) {
        return TEXT.replace("slot_size = 64", "slot_size = " + slotSize)
                .replace("layout Cqe", "layout Extra { " + fields + " }  layout Cqe")
                .replace("user = user\n      }", "user = user } write Extra { " + assignments + " }");
    }

    private static String repeated(int count, IntFunction<String> part) {
        return IntStream.range(0, count).mapToObj(part).collect(Collectors.joining("\n"));
    }

    private void assertWorks(String text) throws Exception {
        Trials trials = Trials.run(CompiledDevice.of(CompiledDevice.resolve(text), folder), 1, false);
        assertThat(trials.posted()).isPositive();
        assertThat(trials.completed()).isPositive();
    }
}
