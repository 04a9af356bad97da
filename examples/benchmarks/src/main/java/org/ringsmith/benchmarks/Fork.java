package org.ringsmith.benchmarks;

import java.util.Locale;

/** The forked JVM. It answers as the limit does: {@code DEVICE VARIANT SAMPLES} with times, {@code DEVICE rings} with checksums. */
public final class Fork {
    private Fork() {}

    public static void main(String[] args) {
        Card card = Card.named(args[0]).orElseThrow();
        if (args[1].equals("rings")) {
            Rig rig = new Rig(card, false);
            for (Case each : Case.all(rig, card.typedLoops(rig))) {
                each.runOnce();
                System.out.println(each.name() + " " + rig.checksum());
            }
            return;
        }
        Sampler sampler =
                new Sampler(Variant.valueOf(args[1].toUpperCase(Locale.ROOT)).cases(card));
        sampler.warmUp();
        sampler.print(Integer.parseInt(args[2]));
    }
}
