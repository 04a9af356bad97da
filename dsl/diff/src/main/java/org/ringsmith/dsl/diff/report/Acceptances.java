package org.ringsmith.dsl.diff.report;

import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ringsmith.dsl.InputException;
import org.ringsmith.dsl.Sources;

/** A list of intended breaks. Each line is a change's kind, its path and the reason; {@code #} starts a comment line. */
public final class Acceptances {
    /** {@code device} is empty where the entry holds for all devices. */
    private record Entry(String where, String kind, String device, String path, String reason) {
        boolean covers(Change change, String inDevice) {
            return change.wire() == Verdict.BREAKING
                    && kind.equals(change.kind().id())
                    && path.equals(change.path())
                    && (device.isEmpty() || device.equals(inDevice));
        }
    }

    private final List<Entry> entries;

    private Acceptances(List<Entry> entries) {
        this.entries = entries;
    }

    public static Acceptances read(Path file) throws InputException {
        try {
            return parse(file.toString(), Sources.DISK.read(file).orElseThrow(() -> new NoSuchFileException("")));
        } catch (NoSuchFileException e) {
            throw new InputException(file + ": no such file");
        } catch (IOException e) {
            throw new InputException(file + ": cannot be read: " + e.getMessage());
        }
    }

    public static Acceptances parse(String file, String text) throws InputException {
        List<Entry> entries = new ArrayList<>();
        List<String> lines =
                text.replace("\ufeff", "").lines().map(String::strip).toList();
        for (int i = 0; i < lines.size(); i++) {
            if (!lines.get(i).isEmpty() && !lines.get(i).startsWith("#")) {
                entries.add(entry(file + ":" + (i + 1), lines.get(i)));
            }
        }
        return new Acceptances(entries);
    }

    private static Entry entry(String where, String line) throws InputException {
        String[] words = line.split("\\h+", 3);
        if (words.length < 3) {
            throw new InputException(where + ": expected a change's kind, its path and a reason, as in"
                    + " 'field-moved Cqe.status firmware 2 reads it there'");
        }
        if (Arrays.stream(ChangeKind.values()).noneMatch(kind -> kind.id().equals(words[0]))) {
            throw new InputException(where + ": '" + words[0] + "' is no kind of change; copy it from the report");
        }
        int colon = words[1].indexOf(':');
        return new Entry(
                where, words[0], words[1].substring(0, Math.max(colon, 0)), words[1].substring(colon + 1), words[2]);
    }

    /** A change is accepted if it is so for each device that has it. */
    Change apply(Change change) {
        List<Optional<Entry>> found = devicesOf(change)
                .map(device -> entries.stream()
                        .filter(entry -> entry.covers(change, device))
                        .findFirst())
                .toList();
        return found.stream().allMatch(Optional::isPresent)
                ? change.acceptedFor(found.getFirst().orElseThrow().reason())
                : change;
    }

    List<String> unusedBy(List<Change> changes) {
        return entries.stream()
                .filter(entry -> changes.stream()
                        .noneMatch(change -> devicesOf(change).anyMatch(device -> entry.covers(change, device))))
                .map(entry -> entry.where() + ": " + entry.kind() + " " + entry.path()
                        + " matches no break; delete the line, or it will hide a later one")
                .toList();
    }

    private static Stream<String> devicesOf(Change change) {
        return change.devices().isEmpty() ? Stream.of("") : change.devices().stream();
    }
}
