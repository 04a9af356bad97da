package org.ringsmith.devices.conformance;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.LongStream;
import org.ringsmith.runtime.SendFlags;
import org.ringsmith.runtime.SgeList;

/**
 * A request that can be posted in any form. Buffer {@code i} lies at {@code 0xa0 + i} and has the key {@code 0xb0 + i}.
 *
 * @param pieces its inline data; empty if it has buffers
 */
record Wr(Kind kind, long id, int flags, List<Integer> lengths, List<String> pieces) {
    static final long REMOTE_ADDR = 0xc0;
    static final int RKEY = 0xd0;
    static final long ADDEND = 0xe0;

    enum Kind {
        SEND,
        WRITE,
        FETCH_AND_ADD
    }

    /** A signaled send. As a receive, it gives its id and its buffers. */
    static Wr send(long id, Integer... lengths) {
        return new Wr(Kind.SEND, id, SendFlags.SIGNALED, List.of(lengths), List.of());
    }

    /** Signaled sends of one slot each, with ids from {@code from} up to but not including {@code to}. */
    static List<Wr> sends(long from, long to) {
        return LongStream.range(from, to).mapToObj(id -> send(id, 8)).toList();
    }

    /** A request that has more buffers than any device of a {@link Rig} takes. */
    static Wr bad(long id) {
        return send(id, 1, 1, 1, 1, 1, 1, 1);
    }

    Wr as(Kind other) {
        return new Wr(other, id, flags, lengths, pieces);
    }

    Wr withFlags(int other) {
        return new Wr(kind, id, other, lengths, pieces);
    }

    Wr inline(String... hexPieces) {
        return new Wr(kind, id, flags, List.of(), Arrays.asList(hexPieces));
    }

    SgeList sges() {
        SgeList sges = new SgeList();
        for (int i = 0; i < lengths.size(); i++) {
            sges.add(0xa0 + i, lengths.get(i), 0xb0 + i);
        }
        return sges;
    }

    byte[] joined() {
        return HexFormat.of().parseHex(String.join("", pieces));
    }
}
