package org.ringsmith.dsl.resolve.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.model.queue.ExprText;

class RecordBlankTest {
    private static final String DEVICE = """
            device d {
              layout Slot size 8 { id: le64 }
              layout Bell size 4 { head: le32 }
              layout State size 16 {
                magic: le16 = 0x5aa5  mode: u8  reserved 1  number: le32  read: le32
                union by mode { 0 -> idle: le32  1 -> busy: le32 }
              }
              requests Jobs { job(id: u64) }
              context C key n { n: u24  depth: 4..64 = 8 }
              queue Q of C takes Jobs {
                ring { depth = depth  slot_size = 8  tail = state.read }
                record state: State
                register bell: Bell
                entry { write Slot { id = id } }
                publish { write bell { head = ring.next } }
                %s
              }
            }
            """;

    private static List<String> firstValue(String text) {
        return Acme.queues(text).workQueues().getFirst().regions().getFirst().firstValue().assignments().stream()
                .map(each -> each.field().name() + " = " + ExprText.of(each.value()))
                .toList();
    }

    @Test
    void readsTheContextAndTheRingsSettingsAndFixedFieldsSetThemselves() {
        assertThat(firstValue(DEVICE.formatted("blank state { number = n  idle = ring.depth }")))
                .containsExactly("number = n", "idle = depth", "magic = 23205");
    }

    @Test
    void aFixedFieldSetsItselfInTheAlternativeThatTheTagSelects() {
        String fixed = DEVICE.replace("busy: le32", "busy: le32 = 9");
        assertThat(firstValue(fixed.formatted("blank state { mode = 1 }"))).contains("busy = 9");
        assertThat(firstValue(fixed.formatted("blank state { mode = 0 }"))).doesNotContain("busy = 9");
    }

    @Test
    void anAmendmentReplacesItByName() {
        String later = "device e extends d { amend queue Q { blank state { mode = 1 } } }";
        assertThat(firstValue(DEVICE.formatted("blank state { number = n }") + later))
                .containsExactly("mode = 1", "magic = 23205");
    }

    @Test
    void itsNamesAreTiedToTheirDeclarations() {
        String text = DEVICE.formatted("blank state { number = n }");
        assertThat(Descriptions.ofText(text).symbols().uses())
                .filteredOn(link -> link.from().offset() > text.indexOf("blank state"))
                .extracting(link -> Acme.at(text, link.to()))
                .containsExactlyInAnyOrder("state", "number", "n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            blank bell { head = 1 }                | misplaced         | bell
            blank stat { mode = 1 }                | unresolved-name   | stat
            blank state { mood = 1 }               | unresolved-name   | mood
            blank state { mode = n }               | truncation        | n
            blank state { mode = checked(n) }      | cannot-refuse     | checked
            blank state { number = ring.next }     | misplaced         | ring.next
            blank state { idle = id }              | misplaced         | id
            blank state { mode = 1  mode = 0 }     | set-twice         | mode
            blank state { mode = 0  busy = 1 }     | wrong-alternative | busy
            blank state { busy = 1 }               | wrong-alternative | busy
            blank state { read = 1 }               | bad-ring          | read
            blank state {}  blank state {}         | duplicate-name    | blank
            """)
    void aMistakeIsReportedWhereItStands(String member, String code, String place) {
        String text = DEVICE.formatted(member);
        assertThat(Descriptions.ofText(text).findings())
                .extracting(finding -> finding.code().id() + " " + Acme.at(text, finding.span()))
                .containsExactly(code + " " + place);
    }

    @Test
    void theQueuesOfAQpCannotBothGiveOneRecordItsFirstValue() throws Exception {
        String text = QueueExamplesTest.text("mlx5")
                .replaceAll("record (.q_dbrec): HeadRecord", "$0  record both: HeadRecord  blank both {}");
        assertThat(Descriptions.ofText(text).findings())
                .extracting(finding -> finding.message())
                .containsExactly("'blank both { }' is declared twice");
    }
}
