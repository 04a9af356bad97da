package org.ringsmith.examples.real;

import java.io.IOException;
import java.io.PrintStream;
import java.lang.foreign.Arena;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import org.ringsmith.devices.rxe.RxeAttachment;
import org.ringsmith.examples.Bandwidth;
import org.ringsmith.examples.PingPong;
import org.ringsmith.runtime.RdmaDevice;
import org.ringsmith.uverbs.DeviceInfo;
import org.ringsmith.uverbs.UverbsDevice;
import org.ringsmith.uverbs.UverbsException;

/** Runs an application on this machine's first Soft-RoCE device. */
public final class Main {
    private static final String USAGE = """
            usage: run [-k KERNEL_PACKAGE]      every check, in a QEMU guest
                   run list                     this machine's RDMA devices
                   run ping-pong                between two QPs of its Soft-RoCE device
                   run bandwidth                likewise
                   run server [PORT]            for ibv_rc_pingpong -g GID_INDEX THIS_HOST
                   run client HOST [PORT]       of ibv_rc_pingpong -g GID_INDEX
                   run ud-server, ud-client     like those two, with ibv_ud_pingpong
                   run srq-server, srq-client   like those two, with ibv_srq_pingpong""";

    private Main() {}

    private interface Application {
        String run(RdmaDevice device, Arena arena) throws IOException;
    }

    public static void main(String[] args) {
        System.exit(run(List.of(args), System.out, System.err));
    }

    /** Gives the exit status: 1 if the application failed, 2 for bad usage. */
    public static int run(List<String> args, PrintStream out, PrintStream err) {
        String line = String.join(" ", args);
        try {
            if (line.equals("help")) {
                out.println(USAGE);
            } else if (line.equals("list")) {
                List<DeviceInfo> devices = DeviceInfo.list();
                devices.forEach(device -> out.println(device.name() + " " + device.node() + " " + device.gids(1)));
                err.print(devices.isEmpty() ? "This machine has no RDMA device.\n" : "");
            } else if (line.equals("ping-pong")) {
                out.println(onDevice((device, arena) -> PingPong.run(device, arena, 1000, 4096)));
            } else if (line.equals("bandwidth")) {
                out.println(onDevice((device, arena) -> Bandwidth.run(device, arena, 2048, 4096)));
            } else if (line.matches("(ud-|srq-)?server( [0-9]{1,5})?") && port(args, 1) < 1 << 16) {
                out.println(onDevice((device, arena) -> serve(game(line, device, arena), port(args, 1))));
            } else if (line.matches("(ud-|srq-)?client \\S+( [0-9]{1,5})?") && port(args, 2) < 1 << 16) {
                out.println(onDevice((device, arena) -> call(game(line, device, arena), args.get(1), port(args, 2))));
            } else {
                err.println(USAGE);
                return 2;
            }
            return 0;
        } catch (UverbsException | IllegalStateException | IllegalArgumentException e) {
            err.println("run: " + e.getMessage());
        } catch (IOException e) {
            err.println("run: cannot exchange addresses with the peer: " + e);
        }
        return 1;
    }

    private static int port(List<String> args, int position) {
        return args.size() > position ? Integer.parseInt(args.get(position)) : Game.TCP_PORT;
    }

    private static String onDevice(Application application) throws IOException {
        try (Arena arena = Arena.ofShared();
                RdmaDevice device = UverbsDevice.open(new RxeAttachment())) {
            return application.run(device, arena);
        }
    }

    private static Game game(String command, RdmaDevice device, Arena arena) {
        if (command.startsWith("ud-")) {
            return new UdPingPong(device, arena);
        }
        return command.startsWith("srq-") ? new SrqPingPong(device, arena) : new RcPingPong(device, arena);
    }

    private static String serve(Game game, int port) throws IOException {
        try (ServerSocket listener = new ServerSocket(port);
                Socket client = listener.accept()) {
            return game.asServer(client);
        }
    }

    private static String call(Game game, String host, int port) throws IOException {
        try (Socket server = new Socket(host, port)) {
            return game.asClient(server);
        }
    }
}
