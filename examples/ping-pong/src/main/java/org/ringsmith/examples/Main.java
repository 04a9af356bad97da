package org.ringsmith.examples;

import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.ringsmith.devices.bnxt_re.BnxtReSimulator;
import org.ringsmith.devices.erdma.ErdmaSimulator;
import org.ringsmith.devices.hns.HnsSimulator;
import org.ringsmith.devices.hns_hip09.HnsHip09Simulator;
import org.ringsmith.devices.irdma.IrdmaSimulator;
import org.ringsmith.devices.mlx5.Mlx5Simulator;
import org.ringsmith.devices.rxe.RxeSimulator;
import org.ringsmith.devices.xscale_andes.XscaleAndesSimulator;
import org.ringsmith.devices.xscale_diamond.XscaleDiamondSimulator;
import org.ringsmith.devices.xscale_diamond_next.XscaleDiamondNextSimulator;
import org.ringsmith.runtime.device.Simulator;
import org.ringsmith.runtime.loopback.Loopback;

/** Runs the applications on the loopback of the example devices. */
public final class Main {
    static final List<Simulator> DEVICES = List.of(
            new ErdmaSimulator(),
            new BnxtReSimulator(),
            new HnsSimulator(),
            new HnsHip09Simulator(),
            new IrdmaSimulator(),
            new Mlx5Simulator(),
            new RxeSimulator(),
            new XscaleAndesSimulator(),
            new XscaleDiamondSimulator(),
            new XscaleDiamondNextSimulator());

    private Main() {}

    public static void main(String[] args) {
        String application = "ping-pong";
        List<Simulator> devices = new ArrayList<>();
        long count = 0;
        for (String arg : args) {
            Optional<Simulator> device =
                    DEVICES.stream().filter(d -> d.driver().name().equals(arg)).findFirst();
            if (List.of("ping-pong", "bandwidth", "stress").contains(arg)) {
                application = arg;
            } else if (arg.matches("[1-9][0-9]{0,8}")) {
                count = Long.parseLong(arg);
            } else if (arg.equals("all")) {
                devices.addAll(DEVICES);
            } else if (device.isPresent()) {
                devices.add(device.get());
            } else {
                System.err.println("usage: run [ping-pong|bandwidth|stress] [COUNT] [all|DEVICE...]\nThe devices are "
                        + DEVICES.stream().map(d -> d.driver().name()).collect(Collectors.joining(", ")) + ".");
                System.exit(2);
            }
        }
        for (Simulator simulator : devices.isEmpty() ? DEVICES.subList(0, 1) : devices) {
            System.out.println(run(application, simulator, count));
        }
    }

    /** A count of 0 stands for the application's own. */
    static String run(String application, Simulator simulator, long count) {
        try (Arena arena = Arena.ofShared();
                Loopback device = Loopback.strict(simulator).start()) {
            return switch (application) {
                case "bandwidth" -> Bandwidth.run(device, arena, count == 0 ? 100_000 : (int) count, 4096);
                case "stress" -> Stress.run(device, arena, count == 0 ? 50_000_000 : count, 1);
                default -> PingPong.run(device, arena, count == 0 ? 1000 : (int) count, 4096);
            };
        }
    }
}
