package org.ringsmith.examples.real;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.net.Socket;
import java.util.Random;
import org.ringsmith.examples.Peer;
import org.ringsmith.examples.PingPong;
import org.ringsmith.runtime.QpAddress;
import org.ringsmith.runtime.RdmaDevice;

/**
 * Plays either side of rdma-core's {@code ibv_rc_pingpong}, with its defaults. That program sends from the buffer that it
 * receives into, so each message comes back and can be checked; the client here expects that, and the server does it.
 */
public final class RcPingPong {
    public static final int TCP_PORT = 18515;

    private static final int EXCHANGES = 1000;
    private static final int SIZE = 4096;
    private static final int ADDRESS_SIZE = 52;
    private static final int TCP_TIMEOUT_MILLIS = 60_000;
    private static final byte[] DONE = "done\0".getBytes(US_ASCII);

    private final Peer peer;
    private final PingPong game;
    private final Random random = new Random(1);
    private final byte[] message = new byte[SIZE];

    public RcPingPong(RdmaDevice device, Arena arena) {
        this.peer = Peer.open(device, arena, PingPong.LIMITS, 2L * SIZE);
        this.game = new PingPong(peer);
    }

    /** Sends first, and checks that each message comes back. */
    public String asClient(Socket server) throws IOException {
        server.getOutputStream().write(encode(peer.address()));
        peer.connect(decode(read(server, ADDRESS_SIZE)));
        server.getOutputStream().write(DONE);
        random.nextBytes(message);
        game.outgoing().copyFrom(MemorySegment.ofArray(message));
        for (int i = 0; i < EXCHANGES; i++) {
            game.outgoing().asSlice(random.nextInt(SIZE - 8), 8).fill((byte) i);
            game.send();
            receiveEcho(i);
        }
        return report("client");
    }

    /** Answers each message with its own bytes. */
    public String asServer(Socket client) throws IOException {
        peer.connect(decode(read(client, ADDRESS_SIZE)));
        client.getOutputStream().write(encode(peer.address()));
        read(client, DONE.length);
        for (int i = 0; i < EXCHANGES; i++) {
            game.receive();
            game.outgoing().copyFrom(game.incoming());
            game.send();
        }
        return report("server");
    }

    private void receiveEcho(int exchange) {
        game.receive();
        if (game.incoming().mismatch(game.outgoing()) >= 0) {
            throw new IllegalStateException("exchange " + exchange + " brought back other bytes than were sent");
        }
    }

    private String report(String role) {
        return peer.device().name() + ": " + EXCHANGES + " exchanges of " + SIZE + " bytes as the " + role;
    }

    private static byte[] read(Socket socket, int count) throws IOException {
        socket.setSoTimeout(TCP_TIMEOUT_MILLIS);
        byte[] bytes = socket.getInputStream().readNBytes(count);
        if (bytes.length < count) {
            throw new IOException("it hung up early; see its own output");
        }
        return bytes;
    }

    static byte[] encode(QpAddress address) {
        return "%04x:%06x:%06x:%016x%016x\0"
                .formatted(address.lid(), address.qpNum(), address.psn(), address.gidHigh(), address.gidLow())
                .getBytes(US_ASCII);
    }

    static QpAddress decode(byte[] bytes) throws IOException {
        String text = new String(bytes, US_ASCII);
        if (!text.matches("\\p{XDigit}{4}(:\\p{XDigit}{6}){2}:\\p{XDigit}{32}\0")) {
            throw new IOException("it does not speak as ibv_rc_pingpong does");
        }
        return new QpAddress(
                Integer.parseInt(text, 0, 4, 16),
                Integer.parseInt(text, 5, 11, 16),
                Integer.parseInt(text, 12, 18, 16),
                Long.parseUnsignedLong(text, 19, 35, 16),
                Long.parseUnsignedLong(text, 35, 51, 16));
    }
}
