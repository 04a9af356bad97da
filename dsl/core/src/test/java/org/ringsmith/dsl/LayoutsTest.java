package org.ringsmith.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;

class LayoutsTest {
    static final String EVERYTHING = """
            device d {
              const N = 2
              enum Kind { IMM  KEY  NONE = 5 }
              flags Access { read  write  atomic = 8 }
              layout Sge size 8 { low: be16  high: be16  key: le32  split addr = high, low }
              layout All size 80 {
                hdr: be32 {
                  [2:0]   kind: Kind
                  [7:4]   access: Access = (read | atomic)
                  [15:8]  delta signed scale 4 bias -8 = -12
                  union by kind { IMM -> [23:16] small  else -> group { [19:16] a  [23:20] b } }
                }
                union extra by kind {
                  IMM | KEY -> imm: be32
                  NONE      -> group { x: u8  y: u8 as Kind }
                }
                sge:  Sge[N] @ 0x10
                tag:  u8[8]
                wide: le128 { [95:32] middle }
                gid:  be128
                pair: le16[2] { [3:0] n }
                reserved 4
              }
            }
            """;

    private final Layout all = Checked.device(EVERYTHING).layout("All").orElseThrow();

    @Test
    void placesEveryLeaf() {
        assertThat(all.fields())
                .extracting(f -> "%s %s+%s %s@%s x%s"
                        .formatted(f.path(), f.wordOffset(), f.wordSize(), f.bits(), f.lowBit(), f.count()))
                .containsExactly(
                        "hdr.kind 0+4 3@0 x0",
                        "hdr.access 0+4 4@4 x0",
                        "hdr.delta 0+4 8@8 x0",
                        "hdr.small 0+4 8@16 x0",
                        "hdr.a 0+4 4@16 x0",
                        "hdr.b 0+4 4@20 x0",
                        "extra.imm 4+4 32@0 x0",
                        "extra.x 4+1 8@0 x0",
                        "extra.y 5+1 8@0 x0",
                        "sge[0].low 16+2 16@0 x0",
                        "sge[0].high 18+2 16@0 x0",
                        "sge[0].key 20+4 32@0 x0",
                        "sge[1].low 24+2 16@0 x0",
                        "sge[1].high 26+2 16@0 x0",
                        "sge[1].key 28+4 32@0 x0",
                        "tag 32+1 8@0 x8",
                        "wide.middle 40+16 64@32 x0",
                        "gid 56+16 128@0 x0",
                        "pair[0].n 72+2 4@0 x0",
                        "pair[1].n 74+2 4@0 x0");
    }

    @Test
    void fixedValuesAreRaw() {
        assertThat(field("hdr.access").fixed()).isEqualTo(9);
        assertThat(field("hdr.delta").encoding()).isEqualTo(new Field.Encoding(true, 4, -8));
        assertThat(field("hdr.delta").fixed()).isEqualTo(0xff);
    }

    @Test
    void tagsSelectAlternatives() {
        assertThat(Stream.of("hdr.small", "hdr.b", "extra.imm", "extra.y")
                        .map(path -> field(path).choices().getFirst()))
                .extracting(choice -> choice.tagPath() + choice.tagValues())
                .containsExactly("hdr.kind[0]", "hdr.kind[]", "hdr.kind[0, 1]", "hdr.kind[5]");
        assertThat(field("hdr.a").isAlternativeTo(field("hdr.small"))).isTrue();
        assertThat(field("hdr.a").isAlternativeTo(field("hdr.b"))).isFalse();
        assertThat(field("hdr.a").isAlternativeTo(field("extra.imm"))).isFalse();
    }

    @Test
    void nestedLayoutsBringTheirSplitsAndUnions() {
        assertThat(all.splits()).extracting(Layout.Split::path).containsExactly("sge[0].addr", "sge[1].addr");
        assertThat(all.splits().getLast().parts()).containsExactly(field("sge[1].high"), field("sge[1].low"));
        List<Field> fields = Checked.device(
                        "device d { layout U { t: u8  union by t { 1 -> a: u8  2 -> b: u8 } }  layout L { u: U[2] } }")
                .layouts()
                .getLast()
                .fields();
        assertThat(fields.get(5).choices().getFirst().tagPath()).isEqualTo("u[1].t");
        assertThat(fields.get(1).isAlternativeTo(fields.get(5))).isFalse();
    }

    @Test
    void eachFieldInsideAnotherIsAnOverlap() {
        assertThat(Checked.messages("layout L { w: le32 { [17:0] queue  [2] urgent  [9:6] hash } }"))
                .containsExactly(
                        "overlap: 'urgent' overlaps 'queue' in bit [2] of 'w'",
                        "overlap: 'hash' overlaps 'queue' in bits [9:6] of 'w'");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            w: u8 { union { [3:0] a  group { [1:0] b  [2:1] c } } }  | overlap: 'c' overlaps 'b' in bit [1] of 'w'
            w: u8 { union { [1:0] a  [5:4] b }  [4:2] c }            | overlap: 'c' overlaps 'b' in bit [4] of 'w'
            union { a: le64  group { b: le32  c: u8 @ 3 } }          | overlap: 'c' overlaps 'b' in byte 3
            s: Sge[2]  tag: le16 @ 14                                | overlap: 'tag' overlaps 's[1].key' in bytes 14..15
            tag: u8 @ 5  s: Sge @ 0                                  | overlap: 's.key' overlaps 'tag' in byte 5
            bytes: u8[16]  tag: le32 @ 14                            | overlap: 'tag' overlaps 'bytes' in bytes 14..15
            reserved 8  tag: u8 @ 7                                  | overlap: 'tag' overlaps the reserved run in byte 7
            a: u8 @ 2  b: u8 @ 0  c: le16                            | overlap: 'c' overlaps 'a' in byte 2
            w: u8 { [4:6] mode }                                     | reversed-range: 'mode' is written [4:6], but the high bit comes first: [6:4]
            w: be24 { [24] a }                                       | outside-word: 'a' reaches bit 24, but 'w' has only the 24 bits [23:0]
            w: le128 { [64:0] a }                                    | too-wide: 'a' has 65 bits, but a bit field has at most 64
            w: u8 { [3:0] a = 16 }                                   | too-wide: 16 (0x10) does not fit in 'a', whose 4 bits hold 0..15
            w: u8 { [3:0] a: WcStatus }                              | too-wide: 'a' has 4 bits, but 'WcStatus' needs 5: 'tm_rndv_incomplete' is 23 (0x17)
            a: le64 scale 2                                          | too-wide: the values of 'a' take 65 bits, but a value has at most 64
            a: le64  b: u8  split s = a, b                           | too-wide: the parts of 's' have 72 bits, but a value has at most 64
            a: u8 scale 4 = 6                                        | out-of-range: 'a' counts in steps of 4 and cannot hold 6
            a: u8 scale 0                                            | out-of-range: the scale must be at least 1, not 0
            a: u8  union { b: u8 @ 0 }                               | out-of-range: an offset here must be at least 1, not 0
            a: u32                                                   | type-mismatch: 'u32' has no byte order: write 'le32' or 'be32'
            a: le12                                                  | type-mismatch: a word is whole bytes, and 12 bits are not
            a: WcStatus                                              | type-mismatch: the enum 'WcStatus' has no size or byte order of its own
            w: u8 { [1:0] a: Sge }                                   | type-mismatch: 'Sge' is a layout, not an enum
            a: u8[]                                                  | type-mismatch: an array in a layout needs a length
            a: u8  union { a: u8  b: u8 }                            | duplicate-name: 'a' is declared twice
            a: u8 signed signed                                      | misplaced: 'signed' is given twice
            union by t { 0 -> t: u8  1 -> b: u8 }                    | bad-tag: the tag 't' lies inside the union that it selects
            t: u8  union by t { 0 -> a: u8  b: u8 }                  | bad-tag: this alternative needs the values of the tag that select it, and '->'
            s: Sge[2]  union by key { 0 -> a: u8 }                   | unresolved-name: 'key' could be 's[0].key' or 's[1].key': write more of its path
            union { a: u8  b: u8 }  split s = a, b                   | bad-split: 'b' and 'a' are alternatives, so they are never there together
            a: Nothing  b: u8  c: u8 @ 0                             | unresolved-name: there is no word or layout called 'Nothing'
            """)
    void reportsOneFault(String members, String message) {
        assertThat(Checked.messages("layout Sge { addr: le32  key: le32 }  layout L { " + members + " }"))
                .containsExactly(message);
    }

    @Test
    void aWrongSizeIsReportedOnlyWhereItIs() {
        assertThat(Checked.messages(
                        "layout A size 48 { a: le64  reserved 48 }  layout B size 49 { a: A  b: u8  c: u8 @ 56 }"))
                .containsExactly("size-mismatch: 'A' has size 48, but its members take 56 bytes");
    }

    @Test
    void eachStepOfAPathLinksToItsDeclaration() {
        String text = "layout H { w: u8 { [1:0] op } }  layout L { h: H[2]  union by h[1].w.op { 0 -> a: u8 } }";
        assertThat(Descriptions.ofText(text).symbols().uses())
                .filteredOn(link -> link.from().offset() > text.indexOf("by"))
                .extracting(link -> Checked.textAt(text, link.from()) + ">" + Checked.textAt(text, link.to()))
                .containsExactlyInAnyOrder("h>h", "w>w", "op>op");
    }

    @Test
    void aCycleIsOneFinding() {
        assertThat(Checked.messages("device d { layout A size 8 { b: B }  layout B { a: A } }  device e extends d { }"))
                .containsExactly("cycle: 'B' depends on itself: B -> A -> B");
    }

    private Field field(String path) {
        return all.field(path).orElseThrow();
    }
}
