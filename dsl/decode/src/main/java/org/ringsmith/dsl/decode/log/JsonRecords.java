package org.ringsmith.dsl.decode.log;

import com.google.gson.JsonElement;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Takes the messages out of a line that holds JSON objects. */
final class JsonRecords {
    private static final List<String> MESSAGE_KEYS = List.of("log", "message", "msg", "text", "line");

    /** Such a member's hex is no dump. */
    private static final Pattern NAMES_AN_ID = Pattern.compile("(?i)(id|hash|sha\\d*|digest|cursor)$");

    private static final int LONGEST_SHARED_PREFIX = 256;
    private static final int MOST_DUMPS = 16;

    /** What else a record holds says who wrote the message, as a prefix does. */
    record Message(String prefix, String text) {}

    private JsonRecords() {}

    static List<Message> of(String line) {
        List<Message> messages = new ArrayList<>();
        int start = line.indexOf("{\"");
        String prefix = line.substring(0, Math.max(0, start));
        int done = 0;
        while (start >= 0 && line.startsWith("{\"", start)) {
            int end = endOfObject(line, start);
            Map<String, String> members = members(line.substring(start, end));
            if (members.isEmpty()) {
                break;
            }
            done = end;
            while (done < line.length() && ",] \t".indexOf(line.charAt(done)) >= 0) {
                done++;
            }
            if (done < line.length()
                    && line.charAt(done) != '{'
                    && usualKey(members).isEmpty()) {
                messages.add(new Message(prefix + asPrefix(members), line.substring(done)));
                return messages;
            }
            add(prefix, members, messages);
            start = done;
            prefix = prefix.substring(Math.max(0, prefix.length() - LONGEST_SHARED_PREFIX));
        }
        if (done < line.length()) {
            messages.add(new Message(done == 0 ? "" : prefix, line.substring(done)));
        }
        return messages;
    }

    private static int endOfObject(String line, int start) {
        int depth = 0;
        boolean quoted = false;
        int at = start;
        while (at < line.length()) {
            char c = line.charAt(at++);
            if (quoted && c == '\\') {
                at++;
            } else if (c == '"') {
                quoted = !quoted;
            } else if (!quoted && c == '{') {
                depth++;
            } else if (!quoted && c == '}' && --depth == 0) {
                return at;
            }
        }
        return line.length();
    }

    private static void add(String start, Map<String, String> members, List<Message> messages) {
        String message = usualKey(members)
                .or(() -> members.keySet().stream()
                        .filter(name -> blanks(members, name) > 0)
                        .max(Comparator.comparingLong(name -> blanks(members, name))))
                .map(members::remove)
                .orElse("");
        Map<String, String> dumps = new TreeMap<>(members);
        dumps.entrySet()
                .removeIf(member -> member.getValue().length() < 32
                        || NAMES_AN_ID.matcher(member.getKey()).find()
                        || !RowParser.holdsRow(member.getValue()));
        if (dumps.size() > MOST_DUMPS || (!dumps.isEmpty() && RowParser.holdsRow(message))) {
            dumps.clear();
        }
        members.keySet()
                .removeIf(name ->
                        dumps.containsKey(name) || name.toLowerCase(Locale.ROOT).endsWith("cursor"));
        String prefix = start + asPrefix(members);
        messages.add(new Message(prefix, message));
        String caption = message.lines().findFirst().orElse("");
        dumps.forEach((name, rows) -> messages.add(new Message(prefix + caption + " [" + name + "] ", rows)));
    }

    private static long blanks(Map<String, String> members, String name) {
        return members.getOrDefault(name, "").chars().filter(c -> c == ' ').count();
    }

    private static Optional<String> usualKey(Map<String, String> members) {
        return MESSAGE_KEYS.stream()
                .flatMap(usual -> members.keySet().stream().filter(usual::equalsIgnoreCase))
                .filter(name -> !members.getOrDefault(name, "").matches("\\d{1,7}"))
                .findFirst();
    }

    private static String asPrefix(Map<String, String> members) {
        StringBuilder prefix = new StringBuilder();
        members.forEach((name, value) -> prefix.append("[" + name + "=" + value.replace('\n', ' ') + "] "));
        return prefix.toString();
    }

    /** The values of an object by their names, which are sorted since some writers shuffle them; none if it is no object. */
    private static Map<String, String> members(String text) {
        Map<String, StringJoiner> values = new TreeMap<>();
        try {
            collect("", JsonParser.parseString(text), values);
        } catch (JsonParseException notJson) {
            return Map.of();
        }
        Map<String, String> members = new TreeMap<>();
        values.forEach((name, value) -> members.put(name, value.toString()));
        return members;
    }

    private static void collect(String name, JsonElement element, Map<String, StringJoiner> values) {
        if (element.isJsonObject()) {
            element.getAsJsonObject().asMap().forEach((key, value) -> collect(key, value, values));
        } else if (element.isJsonArray()) {
            // Its numbers are decimal, and would be taken for hex.
            element.getAsJsonArray().asList().stream()
                    .filter(item ->
                            !item.isJsonPrimitive() || item.getAsJsonPrimitive().isString())
                    .forEach(item -> collect(name, item, values));
        } else if (element.isJsonPrimitive()) {
            String value = element.getAsString();
            values.computeIfAbsent(name, any -> new StringJoiner(value.contains(" ") ? "\n" : " "))
                    .add(value);
        }
    }
}
