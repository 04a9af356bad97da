package org.ringsmith.dsl.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.xtext.GrammarUtil;
import org.ringsmith.dsl.finding.Spelling;

/** What can follow some text, found by letting the parser try. So the messages cannot drift from the grammar. */
final class Expectation {
    private static final List<String> SIGNS = List.of("{", ":", "=", "->", "(", ")", "]", "..", ",", "}");
    private static final List<String> KEYWORDS = GrammarUtil.getAllKeywords(Grammar.ACCESS.getGrammar()).stream()
            .filter(keyword -> Character.isLetter(keyword.charAt(0)))
            .sorted()
            .toList();

    /** How to tell a list by an item that only it takes, and what to call its items. */
    private static final List<Map.Entry<String, String>> LISTS = List.of(
            Map.entry("import \"\"", "a device, an import, or a declaration such as 'layout' or 'enum'"),
            Map.entry("layout x { } const x =", "a declaration such as 'layout', 'enum', 'errors', 'map' or 'queue'"),
            Map.entry("[0] x union {", "a bit field such as '[7:0] name'"),
            Map.entry("x: x reserved 1", "a member such as 'name: le32'"),
            Map.entry("publish { } action x(", "a part of a queue such as 'ring', 'register', 'entry' or 'publish'"),
            Map.entry("leave rest write x {", "a statement"),
            Map.entry("x = 0 \"\"", "an error such as 'NAME = 1 \"text\" -> status'"),
            Map.entry("0, 0 ->", "a row such as 'KEY -> value'"),
            Map.entry("x: x x:", "a member such as 'name: u32'"));

    private final String prefix;

    Expectation(String prefix) {
        this.prefix = prefix;
    }

    /** Whether the text can go on like this; with an empty string, whether the file can end here. */
    boolean allows(String next) {
        String text = prefix + "\n" + next;
        Attempt attempt = new Attempt(text, Integer.MAX_VALUE);
        return attempt.result != null
                || (!next.isEmpty() && attempt.limit.isEmpty() && attempt.errorOffset == text.length());
    }

    String describe() {
        boolean closable = allows("}");
        if (closable || allows("")) {
            String items = LISTS.stream()
                    .filter(list -> allows(list.getKey()))
                    .map(Map.Entry::getValue)
                    .findFirst()
                    .orElse("a name");
            return closable ? items + ", or '}'" : items;
        }
        List<String> expected = new ArrayList<>();
        boolean name = allows("x");
        boolean value = allows("0");
        if (value) {
            expected.add(allows("0..") && !allows("0 +") && allows("-") ? "a type" : name ? "a value" : "a number");
        } else if (name) {
            expected.add("a name");
        }
        if (allows("\"\"")) {
            expected.add("a string");
        }
        SIGNS.stream()
                .filter(sign -> !(value && sign.equals("(")) && allows(sign))
                .forEach(sign -> expected.add("'" + sign + "'"));
        if (!name) {
            KEYWORDS.stream().filter(this::allows).limit(4).forEach(keyword -> expected.add("'" + keyword + "'"));
        }
        if (expected.size() < 2) {
            return expected.isEmpty() ? "something else" : expected.getFirst();
        }
        return String.join(", ", expected.subList(0, expected.size() - 1)) + " or " + expected.getLast();
    }

    /** The keyword that a word here may be a misspelling of. */
    Optional<String> keywordLike(String word) {
        if (KEYWORDS.contains(word) || word.length() < 3) {
            return Optional.empty();
        }
        return Spelling.nearest(word, KEYWORDS)
                .filter(keyword -> allows("x")
                        ? allows(keyword + " x") || allows(keyword + " 0") || allows(keyword + " {")
                        : allows(keyword));
    }
}
