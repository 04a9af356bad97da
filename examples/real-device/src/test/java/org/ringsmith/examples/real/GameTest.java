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
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.ringsmith.devices.rxe.RxeSimulator;
import org.ringsmith.runtime.QpAddress;
import org.ringsmith.runtime.RdmaDevice;
import org.ringsmith.runtime.loopback.Loopback;

class GameTest {
    @Test
    void anAddressIsFiftyTwoBytesOfHex() throws IOException {
        QpAddress address = new QpAddress(0x12, 0x11, 0xabcdef, 0xfe80L << 48, -2);
        byte[] text = "0012:000011:abcdef:fe80000000000000fffffffffffffffe\0".getBytes(US_ASCII);

        assertThat(Game.encode(address)).isEqualTo(text).hasSize(52);
        assertThat(Game.decode(text)).isEqualTo(address);
        assertThatIOException().isThrownBy(() -> Game.decode(new byte[52]));
    }

    @Test
    void theTwoSidesPlayOverAConnection() throws Exception {
        assertPlaysItselfOnTheLoopback(RcPingPong::new, 4096);
    }

    @Test
    void theTwoSidesPlayWithDatagrams() throws Exception {
        assertPlaysItselfOnTheLoopback(UdPingPong::new, 1024);
    }

    @Test
    void theTwoSidesPlayWithSharedReceives() throws Exception {
        assertPlaysItselfOnTheLoopback(SrqPingPong::new, 4096);
    }

    private static void assertPlaysItselfOnTheLoopback(BiFunction<RdmaDevice, Arena, Game> game, int size)
            throws Exception {
        try (Arena arena = Arena.ofShared();
                Loopback device = Loopback.strict(new RxeSimulator()).start();
                ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Socket toServer = new Socket(listener.getInetAddress(), listener.getLocalPort());
                Socket toClient = listener.accept()) {
            FutureTask<String> server =
                    new FutureTask<>(() -> game.apply(device, arena).asServer(toClient));
            Thread.ofPlatform().daemon().start(server);

            assertThat(game.apply(device, arena).asClient(toServer))
                    .isEqualTo("rxe loopback: 1000 exchanges of " + size + " bytes as the client");
            assertThat(server.get()).endsWith("as the server");
        }
    }
}
