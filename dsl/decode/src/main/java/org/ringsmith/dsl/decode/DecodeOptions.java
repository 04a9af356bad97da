package org.ringsmith.dsl.decode;

import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * How to read a dump.
 *
 * @param layout its name or a work queue's, or null for the device's completions and requests
 * @param wordOrder how a printed word of several bytes lies in memory, or null to work it out
 * @param stride bytes from one entry to the next, or 0 for the queue's slot size or else the layout's size
 * @param skip bytes to pass over at the start of each dump
 * @param all whether to show every entry in full
 */
public record DecodeOptions(
        @Nullable String layout, @Nullable ByteOrder wordOrder, int stride, int skip, boolean all) {
    public static final DecodeOptions DEFAULT = forLayout(null);

    public static DecodeOptions forLayout(@Nullable String layout) {
        return new DecodeOptions(layout, null, 0, 0, false);
    }
}
