import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;

import com.sun.management.ThreadMXBean;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import p.acme.Clashes;
import p.acme.Either;
import p.acme.Header;
import p.acme.Joined;
import p.acme.Opcode;
import p.acme.Request;
import p.acme.Untagged;

/** Uses flyweights.wqe as a program would. A layout there is called Decoder, so the decoders are Decoder_. */
public final class FlyweightUsage {
    private final MemorySegment memory = Arena.ofAuto().allocate(128).fill((byte) -1);
    private final Request.Encoder request = new Request.Encoder();
    private final Header.Encoder header = new Header.Encoder();
    private final byte[] tag = {1, 2, 3, 4};

    /** What must hold with assertions off too. */
    static void main() {
        new FlyweightUsage().aNestedEncoderThatWasKeptStillChoosesItsAlternative();
        new FlyweightUsage().aTagChoosesItsAlternativeWithItsFixedFields();
        System.out.print("assertions: " + FlyweightUsage.class.desiredAssertionStatus());
    }

    public void aTagChoosesItsAlternativeWithItsFixedFields() {
        request.wrap(memory, 0).header().opcode(Opcode.FLUSH);
        request.store();
        assertThat(hex(0, 8)).isEqualTo("1500000000007f00");

        request.moveTo(0).header().opcode(Opcode.PING);
        request.store();
        assertThat(hex(0, 8)).isEqualTo("1d00000000000000");
    }

    public void aTagThatSelectsAnotherAlternativeWritesNothing() {
        request.wrap(memory, 0).pages(1).header().opcode(Opcode.READ);
        assertThatIllegalArgumentException()
                .isThrownBy(request::store)
                .withMessage("Request.header.w.opcode does not select pages");
        assertThat(hex(0, 32)).matches("f+");
    }

    public void twoAlternativesAreRefused() {
        Either.Encoder either = new Either.Encoder().wrap(memory, 0).size(3);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> either.count(1))
                .withMessageContaining("Either.small.count");
        either.store();
        either.moveTo(4).count(1).store();
        either.moveTo(8).largeKind(true).store();
        assertThat(hex(0, 12)).isEqualTo("070000000200000001000000");
        assertThat(new Either.Decoder_().wrap(memory, 4).holdsSmall()).isTrue();
    }

    public void aSplitReachesIntoNestedLayouts() {
        new Joined.Encoder().wrap(memory, 0).whole(0x1_fedcba98_76L).store();
        assertThat(hex(0, 8)).isEqualTo("0076010098badcfe");
        assertThat(new Joined.Decoder_().wrap(memory, 0).whole()).isEqualTo(0x1_fedcba98_76L);
    }

    public void eachStartEndsWithOneStoreOrDiscard() {
        assertThatIllegalStateException().isThrownBy(header::store);
        header.wrap(memory, 0).index(1);
        assertThatIllegalStateException().isThrownBy(() -> header.moveTo(4)).withMessageContaining("never written");
        header.moveTo(4).index(2).discard();
        assertThatIllegalStateException().isThrownBy(header::store);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> header.moveTo(4).signaled(true).index(70_000).store())
                .withMessage("Header.w.index cannot hold 70000: it takes 0 to 65535");
        header.discard();
        header.moveTo(8).store();
        assertThatIllegalStateException().isThrownBy(header::store);
        assertThat(hex(0, 12)).isEqualTo("ffffffffffffffff05000000");

        assertThatIllegalStateException()
                .isThrownBy(() -> request.wrap(memory, 0).header().store())
                .withMessageContaining("nested");
    }

    public void onlyLostValuesAreReported() {
        header.wrap(memory, 0).moveTo(4).index(1).store();
        header.index(2);
        assertThatIllegalStateException().isThrownBy(() -> header.moveTo(8)).withMessageContaining("never written");
        request.more(0).length(3);
        assertThatIllegalStateException()
                .isThrownBy(() -> request.wrap(memory, 8))
                .withMessageContaining("never written");
        assertThat(hex(0, 12)).isEqualTo("ffffffff05000001ffffffff");
    }

    public void aNestedEncoderThatWasKeptStillChoosesItsAlternative() {
        var data = request.wrap(memory, 0).data();
        request.moveTo(0).header().opcode(Opcode.FLUSH);
        data.addr(0);
        assertThatIllegalArgumentException().isThrownBy(request::store).withMessageContaining("does not select");

        Untagged.Encoder untagged = new Untagged.Encoder();
        var deep = untagged.wrap(memory, 0).inner().header();
        untagged.moveTo(4);
        deep.index(0x1234);
        untagged.store();
        assertThat(hex(0, 8)).isEqualTo("ffffffff05001234");

        untagged.moveTo(0).plain(1);
        deep.index(0);
        assertThatIllegalArgumentException().isThrownBy(untagged::store).withMessageContaining("another alternative");
    }

    public void aPlaceWithoutRoomIsRefusedAndLeavesNoPlace() {
        Header.Decoder_ decoder = new Header.Decoder_().wrap(memory, 124);
        for (long offset : new long[] {-1, 125, Long.MAX_VALUE, Long.MIN_VALUE}) {
            assertThatIndexOutOfBoundsException().isThrownBy(() -> header.wrap(memory, offset));
            assertThatIllegalStateException().isThrownBy(header::store);
            assertThatIndexOutOfBoundsException().isThrownBy(() -> decoder.moveTo(offset));
            assertThatIndexOutOfBoundsException().isThrownBy(decoder::index);
        }
        assertThatIndexOutOfBoundsException().isThrownBy(() -> header.wrap(memory.asSlice(0, 2), 0));
        assertThatIndexOutOfBoundsException()
                .isThrownBy(() -> new Header.Encoder().moveTo(0))
                .withMessageContaining("call wrap()");
    }

    public void aBufferIsIndexedFromItsStartUpToItsLimit() {
        byte[] bytes = new byte[16];
        ByteBuffer buffer = ByteBuffer.wrap(bytes)
                .slice(2, 12)
                .order(ByteOrder.LITTLE_ENDIAN)
                .limit(8)
                .position(7);
        header.wrap(buffer, 1).index(0x1234).store();
        assertThat(HexFormat.of().formatHex(bytes, 0, 8)).isEqualTo("0000000500123400");
        assertThat(buffer.position() + " " + buffer.limit() + " " + buffer.order())
                .isEqualTo("7 8 LITTLE_ENDIAN");

        assertThatIndexOutOfBoundsException().isThrownBy(() -> header.wrap(buffer, 5));
        assertThatIndexOutOfBoundsException().isThrownBy(() -> header.moveTo(5));
        header.wrap(buffer.limit(12), 8).index(9).store();
        header.wrap(memory, 100).store();

        ByteBuffer readOnly = buffer.asReadOnlyBuffer();
        assertThat(new Header.Decoder_().wrap(readOnly, 8).index()).isEqualTo(9);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> header.wrap(readOnly, 8).store());
    }

    public void takenNamesGetAnUnderscore() {
        Clashes.Encoder encoder = new Clashes.Encoder().wrap(memory, 0);
        encoder.wrap_(1)
                .moveTo_(2)
                .class_(3)
                .segment(4)
                .offset(5)
                .place(1, 6)
                .value(1)
                .b(7);
        encoder.store_().length(8);
        encoder.discard_().length(9);
        encoder.settleFields_().index(10);
        encoder.store();
        Clashes.Decoder_ decoder = new Clashes.Decoder_().wrap(memory, 0);
        assertThat(new long[] {
                    decoder.wrap_(),
                    decoder.moveTo_(),
                    decoder.class_(),
                    decoder.segment(),
                    decoder.offset(),
                    decoder.place(1),
                    decoder.b(),
                    decoder.store_().length(),
                    decoder.discard_().length(),
                    decoder.settleFields_().index()
                })
                .containsExactly(1, 2, 3, 4, 5, 6, 7, 8, 9, 10);
        assertThat(decoder.dump()).isEqualTo(Clashes.dump(memory, 0));
    }

    /** Too few rounds for the optimizing compiler, and on heap and native memory alike: nothing rests on escape analysis. */
    public void nothingIsAllocated() {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        Request.Decoder_ decoder = new Request.Decoder_();
        for (ByteBuffer buffer : new ByteBuffer[] {ByteBuffer.allocate(64), ByteBuffer.allocateDirect(64)}) {
            long least = Long.MAX_VALUE;
            long sum = 0;
            // The first rounds link the JDK's handles.
            for (int round = 0; round < 5; round++) {
                long before = threads.getCurrentThreadAllocatedBytes();
                for (int i = 0; i < 100; i++) {
                    sum += fill(request.wrap(buffer, i % 32), i, decoder.wrap(buffer, i % 32));
                    sum += fill(request.wrap(memory, i % 32), i, decoder.wrap(memory, i % 32));
                }
                least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
            }
            assertThat(least).isZero();
            assertThat(sum).isEqualTo(5 * 2 * (3 * 4950 + 100 * 4));
        }
    }

    private long fill(Request.Encoder encoder, int number, Request.Decoder_ decoder) {
        encoder.tag(tag).header().opcode(Opcode.READ).index(number);
        encoder.data().addr(number);
        encoder.more(0).length(number);
        encoder.store();
        return decoder.header().index()
                + decoder.data().addr()
                + decoder.more(0).length()
                + decoder.tag(tag)[3];
    }

    private String hex(long from, long to) {
        return HexFormat.of().formatHex(memory.asSlice(from, to - from).toArray(ValueLayout.JAVA_BYTE));
    }
}
