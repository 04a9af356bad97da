package org.ringsmith.benchmarks;

import java.util.List;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.RecvQueue;

/** What is timed, and what is done before and after it. */
record Case(String name, Runnable before, Runnable timed, Runnable after) {
    static final Runnable NOTHING = () -> {};

    /** The oracle's eight. */
    static List<Case> all(Rig rig, Work work) {
        Runnable drain = () -> {
            rig.completeReceives();
            work.poll32();
        };
        Runnable fill = () -> {
            work.recv32();
            rig.completeReceives();
        };
        return List.of(
                new Case("write_1", NOTHING, work::write1, rig::reclaimSends),
                new Case("write_32", NOTHING, work::write32, rig::reclaimSends),
                new Case("inline_send_1", NOTHING, work::inlineSend1, rig::reclaimSends),
                new Case("cas_1", NOTHING, work::cas1, rig::reclaimSends),
                new Case("recv_1", NOTHING, work::recv1, drain),
                new Case("recv_32", NOTHING, work::recv32, drain),
                new Case("poll_1", fill, work::poll1, NOTHING),
                new Case("poll_32", fill, work::poll32, NOTHING));
    }

    /** Receives that go to the QPs in turn, one a call, and the polls for them. */
    static List<Case> scaling(Card card, Form form, Crowd crowd) {
        Rig rig = new Rig(card, form, Work.INLINE_LENGTH, false, crowd);
        RecvQueue[] queues = rig.busyRecvQueues();
        Work work = new Loops(rig);
        Runnable post = () -> postInTurn(queues);
        Runnable drain = () -> {
            rig.completeReceives();
            work.poll1();
        };
        Runnable fill = () -> {
            post.run();
            rig.completeReceives();
        };
        return List.of(
                new Case(crowd.caseName("recv_1"), NOTHING, post, drain),
                new Case(crowd.caseName("poll_1"), fill, work::poll1, NOTHING));
    }

    private static void postInTurn(RecvQueue[] queues) {
        int turn = 0;
        for (int i = 0; i < Work.REQUESTS; i++) {
            RecvQueue rq = queues[turn];
            turn = turn + 1 == queues.length ? 0 : turn + 1;
            Work.require(rq.recv(i, Work.LOCAL + (long) i * Work.LENGTH, Work.LENGTH, Work.LKEY) == Post.OK);
            rq.publish();
        }
    }

    void runOnce() {
        before.run();
        timed.run();
        after.run();
    }
}
