package org.ringsmith.examples.real;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.QpAddress;

/**
 * Either side of one of rdma-core's ping-pong programs, with its defaults. They all swap addresses over TCP in one way.
 * They also send from the buffer that they receive into, so each message comes back and can be checked; the client here
 * expects that, and the server does it.
 */
abstract class Game {
    static final int TCP_PORT = 18515;
    static final int EXCHANGES = 1000;

    private static final int ADDRESS_SIZE = 52;
    private static final int TCP_TIMEOUT_MILLIS = 60_000;
    private static final byte[] DONE = "done\0".getBytes(US_ASCII);

    private final String device;

    Game(String device) {
        this.device = device;
    }

    /** Those of this side's QPs, filled up to as many as the program sends. */
    abstract List<QpAddress> addresses();

    abstract void connect(List<QpAddress> peers);

    /** Where the client puts its message. */
    abstract MemorySegment outgoing();

    /** Sends the message, and gives the answer. */
    abstract MemorySegment exchange();

    /** Answers {@link #EXCHANGES} messages, each with its own bytes. */
    abstract void echo();

    /** Sends first, and checks that each message comes back. */
    final String asClient(Socket server) throws IOException {
        List<QpAddress> own = addresses();
        write(server, own);
        connect(readAddresses(server, own.size()));
        server.getOutputStream().write(DONE);

        Random random = new Random(1);
        MemorySegment message = outgoing();
        byte[] bytes = new byte[Math.toIntExact(message.byteSize())];
        random.nextBytes(bytes);
        message.copyFrom(MemorySegment.ofArray(bytes));
        for (int i = 0; i < EXCHANGES; i++) {
            message.asSlice(random.nextInt(bytes.length - 8), 8).fill((byte) i);
            if (exchange().mismatch(message) >= 0) {
                throw new IllegalStateException("exchange " + i + " brought back other bytes than were sent");
            }
        }
        return report("client");
    }

    final String asServer(Socket client) throws IOException {
        List<QpAddress> own = addresses();
        connect(readAddresses(client, own.size()));
        write(client, own);
        read(client, DONE.length);
        echo();
        return report("server");
    }

    private String report(String role) {
        return device + ": " + EXCHANGES + " exchanges of " + outgoing().byteSize() + " bytes as the " + role;
    }

    static void require(int code) {
        if (code != Post.OK) {
            throw new IllegalStateException("a request was refused: " + Post.name(code));
        }
    }

    private static void write(Socket socket, List<QpAddress> addresses) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        addresses.forEach(address -> bytes.writeBytes(encode(address)));
        bytes.writeTo(socket.getOutputStream());
    }

    private static List<QpAddress> readAddresses(Socket socket, int count) throws IOException {
        List<QpAddress> addresses = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            addresses.add(decode(read(socket, ADDRESS_SIZE)));
        }
        return addresses;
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
            throw new IOException("it does not speak as rdma-core's ping-pong programs do");
        }
        return new QpAddress(
                Integer.parseInt(text, 0, 4, 16),
                Integer.parseInt(text, 5, 11, 16),
                Integer.parseInt(text, 12, 18, 16),
                Long.parseUnsignedLong(text, 19, 35, 16),
                Long.parseUnsignedLong(text, 35, 51, 16));
    }
}
