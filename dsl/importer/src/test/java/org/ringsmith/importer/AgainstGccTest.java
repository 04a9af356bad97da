package org.ringsmith.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ringsmith.dsl.model.Layout;

class AgainstGccTest {
    private static final Pattern MEMBER =
            Pattern.compile("\\b([a-zA-Z_]\\w*)\\s*(\\[0*[1-9][^;]*\\]|:\\s*[1-9]\\d*)?;");
    private static final Pattern BIG_ENDIAN_MEMBER = Pattern.compile("__be\\d+\\s+(\\w+)(\\[[1-9]\\d*\\])?;");

    @TempDir
    Path scratch;

    @ParameterizedTest
    @CsvSource({
        "infiniband/mlx5dv.h, libibverbs-dev",
        "infiniband/mlx4dv.h, libibverbs-dev",
        "rdma/rdma_user_rxe.h, linux-libc-dev",
        "rdma/siw-abi.h, linux-libc-dev",
        "rdma/vmw_pvrdma-abi.h, linux-libc-dev",
        "rdma/hfi/hfi1_user.h, linux-libc-dev",
        "linux/io_uring.h, linux-libc-dev",
        "linux/virtio_ring.h, linux-libc-dev",
        "linux/idxd.h, linux-libc-dev"
    })
    void systemHeaders(String name, String debianPackage) throws Exception {
        Path header = Path.of("/usr/include", name);
        assumeTrue(Files.exists(header), "needs " + name + ": apt-get install " + debianPackage);
        Imported imported = assertSameAsGcc(header);
        new Gcc(header, scratch).definitions().forEach((type, body) -> {
            Layout layout = imported.layout(tag(type));
            BIG_ENDIAN_MEMBER
                    .matcher(body)
                    .results()
                    .forEach(member -> assertThat(layout.fields())
                            .filteredOn(field -> field.name().equals(member.group(1)))
                            .as("%s of %s", member.group(1), type)
                            .anyMatch(field -> field.order().equals(ByteOrder.BIG_ENDIAN)));
        });
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void randomStructs(long seed) throws Exception {
        assertSameAsGcc(Files.writeString(scratch.resolve("random.h"), new RandomHeader(seed).text(100)));
    }

    @Test
    void attributesPragmasAndDeclarators() throws Exception {
        assertSameAsGcc(Files.writeString(scratch.resolve("odd.h"), """
                #include <stddef.h>
                #include <stdint.h>
                #define PACKED __attribute__((__packed__))
                #define WORDS(bytes) (((bytes) + 3) / 4)
                typedef uint64_t __attribute__((aligned(4))) loose64;
                typedef int word_t __attribute__((mode(__word__)));
                typedef uint16_t pair[2];
                typedef struct later later_t;
                enum __attribute__((packed)) small { SMALL = 200 };
                enum wide { WIDE = 1ULL << 40 };
                struct PACKED before { char a; int b; };
                struct after { char a; int b; } PACKED;
                struct later { char a; loose64 b; word_t c; enum small d; enum wide e; };
                struct member { char a; int b PACKED, c; char d; __attribute__((aligned(1 << 4))) char e, f; };
                struct alignas_ { char a; _Alignas(8) char b; _Alignas(long) char c; _Alignas(later_t) char d; };
                struct sized { char a __attribute__((aligned(sizeof(void *)))); } __attribute__((aligned));
                struct lengths { pair a[3]; char b[sizeof(later_t)]; int c[WORDS(9)][2]; char d[offsetof(later_t, d)]; };
                struct pointers { char a; void (*b)(int); int *c[2]; int (*d)[5]; struct unknown *e; long double f; };
                struct nested { char a; struct inner { short x; } b; struct { char y; int z; } PACKED c[2]; };
                struct wide_bits { uint8_t a : 3; uint64_t b : 63; uint64_t c : 60; } PACKED;
                struct keywords { int scale; int bias; int size; int as; int reserved; int split; int group; int allow; };
                #pragma pack(push, outer, 2)
                struct two { char a; long b; };
                #pragma pack(push, 1)
                struct one { char a; long b; };
                #pragma pack(pop, outer)
                struct natural { char a; long b; };
                _Pragma("pack(4)")
                struct four { char a; long b; };
                #if 0
                #pragma pack(1)
                #endif
                struct still_four { char a; long b; };
                #pragma pack()
                struct flexible { char a; long rest[]; };
                struct widest { char a; unsigned __int128 b; };
                #if defined(__has_attribute) && __has_attribute(packed) && !__has_attribute(no_such)
                #pragma pack(1)
                #endif
                struct asked { char a; long b; };
                #if __amd64__ + __x86_64 + __SSE2__ + __ELF__ + __linux + __SIZEOF_SIZE_T__ == 13 || !__x86_64__
                #pragma pack(2)
                #endif
                struct predefined { char a; long b; };
                """));
    }

    private Imported assertSameAsGcc(Path header) throws Exception {
        Gcc gcc = new Gcc(header, scratch);
        Imported imported = Imported.of(header, new ImportOptions()).passingCheck();
        Map<String, Layout> layouts = new LinkedHashMap<>();
        gcc.definitions().forEach((type, body) -> {
            Layout layout = imported.layout(tag(type));
            layouts.put(type, layout);
            var names = layout.fields().stream()
                    .flatMap(field -> Pattern.compile("\\W+").splitAsStream(field.path()))
                    .toList();
            MEMBER.matcher(body)
                    .results()
                    .map(member -> member.group(1))
                    .filter(name -> !name.matches("__empty.*|__u\\d+|u?int\\d+_t|char|short|int|long"))
                    .forEach(name -> assertThat(names).as(type).contains(name));
        });
        assertThat(layouts).isNotEmpty();
        gcc.assertSameLayouts(layouts);
        return imported;
    }

    private static String tag(String type) {
        return type.substring(type.indexOf(' ') + 1);
    }
}
