package org.ringsmith.examples.real.checks;

import java.util.Set;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.ringsmith.devices.bnxt_re.BnxtReSimulator;
import org.ringsmith.devices.efa.EfaSimulator;
import org.ringsmith.devices.efa_writes.EfaWritesSimulator;
import org.ringsmith.devices.erdma.ErdmaSimulator;
import org.ringsmith.devices.hns.HnsSimulator;
import org.ringsmith.devices.hns_hip09.HnsHip09Simulator;
import org.ringsmith.devices.irdma.IrdmaSimulator;
import org.ringsmith.devices.mlx5.Mlx5Simulator;
import org.ringsmith.devices.rxe.RxeSimulator;
import org.ringsmith.devices.xscale_andes.XscaleAndesSimulator;
import org.ringsmith.devices.xscale_diamond.XscaleDiamondSimulator;
import org.ringsmith.devices.xscale_diamond_next.XscaleDiamondNextSimulator;
import org.ringsmith.examples.real.checks.Parity.Need;
import org.ringsmith.runtime.Feature;
import org.ringsmith.runtime.WcStatus;
import org.ringsmith.runtime.device.Simulator;
import org.ringsmith.runtime.loopback.Loopback;

/** Runs the checks that the guest runs on Soft-RoCE, on the strict loopback of each verbs device. */
class ParityTest {
    /** The checks overrun queues on purpose. */
    private static final Logger WARNINGS = Logger.getLogger(Loopback.class.getName());

    /** A description, the kinds of request that it lacks, and the statuses that it has no code for. */
    private record Described(Simulator simulator, Set<Need> lacks, Set<WcStatus> uncoded) {
        boolean has(Need need) {
            return switch (need) {
                case DATAGRAMS -> simulator.supports(Feature.DATAGRAMS);
                case SHARED -> simulator.supports(Feature.SHARED_RECEIVES);
                default -> !lacks.contains(need);
            };
        }
    }

    @BeforeAll
    static void silence() {
        WARNINGS.setLevel(Level.OFF);
    }

    @AfterAll
    static void restore() {
        WARNINGS.setLevel(null);
    }

    private static Stream<Described> devices() {
        Set<Need> ofEfa = Set.of(Need.CONNECTIONS, Need.ATOMICS, Need.INVALIDATION);
        Set<Need> plain = Set.of(Need.ATOMICS, Need.INVALIDATION);
        Set<WcStatus> noRnr = Set.of(WcStatus.RNR_RETRY_EXC_ERR);
        return Stream.of(
                new Described(new BnxtReSimulator(), Set.of(Need.INVALIDATION), Set.of()),
                new Described(new EfaSimulator(), ofEfa, Set.of()),
                new Described(new EfaWritesSimulator(), ofEfa, Set.of()),
                new Described(
                        new ErdmaSimulator(),
                        Set.of(Need.INVALIDATION),
                        Set.of(WcStatus.RNR_RETRY_EXC_ERR, WcStatus.LOC_PROT_ERR, WcStatus.REM_OP_ERR)),
                new Described(new HnsSimulator(), Set.of(Need.INVALIDATION), Set.of()),
                new Described(new HnsHip09Simulator(), Set.of(Need.INVALIDATION), Set.of()),
                new Described(new IrdmaSimulator(), plain, noRnr),
                new Described(new Mlx5Simulator(), Set.of(), Set.of()),
                new Described(new RxeSimulator(), Set.of(), Set.of()),
                new Described(new XscaleAndesSimulator(), plain, Set.of()),
                new Described(new XscaleDiamondSimulator(), plain, noRnr),
                new Described(new XscaleDiamondNextSimulator(), plain, noRnr));
    }

    @TestFactory
    Stream<DynamicContainer> theStrictLoopbackDoesAsTheKernel() {
        return devices()
                .map(device -> DynamicContainer.dynamicContainer(
                        device.simulator.driver().name(), testsOf(device)));
    }

    private static Stream<DynamicTest> testsOf(Described device) {
        return Parity.cases().stream()
                .filter(each -> each.needs().stream().allMatch(device::has))
                .map(each -> DynamicTest.dynamicTest(
                        device.simulator.driver().name() + ": " + each.name(),
                        () -> each.run(Loopback.strict(device.simulator).start(), device.uncoded)));
    }
}
