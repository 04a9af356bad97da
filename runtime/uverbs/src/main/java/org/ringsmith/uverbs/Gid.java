package org.ringsmith.uverbs;

import java.util.HexFormat;

/**
 * One of a port's global addresses.
 *
 * @param index its place in the port's table
 * @param high its first 8 bytes, as a big-endian number
 * @param low the other 8
 * @param roceV2 whether it is an IP address, with packets in UDP
 */
public record Gid(int index, long high, long low, boolean roceV2) {

    /** Whether it stands for an IPv4 address. */
    public boolean isIpv4() {
        return high == 0 && low >>> 32 == 0xffff;
    }

    /** Whether it lies in {@code fe80::/64}, which no router forwards. */
    public boolean isLinkLocal() {
        return high == 0xfe80L << 48;
    }

    /** The index, and the address as sysfs shows it. */
    @Override
    public String toString() {
        String hex = HexFormat.of().toHexDigits(high) + HexFormat.of().toHexDigits(low);
        return "GID " + index + " (" + hex.replaceAll("(.{4})(?!$)", "$1:") + ")";
    }
}
