package org.ringsmith.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.ringsmith.runtime.support.Lease;

class RingArenaTest {
    private final RingArena arena = RingArena.open();

    @AfterEach
    void close() {
        if (arena.scope().isAlive()) {
            arena.close();
        }
    }

    private void assumeOwnPages() {
        assumeTrue(arena.ownsItsPages(), "needs 64-bit Linux, and Java with --enable-native-access=ALL-UNNAMED");
    }

    @Test
    void givesZeroedAlignedMemoryUntilItIsClosed() {
        List<MemorySegment> all = new ArrayList<>();
        for (long alignment = 1; alignment <= 1 << 21; alignment *= 8) {
            for (int size : new int[] {0, 1, 4097, 3 << 20}) {
                MemorySegment segment = arena.allocate(size, alignment);
                assertThat(segment.address() % alignment).isZero();
                assertThat(segment.mismatch(MemorySegment.ofArray(new byte[size])))
                        .isEqualTo(-1);
                all.add(segment.fill((byte) 1));
            }
        }

        arena.close();

        assertThat(all).noneMatch(segment -> segment.scope().isAlive());
        assertThatIllegalStateException().isThrownBy(() -> arena.allocate(1));
        assertThatIllegalStateException().isThrownBy(arena::close);
    }

    @Test
    void refusesWhatAnyArenaRefuses() {
        assertThatIllegalArgumentException().isThrownBy(() -> arena.allocate(-1));
        assertThatIllegalArgumentException().isThrownBy(() -> arena.allocate(8, 3));
        assertThatThrownBy(() -> arena.allocate(1L << 60))
                .isInstanceOf(OutOfMemoryError.class)
                .hasMessageContaining("" + (1L << 60));
    }

    @Test
    void saysWhyAMappingFails() {
        assumeOwnPages();
        assertThatThrownBy(() -> arena.map(-1, 0, 4096))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageStartingWith("cannot map 4096 bytes at offset 0 of descriptor -1: ");
    }

    @Test
    void aLeaseRefusesAMaskOrAShiftThatIsNotItsRings() {
        assumeOwnPages();
        MemorySegment ring = arena.allocate(256);
        Lease lease = Lease.of(
                getClass(),
                List.of(new RegionSpec("ring", RegionSpec.Kind.RING, 256)),
                new Regions().put("ring", ring));

        assertThat(lease.ring(ring, 64, 3, 6)).isEqualTo(ring.address());
        assertThatIllegalArgumentException().isThrownBy(() -> lease.ring(ring, 64, 7, 6));
        assertThatIllegalArgumentException().isThrownBy(() -> lease.ring(ring, 64, 7, 5));
        assertThatIllegalArgumentException().isThrownBy(() -> lease.ring(ring.asSlice(0, 0), 64, 3, 6));
    }

    @Test
    void theTestsAllocationsEndAtAGuardPage() throws IOException {
        assumeOwnPages();
        MemorySegment segment = arena.allocate(24, 8);

        assertThat(protection(segment.address() + 23)).hasValue("rw-p");
        assertThat(protection(segment.address() + 24)).hasValue("---p");
    }

    @Test
    @Timeout(120)
    void leasedAddressesStayMappedUntilTheLeaseIsUnreachable() throws IOException, InterruptedException {
        assumeOwnPages();
        // So large that no other mapping comes to lie in its middle.
        long size = 1L << 30;
        AtomicInteger closings = new AtomicInteger();

        RingArena own = RingArena.open();
        MemorySegment ring = own.allocate(size);
        Lease lease = Lease.of(
                getClass(),
                List.of(new RegionSpec("ring", RegionSpec.Kind.RING, size)),
                new Regions().put("ring", ring));
        lease.onClose(closings::incrementAndGet);
        long middle = lease.ring(ring, 64, size / 64 - 1, 6) + size / 2;

        own.close();
        own = null;
        System.gc();
        assertThat(closings).hasValue(1);
        assertThat(protection(middle)).hasValue("rw-p");
        lease.onClose(closings::incrementAndGet);
        assertThat(closings).hasValue(2);

        lease = null;
        while (protection(middle).equals(Optional.of("rw-p"))) {
            System.gc();
            Thread.sleep(10);
        }
    }

    private static Optional<String> protection(long address) throws IOException {
        return Files.readAllLines(Path.of("/proc/self/maps")).stream()
                .map(line -> line.split("[- ]", 3))
                .filter(cells -> Long.parseUnsignedLong(cells[0], 16) <= address
                        && address < Long.parseUnsignedLong(cells[1], 16))
                .map(cells -> cells[2].substring(0, 4))
                .findFirst();
    }
}
