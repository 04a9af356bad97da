package org.ringsmith.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.Finding;

class SyntaxErrorsTest {
    private static final String TEXT = """
            package a.b
            device acme {
              enum Op {
                A = 0
                B = 1
              }
              errors E {
                OK = 0 "fine" -> success
                else -> general_err
              }
              layout H size 8 {
                w: le32 {
                  [3:0] op: Op
                  [7:4] x
                }
                len: le32
              }
              layout Outer size 8 { h: H }
              map M(op: Op) -> u8 {
                A -> 1
                B -> 2
              }
              layout Z { w: u8 { [3:0] a  [1] b } }
            }
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            A = 0             | A = 0,                 | 4  | unexpected ',': only blanks or line ends separate members
            A = 0             | A =                    | 4  | expected a value after '='
            "fine"            | "fine                  | 8  | this string has no closing '"' on its line
            layout H size 8   | layout H size          | 11 | expected a value, but found '{'
            layout H size 8   | layout H sise 8        | 11 | expected '{' or 'size', but found 'sise'
            layout H size 8 { | layout H size 8        | 11 | expected '{' after '8'
            [3:0] op: Op      | [3:0]                  | 13 | expected a name after ']'
            [3:0] op: Op      | [3..0] op              | 13 | expected ':' or ']', but found '..'
            [7:4] x           | x: le32                | 14 | expected a bit field such as '[7:0] name', or '}', but found 'x'
            [7:4] x~    }     | [7:4] x                | 15 | expected '}' before 'len'
            len: le32         | uint32_t len;          | 16 | expected ':', but found 'len'
            len: le32         | len:                   | 16 | expected a type after ':'
            len: le32         | n:~    len: le32       | 16 | expected a type after ':'
            len: le32         | len: le32 }            | 17 | this '}' closes nothing
            len: le32~  }     | len: le32 // c         | 17 | expected '}' before 'layout'
            len: le32         | len: le32 “x”          | 16 | expected a member such as 'name: le32', or '}', but found the character U+201C
            A -> 1            | A ->                   | 20 | expected a value after '->'
            (op: Op)          | (op Op)                | 19 | expected ':', but found 'Op'
            device acme       | device acme next       | 2  | expected '{' or 'extends', but found 'next'
            device acme       | devise acme            | 2  | expected a device, an import, or a declaration such as 'layout' or 'enum', but found 'devise'
            b } }~}           | b } }                  | 2  | expected '}' before the end of the file, to close this '{'
            package a.b       | import b               | 1  | expected a string, but found 'b'
            """)
    void oneSlipGivesOneErrorAndHidesNothing(String right, String wrong, int line, String message) {
        String text = TEXT.replace(right.replace('~', '\n'), wrong.replace('~', '\n'));
        assertThat(Descriptions.ofText(text).findings())
                .extracting(finding -> finding.code() == CoreCode.SYNTAX
                        ? finding.span().line() + " " + finding.message()
                        : finding.code().id())
                .containsExactly(line + " " + message, "overlap");
    }

    @Test
    void theBrokenLayoutIsStillChecked() {
        assertThat(Checked.messages("layout L size 8 {\n  a le32\n  w: le32 { [3:0] x  [2] y }\n  b:\n}"))
                .containsExactly(
                        "syntax: expected ':', but found 'le32'",
                        "overlap: 'y' overlaps 'x' in bit [2] of 'w'",
                        "syntax: expected a type after ':'");
    }

    @Test
    void anOpenCommentIsOneError() {
        assertThat(Checked.messages("device d {\n  layout L {\n    a: u8 /* open\n  }\n}\n"))
                .containsExactly("syntax: this comment has no closing '*/'");
    }

    /** Cuts, drops and swaps pieces of the example devices, as typing does. */
    @Test
    void mangledTextNeverThrows() throws Exception {
        List<String> texts = new ArrayList<>(List.of(TEXT, LayoutsTest.EVERYTHING));
        for (Path file : PathSpec.parse(
                        Checked.root().resolve("examples/devices").toString())
                .files()) {
            texts.add(Files.readString(file));
        }
        Random random = new Random(7);
        for (int round = 0; round < Integer.getInteger("rounds", 300); round++) {
            String text = mangle(texts.get(round % texts.size()), random);
            Analysis analysis = Assertions.assertDoesNotThrow(() -> Descriptions.ofText(text), text);
            analysis.symbols().declarations();
            for (Finding finding : analysis.findings()) {
                assertThat(FindingPrinter.text(finding, analysis))
                        .as(text)
                        .doesNotContain("too many syntax errors", "something else");
                finding.fixes().forEach(fix -> assertThat(fix.applyTo(text)).isNotEqualTo(text));
            }
        }
    }

    private static String mangle(String text, Random random) {
        List<String> pieces = new ArrayList<>(List.of(text.split("\\b|(?=[{}])")));
        for (int edits = 1 + random.nextInt(3); edits > 0 && pieces.size() > 1; edits--) {
            int at = random.nextInt(pieces.size());
            String old = pieces.get(at);
            switch (random.nextInt(6)) {
                case 0 -> pieces.remove(at);
                case 1 -> pieces.subList(at + 1, pieces.size()).clear();
                case 2 -> pieces.set(at, old + "{}[](\"@=,".charAt(random.nextInt(9)));
                case 3 ->
                    pieces.set(
                            at,
                            old.matches("\\d.*")
                                    ? List.of("0", "64", "(-1)", "0x1_0000_0000")
                                            .get(random.nextInt(4))
                                    : old);
                default -> pieces.set(at, pieces.get(random.nextInt(pieces.size())));
            }
        }
        return String.join("", pieces);
    }
}
