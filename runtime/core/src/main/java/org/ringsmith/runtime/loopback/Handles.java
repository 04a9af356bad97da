package org.ringsmith.runtime.loopback;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.IntStream;
import org.ringsmith.runtime.AddressHandle;
import org.ringsmith.runtime.device.Request;

/**
 * The device's address handles. An entry holds only some bits of a handle, and the rest are read back as zero. So every
 * 32 bits of a handle repeat its number, with each bit beside its opposite.
 */
final class Handles {
    private static final int WORDS = AddressHandle.MAX_SIZE / Long.BYTES;
    private static final int EVEN_BITS = 0x5555_5555;

    private final Set<AddressHandle> live = new HashSet<>();
    private final Set<Long> destroyed = new HashSet<>();
    /** Those that lead to another port than the device's own. */
    private final Set<Long> astray = new HashSet<>();

    private int count;

    AddressHandle create(boolean leadsHere) {
        int number = count++;
        long half = Integer.toUnsignedLong(Integer.expand(number, EVEN_BITS) | Integer.expand(~number, ~EVEN_BITS));
        long[] words = new long[WORDS];
        Arrays.fill(words, (half << Integer.SIZE) | half);
        AddressHandle handle = AddressHandle.ofWords(words);
        live.add(handle);
        if (!leadsHere) {
            astray.add(handle.word(0));
        }
        return handle;
    }

    /** Says whether it was a live one. */
    boolean destroy(AddressHandle handle) {
        boolean known = live.remove(handle);
        if (known) {
            destroyed.add(handle.word(0));
        }
        return known;
    }

    /** Whether the datagram's handle can be a destroyed one, and no live one. */
    boolean isDestroyed(Request datagram) {
        return isOneOf(destroyed, datagram);
    }

    /** Whether it can be one that leads to another port, and none that leads here. */
    boolean isAstray(Request datagram) {
        return isOneOf(astray, datagram);
    }

    private boolean isOneOf(Set<Long> words, Request datagram) {
        if (words.isEmpty()) {
            return false;
        }
        long bits = IntStream.range(0, WORDS)
                .mapToLong(word -> datagram.operand("to.word" + word))
                .reduce(0, (a, b) -> a | b);
        return live.stream().noneMatch(handle -> !words.contains(handle.word(0)) && (bits & ~handle.word(0)) == 0)
                && words.stream().anyMatch(word -> (bits & ~word) == 0);
    }
}
