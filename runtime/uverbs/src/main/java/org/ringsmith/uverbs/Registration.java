package org.ringsmith.uverbs;

import java.lang.foreign.MemorySegment;
import org.ringsmith.runtime.MemoryAccess;
import org.ringsmith.runtime.MemoryRegion;
import org.ringsmith.runtime.registration.Registrable;
import org.ringsmith.uverbs.abi.Command;
import org.ringsmith.uverbs.abi.Handle;
import org.ringsmith.uverbs.abi.MrReply;
import org.ringsmith.uverbs.abi.RegMr;

/** Memory that the kernel has pinned for a device. */
final class Registration implements MemoryRegion {
    private final Context context;
    private final MemorySegment memory;
    private final MrReply.Value keys;
    private volatile boolean closed;

    Registration(Context context, MemorySegment memory, int access) {
        Registrable.require(memory, access);
        this.context = context;
        this.memory = memory;
        MemorySegment request = Commands.buffer(RegMr.SIZE);
        RegMr.encode(request, 0, memory.address(), memory.byteSize(), memory.address(), context.pd, access);
        context.holds.hold(memory);
        try {
            MemorySegment reply = context.commands.run(
                    Command.REG_MR, request, MrReply.SIZE, errno -> Failures.registering(memory.byteSize(), errno));
            this.keys = MrReply.decode(reply, 0);
        } catch (UverbsException e) {
            context.holds.release(memory);
            throw e;
        }
        if ((access & MemoryAccess.LOCAL_WRITE) != 0) {
            context.writable.add(keys.lkey(), memory);
        }
    }

    @Override
    public MemorySegment segment() {
        return memory;
    }

    @Override
    public int lkey() {
        return keys().lkey();
    }

    @Override
    public int rkey() {
        return keys().rkey();
    }

    private MrReply.Value keys() {
        if (closed) {
            throw Failures.closed("the memory region");
        }
        return keys;
    }

    @Override
    public void close() {
        synchronized (context) {
            if (!closed) {
                MemorySegment request = Commands.buffer(Handle.SIZE);
                Handle.encode(request, 0, keys.handle());
                context.commands.release(Command.DEREG_MR, request, 0, "a memory region");
                closed = true;
                context.writable.remove(keys.lkey());
                context.regions.remove(this);
                context.holds.release(memory);
            }
        }
    }
}
