package org.ringsmith.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.lang.foreign.MemorySegment;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;

class DatagramPartsTest {
    /** From 192.168.0.1 to 192.168.0.199, with a right checksum. */
    private static final String IPV4 = "45000073000040004011b861c0a80001c0a800c7";

    private static MemorySegment hex(String bytes) {
        return MemorySegment.ofArray(HexFormat.of().parseHex(bytes));
    }

    @Test
    void aHandleIsLittleEndianWordsPaddedWithZeros() {
        AddressHandle handle = AddressHandle.of(hex("010203040506070809"));

        assertThat(handle.word(0)).isEqualTo(0x0807060504030201L);
        assertThat(handle.word(1)).isEqualTo(9);
        assertThat(handle.word(7)).isZero();
        assertThatIllegalArgumentException().isThrownBy(() -> AddressHandle.of(hex("00".repeat(65))));
        assertThatIllegalArgumentException().isThrownBy(() -> AddressHandle.ofWords(new long[9]));
    }

    @Test
    void aQpNumberHas24Bits() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Destination(AddressHandle.ofWords(), 1 << 24, 0))
                .withMessageContaining("0x1000000");
    }

    @Test
    void theSenderOfAnIpv6HeaderMayHaveAnAddressThatStartsLikeIpv4() {
        MemorySegment header =
                hex("ff" + "6000000000201b01" + "fe80000000000000" + "0000000045000001" + "11".repeat(16));

        assertThat(Grh.sender(header, 1, 7)).isEqualTo(new QpAddress(0, 7, 0, 0xfe80L << 48, 0x45000001));
    }

    @Test
    void theSenderOfAnIpv4HeaderIsMappedWhateverStandsBeforeIt() {
        QpAddress sender = new QpAddress(0, 7, 0, 0, 0xffff_c0a8_0001L);

        assertThat(Grh.sender(hex("00".repeat(20) + IPV4), 0, 7)).isEqualTo(sender);
        assertThat(Grh.sender(hex("60".repeat(20) + IPV4), 0, 7)).isEqualTo(sender);
        assertThatIllegalArgumentException().isThrownBy(() -> Grh.sender(hex("00".repeat(40)), 0, 7));
    }

    @Test
    void aHolderForgetsWhatTheLastCompletionAdded() {
        Wc wc = new WcList(1).add();
        wc.setDetails(0, 0, 0, 0, 0, 0);
        wc.setSource(1, 2, 3);
        wc.addMember("hash", 4);
        assertThat(new long[] {wc.srcQp(), wc.sl(), wc.slid(), wc.member("hash")})
                .containsExactly(1, 2, 3, 4);

        wc.setDetails(0, 0, 0, 0, 0, 0);
        wc.addMember("port", 5);
        assertThat(new long[] {wc.srcQp(), wc.sl(), wc.slid(), wc.member("port")})
                .containsExactly(0, 0, 0, 5);
        assertThatIllegalArgumentException().isThrownBy(() -> wc.member("hash"));
    }
}
