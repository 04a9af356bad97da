package org.ringsmith.benchmarks;

import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import org.ringsmith.runtime.Regions;

/** What is particular to a {@link Card} that has datagrams and shared receive queues. */
enum UdSrqCard {
    HNS(Card.HNS, 1, Map.of("sge_depth", 1024L), 1024) {
        @Override
        UdSrqWork typedLoops(UdSrqCases cases) {
            return new HnsUdSrqLoops(cases);
        }

        // A round is a lap of the index ring.
        @Override
        int slotOf(Regions srq, int receive, int slotBefore) {
            return srq.segment("srq_index").getAtIndex(LE32, receive);
        }
    },
    MLX5(Card.MLX5, 2, Map.of(), 2048) {
        @Override
        UdSrqWork typedLoops(UdSrqCases cases) {
            return new Mlx5UdSrqLoops(cases);
        }

        @Override
        int slotOf(Regions srq, int receive, int slotBefore) {
            return slotBefore < 0 ? 0 : srq.segment("srq").get(BE16, (long) slotBefore * SHARED_SLOT_SIZE + 2);
        }
    };

    static final int SHARED_SLOT_SIZE = 32;

    private static final ValueLayout.OfInt LE32 = ValueLayout.JAVA_INT.withOrder(ByteOrder.LITTLE_ENDIAN);
    private static final ValueLayout.OfChar BE16 = ValueLayout.JAVA_CHAR.withOrder(ByteOrder.BIG_ENDIAN);

    final Card card;
    final int datagramSlots;

    /** Where the provider's datagram QP differs from its reliable one. */
    @SuppressWarnings("ImmutableEnumChecker") // Map.of is immutable.
    final Map<String, Long> datagramSettings;

    final int sharedDepth;

    UdSrqCard(Card card, int datagramSlots, Map<String, Long> datagramSettings, int sharedDepth) {
        this.card = card;
        this.datagramSlots = datagramSlots;
        this.datagramSettings = datagramSettings;
        this.sharedDepth = sharedDepth;
    }

    static Optional<UdSrqCard> of(Card card) {
        return Arrays.stream(values()).filter(each -> each.card == card).findFirst();
    }

    abstract UdSrqWork typedLoops(UdSrqCases cases);

    /** Finds the slot of a round's receive as the card does. Before the very first receive, the slot is -1. */
    abstract int slotOf(Regions srq, int receive, int slotBefore);
}
