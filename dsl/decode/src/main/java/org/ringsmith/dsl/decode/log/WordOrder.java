package org.ringsmith.dsl.decode.log;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * How the words of a dump lie in memory.
 *
 * @param assumption for the user, or empty if the order is certain or does not matter
 */
public record WordOrder(ByteOrder order, String assumption) {
    /** {@code own} is the order of the subject's words, and {@code fits} tells whether bytes agree with the description in every way. */
    public static WordOrder of(Dump dump, String subject, ByteOrder own, Predicate<byte[]> fits) {
        if (dump.wordSize() == 1 || Arrays.equals(dump.bytes(BIG_ENDIAN), dump.bytes(LITTLE_ENDIAN))) {
            return new WordOrder(BIG_ENDIAN, "");
        }
        Optional<ByteOrder> proven = dump.order(Row::proven);
        if (proven.isPresent()) {
            return new WordOrder(proven.get(), "");
        }
        Optional<ByteOrder> customary = dump.order(Row::customary);
        if (customary.isPresent()) {
            return assumed(dump, customary.get(), "as is usual for this form of dump");
        }
        boolean typed = dump.pieces().size() == 1
                && !dump.first().prefixed()
                && !dump.first().hasOffset();
        // Drivers print the values of words, so the digits follow the device's order.
        ByteOrder usual = typed ? BIG_ENDIAN : own;
        if (!fits.test(dump.bytes(usual)) && fits.test(dump.bytes(opposite(usual)))) {
            return assumed(dump, opposite(usual), "as only that fits " + subject);
        }
        return assumed(dump, usual, typed ? "as for plain hex" : "like the words of " + subject);
    }

    private static WordOrder assumed(Dump dump, ByteOrder order, String reason) {
        String reading = order.equals(BIG_ENDIAN) ? "big-endian (bytes as written)" : "little-endian (bytes reversed)";
        return new WordOrder(
                order,
                "Assumed %d-bit words are %s, %s; --word-order %s reads them the other way."
                        .formatted(8 * dump.wordSize(), reading, reason, order.equals(BIG_ENDIAN) ? "le" : "be"));
    }

    private static ByteOrder opposite(ByteOrder order) {
        return order.equals(BIG_ENDIAN) ? LITTLE_ENDIAN : BIG_ENDIAN;
    }
}
