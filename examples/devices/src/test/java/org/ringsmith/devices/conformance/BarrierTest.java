package org.ringsmith.devices.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.ringsmith.devices.conformance.Card.Outcome;
import org.ringsmith.devices.conformance.Polling.Done;

/** Which loads and stores lie on which side of each fence, in the example devices' compiled classes. */
class BarrierTest {
    private static final ClassLoader PROBED = new FenceProbe();
    private static final Set<String> STORE_FENCES = Set.of("releaseFence", "storeStoreFence", "fullFence");
    private static final Set<String> LOAD_FENCES = Set.of("acquireFence", "loadLoadFence", "fullFence");
    private static final String END = "end";
    private static final String ENTRIES_THEN_DOORBELLS = "[r|]*r(\\|+d)+\\|*";

    static Stream<Arguments> forms() {
        return PostingTest.everyDeviceAndForm().filter(each -> each.get()[0] != Card.ACME);
    }

    static Stream<Arguments> ways() {
        return PollingTest.everyDeviceAndWay().filter(each -> each.get()[0] != Card.ACME);
    }

    @ParameterizedTest
    @MethodSource("forms")
    void entriesThenAFenceThenEachDoorbellOnItsOwn(Card card, Posting form) {
        Rig.Qp qp = rig(card).qp(5);
        List<Wr> sends = List.of(Wr.send(0, 8), Wr.send(1, 1, 2, 3), Wr.send(2).inline("0102"));

        assertThat(letters(() -> form.post(qp, sends), qp)).matches(ENTRIES_THEN_DOORBELLS);
        // Irdma's card finds a receive by its valid bit alone.
        assertThat(letters(() -> form.postReceives(qp, Wr.sends(0, 2)), qp))
                .matches(card == Card.IRDMA ? "[r|]*r\\|+r\\|*" : ENTRIES_THEN_DOORBELLS);
    }

    @ParameterizedTest
    @EnumSource
    void anOwnerBitIsStoredAfterAFenceThatFollowsTheRestOfItsEntry(Posting form) {
        Rig.Qp qp = rig(Card.HNS).qp(5);
        Supplier<Map<String, String>> parts = () -> Map.of(
                "owners", "" + owner(qp, 0) + owner(qp, 1),
                "rest", qp.shared.hex("sq", 4, 60) + qp.shared.hex("sq", 68, 60) + qp.shared.hex("sge", 0, 16));

        List<String> order = order(() -> form.post(qp, Wr.send(0, 8), Wr.send(1, 1, 2, 3)), parts);

        assertThat(String.join(" ", order)).matches("(rest \\w+Fence )+(\\w+Fence )*owners( owners| \\w+Fence)*");
    }

    @ParameterizedTest
    @EnumSource
    void aWriteCombiningRegisterHasAFullFenceOnEachSide(Posting form) {
        Rig.Qp qp = rig(Card.MLX5).qp(5);

        assertThat(order(() -> form.post(qp, Wr.send(0, 8)), () -> contents(qp.shared)))
                .containsSubsequence("sq", "sq_dbrec", "sq_db")
                .containsSequence("fullFence", "sq_db", "fullFence");
    }

    @ParameterizedTest
    @CsvSource({"MLX5, db", "XSCALE_ANDES, arm_db", "XSCALE_DIAMOND, arm_db"})
    void soHasAnArmDoorbellThatCombinesWrites(Card card, String register) {
        Rig rig = rig(card);

        assertThat(order(() -> rig.cq.arm(false), rig.shared::doorbells))
                .containsSequence("fullFence", register, "fullFence");
    }

    @ParameterizedTest
    @MethodSource("ways")
    void theValidBitIsLoadedBeforeAPollsFirstFence(Card card, Polling way) {
        Rig rig = rig(card);
        Rig.Qp qp = rig.qp(5);
        Posting.LIST.post(qp, Wr.sends(0, 1));

        atFirstLoadFence(() -> assertThat(way.ids(rig.cq)).isEmpty(), () -> qp.sent(0));
    }

    @ParameterizedTest
    @MethodSource("ways")
    void theOtherFieldsAreLoadedAfterAPollsFirstFence(Card card, Polling way) {
        Rig rig = rig(card);
        Rig.Qp stale = rig.qp(5);
        Rig.Qp fresh = rig.qp(6);
        Posting.LIST.postReceives(stale, Wr.sends(1, 2));
        Posting.LIST.postReceives(fresh, Wr.sends(2, 3));
        MemorySegment entry = stale.received(Outcome.SUCCESS, 11);
        byte[] late = card.cqe(fresh.event(true, 0, Outcome.SUCCESS, 22), 0);
        List<Done> all = new ArrayList<>();

        atFirstLoadFence(() -> way.drain(rig.cq, all::add), () -> entry.copyFrom(MemorySegment.ofArray(late)));

        assertThat(all)
                .extracting(Done::id, Done::qpn, done -> done.details().length())
                .containsExactly(tuple(2L, 6, 22));
    }

    @ParameterizedTest
    @MethodSource("ways")
    void theConsumerIndexIsStoredAfterAFenceThatOrdersLoadsToo(Card card, Polling way) {
        Rig rig = rig(card);
        Rig.Qp qp = rig.qp(5);
        Posting.LIST.post(qp, Wr.sends(0, 1));
        qp.sent(0);

        List<String> order = order(() -> way.drain(rig.cq), rig.shared::doorbells);

        // Erdma's driver tells the card its index only when it arms.
        assertThat(String.join(" ", order))
                .matches(card == Card.ERDMA ? "(\\w+Fence ?)*" : ".*(release|full)Fence (db|dbrec|header|shadow)\\b.*");
    }

    private static Rig rig(Card card) {
        return new Rig(card, Map.of(), PROBED, Arenas.open());
    }

    private static void atFirstLoadFence(Runnable poll, Runnable cardsStore) {
        AtomicInteger fences = new AtomicInteger();
        FenceProbe.run(poll, fence -> {
            if (LOAD_FENCES.contains(fence) && fences.getAndIncrement() == 0) {
                cardsStore.run();
            }
        });
    }

    private static int owner(Rig.Qp qp, long slot) {
        return Integer.parseInt(qp.shared.hex("sq", 64 * slot, 1), 16) >> 7;
    }

    /** "r" is a store to a ring, "d" one to a doorbell, and "|" a fence. */
    private static String letters(Runnable post, Rig.Qp qp) {
        Set<String> rings = qp.shared.snapshot(true).keySet();
        return order(post, () -> contents(qp.shared)).stream()
                .map(event -> letter(event, rings))
                .reduce("", String::concat);
    }

    private static String letter(String event, Set<String> rings) {
        if (event.endsWith("Fence")) {
            return "|";
        }
        return rings.contains(event) ? "r" : "d";
    }

    private static Map<String, String> contents(Rig.Shared shared) {
        Map<String, String> all = new HashMap<>(shared.snapshot(true));
        all.putAll(shared.doorbells());
        return all;
    }

    /** The fences that order stores, and between them the names of the parts of memory that changed. */
    private static List<String> order(Runnable action, Supplier<Map<String, String>> memory) {
        List<String> events = new ArrayList<>();
        Map<String, String> seen = new HashMap<>(memory.get());
        FenceProbe.run(
                () -> {
                    action.run();
                    FenceProbe.fence(END);
                },
                fence -> {
                    if (fence.equals(END) || STORE_FENCES.contains(fence)) {
                        Map<String, String> now = memory.get();
                        new TreeSet<>(now.keySet())
                                .stream()
                                        .filter(name -> !now.get(name).equals(seen.get(name)))
                                        .forEach(events::add);
                        seen.putAll(now);
                        events.add(fence);
                    }
                });
        return events.subList(0, events.size() - 1);
    }
}
