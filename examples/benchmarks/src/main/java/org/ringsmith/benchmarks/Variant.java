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
    /** Through the generated classes, after the process has used heap segments and a second device. */
    MIXED,
    /** Likewise, but through the interfaces, at the very call sites that have served the second device. */
    SHARED,
    LOCKED,
    /** With the full fences that a write-combining doorbell needs. */
    COMBINING,
    SCALING;

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    boolean appliesTo(Card card) {
        return this != COMBINING || card == Card.MLX5;
    }

    List<Case> cases(Card card) {
        Rig rig = new Rig(card, this == COMBINING);
        return switch (this) {
            case GENERATED, COMBINING -> Case.all(rig, card.typedLoops(rig));
            case INTERFACES -> Case.all(rig, new Loops(rig));
            case MIXED -> {
                useOtherThings(card);
                yield Case.all(rig, card.typedLoops(rig));
            }
            case SHARED -> {
                useOtherThings(card);
                yield Case.all(rig, new Loops(rig));
            }
            case LOCKED -> Case.all(rig, new LockedLoops(rig));
            case SCALING ->
                Crowd.ALL.stream()
                        .flatMap(crowd -> Case.scaling(card, crowd).stream())
                        .toList();
        };
    }

    private static void useOtherThings(Card card) {
        Rig other = new Rig(card == Card.ERDMA ? Card.HNS : Card.ERDMA, false);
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
