package org.ringsmith.dsl.decode;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;

/** Which alternatives of a layout's unions apply to one entry. */
final class Alternatives {
    private final Map<String, Set<Integer>> chosen = new HashMap<>();

    /** A union's tag decides; failing that, the first of {@code pathsRead} that has one of its fields. */
    Alternatives(Layout layout, byte[] bytes, List<Set<String>> pathsRead) {
        for (Field field : layout.fields()) {
            for (Field.Choice choice : field.choices()) {
                layout.field(choice.tagPath())
                        .filter(tag ->
                                choice.tagValues().contains(tag.load(bytes).longValue()))
                        .ifPresent(tag -> choose(choice));
            }
        }
        layout.fields().stream()
                .flatMap(field -> field.choices().stream())
                .filter(choice ->
                        !choice.tagPath().isEmpty() && choice.tagValues().isEmpty())
                .forEach(otherwise ->
                        chosen.putIfAbsent(otherwise.union(), new HashSet<>(Set.of(otherwise.alternative()))));
        for (Set<String> paths : pathsRead) {
            Set<String> decided = Set.copyOf(chosen.keySet());
            layout.fields().stream()
                    .filter(field -> paths.contains(field.path()))
                    .flatMap(field -> field.choices().stream())
                    .filter(choice -> !decided.contains(choice.union()))
                    .forEach(this::choose);
        }
    }

    private void choose(Field.Choice choice) {
        chosen.computeIfAbsent(choice.union(), union -> new HashSet<>()).add(choice.alternative());
    }

    boolean mayApply(Field field) {
        return field.choices().stream().allMatch(choice -> {
            Set<Integer> alternatives = chosen.get(choice.union());
            return alternatives == null || alternatives.contains(choice.alternative());
        });
    }

    /** Whether no other alternative may apply instead. */
    boolean isCertain(Field field) {
        return field.choices().stream()
                .allMatch(choice -> Set.of(choice.alternative()).equals(chosen.get(choice.union())));
    }
}
