package org.ringsmith.runtime;

import org.jspecify.annotations.Nullable;

/** How a request ended, with the names and values of {@code enum ibv_wc_status}. */
public enum WcStatus {
    SUCCESS(0),
    LOC_LEN_ERR(1),
    LOC_QP_OP_ERR(2),
    LOC_EEC_OP_ERR(3),
    LOC_PROT_ERR(4),
    WR_FLUSH_ERR(5),
    MW_BIND_ERR(6),
    BAD_RESP_ERR(7),
    LOC_ACCESS_ERR(8),
    REM_INV_REQ_ERR(9),
    REM_ACCESS_ERR(10),
    REM_OP_ERR(11),
    RETRY_EXC_ERR(12),
    RNR_RETRY_EXC_ERR(13),
    LOC_RDD_VIOL_ERR(14),
    REM_INV_RD_REQ_ERR(15),
    REM_ABORT_ERR(16),
    INV_EECN_ERR(17),
    INV_EEC_STATE_ERR(18),
    FATAL_ERR(19),
    RESP_TIMEOUT_ERR(20),
    GENERAL_ERR(21),
    TM_ERR(22),
    TM_RNDV_INCOMPLETE(23);

    private static final @Nullable WcStatus[] BY_CODE = new WcStatus[TM_RNDV_INCOMPLETE.code + 1];

    static {
        for (WcStatus value : values()) {
            BY_CODE[value.code] = value;
        }
    }

    private final int code;

    WcStatus(int code) {
        this.code = code;
    }

    /** The number that stands for it. */
    public int code() {
        return code;
    }

    /** The constant with that code, or null if there is none. */
    public static @Nullable WcStatus of(int code) {
        // As a constant, the usual answer lets the compiler drop the caller's test of it.
        if (code == 0) {
            return SUCCESS;
        }
        return code >= 0 && code < BY_CODE.length ? BY_CODE[code] : null;
    }
}
