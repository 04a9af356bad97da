package org.ringsmith.dsl.decode.log;

import java.util.List;
import java.util.regex.Pattern;

/** What stands before a row or at the start of a message, as words that may say who wrote it. */
final class Label {
    /** Stands for a word that holds a digit. */
    static final String ANY = "#";

    private static final Pattern TIME = Pattern.compile(String.join(
            "|",
            "(?<!\\d)\\d{4}[-/]\\d\\d[-/]\\d\\dT?",
            "(?<!\\d)\\d{1,2}:\\d\\d:\\d\\d(?:[.,:]\\d+)?(?:Z|[+-]\\d\\d:?\\d\\d)?",
            "(?<=\\[)\\p{L}{3} ?\\d{1,2} \\d\\d:\\d\\d(?=])",
            "\\[ *\\d+\\.\\d+]",
            "\\b\\d++(?:\\.\\d+)? ?[mun]?s\\b",
            "(?<![\\d.])\\d++\\.\\d{3,}+(?!\\.)"));
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}]+");

    private Label() {}

    /** Without times and punctuation. */
    static List<String> words(String text) {
        return text.isEmpty()
                ? List.of()
                : WORD.matcher(TIME.matcher(text).replaceAll(" "))
                        .results()
                        .map(match -> match.group())
                        .toList();
    }

    /** The same, with {@link #ANY} for each number. */
    static List<String> wording(String text) {
        return words(text).stream().map(word -> isNumber(word) ? ANY : word).toList();
    }

    static boolean isNumber(String word) {
        return word.chars().anyMatch(Character::isDigit);
    }

    /** Whether two messages end alike, as those of two processes do that announce the same thing. */
    static boolean announceAlike(String one, String other) {
        return !one.isEmpty() && ending(one).equals(ending(other));
    }

    private static List<String> ending(String message) {
        List<String> wording = wording(message);
        return wording.subList(Math.max(0, wording.size() - 3), wording.size());
    }
}
