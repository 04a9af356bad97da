package org.ringsmith.generator.c;

import java.nio.ByteOrder;

/** Where a header is meant to be compiled. */
public enum Flavor {
    /** With the C library's types. */
    USER,
    /** With Linux's types, and its byte-order annotations for sparse. */
    KERNEL;

    String integer(boolean signed, int bits) {
        return this == USER ? (signed ? "int" : "uint") + bits + "_t" : (signed ? "__s" : "__u") + bits;
    }

    /** The type of a word as it lies in memory. */
    String word(int bits, ByteOrder order) {
        if (this == USER || bits == Byte.SIZE) {
            return integer(false, bits);
        }
        return (order.equals(ByteOrder.BIG_ENDIAN) ? "__be" : "__le") + bits;
    }

    String includes() {
        return this == USER ? """
                #include <assert.h>
                #include <stdbool.h>
                #include <stddef.h>
                #include <stdint.h>
                """ : """
                #include <linux/types.h>
                #include <asm/byteorder.h>
                #ifdef __KERNEL__
                #include <linux/build_bug.h>
                #include <linux/stddef.h>
                #else
                #include <assert.h>
                #include <stdbool.h>
                #include <stddef.h>
                #endif
                """;
    }
}
