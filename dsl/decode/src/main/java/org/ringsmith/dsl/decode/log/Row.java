package org.ringsmith.dsl.decode.log;

import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The hex of one line.
 *
 * @param label the text before it and its offset, such as a time or a rank
 * @param offset the digits of the offset or address before the data, or empty
 * @param groups the data, an even number of digits each
 * @param wordSize bytes in a group that may be a number; 1 where the digits can only be in memory order
 * @param proven the order that the column of characters proves
 * @param customary the order in which the tool that writes this form prints words
 * @param contradicted whether that column shows other bytes
 * @param runsOn whether a message follows so closely that its start may have been taken for the last group
 */
public record Row(
        int line,
        String label,
        String offset,
        List<String> groups,
        int wordSize,
        @Nullable ByteOrder proven,
        @Nullable ByteOrder customary,
        boolean contradicted,
        boolean runsOn) {

    public boolean prefixed() {
        return !label.isEmpty();
    }

    /** Whether it is more than a number at the end of a message. */
    boolean standsAlone(int entrySize) {
        if (!prefixed() || byteSize() >= entrySize) {
            return true;
        }
        return hasOffset() ? byteSize() >= 4 : byteSize() >= 16 || groups.size() >= 4;
    }

    /** With what seemed to be its offset as the end of its label. */
    Row asLabelled() {
        return withoutOffset().withLabel(label + " " + offset + ":");
    }

    Row withoutOffset() {
        return new Row(line, label, "", groups, wordSize, proven, customary, contradicted, runsOn);
    }

    Row withLabel(String newLabel) {
        return new Row(line, newLabel, offset, groups, wordSize, proven, customary, contradicted, runsOn);
    }

    /** What follows it is another row. */
    Row ended() {
        return new Row(line, label, offset, groups, wordSize, proven, customary, contradicted, false);
    }

    Row withFirstGroupAsOffset() {
        return new Row(
                line,
                label,
                groups.getFirst(),
                groups.subList(1, groups.size()),
                wordSize,
                proven,
                customary,
                contradicted,
                runsOn);
    }

    public int byteSize() {
        return byteSize(groups);
    }

    public boolean hasOffset() {
        return !offset.isEmpty();
    }

    public boolean isLoneNumber() {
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
