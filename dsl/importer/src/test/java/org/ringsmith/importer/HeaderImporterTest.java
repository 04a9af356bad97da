package org.ringsmith.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ringsmith.dsl.format.Formatter;
import org.ringsmith.dsl.model.Layout;

class HeaderImporterTest {
    private static final String SAMPLE = """
            /* SPDX-License-Identifier: MIT */
            #ifndef ACME_H
            #define ACME_H
            #include <linux/types.h>

            #define ACME_DEPTH 0x40 // slots

            /* Codes */

            /** What to do. */
            enum acme_op {
            \tACME_READ, /* fetches */
            \t/* stores */
            \tACME_WRITE = 4,
            };

            /*
             * One request.
             * It never wraps.
             */
            struct acme_wqe {
            \tu8 kind; /* first */
            \t/* where to */
            \t__be64 addr;
            \tenum acme_op op;
            \ts16 delta;
            };

            /* Not a layout. */
            int acme_post(struct acme_wqe *wqe);
            #endif /* ACME_H */
            """;

    @TempDir
    Path folder;

    private Imported imported(String header) throws Exception {
        return Imported.of(folder, header, new ImportOptions());
    }

    @Test
    void keepsNamesAndCommentsAndWritesPaddingAsReserved() throws Exception {
        Imported imported = imported(SAMPLE).passingCheck();
        assertThat(imported.result().text()).isEqualToIgnoringWhitespace("""
                // SPDX-License-Identifier: MIT

                // Imported from acme.h, as laid out on x86-64 Linux.
                device acme {
                  /// slots
                  const ACME_DEPTH = 0x40

                  // Codes

                  /// What to do.
                  enum acme_op {
                    /// fetches
                    ACME_READ  = 0
                    /// stores
                    ACME_WRITE = 4
                  }

                  /// One request.
                  /// It never wraps.
                  layout acme_wqe size 24 {
                    /// first
                    kind: u8
                    reserved 7
                    /// where to
                    addr:  be64
                    op:    le32 as acme_op
                    delta: le16 signed
                    reserved 2
                  }
                }
                """);
        assertThat(Formatter.format(imported.result().text()))
                .contains(imported.result().text());
        assertThat(imported.notes())
                .containsExactly(
                        "4: linux/types.h was not found; went on without it (-I adds a folder)",
                        "30: left out functions and variables: acme_post:30");
    }

    @Test
    void aByteOrderMarkAndCarriageReturnsChangeNothing() throws Exception {
        assertThat(imported("\uFEFF" + SAMPLE.strip().replace("\n", "\r\n")).result())
                .isEqualTo(imported(SAMPLE).result());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ~0U                           | 4294967295
            ~0ULL >> 1                    | 9223372036854775807
            -1 < 0U                       | 0
            -7 / 2                        | -3
            010 + 0b11                    | 11
            'A'                           | 65
            (u8) 0x1ff                    | 255
            (u32) -1                      | 4294967295
            (u64) (1) << 40               | 1099511627776
            sizeof(struct s) * 2          | 32
            sizeof(((struct s *) 0)->a)   | 1
            offsetof(struct s, b)         | 8
            E > 2 ? E : 0                 | 3
            DIV_ROUND_UP(9, 4)            | 3
            JOIN(1, 2)                    | 12
            """)
    void constantsHaveTheirValuesInC(String expression, String value) throws Exception {
        assertThat(imported("struct s { u8 a; u64 b; };\nenum { D = 2, E };\n#define JOIN(a, b) a##b\n#define X ("
                                + expression + ")")
                        .passingCheck()
                        .constants())
                .contains("X=" + value);
    }

    @Test
    void enumsBecomeTypesWhereTheyCan() throws Exception {
        Imported imported = imported("""
                enum access { READ = 1 << 0, WRITE = BIT(1) };
                typedef enum { A = 1, ALIAS = A } code_t;
                enum result { FAILED = -1, FINE };
                struct access_ { enum access access; code_t code : 2; enum result result; };
                """).passingCheck();
        assertThat(imported.device().enums())
                .extracting(e -> e.name() + " " + e.style() + " " + e.members().size())
                .containsExactly("access FLAGS 2", "code_t ENUM 2");
        assertThat(imported.constants()).containsExactly("FAILED=-1", "FINE=0");
    }

    @Test
    void namesThatCKeepsApartStayApart() throws Exception {
        Imported imported = imported("""
                enum { twin = 1 };
                struct twin { int bits0; int a : 1; };
                struct Send { struct twin _; };
                struct u16_ { char a$b; };
                struct le24 { char a; };
                struct holder { struct le24 x; struct Send y; };
                """).passingCheck();
        assertThat(imported.fields("twin")).containsExactly("bits0 le32@0", "bits1.a le32@4[0:0]");
        assertThat(imported.layout("holder").byteSize()).isEqualTo(12);
    }

    @Test
    void whatCannotBeConvertedIsListedWithItsLine() throws Exception {
        Imported imported = imported("""
                #include <linux/spinlock.h>
                struct good { __le32 a; u8 rest[]; };
                struct locked { spinlock_t lock; };
                struct holder { struct locked inner; };
                struct sized { u8 a[LENGTH]; };
                struct broken { u8 a; 5 + ; };
                struct doubtful { u8 a; u32 b; } ACME_PACKED;
                struct spaced { u8 a; } ACME_ALIGNED(8);
                struct selfish { struct selfish again; };
                #define NAME "acme"
                #define BEGIN do {
                #define HUGE (1 << 40)
                #define AFTER 7
                #error too old
                """).passingCheck();
        assertThat(imported.device().layouts()).extracting(Layout::name).containsExactly("good");
        assertThat(imported.constants()).containsExactly("AFTER=7");
        List<String> causes = List.of(
                "linux/spinlock.h",
                "flexible array rest",
                "spinlock_t is not defined",
                "size of struct locked is unknown",
                "LENGTH is not defined",
                "not valid C",
                "ACME_PACKED",
                "ACME_ALIGNED",
                "contains itself",
                "NAME",
                "BEGIN",
                "shifts a 32-bit value by 40",
                "",
                "too old");
        for (int line = 1; line <= causes.size(); line++) {
            String start = line + ": ";
            String cause = causes.get(line - 1);
            assertThat(imported.notes().stream().anyMatch(note -> note.startsWith(start) && note.contains(cause)))
                    .as("line %d in %s", line, imported.notes())
                    .isEqualTo(!cause.isEmpty());
        }
    }

    @Test
    void includesAndDefinitionsFillInWhatAHeaderLacks() throws Exception {
        Path include = Files.createDirectory(folder.resolve("my headers"));
        Files.writeString(include.resolve("base.h"), "struct sge { __le64 addr; };\nstruct unused { u8 a; };\n");
        Path first = Files.writeString(folder.resolve("first.h"), "typedef __be16 port_t;\n");
        Imported imported = Imported.of(
                folder,
                "#include <base.h>\nstruct wqe { struct sge sge[COUNT]; port_t port; };\nstruct other { u8 a; };\n",
                new ImportOptions()
                        .includePath(List.of(include))
                        .includes(List.of(first))
                        .macros(Map.of("COUNT", "2"))
                        .structs(List.of("wqe")));
        assertThat(imported.passingCheck().device().layouts())
                .extracting(Layout::name)
                .containsExactlyInAnyOrder("sge", "wqe");
        assertThat(imported.fields("wqe")).containsExactly("sge[0].addr le64@0", "sge[1].addr le64@8", "port be16@16");
    }

    @Test
    void aGuardedHeaderMayBeIncludedAtTwoDepths() throws Exception {
        Files.writeString(
                folder.resolve("inner.h"), "/* x */\n#ifndef I\n#define I\n/* y */\nstruct sge { u8 a; };\n#endif\n");
        Files.writeString(folder.resolve("outer.h"), "#include \"inner.h\"\n");
        Files.writeString(folder.resolve("middle.h"), "#include \"outer.h\"\n");
        Imported imported =
                imported("#include \"middle.h\"\n#include \"outer.h\"\n/* Mine. */\nstruct own { struct sge s; };");
        assertThat(imported.passingCheck().layout("own").origin().doc()).isEqualTo("Mine.");
    }

    @Test
    void aHeaderThatOnlyIncludesTheStructsSaysWhichToImport() throws Exception {
        Path types = Files.writeString(folder.resolve("my types.h"), "struct acme_cqe { __be32 flags; };\n");
        Files.writeString(folder.resolve("all.h"), "#include \"my types.h\"\n");
        String wrapper = "#include \"all.h\"\nstatic inline int is_new(struct acme_cqe *c) { return c->flags & 1; }\n";
        String advice = "this header defines no struct; import \"" + types + "\" for acme_cqe";

        assertThatThrownBy(() -> imported(wrapper)).hasMessageContaining(advice);
        assertThat(imported(wrapper + "#define DEPTH 4\n").notes()).contains("1: " + advice);
    }

    @Test
    void aMissingStructIsAnError() {
        assertThatThrownBy(() -> Imported.of(folder, SAMPLE, new ImportOptions().structs(List.of("acme_cqe"))))
                .hasMessageEndingWith("defines no struct acme_cqe; it defines acme_wqe");
    }

    @Test
    void inputThatIsNoHeaderIsRefused() {
        assertThatThrownBy(() -> imported("")).hasMessageContaining("no struct, enum or constant");
        assertThatThrownBy(() -> imported("\177ELF\0\0")).hasMessageContaining("binary file");
        assertThatThrownBy(() -> imported("struct cut { u8 a;")).hasMessageContaining("acme.h:1: ");
        assertThatThrownBy(() -> imported("int a = " + "(".repeat(5000))).hasMessageContaining("limit of 100");
        assertThatThrownBy(() -> HeaderImporter.importHeader(folder.resolve("none.h"), new ImportOptions()))
                .hasMessageEndingWith("none.h: no such file");
    }

    @Test
    void whatWouldGrowWithoutBoundIsLeftOut() throws Exception {
        String doubling = IntStream.range(1, 50)
                .mapToObj(i -> "#define D%d (D%d + D%2$d)\n".formatted(i, i - 1))
                .collect(Collectors.joining("", "#define D0 1\n", ""));
        Imported imported = imported(doubling + "struct huge { u8 a[1UL << 32]; };\n#include \"acme.h\"\n");
        assertThat(imported.constants()).contains("D4=16");
        assertThat(imported.notes())
                .anyMatch(note -> note.contains("left out D49"))
                .anyMatch(note -> note.contains("struct huge: it exceeds the limit"));
    }

    @Test
    void structsFromInstalledHeadersAreNoted() throws Exception {
        assumeTrue(Files.exists(Path.of("/usr/include/linux/time_types.h")), "needs linux-libc-dev");
        Path header = Files.writeString(
                folder.resolve("timed.h"), "#include <linux/time_types.h>\nstruct s { struct __kernel_timespec t; };");
        assertThat(Imported.of(header, new ImportOptions()).notes())
                .anyMatch(note -> note.contains("took structs from this machine's /usr/include/linux/time_types.h"));
    }
}
