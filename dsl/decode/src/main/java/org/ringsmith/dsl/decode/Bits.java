package org.ringsmith.dsl.decode;

import java.math.BigInteger;
import org.ringsmith.dsl.model.Field;

/** Reads fields out of an entry's bytes. */
final class Bits {
    private Bits() {}

    static BigInteger raw(Field field, byte[] bytes) {
        return raw(field, 0, bytes);
    }

    static BigInteger raw(Field field, int element, byte[] bytes) {
        int length = (field.bits() + 7) / 8;
        byte[] magnitude = new byte[length];
        for (int bit = 0; bit < field.bits(); bit++) {
            if (isSet(bytes, field.memoryBit(element * field.bits() + bit))) {
                magnitude[length - 1 - bit / 8] |= (byte) (1 << (bit % 8));
            }
        }
        return new BigInteger(1, magnitude);
    }

    static BigInteger value(Field field, BigInteger raw) {
        Field.Encoding encoding = field.encoding();
        boolean negative = encoding.signed() && raw.testBit(field.bits() - 1);
        BigInteger number = negative ? raw.subtract(BigInteger.ONE.shiftLeft(field.bits())) : raw;
        return number.multiply(BigInteger.valueOf(encoding.scale())).add(BigInteger.valueOf(encoding.bias()));
    }

    static boolean isSet(byte[] bytes, long memoryBit) {
        return ((bytes[(int) (memoryBit / 8)] >> (memoryBit % 8)) & 1) != 0;
    }
}
