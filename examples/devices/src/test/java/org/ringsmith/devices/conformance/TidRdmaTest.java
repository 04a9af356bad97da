package org.ringsmith.devices.conformance;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ringsmith.devices.hfi1.HeaderLength;
import org.ringsmith.devices.hfi1.NewWriteReq;
import org.ringsmith.devices.hfi1.Opcode;
import org.ringsmith.devices.hfi1.Packet;

/** What hfi1's traces do not reach: the WRITE REQ with its fixed values, and the union of headers. */
class TidRdmaTest {
    /** The first step of write-request.json, as the kernel's driver built it. */
    private static final String WRITE_REQ = "e0008001" + "00800003" + "80000100" + "00000040" + "20000000"
            + "00007f1122334000" + "aabbccdd" + "00100000" + "0000000000000000" + "00001234";

    private final MemorySegment packet = MemorySegment.ofArray(HexFormat.of().parseHex(WRITE_REQ));

    @Test
    void aWriteRequestIsBuiltAsTheDriverBuildsItAtAnyOffset() {
        MemorySegment buffer =
                MemorySegment.ofArray(new byte[3 + NewWriteReq.SIZE + 1]).fill((byte) 0xff);

        encodeWriteReq(buffer, 3, 32);

        assertThat(hex(buffer)).isEqualTo("ffffff" + WRITE_REQ + "ff");
    }

    @Test
    void aJobKeyThatDoesNotFitWritesNothing() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> encodeWriteReq(packet, 0, 0x100))
                .withMessageContaining("jkey");

        assertThat(hex(packet)).isEqualTo(WRITE_REQ);
    }

    @ParameterizedTest
    @CsvSource({
        "0xe0, w_req, WriteReq",
        "0xe1, w_rsp, WriteResp",
        "0xe2, w_data, WriteData",
        "0xe3, w_data, WriteData",
        "0xe4, r_req, ReadReq",
        "0xe5, r_rsp, ReadResp",
        "0xe6, resync, Resync",
        "0xe7, ack, Ack"
    })
    void theOpcodePicksOneHeader(int opcode, String member, String layout) {
        packet.set(JAVA_BYTE, 0, (byte) opcode);

        assertThat(headers(Packet.decode(packet, 0))
                        .map(header -> header.getClass().getEnclosingClass().getSimpleName()))
                .containsExactly(layout);
        assertThat(Packet.dump(packet, 0).lines().filter(line -> line.contains("verbs_qp")))
                .singleElement()
                .asString()
                .contains(member + ".verbs_qp");
    }

    @Test
    void aDecodedPacketIsEncodedToTheSameBytes() {
        Packet.Value value = Packet.decode(packet, 0);
        MemorySegment again = MemorySegment.ofArray(new byte[Packet.SIZE]).fill((byte) 0xff);

        value.encode(again, 0);

        assertThat(value.wReq().reth().vaddr()).isEqualTo(0x7f1122334000L);
        assertThat(hex(again)).isEqualTo(WRITE_REQ);
    }

    @Test
    void otherOpcodesHaveNoHeaderAndNoLength() {
        packet.set(JAVA_BYTE, 0, (byte) 0xe8);

        assertThat(Packet.dump(packet, 0)).contains("opcode").doesNotContain("verbs_qp");
        assertThat(Arrays.stream(Opcode.values()).map(HeaderLength::lookup)).containsOnly(56);
        assertThat(IntStream.rangeClosed(0xe8, 0xff).map(HeaderLength::lookup)).containsOnly(0);
    }

    private static void encodeWriteReq(MemorySegment to, long offset, int jkey) {
        NewWriteReq.encode(
                to,
                offset,
                0x8001,
                false,
                0x800003,
                false,
                false,
                false,
                0x100,
                jkey,
                0x7f1122334000L,
                0xaabbccdd,
                1 << 20,
                0x1234);
    }

    private static Stream<Record> headers(Packet.Value p) {
        return Stream.<Record>of(p.wReq(), p.wRsp(), p.wData(), p.rReq(), p.rRsp(), p.resync(), p.ack())
                .filter(Objects::nonNull);
    }

    private static String hex(MemorySegment bytes) {
        return HexFormat.of().formatHex(bytes.toArray(JAVA_BYTE));
    }
}
