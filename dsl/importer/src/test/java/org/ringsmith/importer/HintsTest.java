package org.ringsmith.importer;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HintsTest {
    @TempDir
    Path folder;

    /** Each {@code NAME=7:0} stands for a line that defines a mask. */
    private Imported imported(String header, List<String> masks) throws Exception {
        String text = header.replaceAll(" *(\\w+)=(\\d+):(\\d+) *\n?", "#define $1 GENMASK_ULL($2, $3)\n");
        return Imported.of(folder, text, new ImportOptions().masks(masks));
    }

    /** Also follows the hints, which must leave nothing to find and nothing more to hint at. */
    private Imported assertHints(String header, String... expected) throws Exception {
        Imported first = imported(header, List.of()).passingCheck();
        assertThat(first.result().likelyMasks()).containsExactly(expected);
        assertThat(imported(header, List.of(expected)).passingCheck().result().likelyMasks())
                .isEmpty();
        return first;
    }

    @Test
    void aMembersCommentListsItsFields() throws Exception {
        assertHints("""
                struct acme_tx {
                    /* 3:0 kind, 4 is_short */
                    u8 ctrl1;
                    /* [0] phase; the last one is elsewhere */
                    u8 ctrl2;
                };
                ACME_TX_KIND=3:0 ACME_TX_IS_SHORT=4:4 ACME_TX_PHASE=0:0 ACME_TX_LAST=7:7
                """, "ACME_TX_KIND..ACME_TX_IS_SHORT=acme_tx.ctrl1", "ACME_TX_PHASE=acme_tx.ctrl2");
    }

    @Test
    void masksStandUnderTheirMember() throws Exception {
        Imported imported = assertHints("""
                struct acme_rx {
                    __le16 length;
                    u8 state;
                    RX_TOGGLE=7:7 RX_KIND_MASK=2:1
                    #define RX_KIND_RAW (1 << 1)
                    u8 status;
                };
                """, "RX_TOGGLE..RX_KIND_MASK=acme_rx.state");

        assertThat(imported.notes().getFirst())
                .endsWith("=acme_rx.state (defined within the struct, under that member)");
    }

    @Test
    void aPlaceProvesNothingWhereMasksAlsoStandAboveTheirMember() throws Exception {
        assertHints("""
                struct acme_rx {
                    RX_A=3:0 RX_B=7:4
                    u8 first;
                    RX_C=3:0 RX_D=7:4
                    u8 second;
                };
                """);
        assertHints("struct acme_vf {\n u16 vf;\n#define VF_TRUSTED BIT(0)\n u64 rights;\n};\n");
        assertHints("struct acme_in {\n u8 flags;\n u8 last;\n RX_FLAGS_A=3:0 RX_FLAGS_B=7:4 };\n");
    }

    @Test
    void theNamesSayAKindOfStructAndAMember() throws Exception {
        assertHints("""
                struct acme_read_sqe { __le64 hdr; };
                struct acme_send_sqe { __le64 hdr; };
                struct acme_create_req { __le64 hdr; __le64 address; };
                ACME_SQE_HDR_QPN=51:32 ACME_SQE_HDR_INDEX=15:0

                ACME_EQE_HDR_OWNER=31:31 ACME_EQE_HDR_QUEUE=19:0
                """, "ACME_SQE_HDR_=acme_read_sqe.hdr,acme_send_sqe.hdr");
    }

    @Test
    void aMembersNameSpellsItsFields() throws Exception {
        assertHints("""
                struct acme_db_hdr { __le32 index; __le32 queue; };
                struct acme_sqe { __le32 rsv_size_flags_type; __le32 key; };
                ACME_HDR_TYPE=7:0 ACME_HDR_FLAGS=15:8 ACME_HDR_SIZE=23:16
                """, "ACME_HDR_=acme_sqe.rsv_size_flags_type");
        assertHints(
                """
                struct acme_key { __be32 valid_to_pd; __be32 flg_qpn; };
                ACME_KEY_VALID=31:31 ACME_KEY_STATE=23:20 ACME_KEY_PD=19:0 ACME_KEY_FLAGS=31:24 ACME_KEY_QPN=23:0
                """,
                "ACME_KEY_VALID..ACME_KEY_PD=acme_key.valid_to_pd",
                "ACME_KEY_FLAGS..ACME_KEY_QPN=acme_key.flg_qpn");
    }

    @Test
    void aCommentAboveTheMasksNamesTheMember() throws Exception {
        assertHints("""
                /* open_ring word0 */
                CMD_DEPTH=31:24 CMD_CQN=19:0

                /* open_ring word1 */
                CMD_PAGES=31:16 CMD_EQN=9:0

                /* grow_ring word0 */
                CMD_NEW=31:16 CMD_OLD=9:0
                struct acme_open_ring { u32 word0; u32 address; u32 word1; };
                """, "CMD_DEPTH..CMD_CQN=acme_open_ring.word0", "CMD_PAGES..CMD_EQN=acme_open_ring.word1");
    }

    @Test
    void masksWhoseBitsStartAgainAreListedApartWithTheWordsThatCouldHoldThem() throws Exception {
        Imported imported = assertHints("""
                struct acme_cqe { __le64 qword[2]; u8 small; __le64 rsvd; };
                ACMECQ_LENGTH=31:0 ACMECQ_SEQ=63:32 ACMECQ_KEY=31:0 ACMECQ_QUEUE=55:32
                """);

        String words = "; words that could hold them: acme_cqe.qword[0], acme_cqe.qword[1]";
        assertThat(imported.notes())
                .containsExactly(
                        "2: tied to no word, so kept as constants: ACMECQ_LENGTH, ACMECQ_SEQ" + words,
                        "4: tied to no word, so kept as constants: ACMECQ_KEY, ACMECQ_QUEUE; the bits start again here"
                                + words);
    }

    @Test
    void aWordThatTwoRunsClaimGetsNeither() throws Exception {
        assertHints(
                "struct acme_bell { __le32 word; };\nACME_BELL_A=7:0 ACME_BELL_B=15:8", "ACME_BELL_=acme_bell.word");
        assertHints(
                "struct acme_bell { __le32 word; };\nACME_BELL_A=7:0 ACME_BELL_B=15:8 ACME_BELL_C=3:0 ACME_BELL_D=9:4");
        assertHints("struct acme_bell { __le32 word; };\nACME_BELL_A=7:0 ACME_BELL_B=35:8");
    }

    @Test
    void aHintThatWouldNotPassCheckIsNotGiven() throws Exception {
        Imported imported = imported("""
                struct acme_cqe {
                    __le32 flags;
                    __le32 word;
                    CQE_A=7:0 CQE_B=15:8
                };
                struct acme_eqe {
                    __le32 word;
                    EQE_A=7:0 EQE_B=15:8
                };
                ACME_CQE_FLAGS_KIND=3:0 ACME_CQE_FLAGS_OWNER=3:3
                """, List.of());

        assertThat(imported.findings()).singleElement().asString().startsWith("overlap");
        assertThat(imported.result().likelyMasks()).containsExactly("EQE_=acme_eqe.word");
        assertThat(imported.notes())
                .contains("4: withheld a hint for CQE_A, CQE_B, as acme_cqe would not pass `check` with it");
    }

    @Test
    void aWordMacroOutweighsThePlace() throws Exception {
        assertHints("""
  struct acme_cqe {
      u32 word2;
      u32 word3;
  valid=31:31
  #define valid_WORD word3
  extra=7:0
  #define extra_WORD word2
  };
  """, "valid=acme_cqe.word3", "extra=acme_cqe.word2");
    }

    @Test
    void theNamesSayTheStructAndACommentOrAnIndexTheWord() throws Exception {
        assertHints("""
  struct gid { __le32 dw0; __le32 dw1; };
  /* dw0 */
  GID_TYPE=3:0 GID_INDEX=15:4
  /* dw1 */
  GID_VLAN=31:20
  """, "GID_TYPE..GID_INDEX=gid.dw0", "GID_VLAN=gid.dw1");
        String array = "struct cmd { __le32 dw[4]; };\nCMD_DW1_LEN=15:0 ";
        assertHints(array + "CMD_DW0_OP=7:0", "CMD_DW1_=cmd.dw[1]", "CMD_DW0_=cmd.dw[0]");
        assertHints(array);
    }

    @Test
    void masksThatNameAStructAreOfferedItsWordsAlone() throws Exception {
        Imported imported = assertHints("struct rx { u32 a; u32 b; };\nstruct tx { u32 c; };\nRX_KIND=3:0 RX_MODE=7:4");
        assertThat(imported.notes()).singleElement().asString().endsWith("could hold them: rx.a, rx.b");
    }

    @Test
    void followingTheHintsOfRandomMasksLeavesNothingToFind() throws Exception {
        Random random = new Random(21);
        StringBuilder header = new StringBuilder();
        for (int struct = 0; struct < 40; struct++) {
            header.append("struct s%d {\n".formatted(struct));
            for (int word = 0; word < 2; word++) {
                header.append("u%d member%d;\n".formatted(8 << random.nextInt(3), word));
                for (int mask = random.nextInt(4); mask > 0; mask--) {
                    int low = random.nextInt(12);
                    header.append(
                            "F%d_MEMBER%d_BITS%d=%d:%d\n".formatted(struct, word, mask, low + random.nextInt(3), low));
                }
            }
            header.append("};\n");
        }
        List<String> hints = imported(header.toString(), List.of()).result().likelyMasks();
        assertThat(hints).hasSizeBetween(10, 70);
        imported(header.toString(), hints).passingCheck();
    }
}
