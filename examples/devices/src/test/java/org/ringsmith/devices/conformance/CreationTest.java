package org.ringsmith.devices.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import org.ringsmith.runtime.Driver;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.RegionSpec;
import org.ringsmith.runtime.Regions;
import org.ringsmith.runtime.WcList;

/** What every device does with settings and memory that it cannot use. */
@ParameterizedClass
@EnumSource(Card.class)
class CreationTest {
    private final Card card;
    private final Rig rig;
    private final Driver driver;

    CreationTest(Card card) {
        this.card = card;
        rig = new Rig(card);
        driver = rig.driver;
    }

    @Test
    void aBadSettingIsNamed() {
        for (String name : List.of("qpn", "sq_depth", "rq_depth", "sig_all", "cqn", "depth")) {
            boolean takesAnyDepth = name.equals("depth") && (card == Card.BNXT_RE || card == Card.IRDMA);
            long unfit = takesAnyDepth ? 1 : name.endsWith("depth") ? 96 : 1L << 32;
            for (long value : new long[] {unfit, -1, (1L << 32) + 64, Long.MIN_VALUE}) {
                Map<String, Long> settings = new HashMap<>(rig.settings);
                settings.put(name, value);

                assertThatIllegalArgumentException()
                        .as("%s = %d", name, value)
                        .isThrownBy(() -> create(settings))
                        .withMessageContaining(name);
            }
        }
    }

    @Test
    void aMissingSettingIsNamed() {
        Map<String, Long> settings = new HashMap<>(rig.settings);
        settings.remove("qpn");

        assertThatIllegalArgumentException().isThrownBy(() -> create(settings)).withMessageContaining("qpn");
    }

    @Test
    void aRegionThatWillNotDoIsNamedAndTheQpsNumberStaysFree() {
        assertEachRegionIsChecked(driver.cqRegions(rig.settings), regions -> driver.createCq(rig.settings, regions));
        assertEachRegionIsChecked(
                driver.qpRegions(rig.settings), regions -> driver.createQp(rig.settings, rig.cq, rig.cq, regions));

        Rig.Qp qp = rig.qp(5);
        Posting.LIST.post(qp, Wr.sends(7, 8));
        qp.sent(0);
        assertThat(Polling.LAZY.ids(rig.cq)).containsExactly(7L);
    }

    @Test
    void aNumberThatIsTakenOrAnotherDevicesCqIsRefused() {
        Rig.Qp first = rig.qp(5);
        Regions regions = new Rig.Shared(driver.qpRegions(rig.settings), Arena.ofAuto()).regions;
        Rig foreign = new Rig(card == Card.ERDMA ? Card.HNS : Card.ERDMA);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> driver.createQp(rig.settings, foreign.cq, foreign.cq, regions));
        if (card.tracksRequests()) {
            assertThatIllegalArgumentException().isThrownBy(() -> rig.qp(5));
        }

        Posting.LIST.post(first, Wr.sends(7, 8));
        first.sent(0);
        assertThat(Polling.LAZY.ids(rig.cq)).containsExactly(7L);
    }

    @Test
    void freedMemoryIsNeverTouched() {
        Rig closed;
        Rig.Qp qp;
        try (Arena arena = Arenas.open()) {
            closed = new Rig(card, Map.of(), Catalog.loader(card.device()), arena);
            qp = closed.qp(5);
            qp.rq.recv(0, 1, 8, 1);
        }

        for (Posting form : List.of(Posting.DIRECT, Posting.DIRECT_SGE_LIST, Posting.LIST)) {
            assertThatIllegalStateException().isThrownBy(() -> form.post(qp, Wr.send(0, 8)));
            assertThatIllegalStateException()
                    .isThrownBy(() -> form.post(qp, Wr.send(0).inline("01")));
        }
        assertThatIllegalStateException().isThrownBy(qp.rq::publish);
        assertThatIllegalStateException().isThrownBy(closed.cq::next);
        assertThatIllegalStateException().isThrownBy(() -> closed.cq.poll(new WcList(1)));
    }

    @Test
    void postingToARemovedQpIsAnExceptionWhereCompletionsEndItsRequests() {
        Rig.Qp qp = rig.qp(5);
        rig.cq.remove(5);

        if (rig.card.tracksRequests()) {
            assertThatIllegalStateException().isThrownBy(() -> qp.sq.send(1, 0, 1, 8, 1));
            assertThatIllegalStateException().isThrownBy(() -> qp.rq.recv(1, 1, 8, 1));
        } else {
            assertThat(qp.sq.send(1, 0, 1, 8, 1)).isEqualTo(Post.OK);
        }
    }

    @Test
    void anInlineSourceThatCannotBeReadPostsNothing() {
        Rig.Qp qp = rig.qp(5);
        MemorySegment freed;
        try (Arena arena = Arena.ofConfined()) {
            freed = arena.allocate(16);
        }
        Map<String, String> doorbells = qp.shared.doorbells();

        assertThatIllegalStateException().isThrownBy(() -> qp.sq.sendInline(1, 0, freed, 0, 16));
        assertThatThrownBy(() -> qp.sq.sendInline(2, 0, MemorySegment.ofArray(new byte[16]), 9, 8))
                .isInstanceOf(IndexOutOfBoundsException.class);
        assertThat(qp.sq.sendInline(3, 0, MemorySegment.ofArray(new byte[16]), 0, -1))
                .isEqualTo(Post.INVALID);
        qp.sq.publish();

        assertThat(qp.shared.doorbells()).isEqualTo(doorbells);
        Posting.DIRECT.post(qp, Wr.send(4, 8));
        qp.sent(0);
        assertThat(Polling.LAZY.ids(rig.cq)).containsExactly(4L);
    }

    private void create(Map<String, Long> settings) {
        Arena arena = Arena.ofAuto();
        var cq = driver.createCq(settings, new Rig.Shared(driver.cqRegions(settings), arena).regions);
        driver.createQp(settings, cq, cq, new Rig.Shared(driver.qpRegions(settings), arena).regions);
    }

    private static void assertEachRegionIsChecked(List<RegionSpec> specs, Consumer<Regions> creation) {
        Arena arena = Arena.ofAuto();
        for (RegionSpec spec : specs) {
            long size = spec.byteSize();
            List<RegionSpec> others =
                    specs.stream().filter(other -> !other.equals(spec)).toList();
            assertThatIllegalArgumentException()
                    .as("without %s", spec)
                    .isThrownBy(() -> creation.accept(new Rig.Shared(others, arena).regions))
                    .withMessageContaining(spec.name());
            if (spec.kind() == RegionSpec.Kind.CALLBACK) {
                continue;
            }
            for (MemorySegment unfit : List.of(
                    arena.allocate(size - 1, 64),
                    arena.allocate(size + 1, 64).asSlice(1),
                    arena.allocate(size, 64).asReadOnly(),
                    MemorySegment.ofArray(new byte[(int) size]))) {
                assertThatIllegalArgumentException()
                        .as("%s as %s", spec, unfit)
                        .isThrownBy(
                                () -> creation.accept(new Rig.Shared(others, arena).regions.put(spec.name(), unfit)))
                        .withMessageContaining(spec.name());
            }
        }
    }
}
