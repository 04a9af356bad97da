package org.ringsmith.compatibility;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.ringsmith.cli.Commands;

/** The folder of a recorded release. Paths start at this module, so that recorded answers name no other folder. */
record Release(String version) {
    static final Path ALL = Path.of("releases");
    static final Path CHECKSUMS = Path.of("releases.sha256");

    /** The releases that have checksums, oldest first. */
    static List<Release> recorded() throws IOException {
        return Files.readAllLines(CHECKSUMS).stream()
                .map(line -> new Release(line.split("/", -1)[1]))
                .distinct()
                .toList();
    }

    /** A line for each file below a folder, as {@code sha256sum} prints it. */
    static List<String> checksums(Path folder) throws IOException, NoSuchAlgorithmException {
        List<String> lines = new ArrayList<>();
        for (String file : Folders.files(folder)) {
            byte[] sum = MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(folder.resolve(file)));
            lines.add(HexFormat.of().formatHex(sum) + "  " + folder.toString().replace('\\', '/') + "/" + file);
        }
        return lines;
    }

    Path folder() {
        return ALL.resolve(version);
    }

    Path path(String name) {
        return folder().resolve(name);
    }

    Surface surface(String name) throws IOException {
        return Surface.parse(Files.readString(path("surfaces/" + name + ".txt")));
    }

    List<Path> programs() throws IOException {
        return Files.exists(path("programs")) ? Folders.endingIn(".java", path("programs")) : List.of();
    }

    static Path outputOf(Path program) {
        return program.resolveSibling(program.getFileName().toString().replace(".java", ".out"));
    }

    /** The command lines whose answers are recorded. */
    List<Run> runs() throws IOException {
        return Files.readAllLines(path("inputs/runs.txt")).stream()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .map(line -> line.split(": +", 2))
                .map(parts -> new Run(this, parts[0], parts[1]))
                .toList();
    }

    record Run(Release release, String name, String commandLine) {
        Path answerFile() {
            return release.path("answers/" + name + ".json");
        }

        /** The exit status, and the output if it is JSON. */
        JsonObject answer(Path scratch) {
            Commands.Result result = Commands.run(Stream.of(commandLine.split(" ", -1))
                    .map(word -> word.replace("$RELEASE", release.folder().toString())
                            .replace("$SCRATCH", scratch.toString()))
                    .toList());
            JsonObject answer = new JsonObject();
            answer.addProperty("status", result.status());
            if (result.out().startsWith("{")) {
                answer.add("output", JsonParser.parseString(result.out()));
            }
            return answer;
        }
    }
}
