package org.ringsmith.vscode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.ringsmith.notices.Archive;

/** Runs the extension's TypeScript tests, so that they are reported, or skipped, like all others. */
class ExtensionIT {
    private static final Path VSIX = Path.of(System.getProperty("ringsmith.vsix"));

    @BeforeEach
    void needsTheExtension() {
        // The build fails if it has Node.js and cannot make this file.
        assumeTrue(Files.exists(VSIX), "needs Node.js 20 or later: micromamba install -c conda-forge nodejs");
    }

    @Test
    void carriesTheNoticesOfItsLibraries() throws IOException {
        String notices = new Archive(VSIX).assertNoticesCoverEveryClass("extension/THIRD-PARTY-NOTICES.txt");
        JsonObject lock = JsonParser.parseString(Files.readString(Path.of("package-lock.json")))
                .getAsJsonObject();
        Map<String, JsonElement> packages =
                new HashMap<>(lock.getAsJsonObject("packages").asMap());
        packages.remove("");
        packages.values().removeIf(entry -> entry.getAsJsonObject().has("dev"));
        assertThat(packages).isNotEmpty();
        for (Map.Entry<String, JsonElement> entry : packages.entrySet()) {
            String name = entry.getKey().replaceFirst(".*node_modules/", "");
            assertThat(notices)
                    .contains(name + " "
                            + entry.getValue().getAsJsonObject().get("version").getAsString());
        }
        assertThat(notices).contains("Copyright (c) Microsoft Corporation", "Permission is hereby granted");
    }

    @Test
    void javaSearchAndHighlighting() throws Exception {
        runScript("test", Map.of());
    }

    @Test
    void sessionInVsCode() throws Exception {
        Optional<String> codeServer = program("CODE_SERVER", "code-server");
        Optional<String> chromium = program("CHROMIUM", "chromium").or(() -> program("CHROMIUM", "chromium-browser"));
        assumeTrue(
                codeServer.isPresent(),
                "needs code-server on PATH or in CODE_SERVER: micromamba install -c conda-forge code-server=4.114.0");
        assumeTrue(chromium.isPresent(), "needs chromium on PATH or in CHROMIUM: apt-get install chromium");
        runScript(
                "test:browser",
                Map.of("CODE_SERVER", codeServer.get(), "CHROMIUM", chromium.get(), "VSIX", VSIX.toString()));
    }

    private static Optional<String> program(String variable, String name) {
        return Optional.ofNullable(System.getenv(variable))
                .or(() -> Arrays.stream(System.getenv("PATH").split(File.pathSeparator, -1))
                        .map(folder -> Path.of(folder, name))
                        .filter(Files::isExecutable)
                        .map(Path::toString)
                        .findFirst());
    }

    private static void runScript(String script, Map<String, String> environment)
            throws IOException, InterruptedException {
        Path log = VSIX.resolveSibling(script.replace(':', '-') + ".log");
        ProcessBuilder builder = new ProcessBuilder("npm", "run", script)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().putAll(environment);
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        Process npm = builder.start();
        if (!npm.waitFor(10, TimeUnit.MINUTES)) {
            npm.descendants().forEach(ProcessHandle::destroyForcibly);
            npm.destroyForcibly();
        }
        int status = npm.waitFor();
        assertThat(status)
                .as("status of `npm run %s`:%n%s", script, Files.readString(log))
                .isZero();
    }
}
