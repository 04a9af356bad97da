package org.ringsmith.dsl.decode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ringsmith.dsl.InputException;
import org.ringsmith.dsl.decode.request.Reading;
import org.ringsmith.dsl.decode.request.RequestReader;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.dsl.show.Show;

class DumpedRequestsTest {
    private static final String ERROR = "00".repeat(52) + "601068010a001dbb000f9fd2";

    /** An Ethernet send, with an empty segment where its headers would be. */
    private static final String FOREIGN =
            "00000f0a001dbb030000000800000000" + "00".repeat(16) + "0000002b00080000000000059ee30800" + "00".repeat(16);

    private static String decode(String text) throws DecodeException {
        return Decode.of(Examples.named("mlx5"), text, DecodeOptions.DEFAULT);
    }

    private static String rows(String caption, String hex) {
        return IntStream.range(0, hex.length() / 32)
                .mapToObj(row -> "%08x:%s\n"
                        .formatted(
                                16 * row, hex.substring(32 * row, 32 * row + 32).replaceAll("..", " $0")))
                .collect(Collectors.joining("", caption + "\n", ""));
    }

    private static String written(String device, String kind, String... inputs) throws InputException {
        Map<String, String> given = Stream.of(inputs)
                .collect(Collectors.toMap(
                        input -> input.replaceFirst("=.*", ""), input -> input.replaceFirst(".*=", "")));
        return Show.request(Examples.named(device), kind, given)
                .stores()
                .getFirst()
                .hex();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "WQE DUMP: WQ size 1024 WQ cur size 0, WQE index 0xf, len: 64",
                "MLX5 Error SQ: at [0x100001000], len=64",
                "and then",
                ""
            })
    void aRequestIsJoinedToItsErrorAndIsNoCompletion(String caption) throws DecodeException {
        assertThat(decode(rows("Error cqe on cqn 0x817", ERROR) + rows(caption, FOREIGN)))
                .startsWith("Cqe at line 2: loc_len_err")
                .contains(
                        "Its request at line 7: send on SendQueue, but not as the description writes it",
                        "the index and the qpn",
                        "0x59ee30800")
                .containsPattern("(?s)Control .*Segment .*length +0 .*Segment .*length +0x2b")
                .containsOnlyOnce("Cqe at");
    }

    @Test
    void aRequestOfAnotherQueueOrIndexIsNotJoined() throws DecodeException {
        for (String other : List.of(FOREIGN.replace("1dbb", "1dbc"), FOREIGN.replace("0f0a", "100a"))) {
            assertThat(decode(rows("Error cqe", ERROR) + rows("WQE DUMP", other)))
                    .contains("no error in this input names it")
                    .doesNotContain("Its request");
        }
    }

    @Test
    void inAWholeRingTheNamedRequestIsShownAndMayWrap() throws Exception {
        String wrapping = written(
                "mlx5", "rdma_write", "qpn=0x1dbb", "sq.index=15", "max_send_sge=4", "data.sges.count=4", "rkey=0x77");
        StringBuilder ring = new StringBuilder(wrapping.substring(128));
        for (int index = 9; index < 15; index++) {
            ring.append(written("mlx5", "send_with_imm", "qpn=0x1dbb", "sq.index=" + index));
        }
        assertThat(decode(rows("Error CQ", ERROR) + rows("Error SQ", ring + wrapping.substring(0, 128))))
                .contains(
                        "Its request at line 35, slot 7: rdma_write on SendQueue\n",
                        "rkey=119",
                        "data.sges.count=4",
                        "Request at line 11, slot 1: send_with_imm on SendQueue\n")
                .doesNotContain("slot 0:");
    }

    @Test
    void aRequestThatTheDescriptionLacksShowsItsHeader() throws DecodeException {
        assertThat(decode(rows("", FOREIGN.replace("0f0a", "0f0e"))))
                .startsWith("Request at line 2: no kind of request on SendQueue has op.opcode 0xe TSO")
                .contains("bytes that the description does not explain")
                .doesNotContain("Segment");
    }

    @Test
    void oldBytesAfterARequestAndADumpThatEndsEarlyAreNamed() throws Exception {
        String send = written("mlx5", "send");
        assertThat(decode(rows("WQE", send.substring(0, 64) + "ab".repeat(32))))
                .contains("confirmed: send", "old ones in the rest of the slot");
        assertThat(decode(rows(
                        "WQE",
                        written("mlx5", "send", "max_send_sge=5", "data.sges.count=5")
                                .substring(0, 128))))
                .contains("the dump lacks its last 32 bytes")
                .doesNotContain("confirmed");
    }

    @Test
    void aQueueCanBeNamed() throws Exception {
        assertThat(Decode.of(
                        Examples.named("mlx5"),
                        written("mlx5", "RecvQueue.recv", "max_recv_sge=2", "data.sges=0x1000:64:7"),
                        DecodeOptions.forLayout("RecvQueue")))
                .startsWith("Request at line 1: recv on RecvQueue")
                .contains("data.sges.count=1", "data.sges[0].addr=4096");
    }

    @Test
    void aTagJoinsToo() throws Exception {
        String completion = "00".repeat(8) + "00000100" + "0500" + "0500";
        assertThat(Decode.of(
                        Examples.named("nvme"),
                        rows("cqe", completion) + rows("sqe", written("nvme", "read", "sq.tag=5")),
                        DecodeOptions.DEFAULT))
                .contains("Its request at line 4: read", "it holds the tag");
    }

    @Test
    void noiseIsNeverConfirmedAndCrashesNothing() throws Exception {
        Random random = new Random(5);
        int read = 0;
        for (Device device : Examples.all()) {
            for (WorkQueue queue : device.queues().workQueues()) {
                byte[] noise = new byte[64];
                random.nextBytes(noise);
                for (Reading reading :
                        RequestReader.read(List.of(queue), noise, 0, 0).stream().toList()) {
                    assertThat(reading.details(0)).isNotEmpty();
                    assertThat(reading.trust()).isNotEqualTo(Reading.Trust.CONFIRMED);
                    read++;
                }
            }
        }
        assertThat(read).isGreaterThan(20);
    }

    @Test
    void theHardwareSyndromeAndOtherDriversOpcodesHaveNames() throws DecodeException {
        assertThat(decode("00".repeat(52) + "930052041b0001bd45c8e0d2"))
                .containsPattern("0x34 +failure.hw_syndrome +0x93")
                .contains("0x1b LOCAL_INVAL")
                .doesNotContain("reserved bits");
        assertThat(decode("00".repeat(52) + "0200510400000316a71710e3"))
                .containsPattern("qp.opcode +0 \\(does not apply");
    }

    @Test
    void aWrappedCaptionThatEndsWithAQueueAnnouncesNoRequest() throws DecodeException {
        assertThat(decode(rows("Error cqe on cqn 0xa,\nSQ qpn 0xe", "5a".repeat(52) + "b2e900021e00000e000030d2")))
                .startsWith("Cqe at line 3: loc_qp_op_err");
    }

    @Test
    void aRequestWithADamagedRowIsNotRead() {
        for (String row : List.of("00 1d bb 03", "9e e3 08 00", "00000030: 00 00")) {
            String log = rows("WQE DUMP", FOREIGN).replace(row, row.substring(0, row.length() - 3));
            assertThatThrownBy(() -> decode(log)).isInstanceOf(DecodeException.class);
        }
    }

    @Test
    void aListThatOnlyMarksItsLastItemIsFollowedToIt() throws Exception {
        String recv = written("efa", "recv", "max_recv_sge=3", "data.sges.count=3");
        assertThat(Decode.of(Examples.named("efa"), recv, DecodeOptions.forLayout("RecvQueue")))
                .contains("data.sges.count=3", "writes the same bytes");
    }

    @Test
    void noiseIsNotTakenForRequests() throws Exception {
        Random random = new Random(9);
        for (Device device : Examples.all()) {
            if (device.queues().completionQueues().size() == 1) {
                byte[] noise = new byte[128];
                random.nextBytes(noise);
                assertThat(DumpDecoder.decode(device, DumpInput.binary(noise), DecodeOptions.DEFAULT))
                        .as(device.name())
                        .doesNotContain("Request at");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"SQ 5 moved to error", "rq 3: unexpected entry", "WQE failed"})
    void aCaptionMakesNoRequestsOfCompletions(String caption) throws DecodeException {
        String success = "00".repeat(56) + "08001c4e002a7700";
        assertThat(decode(rows(caption, ERROR + ERROR.replace("6801", "f905"))))
                .startsWith("2 entries: 1 error, 1 flushed")
                .doesNotContain("Ambiguous");
        assertThat(decode(rows(caption, success))).contains("Cqe at line 2", "Ambiguous: the caption");
        assertThat(decode(rows(caption.replace("rq", "sq"), ERROR + FOREIGN)))
                .contains("Cqe at line 2: loc_len_err", "Its request");
        assertThat(Decode.of(Examples.named("mlx5"), rows(caption, FOREIGN), DecodeOptions.forLayout("Cqe")))
                .startsWith("Cqe at line 2")
                .contains("leave out the layout");
    }

    @ParameterizedTest
    @CsvSource({"[node0], [node1]", "alpha:, beta:"})
    void aRequestBelongsToItsOwnRank(String one, String other) throws DecodeException {
        String errors = prefixed(one, rows("Error cqe", ERROR)) + prefixed(other, rows("Error cqe", ERROR));
        String others = prefixed(other, rows("WQE", FOREIGN));
        assertThat(decode(errors + others + prefixed(one, rows("WQE", FOREIGN.replace("9ee3", "7777")))))
                .containsSubsequence(
                        "Cqe at line 2", "Its request at line 17", "Cqe at line 7", "Its request at line 12");
        assertThat(decode(errors + others))
                .containsOnlyOnce("Its request")
                .containsSubsequence("Cqe at line 7", "Its request");
    }

    private static String prefixed(String prefix, String lines) {
        return lines.replaceAll("(?m)^", prefix + " ");
    }

    @Test
    void twoRequestsThatFitAndDifferAreBothNamed() throws DecodeException {
        assertThat(decode(
                        rows("Error cqe", ERROR) + rows("WQE", FOREIGN) + rows("WQE", FOREIGN.replace("9ee3", "7777"))))
                .contains("may end the request at line 7 or the one at line 12")
                .doesNotContain("Its request", "no error in this input");
    }

    @Test
    void aRequestThatMayLackARowIsNotConfirmed() throws Exception {
        String send = written("mlx5", "send").replaceAll("(.{8})(.{8})(.{8})(.{8})", "$1 $2 $3 $4\n");
        assertThat(decode("WQE\n" + send.substring(0, 3 * 36)))
                .startsWith("Request at line 2: doubtful")
                .doesNotContain("confirmed");
        assertThat(decode("WQE\n" + send.substring(0, 2 * 36))).contains("confirmed: send");
    }

    @Test
    void foreignBytesAreGivenUpAfterAFewSlots() {
        byte[] noise = new byte[1024];
        new Random(1).nextBytes(noise);
        assertThatThrownBy(() -> Decode.of(
                        Examples.named("mlx5"),
                        rows("WQE DUMP", HexFormat.of().formatHex(noise)),
                        new DecodeOptions(null, null, 64, 0, false)))
                .hasMessageContaining("no request that is recognised");
    }

    @Test
    void aRequestWithAnotherCodeIsJoinedWithAWarningAndItsCopyIsNamedToo() throws DecodeException {
        assertThat(decode(rows("Error cqe", ERROR.replace("0a00", "0800"))
                        + rows("WQE", FOREIGN).repeat(2)))
                .contains("but not its qp.opcode 0x08 WRITE")
                .doesNotContain("no error in this input");
    }

    @Test
    void swappedRowsOfACompletionAreNoRequest() throws DecodeException {
        assertThat(Decode.of(
                        Examples.named("erdma"),
                        "cqe dump:\n00000000 00000000 00000000 00000000\n8000000a 00000007 00000055 00000000",
                        DecodeOptions.DEFAULT))
                .contains("Cqe at")
                .doesNotContain("Request at");
    }

    @Test
    void aRingPastTheLimitIsPassedOverAndItsErrorIsStillTold() throws DecodeException {
        String ring = "00000000: " + FOREIGN.substring(0, 32).replaceAll(".{8}", "$0 ") + "\n*\n00100000";
        assertThat(decode(rows("Error cqe", ERROR) + "SQ\n" + ring))
                .startsWith("Cqe at line 2: loc_len_err")
                .contains("limit of 512 KiB of requests");
    }
}
