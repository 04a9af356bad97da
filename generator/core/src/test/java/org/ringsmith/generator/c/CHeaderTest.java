package org.ringsmith.generator.c;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.generator.CompiledDevice;
import org.ringsmith.generator.GeneratedFile;
import org.ringsmith.generator.ManualPage;

class CHeaderTest {
    private static final String USES_ACME = """
            #include "acme.h"
            #include "acme.h"
            #include <stdio.h>
            #include <string.h>

            #define CHECK(condition) if (!(condition)) puts(#condition)

            int main(void)
            {
                struct acme_request request;
                unsigned int result = 0;

                CHECK(ACME_MAX_INLINE == 96 && ACME_LOWEST == -5 && ACME_ALL_ONES == ~0ull);
                CHECK(ACME_WIDE_HIGH == 1ull << 63 && ACME_ACCESS_ATOMIC == 8);
                CHECK(!strcmp(acme_opcode_name(0x11), "CAS") && !acme_opcode_name(3));
                CHECK(!strcmp(acme_error_text(0x41), "\\"long\\" \\\\u0041 */ $L ?\\?/ na\\303\\257ve"));
                CHECK(acme_error_status(ACME_ERROR_TOO_LONG, &result) && result == 1);
                CHECK(acme_error_status(0x99, &result) && result == 19);
                CHECK(acme_completed_lookup(ACME_OPCODE_CAS, false, &result) && result == 3);
                CHECK(!acme_completed_lookup(ACME_OPCODE_CAS, true, &result));
                CHECK(acme_slots_lookup(64, &result) && result == 1);
                CHECK(acme_slots_lookup(65, &result) && result == 2);
                CHECK(acme_code_lookup(ACME_SEND_KIND_SEND_WITH_IMM, &result) && result == ACME_OPCODE_SEND);
                CHECK(ACME_HEADER_OPCODE_MASK == 0xf8000000 && ACME_HEADER_OPCODE_SHIFT == 27);
                CHECK(~ACME_HEADER_INDEX_MASK >> 32 == 0xffffffff);

                acme_request_clear(&request);
                CHECK(acme_request_holds_remote(&request));
                acme_header_set_opcode(&request.header, ACME_OPCODE_CAS);
                CHECK(acme_request_holds_swap(&request) && !acme_request_holds_remote(&request));
                CHECK(!acme_request_set_tag(&request, 4, 1) && acme_request_get_tag(&request, 4) == 0);
                puts("done");
                return 0;
            }
            """;

    @TempDir
    Path folder;

    private String write(Device device, Flavor flavor) throws Exception {
        GeneratedFile header = CHeader.of(device, flavor);
        Files.writeString(folder.resolve(header.path()), header.text());
        return header.path();
    }

    @ParameterizedTest
    @CsvSource({"gcc, USER, c, -std=c11", "clang, KERNEL, c, -std=gnu11", "clang, USER, c++, -std=c++17"})
    void holdsCodesMapsAndMasks(String compiler, Flavor flavor, String language, String standard) throws Exception {
        CProgram.assumeInstalled(compiler, compiler);
        String source = USES_ACME.replace("acme.h", write(CompiledDevice.acme(), flavor));
        assertThat(CProgram.run(compiler, folder, source, "", "-x", language, standard))
                .isEqualTo("done\n");
    }

    @Test
    void aLaterVersionsEncoderHasANameOfItsOwn() throws Exception {
        CProgram.assumeInstalled("gcc", "gcc");
        write(CompiledDevice.resolve("device acme { layout L { c: u8 since 4  a: u8  b: u8 since 2 } }"), Flavor.USER);
        assertThat(CProgram.run("gcc", folder, """
                #include <stdio.h>
                #include "acme.h"

                int main(void)
                {
                    struct acme_l l[3];

                    acme_l_encode(&l[0], 1);
                    acme_l_encode_v2(&l[1], 1, 2);
                    acme_l_encode_v4(&l[2], 3, 1, 2);
                    for (int i = 0; i < 3; i++)
                        printf("%d%d%d ", l[i].c, l[i].a, l[i].b);
                    return 0;
                }
                """, "")).isEqualTo("010 012 312 ");
    }

    @Test
    void theManualsExampleRuns() throws Exception {
        CProgram.assumeInstalled("gcc", "gcc");
        ManualPage page = ManualPage.named("c-output.md");
        write(CompiledDevice.resolve(page.block("wqe")), Flavor.USER);
        assertThat(CProgram.run("gcc", folder, page.block("c"), "")).isEqualTo(page.block("text"));
    }
}
