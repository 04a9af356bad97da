package org.ringsmith.replay;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Follows the regions through a replayer's reports, and holds them against a trace's {@code memory} entries. */
final class MemoryComparison {
    /** A long entry is shown only around its first wrong byte. */
    private static final int SHOWN_BYTES = 64;

    // The replayer's memory, not the reference's: the two may differ in their free bits.
    private final Map<String, byte[]> regions = new HashMap<>();

    MemoryComparison(Node header) {
        Memory.sizes(header).forEach((name, size) -> regions.put(name, new byte[size]));
    }

    void store(Node entry) {
        byte[] bytes = entry.get("hex").bytes();
        System.arraycopy(
                bytes,
                0,
                entry.get("region").among(regions),
                entry.get("offset").count(),
                bytes.length);
    }

    /**
     * Takes in what a step wrote.
     *
     * @param expected its entries, or null if the trace does not say what it should write
     */
    List<String> faults(List<Node> written, @Nullable Node expected) {
        Map<String, byte[]> before = new LinkedHashMap<>();
        for (Node entry : written) {
            before.computeIfAbsent(
                    entry.get("region").text(),
                    _ -> entry.get("region").among(regions).clone());
            store(entry);
        }
        List<String> faults = new ArrayList<>();
        if (expected == null) {
            return faults;
        }
        for (Node entry : expected.items()) {
            byte[] now = entry.get("region").among(regions);
            int offset = entry.get("offset").count();
            int length = check(entry, now, offset, faults);
            byte[] old = before.get(entry.get("region").text());
            if (old != null) {
                // What is left to differ afterwards is what no entry covers.
                System.arraycopy(now, offset, old, offset, length);
            }
        }
        before.forEach((name, old) -> {
            byte[] now = regions.getOrDefault(name, old);
            int at = Arrays.mismatch(old, now);
            if (at >= 0) {
                faults.add(
                        "%s[%d] changed from %#04x to %#04x, expected no change".formatted(name, at, old[at], now[at]));
            }
        });
        return faults;
    }

    /** Checks one entry, and returns its length. */
    private static int check(Node entry, byte[] region, int offset, List<String> faults) {
        Node free = entry.find("free");
        byte[] wanted = free == null ? entry.get("hex").bytes() : new byte[0];
        int length = free == null ? wanted.length : free.count();
        if (offset > region.length - length) {
            throw entry.error("covers " + length + " bytes at " + offset + ", but its region has " + region.length);
        }
        byte[] mask = mask(entry, wanted.length);
        for (int at = 0; at < wanted.length; at++) {
            if (((wanted[at] ^ region[offset + at]) & mask[at]) != 0) {
                int from = at - at % SHOWN_BYTES;
                int to = Math.min(from + SHOWN_BYTES, length);
                faults.add("%s[%d] (byte %d of the entry at %d) is %#04x, expected %#04x under mask %#04x"
                                .formatted(
                                        entry.get("region").text(),
                                        offset + at,
                                        at,
                                        offset,
                                        region[offset + at],
                                        (byte) (wanted[at] & mask[at]),
                                        mask[at])
                        + (from == 0 ? "" : "\n  from byte " + from + " of the entry:")
                        + "\n  expected" + words(wanted, from, to)
                        + "\n  actual  " + words(region, offset + from, offset + to)
                        + "\n  mask    " + words(mask, from, to));
                break;
            }
        }
        return length;
    }

    private static byte[] mask(Node entry, int length) {
        Node given = entry.find("mask");
        if (given == null) {
            byte[] all = new byte[length];
            Arrays.fill(all, (byte) -1);
            return all;
        }
        byte[] mask = given.bytes();
        if (mask.length != length) {
            throw given.error("has " + mask.length + " bytes, but \"hex\" has " + length);
        }
        return mask;
    }

    private static String words(byte[] bytes, int from, int to) {
        StringBuilder text = new StringBuilder();
        for (int at = from; at < to; at += Integer.BYTES) {
            text.append(' ').append(HexFormat.of().formatHex(bytes, at, Math.min(at + Integer.BYTES, to)));
        }
        return text.toString();
    }
}
