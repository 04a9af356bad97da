package org.ringsmith.devices.conformance;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.ringsmith.runtime.SendFlags.SIGNALED;
import static org.ringsmith.runtime.SendFlags.SOLICITED;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import org.ringsmith.devices.conformance.Card.Outcome;
import org.ringsmith.devices.conformance.Posting.Result;
import org.ringsmith.devices.conformance.Wr.Kind;
import org.ringsmith.runtime.Post;

/** Faults that real drivers have had in the bytes of a request, on the made-up device, in every form. */
@ParameterizedClass
@EnumSource(Posting.class)
class RequestBytesTest {
    private static final int SLOT = 32;
    private static final String REMOTE = "c000000000000000 d0000000 00000000";

    private final Posting form;
    private Rig rig;
    private Rig.Qp qp;

    RequestBytesTest(Posting form) {
        this.form = form;
    }

    @Test
    void aSecondLapKeepsNoBitOfTheFirst() {
        open(4);
        form.post(qp, Wr.send(0, 1, 2, 3).withFlags(SIGNALED | SOLICITED), Wr.send(1, 1, 2, 3));
        form.postReceives(qp, Collections.nCopies(4, Wr.send(0, 1, 2, 3)));
        assertSlots(0, "b1030200 06000000" + sge(0, 1) + sge(1, 2) + sge(2, 3));
        qp.sent(2);
        qp.received(Outcome.SUCCESS, 1);
        Polling.BULK.drain(rig.cq);

        form.post(qp, Wr.send(2, 7).withFlags(0));
        form.postReceives(qp, List.of(Wr.send(2, 7)));

        assertSlots(0, "01010100 07000000" + sge(0, 7));
        assertThat(qp.shared.hex("rq", 0, 64)).isEqualTo(sge(0, 7) + "00".repeat(48));
    }

    @Test
    void theOwnerBitFollowsEachEntrysOwnIndex() {
        for (int batch : new int[] {1, 3}) {
            open(4);
            List<Integer> owners = new ArrayList<>();
            for (int first = 0; first < 9; first += batch) {
                form.post(qp, Wr.sends(first, first + batch));
                for (int index = first; index < first + batch; index++) {
                    owners.add(qp.shared.segment("sq").get(JAVA_BYTE, index % 4L * SLOT) >> 7 & 1);
                    qp.sent(index);
                }
                assertThat(Polling.LAZY.ids(rig.cq)).hasSize(batch);
            }
            assertThat(owners).containsExactly(1, 1, 1, 1, 0, 0, 0, 0, 1);
        }
    }

    @Test
    void aRequestThatIsTakenBackIsNeverMarkedAsTheDevices() {
        open(4);
        qp.shared.segment("sq").fill((byte) 0);
        qp.sq.send(0, 0, 1, 1, 1);
        qp.sq.send(1, 0, 1, 1, 1);
        qp.sq.abort();
        form.post(qp, Wr.send(2, 7));

        assertSlots(0, "91010100 07000000" + sge(0, 7));
        assertThat(qp.shared.segment("sq").get(JAVA_BYTE, SLOT) & 0x80).isZero();
    }

    @Test
    void inlineBytesGoOnAtTheRingsStart() {
        skipToLastSlot();
        String head = "0102030405060708090a0b0c0d0e0f101112131415161718";
        String tail = "191a1b1c1d1e1f202122232425262728";
        String untouched = qp.shared.hex("sq", SLOT, 2 * SLOT);

        form.post(qp, Wr.send(3).inline(head + tail));

        assertSlots(3, "d1000200 28000000" + head);
        assertSlots(0, tail);
        assertThat(qp.shared.hex("sq", SLOT, 2 * SLOT)).isEqualTo(untouched);
    }

    @Test
    void aSegmentThatStartsAtTheRingsEndLandsAtItsStart() {
        skipToLastSlot();

        form.post(qp, Wr.send(3, 9).as(Kind.WRITE));

        assertSlots(3, "92010200 09000000" + REMOTE + "0900000000000000");
        assertSlots(0, sge(0, 9));
    }

    @Test
    void aSegmentIsCutInTwoByTheRingsEnd() {
        skipToLastSlot();

        form.post(qp, Wr.send(3, 1, 2));

        assertSlots(3, "91020200 03000000" + sge(0, 1) + sge(1, 2).substring(0, 16));
        assertSlots(0, sge(1, 2).substring(16));
    }

    @Test
    void aListThatOverfillsTheRingIsRungUpToTheLastThatFits() {
        open(8);
        form.post(qp, Wr.sends(0, 6));
        form.postReceives(qp, Wr.sends(0, 6));

        assertThat(form.offer(qp, Wr.sends(6, 11))).isEqualTo(new Result(2, Post.FULL));
        assertThat(form.offerReceives(qp, Wr.sends(6, 11))).isEqualTo(new Result(2, Post.FULL));

        assertThat(index("sq_db")).isEqualTo(8);
        assertThat(index("rq_dbrec")).isEqualTo(8);
    }

    @Test
    void aRequestNeedsRoomForAllItsSlots() {
        open(4);
        form.post(qp, Wr.sends(0, 3));
        Map<String, String> rings = qp.shared.snapshot(true);

        assertThat(form.offer(qp, List.of(Wr.send(3, 1, 2)))).isEqualTo(new Result(0, Post.FULL));

        assertThat(qp.shared.snapshot(true)).isEqualTo(rings);
    }

    @Test
    void aLongBatchMovesTheIndexByAllItsSlots() {
        open(512);

        form.post(qp, Collections.nCopies(130, Wr.send(0, 1, 2, 3).as(Kind.WRITE)));

        assertThat(index("sq_db")).isEqualTo(390);
        assertSlots(387, "92030300 06000000" + REMOTE + "0600000000000000" + sge(0, 1) + sge(1, 2) + sge(2, 3));
    }

    @Test
    void threeBuffersAreGatheredAsSgesAndInline() {
        open(8);

        form.post(
                qp,
                Wr.send(0, 5, 11, 2),
                Wr.send(1)
                        .inline("0102030405", "060708090a0b0c0d0e0f10", "1112")
                        .as(Kind.WRITE));

        assertSlots(0, "91030200 12000000" + sge(0, 5) + sge(1, 11) + sge(2, 2));
        assertSlots(2, "d2000200 12000000" + REMOTE + "1200000000000000 0102030405060708090a0b0c0d0e0f101112");
        assertThat(index("sq_db")).isEqualTo(4);
    }

    @Test
    void anAtomicWithTwoBuffersIsRefusedBeforeAnyStore() {
        open(8);
        Map<String, String> rings = qp.shared.snapshot(true);

        assertThat(form.offer(qp, List.of(Wr.send(0, 4, 4).as(Kind.FETCH_AND_ADD))))
                .isEqualTo(new Result(0, Post.INVALID));

        assertThat(qp.shared.snapshot(true)).isEqualTo(rings);
        assertThat(index("sq_db")).isZero();
        form.post(qp, Wr.send(0, 8).as(Kind.FETCH_AND_ADD));
        assertSlots(0, "93010200 08000000" + REMOTE + "e000000000000000" + sge(0, 8));
    }

    @Test
    void emptyBuffersAreSkippedAndTheDescriptionSaysWhatNoneMeans() {
        open(8);

        form.post(qp, Wr.send(0, 0, 0, 7, 0, 9), Wr.send(1, 0), Wr.send(2));
        form.postReceives(qp, List.of(Wr.send(0, 0, 7, 0, 9), Wr.send(1, 0), Wr.send(2)));

        assertSlots(0, "91020200 10000000" + sge(2, 7) + sge(4, 9));
        assertSlots(2, "91000100 00000000");
        assertSlots(3, "91000100 00000000");
        String dummy = "00".repeat(12) + "00010000" + "00".repeat(48);
        assertThat(qp.shared.hex("rq", 0, 192)).isEqualTo(sge(1, 7) + sge(3, 9) + "00".repeat(32) + dummy + dummy);
    }

    @Test
    void aLengthDoesNotCarryOverToTheNextRequest() {
        open(8);

        form.post(qp, Wr.send(0, 300), Wr.send(1));

        assertSlots(0, "91010100 2c010000" + sge(0, 300));
        assertSlots(1, "91000100 00000000");
    }

    @Test
    void aSumPast32BitsIsExactOrClampedOrRefused() {
        open(8);
        int large = 0x60000000;

        Result result = form.offer(
                qp, List.of(Wr.send(0, large, large, large).as(Kind.WRITE), Wr.send(1, large, large, large)));

        assertThat(result).isEqualTo(new Result(1, Post.INVALID));
        assertSlots(0, "92030300 ff3f0000" + REMOTE + "0000002001000000");
        assertThat(index("sq_db")).isEqualTo(3);
    }

    @Test
    void oneCompletionFreesTheUnsignaledRequestsBeforeItAcrossTheWrap() {
        open(8);
        form.post(qp, Wr.sends(0, 6));
        qp.sent(5);
        Polling.BULK.drain(rig.cq);
        form.post(
                qp,
                Wr.send(6, 8).withFlags(0),
                Wr.send(7, 8).withFlags(0),
                Wr.send(8, 8).withFlags(0),
                Wr.send(9, 8));

        qp.sent(9);

        assertThat(Polling.BULK.ids(rig.cq)).containsExactly(9L);
        assertThat(form.offer(qp, Wr.sends(10, 19))).isEqualTo(new Result(8, Post.FULL));
    }

    @Test
    void signalAllOverridesTheFlag() {
        qp = new Rig(Card.ACME, Map.of("sig_all", 1L)).qp(5);

        form.post(qp, Wr.send(0).withFlags(0));

        assertSlots(0, "91000100 00000000");
    }

    /** Makes a QP whose rings are full of ones. */
    private void open(long depth) {
        rig = new Rig(Card.ACME, Map.of("sq_depth", depth, "rq_depth", depth));
        qp = rig.qp(5);
        qp.shared.segment("sq").fill((byte) 0xff);
        qp.shared.segment("rq").fill((byte) 0xff);
    }

    private void skipToLastSlot() {
        open(4);
        form.post(qp, Wr.sends(0, 3));
        qp.sent(2);
        Polling.BULK.drain(rig.cq);
    }

    /** The bytes from that slot on are these, and then zeros to a slot's end. */
    private void assertSlots(long slot, String spacedHex) {
        String hex = spacedHex.replace(" ", "");
        String padded = hex + "0".repeat(Math.floorMod(-hex.length(), 2 * SLOT));
        assertThat(qp.shared.hex("sq", slot * SLOT, padded.length() / 2)).isEqualTo(padded);
    }

    private int index(String region) {
        return qp.shared.segment(region).get(JAVA_INT, 0);
    }

    private static String sge(int index, int length) {
        return "%02x00000000000000%08x%02x000000".formatted(0xa0 + index, Integer.reverseBytes(length), 0xb0 + index);
    }
}
