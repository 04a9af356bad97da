package org.ringsmith.dsl.resolve;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.xtext.AbstractRule;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ringsmith.dsl.Descriptions;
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
    /** Takes all words of the lines that match, such as {@code efa.wqe:25[12]}. */
    private static final String LINES = System.getProperty("ringsmith.lines", EVERY_WORD ? ".*" : "");

    private record Word(String file, String source, Token token) {
        String line() {
            return file + ":"
                    + (source.substring(0, token.offset())
                                    .chars()
                                    .filter(c -> c == '\n')
                                    .count()
                            + 1);
        }
    }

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
        List<Word> asked = LINES.isEmpty()
                ? words.subList(0, SAMPLE)
                : words.stream().filter(word -> word.line().matches(LINES)).toList();
        assertThat(asked).isNotEmpty();
        int done = 0;
        for (Word word : asked) {
            if (++done % 500 == 0) {
                System.out.printf("%s of %s words%n", done, asked.size());
            }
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

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
        ignore ¦                                 ; depth  ; data
        copy ¦                                   ; Op     ; data
        copy ¦                                   ; urgent ; data
        for x in ¦ { write Piece { addr = 0 } }  ; sq     ; data
        write Head { op = ¦ }                    ; Other  ; urgent
        write Head { op = Other.¦ }              ; B      ;
            if ¦ { ignore urgent }                   ; nothing ; Op
            require !¦                               ; depth   ; urgent
        """)
    void theSweepTellsAWordThatLeadsNowhere(String line, String wrong, @Nullable String right) {
        String[] around = """
        device d {
          enum Op { A = 1 }  enum Other { B = 1 }
          layout Head { w: le64 { [3:0] op: Op } }  layout Piece { addr: le64 }
          requests Job { job(urgent: bool, data: Payload) }
          context C key k { k: u8  depth: 2..8 }
          queue Q of C takes Job { ring sq { depth = depth  slot_size = 64 }  entry {
            %s
          } }
        }""".formatted(line).split("¦", -1);
        OfferedWord place = new OfferedWord("d.wqe", around[0], around[1], false);
        assertThat(place.refusal(wrong, false)).isPresent();
        if (right != null) {
            assertThat(place.refusal(right, false)).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
        ¦  ends Q oldest                                      ; false
        ends Q oldest  ¦                                      ; true
        if e.addr == 0 { ends nothing  ¦ } else { ends Q oldest } ; false
        """)
    void offersACopyOnlyWhereARequestHasEnded(String line, boolean isOffered) {
        String text = """
        device d {
          layout Piece { addr: le64 }  result Done { optional id: u8 }
          context C key k { k: u8 }
          queue Q of C takes Recv { ring sq { depth = 4  slot_size = 8 }  entry { write Piece { addr = 0 } } }
          queue R of C gives Done { ring { depth = 4  slot_size = 8 }  entry e: Piece {
            %s
          } }
        }""".formatted(line);

        Offer offer = offer(ParsedFile.parse("d.wqe", text.replace("¦", "")), text.indexOf('¦'));

        assertThat(offer.keywords().contains("copy")).isEqualTo(isOffered);
    }

    @ParameterizedTest
    @CsvSource({"u8, false", "bool, true"})
    void offersAContextForAConditionOnlyIfItHasOne(String type, boolean isOffered) {
        String text = """
        device d {
          context C key k { k: u8  mode: %s }
          queue Q of C takes Recv { ring sq { depth = 4  slot_size = 8 }  entry { require !¦ } }
        }""".formatted(type);

        Offer offer = offer(ParsedFile.parse("d.wqe", text.replace("¦", "")), text.indexOf('¦'));

        assertThat(offer.candidates().stream().anyMatch(each -> each.name().equals("C")))
                .isEqualTo(isOffered);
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
                int offset = gap.word().offset();
                String text = withSecondWord(file, gap.filled(word, meant), offset);
                new OfferedWord(file, text.substring(0, offset), text.substring(offset + word.length()), isKeyword)
                        .refusal(word, isCall)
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

    static Offer offer(ParsedFile file, int offset) {
        return Offers.at(Descriptions.library(), new Unit(file, List.of()), offset)
                .orElseThrow();
    }

    private void fault(String text) {
        System.out.println("FAULT " + text);
        faults.add(text);
    }
}
