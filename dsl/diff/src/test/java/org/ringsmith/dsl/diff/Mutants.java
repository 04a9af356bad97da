package org.ringsmith.dsl.diff;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Changes one word of a description's contexts and queues at a time: an operator, a constant, or a name. */
final class Mutants {
    private static final Pattern START = Pattern.compile("(?m)^ *(amend )?(context|queue) ");
    private static final Pattern WORD = Pattern.compile("//.*|\"[^\"]*\"|->|\\.\\.|[<>=!]=|&&|\\|\\||\\?\\?|\\w+|\\S");
    private static final Map<String, List<String>> OTHERS = Map.ofEntries(
            Map.entry("==", List.of("!=", ">=")),
            Map.entry("!=", List.of("==", ">")),
            Map.entry("<", List.of("<=")),
            Map.entry("<=", List.of("<", "==")),
            Map.entry(">", List.of(">=")),
            Map.entry(">=", List.of(">")),
            Map.entry("&&", List.of("||")),
            Map.entry("||", List.of("&&")),
            Map.entry("!", List.of("")),
            Map.entry("+", List.of("-", "*")),
            Map.entry("-", List.of("+")),
            Map.entry("*", List.of("+")),
            Map.entry("/", List.of("%")),
            Map.entry("%", List.of("/")),
            Map.entry("&", List.of("|")),
            Map.entry("true", List.of("false")),
            Map.entry("false", List.of("true")),
            Map.entry("min", List.of("max")),
            Map.entry("max", List.of("min")),
            Map.entry("take", List.of("skip")),
            Map.entry("skip", List.of("take")),
            Map.entry("through", List.of("at")),
            Map.entry("at", List.of("through")),
            Map.entry("next", List.of("index")),
            Map.entry("index", List.of("slot", "next")),
            Map.entry("slot", List.of("index")),
            Map.entry("span", List.of("size")),
            Map.entry("size", List.of("span")));

    record Mutant(String file, String text, int start, int end, String word) {
        String mutated() {
            return text.substring(0, start) + word + text.substring(end);
        }

        @Override
        public String toString() {
            int line = text.lastIndexOf('\n', start) + 1;
            return "%s:%d: %s«%s → %s»%s"
                    .formatted(
                            file,
                            text.substring(0, end).lines().count(),
                            text.substring(line, start).stripLeading(),
                            text.substring(start, end),
                            word,
                            text.substring(end, text.indexOf('\n', end)));
        }
    }

    private Mutants() {}

    /** Many of them have errors. */
    static List<Mutant> of(String file, String text) {
        List<Mutant> mutants = new ArrayList<>();
        for (Matcher start = START.matcher(text); start.find(); ) {
            List<MatchResult> words = block(text, start.end());
            for (int i = 1; i < words.size() - 1; i++) {
                MatchResult word = words.get(i);
                others(words, i).forEach(other -> mutants.add(new Mutant(file, text, word.start(), word.end(), other)));
            }
        }
        return mutants;
    }

    private static List<MatchResult> block(String text, int from) {
        List<MatchResult> words = new ArrayList<>();
        int depth = 0;
        for (Matcher word = WORD.matcher(text).region(from, text.length()); word.find(); ) {
            depth += word.group().equals("{") ? 1 : 0;
            if (depth > 0 && !word.group().startsWith("//")) {
                words.add(word.toMatchResult());
            }
            if (word.group().equals("}") && --depth == 0) {
                break;
            }
        }
        return words;
    }

    private static List<String> others(List<MatchResult> words, int at) {
        String word = words.get(at).group();
        if (word.matches("\\d+|0x\\p{XDigit}+")) {
            BigInteger number = word.startsWith("0x") ? new BigInteger(word.substring(2), 16) : new BigInteger(word);
            return Stream.of(number.add(BigInteger.ONE), number.subtract(BigInteger.ONE), number.shiftLeft(1))
                    .filter(other -> other.signum() >= 0 && !other.equals(number))
                    .distinct()
                    .map(BigInteger::toString)
                    .toList();
        }
        List<String> others = new ArrayList<>(isAssigned(words, at) ? List.of() : OTHERS.getOrDefault(word, List.of()));
        // A name becomes the nearest one that follows the same words, as cqe.opcode becomes cqe.status.
        if (word.matches("[A-Za-z]\\w*")
                && at > 1
                && !isAssigned(words, at)
                && words.get(at - 1).group().matches("[.=]|==")) {
            IntStream.range(2, words.size() - 1)
                    .filter(other -> lead(words, other).equals(lead(words, at))
                            && !words.get(other).group().equals(word))
                    .boxed()
                    .min(Comparator.comparingInt(other -> Math.abs(other - at)))
                    .ifPresent(other -> others.add(words.get(other).group()));
        }
        return others;
    }

    private static boolean isAssigned(List<MatchResult> words, int at) {
        return words.get(at + 1).group().equals("=");
    }

    private static String lead(List<MatchResult> words, int at) {
        String before = words.get(at - 1).group();
        return before.equals(".") ? words.get(at - 2).group() + before : before;
    }
}
