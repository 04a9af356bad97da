package org.ringsmith.runtime;

import org.jspecify.annotations.Nullable;

/** What a completed request did, with the names and values of {@code enum ibv_wc_opcode}. */
public enum WcOpcode {
    SEND(0),
    RDMA_WRITE(1),
    RDMA_READ(2),
    COMP_SWAP(3),
    FETCH_ADD(4),
    BIND_MW(5),
    LOCAL_INV(6),
    TSO(7),
    ATOMIC_WRITE(9),
    /** The kernel's fast registration. {@code verbs.h} lacks it, so the code is one that it leaves free. */
    REG_MR(127),
    RECV(128),
    RECV_RDMA_WITH_IMM(129),
    TM_ADD(130),
    TM_DEL(131),
    TM_SYNC(132),
    TM_RECV(133),
    TM_NO_TAG(134),
    DRIVER1(135),
    DRIVER2(136),
    DRIVER3(137);

    private static final @Nullable WcOpcode[] BY_CODE = new WcOpcode[DRIVER3.code + 1];

    static {
        for (WcOpcode value : values()) {
            BY_CODE[value.code] = value;
        }
    }

    private final int code;

    WcOpcode(int code) {
        this.code = code;
    }

    /** The number that stands for it. */
    public int code() {
        return code;
    }

    /** The constant with that code, or null if there is none. */
    public static @Nullable WcOpcode of(int code) {
        return code >= 0 && code < BY_CODE.length ? BY_CODE[code] : null;
    }
}
