package org.ringsmith.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.Destination;
import org.ringsmith.runtime.Grh;
import org.ringsmith.runtime.QpAddress;
import org.ringsmith.runtime.QpLimits;
import org.ringsmith.runtime.QueuePair;
import org.ringsmith.runtime.RdmaDevice;
import org.ringsmith.runtime.SharedRecvQueue;
import org.ringsmith.runtime.device.Simulator;
import org.ringsmith.runtime.loopback.Loopback;

/** Runs the Java of docs/queue-kinds.md. */
@ParameterizedClass
@MethodSource("org.ringsmith.examples.SharedReceivesTest#devices")
class QueueKindsManualTest {
    private static final int QKEY = 0x1234;
    private static final int BUFFERS = 4;
    private static final int SIZE = 64;

    @AutoClose
    private final RdmaDevice device;

    private final MemorySegment hello = Arena.ofAuto().allocateFrom("hello");
    private final MemorySegment buffer = Arena.ofAuto().allocate(BUFFERS * SIZE);
    private final CompletionQueue cq;
    private final int lkey;

    QueueKindsManualTest(Simulator simulator) {
        device = Loopback.strict(simulator).start();
        cq = device.createCq(16);
        lkey = device.register(buffer).lkey();
    }

    @Test
    void sendsADatagram() throws InterruptedException {
        String text = null;
        QpAddress sender = null;

        QueuePair server = device.createDatagramQp(QpLimits.of(16), QKEY, cq, cq);
        server.recvQueue().recv(1, buffer.address(), Grh.SIZE + 64, lkey);
        server.recvQueue().publish();

        QueuePair client = device.createDatagramQp(QpLimits.of(16).withInline(16), QKEY, cq, cq);
        QpAddress peer = device.address(server);
        Destination to = new Destination(device.createAddressHandle(peer), peer.qpNum(), QKEY);
        client.sendQueue().sendToInline(2, 0, to, hello, 0, 6);
        client.sendQueue().publish();

        if (cq.awaitNext(10, TimeUnit.SECONDS)) {
            text = buffer.getString(Grh.SIZE);
            sender = Grh.sender(buffer, 0, cq.srcQp());
        }

        assertThat(text).isEqualTo("hello");
        assertThat(sender).isEqualTo(device.address(client));
    }

    @Test
    void servesMoreClientsThanItHasBuffers() throws InterruptedException {
        CompletionQueue theirs = device.createCq(16);
        List<QueuePair> clients = Stream.generate(
                        () -> device.createQp(QpLimits.of(1).withInline(16), theirs, theirs))
                .limit(10)
                .toList();
        Map<Integer, String> messages = new HashMap<>();

        SharedRecvQueue pool = device.createSrq(BUFFERS, 1);
        for (long id = 0; id < BUFFERS; id++) {
            pool.recv(id, buffer.address() + id * SIZE, SIZE, lkey);
        }
        pool.publish();
        for (QueuePair client : clients) {
            QueuePair qp = device.createQp(QpLimits.of(4), cq, cq, pool);
            device.connect(qp, device.address(client));
            device.connect(client, device.address(qp));
        }
        clients.forEach(
                client -> Bench.publish(client.sendQueue(), client.sendQueue().sendInline(1, 0, hello, 0, 6)));

        while (messages.size() < clients.size() && cq.awaitNext(10, TimeUnit.SECONDS)) {
            cq.publish();
            long id = cq.wrId();
            messages.put(cq.qpNum(), buffer.getString(id * SIZE));
            pool.recv(id, buffer.address() + id * SIZE, SIZE, lkey);
            pool.publish();
        }

        assertThat(messages.values()).hasSize(10).containsOnly("hello");
    }
}
