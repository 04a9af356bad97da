package org.ringsmith.devices.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.ringsmith.runtime.WcStatus.SUCCESS;
import static org.ringsmith.runtime.WcStatus.WR_FLUSH_ERR;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.ringsmith.devices.conformance.Card.Outcome;
import org.ringsmith.devices.conformance.Polling.Done;
import org.ringsmith.runtime.Backoff;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.SendFlags;

/** The completions that the runtime makes up where a device does not flush. */
@ParameterizedClass
@MethodSource("devicesThatDoNotFlush")
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FlushTest {
    private final Polling way;
    private final Rig rig;
    private final Rig.Qp qp;

    FlushTest(Card card, Polling way) {
        this.way = way;
        rig = new Rig(card);
        qp = rig.qp(5);
    }

    static Stream<Arguments> devicesThatDoNotFlush() {
        return PollingTest.everyDeviceAndWay().filter(each -> ((Card) each.get()[0]).flushesInSoftware());
    }

    @Test
    void realEntriesComeFirstThenReceivesThenSends() {
        Rig.Qp other = rig.qp(6);
        Posting.LIST.post(
                qp,
                Wr.send(0, 8),
                Wr.send(1, 8).withFlags(0),
                Wr.send(2, 8),
                Wr.send(3, 8).withFlags(0));
        Posting.LIST.postReceives(qp, Wr.sends(10, 14));
        Posting.LIST.post(other, Wr.sends(20, 22));
        qp.sent(0);
        qp.received(Outcome.SUCCESS, 8);
        other.sent(0);

        qp.pair.noteError();
        qp.pair.noteError();

        List<Done> all = way.drain(rig.cq);
        boolean unsignaledToo = rig.card.flushesUnsignaledSends();
        assertThat(all.stream().map(Done::id).filter(id -> id < 10))
                .isEqualTo(unsignaledToo ? ids(4) : List.of(0L, 2L));
        assertThat(all)
                .filteredOn(done -> done.id() != 1 && done.id() != 3)
                .extracting(Done::id, Done::qpn, Done::status)
                .containsExactly(
                        tuple(0L, 5, SUCCESS),
                        tuple(10L, 5, SUCCESS),
                        tuple(20L, 6, SUCCESS),
                        tuple(11L, 5, WR_FLUSH_ERR),
                        tuple(12L, 5, WR_FLUSH_ERR),
                        tuple(13L, 5, WR_FLUSH_ERR),
                        tuple(2L, 5, WR_FLUSH_ERR));
        assertThat(way.ids(rig.cq)).isEmpty();
    }

    @Test
    void requestsPostedLaterAreFlushedTooAndGiveTheirRoomBack() {
        qp.pair.noteError();
        for (Posting form : Posting.values()) {
            Map<String, String> doorbells = rig.shared.doorbells();
            form.post(qp, Wr.sends(0, 64).stream().map(wr -> wr.withFlags(0)).toList());
            assertThat(way.ids(rig.cq)).isEqualTo(ids(rig.card.flushesUnsignaledSends() ? 64 : 0));

            int receives = rig.card.recvCapacity();
            form.postReceives(qp, Wr.sends(0, receives));
            form.post(qp, Wr.sends(receives, receives + 64));
            assertThat(way.ids(rig.cq)).isEqualTo(ids(receives + 64));
            assertThat(rig.shared.doorbells()).isEqualTo(doorbells);
        }
    }

    @Test
    void onlyWhatWasPublishedIsFlushed() {
        Posting.LIST.post(qp, Wr.sends(0, 1));
        qp.sq.send(98, SendFlags.SIGNALED, 1, 8, 1);
        qp.rq.recv(99, 1, 8, 1);
        qp.pair.noteError();
        assertThat(way.ids(rig.cq)).containsExactly(0L);

        qp.sq.abort();
        qp.rq.abort();
        assertThat(way.ids(rig.cq)).isEmpty();

        Posting.BUILDER.offer(qp, List.of(Wr.send(1, 8), Wr.bad(2)));
        assertThat(way.ids(rig.cq)).containsExactly(1L);
    }

    @Test
    void signalAllFlushesEverySend() {
        Rig all = new Rig(rig.card, Map.of("sig_all", 1L));
        Rig.Qp signaling = all.qp(5);
        Posting.LIST.post(signaling, Wr.send(0, 8).withFlags(0), Wr.send(1, 8).withFlags(0));

        signaling.pair.noteError();

        assertThat(way.ids(all.cq)).containsExactly(0L, 1L);
    }

    @Test
    void aLateEntryForAFlushedRequestDoesNotReportItAgain() {
        Posting.LIST.post(qp, Wr.sends(0, 2));
        qp.pair.noteError();
        assertThat(way.ids(rig.cq)).containsExactly(0L, 1L);

        qp.sent(1);

        assertThat(way.ids(rig.cq)).isEmpty();
    }

    @Test
    void aRemovedQpOwesNothing() {
        Posting.LIST.post(qp, Wr.sends(0, 2));
        qp.pair.noteError();

        rig.cq.remove(5);
        Posting.LIST.post(rig.qp(5), Wr.sends(2, 4));

        assertThat(way.ids(rig.cq)).isEmpty();
    }

    @Test
    void noneIsLostOrDoubledWhileAnotherThreadPosts() {
        int total = 5_000;
        Runnable post = () -> {
            for (int id = 0; id < total; id++) {
                if (id == 10) {
                    qp.pair.noteError();
                }
                for (long attempt = 0; qp.sq.send(id, SendFlags.SIGNALED, 1, 8, 1) == Post.FULL; attempt++) {
                    Backoff.DEFAULT.idle(attempt);
                }
                qp.sq.publish();
                qp.sq.send(-1, SendFlags.SIGNALED, 1, 8, 1);
                qp.sq.abort();
            }
        };
        CompletableFuture<Void> poster = CompletableFuture.runAsync(post, Thread::startVirtualThread);

        List<Long> flushed = new ArrayList<>();
        long attempt = 0;
        while (!poster.isDone()) {
            attempt = flushed.addAll(way.ids(rig.cq)) ? 0 : attempt + 1;
            Backoff.DEFAULT.idle(attempt);
        }
        poster.join();
        flushed.addAll(way.ids(rig.cq));

        assertThat(flushed).isEqualTo(ids(total));
    }

    private static List<Long> ids(int count) {
        return LongStream.range(0, count).boxed().toList();
    }
}
