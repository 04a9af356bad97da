package org.ringsmith.importer;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.ringsmith.importer.c.Enumeration;

/** Writes one layout. Every gap that the compiler leaves becomes a reserved run. */
final class LayoutWriter {
    private final Text text = new Text();
    private final ConstantWriter constants;
    private final boolean overlapsAsUnions;

    private LayoutWriter(ConstantWriter constants, boolean overlapsAsUnions) {
        this.constants = constants;
        this.overlapsAsUnions = overlapsAsUnions;
    }

    static String write(Draft draft, ConstantWriter constants, boolean overlapsAsUnions) {
        LayoutWriter writer = new LayoutWriter(constants, overlapsAsUnions);
        writer.text.doc(draft.doc()).line("layout " + draft.name() + " size " + draft.byteSize() + " {");
        writer.reserve(draft.byteSize() - writer.sequence(draft.members(), 0));
        return writer.text.line("}").toString();
    }

    /** Each of these methods gives the offset at which what it wrote ends. */
    private long sequence(List<Node> nodes, long start) {
        long at = start;
        for (Node node : nodes) {
            if (!isBlank(node)) {
                reserve(node.byteOffset() - at);
                at = Math.max(at, node(node, false));
            }
        }
        return at;
    }

    /** Whether it holds only reserved bits. */
    private static boolean isBlank(Node node) {
        return node instanceof Node.Group group
                && group.members().stream().allMatch(member -> member instanceof Node.Comment || isBlank(member));
    }

    private void reserve(long bytes) {
        if (bytes > 0) {
            text.line("reserved " + bytes);
        }
    }

    private long node(Node node, boolean alternative) {
        switch (node) {
            case Node.Comment comment -> text.comment(comment.text());
            case Node.Nested nested ->
                text.doc(nested.doc())
                        .line(nested.name() + ": " + nested.layout().name() + length(nested.count()));
            case Word word when word.elements.isEmpty() -> word(word);
            case Word array -> {
                return group(
                        new Node.Group(
                                "", false, array.byteOffset(), array.byteSize(), List.copyOf(array.elements), ""),
                        alternative);
            }
            case Node.Group group -> {
                return group.union() ? union(group) : group(group, alternative);
            }
        }
        return node.end();
    }

    private long union(Node.Group union) {
        text.doc(union.doc()).line("union " + union.name() + " {");
        long end = union.byteOffset();
        for (Node member : union.members()) {
            if (!isBlank(member)) {
                Node placed = member.byteOffset() == union.byteOffset()
                        ? member
                        : new Node.Group("", false, union.byteOffset(), 0, List.of(member), "");
                end = Math.max(end, node(placed, true));
            }
        }
        text.line("}");
        return end;
    }

    private long group(Node.Group group, boolean alternative) {
        List<Node> members = group.members();
        boolean single = members.size() == 1 && members.getFirst().byteOffset() == group.byteOffset();
        if (group.name().isEmpty() && (!alternative || single)) {
            text.comment(group.doc());
            return single ? node(members.getFirst(), alternative) : sequence(members, group.byteOffset());
        }
        text.doc(group.doc()).line("group " + group.name() + " {");
        long end = sequence(members, group.byteOffset());
        text.line("}");
        return end;
    }

    private void word(Word word) {
        text.doc(word.doc);
        String head = word.name + ": " + word.type() + length(word.count);
        if (word.fields.isEmpty()) {
            text.line(head + meaning(word.meaning, 8 * word.wordSize, " as "));
            return;
        }
        text.line(head + " {");
        Names names = new Names();
        for (List<Word.Bits> sharing : overlapsAsUnions ? clusters(word.fields) : List.of(word.fields)) {
            List<List<Word.Bits>> alternatives = overlapsAsUnions ? alternatives(sharing) : List.of(sharing);
            if (alternatives.size() == 1) {
                sharing.forEach(field -> field(field, names));
            } else {
                text.line("union {");
                alternatives.forEach(fields -> alternative(fields, names));
                text.line("}");
            }
        }
        text.line("}");
    }

    private void alternative(List<Word.Bits> fields, Names names) {
        if (fields.size() > 1) {
            text.line("group {");
        }
        fields.forEach(field -> field(field, names));
        if (fields.size() > 1) {
            text.line("}");
        }
    }

    private void field(Word.Bits field, Names names) {
        String range =
                field.high() == field.low() ? "[" + field.low() + "]" : "[" + field.high() + ":" + field.low() + "]";
        String meaning = meaning(field.meaning(), field.high() - field.low() + 1, ": ");
        text.doc(field.doc()).line(range + " " + names.claim(field.name()) + meaning);
    }

    /** Fields that share bits, directly or through others. */
    private static List<List<Word.Bits>> clusters(List<Word.Bits> fields) {
        List<List<Word.Bits>> clusters = new ArrayList<>();
        int top = -1;
        for (Word.Bits field : fields.stream()
                .sorted(Comparator.comparingInt(Word.Bits::bottom))
                .toList()) {
            if (field.bottom() > top) {
                clusters.add(new ArrayList<>());
            }
            clusters.getLast().add(field);
            top = Math.max(top, field.top());
        }
        return clusters;
    }

    private static List<List<Word.Bits>> alternatives(List<Word.Bits> sorted) {
        List<List<Word.Bits>> alternatives = new ArrayList<>();
        for (Word.Bits field : sorted) {
            alternatives.stream()
                    .filter(fields -> fields.getLast().top() < field.bottom())
                    .findFirst()
                    .ifPresentOrElse(
                            fields -> fields.add(field), () -> alternatives.add(new ArrayList<>(List.of(field))));
        }
        return alternatives;
    }

    private String meaning(Word.Meaning meaning, int bits, String typeMarker) {
        Enumeration enumeration = meaning.enumeration();
        String type = enumeration == null ? "" : constants.typeName(enumeration);
        return !type.isEmpty() ? typeMarker + type : meaning.signed() && bits <= Long.SIZE ? " signed" : "";
    }

    private static String length(long count) {
        return count == 0 ? "" : "[" + count + "]";
    }
}
