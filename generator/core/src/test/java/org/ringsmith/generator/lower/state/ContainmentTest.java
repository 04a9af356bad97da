package org.ringsmith.generator.lower.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ringsmith.generator.ir.Basic.I64;

import java.nio.ByteOrder;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.generator.CompiledDevice;
import org.ringsmith.generator.ir.Address;
import org.ringsmith.generator.ir.Block;
import org.ringsmith.generator.ir.Field;
import org.ringsmith.generator.ir.Memory;
import org.ringsmith.generator.ir.Op;
import org.ringsmith.generator.ir.Sign;
import org.ringsmith.generator.ir.Trees;
import org.ringsmith.generator.ir.Val;

/** An access loses its checks only if its form keeps it in its region, whatever the lowering meant by it. */
class ContainmentTest {
    private static final Device DEVICE = CompiledDevice.resolve("""
            device d {
              requests Jobs { run(x: u64) }
              layout Entry size 32 { a: le64  reserved 24 }
              layout Indices size 8 { consumer: le32  producer: le32 }
              context C key id { id: u8  depth: 2..64 = 4 }
              queue Q of C takes Jobs {
                ring r { depth = depth  slot_size = 32  tail = indices.consumer }
                record indices: Indices
                entry { write Entry { a = x } }
                publish { write indices.producer { producer = r.next % depth } }
              }
            }
            """);

    private final QueueState state = new QueueState(DEVICE.queues().workQueues().getFirst());
    private final RingMath ring = state.ring();
    private final Val any = new Val.Var("any", I64);
    private final Val start = ring.offset(ring.slot(any));

    private boolean isUnchecked(Block before, Memory memory, Val offset, int window) {
        List<Op> body = before.add(
                        new Op.Store(new Address(memory, offset, window, 0, Long.BYTES, ByteOrder.LITTLE_ENDIAN), any))
                .ops();
        Op store = new Containment(state, new DirectRoutines(state), body)
                .rewrite(body)
                .getLast();
        return Trees.memory(store).orElseThrow().equals(Memory.ALL);
    }

    private boolean isUnchecked(Val offset, int window) {
        return isUnchecked(new Block(), ring.memory(), offset, window);
    }

    @Test
    void aWindowInAMaskedSlotOrAtAnAlignedOffsetIsUnchecked() {
        assertThat(isUnchecked(start, 32)).isTrue();
        assertThat(isUnchecked(start.plus(20), 8)).isTrue();
        assertThat(isUnchecked(ring.wrapped(start.plus(any.with(Sign.MULTIPLY, 16))), 16))
                .isTrue();
    }

    @Test
    void aWindowThatCouldPassTheRingsEndKeepsItsChecks() {
        assertThat(isUnchecked(start, 64)).isFalse();
        assertThat(isUnchecked(start.plus(28), 8)).isFalse();
        assertThat(isUnchecked(start.plus(-4), 8)).isFalse();
        assertThat(isUnchecked(ring.wrapped(start.plus(any)), 8)).isFalse();
        assertThat(isUnchecked(ring.wrapped(start.plus(8)), 16)).isFalse();
    }

    @Test
    void anAlignedOffsetThatNothingBoundsIsMasked() {
        Val unbounded = ring.offset(any);
        List<Op> body = List.of(new Op.Clear(ring.memory(), unbounded, 32, any));

        assertThat(Trees.parts(new Containment(state, new DirectRoutines(state), body).rewrite(body)))
                .contains(ring.wrapped(unbounded));
    }

    @Test
    void aLocalThatIsAssignedAgainProvesNothing() {
        Block before = new Block();
        Val local = before.let("at", start);

        assertThat(isUnchecked(before.set(local, any), ring.memory(), local, 8)).isFalse();
    }

    @Test
    void aRecordIsUncheckedOnlyAtAConstantOffset() {
        Memory record = state.memory(state.queue().regions().getFirst());

        assertThat(isUnchecked(new Block(), record, Val.number(0), 8)).isTrue();
        assertThat(isUnchecked(new Block(), record, any, 8)).isFalse();
    }

    @Test
    void aLeadInASlotIsUncheckedOnlyIfCreationFixesItAndCutsItDown() {
        Val lead = state.fixed("lead", "lead", I64, () -> any);
        assertThat(isUnchecked(start.plus(lead).plus(16), 16)).isTrue();
        assertThat(Trees.parts(state.struct().direct().fields().getLast().initial()))
                .contains(lead.with(Sign.MAX, 0)
                        .with(
                                Sign.MIN,
                                Val.number(1).asLong().with(Sign.SHIFT_LEFT, 5).minus(Val.number(32))));
        assertThat(isUnchecked(start.plus(lead).plus(24), 16)).isFalse();
        assertThat(isUnchecked(ring.offset(any).plus(lead), 8)).isFalse();
        assertThat(isUnchecked(start.plus(state.variable("moving", I64, Field.Writer.POSTER, "")), 8))
                .isFalse();
    }
}
