package org.ringsmith.examples.real;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.ringsmith.devices.rxe.RxeSimulator;
import org.ringsmith.runtime.QpAddress;
import org.ringsmith.runtime.loopback.Loopback;

class RcPingPongTest {
    @Test
    void anAddressIsFiftyTwoBytesOfHex() throws IOException {
        QpAddress address = new QpAddress(0x12, 0x11, 0xabcdef, 0xfe80L << 48, -2);
        byte[] text = "0012:000011:abcdef:fe80000000000000fffffffffffffffe\0".getBytes(US_ASCII);

        assertThat(RcPingPong.encode(address)).isEqualTo(text).hasSize(52);
        assertThat(RcPingPong.decode(text)).isEqualTo(address);
        assertThatIOException().isThrownBy(() -> RcPingPong.decode(new byte[52]));
    }

    @Test
    void theTwoSidesPlayEachOtherOnTheLoopback() throws Exception {
        try (Arena arena = Arena.ofShared();
                Loopback device = new Loopback(new RxeSimulator()).start();
                ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Socket toServer = new Socket(listener.getInetAddress(), listener.getLocalPort());
                Socket toClient = listener.accept()) {
            FutureTask<String> server = new FutureTask<>(() -> new RcPingPong(device, arena).asServer(toClient));
            Thread.ofPlatform().daemon().start(server);

            assertThat(new RcPingPong(device, arena).asClient(toServer))
                    .isEqualTo("rxe loopback: 1000 exchanges of 4096 bytes as the client");
            assertThat(server.get()).endsWith("as the server");
        }
    }
}
