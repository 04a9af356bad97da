package org.ringsmith.dsl.diff.report;

import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Span;

/**
 * One difference between two versions.
 *
 * @param path what changed, by its old name if it had one, as in {@code Cqe.hdr.opcode}; it has no spaces
 * @param wire whether all that the old version could say has the same bytes and meaning in the new
 * @param source whether code that uses the generated Java still compiles
 * @param message plain text that reads on from the path
 * @param devices those that have this change; several where they share or inherit the declaration
 * @param affects the layouts, maps and queues that use what changed
 * @param span in the new version; {@link Span#NONE} for what is gone
 * @param accepted why this break is intended, or empty
 * @param example for a change in what a queue does
 */
public record Change(
        ChangeKind kind,
        String path,
        Verdict wire,
        Verdict source,
        String message,
        List<String> devices,
        List<String> affects,
        Span span,
        String accepted,
        @Nullable Example example) {
    private static final int MAX_LISTED = 6;

    /** Whether it breaks the wire format and nobody has accepted that. */
    public boolean fails() {
        return wire == Verdict.BREAKING && accepted.isEmpty();
    }

    /** The message, with the inputs of its example. */
    public String sentence() {
        return withExample(message, example);
    }

    static String withExample(String text, @Nullable Example example) {
        return example == null || example.sentence().isEmpty() ? text : text + " (example: " + example.sentence() + ")";
    }

    /** The declaration at the start of the path. */
    public String declaration() {
        return path.split("[.(]", 2)[0];
    }

    public Change alsoIn(Change same) {
        return new Change(
                kind,
                path,
                wire,
                source,
                message,
                union(devices, same.devices),
                union(affects, same.affects),
                span,
                accepted,
                example);
    }

    Change acceptedFor(String reason) {
        return new Change(kind, path, wire, source, message, devices, affects, span, reason, example);
    }

    private static List<String> union(List<String> some, List<String> more) {
        return Stream.concat(some.stream(), more.stream()).distinct().sorted().toList();
    }

    /** A list for a message, cut short if it is long. */
    public static String listed(Collection<String> names) {
        String first = names.stream().limit(MAX_LISTED).collect(Collectors.joining(", "));
        return names.size() > MAX_LISTED ? first + " and " + (names.size() - MAX_LISTED) + " more" : first;
    }
}
