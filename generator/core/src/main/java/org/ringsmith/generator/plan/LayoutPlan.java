package org.ringsmith.generator.plan;

import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Member;

/** What a layout itself declares. The fields of nested layouts are left to those layouts' plans. */
public final class LayoutPlan {

    /**
     * A word or an array of words.
     *
     * @param byteSize of one element
     */
    public record Word(String path, int byteOffset, int byteSize, ByteOrder order, int count) {
        public String typeName() {
            return Unit.typeName(byteSize, order) + (count > 0 ? "[" + count + "]" : "");
        }
    }

    /** Generated parameters follow this order, so that moving a declaration does not change them. */
    private static final Comparator<Field> BY_PLACE = Comparator.comparingInt(Field::wordOffset)
            .thenComparingInt(Field::lowBit)
            .thenComparing(Field::path);

    private final List<Field> fields;
    private final Layout layout;
    private final List<Word> words = new ArrayList<>();
    private final Map<String, Word> wordsByPath = new HashMap<>();
    private final Map<String, Child> children = new HashMap<>();
    private final List<Entry> entries = new ArrayList<>();
    private final Map<Field.Choice, Alternative> alternatives;

    public LayoutPlan(Layout layout) {
        this.layout = layout;
        this.fields = layout.fields().stream().sorted(BY_PLACE).toList();
        this.alternatives = Alternative.allOf(fields);
        List<Child> found = new ArrayList<>();
        collect(layout.members(), "", found);
        words.sort(Comparator.comparingInt(Word::byteOffset).thenComparing(Word::path));
        Set<String> placed = new HashSet<>();
        for (Field field : fields) {
            Child child = enclosing(children, field.path());
            if (child == null) {
                entries.add(Quantity.of(field));
            } else if (placed.add(child.path())) {
                entries.add(inUnionsOf(field, child));
            }
        }
        found.stream().filter(child -> !placed.contains(child.path())).forEach(entries::add);
        for (Layout.Split split : layout.splits()) {
            if (enclosing(children, split.path()) == null) {
                entries.add(Quantity.of(split));
            }
        }
    }

    public Layout layout() {
        return layout;
    }

    /** Every leaf, from the lowest place up. */
    List<Field> fields() {
        return fields;
    }

    public List<Word> words() {
        return words;
    }

    /** Fields and nested layouts from the lowest place up, then splits. */
    public List<Entry> entries() {
        return entries;
    }

    public List<Quantity> quantities() {
        return entries.stream()
                .filter(Quantity.class::isInstance)
                .map(Quantity.class::cast)
                .toList();
    }

    public List<Child> children() {
        return entries.stream()
                .filter(Child.class::isInstance)
                .map(Child.class::cast)
                .toList();
    }

    /** The word of this layout's own that holds a field, or null if the field is a nested layout's. */
    public @Nullable Word wordOf(Field field) {
        return enclosing(wordsByPath, field.path());
    }

    /** The fields of each word that has any, without the splits. */
    public Map<Word, List<Quantity>> fieldsByWord() {
        return quantities().stream()
                .filter(quantity -> !quantity.isSplit())
                .collect(Collectors.groupingBy(
                        field -> Objects.requireNonNull(wordOf(field.parts().getFirst()))));
    }

    public Alternative alternative(Field.Choice choice) {
        return Objects.requireNonNull(alternatives.get(choice));
    }

    /** The alternatives of the unions that this layout itself declares, outer ones first. */
    public List<Alternative> alternatives() {
        Set<Field.Choice> own = new LinkedHashSet<>();
        entries.stream()
                .filter(entry -> !(entry instanceof Quantity quantity && quantity.isSplit()))
                .forEach(entry -> own.addAll(entry.choices()));
        return own.stream().map(this::alternative).toList();
    }

    /**
     * The splits among the quantities that can stand in for all their parts. One whose parts came in different versions
     * cannot, since the callers of the earlier version give a part.
     */
    private List<Quantity> wholeSplits(List<Quantity> quantities) {
        Set<String> free = new HashSet<>();
        quantities.stream().filter(q -> !q.isSplit()).forEach(q -> free.add(q.path()));
        alternatives.keySet().forEach(choice -> free.remove(choice.tagPath()));
        List<Quantity> whole = new ArrayList<>();
        for (Quantity split : quantities) {
            if (split.isSplit()
                    && split.parts().stream()
                            .allMatch(part -> free.contains(part.path())
                                    && part.since() == split.since()
                                    && part.choices().equals(split.choices()))) {
                whole.add(split);
            }
        }
        return whole;
    }

    /** The entries with each split that can do so standing in for its parts, and other splits left out. */
    public List<Entry> joined(List<? extends Entry> some) {
        Map<String, Quantity> splitOfPart = new HashMap<>();
        List<Quantity> quantities = some.stream()
                .filter(Quantity.class::isInstance)
                .map(Quantity.class::cast)
                .toList();
        wholeSplits(quantities).forEach(split -> split.parts().forEach(part -> splitOfPart.put(part.path(), split)));
        Set<String> seen = new HashSet<>();
        List<Entry> joined = new ArrayList<>();
        for (Entry entry : some) {
            if (!(entry instanceof Quantity quantity && quantity.isSplit())) {
                Entry standIn = Objects.requireNonNullElse(splitOfPart.get(entry.path()), entry);
                if (seen.add(standIn.path())) {
                    joined.add(standIn);
                }
            }
        }
        return joined;
    }

    private void collect(List<Member> members, String prefix, List<Child> found) {
        for (Member member : members) {
            int offset = member.byteOffset();
            switch (member) {
                case Member.Word word -> {
                    int size = word.byteSize() / Math.max(word.count(), 1);
                    Word own = new Word(prefix + word.name(), offset, size, word.order(), word.count());
                    words.add(own);
                    wordsByPath.put(own.path(), own);
                }
                case Member.Nested nested -> {
                    Child child = new Child(
                            prefix + nested.name(),
                            offset,
                            nested.layout(),
                            nested.count(),
                            List.of(),
                            nested.since(),
                            nested.origin());
                    children.put(child.path(), child);
                    found.add(child);
                }
                case Member.Group group -> collect(group.members(), inside(prefix, group.name()), found);
                case Member.Union union -> collect(union.alternatives(), inside(prefix, union.name()), found);
                case Member.Reserved reserved -> {}
            }
        }
    }

    private static String inside(String prefix, String name) {
        return name.isEmpty() ? prefix : prefix + name + ".";
    }

    private static Child inUnionsOf(Field firstField, Child child) {
        int inner = child.layout().fields().stream()
                .min(BY_PLACE)
                .orElseThrow()
                .choices()
                .size();
        List<Field.Choice> choices =
                firstField.choices().subList(0, firstField.choices().size() - inner);
        return new Child(
                child.path(),
                child.byteOffset(),
                child.layout(),
                child.count(),
                choices,
                child.since(),
                child.origin());
    }

    /** What is filed under the path or under some leading steps of it. */
    private static <T> @Nullable T enclosing(Map<String, T> byPath, String path) {
        for (int end = 1; end <= path.length(); end++) {
            if (end == path.length() || path.charAt(end) == '.' || path.charAt(end) == '[') {
                T found = byPath.get(path.substring(0, end));
                if (found != null) {
                    return found;
                }
            }
        }
        return null;
    }
}
