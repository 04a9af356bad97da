package org.ringsmith.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A layout that rests on something unknown is left out with the reason, and no other is. */
class DoubtsTest {
    private static final String BODY = "{ u8 a; u32 b; }";

    @TempDir
    Path folder;

    private Imported imported(String text, ImportOptions options) throws Exception {
        String header = "struct first BODY;\n" + text.replace("~", "\n") + "\nstruct last BODY;\n";
        return Imported.of(folder, header.replace("BODY", BODY), options);
    }

    private static List<String> names(Imported imported) {
        return imported.device().layouts().stream().map(layout -> layout.name()).toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            struct s { union { struct __x_packed_begin BODY __x_packed_end; }; };   | __x_packed_begin
            struct __x_packed_begin s BODY __x_packed_end;                          | struct s: __x_packed_begin may be
            struct s { struct BODY PACKED; };                                       | PACKED
            struct s { struct BODY WIRE; };                                         | WIRE
            struct s { struct BODY __tight; };                                      | __tight
            struct s { struct PACKED BODY inner; };                                 | PACKED
            struct s { struct PACKED BODY; };                                       | -fms-extensions
            struct s { u8 a; struct first; };                                       | -fms-extensions
            struct s { struct BODY ALIGN(8); };                                     | ALIGN
            ~#include <x.h>~struct s { struct BODY x_packed; };                     | x_packed
            struct s BODY WIRE;                                                     | WIRE
            struct s BODY tight;                                                    | tight
            struct s BODY ATTR(packed);                                             | ATTR
            struct s BODY~ATTR(1, 2);                                               | ATTR
            struct s BODY~WIRE TIGHT;                                               | WIRE
            struct s BODY __attribute__((TIGHT));                                   | TIGHT
            struct __declspec(align(16)) s BODY;                                    | __declspec
            struct [[gnu::packed]] s BODY;                                          | [[ ]]
            struct s { u8 a; u32 b [[gnu::packed]]; };                              | [[ ]]
            struct s { u8 a; _Atomic struct first b; };                             | _Atomic
            struct s { u8 a; u32 b PACKED; };                                       | PACKED is a macro
            struct s { u8 a; ALIGNED(8) u32 b; };                                   | ALIGNED
            struct s { u8 a; u32 b~ALIGNED(8); };                                   | ALIGNED
            struct s { u8 a; ALIGNED~u32 b; };                                      | ALIGNED
            WIRE struct s BODY;                                                     | WIRE
            ALIGNED(8) typedef struct BODY s;                                       | ALIGNED
            typedef WIRE struct BODY s;                                             | WIRE
            typedef struct WIRE BODY s;                                             | WIRE
            typedef struct BODY WIRE s;                                             | WIRE may be
            typedef struct BODY WIRE~s;                                             | WIRE may be
            typedef struct BODY s~ALIGNED(8);                                       | ALIGNED
            typedef u32 t~ALIGNED(8); struct s { u8 a; t b; };                      | ALIGNED
            PACK(struct s BODY);                                                    | PACK
            enum e { A } PACKED; struct s { enum e a; };                            | PACKED
            typedef enum PACKED { A } e; struct s { e a; };                         | PACKED
            enum e { A = BIG }; struct s { enum e a; };                             | unknown value
            PACK_BEGIN~struct s BODY;~struct t BODY;~PACK_END                       | PACK_BEGIN
            WIRE_BEGIN;~int f(void);~struct s BODY;~WIRE_END;                       | WIRE_BEGIN
            __pragma(pack(push, 1))~struct s BODY;~struct t BODY;~__pragma(pack(pop)) | __pragma
            PRAGMA_PACK(1);~struct s BODY;~PRAGMA_PACK();                           | PRAGMA_PACK
            _Pragma(TEXT(pack(1))) struct s BODY; _Pragma("pack()")                 | _Pragma
            ~#include <pshpack1.h>~struct s BODY;~#include <poppack.h>              | pshpack1.h
            ~#pragma pack(push, TIGHT)~struct s BODY;~#pragma pack(pop)             | TIGHT
            ~#pragma pack(TIGHT)~struct s BODY;~#pragma pack()                      | TIGHT
            ~#pragma ms_struct on~struct s BODY;~#pragma ms_struct off              | ms_struct
            ~#pragma scalar_storage_order big-endian~struct s BODY;~#pragma scalar_storage_order default | scalar_storage_order
            struct s {~#if X_ORDER == X_BIG~u8 a;~#else~u32 a;~#endif~};            | X_ORDER
            struct s { u8 a;~#ifdef CONFIG_WIDE~u32 b;~#endif~};                    | CONFIG_WIDE
            enum { A,~#ifdef CONFIG_B~B,~#endif~N }; struct s { u8 a[N]; };         | CONFIG_B
            ~#include <x.h>~#ifndef TIGHT~#define TIGHT~#endif~struct s BODY TIGHT; | TIGHT
            struct s { u8 a;~#include "more.h"~};                                   | more.h
            struct s { u8 a;~#ifndef ORDER~#error which order?~#endif~};            | #error
            ~#include <x.h>~struct s { u8 a;~#if LINE_SIZE > 64~u8 pad[64];~#endif~}; | LINE_SIZE
            ~#include <x.h>~#ifdef WIDE~typedef u64 t;~#else~typedef u32 t;~#endif~struct s { t a; }; | WIDE
            ~#include <x.h>~#if TIGHT~#define P __packed~#else~#define P~#endif~struct s BODY P; | TIGHT
            ~#include <x.h>~#ifdef TIGHT~#pragma pack(1)~#endif~struct s BODY;~#pragma pack() | TIGHT
            ~#ifdef CONFIG_A~#define N 8~#endif~#ifndef N~#define N 4~#endif~struct s { u8 a[N]; }; | CONFIG_A
            ~#define __BIG_ENDIAN 4321~struct s {~#ifdef __BIG_ENDIAN~u8 a;~#else~u32 a;~#endif~}; | --no-system-includes
            typedef struct s BODY X_PACKED s_t;                                     | struct s: X_PACKED may be
            struct s { u8 a; u32 b WIDE(16); };                                     | if WIDE is a macro
            struct s { u8 a; _Atomic(long) b; };                                    | _Atomic, which is not supported
            WRAP(struct s BODY);                                                    | struct s: WRAP around it
            struct s BODY __attribute__((aligned(16), aligned(4)));                 | compilers differ
            SET_ALIGNMENT(1);~struct s BODY;~struct t BODY;~SET_ALIGNMENT();        | SET_ALIGNMENT
            WIRE_FORMAT(1);~struct s BODY;~struct t BODY;~WIRE_FORMAT();            | WIRE_FORMAT
            WIRE_BEGIN~struct s BODY;~OLD_END~struct t BODY;~WIRE_END               | WIRE_BEGIN
            PACK_PUSH(1);~PACK_PUSH(2);~PACK_POP();~struct s BODY;~PACK_POP();      | PACK_PUSH
            ~#include "os_begin.h"~struct s BODY;~#include "os_end.h"               | os_begin.h
            struct s { u8 a;~#if __has_builtin(__builtin_expect)~u8 b;~#endif~};    | __has_builtin
            struct s { u8 a;~#if __DBL_DIG__ > 9~u8 b;~#endif~};                    | __DBL_DIG__
            struct s { u8 a;~#if LINE_SIZE == 128~u8 b;~#endif~};                   | LINE_SIZE
            struct s { u8 a;~#if SINCE(4, 2)~u8 b;~#endif~};                        | SINCE
            ~#ifdef CONFIG_A~#define WIDE~#endif~struct s { u8 a;~#ifdef WIDE~u8 b;~#endif~}; | CONFIG_A
            ~#ifndef CONFIG_A~#define N 1~#endif~#define M N~struct s { u8 a;~#if M~u8 b;~#endif~}; | CONFIG_A
            ~#define N 4~#ifdef CONFIG_A~#undef N~#define N 8~#endif~struct s { u8 a[N]; }; | CONFIG_A
            ~#define N 4~#pragma push_macro("N")~#undef N~#define N 8~#pragma pop_macro("N")~struct s { u8 a[N]; }; | pop_macro
            """)
    void whatIsInDoubtIsLeftOut(String text, String reason) throws Exception {
        Imported imported = imported(text, new ImportOptions()).passingCheck();

        assertThat(names(imported)).containsExactly("first", "last");
        assertThat(imported.notes()).anyMatch(note -> note.contains(reason));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ~#include <x.h>~struct s { union { struct BODY split; struct BODY packet; }; };
            struct s { struct BODY packed; };
            struct s { struct { u8 A; u32 B; } MAC; };
            typedef struct _S_FRAME BODY S_FRAME; struct s { S_FRAME a; };
            static struct s BODY instance;
            DECLARE_COMMAND(a, b);~struct s BODY;
            __BEGIN_DECLS~struct s BODY;~__END_DECLS
            __experimental~struct first *make(void);~struct s BODY;
            ~#include <x.h>~#ifndef GUARD_H~#define GUARD_H~struct s BODY;~#endif
            ~#include <x.h>~struct s { u8 a;~#ifdef __BIG_ENDIAN_BITFIELD~u8 b;~#else~u32 b;~#endif~};
            ~#include <linux/types.h>~struct s { u8 a; u32 b;~#ifdef WIDE~u32 c;~#endif~};
            ~#ifdef _MSC_VER~#pragma pack(1)~#endif~#pragma GCC diagnostic push~struct s BODY;
            ~#if defined(LEVEL) && LEVEL > 2~#pragma pack(1)~#endif~struct s BODY;
            ~#include <x.h>~#ifndef A_H~#define A_H~#define N 2~#endif~struct s { u32 a;~#if N > 1~u32 b;~#endif~};
            enum e { A,~#ifdef CONFIG_B~B,~#endif~C }; struct s { u8 a; enum e b; };
            struct s { u_int8_t a; rte_be32_t b; };
            """)
    void whatOnlyLooksOddIsKept(String text) throws Exception {
        Imported imported = imported(text, new ImportOptions()).passingCheck();

        assertThat(names(imported)).contains("first", "last");
        assertThat(imported.layout("s").byteSize()).isEqualTo(8);
    }

    @Test
    void optionsSettleTheDoubts() throws Exception {
        String text = "#include <x.h>~struct s { struct BEGIN BODY END; struct BODY MAC;~#ifdef WIDE~u32 c;~#endif~};";
        ImportOptions options =
                new ImportOptions().macros(Map.of("BEGIN", "", "END", "__attribute__((packed))", "MAC", "MAC"));

        assertThat(names(imported(text, options))).doesNotContain("s");
        assertThat(imported(text, options.undefined(List.of("WIDE"))).fields("s"))
                .containsExactly("a le8@0", "b le32@1", "MAC.a le8@8", "MAC.b le32@12");
    }

    @Test
    void constantsAndMasksInDoubtAreLeftOutToo() throws Exception {
        String text = """
  #ifdef CONFIG_NEW
  #define FIRST_B_KIND GENMASK(7, 0)
  #define PLACE FIELD_LOC(struct first, 39, 32)
  #define DEPTH 8
  #else
  #define FIRST_B_KIND GENMASK(3, 0)
  #define PLACE FIELD_LOC(struct first, 7, 0)
  #define DEPTH 4
  #endif
  #define TWICE (2 * DEPTH)
  enum { A,
  #ifdef CONFIG_NEW
  B,
  #endif
  C, D = C + 1, E = 9, F };
  """;
        Imported imported = imported(text, new ImportOptions()).passingCheck();
        assertThat(imported.fields("first")).containsExactly("a le8@0", "b le32@4");
        assertThat(imported.constants()).containsExactly("A=0", "E=9", "F=10");
        assertThat(imported.notes()).hasSize(6).allMatch(note -> note.contains("CONFIG_NEW"));
        Imported settled = imported(text, new ImportOptions().undefined(List.of("CONFIG_NEW")));
        assertThat(settled.constants()).contains("TWICE=8", "D=2");
    }

    @Test
    void aMacroForATagDoesNotNameTheEnum() throws Exception {
        assertThat(imported("typedef enum PACKED { A } code;", new ImportOptions())
                        .device()
                        .enums())
                .extracting(e -> e.name())
                .containsExactly("code");
    }

    @Test
    void askingForAStructThatWasNotReadGivesTheReason() {
        assertThatThrownBy(() -> imported("WRAP(struct s BODY);", new ImportOptions().structs(List.of("s"))))
                .hasMessageContaining("left out struct s: WRAP around it may be a macro");
    }

    @Test
    void theKernelsConfigurationSettlesItsOptions() throws Exception {
        Path configuration = Files.writeString(folder.resolve("autoconf.h"), "#define CONFIG_OTHER 1\n");
        String text = "struct s { u8 a;~#ifdef CONFIG_WIDE~u32 b;~#endif~};";
        assertThat(imported(text, new ImportOptions().includes(List.of(configuration)))
                        .fields("s"))
                .containsExactly("a le8@0");
    }
}
