package org.ringsmith.dsl.resolve.scope;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.symbol.Candidate;
import org.ringsmith.dsl.symbol.Offer;

/**
 * Listens for the look-ups of one name, which stands in for the word at a place. No table has that name, so each look-up
 * fails and says what it would have taken. A place is looked up once for each kind of request, and the answers add up.
 */
public final class Inquiry {
    private final String standIn;
    private final Map<List<Object>, Candidate> candidates = new LinkedHashMap<>();
    private @Nullable String what;
    private @Nullable ValueType type;

    /** With an empty name, it hears nothing. */
    public Inquiry(String standIn) {
        this.standIn = standIn;
    }

    public boolean concerns(String name) {
        return !standIn.isEmpty() && name.contains(standIn);
    }

    /** The name and the candidates may be dotted paths. Those count that end where the name has the stand-in. */
    public void offer(String name, String noun, Stream<Candidate> paths) {
        if (!concerns(name)) {
            return;
        }
        what = what == null ? noun : what;
        String before = name.substring(0, name.indexOf(standIn));
        paths.filter(path -> path.name().startsWith(before) && path.name().indexOf('.', before.length()) < 0)
                .forEach(path -> {
                    String last = path.name().substring(before.length()).replaceFirst("\\[.*", "");
                    candidates.putIfAbsent(
                            List.of(last, path.isFunction()), new Candidate(last, path.origin(), path.isFunction()));
                });
    }

    public void expect(String name, @Nullable ValueType expected) {
        if (type == null && concerns(name)) {
            type = expected;
        }
    }

    public boolean isAnswered() {
        return what != null;
    }

    public Optional<Offer> answer(Span word, UnaryOperator<Origin> placed) {
        List<Candidate> all = candidates.values().stream()
                .map(each -> new Candidate(each.name(), placed.apply(each.origin()), each.isFunction()))
                .toList();
        return Optional.ofNullable(what).map(noun -> new Offer(word, noun, type, all));
    }
}
