package org.ringsmith.examples.real.checks;

import static org.ringsmith.examples.real.checks.Checks.expectEqual;
import static org.ringsmith.examples.real.checks.Checks.expectThrows;
import static org.ringsmith.examples.real.checks.Parity.Need.ATOMICS;
import static org.ringsmith.examples.real.checks.Parity.Need.CONNECTIONS;
import static org.ringsmith.examples.real.checks.Parity.Need.INVALIDATION;
import static org.ringsmith.examples.real.checks.Rig.expectCode;
import static org.ringsmith.runtime.SendFlags.SIGNALED;
import static org.ringsmith.runtime.WcStatus.LOC_PROT_ERR;
import static org.ringsmith.runtime.WcStatus.REM_ACCESS_ERR;
import static org.ringsmith.runtime.WcStatus.REM_OP_ERR;
import static org.ringsmith.runtime.WcStatus.SUCCESS;
import static org.ringsmith.runtime.WcStatus.WR_FLUSH_ERR;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import org.ringsmith.examples.real.checks.Rig.Side;
import org.ringsmith.runtime.MemoryAccess;
import org.ringsmith.runtime.MemoryRegion;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.RdmaDevice;

/** What can be registered, and what its keys open. */
final class MemoryParity {
    private MemoryParity() {}

    static void addTo(Parity suite) {
        suite.add("memory that a device cannot hold is refused", MemoryParity::refusals);
        suite.add("an arena stays open while its memory is registered", MemoryParity::heldArena, CONNECTIONS);
        suite.add("a write needs REMOTE_WRITE", MemoryParity::remoteWrite, CONNECTIONS);
        suite.add("a read needs REMOTE_READ", MemoryParity::remoteRead, CONNECTIONS);
        suite.add("an atomic needs REMOTE_ATOMIC", MemoryParity::remoteAtomic, ATOMICS);
        suite.add("a read needs LOCAL_WRITE, and a write does not", MemoryParity::localRead, CONNECTIONS);
        suite.add("a receive needs LOCAL_WRITE", MemoryParity::localReceive, CONNECTIONS);
        suite.add("a write past its region stops the peer too", MemoryParity::pastTheEnd, CONNECTIONS);
        suite.add("the key of an ordinary region cannot be invalidated", MemoryParity::invalidation, INVALIDATION);
    }

    private static void refusals(Rig rig) {
        RdmaDevice device = rig.device;
        Class<IllegalArgumentException> bad = IllegalArgumentException.class;
        try (Arena confined = Arena.ofConfined()) {
            expectThrows(bad, "Arena.ofShared()", () -> device.register(confined.allocate(8)));
        }
        expectThrows(bad, "native memory", () -> device.register(MemorySegment.ofArray(new byte[8])));
        expectThrows(bad, "native memory", () -> device.register(rig.arena.allocate(0)));
        MemorySegment readOnly = rig.arena.allocate(8).asReadOnly();
        expectThrows(bad, "read-only", () -> device.register(readOnly));
        expectThrows(bad, "MemoryAccess", () -> device.register(rig.arena.allocate(8), 1 << 20));
        device.register(readOnly, MemoryAccess.REMOTE_READ).close();
        device.register(MemorySegment.ofBuffer(ByteBuffer.allocateDirect(64))).close();
    }

    @SuppressWarnings("MustBeClosedChecker") // When the arena can be closed is what is checked.
    private static void heldArena(Rig rig) throws InterruptedException {
        Side a = rig.side();
        a.join(rig.side());
        Arena arena = Arena.ofShared();
        MemoryRegion region = rig.device.register(arena.allocate(8));
        long addr = region.segment().address();
        int rkey = region.rkey();
        expectThrows(IllegalStateException.class, "", arena::close);
        a.post(a.sq.rdmaWrite(1, SIGNALED, addr, rkey, a.addr, 8, a.lkey));
        a.ended(1, SUCCESS);
        expectEqual(region.segment().get(ValueLayout.JAVA_LONG_UNALIGNED, 0), Side.WORD);

        region.close();
        arena.close();
        expectThrows(IllegalStateException.class, "closed", region::rkey);
        a.post(a.sq.rdmaWrite(2, SIGNALED, addr, rkey, a.addr, 8, a.lkey));
        a.ended(2, REM_ACCESS_ERR);
    }

    private static void remoteWrite(Rig rig) throws InterruptedException {
        expectNeeds(
                rig,
                MemoryAccess.REMOTE_WRITE,
                (a, addr, rkey) -> a.sq.rdmaWrite(1, SIGNALED, addr, rkey, a.addr, 8, a.lkey));
    }

    private static void remoteRead(Rig rig) throws InterruptedException {
        expectNeeds(
                rig,
                MemoryAccess.REMOTE_READ,
                (a, addr, rkey) -> a.sq.rdmaRead(1, SIGNALED, addr, rkey, a.inbox, 8, a.lkey));
    }

    private static void remoteAtomic(Rig rig) throws InterruptedException {
        expectNeeds(
                rig,
                MemoryAccess.REMOTE_ATOMIC,
                (a, addr, rkey) -> a.sq.atomicFetchAndAdd(1, SIGNALED, addr, rkey, 1, a.inbox, 8, a.lkey));
    }

    private static void localRead(Rig rig) throws InterruptedException {
        Side a = rig.side();
        Side b = a.join(rig.side());
        int lkey = rig.device.register(a.buffer, MemoryAccess.LOCAL_READ).lkey();
        a.post(a.sq.rdmaWrite(1, SIGNALED, b.inbox, b.region.rkey(), a.addr, 8, lkey));
        a.ended(1, SUCCESS);
        a.post(a.sq.rdmaRead(2, SIGNALED, b.addr, b.region.rkey(), a.inbox, 8, lkey));
        a.ended(2, LOC_PROT_ERR);
        expectEqual(a.received(), 0L);
    }

    private static void localReceive(Rig rig) throws InterruptedException {
        Side a = rig.side();
        Side b = a.join(rig.side());
        int lkey = rig.device.register(b.buffer, MemoryAccess.REMOTE_READ).lkey();
        expectCode(b.qp.recvQueue().recv(1, b.inbox, 8, lkey), Post.OK);
        b.qp.recvQueue().publish();
        a.post(a.send(2, 0));
        b.failed(1);
        a.ended(2, REM_OP_ERR);
        expectEqual(b.received(), 0L);
    }

    private static void pastTheEnd(Rig rig) throws InterruptedException {
        Side a = rig.side();
        Side b = a.join(rig.side());
        b.receive(1);
        a.post(a.sq.rdmaWrite(2, 0, b.addr + b.buffer.byteSize() - 7, b.region.rkey(), a.addr, 8, a.lkey));
        a.ended(2, REM_ACCESS_ERR);
        rig.settle();
        b.qp.noteError();
        b.ended(1, WR_FLUSH_ERR);
    }

    private static void invalidation(Rig rig) throws InterruptedException {
        Side a = rig.side();
        Side b = a.join(rig.side());
        b.receive(1);
        a.post(a.sq.sendWithInv(2, 0, b.region.rkey(), a.addr, 8, a.lkey));
        b.failed(1);

        Side c = rig.side().join(rig.side());
        c.post(c.sq.localInv(3, SIGNALED, c.region.rkey()));
        c.failed(3);
    }

    private interface Remote {
        int append(Side from, long addr, int rkey);
    }

    /** The request succeeds with that right alone, and fails with all the others. */
    private static void expectNeeds(Rig rig, int right, Remote request) throws InterruptedException {
        Side a = rig.side();
        Side b = a.join(rig.side());
        int others = (MemoryAccess.ALL & ~right) | MemoryAccess.LOCAL_WRITE;
        a.post(request.append(a, b.inbox, rig.device.register(b.buffer, right).rkey()));
        a.ended(1, SUCCESS);

        b.buffer.set(ValueLayout.JAVA_LONG, Long.BYTES, 5);
        a.post(request.append(a, b.inbox, rig.device.register(b.buffer, others).rkey()));
        a.ended(1, REM_ACCESS_ERR);
        expectEqual(b.received(), 5L);
        expectEqual(a.received(), 0L);
    }
}
