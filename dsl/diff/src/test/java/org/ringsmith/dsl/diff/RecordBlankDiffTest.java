package org.ringsmith.dsl.diff;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecordBlankDiffTest {
    private static final String QUEUE = """
            layout Slot size 8 { id: le64 }
            layout State size 16 { head: le32  number: le32  read: le32  mode: le32 }
            requests Jobs { job(id: u64) }
            context C key n { n: u24  depth: 4..64 = 8 }
            queue Q of C takes Jobs {
              ring { depth = depth  slot_size = 8  tail = state.read }
              record state: State
              entry { write Slot { id = id } }
              publish { write state.head { head = ring.next } }
              %s
            }
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            blank state { mode = 1 }   | blank state { mode = 2 }              | queue-write-changed Q.state.blank.State.mode WIRE
            ''                         | blank state { number = n }            | queue-write-changed Q.state.blank.State.number WIRE
            blank state { number = n } | ''                                    | queue-write-changed Q.state.blank.State.number WIRE
            blank state { mode = 0 }   | blank state { mode = n == 777 ? 1 : 0 } | queue-write-changed Q.state.blank.State.mode WIRE
            blank state { mode = 2 }   | blank state { number = 0  mode = 1 + 1 } | ''
            ''                         | blank state {}                        | region-changed Q.state.blank
            """)
    void aChangedFirstValueIsAWireChange(String before, String after, String change) {
        assertThat(String.join("; ", Diffs.lines(Diffs.ofDevice(QUEUE.formatted(before), QUEUE.formatted(after)))))
                .isEqualTo(change);
    }
}
