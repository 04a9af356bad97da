package org.ringsmith.dsl.decode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class DumpFormsTest {
    private static final String HEX = "00070a2000002abe0000001300000000" + "11223344556677886162206364206566";
    private static final byte[] BYTES = HexFormat.of().parseHex(HEX);
    private static final String FIRST = "00070a20 00002abe 00000013 00000000";
    private static final String SECOND = "11223344 55667788 61622063 64206566";

    static Stream<String> forms() {
        String first = HexFormat.ofDelimiter(" ").formatHex(BYTES, 0, 16);
        String second = HexFormat.ofDelimiter(" ").formatHex(BYTES, 16, 32);
        Stream<String> prefixed = Stream.of(
                        "",
                        "\t",
                        "> ",
                        "[  812.204417] ",
                        "<4>[812.204417][  T123] ",
                        "[Fri Dec 25 06:48:15 2026] cqe_dump: ",
                        "Dec 25 06:48:15 node01 kernel: ",
                        "2026-12-25T06:48:15.123456+00:00 db01 app[4242]: ",
                        "[812.204417] acme 0000:08:00.0 eth0: ",
                        "\033[32m[812.204417] \033[0m",
                        "[1,0]<stderr>: ",
                        "cqe 12: ")
                .flatMap(prefix -> Stream.of(
                        prefix + FIRST + "\n" + prefix + SECOND,
                        prefix + first + "\n" + prefix + second,
                        prefix + "00000000: " + FIRST + "\n" + prefix + "00000010: " + SECOND,
                        prefix + "00000000: " + first + "\n" + prefix + "00000010: " + second));
        return Stream.concat(
                prefixed,
                Stream.of(
                        HEX,
                        "0x" + HEX.toUpperCase(Locale.ROOT),
                        "\uFEFF" + FIRST + " \r\n" + SECOND + "\r\n",
                        FIRST + " " + SECOND,
                        FIRST + "\n\n" + SECOND,
                        "0007 0a 20 00002abe 00000013 00000000 1122334455667788 6162206364206566",
                        "bad cqe=" + HEX,
                        HexFormat.ofDelimiter(":").formatHex(BYTES),
                        HexFormat.of().withPrefix("\\x").formatHex(BYTES),
                        "{ " + HexFormat.ofDelimiter(", ").withPrefix("0x").formatHex(BYTES) + " };",
                        "```\n" + FIRST + "\n" + SECOND + "\n```",
                        "failed:\n" + FIRST + "\neth0: link up\n" + SECOND + "\nqpn 0x2abe",
                        "00000000: " + first + "\neth0: link up\n00000010: " + second,
                        "00000000 " + FIRST + "\n00000010 " + SECOND,
                        "0: " + FIRST + "\n1: " + SECOND,
                        "0: " + FIRST + "\n16: " + SECOND,
                        "ffff888104a3c040: " + first + "\nffff888104a3c050: " + second,
                        "00000000f3a1b2c4: " + first + "\n000000001c9e77d0: " + second,
                        "0000   " + first + "   ... ..*.........\n0010   " + second + "   .\"3DUfw.ab cd ef",
                        "00000000: " + first + " | ... ..*.........\n00000010: " + second + " | .\"3DUfw.ab cd ef",
                        """
                          [ 0] 00070a20
                          [ 4] 00002abe
                          [ 8] 00000013
                          [ c] 00000000
                          [10] 11223344
                          [14] 55667788
                          [18] 61622063
                          [1c] 64206566
                        """,
                        """
                        0x7ffff7a01040:\t0x200a0700\t0xbe2a0000\t0x13000000\t0x00000000
                        0x7ffff7a01050:\t0x44332211\t0x88776655\t0x63206261\t0x66652064
                        """));
    }

    @ParameterizedTest
    @MethodSource("forms")
    void everyFormGivesTheSameFields(String text) throws Exception {
        assertThat(fields(decode(text))).isNotEmpty().isEqualTo(fields(decode(BYTES)));
    }

    @ParameterizedTest
    @CsvSource({
        "xxd, xxd",
        "xxd, xxd -a",
        "xxd, xxd -p",
        "xxd, xxd -g1 -u",
        "xxd, xxd -g4",
        "xxd, xxd -e",
        "xxd, xxd -i",
        "xxd, xxd -c 32",
        "bsdextrautils, hexdump -C",
        "bsdextrautils, hexdump",
        "coreutils, od -x",
        "coreutils, od -Ax -tx1z",
        "coreutils, od -Ax -tx4",
        "coreutils, od -Ad -tx8",
        "coreutils, od -An -v -tx1"
    })
    void theOutputOfToolsGivesTheSameFieldsAsTheFile(String debianPackage, String command, @TempDir Path folder)
            throws Exception {
        String tool = command.split(" ", 2)[0];
        assumeTrue(Files.exists(Path.of("/usr/bin", tool)), "needs " + tool + ": apt-get install " + debianPackage);
        byte[] ring = new byte[9 * 32];
        new Random(1).nextBytes(ring);
        System.arraycopy(BYTES, 0, ring, 0, 32);
        System.arraycopy(new byte[96], 0, ring, 64, 96);
        System.arraycopy(new byte[64], 0, ring, 7 * 32, 64);
        Process process = new ProcessBuilder(("/usr/bin/" + command).split(" ", -1))
                .redirectInput(Files.write(folder.resolve("ring"), ring).toFile())
                .start();
        String text = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        DecodeOptions all = new DecodeOptions(null, null, 0, 0, true);
        assertThat(fields(Decode.of(Acme.BIG_ENDIAN, text, all)))
                .isEqualTo(fields(Decode.of(Acme.BIG_ENDIAN, ring, all)));
    }

    @Test
    void aFileMayBeUtf16() throws Exception {
        assertThat(fields(decode(HEX.getBytes(StandardCharsets.UTF_16)))).isEqualTo(fields(decode(BYTES)));
    }

    @Test
    void rowsOfWordsFollowTheLayoutsByteOrder() throws Exception {
        String log = "[1.5] " + FIRST + "\n[1.5] " + SECOND;
        assertThat(Decode.of(Acme.LITTLE_ENDIAN, log, DecodeOptions.DEFAULT))
                .contains("NO_KEY", "Assumed 32-bit words are little-endian", "--word-order be");
        assertThat(decode(log)).contains("NO_KEY", "Assumed 32-bit words are big-endian", "--word-order le");
        assertThat(Decode.of(Acme.BIG_ENDIAN, log, new DecodeOptions(null, ByteOrder.LITTLE_ENDIAN, 0, 0, false)))
                .doesNotContain("NO_KEY", "Assumed");
    }

    @Test
    void theOtherOrderIsTakenWhereOnlyItFits() throws Exception {
        assertThat(decode("200a0700 be2a0000 13000000 00000000\n00000000 00000000 00000000 00000000"))
                .contains("NO_KEY", "little-endian (bytes reversed), as only that fits Cqe");
    }

    @Test
    void aLostRowSpoilsOnlyItsOwnEntry() throws Exception {
        assertThat(decode("00000000: " + FIRST + "\n00000020: " + FIRST + "\n00000030: " + SECOND))
                .contains("Cqe at line 2, slot 1: rem_access_err", "lack rows");
    }

    @Test
    void halvesOfDifferentDumpsAreNotJoined() {
        assertThatThrownBy(() -> decode("error on qp 1:\n" + FIRST + "\nerror on qp 22:\n" + FIRST))
                .hasMessageContaining("the dump at line 2 has 16 bytes, but Cqe takes 32");
    }

    @Test
    void otherHexInALogIsSkippedAndNamed() throws Exception {
        assertThat(decode("started " + "ab12".repeat(16) + "\nerror:\n" + FIRST + "\n" + SECOND + "\nWQE DUMP: len 32\n"
                        + SECOND + "\n" + SECOND))
                .startsWith("Cqe at line 3: rem_access_err")
                .contains("Skipped the hex at line 1", "Skipped the hex at line 6");
    }

    @ParameterizedTest
    @CsvSource({
        "'', found no hex dump",
        "nothing to see, found no hex dump",
        "00 07 0a, 'has 3 bytes, but Cqe takes 32'",
        "00070a200, odd number of hex digits",
        "'00000000: 00 00 00 00~*~7ffffff0: 00 00 00 00', limit of 64 MiB"
    })
    void badInputIsExplained(String text, String message) {
        assertThatThrownBy(() -> decode(text.replace('~', '\n')))
                .isInstanceOf(DecodeException.class)
                .hasMessageContaining(message);
    }

    @Test
    void damagedDumpsNeverCrashIt() {
        Random random = new Random(7);
        List<String> forms = forms().toList();
        int decoded = 0;
        for (int i = 0; i < 600; i++) {
            StringBuilder text = new StringBuilder(forms.get(random.nextInt(forms.size())));
            for (int edit = random.nextInt(4); edit >= 0; edit--) {
                int at = random.nextInt(text.length());
                String piece = List.of("", " ", "\n", "\n*\n", ":", "f", "|", "0x", "[")
                        .get(random.nextInt(9));
                text.replace(at, at + random.nextInt(3), piece);
            }
            try {
                decoded += decode(text.toString()).contains("Cqe at") ? 1 : 0;
            } catch (DecodeException refused) {
                assertThat(refused).message().isNotBlank();
            }
        }
        assertThat(decoded).isBetween(1, 599);
    }

    private static String decode(String text) throws DecodeException {
        return Decode.of(Acme.BIG_ENDIAN, text, DecodeOptions.DEFAULT);
    }

    private static String decode(byte[] content) throws DecodeException {
        return Decode.of(Acme.BIG_ENDIAN, content, DecodeOptions.DEFAULT);
    }

    private static List<String> fields(String report) {
        return report.lines().filter(line -> line.startsWith("  0x")).toList();
    }
}
