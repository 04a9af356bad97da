package org.ringsmith.generator.c;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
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
}
