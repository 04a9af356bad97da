package org.ringsmith.uverbs;

import java.lang.foreign.MemorySegment;
import java.util.IdentityHashMap;
import java.util.List;
import org.ringsmith.runtime.AddressHandle;
import org.ringsmith.runtime.QpAddress;
import org.ringsmith.uverbs.abi.Command;
import org.ringsmith.uverbs.abi.CreateAh;
import org.ringsmith.uverbs.abi.Handle;

/** A device's address handles, and what the kernel calls each. The context's monitor guards them. */
final class AddressHandles {
    private final Context context;
    private final IdentityHashMap<AddressHandle, Integer> inKernel = new IdentityHashMap<>();

    AddressHandles(Context context) {
        this.context = context;
    }

    AddressHandle create(QpAddress peer) {
        context.requireWayTo(peer);
        MemorySegment request = Commands.buffer(CreateAh.SIZE);
        CreateAh.encode(
                request,
                0,
                context.pd,
                peer.gidHigh(),
                peer.gidLow(),
                context.gid.index(),
                Transitions.HOP_LIMIT,
                peer.lid(),
                peer.gidLow() != 0,
                context.portNumber);
        MemorySegment driverReply = Commands.buffer(context.attachment.addressHandleReplySize());
        MemorySegment reply = context.commands.run(
                Command.CREATE_AH,
                request,
                Handle.SIZE,
                driverReply,
                errno -> Failures.routing("create an address handle", context.gid, errno));
        int number = Handle.handle(reply, 0);
        try {
            AddressHandle handle = context.attachment.addressHandle(peer, driverReply);
            inKernel.put(handle, number);
            return handle;
        } catch (RuntimeException e) {
            free(number);
            throw e;
        }
    }

    void destroy(AddressHandle handle) {
        free(context.own(inKernel, handle, "address handle"));
        inKernel.remove(handle);
    }

    void destroyAll() {
        List<Integer> numbers = List.copyOf(inKernel.values());
        inKernel.clear();
        numbers.forEach(this::free);
    }

    private void free(int number) {
        MemorySegment request = Commands.buffer(Handle.SIZE);
        Handle.encode(request, 0, number);
        context.commands.release(Command.DESTROY_AH, request, 0, "an address handle");
    }
}
