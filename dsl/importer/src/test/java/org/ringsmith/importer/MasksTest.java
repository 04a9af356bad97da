package org.ringsmith.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MasksTest {
    private static final String CQE = "struct acme_cqe { __be32 hdr; __le32 data[2]; };\n";

    @TempDir
    Path folder;

    private Imported imported(String header, String... masks) throws Exception {
        return Imported.of(folder, header, new ImportOptions().masks(List.of(masks)));
    }

    // A row that started with `#` would be a comment.
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            define X_MASK GENMASK(11, 4)                                 | 11:4
            define X GENMASK_ULL(11, 4)                                  | 11:4
            define X BIT(31)                                             | 31:31
            define X (1 << 31)                                           | 31:31
            define X_MASK 0xff0                                          | 11:4
            define X_MASK (~0xfU)                                        | 31:4
            define X_S 4~~define X_M 0xff                                | 11:4
            define X_SHIFT 4~~define X_MASK 0xff0                        | 11:4
            define X_S 4~~define X_M (0xffU << X_S)                      | 11:4
            define X_MASK GENMASK(7, 0)~~define X_SHIFT 4                | 11:4
            define S_X 4~~define M_X 0xff                                | 11:4
            enum e { X_MASK = 0xff, X_SHIFT = 0x04 };                    | 11:4
            enum { X_SHIFT = 4, X_MASK = 0xff << X_SHIFT };              | 11:4
            define X_S 9~~define X_V(x) ((x) << X_S)~~define X_F X_V(1U) | 9:9
            define X_SHIFT 4~~define X_WIDTH 8                           | 11:4
            define X_MSB 11~~define X_LSB 4                              | 11:4
            define X_SHIFT 4~~define X_BIT_MASK 0xff                     | 11:4
            define X__SHIFT 4~~define X__MASK 0xff                       | 11:4
            define X__SHIFT 4~~define X_MASK 0xff0                       | 11:4
            define X_bp 4~~define X_bm 0xff0                             | 11:4
            define X_SHIFT 4~~define X_SIZE 8                            | 11:4
            define X_SHIFT 4~~define X_NBITS 8                           | 11:4
            define X_OFFSET 4~~define X_MASK GENMASK(11, 4)              | 11:4
            define X_MASK RTE_GENMASK32(11, 4)                           | 11:4
            define X_MASK cpu_to_le32(0xff0)                             | 11:4
            define X_MASK 0xff~~define X_SHIFT (1 << 2)                  | 11:4
            define X 11, 4                                               | 11:4
            """)
    void aMacroThatNamesItsWordBecomesAField(String macros, String bits) throws Exception {
        Imported imported = imported(
                CQE + macros.replace("~~", "\n").replace("define", "#define").replace("X", "ACME_CQE_HDR_KIND"));
        assertThat(imported.passingCheck().fields("acme_cqe"))
                .containsExactly("hdr.kind be32@0[" + bits + "]", "data le32@4 x2");
        assertThat(imported.constants()).isEmpty();
    }

    @Test
    void anOverlapSurvivesForTheChecks() throws Exception {
        String header = CQE + """
                #define ACME_CQE_HDR_QUEUE GENMASK(17, 0)
                #define ACME_CQE_HDR_URGENT BIT(2)
                #define ACME_CQE_HDR_HASH GENMASK(9, 6)
                """;
        assertThat(imported(header).findings())
                .hasSize(2)
                .allMatch(finding -> finding.startsWith("overlap") && finding.contains("queue"));
        assertThat(Imported.of(folder, header, new ImportOptions().overlapsAsUnions(true))
                        .passingCheck()
                        .fields("acme_cqe"))
                .startsWith("hdr.queue be32@0[17:0]", "hdr.urgent be32@0[2:2]", "hdr.hash be32@0[9:6]");
    }

    @ParameterizedTest
    @CsvSource({"'GENMASK(4, 6)', reversed-range", "'GENMASK_ULL(35, 28)', outside-word"})
    void aBadRangeSurvivesForTheChecks(String mask, String code) throws Exception {
        assertThat(imported(CQE + "#define ACME_CQE_HDR_MODE " + mask).findings())
                .singleElement()
                .asString()
                .startsWith(code);
    }

    @Test
    void masksThatMakeNoSenseAreReportedAndNotGuessed() throws Exception {
        Imported imported = imported(CQE + """
                #define ACME_CQE_HDR_HIGH_MASK 0x300
                #define ACME_CQE_HDR_HIGH_SHIFT 12
                #define ACME_CQE_HDR_ODD_MASK 0x5
                #define ACME_CQE_HDR_VALID_SHIFT 26
                """);
        assertThat(imported.fields("acme_cqe")).startsWith("hdr be32@0");
        assertThat(imported.constants()).hasSize(4);
        assertThat(imported.notes())
                .containsExactly(
                        "2: ACME_CQE_HDR_HIGH_MASK (0x300) disagrees with ACME_CQE_HDR_HIGH_SHIFT (12); kept as a constant",
                        "4: ACME_CQE_HDR_ODD_MASK (0x5) is not one run of bits; kept as a constant",
                        "5: ACME_CQE_HDR_VALID_SHIFT has no mask, so its width is unknown; kept as a constant");
    }

    @Test
    void masksWithNoStructGetALayoutOfOneWord() throws Exception {
        assertThat(imported(
                                "#define BELL_QUEUE GENMASK_ULL(55, 32)\n#define BELL_HEAD GENMASK_ULL(15, 0)\n",
                                "BELL_=le64")
                        .passingCheck()
                        .fields("bell"))
                .containsExactly("word.queue le64@0[55:32]", "word.head le64@0[15:0]");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "X_SFT",
                "X_SHFT",
                "X_SHF",
                "X_SH",
                "X_OFFS",
                "X_OFST",
                "X_OFF",
                "X_BIT",
                "X_START",
                "X_LBN",
                "X_Pos",
                "X_BIT_POS",
                "X_MASK_SHIFT",
                "SHIFT_X"
            })
    void everyUsualSpellingOfAShiftIsRead(String shift) throws Exception {
        String pair = "#define X_MASK %s\n#define " + shift + " 16\n";

        assertThat(imported(CQE + pair.formatted("0xf").replace("X", "ACME_CQE_HDR_KIND"))
                        .fields("acme_cqe"))
                .startsWith("hdr.kind be32@0[19:16]");
        assertThat(imported(CQE + pair.formatted("0xc00"))
                        .notes()
                        .contains("2: X_MASK (0xc00) disagrees with " + shift + " (16); kept as a constant"))
                .as("whether the name can only be a shift's")
                .isEqualTo(!shift.matches("X_(OFF|BIT|START)"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "WQE_BASE_S 3",
                "WQE_BASE_SHIFT 0",
                "WQE_BASE_SFT 3\n#define WQE_BASE_M 0xff",
                "WQE_BASE_POS 3\n#define WQE_BASE_WIDTH 4"
            })
    void aLocationIsAFieldWhateverItsNeighboursAreCalled(String neighbour) throws Exception {
        Imported imported = imported(LOCATED + "#define " + neighbour + "\n#define WQE_BASE WQE_LOC(159, 128)\n");

        assertThat(imported.passingCheck().fields("acme_wqe")).contains("rest_0.base le32@16");
        assertThat(imported.constants()).noneMatch(constant -> constant.startsWith("WQE_BASE="));
        assertThat(imported.notes()).noneMatch(note -> note.contains("disagrees") || note.contains("has no mask"));
    }

    @Test
    void locationsThatAreNamedLikeMasksAndShiftsAreFields() throws Exception {
        Imported imported = imported(LOCATED + """
                #define WQE_PAGE_MASK WQE_LOC(131, 128)
                #define WQE_PAGE_SHIFT WQE_LOC(135, 132)
                #define WQE_PAGE_S 2
                #define WQE_PAGE WQE_LOC(139, 136)
                """);

        assertThat(imported.passingCheck().fields("acme_wqe"))
                .contains(
                        "rest_0.page_mask le32@16[3:0]", "rest_0.page_shift le32@16[7:4]", "rest_0.page le32@16[11:8]");
    }

    @Test
    void whatABitStructHoldsCountsBitsWhateverItIsCalled() throws Exception {
        Imported imported = imported("""
                struct acme_caps_bits1 { u8 a[0x1]; u8 b[0x1f]; };
                union acme_control { u8 c[0x20]; };
                struct acme_reg_bits { u8 valid[0x1]; u8 reserved_at_1[0x7]; u8 id[0x18]; struct acme_caps_bits1 caps; };
                struct acme_all_bits { struct acme_reg_bits reg; union acme_control control; };
                struct acme_status_bits { u32 ready : 1; u8 rest[4]; };
                """).passingCheck();

        assertThat(imported.fields("acme_reg_bits")).startsWith("dw0.valid be32@0[31:31]", "dw0.id be32@0[23:0]");
        assertThat(imported.device().layouts())
                .extracting(layout -> layout.name() + " " + layout.byteSize())
                .containsExactly(
                        "acme_caps_bits1 4",
                        "acme_control 4",
                        "acme_reg_bits 8",
                        "acme_all_bits 12",
                        "acme_status_bits 8");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "u8 odd;",
                "u8 odd : 3;",
                "u32 odd : 3; u8 rest[0x1d];",
                "__be32 odd;",
                "u16 odd[2];",
                "struct plain odd;",
                "union { u32 a; u8 b[0x20]; } odd;"
            })
    void aBitStructWithAnOddMemberIsLeftOutWithAllThatHoldIt(String member) throws Exception {
        Imported imported = imported("""
                struct plain { u32 a; };
                struct acme_reg_bits { u8 id[0x20]; %s };
                struct acme_all_bits { struct acme_reg_bits reg; };
                """.formatted(member));

        assertThat(imported.device().layouts())
                .extracting(layout -> layout.name())
                .containsExactly("plain");
        assertThat(imported.notes())
                .hasSize(2)
                .first()
                .asString()
                .contains("left out struct acme_reg_bits", "odd at line 2");
    }

    @Test
    void aNameThatFitsSeveralWordsTiesNoMasksIfSomeFitOnlyTheWider() throws Exception {
        Imported imported = imported("""
                struct acme_rx { __le16 index_flags; u8 flags; };
                #define ACME_RX_FLAGS_PORT BIT(12)
                #define ACME_RX_FLAGS_CHECKED BIT(0)
                """);

        assertThat(imported.passingCheck().fields("acme_rx")).containsExactly("index_flags le16@0", "flags le8@2");
        assertThat(imported.result().likelyMasks()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"OFF, BLINK", "OFF, POWER_ON", "START, SOFT_RESET"})
    void aNamedValueIsNoShift(String name, String sibling) throws Exception {
        String macros = "#define X_MASK 3\n#define X_%s 1\n#define X_%s 2\n".formatted(sibling, name);
        Imported imported = imported(CQE + macros.replace("X", "ACME_CQE_HDR_LED"));
        assertThat(imported.fields("acme_cqe")).startsWith("hdr.led be32@0[1:0]");
        assertThat(imported.constants()).contains("ACME_CQE_HDR_LED_" + name + "=2");
    }

    @Test
    void aMemberWithALongerNameHidesNoOverlap() throws Exception {
        String header =
                "struct h { __le32 ctrl; __le32 tx_ctrl; };\n#define H_CTRL_OP GENMASK(4, 0)\n#define H_CTRL_FENCE BIT(4)";
        assertThat(imported(header).findings()).singleElement().asString().startsWith("overlap");
    }

    @Test
    void anOrdinaryStructKeepsItsBytesBesideBitStructs() throws Exception {
        Imported imported = imported("""
 struct mac { u8 b[6]; };
 struct cap_bits { u8 map[16]; struct mac m[4]; };
 struct gid { u8 b[16]; };
 struct path_bits { u8 map[16]; struct gid g; };
 struct user { u32 a; struct gid g; };
 struct rx_queue_bits { u8 id[0x20]; };
 struct rx_queue_name { u8 name[16]; };
 """);
        assertThat(imported.device().layouts())
                .extracting(layout -> layout.name() + " " + layout.byteSize())
                .containsExactly("mac 6", "gid 16", "user 20", "rx_queue_bits 4", "rx_queue_name 16");
        assertThat(imported.notes())
                .hasSize(2)
                .allMatch(note -> note.contains("_bits: its name says that it counts bits"));
    }

    @Test
    void aStructThatMayCountBitsOrBytesIsLeftOut() throws Exception {
        Imported imported = imported("""
                struct acme_ifc_reg_bits { u8 id[0x20]; };
                struct acme_ifc_caps { u8 a[0x1]; u8 b[0x1f]; };
                struct acme_mac { u8 bytes[6]; };
                struct acme_status_bits { u8 raw[3]; };
                struct held { u8 a[0x20]; };
                struct acme_odd_bits { struct held held; u8 b[0x20]; u64 rest[]; };
                """);

        assertThat(imported.device().layouts())
                .extracting(layout -> layout.name() + " " + layout.byteSize())
                .containsExactly("acme_ifc_reg_bits 4", "acme_mac 6");
        assertThat(imported.notes()).hasSize(4).first().asString().contains("left out struct acme_ifc_caps");
    }

    @Test
    void theLongerPrefixWinsAndElementsCanBeNamed() throws Exception {
        Imported imported = imported(
                CQE + "#define C_KIND GENMASK(3, 0)\n#define C_DATA_TAG GENMASK(7, 0)\n",
                "C_=acme_cqe.hdr",
                "C_DATA_=acme_cqe.data[1]");
        assertThat(imported.passingCheck().fields("acme_cqe"))
                .containsExactly("hdr.kind be32@0[3:0]", "data_0 le32@4", "data_1.tag le32@8[7:0]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            C_                   | write PREFIX=struct.member
            D_=acme_cqe.hdr      | no mask's name starts with D_
            C_=acme_wqe.hdr      | no struct acme_wqe
            C_=acme_cqe.head     | it has hdr, data
            C_=acme_cqe.data     | name one, as in data[0]
            C_=acme_cqe          | neither struct.member
            C_A..C_B=le32        | C_A is no mask
            """)
    void aBadOptionIsExplained(String option, String message) {
        assertThatThrownBy(() -> imported(CQE + "#define C_KIND GENMASK(3, 0)\n", option))
                .isInstanceOf(ImportException.class)
                .hasMessageContaining(message);
    }

    private static final String LOCATED = """
            struct acme_wqe { __le32 byte_4; __le32 byte_8; u8 mac[4]; __le32 byte_16; __le32 rest[2]; };
            #define WQE_LOC(h, l) FIELD_LOC(struct acme_wqe, h, l)
            #define WQE_OPCODE WQE_LOC(4, 0)
            #define WQE_QPN WQE_LOC(55, 32)
            #define WQE_DMAC WQE_LOC(111, 64)
            #define WQE_VLAN WQE_LOC(123, 112)
            #define WQE_LAST WQE_LOC(191, 191)
            """;

    @Test
    void locationsCountFromTheStructsStart() throws Exception {
        List<String> fields = imported(LOCATED).passingCheck().fields("acme_wqe");
        assertThat(fields)
                .containsExactly(
                        "byte_4.opcode le32@0[4:0]",
                        "byte_8.qpn le32@4[23:0]",
                        "mac le8@8 x4",
                        "byte_16 le32@12",
                        "dw2.dmac le64@8[47:0]",
                        "dw2.vlan le64@8[59:48]",
                        "rest_0 le32@16",
                        "rest_1.last le32@20[31:31]");
        String ownDefinition = "#define FIELD_LOC(t, h, l) t, h, l + BUILD_ASSERT_OR_ZERO((h) / 32 == (l) / 32)\n";
        assertThat(imported(ownDefinition + LOCATED).fields("acme_wqe")).isEqualTo(fields);
    }

    @ParameterizedTest
    @CsvSource({"'6, 4', overlap", "'113, 113', overlap", "'34, 30', overlap", "'199, 190', size-mismatch"})
    void aBadLocationSurvivesForTheChecks(String ends, String code) throws Exception {
        assertThat(imported(LOCATED + "#define WQE_NEW WQE_LOC(" + ends + ")").findings())
                .anyMatch(finding -> finding.startsWith(code));
    }

    @Test
    void locationsPastTheStructGetALayoutOfTheirOwn() throws Exception {
        Imported imported =
                imported(LOCATED + "#define WQE_KEY WQE_LOC(247, 224)").passingCheck();
        assertThat(imported.layout("acme_wqe").byteSize()).isEqualTo(24);
        assertThat(imported.fields("acme_wqe_beyond")).containsExactly("dw7.key le32@28[23:0]");
        assertThat(imported.notes()).anyMatch(note -> note.startsWith("8: past the 24 bytes of acme_wqe"));
    }

    @Test
    void bitStructsCountBitsFromTheTop() throws Exception {
        Imported imported = imported("""
                struct acme_pair_bits { u8 a[0x10]; u8 b[0x10]; };
                union acme_any_bits { struct acme_pair_bits pair; u8 reserved_at_0[0x40]; };
                struct acme_cmd_bits {
                    u8 opcode[0x10];
                    u8 reserved_at_10[0xf];
                    u8 force[0x1];
                    u8 reserved_at_28[0x8];
                    u8 qpn[0x18];
                    u8 address[0x40];
                    u8 gid[0x80];
                    u8 keys[2][0x20];
                    union acme_any_bits any;
                    u8 pages[][0x40];
                };
                """);
        assertThat(imported.passingCheck().layout("acme_cmd_bits").byteSize()).isEqualTo(48);
        assertThat(imported.fields("acme_cmd_bits"))
                .containsExactly(
                        "dw0.opcode be32@0[31:16]",
                        "dw0.force be32@0[0:0]",
                        "dw1.qpn be32@4[23:0]",
                        "address be64@8",
                        "gid le8@16 x16",
                        "keys be32@32 x2",
                        "any.pair.dw0.a be32@40[31:16]",
                        "any.pair.dw0.b be32@40[15:0]");
        assertThat(imported.notes())
                .containsExactly(
                        "7: reserved_at_28 lies at bit 0x20, not where its name says",
                        "13: left out the flexible array pages: it takes no bytes");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
 define X_MASK 0xff~~define X_SHIFT (BASE + 4)               | X_SHIFT was not read
 define X_MASK 0xff~~define X_S 4~~#undef X_S                | X_S was not read
 define X_MASK 0xff~~enum { X_POS = BASE };                  | X_POS was not read
 define X_MASK 0xff~~#ifdef CONFIG_A~~define X_SHIFT 4~~#endif | X_SHIFT was not read
            define X_MASK 1~~define X_OFF 1                               | X_OFF may or may not be
            define X_MASK 0xf~~define X_START 4                           | X_START may or may not be
 define X_MASK 0xff~~define X 8                              | X may or may not be
 define X_MASK 0xff~~define X_LO 8                           | X_LO may or may not be
 define X_MASK GENMASK(7, 0)~~define X_OFFSET 16             | X_OFFSET may count bits or bytes
 define X_MASK 0xff~~define X_OFF 0x10                       | X_OFF may count bits or bytes
 define X_SHIFT 3~~define X_SIZE 8                           | X_SHIFT has no mask
 """)
    void aMaskWhosePlaceIsUnclearStaysAConstant(String macros, String reason) throws Exception {
        String name = "ACME_CQE_HDR_KIND";
        Imported imported = imported(
                CQE + macros.replace("~~", "\n").replace("define", "#define").replace("X", name));
        assertThat(imported.fields("acme_cqe")).startsWith("hdr be32@0");
        assertThat(imported.constants()).isNotEmpty();
        assertThat(imported.notes()).anyMatch(note -> note.contains(reason.replace("X", name)));
    }

    @Test
    void aNameTiesNothingWhereTheHeaderSpeaksAgainstIt() throws Exception {
        Imported imported = imported("""
  struct ctx {
      u8 flags0;
  #define CTX_CONS_UPDATE_MASK GENMASK(7, 6)
      u8 flags1;
  #define CTX_B_MASK GENMASK(1, 0)
  #define CTX_CONS_ON_MASK GENMASK(3, 2)
      __le16 cons;
      __le32 len;
  };
  #define CTX_LEN_ERROR BIT(3)
  #define CTX_FLAGS0_MAX_SIZE (1 << 5)
  """);
        assertThat(imported.fields("ctx")).containsExactly("flags0 le8@0", "flags1 le8@1", "cons le16@2", "len le32@4");
        assertThat(imported.notes())
                .contains("3: CTX_CONS_UPDATE_MASK is not tied to cons by its name, as it stands under another member");
    }

    @Test
    void masksThatAllNameTheirWordsMayStandAtTheStructsEnd() throws Exception {
        Imported imported = imported("struct ctx {\nu8 mode;\nu8 last;\n#define CTX_MODE_FAST BIT(1)\n};");
        assertThat(imported.fields("ctx")).startsWith("mode.fast le8@0[1:1]");
    }

    @Test
    void aLocationAcrossTheStructsEndIsNamed() throws Exception {
        assertThat(imported(LOCATED + "#define WQE_NEW WQE_LOC(199, 190)").notes())
                .anyMatch(note ->
                        note.startsWith("8: WQE_NEW starts within the 24 bytes of acme_wqe but ends past them"));
    }
}
