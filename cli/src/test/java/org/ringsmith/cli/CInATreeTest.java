package org.ringsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Field;

/** Generated C, as its manual and its options put it into a project. */
class CInATreeTest {
    private static final String CC = "cc -Wall -Wextra -Wconversion -fsyntax-only -I include ";

    @TempDir
    Path folder;

    private PageRun run(Map<String, String> environment, String test, String packages) throws Exception {
        PageRun run = new PageRun(folder, environment);
        assumeTrue(
                run.sh("{ command -v cc && " + test + "; } > /dev/null && echo found")
                        .equals("found\n"),
                "needs apt-get install gcc " + packages);
        return run;
    }

    private PageRun withVerbs() throws Exception {
        return run(Map.of(), "test -e /usr/include/infiniband/mlx5dv.h", "libibverbs-dev");
    }

    private static String section(String heading) throws IOException {
        return PageRun.page("c-builds.md").split("## " + heading + "\n", -1)[1].split("\n## ", -1)[0];
    }

    private void generate(Path description, String... options) {
        Cli run = Cli.run(Stream.concat(
                        Stream.of("generate", description, "--target", "c", "-o", folder.resolve("include")),
                        Stream.of(options))
                .toArray());
        assertThat(run.status()).as(run.err()).isZero();
    }

    @Test
    void theExampleOfQueuesRuns() throws Exception {
        withVerbs().check(PageRun.page("c-queues.md"));
    }

    @Test
    void cmakeBuildsIt() throws Exception {
        PageRun run = run(
                Map.of(),
                "command -v cmake make && test -e /usr/include/infiniband/verbs.h",
                "cmake make libibverbs-dev");
        run.saveFiles(PageRun.page("c-queues.md"));
        run.check(section("CMake"));
    }

    @Test
    void kbuildBuildsItAndSparseFindsNothing() throws Exception {
        String headers = new PageRun(folder, Map.of())
                .sh("ls /usr/src/linux-headers-*/.config 2> /dev/null | tail -n 1")
                .strip();
        PageRun run = run(
                Map.of("KDIR", headers.replace("/.config", "")),
                "command -v sparse && test -n \"$KDIR\"",
                "make sparse linux-headers-amd64");
        run.saveFiles(PageRun.page("c-queues.md"));
        run.check(section("Kbuild"));
    }

    @Test
    void aPrefixKeepsTheHeadersApartFromTheSystems() throws Exception {
        PageRun run = withVerbs();
        Path devices = Path.of(System.getProperty("ringsmith.root"), "examples/devices");
        generate(devices.resolve("mlx5"), "--prefix", "rs_", "--spdx", "GPL-2.0 OR Linux-OpenIB");
        generate(devices.resolve("rxe"), "--prefix", "rs");
        Files.writeString(folder.resolve("both.c"), """
                #include <netinet/in.h>
                #include <infiniband/mlx5dv.h>
                #include <rdma/rdma_user_rxe.h>
                #include "rs_mlx5.h"
                #include "rs_mlx5-verbs.h"
                #include "rs_rxe.h"
                #include "rs_rxe-verbs.h"
                static_assert((int)RS_MLX5_OPCODE_SEND == (int)MLX5_OPCODE_SEND, "");
                static_assert(sizeof(struct rs_rxe_sge) == sizeof(struct rxe_sge), "");
                """);

        assertThat(run.sh(CC + "both.c && " + CC + "-x c++ both.c")).isEmpty();
        assertThat(folder.resolve("include").toFile().listFiles((parent, name) -> name.startsWith("rs_mlx5")))
                .hasSize(4)
                .allSatisfy(file -> assertThat(file)
                        .content()
                        .startsWith("/* SPDX-License-Identifier: GPL-2.0 OR Linux-OpenIB */\n"));
    }

    @Test
    void mlx5NamesEveryOpcodeOfTheSystemsHeader() throws Exception {
        withVerbs();
        Enumeration named = Descriptions.bundled("mlx5").devices().getFirst().layouts().stream()
                .flatMap(layout -> layout.fields().stream())
                .map(Field::type)
                .filter(type -> type != null && type.name().equals("Opcode"))
                .findFirst()
                .orElseThrow();

        assertThat(Pattern.compile("\\bMLX5_OPCODE_\\w+\\s*= (0x\\w+)")
                        .matcher(Files.readString(Path.of("/usr/include/infiniband/mlx5dv.h")))
                        .results()
                        .map(opcode -> Long.decode(opcode.group(1))))
                .hasSizeGreaterThan(15)
                .allMatch(code -> named.member(code).isPresent());
    }

    @Test
    void anImportedHeaderComesBackWithItsNames() throws Exception {
        PageRun run = run(Map.of(), "true", "");
        Path header = Files.writeString(folder.resolve("old.h"), """
                enum nic_io_status { NIC_IO_STATUS_OK = 0, NicIoStatusLost = 3 };
                enum { NIC_IO_DEPTH = 64 };
                struct NicDesc { __le16 reqId; u8 status; u8 ctrl; };
                """);
        assertThat(Cli.run("import", header, "--device", "nic", "-o", folder.resolve("nic.wqe"))
                        .status())
                .isZero();
        generate(folder.resolve("nic.wqe"), "--keep-names");
        Files.writeString(folder.resolve("user.c"), """
                #include "nic.h"
                static_assert(NIC_IO_STATUS_OK == 0 && NicIoStatusLost == 3 && NIC_IO_DEPTH == 64, "");
                bool mark(struct NicDesc *desc, enum nic_io_status status)
                {
                	return desc->reqId == 0 && nic_desc_set_status(desc, status);
                }
                """);

        assertThat(run.sh(CC + "user.c")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "c, --prefix, 9 lives, cannot start a C name",
        "c, --prefix, ../up, cannot start a C name",
        "c, --spdx, MIT */ int x;, is no SPDX expression",
        "java, --prefix, rs, not for java"
    })
    void aWrongOptionWritesNothing(String target, String option, String value, String message) throws Exception {
        Path description = Files.writeString(folder.resolve("a.wqe"), "device a { layout L { x: u8 } }");

        Cli run = Cli.run("generate", description, "--target", target, "-o", folder.resolve("out"), option, value);

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains(message).doesNotContain("Exception");
        assertThat(folder.resolve("out")).doesNotExist();
    }
}
