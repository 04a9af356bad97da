package org.ringsmith.dsl.resolve.scope;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.symbol.Candidate;
import org.ringsmith.dsl.syntax.SourceText;
import org.ringsmith.dsl.syntax.Syntax;

/**
 * Listens for the look-ups of one name, which stands in for the word at a place. No table has that name, so each look-up
 * fails and says what it would have taken. A place is looked up once for each kind of request, and the answers add up.
 */
public final class Inquiry {
    private final String standIn;
    private final @Nullable Span place;
    private final Map<List<Object>, Candidate> candidates = new LinkedHashMap<>();
    private final List<Set<String>> limits = new ArrayList<>();
    private final Map<Candidate, Boolean> verdicts = new HashMap<>();
    private @Nullable String what;
    private @Nullable ValueType type;

    /** Hears nothing. */
    public Inquiry() {
        standIn = "";
        place = null;
    }

    /** The stand-in is in the text once. */
    public Inquiry(String standIn, SourceText text) {
        this.standIn = standIn;
        place = text.span(text.text().indexOf(standIn), standIn.length());
    }

    /** Whether the place lies in one of these. What does not lead to the place need not be resolved. */
    public boolean isIn(List<? extends EObject> nodes) {
        return place != null && nodes.stream().anyMatch(node -> Syntax.contains(Syntax.span(node), place));
    }

    /** If so, the text is unfinished: a row or a call may still lack its later keys. */
    public boolean isAsking() {
        return !standIn.isEmpty();
    }

    public boolean concerns(String name) {
        return isAsking() && name.contains(standIn);
    }

    /** The name and the candidates may be dotted paths. Of each, the part counts that is where the name has the stand-in. */
    public void offer(String name, String noun, Stream<Candidate> paths) {
        if (!concerns(name)) {
            return;
        }
        what = what == null ? noun : what;
        String before = name.substring(0, name.indexOf(standIn));
        boolean goesOn = name.contains(standIn + ".");
        paths.filter(path -> path.name().startsWith(before)
                        && (!goesOn || path.name().indexOf('.', before.length()) >= 0))
                .forEach(path -> {
                    String rest = path.name().substring(before.length());
                    String next = rest.replaceFirst("[.\\[].*", "");
                    candidates.putIfAbsent(
                            List.of(next, path.isFunction()),
                            new Candidate(next, rest.contains(".") ? Origin.NONE : path.origin(), path.isFunction()));
                });
    }

    /** For a place that is read several times, as a {@code let} is, and where each reading must know the name. */
    public void restrict(String name, Stream<Candidate> known) {
        if (concerns(name)) {
            limits.add(known.map(Candidate::name).collect(Collectors.toSet()));
        }
    }

    /** Asks whether each name offered so far fits, if that can be told. A name stays if it fits in any reading. */
    public void judge(Function<Candidate, Optional<Boolean>> fits) {
        for (Candidate each : List.copyOf(candidates.values())) {
            if (!verdicts.getOrDefault(each, false)) {
                fits.apply(each).ifPresent(verdict -> verdicts.put(each, verdict));
            }
        }
    }

    public void expect(String name, @Nullable ValueType expected) {
        if (type == null && concerns(name)) {
            type = expected;
        }
    }

    public boolean isAnswered() {
        return what != null;
    }

    /** Empty if no look-up has met the name. */
    public String what() {
        return what == null ? "" : what;
    }

    public @Nullable ValueType type() {
        return type;
    }

    public List<Candidate> candidates() {
        return candidates.values().stream()
                .filter(each -> verdicts.getOrDefault(each, true))
                .filter(each -> each.isFunction() || limits.stream().allMatch(known -> known.contains(each.name())))
                .toList();
    }
}
