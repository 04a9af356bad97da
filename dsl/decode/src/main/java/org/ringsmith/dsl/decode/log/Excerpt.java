package org.ringsmith.dsl.decode.log;

import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Bytes to decode, and where they come from. */
public final class Excerpt {
    private final byte[] bytes;
    private final @Nullable Dump dump;

    public Excerpt(byte[] bytes, @Nullable Dump dump) {
        this.bytes = bytes;
        this.dump = dump;
    }

    public byte[] bytes() {
        return bytes;
    }

    /** Null for raw input. */
    @Nullable
    public Dump dump() {
        return dump;
    }

    public String name() {
        return dump == null ? "the input" : "the dump at line " + dump.line();
    }

    /** Empty if the log has lost any of these bytes. */
    public Optional<String> place(int offset, int size) {
        if (dump == null) {
            return Optional.of("byte " + offset);
        }
        int line = dump.lineOf(offset, Math.min(size, bytes.length - offset));
        return line == 0 ? Optional.empty() : Optional.of("line " + line);
    }

    public int line() {
        return dump == null ? 0 : dump.line();
    }

    public String caption() {
        return dump == null ? "" : dump.caption();
    }

    public boolean isZero(int offset, int size) {
        return IntStream.range(offset, Math.min(bytes.length, offset + size)).allMatch(i -> bytes[i] == 0);
    }

    public Writer writer() {
        return dump == null ? Writer.UNKNOWN : dump.writer();
    }
}
