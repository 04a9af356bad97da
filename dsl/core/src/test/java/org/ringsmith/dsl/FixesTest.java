package org.ringsmith.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FixesTest {
    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            layout L { w: le16 { [7:0] a  [9:6] b  [15] c } }  ; 0 ; layout L { w: le16 { [7:0] a  [11:8] b  [15] c } }
            layout L { w: u8 { [7:0] a  [3] b } }              ; 0 ; layout L { w: u8 { union { [7:0] a  [3] b }   } }
            layout L { w: u8 { [4:6] a } }                     ; 0 ; layout L { w: u8 { [6:4] a } }
            layout L { a: le64  b: le32 @ 0x4  c: u8 }         ; 0 ; layout L { a: le64  b: le32 @ 0x8  c: u8 }
            layout L { a: le64  b: le32 @ 4 }                  ; 1 ; layout L { union { a: le64  b: le32 @ 4 }   }
            layout L size 0x10 { a: le64  reserved 16 }        ; 0 ; layout L size 0x18 { a: le64  reserved 16 }
            layout L size 16 { a: le64 }                       ; 1 ; layout L size 16 { a: le64  reserved 8 }
            layout L { a: u16 }                                ; 1 ; layout L { a: be16 }
            layout L { a: u8 as WcStatsu }                     ; 0 ; layout L { a: u8 as WcStatus }
            layot L { a: u8 }                                  ; 0 ; layout L { a: u8 }
            map M(a: bool, b: bool) -> u8 { true, _ -> 1 }     ; 0 ; map M(a: bool, b: bool) -> u8 { true, _ -> 1  false, _ -> invalid }
            errors E { A = 1 "a"  else -> invalid }            ; 0 ; errors E { A = 1 "a" -> general_err  else -> invalid }
            errors E { A = 1 -> success }                      ; 0 ; errors E { A = 1 -> success  else -> general_err }
            """)
    void mendsOneLine(String before, int fix, String after) {
        assertMends(before, fix, after);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n"})
    void aUnionKeepsCommentsAndLineEnds(String newline) {
        assertMends("""
                layout L {
                  w: u8 {
                    /// Of a.
                    [3:0] a // why
                    [7:4] b
                    [2:0] c
                  }
                }
                """.replace("\n", newline), 0, """
                layout L {
                  w: u8 {
                    union {
                      /// Of a.
                      [3:0] a // why
                      [2:0] c
                    }
                    [7:4] b
                  }
                }
                """.replace("\n", newline));
    }

    @Test
    void missingRowsAreIndentedLikeTheOthers() {
        String start = "enum Op { A  B  invalid }\nmap M(op: Op) -> u8 {\n\tA -> 1\n";
        assertMends(start + "}", 0, start + "\tB -> invalid\n\tOp.invalid -> invalid\n}");
    }

    private static void assertMends(String before, int fix, String after) {
        assertThat(Checked.onlyFinding(before).fixes().get(fix).applyTo(before)).isEqualTo(after);
        assertThat(Checked.messages(after)).isEmpty();
    }
}
