package org.ringsmith.dsl.resolve.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.resolve.queue.parts.Budget;

/** The time limit only turns a hang into a failure. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class QueueLimitsTest {
    /** Repeats the text with {@code #} as 1, 2, and so on, and {@code @} as one less. */
    private static String repeat(int count, String text) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(i -> text.replace("#", "" + i).replace("@", "" + (i - 1)) + "\n")
                .collect(Collectors.joining());
    }

    private static void assertRefused(String... edits) {
        assertThat(Descriptions.ofText(Acme.edited(edits)).findings())
                .singleElement()
                .matches(finding -> finding.code() == CoreCode.LIMIT);
    }

    private static void assertLetsRefused(int count, String let) {
        assertRefused(
                "let pieces", "let v0 = qn\n" + repeat(count, let) + "let pieces", "target = qn", "target = v" + count);
    }

    @Test
    void letsThatDouble() {
        assertLetsRefused(60, "let v# = min(v@, v@)");
    }

    @Test
    void letsThatDoubleAndFoldAway() {
        assertLetsRefused(60, "let v# = v@ * 0 + v@ * 0");
    }

    @Test
    void aLongChainOfLets() {
        assertLetsRefused(5000, "let v# = v@");
    }

    @Test
    void conditionsWithinConditions() {
        assertLetsRefused(30, "let v# = v@ > # ? most : depth");
    }

    @Test
    void tooManyPaths() {
        assertRefused("match kind {", repeat(40, "if id[#] { write Addr { addr = 0 } }") + "match kind {");
    }

    @Test
    void tooManyArms() {
        assertRefused("target = qn", "match qn {" + repeat(300, "# -> target = @") + "else -> target = 0 }");
    }

    @Test
    void theMostArmsAreAccepted() {
        Acme.queues(Acme.edited(
                "target = qn", "match qn {" + repeat(Budget.MAX_ARMS - 1, "# -> target = @") + "else -> target = 0 }"));
    }

    @Test
    void manyRules() {
        assertRefused("most:  0..8 = LIMIT", "most: 0..8\n" + repeat(20_000, "require qn != 7 * #"));
    }
}
