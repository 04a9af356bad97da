package org.ringsmith.generator.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Versioned;

/**
 * One alternative of a union, and how to tell that memory holds it.
 *
 * @param within the choices that lead to it, its own last
 * @param name the member's name
 * @param fixed the fixed fields that lie directly in it
 * @param since the version of its oldest field
 */
public record Alternative(
        List<Field.Choice> within, String name, @Nullable Tag tag, List<Quantity> fixed, int since)
        implements Versioned {

    /** Selects an alternative when the field has one of the values or, if {@code otherwise}, none of them. */
    public record Tag(Quantity field, List<Long> values, boolean otherwise) {}

    /** Whether its tag is fixed to a value that selects another. */
    boolean isRuledOut() {
        Long only = tag == null ? null : tag.field().fixed();
        return tag != null && only != null && tag.values().contains(only) == tag.otherwise();
    }

    /** Whether the bytes say if it is the one in use. */
    public boolean isRecognizable() {
        return tag != null || !fixed.isEmpty();
    }

    /** Every alternative that holds a field, outer ones first. */
    static Map<Field.Choice, Alternative> allOf(List<Field> leaves) {
        Map<String, Map<Field.Choice, List<Field>>> unions = new LinkedHashMap<>();
        for (Field field : leaves) {
            for (Field.Choice choice : field.choices()) {
                unions.computeIfAbsent(choice.union(), union -> new LinkedHashMap<>())
                        .computeIfAbsent(choice, same -> new ArrayList<>())
                        .add(field);
            }
        }
        Map<String, Field> byPath =
                leaves.stream().collect(Collectors.toMap(Field::path, field -> field, (first, later) -> first));
        Map<Field.Choice, Alternative> all = new LinkedHashMap<>();
        for (Map<Field.Choice, List<Field>> union : unions.values()) {
            List<Field> inUnion = union.values().stream().flatMap(List::stream).toList();
            Map<Integer, Integer> depths = new HashMap<>();
            union.forEach((choice, fields) -> {
                List<Field.Choice> chain = fields.getFirst().choices();
                List<Quantity> fixed = fields.stream()
                        .filter(field -> field.fixed() != null)
                        .filter(field -> field.choices().getLast().equals(choice))
                        .map(Quantity::of)
                        .toList();
                // Named as in the version that added it, so that later fields rename no method.
                Field oldest = Versioned.oldestFirst(fields).getFirst();
                int depth = depths.computeIfAbsent(oldest.since(), since -> sharedDepth(Versioned.in(since, inUnion)));
                String name = steps(oldest).get(depth).replaceAll("\\[.*", "");
                Tag tag = tag(byPath, choice, List.copyOf(union.keySet()));
                all.put(
                        choice,
                        new Alternative(chain.subList(0, chain.indexOf(choice) + 1), name, tag, fixed, oldest.since()));
            });
        }
        return all;
    }

    private static @Nullable Tag tag(Map<String, Field> byPath, Field.Choice choice, List<Field.Choice> siblings) {
        if (choice.tagPath().isEmpty()) {
            return null;
        }
        Quantity quantity = Quantity.of(Objects.requireNonNull(byPath.get(choice.tagPath())));
        if (!choice.tagValues().isEmpty()) {
            return new Tag(quantity, choice.tagValues(), false);
        }
        List<Long> others =
                siblings.stream().flatMap(other -> other.tagValues().stream()).toList();
        return new Tag(quantity, others, true);
    }

    /** How many leading steps the paths share, short of the last step of any. */
    private static int sharedDepth(List<Field> fields) {
        List<String> first = steps(fields.getFirst());
        int depth = first.size() - 1;
        for (Field field : fields) {
            List<String> steps = steps(field);
            int same = 0;
            while (same < depth && same < steps.size() - 1 && steps.get(same).equals(first.get(same))) {
                same++;
            }
            depth = same;
        }
        return depth;
    }

    private static List<String> steps(Field field) {
        return List.of(field.path().split("\\."));
    }
}
