package org.ringsmith.dsl.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.ringsmith.dsl.symbol.SymbolIndex;
import org.ringsmith.dsl.syntax.ParsedFile;

/** Formats the examples with their white space scrambled. */
class FormatterPropertiesTest {
    private static final List<String> GAPS =
            List.of(" ", " ", " ", "\t", "    ", "\n", "\n\n\n", " /* c */ ", " // c\n", "\n/// Doc.\n");

    static List<Path> examples() throws IOException {
        Path devices = Path.of(System.getProperty("ringsmith.root"), "examples/devices");
        try (Stream<Path> files =
                Files.find(devices, 2, (path, attributes) -> path.toString().endsWith(".wqe"))) {
            return files.sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("examples")
    void keepsTheModelAndCommentsAndChangesNothingTheSecondTime(Path example) throws IOException {
        String text = Files.readString(example);
        for (int seed = 0; seed < 3; seed++) {
            ParsedFile before = ParsedFile.parse("a.wqe", scramble(text, new Random(seed), 1 + 8 * seed));
            ParsedFile after =
                    ParsedFile.parse("a.wqe", Formatter.format(before).orElseThrow());

            assertThat(EcoreUtil.equals(after.tree(), before.tree())).isTrue();
            assertThat(tokens(after)).isEqualTo(tokens(before));
            assertThat(docs(after)).isEqualTo(docs(before));
            assertThat(Formatter.format(after)).contains(after.source().text());
        }
    }

    @ParameterizedTest
    @MethodSource("examples")
    void theResultDoesNotDependOnSpacesAndTabs(Path example) throws IOException {
        String text = Files.readString(example);
        StringBuilder squeezed = new StringBuilder();
        int end = 0;
        for (Token token : Tokens.of(ParsedFile.parse("a.wqe", text))) {
            squeezed.append(text.substring(end, token.offset()).replace(" ", ""))
                    .append('\t')
                    .append(token.text());
            end = token.end();
        }
        assertThat(Formatter.format(squeezed.toString())).isEqualTo(Formatter.format(text));
    }

    /** Replaces one gap between tokens in {@code rarity}. */
    private static String scramble(String text, Random random, int rarity) {
        StringBuilder scrambled = new StringBuilder();
        int end = 0;
        boolean afterComment = false;
        for (Token token : Tokens.of(ParsedFile.parse("a.wqe", text))) {
            boolean keep = afterComment || random.nextInt(rarity) > 0;
            scrambled
                    .append(keep ? text.substring(end, token.offset()) : GAPS.get(random.nextInt(GAPS.size())))
                    .append(token.text());
            end = token.end();
            afterComment = token.isComment();
        }
        return scrambled.toString();
    }

    private static List<String> tokens(ParsedFile file) {
        return Tokens.of(file).stream().map(Token::text).toList();
    }

    private static List<String> docs(ParsedFile file) {
        return SymbolIndex.declarationsOf(file).stream()
                .map(symbol -> symbol.name() + ": " + symbol.origin().doc())
                .toList();
    }
}
