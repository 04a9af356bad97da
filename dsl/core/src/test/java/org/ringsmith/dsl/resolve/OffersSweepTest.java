package org.ringsmith.dsl.resolve;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.xtext.AbstractRule;
import org.junit.jupiter.api.Test;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.finding.Code;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.format.Token;
import org.ringsmith.dsl.format.Tokens;
import org.ringsmith.dsl.resolve.scope.Unit;
import org.ringsmith.dsl.symbol.Candidate;
import org.ringsmith.dsl.symbol.Offer;
import org.ringsmith.dsl.symbol.SymbolIndex;
import org.ringsmith.dsl.syntax.Gap;
import org.ringsmith.dsl.syntax.ParsedFile;
import org.ringsmith.dsl.syntax.Reading;

/**
 * Deletes a word of an example device, with and without the rest of its line. The word must be offered there, and the
 * resolver must take the other words that are. A seed picks the words, unless {@code -Dringsmith.everyWord} asks for all.
 */
class OffersSweepTest {
    private static final boolean EVERY_WORD = Boolean.getBoolean("ringsmith.everyWord");
    private static final int SAMPLE = 40;

    /** The findings which say that a word cannot stand where it does, whatever follows it. */
    private static final Set<Code> REFUSALS = Set.of(
            CoreCode.SYNTAX,
            CoreCode.MISPLACED,
            CoreCode.UNRESOLVED_NAME,
            CoreCode.CYCLE,
            CoreCode.BAD_ALLOW,
            QueueCode.AMBIGUOUS_NAME,
            QueueCode.CANNOT_REFUSE);

    private record Word(String file, String source, Token token) {}

    private final Random random = new Random(1);
    private final List<String> faults = new ArrayList<>();
    private final Set<List<String>> tried = new HashSet<>();

    @Test
    void offersEachWordOfTheExamplesAndNothingThatCannotStandThere() throws IOException {
        List<Word> words = new ArrayList<>();
        Path devices = Path.of(System.getProperty("ringsmith.root"), "examples", "devices");
        try (Stream<Path> files =
                Files.find(devices, 2, (path, attributes) -> path.toString().endsWith(".wqe"))) {
            for (Path file : files.sorted().toList()) {
                words.addAll(words(file.getFileName().toString(), Files.readString(file)));
            }
        }
        assertThat(words).hasSizeGreaterThan(3000);
        Collections.shuffle(words, random);
        List<Word> asked = EVERY_WORD ? words : words.subList(0, SAMPLE);
        for (Word word : asked) {
            String text = word.source();
            int lineEnd = text.indexOf('\n', word.token().end());
            ask(word, text.substring(word.token().end()), true);
            // A context's key may be declared further along its line.
            if (!text.substring(word.token().end(), lineEnd)
                    .contains("{ " + word.token().text() + ":")) {
                ask(word, text.substring(lineEnd), false);
            }
        }
        System.out.printf("Asked for %s words, and tried %s offered words.%n", asked.size(), tried.size());
        assertThat(faults).isEmpty();
    }

    /** All but the new names. */
    private static List<Word> words(String name, String text) {
        ParsedFile file = ParsedFile.parse(name, text);
        Set<Integer> declared = SymbolIndex.declarationsOf(file).stream()
                .map(symbol -> symbol.origin().name().offset())
                .collect(Collectors.toSet());
        List<Token> tokens = Tokens.of(file);
        List<Word> words = new ArrayList<>();
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            String line =
                    file.source().line(file.source().span(token.offset(), 0).line());
            if (i > 0 && tokens.get(i - 1).is("allow")) {
                String code = text.substring(token.offset(), text.indexOf(' ', token.offset()));
                words.add(new Word(name, text, new Token(token.kind(), code, token.offset(), "", null)));
                i += 2 * (code.split("-", -1).length - 1);
            } else if (token.kind() == Token.Kind.KEYWORD
                    || (token.isWord()
                            && !line.startsWith("package ")
                            && (!declared.contains(token.offset())
                                    || (i > 1 && tokens.get(i - 2).is("amend"))))) {
                words.add(new Word(name, text, token));
            }
        }
        return words;
    }

    private void ask(Word word, String rest, boolean keepsLine) {
        int offset = word.token().offset();
        ParsedFile file = ParsedFile.parse(word.file(), word.source().substring(0, offset) + rest);
        Offer offer = offer(file, offset);
        int line = offer.word().line();
        String place = "%s:%s %s¦%s"
                .formatted(
                        word.file(),
                        line,
                        word.source()
                                .substring(file.source().lineStart(line), offset)
                                .stripLeading(),
                        rest.lines().findFirst().orElse(""));
        List<String> names = offer.candidates().stream().map(Candidate::name).toList();
        boolean isKeyword = word.token().kind() == Token.Kind.KEYWORD;
        if (!(isKeyword ? offer.keywords() : names).contains(word.token().text())) {
            fault(place + " lacks " + word.token().text());
        }
        if (keepsLine) {
            Gap gap = Gap.at(file.source(), offset).orElseThrow();
            tryOne(word.file(), gap, offer, offer.keywords(), true, place);
            tryOne(word.file(), gap, offer, names, false, place);
        }
    }

    /** Each trial resolves the device again, so a place tries one word that no place like it has tried. */
    private void tryOne(String file, Gap gap, Offer offer, List<String> offered, boolean isKeyword, String place) {
        String rules = gap.readings().stream()
                .flatMap(Reading::rules)
                .map(AbstractRule::getName)
                .distinct()
                .collect(Collectors.joining(" "));
        List<String> shuffled = new ArrayList<>(offered);
        Collections.shuffle(shuffled, random);
        for (String word : shuffled) {
            if (tried.add(List.of(rules, offer.what(), word))) {
                List<Reading> meant = gap.readings().stream()
                        .filter(reading -> isKeyword ? reading.keyword().equals(word) : reading.wantsName())
                        .toList();
                boolean isCall = !isKeyword
                        && offer.candidates().stream()
                                .anyMatch(
                                        each -> each.isFunction() && each.name().equals(word));
                refusal(
                                file,
                                withSecondWord(
                                        file,
                                        gap.filled(word, meant),
                                        gap.word().offset()),
                                gap.word().offset(),
                                word,
                                isCall)
                        .ifPresent(why -> fault(place + " offers " + word + ", but " + why));
                return;
            }
        }
    }

    /** The shortest statement that starts with one of these two keywords is wrong by its second word. */
    private static String withSecondWord(String file, String text, int offset) {
        Matcher start = Pattern.compile("(combining) record|(blank)(?= +\\{)")
                .matcher(text)
                .region(offset, text.length());
        if (!start.lookingAt()) {
            return text;
        }
        String before = text.substring(0, offset) + (start.group(1) == null ? "blank " : "combining ");
        String after = text.substring(start.end());
        Offer next = offer(ParsedFile.parse(file, before + after), before.length());
        return before
                + Stream.concat(
                                next.keywords().stream(),
                                next.candidates().stream().map(Candidate::name))
                        .findFirst()
                        .orElse("")
                + after;
    }

    private static Optional<String> refusal(String file, String text, int offset, String word, boolean isCall) {
        String before = text.substring(0, offset + word.length());
        String after = text.substring(before.length());
        String arguments = isCall && !after.stripLeading().startsWith("(") ? "(0)" : "";
        return Descriptions.ofTexts(Map.of(file, before + arguments + after)).findings().stream()
                .filter(finding ->
                        REFUSALS.contains(finding.code()) && finding.span().offset() == offset)
                .map(Finding::message)
                // A later generation may take a name away.
                .filter(why -> !why.startsWith("in '"))
                .findFirst()
                // A word may be the start of a path.
                .filter(why -> offer(ParsedFile.parse(file, before + "." + after), before.length() + 1)
                        .candidates()
                        .isEmpty());
    }

    private static Offer offer(ParsedFile file, int offset) {
        return Offers.at(Descriptions.library(), new Unit(file, List.of()), offset)
                .orElseThrow();
    }

    private void fault(String text) {
        System.out.println("FAULT " + text);
        faults.add(text);
    }
}
