package org.ringsmith.generator.html;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.sun.security.auth.module.UnixSystem;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One tab of a headless Chromium, driven through its DevTools protocol. */
final class Chromium implements AutoCloseable {
    private static final int PATIENCE_SECONDS = 90;
    private static final Pattern LISTENING = Pattern.compile("DevTools listening on (ws://\\S+)\\n");
    private static final List<String> FLAGS = List.of(
            "--headless",
            "--hide-scrollbars",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            "--remote-debugging-port=0");

    private final Process process;
    private final BlockingQueue<String> messages = new LinkedBlockingQueue<>();
    private final HttpClient client = HttpClient.newHttpClient();
    private final WebSocket socket;
    private String session = "";
    private String frame = "";
    private int lastId;

    Chromium(String program, Path scratch) throws Exception {
        List<String> command = new ArrayList<>(List.of(program, "--user-data-dir=" + scratch.resolve("profile")));
        command.addAll(FLAGS);
        // Chromium's sandbox does not start as root.
        if (System.getProperty("os.name").equals("Linux") && new UnixSystem().getUid() == 0) {
            command.add("--no-sandbox");
        }
        command.add("about:blank");
        Path log = scratch.resolve("chromium.log");
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
        builder.environment().put("TMPDIR", scratch.toString());
        process = builder.start();
        try {
            socket = client.newWebSocketBuilder()
                    .buildAsync(address(log), new Inbox())
                    .get(PATIENCE_SECONDS, SECONDS);
            frame = send("Target.createTarget", Map.of("url", "about:blank"))
                    .get("targetId")
                    .getAsString();
            session = send("Target.attachToTarget", Map.of("targetId", frame, "flatten", true))
                    .get("sessionId")
                    .getAsString();
        } catch (Exception e) {
            close();
            throw e;
        }
    }

    private URI address(Path log) throws IOException, InterruptedException {
        for (int tenth = 0; tenth < 10 * PATIENCE_SECONDS && process.isAlive(); tenth++) {
            Matcher line = LISTENING.matcher(Files.readString(log));
            if (line.find()) {
                return URI.create(line.group(1));
            }
            Thread.sleep(100);
        }
        throw new IOException("Chromium did not start:\n" + Files.readString(log));
    }

    void open(String html) throws Exception {
        send("Page.setDocumentContent", Map.of("frameId", frame, "html", html));
    }

    void screen(int width, int height, String colourScheme) throws Exception {
        send(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
        send(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", colourScheme))));
    }

    /** Runs a script whose value is an array of strings. */
    List<String> strings(String script) throws Exception {
        JsonObject answer = send("Runtime.evaluate", Map.of("expression", script, "returnByValue", true));
        if (answer.has("exceptionDetails")) {
            throw new IOException(answer.toString());
        }
        return answer.getAsJsonObject("result").getAsJsonArray("value").asList().stream()
                .map(JsonElement::getAsString)
                .toList();
    }

    void screenshot(Path file) throws Exception {
        save(send("Page.captureScreenshot", Map.of("optimizeForSpeed", true)), file);
    }

    /** On A4, and with no background graphics, as the print dialogue has it at first. */
    void print(Path file) throws Exception {
        save(send("Page.printToPDF", Map.of("paperWidth", 8.27, "paperHeight", 11.69)), file);
    }

    private static void save(JsonObject answer, Path file) throws IOException {
        Files.write(file, Base64.getDecoder().decode(answer.get("data").getAsString()));
    }

    private JsonObject send(String method, Map<String, Object> parameters) throws Exception {
        Map<String, Object> request = new HashMap<>(Map.of("id", ++lastId, "method", method, "params", parameters));
        if (!session.isEmpty()) {
            request.put("sessionId", session);
        }
        socket.sendText(new Gson().toJson(request), true).get(PATIENCE_SECONDS, SECONDS);
        while (true) {
            String message = messages.poll(PATIENCE_SECONDS, SECONDS);
            if (message == null) {
                throw new IOException("Chromium does not answer " + method);
            }
            JsonObject answer = JsonParser.parseString(message).getAsJsonObject();
            if (answer.has("error")) {
                throw new IOException(method + ": " + message);
            }
            if (answer.has("id") && answer.get("id").getAsInt() == lastId) {
                return answer.getAsJsonObject("result");
            }
        }
    }

    @Override
    public void close() {
        client.shutdownNow();
        List<ProcessHandle> helpers = process.descendants().toList();
        process.destroyForcibly();
        helpers.forEach(ProcessHandle::destroyForcibly);
        process.onExit().join();
    }

    private final class Inbox implements WebSocket.Listener {
        private final StringBuilder parts = new StringBuilder();

        @Override
        public @Nullable CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
            parts.append(part);
            if (last) {
                messages.add(parts.toString());
                parts.setLength(0);
            }
            from.request(1);
            return null;
        }
    }
}
