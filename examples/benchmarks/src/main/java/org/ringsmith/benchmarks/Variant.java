package org.ringsmith.benchmarks;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.Locale;

/** A way of running the cases. Each gets a JVM of its own, so that none colours another's profile. */
enum Variant {
    /** Through the generated classes. */
    GENERATED,
    /** Through the runtime's interfaces. */
    INTERFACES,
    /** Through the interfaces, after the process has used heap segments and, in the same loops, a second device. */
    MIXED,
    LOCKED,
    /** With the full fences that a write-combining doorbell needs. */
    COMBINING,
    SCALING;

    static final List<Integer> QP_COUNTS = List.of(1, 10, 100, 1000);

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    boolean appliesTo(Card card) {
        return this != COMBINING || card == Card.MLX5;
    }

    List<Case> cases(Card card) {
        Rig rig = new Rig(card, 1, this == COMBINING);
        return switch (this) {
            case GENERATED, COMBINING -> Case.all(rig, card.typedLoops(rig));
            case INTERFACES -> Case.all(rig, new Loops(rig));
            case MIXED -> {
                useOtherThings(card);
                yield Case.all(rig, new Loops(rig));
            }
            case LOCKED -> Case.all(rig, new LockedLoops(rig));
            case SCALING ->
                QP_COUNTS.stream()
                        .flatMap(count -> Case.scaling(new Rig(card, count, false)).stream())
                        .toList();
        };
    }

    private static void useOtherThings(Card card) {
        Rig other = new Rig(card == Card.ERDMA ? Card.HNS : Card.ERDMA, 1, false);
        List<Case> otherCases = Case.all(other, new Loops(other));
        List<MemorySegment> heap = List.of(
                MemorySegment.ofArray(new byte[64]),
                MemorySegment.ofArray(new int[16]),
                MemorySegment.ofArray(new long[8]));
        for (int i = 0; i < 2000; i++) {
            otherCases.forEach(Case::runOnce);
            for (int k = 0; k < 100; k++) {
                MemorySegment segment = heap.get(k % heap.size());
                segment.set(ValueLayout.JAVA_LONG_UNALIGNED, 8, segment.get(ValueLayout.JAVA_LONG_UNALIGNED, 0) + k);
                segment.set(ValueLayout.JAVA_INT_UNALIGNED, 0, segment.get(ValueLayout.JAVA_INT_UNALIGNED, 8) + k);
                segment.set(ValueLayout.JAVA_BYTE, 32, segment.get(ValueLayout.JAVA_BYTE, 0));
            }
        }
    }
}
