package org.ringsmith.dsl.diff;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ringsmith.dsl.diff.report.Report;

/** The verdicts on context values and operands that {@code since} marks. */
class LaterValuesDiffTest {
    private static String device(String values, String operands, String written) {
        return """
                context Qp key qpn { qpn: u24  %s }
                layout Slot { word: le64 }
                layout Index { at: le32 }
                requests Job { run(%s) }
                queue Sq of Qp takes Job {
                  ring { depth = 8  slot_size = 8  tail = consumed.at }
                  record consumed: Index
                  register doorbell: Index
                  entry { write Slot { word = %s } }
                  publish { write doorbell { at = ring.next[31:0] } }
                }
                """.formatted(values, operands, written);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a: u8 = 0                  | b: u8 since 2  a: u8 = 0                | context-changed Qp
            a: u8 = 0                  | a: u8 = 0  b: u8 = 0                    | context-changed Qp SOURCE
            a: u8 since 2              | a: u8 since 2  b: u8 since 2            | context-changed Qp SOURCE
            a: u8 since 2              | b: u8 since 3  a: u8 since 2            | context-changed Qp
            a: u8 since 2              | a: u8 = 0                               | context-changed Qp.a SOURCE
            a: u8 = 0                  | a: u8 since 2                           | context-changed Qp.a
            a: u8 since 2  b: u8 since 3 | a: u8 since 2  b: u8 since 2          | context-changed Qp.b SOURCE
            a: u8 since 2              | a: u8 = 1 since 2                       | context-changed Qp.a.default WIRE
            """)
    void contextValues(String before, String after, String change) {
        assertThat(Diffs.lines(Diffs.ofDevice(device(before, "", "qpn"), device(after, "", "qpn"))))
                .containsExactly(change);
    }

    @Test
    void oldCallersGiveAnOperandItsDefault() {
        String before = device("", "a: u8", "a * 4");
        assertThat(Diffs.lines(Diffs.ofDevice(before, device("", "n: 1..8 = 4 since 2, a: u8", "a * n"))))
                .containsExactly("signature-changed Sq.run");
        assertThat(Diffs.lines(Diffs.ofDevice(before, device("", "n: 1..8 = 2 since 2, a: u8", "a * n"))))
                .anyMatch(change -> change.startsWith("queue-write-changed") && change.endsWith("WIRE"));
    }

    @Test
    void anotherDefaultForAnOperandBreaksTheWire() {
        Report report = Diffs.ofDevice(device("", "n: u8 since 2", "n"), device("", "n: u8 = 1 since 2", "n"));
        assertThat(Diffs.lines(report)).containsExactly("signature-changed Sq.run.n WIRE");
    }

    @Test
    void anOperandWithNoMarkGetsAHint() {
        Report report = Diffs.ofDevice(device("", "a: u8", "a"), device("", "a: u8, b: u8", "a + b"));
        assertThat(Diffs.lines(report)).containsExactly("signature-changed Sq.run SOURCE");
        assertThat(report.changes().getFirst().message())
                .endsWith("mark what is new with 'since 2' to keep old callers");
    }
}
