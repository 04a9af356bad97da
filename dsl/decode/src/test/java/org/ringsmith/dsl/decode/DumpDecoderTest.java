package org.ringsmith.dsl.decode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ringsmith.dsl.decode.Acme.failed;

import java.util.HexFormat;
import org.junit.jupiter.api.Test;

class DumpDecoderTest {
    private static final String DONE = "00010a1000002abe0000004000000000" + "00".repeat(16);
    private static final String EMPTY = "000000f0" + "00".repeat(28);

    private static String decode(String text) throws DecodeException {
        return Decode.of(Acme.BIG_ENDIAN, text, DecodeOptions.DEFAULT);
    }

    @Test
    void aBlankIsKnownByItsBitsAndNotByItsValues() throws DecodeException {
        assertThat(Decode.of(Acme.BIASED_BLANK, "00 00 00 01" + " 00".repeat(28), DecodeOptions.DEFAULT))
                .contains("not written by the device");
    }

    @Test
    void namesTheCauseAndEveryField() throws Exception {
        assertThat(decode("acme: bad completion\n" + failed(7, 0x13, 0))).isEqualTo("""
                Cqe at line 2: rem_access_err, code 0x13 NO_KEY "unknown key"
                  after "acme: bad completion"
                  gives wr_id 0, qp_num 0x2abe (10942), vendor_err 0
                  0x00  [0]      ctrl.owner  0
                  0x00  [7:4]    ctrl.kind   0x02 FAILED
                  0x00  [15:8]   ctrl.op     0x0a SEND
                  0x00  [31:16]  ctrl.index  7
                  0x04  [23:0]   qp.qpn      0x2abe (10942)
                  0x08  [7:0]    fault.code  0x13 NO_KEY "unknown key"
                  0x10           cookie      0
                  0x18           note        00 00 00 00 00 00 00 00
                """);
    }

    @Test
    void theQueuesStatementsChooseTheAlternative() throws Exception {
        assertThat(decode(DONE))
                .startsWith("Cqe at line 1: success")
                .contains("opcode send", "byte_len 0x40 (64)")
                .doesNotContain("fault.code");
    }

    @Test
    void anUnknownCodeGetsNoMeaning() throws Exception {
        assertThat(decode(failed(7, 0x77, 0)))
                .startsWith("Cqe at line 1: general_err, code 0x77 (unknown: not in Fault)\n");
    }

    @Test
    void reservedBitsThatAreSetAreFlagged() throws Exception {
        assertThat(decode("00070a2c80002abe0000001300beef00" + "00".repeat(16)))
                .contains(
                        "reserved bits set: [3:2] of the word at 0x00",
                        "reserved bits set: [31] of the word at 0x04",
                        "reserved bits set: be ef at 0x0d");
    }

    @Test
    void anEntryThatAPollRefusesIsMalformed() throws Exception {
        assertThat(decode(DONE.replace("0a10", "0a70"))).startsWith("Cqe at line 1: malformed");
    }

    @Test
    void theFirstRealErrorStandsAboveTheFlushes() throws Exception {
        String log = String.join(
                "\nnext:\n", DONE, failed(2, 5, 0), failed(3, 0x13, 0), failed(4, 5, 0), failed(5, 0x15, 0));
        assertThat(decode(log).lines().filter(line -> line.matches("\\S.*")))
                .containsExactly(
                        "5 entries: 2 errors, 2 flushed, 1 successful",
                        "First error: Cqe at line 5: rem_access_err, code 0x13 NO_KEY \"unknown key\"",
                        "Cqe at line 1: success",
                        "Cqe at line 3: wr_flush_err, code 0x05 FLUSHED \"flushed\"",
                        "Cqe at line 7: wr_flush_err, code 0x05 FLUSHED \"flushed\"",
                        "Cqe at line 9: retry_exc_err, code 0x15 LATE \"timed out\"",
                        "--all shows every entry in full.");
    }

    @Test
    void flushesAloneAreNoCause() throws Exception {
        assertThat(decode(failed(2, 5, 0))).contains("A flush is no cause");
    }

    @Test
    void aRingThatHasWrappedIsReadFromItsOldestSlot() throws Exception {
        byte[] ring = HexFormat.of().parseHex(failed(4, 0x15, 1) + failed(5, 5, 1) + DONE + failed(3, 0x13, 0));
        assertThat(Decode.of(Acme.BIG_ENDIAN, ring, DecodeOptions.DEFAULT))
                .contains("First error: Cqe at byte 96, slot 3: rem_access_err", "slot 2 is the oldest");
    }

    @Test
    void slotsThatWereNeverWrittenAreOnlyCounted() throws Exception {
        assertThat(decode(DONE + EMPTY.repeat(3) + "abcd"))
                .startsWith("4 entries: 1 successful, 3 not written")
                .contains("2 bytes, too few for another Cqe")
                .doesNotContain("slot 1");
    }

    @Test
    void entriesFollowAtTheQueuesSlotSize() throws Exception {
        String slots = DONE + "ff".repeat(32) + failed(2, 0x13, 0);
        assertThat(Decode.of(Acme.WIDE_SLOTS, slots, DecodeOptions.DEFAULT))
                .startsWith("2 entries: 1 error, 1 successful");
        assertThat(Decode.of(Acme.BIG_ENDIAN, "ffff" + slots, new DecodeOptions(null, null, 64, 2, false)))
                .startsWith("2 entries: 1 error, 1 successful");
    }

    @Test
    void anyLayoutCanBeNamed() throws Exception {
        DecodeOptions tagged = DecodeOptions.forLayout("Tagged");
        assertThat(Decode.of(Acme.BIG_ENDIAN, "ca 01 02 ff 7f 34 12 15", tagged))
                .isEqualTo("""
                        Tagged at line 1: retry_exc_err, code 0x15 LATE "timed out"
                          0x00  [3:0]  head.op    0x0a SEND
                          0x00  [7:6]  head.mode  0x03 FAST | SAFE
                          0x01         imm        1
                          0x02         a ?        2
                          0x02         b ?        2
                          0x03         delta      -4, stored as 0xff
                          0x04         magic      0x7f (127), but must be 0x7e
                          0x05         low        0x34 (52)
                          0x06         high       0x12 (18)
                          0x07         status     0x15 LATE "timed out"
                                       size       0x1234 (4660)
                          ? marks the alternatives of a union that these bytes do not decide
                        """);
        assertThat(Decode.of(Acme.BIG_ENDIAN, "08 01 02 ff 7e 34 12 15", tagged))
                .containsPattern("rkey +1")
                .doesNotContain("imm");
    }

    @Test
    void anUnknownLayoutIsExplained() {
        assertThatThrownBy(() -> Decode.of(Acme.BIG_ENDIAN, DONE, DecodeOptions.forLayout("Wqe")))
                .hasMessage("acme has no layout Wqe; name one of these layouts: Cqe, Tagged");
    }

    @Test
    void saysWhereTheDataOfACompletionLies() throws DecodeException {
        String entry = "00010a1000002abe0000000300000000" + "00".repeat(8) + "c0ffee0000000000";
        assertThat(Decode.of(Acme.DATA_INSIDE, entry, DecodeOptions.DEFAULT))
                .contains("copies 3 bytes from the entry at 0x18 to the request's buffers: c0 ff ee\n");
        assertThat(Decode.of(Acme.DATA_INSIDE, entry.replaceFirst("0001", "0002"), DecodeOptions.DEFAULT))
                .contains("may copy 3 bytes from the request's slot at 0x00 to the request's buffers\n");
    }

    @Test
    void theSizeOfASlotSaysWhereItsEntryLies() throws DecodeException {
        String entry = failed(7, 0x13, 0);
        String slot = "ee".repeat(32) + entry;
        for (int skip : new int[] {0, 32}) {
            assertThat(Decode.of(Acme.DATA_INSIDE, slot, new DecodeOptions(null, null, 64, skip, false)))
                    .contains("rem_access_err");
        }
        assertThat(Decode.of(Acme.DATA_INSIDE, entry, new DecodeOptions(null, null, 64, 0, false)))
                .contains("rem_access_err");
    }
}
