package org.ringsmith.server.queueview;

import static org.ringsmith.generator.diagram.Markup.escape;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ringsmith.dsl.InputException;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.queue.Context;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.dsl.show.RequestText;
import org.ringsmith.dsl.show.Shown;

/** The bytes of one request, under the controls for its inputs. */
final class RequestSection {
    /** The items of a list from the hundredth on keep their samples. */
    private static final Pattern FAR_ITEM = Pattern.compile("\\[[0-9]{3,}]");

    private static final int LONGEST_SAMPLE = 64;

    private final RequestChoice choice;
    private final Form form;
    private final Places places;

    private RequestSection(RequestChoice choice, Form form, Places places) {
        this.choice = choice;
        this.form = form;
        this.places = places;
    }

    static String of(Device device, WorkQueue queue, Form form, Places places) {
        return queue.entries().isEmpty()
                ? "<p>" + escape(queue.name()) + " takes no kind of request.</p>"
                : new RequestSection(RequestChoice.of(device, queue, form, places), form, places).html();
    }

    private String html() {
        Shown shown;
        try {
            shown = choice.run(form);
        } catch (InputException e) {
            String context = choice.queue().context().values().stream()
                    .map(value -> Form.labelled(value.name(), form.text(value.name(), "", List.of())))
                    .collect(Collectors.joining());
            return header() + "<div class=\"inputs\">" + context + "</div><p class=\"refusal\">"
                    + escape(String.valueOf(e.getMessage())) + "</p>";
        }
        StringBuilder out = new StringBuilder(header());
        out.append("<div class=\"inputs\">").append(inputs(shown, true)).append("</div>");
        out.append("<details><summary>Context and place in the ring</summary><div class=\"inputs\">")
                .append(inputs(shown, false))
                .append("</div></details>");
        Shown.Refusal refusal = shown.refusal();
        if (refusal != null) {
            out.append("<p class=\"refusal\"%s>The request is %s.</p>"
                    .formatted(places.link(refusal.source()), escape(RequestText.refusal(refusal))));
        }
        if (!shown.stores().isEmpty()) {
            out.append("<table>");
            shown.stores().forEach(store -> out.append(store(store)));
            out.append("</table>");
        }
        return out.toString();
    }

    private String header() {
        List<String> kinds = choice.queue().entries().stream()
                .map(entry -> entry.kind().name())
                .toList();
        String kind = form.select(
                RequestChoice.KIND,
                atCursor(choice.kind().name(), kinds.contains(form.get(RequestChoice.KIND))),
                options(kinds));
        String payload = form.select(
                RequestChoice.FORM,
                atCursor(
                        choice.inline() ? "inline" : "SGEs",
                        !form.get(RequestChoice.FORM).isEmpty()),
                List.of(Map.entry(RequestChoice.SGES, "SGEs"), Map.entry(RequestChoice.INLINE, "inline")));
        return "<header>" + Form.labelled("kind", kind)
                + (choice.payload().isEmpty() ? "" : Form.labelled(choice.payload(), payload))
                + form.resetButton() + "</header>";
    }

    private static String atCursor(String shown, boolean chosen) {
        return chosen ? "follow the cursor" : shown + " (at cursor)";
    }

    private static List<Map.Entry<String, String>> options(List<String> names) {
        return names.stream().map(name -> Map.entry(name, name)).toList();
    }

    private String inputs(Shown shown, boolean operands) {
        return shown.inputs().stream()
                .filter(input -> (input.role() == Shown.Role.OPERAND) == operands)
                .filter(input -> !FAR_ITEM.matcher(input.name()).find())
                .map(input -> Form.labelled(input.name(), control(input)))
                .collect(Collectors.joining());
    }

    private String control(Shown.Input input) {
        String name = input.name();
        String usual = input.value().substring(0, Math.min(input.value().length(), LONGEST_SAMPLE));
        Optional<Enumeration> codes = codes(input.type());
        List<String> members = codes.stream()
                .flatMap(type -> type.members().stream())
                .map(Enumeration.Member::name)
                .toList();
        boolean isBool = input.type().equals("bool");
        if (isBool
                || codes.filter(type -> type.style() != Enumeration.Style.FLAGS).isPresent()) {
            return form.select(
                    name,
                    input.basis() == Shown.Basis.GIVEN ? "(not set)" : "(" + usual + ")",
                    options(isBool ? List.of("true", "false") : members));
        }
        return form.text(name, usual, members);
    }

    private Optional<Enumeration> codes(String type) {
        return Stream.concat(
                        choice.kind().operands().stream().map(Variable::type),
                        choice.queue().context().values().stream().map(Context.Value::type))
                .flatMap(each -> each instanceof ValueType.Named(Enumeration codes) ? Stream.of(codes) : Stream.empty())
                .filter(codes -> codes.name().equals(type))
                .findFirst();
    }

    private String store(Shown.Store store) {
        StringBuilder out = new StringBuilder("<tbody><tr class=\"store\"><th colspan=\"5\"><b>%s</b>: %s</th></tr>"
                .formatted(escape(store.region()), escape(RequestText.summary(store))));
        for (Shown.Part part : store.parts()) {
            boolean whole = places.isOnLine(part.source());
            out.append("<tr class=\"part\"%s><th colspan=\"5\">%s</th></tr>"
                    .formatted(places.link(part.source()), escape(RequestText.heading(part))));
            out.append(ByteTable.rows(
                    store,
                    part,
                    places,
                    (row, source) -> whole || places.isOnLine(source),
                    value -> escape(value.text())));
        }
        return out.append("</tbody>").toString();
    }
}
