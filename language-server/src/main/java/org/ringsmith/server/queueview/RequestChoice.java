package org.ringsmith.server.queueview;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ringsmith.dsl.InputException;
import org.ringsmith.dsl.model.Destination;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.dsl.show.Show;
import org.ringsmith.dsl.show.Shown;

/**
 * A kind of request, in one form.
 *
 * @param payload the name of its payload if that may be inline, and else empty
 */
record RequestChoice(Device device, WorkQueue queue, Requests.Kind kind, String payload, boolean inline) {
    // No input can have these names.
    static final String KIND = ":kind";
    static final String FORM = ":form";

    static final String INLINE = "inline";
    static final String SGES = "sges";

    /** What the user has left open follows the cursor: the choice is the one that writes at its line, or soonest after. */
    static RequestChoice of(Device device, WorkQueue queue, Form form, Places places) {
        List<RequestChoice> all = new ArrayList<>();
        for (WorkQueue.Entry entry : queue.entries()) {
            String payload = entry.kind().operands().stream()
                    .filter(operand -> operand.type() instanceof ValueType.Payload type
                            && type.mayBeInline()
                            && type.mayBeBuffers())
                    .map(Variable::name)
                    .findFirst()
                    .orElse("");
            if (payload.isEmpty() || !form.get(FORM).equals(INLINE)) {
                all.add(new RequestChoice(device, queue, entry.kind(), payload, false));
            }
            if (!payload.isEmpty() && !form.get(FORM).equals(SGES)) {
                all.add(new RequestChoice(device, queue, entry.kind(), payload, true));
            }
        }
        List<RequestChoice> named = all.stream()
                .filter(choice -> choice.kind.name().equals(form.get(KIND)))
                .toList();
        List<RequestChoice> open = named.isEmpty() ? all : named;
        RequestChoice best = open.getFirst();
        int least = Integer.MAX_VALUE;
        for (int i = 0; i < open.size() && least > 0 && open.size() > 1; i++) {
            int distance = open.get(i).distance(places);
            if (distance < least) {
                best = open.get(i);
                least = distance;
            }
        }
        return best;
    }

    private int distance(Places places) {
        try {
            return show(Map.of()).stores().stream()
                    .flatMap(store -> store.parts().stream())
                    .flatMap(part -> Stream.<Span>concat(
                            Stream.of(part.source()), part.fields().stream().map(Shown.Value::source)))
                    .mapToInt(places::linesBelow)
                    .min()
                    .orElse(Integer.MAX_VALUE);
        } catch (InputException noQueueCanBeCreated) {
            return Integer.MAX_VALUE;
        }
    }

    /**
     * Runs it with the user's values. One that is a mistake is left out, and the form is told why.
     *
     * @throws InputException if no queue can be created
     */
    Shown run(Form form) throws InputException {
        Map<String, String> given = new LinkedHashMap<>();
        // A list's length goes first, so that it wins over items that were set while the list was longer.
        form.chosen().keySet().stream()
                .filter(this::applies)
                .sorted(Comparator.comparing(name -> !name.endsWith(".count")))
                .forEach(name -> given.put(name, form.get(name)));
        try {
            return show(given);
        } catch (InputException somethingIsWrong) {
            Map<String, String> sound = new LinkedHashMap<>();
            given.forEach((name, value) -> {
                sound.put(name, value);
                mistakeIn(sound).ifPresent(message -> {
                    sound.remove(name);
                    form.reject(name, message);
                });
            });
            return show(sound);
        }
    }

    /** The values of other kinds and of the other form are kept for when the user comes back to them. */
    private boolean applies(String name) {
        String variable = name.replaceFirst("[.\\[].*", "");
        if (variable.equals(payload)) {
            return name.startsWith(payload + ".bytes") == inline;
        }
        return !name.startsWith(":")
                && (has(kind, variable)
                        || queue.context().values().stream()
                                .anyMatch(value -> value.name().equals(variable))
                        || queue.requests().kinds().stream().noneMatch(other -> has(other, variable)));
    }

    private static boolean has(Requests.Kind kind, String operand) {
        return kind.operands().stream()
                .anyMatch(each -> Destination.declaredName(each.name()).equals(operand));
    }

    private Optional<String> mistakeIn(Map<String, String> given) {
        try {
            show(given);
            return Optional.empty();
        } catch (InputException e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }

    private Shown show(Map<String, String> given) throws InputException {
        Map<String, String> form = payload.isEmpty() ? Map.of() : Map.of(payload + ".inline", String.valueOf(inline));
        Map<String, String> all = new LinkedHashMap<>(form);
        all.putAll(given);
        Shown shown = Show.request(device, queue, kind, all);
        return shown.refusal() != null && needsOtherContext(form)
                ? Show.accepted(device, queue, kind, all).orElse(shown)
                : shown;
    }

    /** Whether the context's defaults rule out the kind, whatever its operands. */
    private boolean needsOtherContext(Map<String, String> form) {
        try {
            return Show.request(device, queue, kind, form).refusal() != null;
        } catch (InputException noQueueCanBeCreated) {
            return false;
        }
    }
}
