package org.ringsmith.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.symbol.SymbolIndex;

class GenerationsTest {
    private static final String BASE = """
            device one {
              enum Op { A  B }
              layout Tag { t: u8 }
              layout Sge { addr: le64 }
              layout Wqe {
                tag: Tag
                sge: Sge @ 8
                key: le32 @ 16
              }
              map M(op: Op) -> u8 { A -> 1  B -> 2 }
            }
            """;

    @Test
    void aNameIsReplacedThroughoutTheLaterGenerationOnly() {
        Analysis analysis =
                Descriptions.ofText("device two extends one { layout Sge { low: le32  high: le32 } }\n" + BASE);
        assertThat(analysis.findings()).isEmpty();
        assertThat(analysis.devices())
                .extracting(device -> device.name() + "<" + device.parent() + " "
                        + device.layout("Wqe").orElseThrow().fields().get(1).path())
                .containsExactly("two<one sge.low", "one< sge.addr");
    }

    @Test
    void anInheritedOverlapIsReportedAtTheReplacement() {
        String text = BASE
                + "device two extends one {\n layout Tag { t: le16 }\n layout Sge { addr: le64  length: le32 }\n}\ndevice three extends two { }";
        Finding finding = Checked.onlyFinding(text);
        assertThat(finding.message()).isEqualTo("in 'two', 'key' overlaps 'sge.length' in bytes 16..19");
        assertThat(finding.span().line()).isEqualTo(14);
        assertThat(finding.related())
                .extracting(related -> Checked.textAt(text, related.span()))
                .containsExactly("key", "sge", "length");
        assertThat(finding.fixes()).isEmpty();
    }

    @Test
    void aNewMemberNeedsARowInAnInheritedMap() {
        Finding finding = Checked.onlyFinding(BASE + "device two extends one { enum Op { A  B  C } }");
        assertThat(finding.message()).isEqualTo("in 'two', 'M' has no row for 'C'");
        assertThat(finding.span().line()).isEqualTo(12);
    }

    @Test
    void aFaultOfTheBaseIsReportedOnce() {
        String text = BASE.replace("@ 16", "@ 15") + "device two extends one { layout Tag { t: le16 } }";
        assertThat(Checked.messages(text)).containsExactly("overlap: 'key' overlaps 'sge.addr' in byte 15");
    }

    @Test
    void aBadBaseIsOneFinding() {
        assertThat(Checked.messages("device a extends b { }  device b extends a { }"))
                .containsExactly("cycle: 'b' depends on itself: b -> a -> b");
        assertThat(Checked.messages("device a extends nil { layout L { s: Sge } }"))
                .containsExactly("unresolved-name: there is no device called 'nil'");
    }

    @Test
    void aDeviceMayTakeANameOfTheVerbsLibrary() {
        Device device = Checked.device(
                "device d { layout WcStatus { a: u8 }  errors E { A = 1 -> success  else -> invalid } }");
        assertThat(device.errors().getFirst().status().result().range().max()).isEqualTo(23);
    }

    @Test
    void aUseLinksToTheDeclarationOfEachGeneration() {
        SymbolIndex symbols = Descriptions.ofText(BASE + "device two extends one { layout Sge { addr: be64 } }")
                .symbols();
        assertThat(symbols.uses())
                .filteredOn(
                        link -> link.from().line() == 7 && !link.from().file().equals(Descriptions.LIBRARY))
                .extracting(link -> link.to().line())
                .containsExactly(4, 12);
        assertThat(symbols.overrides())
                .extracting(link -> link.from().line() + ">" + link.to().line())
                .containsExactly("12>4");
        assertThat(symbols.declarations())
                .filteredOn(symbol -> symbol.name().equals("addr"))
                .extracting(symbol -> symbol.parent().parent().name())
                .containsExactly("one", "two");
    }
}
