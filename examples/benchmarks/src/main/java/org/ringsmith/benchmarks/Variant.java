package org.ringsmith.benchmarks;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.Locale;

/** A way of running the cases. Each gets a JVM of its own, so that none colours another's profile. */
enum Variant {
    /** Through the generated classes. */
    DIRECT(Form.DIRECT, Suite.USUAL),
    /** Likewise, on an ordinary arena and without native access. */
    CHECKED(Form.CHECKED, Suite.USUAL),
    /** Through the runtime's interfaces. */
    INTERFACES(Form.DIRECT, Suite.USUAL),
    /** Through the generated classes, after the process has used heap segments and a second device. */
    MIXED(Form.DIRECT, Suite.USUAL),
    /** Likewise, but through the interfaces, at the very call sites that have served the second device. */
    SHARED(Form.DIRECT, Suite.USUAL),
    LOCKED(Form.DIRECT, Suite.USUAL),
    /** With the full fences that a write-combining doorbell needs. */
    COMBINING(Form.DIRECT, Suite.USUAL),
    SCALING(Form.DIRECT, Suite.USUAL),
    HARDER(Form.DIRECT, Suite.HARDER),
    HARDER_CHECKED(Form.CHECKED, Suite.HARDER),
    UD_SRQ(Form.DIRECT, Suite.UD_SRQ),
    UD_SRQ_CHECKED(Form.CHECKED, Suite.UD_SRQ);

    final Form form;
    final Suite suite;

    Variant(Form form, Suite suite) {
        this.form = form;
        this.suite = suite;
    }

    /** Whether this is the plain use of its form, which is set beside the limit and must store the same bytes. */
    boolean meetsLimit() {
        return this == DIRECT || this == CHECKED || suite == Suite.HARDER;
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    boolean appliesTo(Card card) {
        return this != COMBINING || card == Card.MLX5;
    }

    Rig newRig(Card card) {
        if (suite == Suite.UD_SRQ) {
            return new Rig(card, form, 0, false, Crowd.NONE);
        }
        return new Rig(card, form, suite == Suite.HARDER ? card.mostInline : Work.INLINE_LENGTH, this == COMBINING);
    }

    List<Case> cases(Card card, Rig rig) {
        return switch (this) {
            case DIRECT, CHECKED, COMBINING -> Case.all(rig, card.typedLoops(rig));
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
            case HARDER, HARDER_CHECKED -> new HarderCases(card, rig).all();
            case UD_SRQ, UD_SRQ_CHECKED -> new UdSrqCases(UdSrqCard.of(card).orElseThrow(), form, rig).all();
            case SCALING ->
                Crowd.ALL.stream()
                        .flatMap(crowd -> Case.scaling(card, form, crowd).stream())
                        .toList();
        };
    }

    private void useOtherThings(Card card) {
        Rig other = newRig(card == Card.ERDMA ? Card.HNS : Card.ERDMA);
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
