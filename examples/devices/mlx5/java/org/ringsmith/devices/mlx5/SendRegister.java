package org.ringsmith.devices.mlx5;

import java.util.HashMap;
import java.util.Map;

/**
 * An adopted QP's use of its doorbell register. When libibverbs runs out of BlueFlame registers, it gives one to several
 * QPs, and copies requests to it under a lock that nobody else can take. Two copies at once would mix their bytes, so
 * only a QP that finds its register unused pushes whole requests; the others ring with 8 bytes.
 */
final class SendRegister {
    /** How many adopted QPs use each register. */
    private static final Map<Long, Integer> USERS = new HashMap<>();

    private final long address;
    private final int half;
    private final boolean pushes;

    /** Counts as a user until it is released. A half is 0 bytes long if the register has no BlueFlame. */
    SendRegister(long address, int half) {
        this.address = address;
        this.half = half;
        String shutUp = System.getenv("MLX5_SHUT_UP_BF");
        synchronized (USERS) {
            boolean first = USERS.merge(address, 1, Integer::sum) == 1;
            this.pushes = first && half != 0 && (shutUp == null || shutUp.equals("0"));
        }
    }

    long address() {
        return address;
    }

    long byteSize() {
        return Math.max(SendDoorbell.SIZE, 2L * half);
    }

    boolean pushes() {
        return pushes;
    }

    Map<String, Long> settings() {
        return Map.of("bf_size", (long) half, "blueflame", pushes ? 1L : 0L);
    }

    void release() {
        synchronized (USERS) {
            USERS.computeIfPresent(address, (_, users) -> users == 1 ? null : users - 1);
        }
    }
}
