package org.ringsmith.examples.real;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ringsmith.runtime.SendFlags.SIGNALED;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Random;
import java.util.function.LongSupplier;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.ringsmith.devices.mlx5.AdoptedCq;
import org.ringsmith.devices.mlx5.AdoptedQp;
import org.ringsmith.examples.real.StandIn.Queue;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.MalformedCompletionException;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.RecvQueue;
import org.ringsmith.runtime.RegisteredMemory;
import org.ringsmith.runtime.SendFlags;
import org.ringsmith.runtime.SendQueue;
import org.ringsmith.runtime.SgeList;
import org.ringsmith.runtime.WcStatus;
import org.ringsmith.uverbs.DeviceMemory;
import org.ringsmith.uverbs.UverbsException;

/** What {@link Mlx5AdoptionIT} runs, each in a JVM of its own: the provider reads its environment only once. */
final class Mlx5Scenario {
    private static final int CQN = 0x123;
    private static final int QPN = 0x45678;
    private static final int LKEY = 6;
    private static final ValueLayout.OfInt BE32 = ValueLayout.JAVA_INT.withOrder(ByteOrder.BIG_ENDIAN);

    private final Queue cq = StandIn.cq(CQN);

    public static void main(String[] args) throws ReflectiveOperationException {
        Mlx5Scenario.class.getDeclaredMethod(args[0]).invoke(new Mlx5Scenario());
        System.out.println("passed " + args[0]);
    }

    /** A twin with the same numbers stays with the provider. After each step, the card must see the same of both. */
    void agreesWithTheProviderOverManyLaps() {
        Queue qp = StandIn.qp(QPN, cq);
        Queue twinCq = StandIn.cq(CQN);
        Queue twin = StandIn.qp(QPN, twinCq);
        try (AdoptedCq completions = AdoptedCq.adopt(cq.pointer());
                AdoptedQp adopted = AdoptedQp.adopt(qp.pointer(), completions, completions)) {
            SendQueue sq = adopted.queues().sendQueue();
            RecvQueue rq = adopted.queues().recvQueue();
            for (int i = 0; i < 300; i++) {
                long id = 1000L + i;
                assertThat(sq.rdmaWrite(id, SIGNALED, 7 * id, 5, 9 * id, 64, 6)).isEqualTo(Post.OK);
                sq.publish();
                assertRingsAlike(
                        qp,
                        "sq_db",
                        () -> StandIn.call("post_write", twin.address(), id, SIGNALED, 7 * id, 5, 9 * id, 64, 6));
                assertThat(rq.recv(-id, 3 * id, 32, 6)).isEqualTo(Post.OK);
                rq.publish();
                assertThat(StandIn.call("post_recv", twin.address(), -id, 3 * id, 32, 6))
                        .isZero();
                assertAlike(qp, twin, "sq", "sq_dbrec", "rq", "rq_dbrec");

                complete(cq, 2 * i, false, i, 0);
                complete(cq, 2 * i + 1, true, i, 0);
                twinCq.region("ring").copyFrom(cq.region("ring"));
                for (long expected : new long[] {id, -id}) {
                    assertThat(completions.queue().next()).isTrue();
                    assertThat(completions.queue().wrId())
                            .isEqualTo(expected)
                            .isEqualTo(StandIn.call("poll_id", twinCq.address()));
                }
                assertThat(completions.queue().next()).isFalse();
                completions.queue().publish();
                completions.queue().arm(false);
                assertRingsAlike(cq, "db", () -> StandIn.call("arm", twinCq.address()));
                assertAlike(cq, twinCq, "dbrec");
            }
        }
    }

    private static void assertAlike(Queue adopted, Queue twin, String... regions) {
        for (String region : regions) {
            assertThat(adopted.bytes(region)).as(region).isEqualTo(twin.bytes(region));
        }
    }

    /** Twins share their registers, so the provider's turn comes after generated code's, on a cleared one. */
    private static void assertRingsAlike(Queue queue, String register, LongSupplier provider) {
        byte[] generated = queue.bytes(register);
        queue.region(register).fill((byte) 0);
        assertThat(provider.getAsLong()).isZero();
        assertThat(generated).as(register).isEqualTo(queue.bytes(register)).isNotEqualTo(new byte[8]);
        queue.region(register).fill((byte) 0);
    }

    /**
     * Plays the card: writes the CQ's completion of that number, at the end of its slot, and gives the slot. The twin has
     * user index 1, as the second QP.
     */
    private static MemorySegment complete(Queue cq, int number, boolean receive, int index, int dataInside) {
        long size = cq.region("ring").byteSize() / 64;
        MemorySegment slot = cq.region("ring").asSlice(number % 64 * size, size).fill((byte) 0);
        MemorySegment cqe = slot.asSlice(size - 64);
        cqe.set(BE32, 32, 1);
        cqe.set(BE32, 56, (receive ? 0 : 0x08 << 24) | QPN);
        cqe.set(BE32, 60, index << 16 | (receive ? 0x20 : 0) | dataInside << 2 | number / 64 % 2);
        return slot;
    }

    /** Writes a receive's or a read's completion that holds the data, where a card would put so many bytes. */
    private static void completeWith(byte[] data, Queue cq, int number, boolean receive, int index) {
        MemorySegment slot = complete(cq, number, receive, index, data.length <= 32 ? 1 : 2);
        MemorySegment cqe = slot.asSlice(slot.byteSize() - 64);
        cqe.set(BE32, 44, data.length);
        cqe.set(BE32, 56, (receive ? 0 : 0x10 << 24) | QPN);
        (data.length <= 32 ? cqe : slot).copyFrom(MemorySegment.ofArray(data));
    }

    /** Generated code and the provider each get a buffer of their own, and must leave the same bytes in it. */
    void copiesDataAsTheProviderDoes() {
        Queue qp = StandIn.qp(QPN, cq);
        Queue twinCq = StandIn.cq(CQN);
        Queue twin = StandIn.qp(QPN, twinCq);
        boolean longCqes = cq.region("ring").byteSize() == 64 * 128;
        assertThat(longCqes).isEqualTo("128".equals(System.getenv("MLX5_CQE_SIZE")));
        MemorySegment own = Arena.global().allocate(64);
        MemorySegment twins = Arena.global().allocate(64);
        RegisteredMemory registered = new RegisteredMemory();
        AdoptedCq completions = AdoptedCq.adopt(cq.pointer(), registered);
        AdoptedQp adopted = AdoptedQp.adopt(qp.pointer(), completions, completions);
        registered.add(LKEY, own);
        SendQueue sq = adopted.queues().sendQueue();
        RecvQueue rq = adopted.queues().recvQueue();
        SgeList split = new SgeList().add(own.address() + 54, 10, LKEY).add(own.address(), 54, LKEY);
        Random random = new Random(1);
        for (int i = 0; i < 300; i++) {
            // In a long CQE the provider looks for a read's data in the wrong place, so it is no judge of those.
            boolean receive = longCqes || i % 2 == 0;
            byte[] data = new byte[1 + random.nextInt(longCqes ? 64 : 32)];
            random.nextBytes(data);
            data[0] |= 1;
            own.fill((byte) 0);
            twins.fill((byte) 0);
            if (receive) {
                assertThat(rq.recv(i, split)).isEqualTo(Post.OK);
                rq.publish();
                assertThat(StandIn.call("post_split_recv", twin.address(), i, twins.address(), LKEY))
                        .isZero();
            } else {
                assertThat(sq.rdmaRead(i, SIGNALED, 0, 0, own.address(), data.length, LKEY))
                        .isEqualTo(Post.OK);
                sq.publish();
                assertThat(StandIn.call("post_read", twin.address(), i, twins.address(), data.length, LKEY))
                        .isZero();
            }
            completeWith(data, cq, i, receive, longCqes ? i : i / 2);
            twinCq.region("ring").copyFrom(cq.region("ring"));

            assertThat(StandIn.call("poll_id", twinCq.address())).isEqualTo(i);
            assertNext(completions.queue(), i, WcStatus.SUCCESS);
            assertThat(completions.queue().byteLen()).isEqualTo(data.length);
            assertThat(own.toArray(ValueLayout.JAVA_BYTE))
                    .isEqualTo(twins.toArray(ValueLayout.JAVA_BYTE))
                    .isNotEqualTo(new byte[64]);
        }
    }

    void copiesDataOnlyIntoRegisteredMemory() {
        MemorySegment memory = Arena.global().allocate(64);
        RegisteredMemory registered = new RegisteredMemory();
        registered.add(LKEY, memory.asSlice(0, 32));
        AdoptedCq completions = AdoptedCq.adopt(cq.pointer(), registered);
        RecvQueue rq = AdoptedQp.adopt(StandIn.qp(QPN, cq).pointer(), completions, completions)
                .queues()
                .recvQueue();
        rq.recv(0, memory.address(), 8, LKEY + 1);
        rq.recv(1, memory.address() + 28, 8, LKEY);
        rq.recv(2, memory.address(), 8, LKEY);
        rq.publish();
        for (int i = 0; i < 3; i++) {
            completeWith(new byte[] {1, 2, 3, 4, 5, 6, 7, 8}, cq, i, true, i);
        }

        assertNext(completions.queue(), 0, WcStatus.LOC_PROT_ERR);
        assertNext(completions.queue(), 1, WcStatus.LOC_PROT_ERR);
        registered.remove(LKEY);
        assertNext(completions.queue(), 2, WcStatus.LOC_PROT_ERR);
        assertThat(memory.toArray(ValueLayout.JAVA_BYTE)).containsOnly(0);
    }

    private static void assertNext(CompletionQueue cq, long wrId, WcStatus status) {
        assertThat(cq.next()).isTrue();
        cq.publish();
        assertThat(cq.wrId()).isEqualTo(wrId);
        assertThat(cq.status()).isEqualTo(status);
    }

    /** Requests of one slot and of two, alone and in pairs, so that some wrap at the ring's end and some are not pushed. */
    void pushesWhatTheProviderPushes() {
        Queue qp = StandIn.qp(QPN, cq);
        Queue twinCq = StandIn.cq(CQN);
        Queue twin = StandIn.qp(QPN, twinCq);
        AdoptedCq completions = AdoptedCq.adopt(cq.pointer());
        AdoptedQp adopted = AdoptedQp.adopt(qp.pointer(), completions, completions);
        assertThat(adopted.usesBlueFlame()).isTrue();
        SendQueue sq = adopted.queues().sendQueue();
        SgeList three = new SgeList().add(1, 2, 3).add(4, 5, 6).add(7, 8, 9);
        int slots = 0;
        int completed = 0;
        for (int i = 0; i < 300; i++) {
            int longOnes = i % 3;
            if (longOnes == 0) {
                assertThat(sq.rdmaWrite(0, SIGNALED, i, 5, 9, 64, 6)).isEqualTo(Post.OK);
                assertThat(StandIn.call("post_write", twin.address(), 0, SIGNALED, i, 5, 9, 64, 6))
                        .isZero();
            } else {
                for (int k = 0; k < longOnes; k++) {
                    assertThat(sq.rdmaWrite(0, SIGNALED, i, 5, three)).isEqualTo(Post.OK);
                }
                assertThat(StandIn.call("post_long_writes", twin.address(), longOnes, i))
                        .isZero();
            }
            sq.publish();
            assertAlike(qp, twin, "sq", "sq_dbrec");
            assertThat(takeBytes(StandIn.blueFlame(0)))
                    .as("post %d", i)
                    .isEqualTo(takeBytes(StandIn.blueFlame(1)))
                    .isNotEqualTo(new byte[512]);

            slots += Math.max(1, 2 * longOnes);
            complete(cq, completed++, false, slots - (longOnes == 0 ? 1 : 2), 0);
            twinCq.region("ring").copyFrom(cq.region("ring"));
            assertThat(completions.queue().next()).isTrue();
            completions.queue().publish();
            assertThat(StandIn.call("poll_id", twinCq.address())).isZero();
            // Behind a request's end the provider leaves the bytes of the lap before, and generated code zeros.
            qp.region("sq").fill((byte) 0);
            twin.region("sq").fill((byte) 0);
        }
    }

    private static byte[] takeBytes(MemorySegment register) {
        byte[] bytes = register.toArray(ValueLayout.JAVA_BYTE);
        register.fill((byte) 0);
        return bytes;
    }

    void onlyTheFirstQpOnARegisterPushes() {
        AdoptedCq completions = AdoptedCq.adopt(cq.pointer());
        AdoptedQp[] qps = new AdoptedQp[3];
        for (int i = 0; i < qps.length; i++) {
            qps[i] = AdoptedQp.adopt(StandIn.qp(QPN + i, cq).pointer(), completions, completions);
        }
        assertThat(qps).extracting(AdoptedQp::usesBlueFlame).containsExactly(true, true, false);

        qps[2].queues().sendQueue().rdmaWrite(1, SIGNALED, 2, 3, 4, 5, 6);
        qps[2].queues().sendQueue().publish();
        assertThat(takeBytes(StandIn.blueFlame(0)))
                .isEqualTo(Arrays.copyOf(new byte[] {0, 0, 0, 0x08, 0x04, 0x56, 0x7a, 3}, 512));

        qps[1].close();
        assertThat(AdoptedQp.adopt(StandIn.qp(QPN + 3, cq).pointer(), completions, completions)
                        .usesBlueFlame())
                .as("a QP on the register that the closed one had")
                .isTrue();
    }

    void takesTheProvidersLimitsAndSignalAll() {
        Queue qp = StandIn.qp(QPN, cq, StandIn.RELIABLE, 16, false, true);
        Queue twin = StandIn.qp(QPN, StandIn.cq(CQN), StandIn.RELIABLE, 16, false, true);
        AdoptedCq completions = AdoptedCq.adopt(cq.pointer());
        SendQueue sq =
                AdoptedQp.adopt(qp.pointer(), completions, completions).queues().sendQueue();
        int posted = 0;
        for (; StandIn.call("post_write", twin.address(), 1, 0, 2, 3, 4, 5, 6) == 0; posted++) {
            assertThat(sq.rdmaWrite(1, 0, 2, 3, 4, 5, 6)).isEqualTo(Post.OK);
        }
        assertThat(posted).isGreaterThanOrEqualTo(16);
        assertThat(sq.rdmaWrite(1, 0, 2, 3, 4, 5, 6)).isEqualTo(Post.FULL);
        sq.publish();
        assertAlike(qp, twin, "sq", "sq_dbrec");
    }

    void theManualsExample() {
        Queue created = StandIn.qp(QPN, cq);
        post(cq.pointer(), created.pointer(), 0x1000, 1, Arena.global().allocate(64), 2);
        assertThat(takeBytes(StandIn.blueFlame(0))).startsWith(0, 0, 0, 0x10, 0x04, 0x56, 0x78, 3);
        assertThat(StandIn.queuesDestroyed()).isEqualTo(2);
    }

    private static void post(
            MemorySegment ibvCq, MemorySegment ibvQp, long remoteAddr, int rkey, MemorySegment buffer, int lkey) {
        RegisteredMemory registered = new RegisteredMemory();
        registered.add(lkey, buffer); // as it was given to ibv_reg_mr
        try (AdoptedCq cq = AdoptedCq.adopt(ibvCq, registered);
                AdoptedQp qp = AdoptedQp.adopt(ibvQp, cq, cq)) {
            SendQueue sq = qp.queues().sendQueue();
            sq.rdmaRead(1, SendFlags.SIGNALED, remoteAddr, rkey, buffer.address(), 16, lkey);
            sq.publish();
        }
    }

    void useAfterCloseIsRefused() {
        AdoptedCq completions = AdoptedCq.adopt(cq.pointer());
        AdoptedQp adopted = AdoptedQp.adopt(StandIn.qp(QPN, cq).pointer(), completions, completions);
        adopted.queues().recvQueue().recv(1, 2, 3, 4);
        adopted.queues().recvQueue().publish();
        complete(cq, 0, true, 0, 0);
        adopted.queues().sendQueue().send(1, 0, 2, 3, 4);
        assertThatIllegalStateException().isThrownBy(completions::close).withMessageContaining("close that first");
        adopted.close();
        adopted.close();
        assertThat(completions.queue().next()).as("the closed QP's completion").isFalse();
        completions.close();
        completions.close();

        assertThat(StandIn.queuesDestroyed()).isEqualTo(2);
        assertThatIllegalStateException()
                .isThrownBy(() -> adopted.queues().sendQueue().send(1, 0, 2, 3, 4));
        assertThatIllegalStateException()
                .isThrownBy(() -> adopted.queues().recvQueue().recv(1, 2, 3, 4));
        assertThatIllegalStateException().isThrownBy(adopted.queues().sendQueue()::publish);
        assertThatIllegalStateException().isThrownBy(completions.queue()::next);
        assertThatIllegalStateException().isThrownBy(() -> completions.queue().arm(false));
    }

    void refusesWhatIsNotDescribed() {
        AdoptedCq completions = AdoptedCq.adopt(cq.pointer());
        assertRefused(StandIn.qp(QPN, cq, 4, 16, false, false), completions, "IBV_QPT_RC");
        assertRefused(StandIn.qp(QPN, cq, StandIn.RELIABLE, 16, true, false), completions, "shared receive queue");
        assertRefused(StandIn.qp(QPN, cq, StandIn.RELIABLE, 0, false, false), completions, "max_recv_wr");
        assertRefused(StandIn.qp(QPN, StandIn.cq(CQN + 1)), completions, "its own send and receive CQ");
        assertThatIllegalArgumentException().isThrownBy(() -> AdoptedCq.adopt(MemorySegment.NULL));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> AdoptedCq.adopt(cq.pointer()))
                .withMessageContaining("adopted already");
        assertThat(StandIn.queuesDestroyed()).isZero();
    }

    void refusesUsedQueues() {
        Queue qp = StandIn.qp(QPN, cq);
        StandIn.call("post_recv", qp.address(), 1, 2, 3, 4);
        assertRefused(qp, AdoptedCq.adopt(cq.pointer()), "before the first post");
        Queue used = StandIn.cq(CQN + 1);
        complete(used, 0, true, 0, 0);
        assertRefused(() -> AdoptedCq.adopt(used.pointer()), "has been used");
    }

    void refusesDataInsideACompletionWithoutATable() {
        AdoptedCq completions = AdoptedCq.adopt(cq.pointer());
        RecvQueue rq = AdoptedQp.adopt(StandIn.qp(QPN, cq).pointer(), completions, completions)
                .queues()
                .recvQueue();
        rq.recv(1, 2, 3, 4);
        rq.publish();
        complete(cq, 0, true, 0, 1);
        assertThatThrownBy(completions.queue()::next)
                .isInstanceOf(MalformedCompletionException.class)
                .hasMessageContainingAll("it breaks a rule about", "scatter_to_cqe");
    }

    void refusesSignatures() {
        assertRefused(StandIn.qp(QPN, cq), AdoptedCq.adopt(cq.pointer()), "Unset MLX5_QP_SIGNATURE");
    }

    void refusesOtherProcessorsUnlessTheUserOptsIn() {
        System.setProperty("os.arch", "aarch64");
        assertRefused(() -> AdoptedCq.adopt(cq.pointer()), "-D" + DeviceMemory.OPT_IN + "=true");
        System.setProperty(DeviceMemory.OPT_IN, "true");
        assertThat(AdoptedCq.adopt(cq.pointer()).queue().next()).isFalse();
    }

    private static void assertRefused(Queue qp, AdoptedCq cq, String cure) {
        assertRefused(() -> AdoptedQp.adopt(qp.pointer(), cq, cq), cure);
    }

    private static void assertRefused(ThrowingCallable adoption, String cure) {
        assertThatThrownBy(adoption).isInstanceOf(UverbsException.class).hasMessageContaining(cure);
    }
}
