package org.ringsmith.benchmarks;

import static org.ringsmith.benchmarks.Work.LENGTH;
import static org.ringsmith.benchmarks.Work.LKEY;
import static org.ringsmith.benchmarks.Work.LOCAL;
import static org.ringsmith.benchmarks.Work.REQUESTS;
import static org.ringsmith.benchmarks.Work.require;
import static org.ringsmith.runtime.SendFlags.SIGNALED;

import org.ringsmith.runtime.Destination;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.SendQueue;
import org.ringsmith.runtime.SharedRecvQueue;

/** Datagrams and shared receives. What is timed is the build's copy for each device, which names its generated classes. */
final class UdSrqLoops implements UdSrqWork {
    private final SendQueue datagrams;
    private final SharedRecvQueue shared;
    private final Destination[] destinations;

    UdSrqLoops(UdSrqCases cases) {
        datagrams = cases.datagramQueue(SendQueue.class);
        shared = cases.sharedQueue(SharedRecvQueue.class);
        destinations = cases.destinations();
    }

    @Override
    public void udSend1() {
        SendQueue sq = datagrams;
        Destination[] to = destinations;
        for (int i = 0; i < REQUESTS; i++) {
            require(sq.sendTo(i, SIGNALED, to[i], LOCAL + (long) i * LENGTH, LENGTH, LKEY) == Post.OK);
            sq.publish();
        }
    }

    @Override
    public void srqRecv1() {
        SharedRecvQueue srq = shared;
        for (int i = 0; i < REQUESTS; i++) {
            require(srq.recv(i, LOCAL + (long) i * LENGTH, LENGTH, LKEY) == Post.OK);
            srq.publish();
        }
    }
}
