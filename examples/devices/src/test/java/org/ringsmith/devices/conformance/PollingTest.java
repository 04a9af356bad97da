package org.ringsmith.devices.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.ringsmith.devices.conformance.Card.Outcome;
import org.ringsmith.devices.conformance.Polling.Details;
import org.ringsmith.devices.conformance.Polling.Done;
import org.ringsmith.runtime.MalformedCompletionException;
import org.ringsmith.runtime.SendFlags;
import org.ringsmith.runtime.WcFlags;
import org.ringsmith.runtime.WcOpcode;
import org.ringsmith.runtime.WcStatus;

/** What polling promises on every device, lazily and in bulk. */
@ParameterizedClass
@MethodSource("everyDeviceAndWay")
class PollingTest {
    private final Card card;
    private final Polling way;
    private final Rig rig;
    private final Rig.Qp qp;

    PollingTest(Card card, Polling way) {
        this.card = card;
        this.way = way;
        rig = new Rig(card);
        qp = rig.qp(5);
    }

    static Stream<Arguments> everyDeviceAndWay() {
        return Arrays.stream(Card.values())
                .flatMap(card -> Arrays.stream(Polling.values()).map(way -> Arguments.of(card, way)));
    }

    @Test
    void nothingCarriesOverFromOneResultToTheNext() {
        Posting.LIST.postReceives(qp, Wr.sends(1, 4));
        List<Done> all = new ArrayList<>();
        for (Outcome outcome : List.of(Outcome.WITH_IMM, Outcome.SUCCESS, Outcome.FAILURE)) {
            qp.received(outcome, 0x01020304);
            way.drain(rig.cq, all::add);
        }

        assertThat(all)
                .extracting(Done::id, Done::qpn, Done::details)
                .containsExactly(
                        tuple(1L, 5, new Details(WcOpcode.RECV, 0x01020304, WcFlags.WITH_IMM, Card.IMM, 0, 0)),
                        tuple(2L, 5, new Details(WcOpcode.RECV, 0x01020304, 0, 0, 0, 0)),
                        tuple(3L, 5, null));
    }

    @Test
    void anEmptyPollMovesNothing() {
        Posting.LIST.post(qp, Wr.sends(0, 2));
        qp.sent(0);
        assertThat(way.ids(rig.cq)).containsExactly(0L);
        Map<String, String> doorbells = rig.shared.doorbells();

        assertThat(way.ids(rig.cq)).isEmpty();

        assertThat(rig.shared.doorbells()).isEqualTo(doorbells);
        qp.sent(1);
        assertThat(way.ids(rig.cq)).containsExactly(1L);
    }

    @Test
    void manyQpsShareACq() {
        // Numbers that are alike in their low bits, for a table that hashes badly.
        List<Rig.Qp> qps =
                LongStream.range(0, 15).mapToObj(i -> rig.qp(64 * (int) i)).toList();
        for (Rig.Qp each : qps) {
            Posting.LIST.post(each, Wr.send(each.pair.qpNum() + 1, 8));
            Posting.LIST.postReceives(each, List.of(Wr.send(each.pair.qpNum() + 2, 8)));
        }
        qps.reversed().forEach(each -> each.sent(0));
        qps.forEach(each -> each.received(Outcome.SUCCESS, 8));

        assertThat(way.drain(rig.cq))
                .hasSize(30)
                .doesNotHaveDuplicates()
                .allMatch(done -> done.id() == done.qpn() + (done.details().opcode() == WcOpcode.SEND ? 1 : 2));
    }

    @Test
    void aRemovedQpsCompletionsAreDroppedAndItsNumberIsUsedAgain() {
        // Each round starts further on, so that some have their entries on both sides of the ring's end.
        Rig.Qp other = rig.qp(6);
        Rig.Qp old = qp;
        for (int round = 0; round < 40; round++) {
            int first = round == 0 ? 0 : 1;
            Posting.LIST.post(old, Wr.sends(100, 102));
            Posting.LIST.postReceives(old, Wr.sends(102, 103));
            Posting.LIST.post(other, Wr.sends(0, 3));
            other.sent(3 * round);
            old.sent(first);
            other.sent(3 * round + 1);
            old.received(Outcome.SUCCESS, 8);
            old.sent(first + 1);

            rig.cq.remove(5);
            Rig.Qp fresh = rig.qp(5);
            Posting.LIST.post(fresh, Wr.sends(200, 201));
            fresh.sent(0);
            other.sent(3 * round + 2);

            assertThat(way.ids(rig.cq)).as("round %d", round).containsExactly(0L, 1L, 200L, 2L);
            old = fresh;
        }
    }

    @Test
    void removingTheQpOfTheLastCompletionLeavesNoStaleShortcut() {
        Posting.LIST.post(qp, Wr.sends(0, 2));
        qp.sent(0);
        assertThat(way.ids(rig.cq)).containsExactly(0L);

        rig.cq.remove(5);
        Rig.Qp fresh = rig.qp(5);
        Posting.LIST.post(fresh, Wr.send(10, 8).withFlags(0), Wr.send(11, 8));
        fresh.sent(1);

        assertThat(way.ids(rig.cq)).containsExactly(11L);
    }

    @Test
    void indicesPass16Bits() {
        int batch = 29;
        for (int first = 0; first < 0x10000 + 3 * batch; first += batch) {
            for (int i = first; i < first + batch; i++) {
                qp.sq.send(i, i == first + batch - 1 ? SendFlags.SIGNALED : 0, 1, 8, 1);
                qp.rq.recv(i, 1, 8, 1);
            }
            qp.sq.publish();
            qp.rq.publish();
            for (int i = 0; i < batch; i++) {
                qp.received(Outcome.SUCCESS, 8);
            }
            qp.sent(first + batch - 1);

            LongStream ids =
                    LongStream.concat(LongStream.range(first, first + batch), LongStream.of(first + batch - 1));
            assertThat(way.ids(rig.cq)).isEqualTo(ids.boxed().toList());
        }
    }

    @Test
    void aCompletionThatNamesNoRequestIsAnErrorAndPollingGoesOn() {
        Posting.LIST.post(qp, Wr.send(0, 8), Wr.send(1, 8).withFlags(0), Wr.send(2, 8));
        qp.sq.send(3, 0, 1, 8, 1);
        qp.sent(0);
        assertThat(way.ids(rig.cq)).containsExactly(0L);
        List<Card.Event> wild = List.of(
                new Card.Event(5, false, 0, 0, Outcome.SUCCESS, 0),
                new Card.Event(5, false, 3, 0, Outcome.SUCCESS, 0),
                new Card.Event(5, false, 40, 0, card.coalesces() ? Outcome.SUCCESS : Outcome.FAILURE, 0),
                new Card.Event(5, true, 0, 0, Outcome.SUCCESS, 0),
                new Card.Event(9, false, 1, 0, Outcome.SUCCESS, 0));

        for (Card.Event event : card.tracksRequests() ? wild : List.<Card.Event>of()) {
            rig.write(card.cqe(event, 0));
            assertThatThrownBy(() -> way.drain(rig.cq), "%s", event).isInstanceOf(MalformedCompletionException.class);
        }

        qp.sent(2);
        assertThat(way.drain(rig.cq)).extracting(Done::id, Done::status).containsExactly(tuple(2L, WcStatus.SUCCESS));
    }

    @Test
    void theErrorStateFlushesOnlyWhereTheDeviceDoesNot() {
        Posting.LIST.post(qp, Wr.sends(0, 2));

        qp.pair.noteError();

        assertThat(way.ids(rig.cq)).isEqualTo(card.flushesInSoftware() ? List.of(0L, 1L) : List.of());
    }
}
