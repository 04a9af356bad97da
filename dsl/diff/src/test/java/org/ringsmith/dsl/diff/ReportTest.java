package org.ringsmith.dsl.diff;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import org.junit.jupiter.api.Test;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.InputException;
import org.ringsmith.dsl.diff.report.Acceptances;
import org.ringsmith.dsl.diff.report.Report;
import org.ringsmith.dsl.diff.report.Verdict;

class ReportTest {
    private static final String SHARED = """
            layout Sge { addr: le64  w: le32 { [7:0] key } }
            layout Unused { a: u8 }
            device one { layout Request { sge: Sge } layout Batch { requests: Request[2] } }
            device two extends one { layout Reply { sge: Sge } }
            """;
    private static final Report MOVED = Diffs.of(SHARED, Diffs.edit(SHARED, "[7:0]", "[15:8]"));

    @Test
    void reportsASharedLayoutOnceWithWhatItAffects() {
        assertThat(MOVED.text()).isEqualTo("""
                Wire breaks
                  field-moved Sge.w.key in one, two

                Sge in one, two (affects Batch, Reply, Request)
                  field-moved Sge.w.key  [wire BREAKING, source compatible]
                    moved from [7:0] of le32 at 0x08 to [15:8] of le32 at 0x08

                1 change: 1 breaks the wire format, none breaks source code.
                """);
    }

    @Test
    void comparesSharedDeclarationsThatNoDeviceUses() {
        assertThat(Diffs.lines(Diffs.of(SHARED, Diffs.edit(SHARED, "a: u8", "b: u8"))))
                .containsExactly("field-renamed Unused.a SOURCE");
    }

    @Test
    void sharingADeclarationIsNoChange() {
        assertThat(Diffs.of(
                                "device d { layout A { x: u8 } layout B { a: A } }",
                                "layout A { x: u8 } device d { layout B { a: A } }")
                        .changes())
                .isEmpty();
    }

    @Test
    void pairsDevices() {
        String before =
                "package p device a { layout A { x: u8 } } device b { layout B { x: u8 } } device c { layout C { x: u8 } }";
        String after =
                "package q device a { layout A { x: u8 } } device bb { layout B { x: u8 } } device e { layout E { y: le16 } }";
        assertThat(Diffs.lines(Diffs.of(before, after)))
                .containsExactlyInAnyOrder(
                        "package-renamed a SOURCE",
                        "device-renamed b SOURCE",
                        "package-renamed b SOURCE",
                        "device-removed c WIRE SOURCE",
                        "device-added e");
    }

    @Test
    void writesJson() {
        JsonObject change = JsonParser.parseString(MOVED.json())
                .getAsJsonObject()
                .getAsJsonArray("changes")
                .get(0)
                .getAsJsonObject();
        assertThat(change).isEqualTo(JsonParser.parseString("""
                {"kind": "field-moved", "path": "Sge.w.key", "wire": "breaking", "source": "compatible",
                 "message": "Sge.w.key moved from [7:0] of le32 at 0x08 to [15:8] of le32 at 0x08",
                 "devices": ["one", "two"], "affects": ["Batch", "Reply", "Request"], "file": "description.wqe", "line": 1}
                """));
    }

    @Test
    void keepsTextAsTextInMarkdown() {
        String before =
                "errors E { A = 1 \"a\" -> success  else -> general_err }  map M(k: u8) -> u8 { 1 | 2 -> 1  else -> 0 }";
        String markdown = Diffs.ofDevice(before, Diffs.edit(before, "\"a\"", "\"x|<b>*_y_ @z\"", "-> 1", "-> 2"))
                .markdown();
        assertThat(markdown).contains("says \"x\\|\\<b\\>\\*\\_y\\_ \\@z\"", "| `M(1\\|2)` | map-row-changed |");
        assertThat(markdown.indexOf("map-row-changed")).isLessThan(markdown.indexOf("text-changed"));
    }

    @Test
    void acceptsAnIntendedBreak() throws InputException {
        Report report = MOVED.accepting(Acceptances.parse(
                "list", "\ufeff# why\r\n\r\nfield-moved\tSge.w.key  new firmware\r\nfield-moved Sge.addr old"));
        assertThat(report.breaksWire()).isFalse();
        assertThat(report.changes().getFirst().wire()).isEqualTo(Verdict.BREAKING);
        assertThat(report.text())
                .startsWith("Accepted wire breaks\n  field-moved Sge.w.key in one, two\n\nSge in")
                .contains("accepted: new firmware", "(1 accepted)");
        assertThat(report.unusedAcceptances()).singleElement().asString().startsWith("list:4: field-moved Sge.addr");
    }

    @Test
    void acceptsOnlyForTheDevicesNamed() throws InputException {
        String one = "field-moved one:Sge.w.key why\n";
        assertThat(MOVED.accepting(Acceptances.parse("", one)).breaksWire()).isTrue();
        assertThat(MOVED.accepting(Acceptances.parse("", one + "field-moved two:Sge.w.key why"))
                        .breaksWire())
                .isFalse();
    }

    @Test
    void refusesAnAcceptanceWithNoReasonOrAnUnknownKind() {
        assertThatThrownBy(() -> Acceptances.parse("list", "field-moved Sge.w.key"))
                .hasMessageStartingWith("list:1: expected");
        assertThatThrownBy(() -> Acceptances.parse("list", "\nmoved Sge.w.key why"))
                .hasMessageStartingWith("list:2: 'moved'");
    }

    @Test
    void refusesADescriptionWithErrors() {
        assertThatThrownBy(() -> Version.of("v1", Descriptions.ofText("device d { layout A { x: Nope } }")))
                .hasMessageContainingAll("v1", "description.wqe:1:", "Nope");
    }
}
