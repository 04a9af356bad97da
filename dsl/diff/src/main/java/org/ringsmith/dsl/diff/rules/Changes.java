package org.ringsmith.dsl.diff.rules;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.diff.match.DeviceMatch;
import org.ringsmith.dsl.diff.match.Pairing;
import org.ringsmith.dsl.diff.report.Change;
import org.ringsmith.dsl.diff.report.ChangeKind;
import org.ringsmith.dsl.diff.report.Example;
import org.ringsmith.dsl.diff.report.Verdict;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Span;

/** Collects what the rules find in one device. */
final class Changes {

    private final DeviceMatch match;
    private final List<Change> found = new ArrayList<>();
    private final Map<String, List<String>> users = new HashMap<>();

    Changes(DeviceMatch match) {
        this.match = match;
    }

    void add(ChangeKind kind, String path, boolean keepsWire, boolean keepsSource, Origin origin, String message) {
        add(kind, path, keepsWire, keepsSource, origin.name(), message, null);
    }

    void add(
            ChangeKind kind,
            String path,
            boolean keepsWire,
            boolean keepsSource,
            Span span,
            String message,
            @Nullable Example example) {
        found.add(new Change(
                kind,
                path,
                Verdict.compatibleIf(keepsWire),
                Verdict.compatibleIf(keepsSource),
                message,
                match.after.name().isEmpty() ? List.of() : List.of(match.after.name()),
                users.computeIfAbsent(path.split("[.(]", 2)[0], name -> List.copyOf(match.oldUsage.users(name))),
                span,
                "",
                example));
    }

    /** New names change nothing on the wire, and break the code that uses the old ones. */
    <T> void addRenamed(ChangeKind kind, String prefix, Pairing<T> things, Function<T, Origin> origin) {
        for (Pairing.Pair<T> pair : things.renamed()) {
            String message = "is now called " + things.nameOf(pair.after());
            add(kind, prefix + things.nameOf(pair.before()), true, false, origin.apply(pair.after()), message);
        }
    }

    <T> void addNew(ChangeKind kind, String prefix, Pairing<T> things, Function<T, Origin> origin) {
        things.added().forEach(now -> add(kind, prefix + things.nameOf(now), true, true, origin.apply(now), "is new"));
    }

    <T> void addRemoved(ChangeKind kind, String prefix, Pairing<T> things) {
        things.removed().forEach(old -> add(kind, prefix + things.nameOf(old), false, false, Origin.NONE, "is gone"));
    }

    /** Of the rules that have run so far. */
    boolean breaksWire(String declaration) {
        return found.stream()
                .anyMatch(change -> change.fails() && change.declaration().equals(declaration));
    }

    List<Change> list() {
        return found;
    }
}
