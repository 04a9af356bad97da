package org.ringsmith.runtime;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class RegisteredMemoryTest {
    private final RegisteredMemory table = new RegisteredMemory();
    private final MemorySegment data = MemorySegment.ofArray(new byte[] {1, 2, 3, 4});
    private final MemorySegment memory = Arena.ofAuto().allocate(8);

    @Test
    void onlyBytesInsideTheKeysMemoryAreWritten() {
        table.add(5, memory.asSlice(2, 4));
        long start = memory.address() + 2;

        assertThat(table.write(5, start - 1, data, 0, 2)).isFalse();
        assertThat(table.write(5, start + 3, data, 0, 2)).isFalse();
        assertThat(table.write(5, start + Long.MIN_VALUE, data, 0, 2)).isFalse();
        assertThat(table.write(6, start, data, 0, 2)).isFalse();
        assertThat(memory.toArray(JAVA_BYTE)).containsOnly(0);
        assertThat(table.write(5, start + 1, data, 1, 3)).isTrue();
        assertThat(memory.toArray(JAVA_BYTE)).containsExactly(0, 0, 0, 2, 3, 4, 0, 0);
    }

    @Test
    void keysComeAndGoInAnyOrder() {
        int[] keys = {7, -1, 3, Integer.MIN_VALUE, 0};
        for (int i = 0; i < keys.length; i++) {
            table.add(keys[i], 0x1000, memory.asSlice(i, 1));
        }
        assertThat(table.remove(3)).isTrue();
        assertThat(table.remove(3)).isFalse();

        for (int key : keys) {
            assertThat(table.write(key, 0x1000, data, 3, 1)).isEqualTo(key != 3);
        }
        assertThat(memory.toArray(JAVA_BYTE)).containsExactly(4, 4, 0, 4, 4, 0, 0, 0);
        assertThatIllegalArgumentException().isThrownBy(() -> table.add(7, memory));
        assertThatIllegalArgumentException().isThrownBy(() -> table.add(8, memory.asReadOnly()));
    }

    @Test
    void memoryThatIsFreedOrBelongsToAnotherThreadIsNotReached() {
        long address;
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment confined = arena.allocate(4);
            address = confined.address();
            table.add(1, confined);

            assertThat(table.write(1, address, data, 0, 4)).isTrue();
            assertThat(CompletableFuture.supplyAsync(
                                    () -> table.write(1, confined.address(), data, 0, 4),
                                    task -> new Thread(task).start())
                            .join())
                    .isFalse();
        }
        assertThat(table.write(1, address, data, 0, 4)).isFalse();
    }
}
