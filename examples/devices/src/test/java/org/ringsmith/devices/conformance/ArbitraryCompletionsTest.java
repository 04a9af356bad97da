package org.ringsmith.devices.conformance;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.ringsmith.devices.conformance.Card.Outcome;
import org.ringsmith.devices.conformance.Polling.Done;
import org.ringsmith.devices.nvme.NvmeCompletionQueue;
import org.ringsmith.devices.nvme.NvmeCq;
import org.ringsmith.devices.nvme.NvmeSq;
import org.ringsmith.devices.nvme.NvmeSubmissionQueue;
import org.ringsmith.runtime.MalformedCompletionException;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.Regions;
import org.ringsmith.runtime.SendFlags;

/**
 * Whatever a card writes, a poll gives a completion, nothing, or the one defined error. Each region is a segment of
 * just its size, so an access outside it would throw another, or meet a guard page.
 */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ArbitraryCompletionsTest {
    private static final int SEEDS = 200;
    private static final int ENTRIES = 24;
    private static final String MALFORMED = "malformed";

    /** Pure noise is seldom even new, so most entries are good ones with this share of their bytes replaced. */
    private static final double[] NOISE = {1, 0.3, 0.1, 0.03};

    @ParameterizedTest
    @EnumSource
    void anyBytesGiveTheSameDefinedOutcomeLazilyInBulkAndInEachForm(Card card) {
        List<Object> all = new ArrayList<>();
        for (int seed = 0; seed < SEEDS; seed++) {
            List<Object> outcomes = run(card, seed, Polling.LAZY, Arena.ofAuto());
            for (Polling way : List.of(Polling.LAZY, Polling.BULK)) {
                try (Arena arena = Arenas.open()) {
                    assertThat(run(card, seed, way, arena)).as("seed %d", seed).isEqualTo(outcomes);
                }
            }
            all.addAll(outcomes);
        }
        assertThat(all).contains(MALFORMED).hasAtLeastOneElementOfType(Done.class);
    }

    @Test
    void noCompletionCanNameARequestThatEndedInAnException() {
        Rig rig = new Rig(Card.ERDMA);
        Rig.Qp qp = rig.qp(5);
        qp.sq.send(1, 0, 1, 8, 1);
        assertThatThrownBy(() -> qp.sq.sendInline(2, 0, MemorySegment.NULL, 0, 8))
                .isInstanceOf(IndexOutOfBoundsException.class);
        qp.sq.abort();
        qp.sq.rdmaWrite(3, 0, 1, 1, 1, 8, 1);
        qp.sq.publish();

        // The second slot of the write is where the failed send began.
        qp.sent(1);
        assertThat(drain(rig, Polling.LAZY, 1)).containsExactly(MALFORMED);
    }

    @Test
    void wildIndicesInARingsHeaderGiveDefinedOutcomes() {
        SplittableRandom random = new SplittableRandom(1);
        Rig rig = new Rig(Card.RXE);
        Rig.Qp qp = rig.qp(5);
        for (int round = 0; round < 2_000; round++) {
            int index = random.nextInt() >> random.nextInt(32);
            qp.shared.segment("sq_header").set(JAVA_INT, Rig.RXE_CONSUMER, index);
            qp.shared.segment("rq_header").set(JAVA_INT, Rig.RXE_CONSUMER, index);
            rig.shared.segment("header").set(JAVA_INT, Rig.RXE_PRODUCER, index);

            assertThat(Posting.LIST.offer(qp, Wr.sends(0, 70)).code()).isEqualTo(Post.FULL);
            assertThat(Posting.LIST.offerReceives(qp, Wr.sends(0, 70)).code()).isEqualTo(Post.FULL);
            assertThat(drain(rig, round % 2 == 0 ? Polling.LAZY : Polling.BULK, Rig.DEPTH))
                    .hasSizeLessThanOrEqualTo(Rig.DEPTH);
        }
    }

    @Test
    void anyBytesGiveADefinedOutcomeWhereRequestsAreTagged() {
        List<Object> all = new ArrayList<>();
        for (int seed = 0; seed < SEEDS; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            NvmeCq cqContext = new NvmeCq(1, 2 * Rig.DEPTH);
            NvmeSq sqContext = new NvmeSq(1, 8);
            Regions regions = Regions.allocate(NvmeCompletionQueue.regions(cqContext), Arenas.open());
            var cq = NvmeCompletionQueue.create(cqContext, regions);
            var sq = NvmeSubmissionQueue.create(
                    sqContext, cq, Regions.allocate(NvmeSubmissionQueue.regions(sqContext), Arenas.open()));
            Set<Long> outstanding = new HashSet<>();
            for (long i = 0; i < Rig.DEPTH; i++) {
                if (sq.flush(i, 1) == Post.OK) {
                    outstanding.add(i);
                }
                sq.publish();
                ByteBuffer good = ByteBuffer.allocate(16).order(ByteOrder.LITTLE_ENDIAN);
                good.putInt(8, 1 << 16 | random.nextInt(8)).putInt(12, random.nextInt(8));
                byte[] cqe = garble(good.array(), random);
                cqe[14] |= 1;
                regions.segment("ring").asSlice(16 * i).copyFrom(MemorySegment.ofArray(cqe));
                try {
                    assertThat(cq.next() && outstanding.remove(cq.cookie()))
                            .as("seed %d", seed)
                            .isTrue();
                    all.add(cq.outcome());
                } catch (MalformedCompletionException e) {
                    all.add(MALFORMED);
                }
                assertThat(outstanding).hasSizeLessThanOrEqualTo(8);
            }
        }
        assertThat(all)
                .contains(MALFORMED, org.ringsmith.devices.nvme.Outcome.OK)
                .doesNotContainNull();
    }

    private static List<Object> run(Card card, int seed, Polling way, Arena arena) {
        SplittableRandom random = new SplittableRandom(seed);
        Rig rig = new Rig(card, Map.of(), Catalog.loader(card.device()), arena);
        List<Rig.Qp> qps = List.of(rig.qp(5), rig.qp(6));
        for (Rig.Qp qp : qps) {
            long base = 100L * qp.pair.qpNum();
            for (int i = 0; i < ENTRIES; i++) {
                qp.sq.send(base + i, SendFlags.SIGNALED, 1, 8, 1);
                qp.rq.recv(base + 50 + i, 1, 8, 1);
            }
            qp.sq.publish();
            qp.rq.publish();
        }
        Map<String, String> doorbells = qps.getFirst().shared.doorbells();
        List<Object> outcomes = new ArrayList<>();
        for (int i = 0; i < ENTRIES; i++) {
            Outcome outcome = List.of(Outcome.values()).get(random.nextInt(3));
            byte[] good = card.cqe(new Card.Event(5 + random.nextInt(2), random.nextBoolean(), i, i, outcome, 8), 0);
            byte[] garbled = garble(good, random);
            if (card == Card.IRDMA) {
                // A second slot that does not look new would hide all that follow.
                System.arraycopy(good, Rig.IRDMA_SLOT, garbled, Rig.IRDMA_SLOT, good.length - Rig.IRDMA_SLOT);
            }
            MemorySegment entry = rig.write(garbled);
            if (random.nextInt(40) == 0) {
                rig.cq.remove(6);
            }
            if (!outcomes.addAll(drain(rig, way, 6 * ENTRIES))) {
                // It did not look new, and would hide all that follow.
                entry.copyFrom(MemorySegment.ofArray(good).asSlice(0, entry.byteSize()));
                outcomes.addAll(drain(rig, way, 6 * ENTRIES));
            }
        }
        // Where one entry can end many requests, each of the four queues may be emptied besides.
        assertThat(outcomes)
                .as("seed %d", seed)
                .hasSizeLessThanOrEqualTo(card.endsSeveralAtOnce() ? 6 * ENTRIES : ENTRIES);
        assertThat(qps.getFirst().shared.doorbells()).isEqualTo(doorbells);
        if (card.tracksRequests()) {
            assertThat(outcomes.stream().filter(Done.class::isInstance).map(Done.class::cast))
                    .as("seed %d", seed)
                    .allMatch(done -> done.id() / 100 == done.qpn() && done.id() % 50 < ENTRIES)
                    .extracting(Done::id)
                    .doesNotHaveDuplicates();
        }
        return outcomes;
    }

    private static byte[] garble(byte[] good, SplittableRandom random) {
        double noise = NOISE[random.nextInt(NOISE.length)];
        byte[] bytes = good.clone();
        for (int at = 0; at < bytes.length; at++) {
            if (random.nextDouble() < noise) {
                bytes[at] = (byte) random.nextInt();
            }
        }
        return bytes;
    }

    private static List<Object> drain(Rig rig, Polling way, int limit) {
        List<Object> outcomes = new ArrayList<>();
        while (outcomes.size() <= limit) {
            try {
                way.drain(rig.cq, outcomes::add);
                break;
            } catch (MalformedCompletionException e) {
                assertThat(e.getMessage()).isNotBlank();
                outcomes.add(MALFORMED);
            }
        }
        return outcomes;
    }
}
