package org.ringsmith.runtime;

/**
 * Where a QP is, for its peer. Applications exchange these by other means, such as TCP.
 *
 * @param lid the port's local id; 0 on Ethernet
 * @param qpNum the QP's number
 * @param psn the sequence number of the first packet that it sends
 * @param gidHigh the first 8 bytes of the port's global id, as a big-endian number
 * @param gidLow the other 8
 */
public record QpAddress(int lid, int qpNum, int psn, long gidHigh, long gidLow) {}
