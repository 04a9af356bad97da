package org.ringsmith.generator.html;

import static org.ringsmith.generator.diagram.Markup.escape;
import static org.ringsmith.generator.html.Page.code;
import static org.ringsmith.generator.html.Page.link;
import static org.ringsmith.generator.html.Page.prose;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.ErrorTable;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.FieldText;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.Member;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.queue.Context;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.Queues;
import org.ringsmith.generator.diagram.Diagram;

/** A device's datasheet as one HTML page that needs no other file and runs no script. */
public final class ReferencePage {
    private final Device device;
    private final Page page = new Page();
    private final StringBuilder contents = new StringBuilder();
    private final List<Runnable> sections = new ArrayList<>();

    private ReferencePage(Device device) {
        this.device = device;
    }

    public static String of(Device device) {
        return new ReferencePage(device).write();
    }

    private String write() {
        Queues queues = device.queues();
        QueueSection queueSection = new QueueSection(page);
        List<Queue> allQueues = new ArrayList<>(queues.workQueues());
        allQueues.addAll(queues.completionQueues());
        section("Layouts", device.layouts(), Layout::name, this::layout);
        section("Codes", device.enums(), Enumeration::name, this::enumeration);
        section("Errors", device.errors(), ErrorTable::name, this::errors);
        section("Maps", device.maps(), Mapping::name, this::map);
        section("Contexts", queues.contexts(), Context::name, queueSection::context);
        section("Queues", allQueues, Queue::name, queueSection::queue);

        page.add("nav", contents.toString()).add("<main>").add("h1", escape(device.name()));
        if (!device.parent().isEmpty()) {
            page.note("Extends " + code(device.parent()) + ". What it inherits is on this page too.");
        }
        page.doc(device.origin().doc());
        page.note("Offsets and sizes are bytes. Bit 0 is a word's least significant. A diagram's row is its bytes"
                + " read as one word, in the byte order that stands beside it. Reserved bits are written as zero.");
        sections.forEach(Runnable::run);
        constants();
        return page.add("</main>").finish(device.name() + " reference");
    }

    private <T> void section(String title, List<T> items, Function<T, String> name, Consumer<T> body) {
        if (items.isEmpty()) {
            return;
        }
        contents.append("\n<b>").append(title).append("</b>");
        items.forEach(item -> contents.append('\n').append(link(name.apply(item))));
        sections.add(() -> {
            page.add("h2", title);
            for (T item : items) {
                String id = escape(name.apply(item));
                page.add("<h3 id=\"" + id + "\">" + id + "</h3>");
                body.accept(item);
            }
        });
    }

    private void layout(Layout layout) {
        page.doc(layout.origin().doc()).add(Diagram.of(layout).svg());
        // The elements of an array are all alike.
        List<List<String>> rows = layout.fields().stream()
                .filter(field -> field.path().replace("[0]", "").indexOf('[') < 0)
                .map(field -> fieldRow(field, layout))
                .toList();
        page.table(List.of("Field", "Offset", "Word", "Bits", "Values", "Present if", "Description"), rows);
        memberDocs(layout, layout.members());
        for (Layout.Split split : layout.splits()) {
            String parts = split.parts().stream().map(part -> code(part.path())).collect(Collectors.joining(", "));
            page.add("p", code(split.path()) + " is " + parts + " joined, the most significant first.")
                    .doc(split.origin().doc());
        }
    }

    /** What is said of words, unions and nested layouts, which have no rows of their own. */
    private void memberDocs(Layout layout, List<Member> members) {
        for (Member member : members) {
            if (!member.origin().doc().isEmpty()
                    && layout.fields().stream()
                            .noneMatch(field -> field.origin().equals(member.origin()))) {
                page.add(
                        "p",
                        "At " + code(FieldText.offset(member.byteOffset())) + ": "
                                + prose(member.origin().doc()));
            }
            if (member instanceof Member.Union union) {
                memberDocs(layout, union.alternatives());
            } else if (member instanceof Member.Group group) {
                memberDocs(layout, group.members());
            }
        }
    }

    private static List<String> fieldRow(Field field, Layout layout) {
        return List.of(
                code(field.path()) + FieldText.mark(field),
                code(FieldText.offset(field.wordOffset())),
                code(FieldText.word(field) + (field.count() == 0 ? "" : "[" + field.count() + "]")),
                code(FieldText.bits(field)),
                values(field),
                field.choices().stream()
                        .filter(choice -> !choice.tagPath().isEmpty())
                        .map(choice -> escape(FieldText.condition(choice, layout)))
                        .collect(Collectors.joining(" and ")),
                prose(field.origin().doc()));
    }

    private static String values(Field field) {
        String meaning = FieldText.meaning(field);
        Enumeration type = field.type();
        if (type != null && !type.builtIn()) {
            return link(type.name()) + escape(meaning.substring(type.name().length()));
        }
        boolean encoded = field.fixed() == null && !field.encoding().equals(Field.Encoding.PLAIN);
        return escape(encoded ? meaning + ": " + field.range() : meaning);
    }

    private void enumeration(Enumeration codes) {
        boolean flags = codes.style() == Enumeration.Style.FLAGS;
        page.doc(codes.origin().doc());
        List<List<String>> rows = codes.members().stream()
                .map(member -> List.of(
                        code(member.name()),
                        code(Long.toUnsignedString(member.value())),
                        code(hex(member.value())),
                        prose(member.origin().doc())))
                .toList();
        page.table(List.of(flags ? "Flag" : "Name", "Value", "Hex", "Description"), rows);
    }

    private void errors(ErrorTable table) {
        page.doc(table.codes().origin().doc());
        List<List<String>> rows = new ArrayList<>();
        for (Enumeration.Member error : table.codes().members()) {
            rows.add(List.of(
                    code(hex(error.value())),
                    code(error.name()),
                    escape(error.text()),
                    result(table.status().lookup(error.value()).orElse(null)),
                    prose(error.origin().doc())));
        }
        Optional<Mapping.Row> otherwise = table.status().rows().stream()
                .filter(row -> row.patterns().getFirst().isWildcard())
                .findFirst();
        otherwise.ifPresent(row -> rows.add(List.of("any other", "", "", result(row.result()), "")));
        page.table(List.of("Code", "Name", "Text", "Status", "Description"), rows);
    }

    private void map(Mapping map) {
        page.doc(map.origin().doc()).note("The first row that matches counts.");
        List<String> headings = new ArrayList<>();
        map.keys().forEach(key -> headings.add(key.name() + ": " + FieldText.type(key.type())));
        headings.addAll(List.of("→ " + FieldText.type(map.result()), "Description"));
        List<List<String>> rows = new ArrayList<>();
        for (Mapping.Row row : map.rows()) {
            List<String> cells = new ArrayList<>();
            row.patterns().forEach(pattern -> cells.add(pattern(pattern)));
            cells.addAll(List.of(result(row.result()), prose(row.origin().doc())));
            rows.add(cells);
        }
        page.table(headings, rows);
    }

    private void constants() {
        if (!device.constants().isEmpty()) {
            List<List<String>> rows = device.constants().stream()
                    .map(constant -> List.of(
                            code(constant.name()),
                            code(constant.value().toString()),
                            prose(constant.origin().doc())))
                    .toList();
            page.add("h2", "Constants").table(List.of("Name", "Value", "Description"), rows);
        }
    }

    private static String pattern(Mapping.Pattern pattern) {
        return pattern.isWildcard()
                ? "any"
                : pattern.values().stream().map(ReferencePage::result).collect(Collectors.joining(", "));
    }

    private static String result(Mapping.@Nullable Value value) {
        return value == null ? "refused" : code(FieldText.value(value));
    }

    private static String hex(long value) {
        return "0x%02x".formatted(value);
    }
}
