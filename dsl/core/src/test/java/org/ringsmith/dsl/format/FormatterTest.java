package org.ringsmith.dsl.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FormatterTest {
    private static void formats(String messy, String tidy) {
        assertThat(Formatter.format(messy)).contains(tidy);
        assertThat(Formatter.format(tidy)).contains(tidy);
    }

    @Test
    void keepsAMarkWithWhatItMarks() {
        formats("""
                layout L{w:u8  since  2{[1:0]a   since 3}since:u8}
                requests R{k(x:u8=1   since 2,y:u8[]since 3)}
                """, """
                layout L { w: u8 since 2 { [1:0] a since 3 }  since: u8 }
                requests R { k(x: u8 = 1 since 2, y: u8[] since 3) }
                """);
    }

    @Test
    void alignsFieldsAndBits() {
        formats("""
                device acme{
                layout Wqe size 16{
                \thdr :le64{
                [ 15 : 0 ]index
                [22] signaled
                    [31:27]   opcode : Opcode
                }
                tag:u8 [ 4 ]
                reserved   2
                checksum:be16@0x0e
                }
                }""", """
                device acme {
                  layout Wqe size 16 {
                    hdr: le64 {
                      [15:0]  index
                      [22]    signaled
                      [31:27] opcode: Opcode
                    }
                    tag:      u8[4]
                    reserved 2
                    checksum: be16 @ 0x0e
                  }
                }
                """);
    }

    @Test
    void alignsTablesButNotTheirElseRows() {
        formats("""
                errors Status {
                OK=0 "no error"->success
                LOCAL_LEN=0x41 "request too long"->loc_len_err
                else->general_err
                }
                map Done(op:Op,imm:bool)->WcOpcode {
                WRITE,_->rdma_write
                CAS|FAA,false->comp_swap
                }
                """, """
                errors Status {
                  OK        = 0    "no error"         -> success
                  LOCAL_LEN = 0x41 "request too long" -> loc_len_err
                  else -> general_err
                }
                map Done(op: Op, imm: bool) -> WcOpcode {
                  WRITE, _         -> rdma_write
                  CAS | FAA, false -> comp_swap
                }
                """);
    }

    @Test
    void keepsOneLineBlocksAndAlignsTheirHeads() {
        formats("""
                layout Segment size 16{addr:le64 size:le32 union:le32}
                layout Db size 4{db:le32{[15:0]head [31]arm}}
                layout Empty{ }
                """, """
                layout Segment size 16 { addr: le64  size: le32  union: le32 }
                layout Db      size 4  { db: le32 { [15:0] head  [31] arm } }
                layout Empty   {}
                """);
    }

    @Test
    void putsTheBracesOfTallBlocksInPlace() {
        formats("""


                package a . b enum E
                { A
                B }



                queue Q { entry { if a {
                x=1

                }
                else if b { y=2 } else {
                z=3 } w=4 } }

                """, """
                package a.b
                enum E {
                  A
                  B
                }

                queue Q {
                  entry {
                    if a {
                      x = 1
                    } else if b { y = 2 } else {
                      z = 3
                    }
                    w = 4
                  }
                }
                """);
    }

    @Test
    void spacesExpressionsAndIndentsTheirFurtherLines() {
        formats("""
                allow size - mismatch"why"
                const A=- 1+( B-2 )*min (x [ 7 : 0 ],l . take ( 2 ))
                const LONG=! a?b[c?1:2]:~ d
                ||e
                context C { n : 1 .. 8=2 }
                """, """
                allow size-mismatch "why"
                const A    = -1 + (B - 2) * min(x[7:0], l.take(2))
                const LONG = !a ? b[c ? 1 : 2] : ~d
                    || e
                context C { n: 1..8 = 2 }
                """);
    }

    @Test
    void keepsCommentsWhereTheyStand() {
        formats("""
                /*
                     * Starred.
                */
                layout A // before the brace
                {   // after it
                        /// Doc.
                a:u8 /// Trailing doc.\s\s
                b:/* inside */le16
                  /* as
                        drawn */
                // last
                }
                """, """
                /*
                 * Starred.
                 */
                layout A                                         // before the brace
                {                                                // after it
                  /// Doc.
                  a: u8                                          /// Trailing doc.
                  b: /* inside */ le16
                  /* as
                        drawn */
                  // last
                }
                """);
    }

    @Test
    void paddingNeverMakesALineTooLong() {
        String value = "x".repeat(100);
        String text = "enum E {\n  A = " + value + "\n  A_MUCH_LONGER_NAME = 1\n}\n";
        formats(text, text);
    }

    @Test
    void keepsLineEndsAndTheByteOrderMark() {
        formats("\uFEFFenum E {\r\nA=1\n/* a\r\n b */\r\n}", "\uFEFFenum E {\r\n  A = 1\r\n  /* a\r\n b */\r\n}\r\n");
    }

    @Test
    void theManualsExampleIsRight() throws IOException {
        String manual = Files.readString(Path.of(System.getProperty("ringsmith.root"), "docs/editors.md"));
        Matcher pair = Pattern.compile("(?s)```wqe\n(.*?)```\n\ninto\n\n```wqe\n(.*?)```")
                .matcher(manual);
        assertThat(pair.find()).isTrue();
        formats(pair.group(1), pair.group(2));
    }

    @Test
    void acceptsFilesWithNoDeclarations() {
        formats(" \n\n", "");
        formats("  // only this", "// only this\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"layout A { a: }", "layout A {", "}", "enum E { A $ B }", "/* open", "import \"open"})
    void refusesTextWithSyntaxErrors(String text) {
        assertThat(Formatter.format(text)).isEmpty();
    }
}
