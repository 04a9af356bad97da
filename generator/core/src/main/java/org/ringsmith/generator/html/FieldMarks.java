package org.ringsmith.generator.html;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.ringsmith.dsl.diff.report.Change;
import org.ringsmith.dsl.diff.report.Report;
import org.ringsmith.dsl.diff.report.Verdict;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.FieldText;

/** The CSS classes that say what has become of each field of a layout. */
final class FieldMarks {
    private static final String BREAKS = " breaks";

    private final Set<String> broken;
    private final Map<String, String> before = new HashMap<>();
    private final Map<String, String> after = new HashMap<>();

    /** {@code changes} are those of the layout itself. */
    FieldMarks(Report.LayoutPair pair, List<Change> changes) {
        broken = changes.stream()
                .filter(change -> change.wire() == Verdict.BREAKING)
                .map(change -> change.path().substring(change.declaration().length()))
                .collect(Collectors.toSet());
        pair.fields().get().forEach((old, now) -> {
            String mark = mark(old, now);
            before.put(old.path(), mark);
            after.put(now.path(), mark);
        });
    }

    String before(Field field) {
        return before.getOrDefault(field.path(), "removed" + (isNamedByBreak(field) ? BREAKS : ""));
    }

    String after(Field field) {
        return after.getOrDefault(field.path(), "added" + (isNamedByBreak(field) ? BREAKS : ""));
    }

    private String mark(Field old, Field now) {
        boolean alike = wireForm(old).equals(wireForm(now));
        // One break may speak for all the fields that it pushes along.
        boolean pushed = !broken.isEmpty() && old.memoryBit(0) != now.memoryBit(0);
        if (pushed || broken.contains("." + old.path()) || (!alike && isNamedByBreak(old))) {
            return "changed" + BREAKS;
        }
        return !alike ? "changed" : old.path().equals(now.path()) ? "" : "renamed";
    }

    /** By its own path, or by that of a word or an array that holds it. */
    private boolean isNamedByBreak(Field field) {
        String path = "." + field.path();
        for (int end = 2; end <= path.length(); end++) {
            boolean whole = end == path.length() || path.charAt(end) == '.' || path.charAt(end) == '[';
            if (whole && broken.contains(path.substring(0, end))) {
                return true;
            }
        }
        return false;
    }

    private static List<Object> wireForm(Field field) {
        return List.of(
                FieldText.place(field),
                FieldText.meaning(field),
                field.choices().stream()
                        .flatMap(choice -> choice.tagValues().stream())
                        .collect(Collectors.toSet()));
    }
}
