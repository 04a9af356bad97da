package org.ringsmith.runtime;

import org.jspecify.annotations.Nullable;

/** The kinds of send request, with the names and values of {@code enum ibv_wr_opcode}. */
public enum WrOpcode {
    RDMA_WRITE(0),
    RDMA_WRITE_WITH_IMM(1),
    SEND(2),
    SEND_WITH_IMM(3),
    RDMA_READ(4),
    ATOMIC_CMP_AND_SWP(5),
    ATOMIC_FETCH_AND_ADD(6),
    LOCAL_INV(7),
    BIND_MW(8),
    SEND_WITH_INV(9),
    TSO(10),
    DRIVER1(11),
    ATOMIC_WRITE(15);

    private static final @Nullable WrOpcode[] BY_CODE = new WrOpcode[ATOMIC_WRITE.code + 1];

    static {
        for (WrOpcode value : values()) {
            BY_CODE[value.code] = value;
        }
    }

    private final int code;

    WrOpcode(int code) {
        this.code = code;
    }

    /** The number that stands for it. */
    public int code() {
        return code;
    }

    /** The constant with that code, or null if there is none. */
    public static @Nullable WrOpcode of(int code) {
        return code >= 0 && code < BY_CODE.length ? BY_CODE[code] : null;
    }
}
