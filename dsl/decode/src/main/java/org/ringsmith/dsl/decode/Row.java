package org.ringsmith.dsl.decode;

import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The hex of one line.
 *
 * @param prefixed whether other text, such as a timestamp, comes first
 * @param offset the digits of the offset or address before the data, or empty
 * @param groups the data, an even number of digits each
 * @param wordSize bytes in a group that may be a number; 1 where the digits can only be in memory order
 * @param proven the order that the column of characters proves
 * @param customary the order in which the tool that writes this form prints words
 */
record Row(
        int line,
        boolean prefixed,
        String offset,
        List<String> groups,
        int wordSize,
        @Nullable ByteOrder proven,
        @Nullable ByteOrder customary) {

    int byteSize() {
        return byteSize(groups);
    }

    boolean hasOffset() {
        return !offset.isEmpty();
    }

    boolean isLoneNumber() {
        return !hasOffset() && groups.size() == 1;
    }

    byte[] bytes(ByteOrder order) {
        return bytes(groups, wordSize > 1 ? order : ByteOrder.BIG_ENDIAN);
    }

    static int byteSize(List<String> groups) {
        return groups.stream().mapToInt(String::length).sum() / 2;
    }

    static byte[] bytes(List<String> groups, ByteOrder order) {
        byte[] bytes = new byte[byteSize(groups)];
        boolean swap = order.equals(ByteOrder.LITTLE_ENDIAN);
        int next = 0;
        for (String group : groups) {
            byte[] word = HexFormat.of().parseHex(group);
            for (int i = 0; i < word.length; i++) {
                bytes[next++] = word[swap ? word.length - 1 - i : i];
            }
        }
        return bytes;
    }
}
