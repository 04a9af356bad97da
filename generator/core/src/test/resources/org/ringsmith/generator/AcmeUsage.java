package org.example.acme;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.MemorySegment;
import java.util.HexFormat;
import java.util.List;
import org.ringsmith.runtime.WcOpcode;
import org.ringsmith.runtime.WcStatus;

/** Uses the classes generated from acme.wqe. Each public method is a test. */
public final class AcmeUsage {
    private final byte[] bytes = new byte[64];
    private final MemorySegment memory = MemorySegment.ofArray(bytes);

    private java.lang.String hex(int length) {
        return HexFormat.of().formatHex(bytes, 0, length);
    }

    public void encodesKnownBytes() {
        memory.fill((byte) 0xff);
        Header.encode(memory, 0, 0x1234, true, Opcode.CAS.code(), Access.READ | Access.ATOMIC, -8, 0x1235);
        assertThat(hex(13)).isEqualTo("341240880902feff01234000ff");
    }

    public void saysWhatDoesNotFit() {
        assertThatThrownBy(() -> Header.setIndex(memory, 0, 65536))
                .hasMessage("Header.hdr.index cannot hold 65536: it takes 0 to 65535");
        assertThatThrownBy(() -> Header.setOffset(memory, 0, 6))
                .hasMessage("Header.hdr.offset cannot hold 6: it takes -131072 to 131068 in steps of 4");
        assertThatThrownBy(() -> Request.setTag(memory, 0, new byte[3]))
                .hasMessage("Request.tag has 4 elements, not 3");
        assertThatThrownBy(() -> Request.tag(memory, 0, 4)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> Cqe.fields().get(memory, 0, "words[2]")).hasMessage("Cqe has no field words[2]");
    }

    public void looksUpCodes() {
        assertThat(Opcode.of(0x11)).isEqualTo(Opcode.CAS);
        assertThat(Opcode.of(3)).isNull();
        assertThat(Top.of(0x80000000)).isEqualTo(Top.SIGN);
        assertThat(List.of(Top.CLASS.code(), Top.CLASS_.code())).containsExactly(1, 2);
        assertThat(Wide.of(1L << 63)).isEqualTo(Wide.HIGH);
        assertThat(Access.describe(0x17)).isEqualTo("READ|WRITE|0x14");
        assertThat(Access.describe(0)).isEqualTo("none");
        assertThat(Error.TOO_LONG.text()).isEqualTo("\"long\" \\u0041 */ $L ??/ na\u00efve");
        assertThat(Error.TOO_LONG.status()).isEqualTo(WcStatus.LOC_LEN_ERR);
        assertThat(Error.statusOf(0x99)).isEqualTo(WcStatus.FATAL_ERR);
        assertThat(List.of(AcmeConstants.MAX_INLINE, AcmeConstants.LOWEST)).containsExactly(96, -5);
        assertThat(AcmeConstants.ALL_ONES).isEqualTo(-1L);
    }

    public void looksUpMaps() {
        assertThat(Completed.lookup(Opcode.WRITE, true)).isEqualTo(WcOpcode.RDMA_WRITE);
        assertThat(Completed.lookup(Opcode.CAS, false)).isEqualTo(WcOpcode.COMP_SWAP);
        assertThat(Completed.lookup(Opcode.CAS, true)).isNull();
        assertThat(Completed.lookup(30, false)).isNull();
        assertThat(List.of(Slots.lookup(0), Slots.lookup(1), Slots.lookup(64), Slots.lookup(65)))
                .containsExactly(0, 1, 1, 2);
        assertThat(Code.lookup(Code.SendKind.SEND_WITH_IMM)).isEqualTo(Opcode.SEND);
        assertThat(Code.lookup(Code.SendKind.RDMA_READ)).isNull();
        assertThat(Cost.lookup(Opcode.SEND)).isEqualTo(10);
        assertThat(Cost.lookup(Opcode.CAS)).isNull();
    }

    public void decodesATaggedUnionByItsTag() {
        Request.encodeWithSwap(memory, 0, 1, false, Opcode.CAS.code(), 0, 0, 1, 7, 8, new byte[4], 0, 0, 0, 9, 0, 0);
        var request = Request.decode(memory, 0);
        assertThat(request.remote()).isNull();
        assertThat(request.swap()).isEqualTo(7);
        assertThat(Sge.addr(memory, Request.sgeOffset(1))).isEqualTo(9);
        assertThat(Request.dump(memory, 0)).contains("swap").doesNotContain("remote");

        Header.setOpcode(memory, Request.HEADER_OFFSET, 30);
        assertThat(Request.decode(memory, 0).swap()).isNull();
    }

    public void refusesAnAlternativeThatTheTagDoesNotSelect() {
        var sge = new Sge.Value_(1, 2, 3);
        var read = new Header.Value_(0, false, Opcode.READ.code(), 0, 0, 1);
        List<Sge.Value_> list = List.of(sge, sge);
        assertThatThrownBy(() ->
                        Request.encodeWithSwap(memory, 0, 1, false, 1, 0, 0, 1, 7, 8, new byte[4], 0, 0, 0, 0, 0, 0))
                .hasMessage("Request.header.hdr.opcode does not select swap");
        assertThatThrownBy(() -> new Request.Value_(read, sge, 1L, null, new byte[4], list).encode(memory, 0))
                .hasMessageStartingWith("Request.swap must be null");
        assertThatThrownBy(() -> new Request.Value_(read, null, null, null, new byte[4], list).encode(memory, 0))
                .hasMessageStartingWith("Request.remote must be given");
        assertThat(bytes).containsOnly(0);
    }

    public void writesOneAlternativeOfAnUntaggedUnion() {
        new Cqe.Value_(0, 0, false, 1, null, 0x11223344, new int[2], new byte[16]).encode(memory, 0);
        assertThat(hex(12)).isEqualTo("000000000000000122113344");
        assertThatThrownBy(() -> new Cqe.Value_(0, 0, false, 1, 1, 0, new int[2], new byte[16]).encode(memory, 0))
                .hasMessageStartingWith("Cqe.imm contradicts another alternative");
    }

    public void tellsAlternativesApartByTheirFixedFields() {
        new Either.Value_(5, null).encode(memory, 0);
        assertThat(hex(4)).isEqualTo("0b000000");
        assertThat(Either.decode(memory, 0)).isEqualTo(new Either.Value_(5, null));
        Either.encodeWithSmall(memory, 0, 3);
        assertThat(Either.decode(memory, 0)).isEqualTo(new Either.Value_(null, 3));
    }

    public void dumpsNamesAndWrongFixedValues() {
        Header.setOpcode(memory, 0, 30);
        Header.setAccess(memory, 0, Access.WRITE);
        Header.setIndex(memory, 0, 300);
        assertThat(Header.dump(memory, 0)).isEqualTo("""
                Header: 2c0100f002000000 00000000
                  hdr.index    = 300 (0x12c)
                  hdr.signaled = 0
                  hdr.opcode   = 0x1e unknown
                  hdr.access   = 2 WRITE
                  hdr.version  = 0, should be 2
                  hdr.offset   = 0
                  tail.pages   = 1""");
        Cqe.encodeWithImm(memory, 0, 0, WcStatus.WR_FLUSH_ERR.code(), true, 0, 0, new int[] {1, 2}, new byte[16]);
        assertThat(Cqe.dump(memory, 0)).contains("= 0 OK: no error", "= 5 WR_FLUSH_ERR", "= [1, 2]");
    }
}
