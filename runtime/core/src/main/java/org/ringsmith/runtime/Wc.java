package org.ringsmith.runtime;

import java.util.Objects;

/** One completion of a {@link WcList}. The accessors are those of {@link CompletionQueue}. */
public final class Wc {
    private static final int SOURCE = 1;
    private static final int MEMBERS = 2;

    private long wrId;
    private long timestamp;
    private int qpNum;
    private int status;
    private int vendorErr;
    private int opcode;
    private int byteLen;
    private int flags;
    private int imm;
    private int invalidatedRkey;
    private int srcQp;
    private int sl;
    private int slid;
    private final NamedNumbers members = new NamedNumbers();
    // One field, so that a completion without any of these pays one store.
    private int given;

    Wc() {}

    /** Sets what every completion has. The status is a {@link WcStatus#code()}. */
    public void setOutcome(long wrId, int qpNum, int status, int vendorErr) {
        this.wrId = wrId;
        this.qpNum = qpNum;
        this.status = status;
        this.vendorErr = vendorErr;
    }

    /** Sets the details, and forgets the source and the added members. The opcode is a {@link WcOpcode#code()}. */
    public void setDetails(int opcode, int byteLen, int flags, int imm, int invalidatedRkey, long timestamp) {
        this.opcode = opcode;
        this.byteLen = byteLen;
        this.flags = flags;
        this.imm = imm;
        this.invalidatedRkey = invalidatedRkey;
        this.timestamp = timestamp;
        this.given = 0;
    }

    /** Sets where a datagram came from, after {@link #setDetails}. */
    public void setSource(int srcQp, int sl, int slid) {
        this.srcQp = srcQp;
        this.sl = sl;
        this.slid = slid;
        given |= SOURCE;
    }

    /** Sets a member that the device's description adds, after {@link #setDetails}. */
    public void addMember(String name, long value) {
        if ((given & MEMBERS) == 0) {
            members.clear();
            given |= MEMBERS;
        }
        members.put(name, value);
    }

    /** The id that the request was posted with. */
    public long wrId() {
        return wrId;
    }

    /** The number of the request's QP. */
    public int qpNum() {
        return qpNum;
    }

    /** How the request ended. */
    public WcStatus status() {
        return Objects.requireNonNull(WcStatus.of(status));
    }

    /** The device's own error code. */
    public int vendorErr() {
        return vendorErr;
    }

    /** What was done. */
    public WcOpcode opcode() {
        return Objects.requireNonNull(WcOpcode.of(opcode));
    }

    /** The unsigned number of bytes received or read. */
    public int byteLen() {
        return byteLen;
    }

    /** The {@link WcFlags}. */
    public int flags() {
        return flags;
    }

    /** The immediate, as the number whose big-endian bytes were on the wire; 0 without one. */
    public int imm() {
        return imm;
    }

    /** The key that the message invalidated; 0 without one. */
    public int invalidatedRkey() {
        return invalidatedRkey;
    }

    /** The device's clock at completion; 0 if it gives none. */
    public long timestamp() {
        return timestamp;
    }

    /** The number of the QP that sent a received datagram; 0 if the device gives none. */
    public int srcQp() {
        return (given & SOURCE) == 0 ? 0 : srcQp;
    }

    /** The service level of a received datagram; 0 if the device gives none. */
    public int sl() {
        return (given & SOURCE) == 0 ? 0 : sl;
    }

    /** The local id of the port that sent a received datagram; 0 on Ethernet, or if the device gives none. */
    public int slid() {
        return (given & SOURCE) == 0 ? 0 : slid;
    }

    /** See {@link CompletionQueue#member}. */
    public long member(String name) {
        int index = (given & MEMBERS) == 0 ? -1 : members.indexOf(name);
        if (index < 0) {
            throw noMember(name);
        }
        return members.number(index);
    }

    static IllegalArgumentException noMember(String name) {
        return new IllegalArgumentException("this device adds no member '" + name + "' to its completions");
    }

    @Override
    public String toString() {
        String what = status() == WcStatus.SUCCESS
                ? opcode() + " of " + Integer.toUnsignedString(byteLen) + " bytes"
                : status() + ", vendor error 0x" + Integer.toHexString(vendorErr);
        return "request " + Long.toUnsignedString(wrId) + " on QP " + Integer.toUnsignedString(qpNum) + ": " + what;
    }
}
