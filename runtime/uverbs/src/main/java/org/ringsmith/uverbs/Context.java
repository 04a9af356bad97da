package org.ringsmith.uverbs;

import java.lang.foreign.MemorySegment;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.Driver;
import org.ringsmith.runtime.QpAddress;
import org.ringsmith.runtime.QueuePair;
import org.ringsmith.runtime.RegisteredMemory;
import org.ringsmith.runtime.SharedRecvQueue;
import org.ringsmith.runtime.registration.ArenaHolds;
import org.ringsmith.uverbs.abi.Command;
import org.ringsmith.uverbs.abi.ContextReply;
import org.ringsmith.uverbs.abi.DeviceReply;
import org.ringsmith.uverbs.abi.Handle;
import org.ringsmith.uverbs.abi.PortReply;
import org.ringsmith.uverbs.abi.QueryPort;

/** An open device's state in the kernel, and all that is open on it. Its monitor guards both. */
final class Context {
    private static final int PORT_ACTIVE = 4;
    private static final int LINK_ETHERNET = 2;

    final DeviceInfo info;
    final Attachment attachment;
    final Commands commands;
    final DeviceReply.Value limits;
    final int pd;
    final int mtu;
    final Gid gid;
    final int portNumber;

    final ArenaHolds holds = new ArenaHolds(Libc.SLEEP_HOLDING);
    final Set<Registration> regions = new LinkedHashSet<>();
    /** Where a completion queue may put data that came inside a completion. */
    final RegisteredMemory writable = new RegisteredMemory();

    final IdentityHashMap<CompletionQueue, UverbsCq> cqs = new IdentityHashMap<>();
    final IdentityHashMap<QueuePair, UverbsQp> qps = new IdentityHashMap<>();
    final IdentityHashMap<SharedRecvQueue, UverbsSrq> srqs = new IdentityHashMap<>();
    final AddressHandles addressHandles = new AddressHandles(this);
    private boolean closed;

    /** Takes an open node, which remains the caller's to close if this fails. */
    Context(DeviceInfo info, Attachment attachment, DeviceOptions options, Descriptor node) {
        this.info = info;
        this.attachment = attachment;
        this.commands = new Commands(node, attachment.driverId());
        MemorySegment context = commands.ask(
                Command.GET_CONTEXT,
                ContextReply.SIZE,
                errno -> Failures.gettingContext(info, attachment.driver().name(), errno));
        // Nothing reads asynchronous events; with their file closed, the kernel drops them.
        Libc.close(ContextReply.asyncFd(context, 0));
        this.limits = DeviceReply.decode(
                commands.ask(Command.QUERY_DEVICE, DeviceReply.SIZE, errno -> failure("query", errno)), 0);
        this.portNumber = options.port();
        if (portNumber > limits.portCount()) {
            throw new UverbsException(
                    info.name() + " has no port " + portNumber + ". Choose from 1 to " + limits.portCount());
        }
        this.mtu = options.chooseMtu(port());
        this.gid = options.chooseGid(info);
        this.pd = Handle.handle(
                commands.ask(Command.ALLOC_PD, Handle.SIZE, errno -> failure("allocate a protection domain on", errno)),
                0);
    }

    UverbsException failure(String action, int errno) {
        return Failures.of(action + " " + info.name(), errno);
    }

    PortInfo port() {
        MemorySegment request = Commands.buffer(QueryPort.SIZE);
        QueryPort.encode(request, 0, portNumber);
        MemorySegment reply =
                commands.run(Command.QUERY_PORT, request, PortReply.SIZE, errno -> failure("query the port of", errno));
        return new PortInfo(
                portNumber,
                PortReply.state(reply, 0) == PORT_ACTIVE,
                PortReply.linkLayer(reply, 0) == LINK_ETHERNET,
                PortReply.lid(reply, 0),
                128 << PortReply.activeMtu(reply, 0));
    }

    /** Null if the driver does not list them. */
    @Nullable
    Set<String> settingNames(Driver.Role role) {
        return attachment.driver().settingNames(role).orElse(null);
    }

    void requireOpen() {
        if (closed) {
            throw Failures.closed(info.name());
        }
    }

    /** What stands for something that the application got from this device. */
    synchronized <K, T> T own(IdentityHashMap<K, T> open, K given, String what) {
        requireOpen();
        T found = open.get(given);
        if (found == null) {
            throw new IllegalArgumentException(
                    "the " + what + " is not one of " + info.name() + ", or has been closed");
        }
        return found;
    }

    /** The kernel would refuse these too, but with a number that does not say why. */
    void requireWayTo(QpAddress peer) {
        PortInfo port = port();
        if (!port.active()) {
            throw new UverbsException("port " + port.number() + " of " + info.name()
                    + " is not active. Bring its link up; InfiniBand also needs a subnet manager");
        }
        if (port.ethernet() && peer.gidLow() == 0) {
            throw new IllegalArgumentException(
                    "the peer's address has no GID, which Ethernet needs; give rdma-core's programs one with -g");
        }
    }

    /**
     * Frees each thing by command, since the kernel would wait for the node's last user, which may be a child process.
     * Memory that cannot be deregistered stays held.
     */
    synchronized void close() {
        closed = true;
        try (Descriptor _ = commands.node()) {
            List.copyOf(qps.values()).forEach(UverbsQp::destroy);
            List.copyOf(srqs.values()).forEach(UverbsSrq::close);
            addressHandles.destroyAll();
            List.copyOf(cqs.values()).forEach(UverbsCq::close);
            List.copyOf(regions).forEach(Registration::close);
        }
    }
}
