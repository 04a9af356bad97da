package org.ringsmith.devices.conformance;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import org.ringsmith.devices.conformance.Card.Outcome;
import org.ringsmith.runtime.MalformedCompletionException;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.SharedRecvQueue;

/** The card ends a pool's receives in any order, and finds their slots as its datasheet says. */
@ParameterizedClass
@EnumSource(names = {"HNS", "HNS_HIP09", "MLX5"})
class PoolTest {
    private static final int DEPTH = 8;
    private static final int SLOT = 32;
    private static final Map<String, Long> SETTINGS =
            Map.of("srqn", 2L, "srq_depth", (long) DEPTH, "srq_slot_size", (long) SLOT);
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private final Card card;
    private final Rig rig;
    private final Rig.Shared memory;
    private final SharedRecvQueue srq;
    private final int capacity;
    private int taken;
    private int link;

    PoolTest(Card card) {
        this.card = card;
        rig = new Rig(card);
        memory = new Rig.Shared(rig.driver.srqRegions(SETTINGS), Arenas.open());
        srq = rig.driver.createSrq(SETTINGS, memory.regions);
        capacity = card == Card.MLX5 ? DEPTH - 1 : DEPTH;
        rig.qp(5, srq);
        rig.qp(6, srq);
    }

    private ByteBuffer bytes(String region) {
        return ByteBuffer.wrap(memory.segment(region).toArray(JAVA_BYTE))
                .order(card == Card.MLX5 ? BIG_ENDIAN : LITTLE_ENDIAN);
    }

    /** A receive's buffer has its id for an address. */
    private int post(long id) {
        int code = srq.recv(id, id, 8, 1);
        srq.publish();
        return code;
    }

    private long addressIn(int slot) {
        return bytes("srq").getLong(slot * SLOT + (card == Card.MLX5 ? 24 : 8));
    }

    /** The slot of the next receive: mlx5 follows the links, and hns reads its index ring. */
    private int take() {
        int slot = card == Card.MLX5 ? link : bytes("srq_index").getInt(4 * (taken % DEPTH));
        link = bytes("srq").getShort(slot * SLOT + 2);
        taken++;
        return slot;
    }

    private void complete(int qpn, int slot) {
        rig.write(card.cqe(new Card.Event(qpn, true, slot, 0, Outcome.SUCCESS, 8), rig.lap()));
    }

    private int fill() {
        int count = 0;
        while (post(count) == Post.OK) {
            count++;
        }
        return count;
    }

    @Test
    void receivesEndInAnyOrderWithTheirOwnIdsAndNoSlotIsUsedTwice() {
        Random random = new Random(1);
        List<Integer> held = new ArrayList<>();
        for (long id = 1; id < 600; id++) {
            if (random.nextInt(5) < 3) {
                int code = post(id);
                assertThat(code).isEqualTo(held.size() < capacity ? Post.OK : Post.FULL);
                if (code == Post.OK) {
                    held.add(take());
                    assertThat(held).doesNotHaveDuplicates();
                    assertThat(addressIn(held.getLast())).isEqualTo(id);
                }
            } else if (!held.isEmpty()) {
                int slot = held.remove(/* index */ random.nextInt(held.size()));
                complete(5 + slot % 2, slot);
                assertThat(rig.cq.next()).isTrue();
                assertThat(rig.cq.wrId()).isEqualTo(addressIn(slot));
                assertThat(rig.cq.qpNum()).isEqualTo(5 + slot % 2);
                srq.recv(0, 0, 8, 1);
                srq.abort();
            }
        }

        int head = card == Card.MLX5
                ? bytes("srq_dbrec").getInt(0)
                : bytes("srq_db").getInt(4);
        assertThat(head).isEqualTo(taken);
    }

    @Test
    void aSlotThatEndsTwiceOrWasNeverPostedIsMalformedAndMakesNoRoom() {
        post(1);
        int slot = take();
        complete(5, slot);
        complete(6, slot);
        complete(5, slot + 3);

        assertThat(rig.cq.next()).isTrue();
        assertThatThrownBy(rig.cq::next).isInstanceOf(MalformedCompletionException.class);
        assertThatThrownBy(rig.cq::next).isInstanceOf(MalformedCompletionException.class);
        assertThat(fill()).isEqualTo(capacity);
    }

    @Test
    void removingAQpFreesTheSlotsOfItsCompletionsAndNoOthers() {
        fill();
        List.of(5, 6, 5).forEach(qpn -> complete(qpn, take()));
        rig.cq.remove(5);

        assertThat(rig.cq.next()).isTrue();
        assertThat(rig.cq.wrId()).isEqualTo(1);
        assertThat(rig.cq.next()).isFalse();
        assertThat(fill()).isEqualTo(3);
    }

    @Test
    void postingAndPollingAllocateNothing() {
        long least = Long.MAX_VALUE;
        for (int round = 0; round < 50; round++) {
            long start = THREADS.getCurrentThreadAllocatedBytes();
            int code = post(round);
            long bytes = THREADS.getCurrentThreadAllocatedBytes() - start;
            complete(5, take());
            start = THREADS.getCurrentThreadAllocatedBytes();
            boolean found = rig.cq.next();
            least = Math.min(least, bytes + THREADS.getCurrentThreadAllocatedBytes() - start);
            assertThat(code == Post.OK && found).isTrue();
        }

        assertThat(least).isZero();
    }
}
