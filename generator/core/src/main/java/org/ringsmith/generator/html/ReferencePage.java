package org.ringsmith.generator.html;

import static org.ringsmith.generator.diagram.Markup.escape;
import static org.ringsmith.generator.html.Page.code;
import static org.ringsmith.generator.html.Page.link;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.ErrorTable;
import org.ringsmith.dsl.model.FieldText;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Context;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.Result;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.WorkQueue;

/** A device's datasheet as one HTML page that needs no other file and runs no script. */
public final class ReferencePage {
    private final Device device;
    private final Page page = new Page();
    private final StringBuilder contents = new StringBuilder();
    private final List<Runnable> sections = new ArrayList<>();
    private final Set<String> declared = new HashSet<>();

    private ReferencePage(Device device) {
        this.device = device;
    }

    public static String of(Device device) {
        return new ReferencePage(device).write();
    }

    private String write() {
        List<Queue> queues = new ArrayList<>(device.queues().workQueues());
        queues.addAll(device.queues().completionQueues());
        Set<String> rings = queues.stream()
                .flatMap(queue -> queue.rings().stream())
                .map(Ring::name)
                .collect(Collectors.toSet());
        Set<String> counters = device.queues().workQueues().stream()
                .flatMap(queue -> queue.counters().stream())
                .map(WorkQueue.Counter::name)
                .collect(Collectors.toSet());
        Notation notation = new Notation(declared, rings, counters);
        Remarks remarks = new Remarks(device.remarks(), page, notation);
        InterfaceSection interfaces = new InterfaceSection(page, notation, remarks);
        section("Layouts", device.layouts(), Layout::name, layout -> {
            new LayoutSection(page, layout).write();
            remarks.inner(layout.name(), "");
        });
        section("Queues", queues, Queue::name, queue -> new QueueSection(page, notation, remarks, queue).write(device));
        section("Contexts", device.queues().contexts(), Context::name, context -> interfaces.context(context, queues));
        section("Requests", requests(), Requests::name, interfaces::requests);
        section("Results", results(), Result::name, interfaces::result);
        section("Codes", enums(), Enumeration::name, this::enumeration);
        section("Errors", device.errors(), ErrorTable::name, this::errors);
        section("Maps", device.maps(), Mapping::name, this::map);

        page.add("<header>").add("h1", escape(device.name()));
        if (!device.parent().isEmpty()) {
            page.note("Extends " + code(device.parent()) + ". What it inherits is on this page too.");
        }
        page.doc(device.origin().doc()).add("</header>");
        page.add("nav", contents.toString()).add("<main>");
        page.note("Offsets and sizes are bytes. Bit 0 is a word's least significant. In a diagram, each byte has its"
                + " offset above it, and a word has its most significant bit on the left. So the bytes of a little-endian"
                + " row run from right to left, and all others from left to right. Reserved bits are written as zero.");
        sections.forEach(Runnable::run);
        constants();
        if (!notation.key().isEmpty()) {
            page.add("h2", "Key").table(List.of("Form", "Meaning"), notation.key());
        }
        return page.add("</main>").finish(device.name() + " reference", RequestPage.STYLES);
    }

    /** Of several items with one name, the first is shown. */
    private <T> void section(String title, List<T> items, Function<T, String> name, Consumer<T> body) {
        List<T> distinct =
                items.stream().filter(item -> declared.add(name.apply(item))).toList();
        if (distinct.isEmpty()) {
            return;
        }
        contents.append("\n<b>").append(title).append("</b>");
        distinct.forEach(item -> contents.append('\n').append(link(name.apply(item))));
        sections.add(() -> {
            page.add("h2", title);
            for (T item : distinct) {
                String id = escape(name.apply(item));
                page.add("<h3 id=\"" + id + "\">" + id + "</h3>");
                body.accept(item);
            }
        });
    }

    private List<Requests> requests() {
        return Stream.concat(
                        device.requests().stream(),
                        device.queues().workQueues().stream().map(WorkQueue::requests))
                .toList();
    }

    private List<Result> results() {
        return device.queues().completionQueues().stream()
                .map(CompletionQueue::result)
                .toList();
    }

    /** The device's own, then those of the verbs library that the page names. */
    private List<Enumeration> enums() {
        List<Variable> variables = new ArrayList<>();
        results().forEach(result -> variables.addAll(result.members()));
        requests().forEach(requests -> requests.kinds().forEach(kind -> variables.addAll(kind.operands())));
        device.maps().forEach(map -> variables.addAll(map.keys()));
        List<ValueType> types =
                new ArrayList<>(variables.stream().map(Variable::type).toList());
        device.maps().forEach(map -> types.add(map.result()));
        device.errors().forEach(table -> types.add(table.status().result()));
        device.queues().contexts().forEach(context -> context.values().forEach(value -> types.add(value.type())));
        Stream<Enumeration> named = Stream.concat(
                device.layouts().stream()
                        .flatMap(layout -> layout.fields().stream())
                        .flatMap(field -> Stream.ofNullable(field.type())),
                types.stream()
                        .flatMap(type -> type instanceof ValueType.Named(Enumeration codes)
                                ? Stream.of(codes)
                                : Stream.empty()));
        return Stream.concat(device.enums().stream(), named.filter(Enumeration::builtIn))
                .toList();
    }

    private void enumeration(Enumeration codes) {
        boolean flags = codes.style() == Enumeration.Style.FLAGS;
        page.doc(codes.origin().doc());
        List<List<String>> rows = codes.members().stream()
                .map(member -> List.of(
                        code(member.name()),
                        code(Long.toUnsignedString(member.value())),
                        code(hex(member.value())),
                        Prose.blocks(member.origin().doc())))
                .toList();
        page.table(List.of(flags ? "Flag" : "Name", "Value", "Hex", "Description"), rows);
    }

    private void errors(ErrorTable table) {
        page.doc(table.codes().origin().doc());
        if (!table.logNames().isEmpty()) {
            page.note("Logs call such a code "
                    + String.join(
                            " or ",
                            table.logNames().stream().map(name -> code(name)).toList()) + ".");
        }
        List<List<String>> rows = new ArrayList<>();
        for (Enumeration.Member error : table.codes().members()) {
            rows.add(List.of(
                    code(hex(error.value())),
                    code(error.name()),
                    escape(error.text()),
                    result(table.status().lookup(error.value()).orElse(null)),
                    Prose.blocks(error.origin().doc())));
        }
        Optional<Mapping.Row> otherwise = table.status().rows().stream()
                .filter(row -> row.patterns().getFirst().isWildcard())
                .findFirst();
        otherwise.ifPresent(row -> rows.add(List.of(
                "any other",
                "",
                "",
                result(row.result()),
                Prose.blocks(row.origin().doc()))));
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
            cells.addAll(List.of(result(row.result()), Prose.blocks(row.origin().doc())));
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
                            Prose.blocks(constant.origin().doc())))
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
