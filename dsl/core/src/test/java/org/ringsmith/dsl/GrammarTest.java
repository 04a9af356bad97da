package org.ringsmith.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;
import org.eclipse.xtext.Grammar;
import org.eclipse.xtext.GrammarUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.syntax.ParsedFile;

class GrammarTest {
    private static final String EVERY_PLACE = """
            package a.NAME
            device NAME {
              const NAME = 1
              enum E { A  NAME  B = 4  NAME = 5 }
              errors X { A = 1  NAME = 2 "t" -> NAME  NAME = 3  else -> NAME }
              requests R(NAME: u8) { a  NAME  NAME(NAME: NAME) { NAME } }
              result W { a: u8  NAME: u8  NAME, NAME: u8  optional NAME: u8  if a { NAME: u8 }  NAME: u8 }
              context C key NAME { NAME: u8 = 1  NAME: u8  require a  NAME: u8  let a = b  NAME: u8 }
              layout NAME size 4 {
                NAME: le32  NAME: NAME signed  NAME: u8 { [1] NAME  [2] NAME: NAME signed  union NAME { [3] NAME } }
                union NAME by NAME { A -> NAME: u8  E.NAME -> NAME: u8 }  union { NAME: u8 }  split NAME = NAME, a.NAME
              }
              queue NAME of NAME takes NAME {
                ring NAME { NAME = 1 }  record NAME: NAME
                entry NAME: NAME {
                  NAME = a.NAME  let NAME = b  NAME, NAME = 1  copy a  NAME.NAME[1] = 2  if a { }  NAME = 3
                  write NAME { NAME = 1 }  invalid  NAME = 4  ignore NAME  for NAME in a { }
                }
                action NAME(NAME: bool) { }
              }
            }
            """;

    private static final String AS_VALUE = """
            device d {
              map M(NAME: E) -> E { NAME -> NAME  NAME | NAME -> NAME }
              layout L { union by t { NAME -> a: u8  NAME -> b: u8 = NAME  NAME | A -> c: u8 } }
              queue Q { entry when NAME {
                a = NAME + NAME(NAME)  require NAME  copy NAME to NAME  let l = NAME where NAME
                match NAME, NAME { NAME, _ -> let a = NAME  NAME, NAME -> invalid  NAME -> if NAME { }  else -> invalid }
              } }
            }
            """;

    static Stream<String> keywords() {
        EObject rule = Descriptions.library().parseResult().getRootNode().getGrammarElement();
        Set<String> all = GrammarUtil.getAllKeywords(EcoreUtil2.getContainerOfType(rule, Grammar.class));
        return Stream.concat(all.stream().filter(word -> word.matches("[a-z]+")).sorted(), Stream.of("class", "int"));
    }

    @ParameterizedTest
    @MethodSource("keywords")
    void everyKeywordIsAlsoAName(String keyword) {
        assertThat(ParsedFile.parse("a", EVERY_PLACE.replace("NAME", keyword)).findings())
                .isEmpty();
        if (!Set.of("if", "else", "true", "false", "invalid").contains(keyword)) {
            assertThat(ParsedFile.parse("a", AS_VALUE.replace("NAME", keyword)).findings())
                    .isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            0xFf;255
            0Xa_B;171
            0b1010_0001;161
            1_000;1000
            010;10
            0xffff_ffff_ffff_ffff + 1;18446744073709551616
            1 + 2 * 3 << 1;14
            -7 / 2;-3
            ~0 & 0xf0 | 1 ^ 3;242
            2 > 1 && !false ? 0xabcd[15:8] : 0;171
            units(33, 16) + min(1, 2) + max(1, 2);6
            WcStatus.general_err;21
            """)
    void constantsAreExact(String expression, String value) {
        assertThat(Checked.device("device d { const C = " + expression + " }")
                        .constants()
                        .getFirst()
                        .value())
                .isEqualTo(value);
    }

    @Test
    void docCommentsStandAboveOrAfter() {
        Layout layout = Checked.device("""
                device d {
                  //////////
                  /// One.
                  ///
                  ///   Two.
                  layout L { a: u8  b: u8 /// Of b.
                    // No doc.
                    c: u8
                  }
                }
                """).layouts().getFirst();
        assertThat(layout.origin().doc()).isEqualTo("One.\n\n  Two.");
        assertThat(layout.fields()).extracting(field -> field.origin().doc()).containsExactly("", "Of b.", "");
    }

    @Test
    void stringsHaveTwoEscapes() {
        Device device = Checked.device(
                "device d { errors E { A = 1 \"a \\\"b\\\" \\\\ \\u c\" -> success  else -> invalid } }");
        assertThat(device.errors().getFirst().codes().members().getFirst().text())
                .isEqualTo("a \"b\" \\ \\u c");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void lineEndsAndByteOrderMarksDoNotMoveFindings(String newline) {
        String text = "\uFEFFconst A = B // x\n/// Doc.\n\tconst C = D".replace("\n", newline);
        assertThat(Descriptions.ofText(text).findings())
                .extracting(finding ->
                        finding.span().line() + ":" + finding.span().column() + Checked.textAt(text, finding.span()))
                .containsExactly("1:11B", "3:12D");
    }
}
