package org.ringsmith.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SinceMarksTest {
    @Test
    void aFieldIsAsLateAsAllThatLiesAroundIt() {
        Analysis analysis = Descriptions.ofText("""
                device d {
                  layout I { a: u8  since: u8 since 4 }
                  layout L { w: u8 since 3 { [0] x  [1] y since 5 }  i: I[1] since 2  wide: le128 since 2  z: u8 }
                }
                """);
        assertThat(analysis.findings()).isEmpty();
        assertThat(analysis.devices().getFirst().layout("L").orElseThrow().fields())
                .extracting(field -> field.path() + " " + field.since())
                .containsExactly("w.x 3", "w.y 5", "i[0].a 2", "i[0].since 4", "wide 2", "z 1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            layout L { a: u8 since 0 }                                          | bad-since | from 1 to 999
            layout L { a: u8 since 99999999999999999999 }                       | bad-since | from 1 to 999
            layout L { a: u8 since 2 since 3 }                                  | misplaced | given twice
            layout L { k: u8 since 2  union by k { 1 -> a: u8  else -> b: u8 } } | bad-since | does not select 'a'
            requests R { k(x: 1..8 since 2) }                                   | bad-since | cannot be zero
            enum E { A = 1 }  requests R { k(x: E since 2) }                    | bad-since | cannot be zero
            requests R { k(x: 1..8 = 9 since 2) }                               | too-wide  | does not fit
            requests R { k(x: u8 = 1) }                                         | misplaced | can have a default
            requests R { k(x: u8[] = 1 since 2) }                               | misplaced | can have a default
            requests R { k(x: Payload since 2) }                                | bad-since | cannot be added later
            context C key k { k: u8  x: 1..8 since 2 }                          | bad-since | cannot be zero
            map M(x: bool since 2) -> u8 { _ -> 1 }                             | misplaced | is for a field
            """)
    void aMarkThatCannotKeepOldCallersIsAnError(String declarations, String code, String words) {
        assertThat(Descriptions.ofText("device d { " + declarations + " }").findings())
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.code().id()).isEqualTo(code);
                    assertThat(finding.message()).contains(words);
                });
    }

    @Test
    void anActionsParameterTakesNoMark() {
        assertThat(Descriptions.ofText("device d { queue Q { action arm(x: bool since 2) {} } }")
                        .findings())
                .anyMatch(finding -> finding.message().equals("'since' is for a field, a context value or an operand"));
    }
}
