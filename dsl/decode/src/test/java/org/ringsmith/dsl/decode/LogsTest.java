package org.ringsmith.dsl.decode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Logs as launchers, containers, journals, mailers and debuggers leave them. */
class LogsTest {
    private static final String CAPTION = "mlx5: node: got completion with error:";
    private static final String ZEROS = "00000000 00000000 00000000 00000000";
    private static final String FIRST = "rem_op_err.*\n.*\n  ends the request at index 0 of SendQueue 0x9e8 ";
    private static final String SECOND = "rem_access_err.*\n.*\n  ends the request at index 1 of SendQueue 0x9e6 ";
    private static final List<String> ONE =
            List.of(CAPTION, ZEROS, ZEROS, ZEROS, "00000000 00008914 100009e8 000045d2");
    private static final List<String> OTHER =
            List.of(CAPTION, ZEROS, ZEROS, ZEROS, "00000000 00008813 080009e6 00014bd2");

    private static String decode(String text) throws DecodeException {
        return Decode.of(Examples.named("mlx5"), text, DecodeOptions.DEFAULT);
    }

    /** R stands for a rank, N for a number that counts lines, and M for the message. */
    static Stream<String> launchers() {
        return Stream.of(
                "[1,R]<stderr>:M",
                "[R] M",
                "[rankR]:M",
                "[defaultR]:M",
                "[R]<stderr>:M",
                "R: M",
                " R: M",
                "R:M",
                "1R: M",
                "[1R] M",
                "hostR: M",
                "abcdef01234R M",
                "10.0.0.10R: M",
                "worker-R  | M",
                "[pod/train-R/main] 2026-01-02T03:04:05.0000000NZ M",
                "2026-01-02T03:04:05.0000000NZ stderr F [rankR]:M",
                "Jan 02 03:04:N node python[410R]: M",
                "<14>1 2026-01-02T03:04:N+01:00 node app 410R - - M",
                "[  812.2044N][  T12R] M",
                "6,12N,8122044N,-,caller=T12R;M",
                "\033[36m(Worker pid=410R, ip=10.0.0.1)\033[0m M",
                "[17000000N.000001] [node:410R:0] M",
                "    N\t[rankR] M",
                "> > [1,R]<stderr>:M",
                "{\"log\":\"[1,R]\\u003cstderr\\u003e:M\\n\",\"stream\":\"stderr\",\"time\":\"2026-01-02T03:04:05.0NZ\"}",
                "{\"__CURSOR\":\"s=1;i=4aN;x=9c1e77d0f3a1Nc4\",\"MESSAGE\":\"M\",\"_PID\":\"410R\",\"__MONOTONIC_TIMESTAMP\":\"8122044N\"}",
                "{\"k8s\":{\"pod\":\"train-R\"},\"ts\":17000000N.25,\"msg\":\"M\"}",
                "time=03:04:N rank=R msg=\"M\" level=warn");
    }

    static Stream<Arguments> launchersAndRows() {
        return launchers()
                .flatMap(form -> Stream.of("words", "bytes", "offsets").map(rows -> Arguments.of(form, rows)));
    }

    private static String line(String form, int rank, int number, List<String> dump, int index, String rows) {
        String message = dump.get(index);
        if (index > 0 && !rows.equals("words")) {
            message = message.replace(" ", "").replaceAll("(..)(?!$)", "$1 ");
            message = rows.equals("offsets") ? "%08x: %s".formatted(16 * (index - 1), message) : message;
        }
        return form.replaceAll("R(?![A-Z_]|\":)", "" + rank)
                        .replaceAll("(?<![A-Z])N(?![A-Y])", "" + (10 + number))
                        .replaceAll("(?<![A-Z_])M(?![A-Z])", message)
                + "\n";
    }

    @ParameterizedTest
    @MethodSource("launchersAndRows")
    void ranksAreToldApartHoweverTheirRowsAlternate(String form, String rows) throws DecodeException {
        Random random = new Random(form.hashCode());
        for (int round = 0; round < 2; round++) {
            StringBuilder log = new StringBuilder();
            int[] next = new int[2];
            for (int number = 0; number < 10; number++) {
                int rank = round == 0 ? number % 2 : random.nextInt(2);
                rank = next[rank] == 5 ? 1 - rank : rank;
                log.append(line(form, rank, number, rank == 0 ? ONE : OTHER, next[rank]++, rows));
            }
            assertThat(decode(log.toString()))
                    .as(log.toString())
                    .startsWith("2 entries: 2 errors")
                    .containsPattern(FIRST)
                    .containsPattern(SECOND);
        }
    }

    @ParameterizedTest
    @MethodSource("launchersAndRows")
    void rankZeroIsNoOffset(String form, String rows) throws DecodeException {
        for (int first = 0; first < 2; first++) {
            String log = IntStream.range(first, 5)
                    .mapToObj(i -> line(form, 0, i, ONE, i, rows))
                    .collect(Collectors.joining());
            assertThat(decode(log))
                    .as(log)
                    .containsPattern("^Cqe at line \\d: rem_op_err")
                    .contains("SendQueue 0x9e8");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "C~Z~Z~Z~L[1500000000.000001] [node:100:0] another process writes here",
                "C~Z~Z~Z~Lnode07: more",
                "C~Z~Z~Z~Lc01n02:100:0 more",
                "C~Z~Z~Z~L2026-01-02 more",
                "C~Z~ZEpoch 3 done~Z~L and so on",
                "CZ~Z~Z~L",
                "> C~> [1.5] Z [1.6]~> Z [1.7] 00000000~00000000~> 00000000 00000000 [1.8] 00000000 00008914 100009e8~000045d2",
                "C~Z~loss=0.25Z~step 12 done Z~L",
                "[1,3]:C~[1,3]:Z~[1,3]:Z~[1,3]:Z~[1,3]:loading...L",
                "[1200ms] C~[1200ms] Z~[1203ms] Z~[1203ms] Z~[1206ms] L",
                "C Z Z Z L node: next message",
                "C\\nZ\\nZ\\nZ\\nL\\n",
                "Jan  2 03:04:05 node app: C#012Z#012Z#012Z#012L",
                "{\"message\":\"C\\nZ\\nZ\\nZ\\nL\"}",
                "1735632000 C~1735632000 Z~1735632001 Z~1735632001 Z~1735632002 L",
                "10 C~10 Z~10 Z~10 Z~10 L",
                "c0de Z~c0de Z~c0de Z~c0de L",
                "{\"__cursor\":\"i=0\",\"MESSAGE\":\"Z Z\"}~{\"__cursor\":\"i=1\",\"MESSAGE\":\"Z L\"}",
                "{\"rank\":0} Z~{\"rank\":0} Z~{\"rank\":0} Z~{\"rank\":0} L",
                "{\"msg\":\"C\",\"cqe\":\"Z Z Z L\",\"trace_id\":\"4bf92f3577b34da6a3ce929d0e0e4736\"}",
                "{\"msg\":\"C\",\"rows\":[\"Z\",\"Z\",\"Z\",\"L\"]}",
                "[{\"log\":\"C\"},{\"log\":\"Z\"},{\"log\":\"Z\"},{\"log\":\"Z\"},{\"log\":\"L\"}]",
                "{\"seq\":1,\"msg\":\"Z\"}~{\"seq\":2,\"msg\":\"Z\"}~{\"seq\":3,\"msg\":\"Z\"}~{\"seq\":4,\"msg\":\"L\"}",
                "[1.5] C [1.6] Z [1.7] Z [1.8] Z [1.9] L",
                "node app: C~node app: Z~node app: message repeated 2 times: [ Z]~node app: L",
                "node app: C~node app: Z~node last message repeated 2 times~node app: L",
                "> C~> [1.5] 00000000 00000000~> 00000000 00000000~> [1.5] Z~> [1.5] 00000000 00000000 00000000~00000000~> [1.5] L",
                "> C 00000000~> 00000000 00000000 00000000 Z 00000000~> 00000000 00000000 00000000 L",
                "C=20~[1.5] 00000000 00000000 000=~00000 00000000~[1.5] Z~[1.5] Z~[1.5] L",
                "P~C~P~Z~P~Z~P~Z~P~L",
                "C~[1.5] 00000000:~Z~[1.5] 00000010:~Z~[1.5] 00000020:~Z~[1.5] 00000030:~L"
            })
    void rowsAreFoundInGluedAndWrappedText(String form) throws DecodeException {
        String log = form.replace("L", ONE.getLast())
                .replace("Z", ZEROS)
                .replace("C", CAPTION)
                .replace("P", "Jan  2 03:04:05 node07.example.org kernel: [812.204417]")
                .replace('~', '\n');
        assertThat(decode(log))
                .as(log)
                .containsPattern("^Cqe at line \\d+: rem_op_err")
                .contains("SendQueue 0x9e8");
    }

    @Test
    void wordsMayBeJoinedByColonsAndRowsCutByALauncher() throws DecodeException {
        assertThat(decode(CAPTION + "\n" + String.join("\n", ONE.subList(1, 5)).replace(' ', ':')))
                .containsPattern(FIRST);
        String cut = String.join("\n", ONE).replace(" 100009e8", "\n 100009e8");
        assertThat(decode(cut.replaceAll("(?m)^", "[1,3]<stderr>:"))).containsPattern(FIRST);
    }

    @Test
    void manyRanksNeedNoCaptions() throws DecodeException {
        List<Integer> ranks = new ArrayList<>(IntStream.range(0, 32).boxed().toList());
        StringBuilder log = new StringBuilder();
        Random random = new Random(1);
        for (String row : ONE.subList(1, 5)) {
            Collections.shuffle(ranks, random);
            ranks.forEach(rank -> log.append("%2d: %s\n".formatted(rank, row)));
        }
        assertThat(decode(log.toString())).startsWith("32 entries: 32 errors");
    }

    @Test
    void eachWordMayHaveALineOfItsOwn() throws DecodeException {
        String words = String.join(" ", ONE.subList(1, 5)).replaceAll("(\\w+) ?", "[812.204417] $1\n");
        assertThat(decode(CAPTION + "\n" + words)).containsPattern(FIRST);
    }

    @ParameterizedTest
    @CsvSource({
        "4, 16, '0x555555558%03x <entry+%d>:'",
        "8, 16, '0x555555558%03x <entry+%d>:'",
        "2, 16, '0x4%03x <ring<Cqe, 4>::slots+%d>:'",
        "1, 8, '0x4%03x <entry+%d>:'",
        "4, 16, '0x4%03x:'",
        "8, 16, '> 0x7ffff7a01%03x:'"
    })
    void aDebuggersWordsAreLittleEndian(int wordSize, int rowSize, String address) throws DecodeException {
        byte[] bytes =
                HexFormat.of().parseHex(String.join("", ONE.subList(1, 5)).replace(" ", ""));
        StringBuilder log = new StringBuilder("(gdb) x entry");
        for (int at = 0; at < bytes.length; at += wordSize) {
            log.append(
                            at % rowSize == 0
                                    ? "\n" + address.formatted(at + 0x40, at).replace("+0>", ">")
                                    : "")
                    .append("\t0x");
            for (int i = wordSize - 1; i >= 0; i--) {
                log.append(HexFormat.of().toHexDigits(bytes[at + i]));
            }
        }
        assertThat(decode(log.toString())).containsPattern(FIRST);
    }

    @Test
    void rowsOfOneValueThatAreTooLongAreMendedAndNamed() throws DecodeException {
        String zeros = " 00".repeat(17) + "\n";
        assertThat(decode("00000000:" + zeros + "00000010:" + zeros + "00000020:" + zeros
                        + "00000030: 00 00 00 00 60 10 68 01 0a 00 1d bb 00 0f 9f d2"))
                .startsWith("Cqe at line 1: loc_len_err")
                .contains("SendQueue 0x1dbb", "Damaged: line 1 holds 17 bytes where the offsets leave room for 16");
    }

    /** A group or a row is lost or repeated. What is still said must be true. */
    @ParameterizedTest
    @ValueSource(strings = {"words", "bytes", "offsets"})
    void damagedRowsGiveNoWrongVerdict(String rows) {
        Random random = new Random(3);
        int withheld = 0;
        for (int round = 0; round < 60; round++) {
            String form = round % 2 == 0 ? "M" : "[812.2044N] M";
            List<String> lines = new ArrayList<>(IntStream.range(0, 5)
                    .mapToObj(i -> line(form, 0, i, ONE, i, rows).strip())
                    .toList());
            int row = 1 + random.nextInt(4);
            List<String> groups = new ArrayList<>(List.of(lines.get(row).split(" ", -1)));
            int group = groups.size() - 1 - random.nextInt(rows.equals("words") ? 4 : 16);
            switch (random.nextInt(5)) {
                case 0 -> groups.remove(group);
                case 1 -> groups.add(group, groups.get(group));
                case 2 -> groups.set(group, groups.get(group).substring(1));
                case 3 -> groups.clear();
                default -> groups.add("\n" + lines.get(row));
            }
            lines.set(row, String.join(" ", groups));
            String report = reportOrRefusal(String.join("\n", lines));
            if (report.contains("  ends ") || report.matches("(?s).*(success|_err,|malformed).*")) {
                assertThat(report)
                        .as(String.join("\n", lines))
                        .contains("rem_op_err", "index 0 of SendQueue 0x9e8 ")
                        .doesNotContain("success");
            } else {
                withheld++;
            }
        }
        assertThat(withheld).isBetween(30, rows.equals("offsets") ? 58 : 60);
    }

    private static String reportOrRefusal(String log) {
        try {
            return decode(log);
        } catch (DecodeException refused) {
            return String.valueOf(refused.getMessage());
        }
    }

    @Test
    void rowsThatNothingTellsApartGetNoVerdict() throws DecodeException {
        String log = IntStream.range(0, 5)
                .mapToObj(i -> ONE.get(i) + "\n" + OTHER.get(i) + "\n")
                .collect(Collectors.joining());
        assertThat(decode(log))
                .startsWith("2 entries: 2 doubtful")
                .contains("may be mixed")
                .doesNotContain("_err,", "ends ");
    }

    @Test
    void theLastRowsOfFourRanksAreNoEntry() {
        assertThatThrownBy(() -> decode(IntStream.range(0, 4)
                        .mapToObj(rank -> "[1," + rank + "]<stderr>:" + ONE.getLast())
                        .collect(Collectors.joining("\n"))))
                .hasMessageContaining("has 16 bytes");
    }

    @Test
    void aSuccessAfterAnErrorMessageIsDoubted() throws DecodeException {
        assertThat(decode(String.join("\n", ONE).replace("45d2", "4502")))
                .contains("doubtful: the log speaks of an error")
                .doesNotContain("success");
    }

    @Test
    void charactersThatDisagreeAreDoubted() throws DecodeException {
        String zeros = " 00".repeat(16) + " | ................\n";
        assertThat(decode("00000000:" + zeros + "00000010:" + zeros + "00000020:" + zeros
                        + "00000030: 00 00 00 00 60 10 68 01 0A 00 1D BB 00 0F 9F D2 | ....`.S........."))
                .contains("doubtful: the characters of line 4 disagree");
    }

    @Test
    void risingProcessIdsAreNoCounter() throws DecodeException {
        assertThat(decode(IntStream.range(0, 4)
                        .mapToObj(rank -> "node app[410" + rank + "]: " + ONE.getLast())
                        .collect(Collectors.joining("\n"))))
                .startsWith("Cqe at line 1: doubtful: the numbers before its rows");
    }

    @ParameterizedTest
    @ValueSource(strings = {"%08x: ", "app: "})
    void aRingOnOneLineIsReadToItsEnd(String prefix) throws DecodeException {
        String success = "00000000 00000000 08001c4e 002a7700";
        assertThat(decode(IntStream.range(0, 4 * 128)
                        .mapToObj(row -> prefix.formatted(16 * row)
                                + (row % 4 < 3 ? ZEROS : row / 4 == 120 ? ONE.getLast() : success))
                        .collect(Collectors.joining(" " + " ".repeat(100)))))
                .startsWith("128 entries: 1 error, 127 successful")
                .contains("slot 120: rem_op_err");
    }

    @Test
    void repeatsHaveOneLimitHoweverTheyAreCounted() throws DecodeException {
        assertThat(decode(
                        "app: " + ZEROS + "\napp: message repeated 102 times: [ " + ZEROS + "]\napp: " + ONE.getLast()))
                .contains("slot 25: rem_op_err");
        assertThat(decode("link up\nmessage repeated 999999999 times\n" + String.join("\n", ONE)))
                .containsPattern(FIRST);
        for (String log : List.of(
                "00 ".repeat(170) + "\nmessage repeated 99 times".repeat(4000),
                "0x00 <repeats 999 times>\n".repeat(4000))) {
            assertThatThrownBy(() -> decode(log)).hasMessageContaining("repeats exceed the limit of 4 MiB");
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "Z~Z~Z~00000000 00008813 08001c4e 20261200 job ended | a message runs on",
                "Z~Z~Z~00000000 00008813 08001c4e 20261200:01 elapsed | a message runs on",
                "C~rank 0 ready~Z~Z~Z~S | the log speaks of an error",
                "C~Z~Z~Z~L~Z~Z~Z~S | the log speaks of an error",
                "C~Z~Z~Z~Z~L~Z~Z~L | its neighbour is malformed",
                "C~00: Z~10: Z~20: Z~C~30: L | has 48 bytes",
                "C~Z~Z~... 1 line dropped ...~Z~L | has 32 bytes",
                "Z 00~Z 00~Z 00~L 00 | do not come to whole entries",
                "cqe:~00: Z~10: Z~20: Z~second cqe:~30: S | has 48 bytes",
                "buf:~B~B~B~B | may be a part of a request"
            })
    void rowsThatMayNotBeOneEntryGetNoVerdict(String form, String reason) {
        String log = form.replace("L", ONE.getLast())
                .replace("Z", ZEROS)
                .replace("C", CAPTION)
                .replace("S", "00000000 00000000 08001c4e 002a7700")
                .replace("B", "00001000 00004401 00007f3a 9c001020")
                .replace('~', '\n');
        log = form.endsWith(" 00") ? log.replaceAll("(\\w\\w)(?=\\w)", "$1 ") : log;
        assertThat(reportOrRefusal(log)).contains(reason).doesNotContain("success");
    }

    @Test
    void aLongPrefixIsNotRepeatedForEachRecordOfItsLine() throws DecodeException {
        assertThat(decode("x".repeat(200_000) + "{\"msg\":\"a\"}".repeat(3000) + "\n" + String.join("\n", ONE)))
                .containsPattern(FIRST);
    }
}
