package org.ringsmith.generator.c;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ringsmith.generator.CompiledDevice;
import org.ringsmith.generator.GeneratedFile;
import org.ringsmith.generator.c.queue.CQueues;

class CQueuesTest {
    @TempDir
    Path folder;

    private static String resource(String name) throws IOException {
        try (InputStream in = CQueuesTest.class.getResourceAsStream(name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    @Test
    void refusesWhatOnlyCCanGetWrong() throws Exception {
        CProgram.assumeInstalled("gcc", "gcc");
        assumeTrue(
                Files.exists(Path.of("/usr/include/infiniband/verbs.h")),
                "needs verbs.h: apt-get install libibverbs-dev");
        for (GeneratedFile file :
                new CQueues(CompiledDevice.resolve(resource("edges.wqe")), Flavor.USER, COptions.DEFAULT).files()) {
            Files.writeString(folder.resolve(file.path()), file.text());
        }
        assertThat(CProgram.run("gcc", folder, resource("edges.c"), "", "-O2", "-DRINGSMITH_INLINE=inline"))
                .isEqualTo("done\n");
    }

    @Test
    void aCallbackMayHaveTheNameOfAMacro() throws Exception {
        CProgram.assumeInstalled("gcc", "gcc");
        String description = """
                device bell {
                  layout Index size 4 { at: le32 }
                  layout Entry size 8 { at: le64 }
                  requests Sets(to: u32) { set }
                  context Q key n { n: u8 = 0 }
                  queue Setter of Q takes Sets {
                    ring sq { depth = 8  slot_size = 8  max_entries = 7  tail = taken.at }
                    record taken: Index
                    callback assert: Index
                    callback barrier: Index
                    entry { write Entry { at = to } }
                    publish { write assert, barrier { at = sq.next } }
                  }
                }
                """;
        for (GeneratedFile file :
                new CQueues(CompiledDevice.resolve(description), Flavor.USER, COptions.DEFAULT).files()) {
            Files.writeString(folder.resolve(file.path()), file.text());
        }
        CProgram.check("gcc", folder, """
                #define barrier() __asm__ volatile("" ::: "memory")
                #include "bell-queues.h"
                struct bell_setter_resources resources = { .assert = NULL, .barrier = NULL };
                """);
    }

    @Test
    void aWordOfManyFlagsIsPrinted() {
        List<Integer> bits = IntStream.range(0, 60).boxed().toList();
        Function<String, String> each =
                text -> bits.stream().map(bit -> text.formatted(bit)).collect(Collectors.joining(" "));
        String description =
                """
device many {
  layout Flags size 8 { w: le64 { %s } }
  layout Index size 4 { at: le32 }
  requests Sets(%s id: u8) { set }
  context Q key n { n: u8 }
  queue Setter of Q takes Sets {
    ring sq { depth = 8  slot_size = 8  max_entries = 7  tail = taken.at }
    record taken: Index
    register db: Index
    entry { ignore id  write Flags { %s } }
    publish { write db { at = sq.next } }
  }
}
""".formatted(each.apply("[%1$s] f%1$s"), each.apply("f%s: bool,"), each.apply("f%1$s = f%1$s"));

        assertThat(new CQueues(CompiledDevice.resolve(description), Flavor.USER, COptions.DEFAULT).files())
                .anySatisfy(file -> assertThat(file.text()).contains("f59 << 59"));
    }
}
