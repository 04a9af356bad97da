package org.ringsmith.benchmarks;

import java.util.Locale;

/**
 * The forked JVM. It answers as the limit does: {@code DEVICE VARIANT SECONDS} with times, and {@code DEVICE VARIANT rings}
 * with checksums.
 */
public final class Fork {
    private Fork() {}

    public static void main(String[] args) {
        long start = System.nanoTime();
        Card card = Card.named(args[0]).orElseThrow();
        Variant variant = Variant.valueOf(args[1].toUpperCase(Locale.ROOT));
        Rig rig = variant.newRig(card);
        if (args[2].equals("rings")) {
            variant.cases(card, rig).forEach(each -> printRings(each, rig));
        } else {
            new Sampler(variant.cases(card, rig)).print(start + (long) (Double.parseDouble(args[2]) * 1e9));
        }
    }

    private static void printRings(Case checked, Rig rig) {
        long sum = 0;
        for (int round = 0; round < Sampler.ROUNDS; round++) {
            checked.runOnce();
            sum = rig.checksum(sum);
        }
        System.out.println(checked.name() + " " + Long.toHexString(sum));
    }
}
