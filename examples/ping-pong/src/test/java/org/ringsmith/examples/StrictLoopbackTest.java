package org.ringsmith.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ringsmith.examples.Bench.publish;
import static org.ringsmith.runtime.SendFlags.SIGNALED;

import java.lang.foreign.Arena;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.CustomRequest;
import org.ringsmith.runtime.Driver;
import org.ringsmith.runtime.LockedSendQueue;
import org.ringsmith.runtime.MemoryRegion;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.QpAddress;
import org.ringsmith.runtime.QpLimits;
import org.ringsmith.runtime.QueuePair;
import org.ringsmith.runtime.SendList;
import org.ringsmith.runtime.SendQueue;
import org.ringsmith.runtime.SgeList;
import org.ringsmith.runtime.WcList;
import org.ringsmith.runtime.WcStatus;
import org.ringsmith.runtime.device.Simulator;
import org.ringsmith.runtime.loopback.Loopback;

/** Where the strict loopback is stricter than Soft-RoCE. The rest is in the checks that both run. */
@ParameterizedClass
@MethodSource("org.ringsmith.examples.ApplicationsTest#devices")
class StrictLoopbackTest extends TwoQps {
    private final Simulator simulator;

    StrictLoopbackTest(Simulator simulator) {
        super(simulator);
        this.simulator = simulator;
    }

    @Test
    void aQueueOfDepthFourIsFullAtTheFifthRequestUntilACompletionIsPolled() {
        assertThat(device.limits(a)).isEqualTo(LIMITS);
        for (int id = 1; id <= 4; id++) {
            publish(sq, write(sq, id, id == 3 ? SIGNALED : 0));
        }
        device.progress();
        assertThat(write(sq, 5, SIGNALED)).isEqualTo(Post.FULL);

        assertThat(sent.poll(new WcList(4))).isEqualTo(1);
        SendList list = new SendList();
        IntStream.range(0, 4).forEach(id -> list.rdmaWrite(id, 0, bench.in.address(), bench.inRkey));
        assertThat(sq.postSend(list)).isEqualTo(Post.FULL);
        assertThat(list.posted()).isEqualTo(3);
        assertThat(bench.drain(sent)).isEmpty();
        assertThat(write(sq, 5, SIGNALED)).isEqualTo(Post.FULL);
    }

    @Test
    void aCustomRequestGetsTheGeneratedQueueAndTakesRoom() {
        CustomRequest own = (queue, id, flags) -> {
            assertThat(queue.getClass().getName()).startsWith("org.ringsmith.devices.");
            return write(queue, id, flags);
        };
        SendList list = new SendList();
        IntStream.range(0, 4).forEach(id -> list.custom(id, 0, own));

        assertThat(sq.postSend(list)).isEqualTo(Post.OK);
        assertThat(sq.custom(5, 0, own)).isEqualTo(Post.FULL);
    }

    @Test
    void aCustomRequestWithTooManyInlineBytesFails() {
        QueuePair qp = withRoomyRings(LIMITS.withInline(8), "max_inline", 16);
        SendQueue own = qp.sendQueue();
        for (int length : List.of(8, 9)) {
            publish(
                    own,
                    own.custom(
                            length,
                            SIGNALED,
                            (queue, id, flags) -> queue.rdmaWriteInline(
                                    id, flags, bench.in.address(), bench.inRkey, bench.out, 0, length)));
        }

        assertThat(bench.drain(sent))
                .satisfiesExactly(
                        first -> assertThat(first).isEqualTo("8 SUCCESS"),
                        second -> assertThat(second).isIn("9 LOC_QP_OP_ERR", "9 GENERAL_ERR"));
        assertThat(bench.received(8, 1)).containsOnly(0);
    }

    @Test
    void aCustomRequestWithTooManyBuffersFails() {
        QueuePair qp = withRoomyRings(LIMITS, "max_send_sge", 2);
        SendQueue own = qp.sendQueue();
        SgeList two = new SgeList().add(bench.out.address(), 4, bench.outKey).add(bench.out.address(), 4, bench.outKey);
        publish(
                own,
                own.custom(
                        1, 0, (queue, id, flags) -> queue.rdmaWrite(id, flags, bench.in.address(), bench.inRkey, two)));

        assertThat(bench.drain(sent)).singleElement().isIn("1 LOC_QP_OP_ERR", "1 GENERAL_ERR");
        assertThat(bench.received(0, 8)).containsOnly(0);
    }

    /** A QP, connected to itself, whose generated queue takes more than the limits. */
    private QueuePair withRoomyRings(QpLimits limits, String setting, long value) {
        boolean known =
                simulator.driver().settingNames(Driver.Role.QP).orElseThrow().contains(setting);
        QueuePair qp = device.createQp(limits, sent, sent, known ? Map.of(setting, value) : Map.of());
        device.connect(qp, device.address(qp));
        return qp;
    }

    @Test
    void neitherKeyPassesForTheOther() {
        publish(sq, sq.rdmaWrite(1, 0, bench.in.address(), bench.inKey, bench.out.address(), 8, bench.outKey));
        assertThat(bench.drain(sent)).containsExactly("1 REM_ACCESS_ERR");

        QueuePair qp = device.createQp(LIMITS, sent, sent);
        device.connect(qp, device.address(qp));
        SendQueue own = qp.sendQueue();
        publish(own, own.rdmaWrite(2, 0, bench.in.address(), bench.inRkey, bench.out.address(), 8, bench.outRkey));
        assertThat(bench.drain(sent)).singleElement().isIn("2 LOC_PROT_ERR", "2 GENERAL_ERR");
    }

    @Test
    void everyUseOfADestroyedQueueSaysSo() {
        device.destroyQp(a);
        device.destroyCq(sent);

        for (Runnable use : List.<Runnable>of(
                sq::publish, a.recvQueue()::publish, sent::next, sent::publish, sent::event, () -> sent.arm(true))) {
            assertThatIllegalStateException().isThrownBy(use::run).withMessageEndingWith("queue is closed");
        }
    }

    @Test
    void flushesMakeRoomAndOverrunNothing() {
        device.enterError(a);
        for (int lap = 0; lap < 40; lap++) {
            IntStream.range(0, 4).forEach(id -> publish(sq, write(sq, id, SIGNALED)));
            assertThat(bench.drain(sent, CompletionQueue::status)).hasSize(4).containsOnly(WcStatus.WR_FLUSH_ERR);
        }
        assertThat(device.hasOverrun(sent)).isFalse();
    }

    @Test
    void aQueueThatHasOverrunTakesNoMore() {
        for (int id = 1; id <= 4; id++) {
            publish(sq, write(sq, id, SIGNALED));
        }
        device.progress();
        assertThat(sent.next()).isTrue();
        assertThat(device.hasOverrun(sent)).isFalse();

        publish(sq, write(sq, 5, SIGNALED));
        assertThat(warningsOf(device::progress))
                .singleElement()
                .asString()
                .contains("overrun its depth of 4", "publish()");
        assertThat(bench.drain(sent)).containsExactly("2 SUCCESS", "3 SUCCESS", "4 SUCCESS");
        assertThat(device.hasOverrun(sent)).isTrue();
        publish(sq, write(sq, 6, SIGNALED));
        assertThat(bench.drain(sent)).isEmpty();
    }

    private static List<String> warningsOf(Runnable action) {
        List<String> warnings = new ArrayList<>();
        Logger logger = Logger.getLogger(Loopback.class.getName());
        logger.setFilter(warning -> !warnings.add(warning.getMessage()));
        try {
            action.run();
        } finally {
            logger.setFilter(null);
        }
        return warnings;
    }

    @Test
    void aNoteOfAnErrorThatHasNotHappenedIsRefused() {
        assertThatIllegalStateException().isThrownBy(b::noteError).withMessageContaining("RdmaDevice.enterError");
        assertThatIllegalStateException().isThrownBy(sq::noteError).withMessageContaining("RdmaDevice.enterError");
        assertThatIllegalStateException().isThrownBy(new LockedSendQueue(sq)::noteError);
    }

    @Test
    void aFailureRaisesASolicitedEvent() throws InterruptedException {
        sent.arm(true);
        device.failNextSend(a, WcStatus.RETRY_EXC_ERR);
        publish(sq, write(sq, 1, 0));
        device.progress();

        assertThat(device.awaitEvent(sent, 0, TimeUnit.SECONDS)).isTrue();
    }

    @Test
    void theAddressOfADestroyedQpDoesNotLeadToTheNextWithItsNumber() {
        QpAddress stale = device.address(a);
        device.destroyQp(a);
        QueuePair next = device.createQp(LIMITS, sent, sent);
        QueuePair peer = device.createQp(LIMITS, received, received);
        device.connect(peer, stale);
        device.connect(next, device.address(peer));
        publish(next.sendQueue(), write(next.sendQueue(), 1, 0));

        assertThat(next.qpNum()).isEqualTo(stale.qpNum());
        assertThat(bench.drain(sent)).containsExactly("1 RETRY_EXC_ERR");
    }

    @Test
    void theDescriptionIsToldTheMtu() {
        List<Object> told = new ArrayList<>();
        InvocationHandler spy = (proxy, method, arguments) -> {
            if (method.getName().equals("sendReader")) {
                told.add(((Map<?, ?>) arguments[0]).get("path_mtu"));
            }
            return method.invoke(simulator, arguments);
        };
        try (Loopback spied = Loopback.strict((Simulator)
                Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {Simulator.class}, spy))) {
            CompletionQueue cq = spied.createCq(4);
            spied.createQp(LIMITS, cq, cq);

            assertThat(told).containsOnly((long) spied.mtu());
        }
    }

    @Test
    void aMisspeltSettingIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Loopback.strict(simulator, Map.of("sig_al", 1L)))
                .withMessageContainingAll("no setting 'sig_al'", "sig_all");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Loopback(simulator, Map.of("sig_al", 1L)))
                .withMessageContaining("no setting 'sig_al'");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> device.createQp(LIMITS, sent, sent, Map.of("cqn", 1L)))
                .withMessageContaining("no setting 'cqn'");
    }

    @Test
    @SuppressWarnings("MustBeClosedChecker") // When the arena can be closed is what is tested.
    void anArenaThatIsClosedTooEarlyIsReportedWithOrWithoutNativeAccess() {
        Arena arena = Arena.ofShared();
        MemoryRegion region = device.register(arena.allocate(8));
        if (Loopback.class.getModule().isNativeAccessEnabled()) {
            assertThatIllegalStateException().isThrownBy(arena::close);
            region.close();
            arena.close();
        } else {
            arena.close();
            assertThatIllegalStateException().isThrownBy(region::close).withMessageContaining("was registered");
        }
    }

    /** Without native access an arena can be closed too early, and closing the device then has both to report. */
    @Test
    @SuppressWarnings("MustBeClosedChecker") // When the arena can be closed is what is tested.
    void closingReportsWhatStoppedTheThread() throws Exception {
        Arena arena = Arena.ofShared();
        device.register(arena.allocate(8));
        CompletableFuture<Thread> worker = new CompletableFuture<>();
        Logger logger = Logger.getLogger(Loopback.class.getName());
        logger.setFilter(warning -> {
            Thread.currentThread().setUncaughtExceptionHandler((thread, e) -> worker.complete(thread));
            throw new UnsupportedOperationException("no warnings here");
        });
        try {
            CompletionQueue small = device.createCq(1);
            QueuePair qp = device.createQp(LIMITS, small, small);
            device.start().connect(qp, device.address(qp));
            write(qp.sendQueue(), 1, SIGNALED);
            publish(qp.sendQueue(), write(qp.sendQueue(), 2, SIGNALED));
            worker.get(30, TimeUnit.SECONDS);
        } finally {
            logger.setFilter(null);
        }
        if (!Loopback.class.getModule().isNativeAccessEnabled()) {
            arena.close();
        }

        assertThatThrownBy(device::close).hasStackTraceContaining("no warnings here");
    }
}
