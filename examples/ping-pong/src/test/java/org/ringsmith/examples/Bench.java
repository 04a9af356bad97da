package org.ringsmith.examples;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.ringsmith.devices.efa.EfaSimulator;
import org.ringsmith.devices.efa_writes.EfaWritesSimulator;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.MemoryRegion;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.QueuePair;
import org.ringsmith.runtime.WorkQueue;
import org.ringsmith.runtime.device.Simulator;
import org.ringsmith.runtime.loopback.Loopback;

/** A loopback with two registered buffers: {@code out} holds a pattern without zeros, and {@code in} is zeroed. */
final class Bench implements AutoCloseable {
    static final int SIZE = 1 << 16;

    private final Arena arena = Arena.ofShared();

    final Loopback device;
    final MemorySegment out = arena.allocate(SIZE, 8);
    final MemorySegment in = arena.allocate(SIZE, 8);
    final MemoryRegion inRegion;
    final int outKey;
    final int inKey;
    final int outRkey;
    final int inRkey;

    Bench(Simulator simulator, Map<String, Long> settings) {
        this(Loopback.strict(simulator, settings));
    }

    Bench(Loopback device) {
        this.device = device;
        MemoryRegion outRegion = device.register(out);
        outKey = outRegion.lkey();
        outRkey = outRegion.rkey();
        inRegion = device.register(in);
        inKey = inRegion.lkey();
        inRkey = inRegion.rkey();
        for (int i = 0; i < SIZE; i++) {
            out.set(JAVA_BYTE, i, (byte) (i % 251 + 1));
        }
    }

    static Simulator simulator(String name) {
        // The applications need connected QPs, which EFA lacks.
        return Stream.concat(Main.DEVICES.stream(), Stream.of(new EfaSimulator(), new EfaWritesSimulator()))
                .filter(simulator -> simulator.driver().name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    static Stream<Named<Simulator>> devices(String... names) {
        return Stream.of(names).map(name -> Named.of(name, simulator(name)));
    }

    void connect(QueuePair one, QueuePair other) {
        device.connect(one, device.address(other));
        device.connect(other, device.address(one));
    }

    /** Publishes a request that must have been accepted. */
    static void publish(WorkQueue queue, int code) {
        assertThat(Post.name(code)).isEqualTo("OK");
        queue.publish();
    }

    /** Lets the device do all that it can, and takes the completions as "id status". */
    List<String> drain(CompletionQueue cq) {
        return drain(cq, done -> done.wrId() + " " + done.status());
    }

    <T> List<T> drain(CompletionQueue cq, Function<CompletionQueue, T> note) {
        while (device.progress() > 0) {
            Thread.onSpinWait();
        }
        List<T> seen = new ArrayList<>();
        while (cq.next()) {
            seen.add(note.apply(cq));
        }
        cq.publish();
        return seen;
    }

    byte[] sent(long offset, long length) {
        return out.asSlice(offset, length).toArray(JAVA_BYTE);
    }

    byte[] received(long offset, long length) {
        return in.asSlice(offset, length).toArray(JAVA_BYTE);
    }

    @Override
    public void close() {
        device.close();
        arena.close();
    }
}
