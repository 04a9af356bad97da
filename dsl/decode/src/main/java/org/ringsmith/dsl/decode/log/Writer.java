package org.ringsmith.dsl.decode.log;

import java.util.List;
import java.util.stream.IntStream;

/**
 * Who printed a dump, as far as the text before its rows tells.
 *
 * @param words those of that text, without its times and counters
 */
public record Writer(List<String> words) {
    public static final Writer UNKNOWN = new Writer(List.of());

    /** Whether both have one form and differ in a number, as two ranks do. */
    public boolean isOtherThan(Writer other) {
        return words.size() == other.words.size()
                && !equals(other)
                && IntStream.range(0, words.size())
                        .allMatch(i -> words.get(i).equals(other.words.get(i))
                                || (Label.isNumber(words.get(i)) && Label.isNumber(other.words.get(i))));
    }

    public long wordsSharedWith(Writer other) {
        return words.stream().filter(other.words::contains).count();
    }
}
