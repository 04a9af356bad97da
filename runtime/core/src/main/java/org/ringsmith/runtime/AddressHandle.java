package org.ringsmith.runtime;

/**
 * The way to another port: the attributes of {@code struct ibv_ah_attr}, and what the kernel has resolved from them. A
 * device puts those that it needs into its requests. Applications get a handle from {@link
 * RdmaDevice#createAddressHandle}. It never changes, so threads and QPs may share it, and it equals only itself.
 */
public final class AddressHandle {
    private final int number;
    private final int pd;
    private final boolean ethernet;
    private final boolean isGlobal;
    private final int dlid;
    private final int sl;
    private final int srcPathBits;
    private final int staticRate;
    private final long dgidHigh;
    private final long dgidLow;
    private final int flowLabel;
    private final int sgidIndex;
    private final int hopLimit;
    private final int trafficClass;
    private final long dmac;
    private final int udpSport;

    private AddressHandle(Builder from) {
        number = from.number;
        pd = from.pd;
        ethernet = from.ethernet;
        isGlobal = from.isGlobal;
        dlid = from.dlid;
        sl = from.sl;
        srcPathBits = from.srcPathBits;
        staticRate = from.staticRate;
        dgidHigh = from.dgidHigh;
        dgidLow = from.dgidLow;
        flowLabel = from.flowLabel;
        sgidIndex = from.sgidIndex;
        hopLimit = from.hopLimit;
        trafficClass = from.trafficClass;
        dmac = from.dmac;
        udpSport = from.udpSport;
    }

    /** Starts a handle whose attributes are all zero, for code that drives a device itself. */
    public static Builder builder() {
        return new Builder();
    }

    /** The kernel's number for this handle. */
    public int number() {
        return number;
    }

    /** The device's number for the protection domain. */
    public int pd() {
        return pd;
    }

    /** Whether the link is Ethernet. */
    public boolean ethernet() {
        return ethernet;
    }

    /** Whether packets carry a global route header. */
    public boolean isGlobal() {
        return isGlobal;
    }

    /** The peer's local id. */
    public int dlid() {
        return dlid;
    }

    /** The service level. */
    public int sl() {
        return sl;
    }

    /** The low bits of the sender's local id. */
    public int srcPathBits() {
        return srcPathBits;
    }

    /** The limit on the rate, as an {@code enum ibv_rate}. */
    public int staticRate() {
        return staticRate;
    }

    /** The first 8 bytes of the peer's global id, as a big-endian number. */
    public long dgidHigh() {
        return dgidHigh;
    }

    /** The last 8 bytes of the peer's global id. */
    public long dgidLow() {
        return dgidLow;
    }

    /** The flow label. */
    public int flowLabel() {
        return flowLabel;
    }

    /** The index of the sender's global id in its port's table. */
    public int sgidIndex() {
        return sgidIndex;
    }

    /** The hop limit. */
    public int hopLimit() {
        return hopLimit;
    }

    /** The traffic class. */
    public int trafficClass() {
        return trafficClass;
    }

    /** The next hop's MAC address, as a big-endian number. */
    public long dmac() {
        return dmac;
    }

    /** The UDP source port of RoCE v2. */
    public int udpSport() {
        return udpSport;
    }

    /** Collects a handle's attributes. A setter throws {@link IllegalArgumentException} for a value that is too wide. */
    public static final class Builder {
        private int number;
        private int pd;
        private boolean ethernet;
        private boolean isGlobal;
        private int dlid;
        private int sl;
        private int srcPathBits;
        private int staticRate;
        private long dgidHigh;
        private long dgidLow;
        private int flowLabel;
        private int sgidIndex;
        private int hopLimit;
        private int trafficClass;
        private long dmac;
        private int udpSport;

        private Builder() {}

        /** Sets {@link AddressHandle#number()}. */
        public Builder number(int number) {
            this.number = number;
            return this;
        }

        /** Sets {@link AddressHandle#pd()}, which has 24 bits. */
        public Builder pd(int pd) {
            this.pd = (int) fitted("pd", pd, 24);
            return this;
        }

        /** Sets {@link AddressHandle#ethernet()}. */
        public Builder ethernet(boolean ethernet) {
            this.ethernet = ethernet;
            return this;
        }

        /** Sets {@link AddressHandle#isGlobal()}. */
        public Builder isGlobal(boolean isGlobal) {
            this.isGlobal = isGlobal;
            return this;
        }

        /** Sets {@link AddressHandle#dlid()}, which has 16 bits. */
        public Builder dlid(int dlid) {
            this.dlid = (int) fitted("dlid", dlid, 16);
            return this;
        }

        /** Sets {@link AddressHandle#sl()}, which has 4 bits. */
        public Builder sl(int sl) {
            this.sl = (int) fitted("sl", sl, 4);
            return this;
        }

        /** Sets {@link AddressHandle#srcPathBits()}, which has 7 bits. */
        public Builder srcPathBits(int srcPathBits) {
            this.srcPathBits = (int) fitted("srcPathBits", srcPathBits, 7);
            return this;
        }

        /** Sets {@link AddressHandle#staticRate()}, which has 8 bits. */
        public Builder staticRate(int staticRate) {
            this.staticRate = (int) fitted("staticRate", staticRate, 8);
            return this;
        }

        /** Sets {@link AddressHandle#dgidHigh()}. */
        public Builder dgidHigh(long dgidHigh) {
            this.dgidHigh = dgidHigh;
            return this;
        }

        /** Sets {@link AddressHandle#dgidLow()}. */
        public Builder dgidLow(long dgidLow) {
            this.dgidLow = dgidLow;
            return this;
        }

        /** Sets {@link AddressHandle#flowLabel()}, which has 20 bits. */
        public Builder flowLabel(int flowLabel) {
            this.flowLabel = (int) fitted("flowLabel", flowLabel, 20);
            return this;
        }

        /** Sets {@link AddressHandle#sgidIndex()}, which has 8 bits. */
        public Builder sgidIndex(int sgidIndex) {
            this.sgidIndex = (int) fitted("sgidIndex", sgidIndex, 8);
            return this;
        }

        /** Sets {@link AddressHandle#hopLimit()}, which has 8 bits. */
        public Builder hopLimit(int hopLimit) {
            this.hopLimit = (int) fitted("hopLimit", hopLimit, 8);
            return this;
        }

        /** Sets {@link AddressHandle#trafficClass()}, which has 8 bits. */
        public Builder trafficClass(int trafficClass) {
            this.trafficClass = (int) fitted("trafficClass", trafficClass, 8);
            return this;
        }

        /** Sets {@link AddressHandle#dmac()}, which has 48 bits. */
        public Builder dmac(long dmac) {
            this.dmac = fitted("dmac", dmac, 48);
            return this;
        }

        /** Sets {@link AddressHandle#udpSport()}, which has 16 bits. */
        public Builder udpSport(int udpSport) {
            this.udpSport = (int) fitted("udpSport", udpSport, 16);
            return this;
        }

        /** Makes the handle. */
        public AddressHandle build() {
            return new AddressHandle(this);
        }

        private static long fitted(String name, long value, int bits) {
            if (value >>> bits != 0) {
                throw new IllegalArgumentException(name + " has " + bits + " bits, so it cannot be " + value);
            }
            return value;
        }
    }
}
