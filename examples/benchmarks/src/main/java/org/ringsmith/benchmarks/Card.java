package org.ringsmith.benchmarks;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ringsmith.devices.erdma.ErdmaDriver;
import org.ringsmith.devices.hns.HnsDriver;
import org.ringsmith.devices.mlx5.Mlx5Driver;
import org.ringsmith.runtime.Driver;

/** A benchmarked device: the settings that its provider ends up with, and its completions as the oracle writes them. */
enum Card {
    ERDMA(32, 32, 16, 64) {
        @Override
        Driver driver() {
            return new ErdmaDriver().strict();
        }

        @Override
        Map<String, Long> settings() {
            return Map.of("sq_depth", 4096L);
        }

        @Override
        Work typedLoops(Rig rig) {
            return new ErdmaLoops(rig);
        }

        @Override
        HarderWork typedHarderLoops(Rig rig, Draws draws) {
            return new ErdmaHarderLoops(rig, draws);
        }

        @Override
        void writeCqe(MemorySegment ring, long at, int lap, int qpn, int index, boolean receive) {
            ring.set(BE32, at + 4, index);
            ring.set(BE32, at + 8, qpn);
            ring.set(BE32, at + 16, Work.LENGTH);
            ring.set(BE32, at, (~lap & 1) << 31 | (receive ? 4 << 16 | 1 << 8 : 0));
        }
    },
    HNS(64, 32, 32, 32) {
        @Override
        Driver driver() {
            return new HnsDriver().strict();
        }

        @Override
        Map<String, Long> settings() {
            return Map.of("sq_depth", 1024L, "sge_depth", 0L, "rq_slot_size", 32L, "sl", 0L);
        }

        @Override
        Work typedLoops(Rig rig) {
            return new HnsLoops(rig);
        }

        @Override
        HarderWork typedHarderLoops(Rig rig, Draws draws) {
            return new HnsHarderLoops(rig, draws);
        }

        @Override
        void writeCqe(MemorySegment ring, long at, int lap, int qpn, int index, boolean receive) {
            ring.set(LE32, at + 12, qpn);
            ring.set(LE32, at + 16, Work.LENGTH);
            ring.set(LE32, at, index << 16 | (~lap & 1) << 7 | (receive ? 1 << 6 | 1 : 3));
        }
    },
    MLX5(64, 64, 20, 64) {
        @Override
        Driver driver() {
            return new Mlx5Driver().strict();
        }

        @Override
        Map<String, Long> settings() {
            return Map.of("sq_depth", 2048L, "max_send_wr", 1024L, "rq_slot_size", 16L);
        }

        @Override
        Work typedLoops(Rig rig) {
            return new Mlx5Loops(rig);
        }

        @Override
        HarderWork typedHarderLoops(Rig rig, Draws draws) {
            return new Mlx5HarderLoops(rig, draws);
        }

        @Override
        void writeCqe(MemorySegment ring, long at, int lap, int qpn, int index, boolean receive) {
            ring.set(BE32, at + 44, Work.LENGTH);
            ring.set(BE32, at + 56, (receive ? 0 : 0x08 << 24) | qpn);
            ring.set(BE32, at + 60, index << 16 | (receive ? 0x20 : 0) | (lap & 1));
        }
    };

    private static final ValueLayout.OfInt BE32 = ValueLayout.JAVA_INT.withOrder(ByteOrder.BIG_ENDIAN);
    private static final ValueLayout.OfInt LE32 = ValueLayout.JAVA_INT.withOrder(ByteOrder.LITTLE_ENDIAN);

    final int sendSlotSize;
    final int cqeSize;

    /** Where a send's inline bytes start. */
    final int inlineOffset;

    /** The most inline bytes that the provider's QP takes, up to 64. */
    final int mostInline;

    Card(int sendSlotSize, int cqeSize, int inlineOffset, int mostInline) {
        this.sendSlotSize = sendSlotSize;
        this.cqeSize = cqeSize;
        this.inlineOffset = inlineOffset;
        this.mostInline = mostInline;
    }

    /** The send slots that a request takes, by its kind of {@link Draws}. */
    int slots(int kind, int inlineLength) {
        int size = switch (kind) {
            case Draws.INLINE -> inlineOffset + inlineLength;
            case Draws.SEND -> 32;
            default -> 64;
        };
        return Math.ceilDiv(size, sendSlotSize);
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    static Optional<Card> named(@Nullable String label) {
        return Arrays.stream(values())
                .filter(card -> card.label().equals(label))
                .findFirst();
    }

    abstract Driver driver();

    abstract Map<String, Long> settings();

    /** The cases through the generated classes. */
    abstract Work typedLoops(Rig rig);

    abstract HarderWork typedHarderLoops(Rig rig, Draws draws);

    /** Writes a successful completion of a write or a receive. */
    abstract void writeCqe(MemorySegment ring, long at, int lap, int qpn, int index, boolean receive);
}
