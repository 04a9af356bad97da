package org.ringsmith.server.queueview;

import static org.ringsmith.generator.diagram.Markup.escape;

import com.google.gson.Gson;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * What the user has chosen for one queue, and the controls that change it. A control's name is its key among the
 * choices, and an empty value is no choice.
 */
final class Form {
    private static final Gson JSON = new Gson();

    private final String prefix;
    private final Map<String, String> chosen = new TreeMap<>();
    private final Map<String, String> mistakes = new HashMap<>();

    Form(String queue, Map<String, String> choices) {
        prefix = queue + "/";
        choices.forEach((key, value) -> {
            if (key.startsWith(prefix) && value != null && !value.isBlank()) {
                chosen.put(key.substring(prefix.length()), value);
            }
        });
    }

    Map<String, String> chosen() {
        return chosen;
    }

    String get(String name) {
        return chosen.getOrDefault(name, "");
    }

    /** The message is shown with the control. */
    void reject(String name, String message) {
        mistakes.put(name, message);
    }

    static String labelled(String label, String control) {
        return "<label><span>" + escape(label) + "</span>" + control + "</label>";
    }

    /** {@code usual} is what counts while it is empty. */
    String text(String name, String usual, List<String> suggestions) {
        String id = escape(prefix + name);
        String list = suggestions.stream()
                .map(each -> "<option value=\"" + escape(each) + "\"></option>")
                .collect(Collectors.joining());
        return "<input%s value=\"%s\" placeholder=\"%s\" list=\"%s\" autocomplete=\"off\" spellcheck=\"false\">"
                        .formatted(identity(name), escape(get(name)), escape(usual), id)
                + "<datalist id=\"" + id + "\">" + list + "</datalist>" + mistake(name);
    }

    /** Typing in it takes back the choices in {@code replaced}. */
    String lines(String name, String hint, Collection<String> replaced) {
        // HTML drops a line break that directly follows the tag.
        return "<textarea%s placeholder=\"%s\" rows=\"2\" spellcheck=\"false\"%s>\n%s</textarea>%s"
                .formatted(identity(name), escape(hint), clears(replaced), escape(get(name)), mistake(name));
    }

    /** {@code options} are values with their labels; {@code usual} labels the empty value. */
    String select(String name, String usual, List<Map.Entry<String, String>> options) {
        StringBuilder out = new StringBuilder("<select" + identity(name) + ">");
        out.append("<option value=\"\">").append(escape(usual)).append("</option>");
        for (Map.Entry<String, String> option : options) {
            out.append("<option value=\"%s\"%s>%s</option>"
                    .formatted(
                            escape(option.getKey()),
                            option.getKey().equals(get(name)) ? " selected" : "",
                            escape(option.getValue())));
        }
        return out + "</select>" + mistake(name);
    }

    String resetButton() {
        return "<button class=\"reset\"%s%s>Reset</button>"
                .formatted(clears(chosen.keySet()), chosen.isEmpty() ? " disabled" : "");
    }

    /** The attribute by which using an element makes these choices. */
    static String chooses(Map<String, String> choices) {
        return " data-choose=\"" + escape(JSON.toJson(choices)) + '"';
    }

    private String clears(Collection<String> names) {
        Map<String, String> empty = new TreeMap<>();
        names.forEach(name -> empty.put(prefix + name, ""));
        return chooses(empty);
    }

    private String identity(String name) {
        return " name=\"%s\" aria-label=\"%s\" aria-invalid=\"%s\""
                .formatted(escape(prefix + name), escape(name), mistakes.containsKey(name));
    }

    private String mistake(String name) {
        return "<small class=\"mistake\">" + escape(mistakes.getOrDefault(name, "")) + "</small>";
    }
}
