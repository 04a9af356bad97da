package org.ringsmith.generator.html;

import static org.ringsmith.generator.diagram.Markup.escape;
import static org.ringsmith.generator.html.Page.code;
import static org.ringsmith.generator.html.Page.link;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.FieldText;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Member;
import org.ringsmith.dsl.model.Origin;

/** The part of a reference page that shows one layout. */
final class LayoutSection {
    private static final Pattern INDEX = Pattern.compile("\\[(\\d+)]");

    private final Page page;
    private final Layout layout;
    /** For each array of layouts, by the path up to its bracket. */
    private final Map<String, Integer> lastIndex = new HashMap<>();

    LayoutSection(Page page, Layout layout) {
        this.page = page;
        this.layout = layout;
        for (Field field : layout.fields()) {
            for (Matcher index = INDEX.matcher(field.path()); index.find(); ) {
                lastIndex.merge(field.path().substring(0, index.start()), Integer.valueOf(index.group(1)), Math::max);
            }
        }
    }

    void write() {
        page.doc(layout.origin().doc()).diagram(layout, null, field -> "");
        page.table(
                List.of("Field", "Offset", "Word", "Bits", "Values", "Present if", "Description"),
                layout.fields().stream()
                        .filter(field -> isInFirstElement(field.path()))
                        .map(this::fieldRow)
                        .toList());
        Set<Origin> listed = layout.fields().stream().map(Field::origin).collect(Collectors.toSet());
        List<List<String>> rows = new ArrayList<>();
        memberRows(layout.members(), "", listed, rows);
        page.table(List.of("Part", "Offset", "Size", "Holds", "Description"), rows);
        for (Layout.Split split : layout.splits()) {
            if (isInFirstElement(split.path())) {
                String parts = split.parts().stream()
                        .map(part -> code(allElements(part.path())))
                        .collect(Collectors.joining(", "));
                page.add("p", code(allElements(split.path())) + " is " + parts + " joined, the most significant first.")
                        .doc(split.origin().doc());
            }
        }
    }

    /** The elements of an array are all alike, so the first stands for them. */
    private static boolean isInFirstElement(String path) {
        return path.replace("[0]", "").indexOf('[') < 0;
    }

    private String allElements(String path) {
        return INDEX.matcher(path).replaceAll(index -> {
            int last = lastIndex.getOrDefault(path.substring(0, index.start()), 0);
            return last == 0 ? "[0]" : "[0.." + last + "]";
        });
    }

    /** Nested layouts, and the words, unions and gaps of which something is said. */
    private void memberRows(List<Member> members, String prefix, Set<Origin> listed, List<List<String>> rows) {
        for (Member member : members) {
            String name = switch (member) {
                case Member.Word word -> word.name();
                case Member.Nested nested -> nested.name();
                case Member.Union union -> union.name();
                case Member.Group group -> group.name();
                case Member.Reserved reserved -> "";
            };
            String doc = listed.contains(member.origin()) ? "" : member.origin().doc();
            if (!doc.isEmpty() || member instanceof Member.Nested) {
                rows.add(List.of(
                        name.isEmpty() ? unnamed(member) : code(prefix + name),
                        code(FieldText.offset(member.byteOffset())),
                        code("" + member.byteSize()),
                        member instanceof Member.Nested nested ? contents(nested) : "",
                        Prose.blocks(doc)));
            }
            String inner = name.isEmpty() ? prefix : prefix + name + ".";
            if (member instanceof Member.Union union) {
                memberRows(union.alternatives(), inner, listed, rows);
            } else if (member instanceof Member.Group group) {
                memberRows(group.members(), inner, listed, rows);
            }
        }
    }

    private static String unnamed(Member member) {
        return member instanceof Member.Union ? "union" : member instanceof Member.Group ? "group" : "reserved";
    }

    private static String contents(Member.Nested nested) {
        String type = link(nested.layout().name());
        return nested.count() == 0
                ? type
                : nested.count() + " × " + type + " of "
                        + FieldText.bytes(nested.layout().byteSize());
    }

    private List<String> fieldRow(Field field) {
        return List.of(
                code(allElements(field.path())) + FieldText.mark(field),
                code(FieldText.offset(field.wordOffset())),
                code(FieldText.word(field) + (field.count() == 0 ? "" : "[" + field.count() + "]")),
                code(FieldText.bits(field)),
                values(field),
                field.choices().stream()
                        .filter(choice -> !choice.tagPath().isEmpty())
                        .map(choice -> escape(FieldText.condition(choice, layout)))
                        .collect(Collectors.joining(" and ")),
                Prose.blocks(field.origin().doc()));
    }

    private static String values(Field field) {
        String meaning = FieldText.meaning(field);
        Enumeration type = field.type();
        if (type != null) {
            return link(type.name()) + escape(meaning.substring(type.name().length()));
        }
        boolean encoded = field.fixed() == null && !field.encoding().equals(Field.Encoding.PLAIN);
        return escape(encoded ? meaning + ": " + field.range() : meaning);
    }
}
