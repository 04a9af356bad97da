package org.ringsmith.generator.html;

import static org.ringsmith.generator.diagram.Markup.escape;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.ringsmith.dsl.InputException;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.dsl.show.Show;
import org.ringsmith.dsl.show.Shown;

/** Draws the bytes of one request of each kind that a queue takes, as {@code ringsmith show} gives them. */
final class Examples {
    static final String INTRODUCTION =
            "Each kind has its statements, and then the bytes of an example on an empty queue,"
                    + " with a second one for inline bytes."
                    + " An example lists a value of the context only if it differs from the one before."
                    + " <code>ringsmith show</code> draws a request with other values.";

    private static final List<String> BYTE_COUNTS = List.of("12", "8", "16", "1");

    private final Device device;
    private final WorkQueue queue;
    private final Notation notation;
    /** What the examples so far have said of the context and of the place in the ring. */
    private final Map<String, Shown.Input> listed = new HashMap<>();

    Examples(Device device, WorkQueue queue, Notation notation) {
        this.device = device;
        this.queue = queue;
        this.notation = notation;
    }

    /** A kind whose payload may be inline has a second example, unless that is refused. */
    String of(Requests.Kind kind) {
        Optional<Shown> example = withBytes(kind, payload -> !payload.mayBeBuffers())
                .or(() -> Show.accepted(device, queue, kind, Map.of()));
        if (example.isEmpty()) {
            return none(refusal(kind));
        }
        return draw(example.get())
                + withBytes(kind, payload -> payload.mayBeInline() && payload.mayBeBuffers())
                        .map(other -> "\n" + draw(other))
                        .orElse("");
    }

    /** Left to itself, the search might settle for no bytes at all. */
    private Optional<Shown> withBytes(Requests.Kind kind, Predicate<ValueType.Payload> test) {
        return kind.operands().stream()
                .filter(operand -> operand.type() instanceof ValueType.Payload payload && test.test(payload))
                .flatMap(payload -> BYTE_COUNTS.stream().map(count -> Map.of(payload.name() + ".bytes.count", count)))
                .flatMap(given -> Show.accepted(device, queue, kind, given).stream())
                .findFirst();
    }

    private String refusal(Requests.Kind kind) {
        try {
            return Objects.requireNonNull(
                            Show.request(device, queue, kind, Map.of()).refusal())
                    .message();
        } catch (InputException e) {
            return String.valueOf(e.getMessage());
        }
    }

    private String draw(Shown shown) {
        List<Shown.Input> news = shown.inputs().stream()
                .filter(input -> input.role() == Shown.Role.OPERAND || !input.equals(listed.get(input.name())))
                .toList();
        news.forEach(input -> listed.put(input.name(), input));
        return RequestPage.fragment(
                new Shown(shown.device(), shown.queue(), shown.kind(), news, shown.stores(), null), notation::name);
    }

    private static String none(String reason) {
        return "<p class=\"note\">There is no example, as defaults and sample values are refused: " + escape(reason)
                + "</p>";
    }
}
