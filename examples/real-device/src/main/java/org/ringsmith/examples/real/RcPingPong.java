package org.ringsmith.examples.real;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.ringsmith.examples.Peer;
import org.ringsmith.examples.PingPong;
import org.ringsmith.runtime.QpAddress;
import org.ringsmith.runtime.RdmaDevice;

/** Plays against {@code ibv_rc_pingpong}, over one reliable connection. */
final class RcPingPong extends Game {
    private static final int SIZE = 4096;

    private final Peer peer;
    private final PingPong side;

    RcPingPong(RdmaDevice device, Arena arena) {
        super(device.name());
        this.peer = Peer.open(device, arena, PingPong.LIMITS, 2L * SIZE);
        this.side = new PingPong(peer);
    }

    @Override
    List<QpAddress> addresses() {
        return List.of(peer.address());
    }

    @Override
    void connect(List<QpAddress> peers) {
        peer.connect(peers.getFirst());
    }

    @Override
    MemorySegment outgoing() {
        return side.outgoing();
    }

    @Override
    MemorySegment exchange() {
        side.send();
        side.receive();
        return side.incoming();
    }

    @Override
    void echo() {
        for (int i = 0; i < EXCHANGES; i++) {
            side.receive();
            side.outgoing().copyFrom(side.incoming());
            side.send();
        }
    }
}
