package org.ringsmith.generator.plan;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Versioned;

/**
 * An encoder that some version of a layout has. Those of one variant differ in their number of inputs.
 *
 * @param since the first version in which the variant has these inputs
 * @param isCurrent whether the latest version has it too
 */
public record EncodeMethod(Variant variant, EncodePlan plan, int since, boolean isCurrent) implements Versioned {

    /**
     * What an encoder is named after.
     *
     * @param word the only one that it writes, or null if it writes the whole layout
     * @param names those of the alternatives that it chooses
     * @param choices tell apart variants whose names are alike
     */
    public record Variant(LayoutPlan.@Nullable Word word, List<String> names, Set<Field.Choice> choices) {
        private static Variant of(List<Alternative> chosen) {
            return new Variant(
                    null,
                    chosen.stream().map(Alternative::name).distinct().toList(),
                    chosen.stream().map(each -> each.within().getLast()).collect(Collectors.toSet()));
        }
    }

    /** The encoders of every version, the oldest first. Each version is planned as if it were the latest. */
    public static List<EncodeMethod> allOf(LayoutPlan layout) {
        List<Integer> versions = Versioned.versions(layout.fields());
        Map<List<Object>, EncodeMethod> methods = new LinkedHashMap<>();
        for (int version : versions) {
            boolean isCurrent = version == versions.getLast();
            plansOf(layout, version)
                    .forEach((variant, plan) -> methods.merge(
                            List.of(variant, plan.inputs().size()),
                            new EncodeMethod(variant, plan, version, isCurrent),
                            (older, same) -> new EncodeMethod(variant, plan, older.since(), isCurrent)));
        }
        return List.copyOf(methods.values());
    }

    private static Map<Variant, EncodePlan> plansOf(LayoutPlan layout, int version) {
        Set<Field.Choice> choices = choicesOf(Versioned.in(version, layout.fields()));
        // A fixed field is no input, so even the callers that do not know it write it.
        List<Field> fields = layout.fields().stream()
                .filter(field ->
                        field.since() <= version || (field.fixed() != null && choices.containsAll(field.choices())))
                .toList();
        Map<Variant, EncodePlan> plans = new LinkedHashMap<>();
        List<EncodePlan> whole = EncodePlan.ofFields(layout, fields);
        if (whole.isEmpty()) {
            addWords(layout, fields, plans);
        }
        whole.forEach(plan -> plans.put(Variant.of(plan.alternatives()), plan));
        // A member whose alternatives all came later may have stood alone, outside any union.
        Set<String> later = unionsOfSeveral(choicesOf(layout.fields()));
        later.removeAll(unionsOfSeveral(choices));
        for (EncodePlan plan : whole) {
            List<Alternative> chosen = new ArrayList<>(plan.alternatives());
            chosen.removeIf(each -> later.contains(each.within().getLast().union()));
            plans.putIfAbsent(Variant.of(chosen), plan);
        }
        return plans;
    }

    private static void addWords(LayoutPlan layout, List<Field> fields, Map<Variant, EncodePlan> plans) {
        Set<String> paths = fields.stream().map(Field::path).collect(Collectors.toSet());
        Map<LayoutPlan.Word, List<Quantity>> byWord = layout.fieldsByWord();
        for (LayoutPlan.Word word : layout.words()) {
            List<Quantity> known = byWord.getOrDefault(word, List.of()).stream()
                    .filter(field -> paths.contains(field.path()))
                    .toList();
            EncodePlan.ofWord(layout, word, known)
                    .ifPresent(plan -> plans.put(new Variant(word, List.of(), Set.of()), plan));
        }
    }

    private static Set<Field.Choice> choicesOf(List<Field> fields) {
        return fields.stream().flatMap(field -> field.choices().stream()).collect(Collectors.toSet());
    }

    private static Set<String> unionsOfSeveral(Collection<Field.Choice> choices) {
        Set<String> seen = new HashSet<>();
        Set<String> several = new HashSet<>();
        for (Field.Choice choice : choices) {
            if (!seen.add(choice.union())) {
                several.add(choice.union());
            }
        }
        return several;
    }

    /** For a comment: what sets it apart from the current encoders, or empty if it is one. */
    public String age() {
        return isCurrent ? "" : "As in version " + since + ": the fields that came later get zero bits.";
    }
}
