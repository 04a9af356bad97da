package org.ringsmith.benchmarks;

/** The oracle's work for a datagram QP and a shared receive queue: one round of each case. */
interface UdSrqWork {
    void udSend1();

    void srqRecv1();
}
