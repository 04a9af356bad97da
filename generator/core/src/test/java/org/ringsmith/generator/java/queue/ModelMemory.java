package org.ringsmith.generator.java.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.ringsmith.runtime.RegisteredMemory;
import org.ringsmith.runtime.WcStatus;

/** The memory that a completion queue may copy data to, and what it should hold. */
final class ModelMemory {
    static final long ADDRESS = 0x7000_0000_1000L;
    static final int KEY = 0x8000_0042;
    private static final int SIZE = 256;

    final RegisteredMemory table = new RegisteredMemory();

    final MemorySegment actual = Arena.ofAuto().allocate(SIZE);
    private final byte[] expected = new byte[SIZE];

    ModelMemory() {
        table.add(KEY, ADDRESS, actual);
    }

    /** A buffer in this memory, or now and then one that passes its end or has another key. */
    static Map<String, BigInteger> buffer(Samples samples) {
        return Map.of(
                "addr",
                BigInteger.valueOf(ADDRESS + samples.random().nextInt(SIZE)),
                "length",
                BigInteger.valueOf(samples.random().nextInt(50)),
                "lkey",
                BigInteger.valueOf(Integer.toUnsignedLong(samples.oneIn(12) ? KEY + 1 : KEY)));
    }

    /** Fills the buffers in order, as far as that goes, and says how it ended. */
    WcStatus scatter(byte[] data, List<Map<String, BigInteger>> buffers) {
        int done = 0;
        for (Map<String, BigInteger> buffer : buffers) {
            int piece = (int)
                    Math.min(data.length - done, Meaning.get(buffer, "length").longValue());
            long at = Meaning.get(buffer, "addr").longValue() - ADDRESS;
            if (piece > 0) {
                if (Meaning.get(buffer, "lkey").intValue() != KEY || at < 0 || at > SIZE - piece) {
                    return WcStatus.LOC_PROT_ERR;
                }
                System.arraycopy(data, done, expected, (int) at, piece);
                done += piece;
            }
        }
        return done < data.length ? WcStatus.LOC_LEN_ERR : WcStatus.SUCCESS;
    }

    void check(Object occasion) {
        assertThat(HexFormat.of().formatHex(actual.toArray(ValueLayout.JAVA_BYTE)))
                .as("the registered memory after %s", occasion)
                .isEqualTo(HexFormat.of().formatHex(expected));
    }
}
