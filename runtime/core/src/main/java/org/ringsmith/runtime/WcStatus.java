package org.ringsmith.runtime;

import org.jspecify.annotations.Nullable;

/** How a request ended, with the names and values of {@code enum ibv_wc_status}, in their order. */
public enum WcStatus {
    SUCCESS,
    LOC_LEN_ERR,
    LOC_QP_OP_ERR,
    LOC_EEC_OP_ERR,
    LOC_PROT_ERR,
    WR_FLUSH_ERR,
    MW_BIND_ERR,
    BAD_RESP_ERR,
    LOC_ACCESS_ERR,
    REM_INV_REQ_ERR,
    REM_ACCESS_ERR,
    REM_OP_ERR,
    RETRY_EXC_ERR,
    RNR_RETRY_EXC_ERR,
    LOC_RDD_VIOL_ERR,
    REM_INV_RD_REQ_ERR,
    REM_ABORT_ERR,
    INV_EECN_ERR,
    INV_EEC_STATE_ERR,
    FATAL_ERR,
    RESP_TIMEOUT_ERR,
    GENERAL_ERR,
    TM_ERR,
    TM_RNDV_INCOMPLETE;

    private static final WcStatus[] BY_CODE = values();

    /** The number that stands for it. */
    @SuppressWarnings("EnumOrdinal") // The compiler folds a constant's ordinal, but not a field of ours.
    public int code() {
        return ordinal();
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
