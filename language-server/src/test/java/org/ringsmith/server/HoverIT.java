package org.ringsmith.server;

import static org.assertj.core.api.Assertions.assertThat;

import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.junit.jupiter.api.Test;

class HoverIT extends SharedServer {
    private String hover(String text) {
        Buffer buffer = open(text);
        Hover hover = await(documents().hover(new HoverParams(buffer.id(), buffer.cursor())));
        if (hover == null) {
            return null;
        }
        assertThat(hover.getContents().getRight().getKind()).isEqualTo("markdown");
        return hover.getContents().getRight().getValue();
    }

    @Test
    void aFieldShowsTheVersionThatAddedItsWord() {
        assertThat(hover("layout L { w: u8 since 2 { [3:0] fl¦ags } }")).contains("since   version 2");
    }

    @Test
    void aFieldShowsItsOffsetMaskRangeAndBits() {
        assertThat(hover("""
                layout Header {
                  reserved 4
                  hdr: be32 {
                    [3:0]   flags
                    /// Counts slots.
                    [19:12] in¦dex
                  }
                }""")).isEqualTo("""
                ```wqe
                [19:12] index
                ```

                Counts slots.

                ```text
                offset  0x04 (4) in Header
                bits    [19:12] of be32, 8 wide
                mask    0x000ff000
                range   0..255
                ```

                ```text
                bit  31    24 23    16 15     8 7      0
                     ........ ....#### ####.... ....----
                byte 0x04     0x05     0x06     0x07
                ```""");
    }

    @Test
    void theRangeHasTheEncodingApplied() {
        assertThat(hover("layout A { w: le64 { [6¦3:60] delta signed scale 4 } }"))
                .contains("0xf000000000000000", "-32..28 (signed scale 4)", "byte 0x07     0x06");
    }

    @Test
    void aWordShowsItsFreeBits() {
        assertThat(hover("layout A { ¦w: le16 { [3:0] a  [8] b } }"))
                .contains("free    [7:4] [15:9]", ".......# ....####");
    }

    @Test
    void aUseShowsWhatItNames() {
        assertThat(hover(Fixtures.queues("write Sge", "write S¦ge")))
                .contains("layout Sge size 16", "16 bytes", "0x0c  le32    key");
        assertThat(hover(Fixtures.queues("cqe.owner", "cqe.ow¦ner"))).contains("mask    0x80000000");
        assertThat(hover(Fixtures.queues("= SLOT }", "= SL¦OT }"))).contains("32 (0x20)");
        assertThat(hover(Fixtures.queues("gives Wc", "gives W¦c")))
                .contains("result Wc", "What a completion queue gives.");
    }

    @Test
    void aCodeShowsItsValue() {
        assertThat(hover("enum E { A = 0x10  ¦B }")).contains("17 (0x11)");
    }

    @Test
    void aLaterGenerationShowsItsOwnLayout() {
        assertThat(hover("""
                device a { layout Sge { addr: le32 }  layout Wqe { sge: Sge  key: u8 } }
                device b extends a { layout Sge { addr: le64 }  layout Big { wqe: W¦qe } }""")).contains("9 bytes");
    }

    @Test
    void docCommentsStayText() {
        assertThat(hover("/// <img src=x> a*b [c](d) `x<y`\nconst ¦A = 1"))
                .contains("\\<img src=x\\> a\\*b \\[c\\](d) `x<y`");
    }

    @Test
    void spaceShowsNothing() {
        assertThat(hover("const A = 1\n¦\nconst B = 2")).isNull();
    }
}
