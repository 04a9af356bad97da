package org.ringsmith.uverbs;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ringsmith.runtime.Doorbell;
import org.ringsmith.runtime.RegionSpec;
import org.ringsmith.runtime.Regions;
import org.ringsmith.runtime.RingArena;
import org.ringsmith.runtime.support.Settings;

/** A QP, completion queue or shared receive queue that the kernel has just created, for an {@link Attachment} to find the rings of. */
public final class NewQueue {
    private final Descriptor node;
    private final int handle;
    private final MemorySegment reply;
    private final @Nullable Set<String> settingNames;
    private final Map<String, Long> settings = new HashMap<>();
    private final Regions regions = new Regions();
    /** Closing it stops every thread's access, so no queue can touch a ring that the kernel has freed. */
    private final RingArena mappings = RingArena.open();
    /** Lives as long as the doorbells: the kernel may write here in a call that races with closing. */
    private final Arena scratch = Arena.ofAuto();

    private boolean sharesReceives;

    NewQueue(Descriptor node, int handle, MemorySegment reply, @Nullable Set<String> settingNames) {
        this.settingNames = settingNames;
        this.node = node;
        this.handle = handle;
        this.reply = reply;
    }

    /** What commands call the queue, which is not a QP's number. */
    public int handle() {
        return handle;
    }

    /** The kernel driver's part of the reply. */
    public MemorySegment reply() {
        return reply;
    }

    /** Whether this is a QP that takes its receives from a shared queue, and so has no receive ring. */
    public boolean sharesReceives() {
        return sharesReceives;
    }

    void shareReceives(int srqNumber) {
        sharesReceives = true;
        set("srqn", srqNumber);
    }

    /** Where to put the regions that the description names. */
    public Regions regions() {
        return regions;
    }

    /**
     * Sets a value of the description's context.
     *
     * @throws IllegalArgumentException if the driver lists its settings, and this is none of them
     */
    public void setStrict(String setting, long value) {
        if (settingNames != null) {
            Settings.refuseOthers("the queue's context", Map.of(setting, value), settingNames);
        }
        set(setting, value);
    }

    /** Sets a value if the description's context has it, so that a misspelt name goes unnoticed. Prefer {@link #setStrict}. */
    public void set(String setting, long value) {
        settings.put(setting, value);
    }

    /** Maps a part of the device's node, until the queue is closed. */
    public MemorySegment map(long fileOffset, long byteSize) {
        return node.map(fileOffset, byteSize, mappings);
    }

    /** Zeroed memory for the replies to {@link #commandDoorbell()}. */
    public MemorySegment allocate(long byteSize) {
        return scratch.allocate(byteSize, Long.BYTES);
    }

    /** A doorbell, for one thread at a time, whose message is a uverbs command to {@code write} to the device's node. */
    public Doorbell commandDoorbell() {
        MemorySegment callState = Libc.callState(scratch);
        MemorySegment.Scope open = mappings.scope();
        return message -> {
            if (!open.isAlive()) {
                throw Failures.closed("the queue");
            }
            // As an argument of the call, callState keeps all of the scratch arena alive during it.
            long written = node.write(message, callState);
            if (written < 0) {
                throw Failures.ringing((int) -written);
            }
        };
    }

    Map<String, Long> settings() {
        return settings;
    }

    static void requireKnownBarriers(List<RegionSpec> specs, String device) {
        if (specs.stream().anyMatch(spec -> spec.kind() == RegionSpec.Kind.REGISTER)) {
            DeviceMemory.requireKnownBarriers(device);
        }
    }

    void unmap() {
        mappings.close();
    }
}
