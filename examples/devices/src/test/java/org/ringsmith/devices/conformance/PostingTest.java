package org.ringsmith.devices.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.ringsmith.devices.conformance.Card.Outcome;
import org.ringsmith.devices.conformance.Posting.Result;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.SendBuilder;

/** What posting promises on every device, in every form. */
@ParameterizedClass
@MethodSource("everyDeviceAndForm")
class PostingTest {
    private final Card card;
    private final Posting form;
    private final Rig rig;
    private final Rig.Qp qp;

    PostingTest(Card card, Posting form) {
        this.card = card;
        this.form = form;
        rig = new Rig(card);
        qp = rig.qp(5);
    }

    static Stream<Arguments> everyDeviceAndForm() {
        return Arrays.stream(Card.values())
                .flatMap(card -> Arrays.stream(Posting.values()).map(form -> Arguments.of(card, form)));
    }

    @Test
    void theWholeCapacityCanBeUsedAndOneCompletionFreesIt() {
        int capacity = card.sendCapacity;
        for (int first = 0; first < 3 * capacity; first += capacity) {
            int end = first + capacity;
            form.post(
                    qp,
                    Wr.sends(first, end - 2).stream().map(wr -> wr.withFlags(0)).toList());

            assertThat(form.offer(qp, Wr.sends(end - 2, end + 3))).isEqualTo(new Result(2, Post.FULL));

            qp.sent(end - 1);
            assertThat(Polling.LAZY.ids(rig.cq))
                    .hasSize(card.coalesces() ? 2 : 1)
                    .endsWith(end - 1L);
        }
    }

    @Test
    void aFullReceiveRingTakesOneMoreForEachCompletion() {
        int capacity = card.recvCapacity();
        assertThat(form.offerReceives(qp, Wr.sends(0, 100))).isEqualTo(new Result(capacity, Post.FULL));

        qp.received(Outcome.SUCCESS, 8);

        assertThat(Polling.BULK.ids(rig.cq)).containsExactly(0L);
        assertThat(form.offerReceives(qp, Wr.sends(100, 103))).isEqualTo(new Result(1, Post.FULL));
    }

    @Test
    void aBadRequestLeavesWhatTheGoodOneAloneWouldHave() {
        Rig.Qp twin = new Rig(card).qp(5);
        Posting.DIRECT.post(twin, Wr.send(1, 300));
        Posting.DIRECT.postReceives(twin, List.of(Wr.send(1, 300)));
        List<Wr> wrs = List.of(Wr.send(1, 300), Wr.bad(2));

        assertThat(form.offer(qp, wrs)).isEqualTo(new Result(1, Post.INVALID));
        assertThat(form.offerReceives(qp, wrs)).isEqualTo(new Result(1, Post.INVALID));

        assertThat(qp.shared.doorbells()).isEqualTo(twin.shared.doorbells());
        assertThat(qp.shared.snapshot(true)).isEqualTo(twin.shared.snapshot(true));
    }

    @Test
    void anEmptyBatchRingsNothing() {
        form.post(qp, Wr.sends(0, 2));
        form.postReceives(qp, Wr.sends(0, 2));
        qp.shared.doorbells().keySet().forEach(name -> qp.shared.segment(name).fill((byte) 0));
        Map<String, String> silent = qp.shared.doorbells();

        form.post(qp, List.of());
        form.offer(qp, List.of(Wr.bad(2)));
        form.offerReceives(qp, List.of(Wr.bad(2)));

        assertThat(qp.shared.doorbells()).isEqualTo(silent);
    }

    @Test
    void anAbortedBatchLeavesNoTrace() {
        Rig.Qp twin = new Rig(card).qp(5);
        List<Wr> wrs = List.of(Wr.send(1, 8), Wr.send(2, 5, 11, 2), Wr.send(3).inline("0102", "03"));
        Posting.DIRECT.post(twin, wrs);
        try (SendBuilder builder = qp.sq.newBuilder().start()) {
            for (int i = 0; i < 3; i++) {
                builder.send(99, 0).sge(1, 1, 1).sge(2, 2, 2).sge(3, 3, 3);
            }
        }

        form.post(qp, wrs);
        qp.sent(0);

        twin.event(false, 0, Outcome.SUCCESS, 0);
        assertThat(qp.shared.doorbells()).isEqualTo(twin.shared.doorbells());
        assertThat(Polling.LAZY.ids(rig.cq)).containsExactly(1L);
    }

    @Test
    void aFailedRequestIsReportedEvenIfUnsignaled() {
        form.post(qp, Wr.send(7, 8).withFlags(0), Wr.send(8, 8).withFlags(0));

        if (card.coalesces()) {
            qp.sent(0);
        }
        qp.sent(1, Outcome.FAILURE);

        assertThat(Polling.BULK.drain(rig.cq)).singleElement().satisfies(done -> {
            assertThat(done.id()).isEqualTo(8);
            assertThat(done.details()).isNull();
        });
    }
}
