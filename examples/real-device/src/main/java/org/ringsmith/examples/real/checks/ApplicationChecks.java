package org.ringsmith.examples.real.checks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.ringsmith.examples.real.checks.Checks.expect;
import static org.ringsmith.examples.real.checks.Checks.expectEqual;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.ringsmith.examples.real.Main;

/** The commands of {@link Main}, alone and with rdma-core's stock programs as their peers. */
final class ApplicationChecks {
    /** A program, what the commands that play it start with, and the first of two TCP ports for it. */
    private record Stock(String program, String prefix, int port) {}

    private static final List<Stock> PROGRAMS = List.of(
            new Stock("ibv_rc_pingpong", "", 18600),
            new Stock("ibv_ud_pingpong", "ud-", 18602),
            new Stock("ibv_srq_pingpong", "srq-", 18604));

    private ApplicationChecks() {}

    static void run(Checks checks) {
        checks.run("the list of devices", () -> expectPrints("rxe0 /dev/infiniband/uverbs0 [GID 0", "list"));
        checks.run("the ping-pong example", () -> expectPrints("1000 exchanges", "ping-pong"));
        checks.run("the bandwidth example", () -> expectPrints("2048 writes", "bandwidth"));
        checks.run("the manual's example", () -> expectEqual(ManualExample.run(), "hello"));
        checks.run("the manual's datagram", () -> expectEqual(ManualExample.datagram(), "hello"));
        for (Stock stock : PROGRAMS) {
            checks.run("client of " + stock.program(), () -> client(stock));
            checks.run("server for " + stock.program(), () -> server(stock));
        }
    }

    private static void expectPrints(String text, String... command) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        PrintStream out = new PrintStream(bytes, true, UTF_8);
        int status = Main.run(List.of(command), out, out);
        Checks.show(bytes.toString(UTF_8));
        expectEqual(status, 0);
        expect(bytes.toString(UTF_8).contains(text), text);
    }

    private static void client(Stock stock) throws Exception {
        int port = stock.port();
        withStock(stock.program(), port, List.of(), () -> {
            awaitListener(port);
            expectPrints("1000 exchanges", stock.prefix() + "client", "127.0.0.1", Integer.toString(port));
        });
    }

    private static void server(Stock stock) throws Exception {
        int port = stock.port() + 1;
        FutureTask<Boolean> java = new FutureTask<>(
                () -> expectPrints("1000 exchanges", stock.prefix() + "server", Integer.toString(port)), true);
        Thread.ofPlatform().daemon().start(java);
        awaitListener(port);
        withStock(stock.program(), port, List.of("127.0.0.1"), () -> java.get(5, TimeUnit.MINUTES));
    }

    /** With -e it sleeps on events, and leaves the guest's one processor to its peer. */
    private static void withStock(String program, int port, List<String> server, Checks.Check peer) throws Exception {
        List<String> command = new ArrayList<>(List.of(program, "-g", "1", "-e", "-p", Integer.toString(port)));
        command.addAll(server);
        Process stock = new ProcessBuilder(command).redirectErrorStream(true).start();
        try {
            peer.run();
            expect(stock.waitFor(30, TimeUnit.SECONDS), program + " to end");
        } finally {
            stock.toHandle().destroy();
            Checks.show("$ " + String.join(" ", command));
            Checks.show(new String(stock.getInputStream().readAllBytes(), UTF_8));
        }
        expectEqual(stock.exitValue(), 0);
    }

    /** Each side accepts one connection only, so trying one would use it up. */
    private static void awaitListener(int port) throws IOException, InterruptedException {
        String listening = "(?s).*:%04X 0+:0000 0A .*".formatted(port);
        for (int tries = 0; tries < 600; tries++) {
            if ((Files.readString(Path.of("/proc/net/tcp")) + Files.readString(Path.of("/proc/net/tcp6")))
                    .matches(listening)) {
                return;
            }
            Thread.sleep(100);
        }
        throw new AssertionError("nothing listens on port " + port);
    }
}
