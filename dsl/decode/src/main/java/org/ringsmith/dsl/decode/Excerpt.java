package org.ringsmith.dsl.decode;

import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.decode.log.Dump;

/** Bytes to decode, and where they come from. */
final class Excerpt {
    private final byte[] bytes;
    private final @Nullable Dump dump;

    Excerpt(byte[] bytes, @Nullable Dump dump) {
        this.bytes = bytes;
        this.dump = dump;
    }

    byte[] bytes() {
        return bytes;
    }

    /** Null for raw input. */
    @Nullable
    Dump dump() {
        return dump;
    }

    String name() {
        return dump == null ? "the input" : "the dump at line " + dump.line();
    }

    /** Empty if the log has lost any of these bytes. */
    Optional<String> place(int offset, int size) {
        if (dump == null) {
            return Optional.of("byte " + offset);
        }
        int line = dump.lineOf(offset, Math.min(size, bytes.length - offset));
        return line == 0 ? Optional.empty() : Optional.of("line " + line);
    }

    int line() {
        return dump == null ? 0 : dump.line();
    }

    String caption() {
        return dump == null ? "" : dump.caption();
    }

    boolean isZero(int offset, int size) {
        return IntStream.range(offset, Math.min(bytes.length, offset + size)).allMatch(i -> bytes[i] == 0);
    }
}
