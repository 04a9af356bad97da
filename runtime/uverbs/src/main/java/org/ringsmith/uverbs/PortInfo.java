package org.ringsmith.uverbs;

/**
 * A port, as it was when it was queried.
 *
 * @param number from 1
 * @param active whether it can carry traffic
 * @param ethernet false for InfiniBand
 * @param lid its local id; 0 on Ethernet
 * @param mtu the most bytes of payload in a packet
 */
public record PortInfo(int number, boolean active, boolean ethernet, int lid, int mtu) {}
