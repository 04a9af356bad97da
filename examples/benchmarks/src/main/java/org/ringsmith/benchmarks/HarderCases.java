package org.ringsmith.benchmarks;

import static org.ringsmith.benchmarks.Work.LENGTH;
import static org.ringsmith.benchmarks.Work.LKEY;
import static org.ringsmith.benchmarks.Work.LOCAL;
import static org.ringsmith.benchmarks.Work.REMOTE;
import static org.ringsmith.benchmarks.Work.REQUESTS;
import static org.ringsmith.benchmarks.Work.RKEY;
import static org.ringsmith.benchmarks.Work.require;
import static org.ringsmith.runtime.SendFlags.SIGNALED;

import java.util.List;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.RecvQueue;
import org.ringsmith.runtime.SendQueue;

/** The oracle's harder cases, with the part of each that is not timed. */
final class HarderCases {
    private final Card card;
    private final Rig rig;
    private final Draws draws;
    private long pollSum;

    HarderCases(Card card, Rig rig) {
        this.card = card;
        this.rig = rig;
        draws = new Draws(card.mostInline);
    }

    List<Case> all() {
        HarderWork work = card.typedHarderLoops(rig, draws);
        Runnable poll = () -> require(work.sparsePoll1() == pollSum);
        return List.of(
                new Case("varying_inline_1", Case.NOTHING, work::varyingInline1, () -> reclaim(true)),
                new Case("mixed_kinds_1", Case.NOTHING, work::mixedKinds1, () -> reclaim(false)),
                new Case("sparse_poll_1", this::postAndComplete, poll, draws::nextRound));
    }

    private void reclaim(boolean allInline) {
        Draws.Round round = draws.round();
        int slots = 0;
        int last = 0;
        for (int i = 0; i < REQUESTS; i++) {
            last = card.slots(allInline ? Draws.INLINE : round.kinds[i], round.lengths[i]);
            slots += last;
        }
        rig.reclaimSends(slots, last);
        draws.nextRound();
    }

    private void postAndComplete() {
        SendQueue sq = rig.sendQueue(SendQueue.class);
        RecvQueue rq = rig.recvQueue(RecvQueue.class);
        Draws.Round round = draws.round();
        pollSum = 0;
        for (int i = 0; i < REQUESTS; i++) {
            if (round.busy[i] == 0) {
                continue;
            }
            long offset = (long) i * LENGTH;
            if (round.receives[i]) {
                require(rq.recv(i, LOCAL + offset, LENGTH, LKEY) == Post.OK);
                rq.publish();
                rig.completeReceive(0);
                pollSum += (long) i + LENGTH;
            } else {
                require(sq.rdmaWrite(i, SIGNALED, REMOTE + offset, RKEY, LOCAL + offset, LENGTH, LKEY) == Post.OK);
                sq.publish();
                rig.completeWrite();
                pollSum += i;
            }
        }
    }
}
