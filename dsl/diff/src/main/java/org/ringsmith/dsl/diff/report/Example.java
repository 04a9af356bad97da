package org.ringsmith.dsl.diff.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.FieldText;
import org.ringsmith.dsl.show.RequestText;
import org.ringsmith.dsl.show.Shown;

/**
 * Inputs on which two versions of a queue differ, and what each does with them. The evaluator has run both.
 *
 * @param request the kind of request, or empty
 * @param reads the entry of a completion and its extension, if they are read
 */
public record Example(String request, List<Input> inputs, List<Shown.Store> reads, Side before, Side after) {
    private static final int MOST_INPUTS_IN_A_SENTENCE = 8;

    /**
     * A value, spelled as {@code show} takes it.
     *
     * @param isTelling whether the difference follows from it, or it is neither 0 nor its default
     */
    public record Input(String name, String value, boolean isTelling) {}

    /**
     * What one version does.
     *
     * @param gives why it refuses, or the value that differs where no bytes show it; else empty
     */
    public record Side(String gives, List<Shown.Store> stores) {
        private String summary() {
            if (!gives.isEmpty()) {
                return gives;
            }
            return stores.isEmpty()
                    ? "stores nothing"
                    : stores.stream()
                            .map(store -> "stores " + FieldText.bytes(store.size()) + " to " + store.region())
                            .collect(Collectors.joining(", "));
        }
    }

    public Side side(boolean isNew) {
        return isNew ? after : before;
    }

    /** As in {@code send, rkey = 0x12345678}; empty if any inputs would do. */
    public String sentence() {
        List<String> telling = inputs.stream()
                .filter(Input::isTelling)
                .map(input -> input.name() + " = " + input.value())
                .toList();
        int more = telling.size() - MOST_INPUTS_IN_A_SENTENCE;
        return Stream.concat(Stream.of(request), telling.stream().limit(MOST_INPUTS_IN_A_SENTENCE))
                        .filter(text -> !text.isEmpty())
                        .collect(Collectors.joining(", "))
                + (more > 0 ? " and " + more + " more" : "");
    }

    /** One line, for a side of which nothing is {@linkplain #drawn drawn}. */
    public String summary(boolean isNew) {
        Side side = side(isNew);
        return side.stores().isEmpty() || drawn(!isNew).isEmpty() ? side.summary() : "stores the rest, but not that";
    }

    /** What a reviewer must see of one side: the parts of its stores that the other side does not have, or has with other bytes. */
    public List<Shown.Store> drawn(boolean isNew) {
        if (!before.gives().isEmpty() || !after.gives().isEmpty()) {
            return List.of();
        }
        List<Shown.Store> own = side(isNew).stores();
        Set<List<Object>> others = side(!isNew).stores().stream()
                .flatMap(store -> store.parts().stream().map(part -> placed(store, part)))
                .collect(Collectors.toSet());
        List<Shown.Store> drawn = new ArrayList<>();
        for (Shown.Store store : own) {
            List<Shown.Part> parts = store.parts().stream()
                    .filter(part -> !others.contains(placed(store, part)))
                    .toList();
            if (!parts.isEmpty()) {
                drawn.add(new Shown.Store(
                        store.region(), store.memory(), store.offset(), store.hex(), store.slots(), parts));
            }
        }
        return drawn;
    }

    private static List<Object> placed(Shown.Store store, Shown.Part part) {
        return List.of(store.region(), part.offset(), store.hex(part.offset(), part.size()));
    }

    /** What is read, and both sides, for a terminal. */
    String text() {
        StringBuilder out = new StringBuilder(table(reads).indent(0));
        for (boolean isNew : List.of(false, true)) {
            List<Shown.Store> drawn = drawn(isNew);
            out.append(isNew ? "new:" : "old:")
                    .append(
                            drawn.isEmpty()
                                    ? " " + summary(isNew) + "\n"
                                    : "\n" + table(drawn).indent(2));
        }
        return out.toString();
    }

    private static String table(List<Shown.Store> stores) {
        return RequestText.of(stores).replace("\n\n", "\n").strip();
    }
}
