package org.ringsmith.eclipse.editor;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A snippet of the protocol, as text with places that Tab visits. Places with one number are edited together. */
final class Template {
    private static final Pattern PART = Pattern.compile("\\\\(?<escaped>[$}\\\\])|\\$(?<bare>\\d+)"
            + "|\\$\\{(?<number>\\d+)(?::(?<preset>(?:[^}\\\\]|\\\\.)*)|\\|(?<choices>[^|]*)\\|)?}");
    private static final String INDENT = "  ";

    record Place(int number, int offset, int length, List<String> choices) {}

    private final StringBuilder text = new StringBuilder();
    private final List<Place> places = new ArrayList<>();

    private Template() {}

    static Template plain(String text) {
        Template template = new Template();
        template.text.append(text);
        return template;
    }

    /** Each further line starts with {@code newLine}: a line end, and the indentation of the first. */
    static Template parse(String snippet, String newLine) {
        String body = snippet.replace("\t", INDENT).replace("\n", newLine);
        Map<Integer, String> presets = new HashMap<>();
        for (Matcher part = PART.matcher(body); part.find(); ) {
            if (part.group("preset") != null) {
                presets.putIfAbsent(number(part), part.group("preset").replaceAll("\\\\(.)", "$1"));
            } else if (part.group("choices") != null) {
                presets.putIfAbsent(number(part), choices(part).get(0));
            }
        }
        Template template = new Template();
        int copied = 0;
        for (Matcher part = PART.matcher(body); part.find(); copied = part.end()) {
            template.text.append(body, copied, part.start());
            if (part.group("escaped") != null) {
                template.text.append(part.group("escaped"));
            } else {
                String preset = presets.getOrDefault(number(part), "");
                template.places.add(new Place(number(part), template.text.length(), preset.length(), choices(part)));
                template.text.append(preset);
            }
        }
        template.text.append(body, copied, body.length());
        return template;
    }

    private static int number(Matcher part) {
        return Integer.parseInt(Objects.requireNonNullElse(part.group("bare"), part.group("number")));
    }

    private static List<String> choices(Matcher part) {
        return part.group("choices") == null
                ? List.of()
                : List.of(part.group("choices").split(",", -1));
    }

    String text() {
        return text.toString();
    }

    /** Those that Tab visits, in its order. */
    List<Place> places() {
        return places.stream()
                .filter(place -> place.number() != 0)
                .sorted(Comparator.comparingInt(Place::number))
                .toList();
    }

    /** Where the cursor ends. */
    int exit() {
        return places.stream()
                .filter(place -> place.number() == 0)
                .map(Place::offset)
                .findFirst()
                .orElse(text.length());
    }
}
