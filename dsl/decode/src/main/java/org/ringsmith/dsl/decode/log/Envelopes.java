package org.ringsmith.dsl.decode.log;

import com.google.gson.JsonElement;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes messages out of what terminals, JSON records, syslog and mail have put around them. */
final class Envelopes {
    private static final Pattern NOISE = Pattern.compile("(?:\\e|#033)\\[[0-9;]*[A-Za-z]|[\\uFEFF\\u200B\\x00]");
    private static final Pattern QUOTE = Pattern.compile("^[>\\s]+");
    private static final Pattern BLANK = Pattern.compile("\\u00a0|&nbsp;|=C2=A0|#011|\\\\t");
    private static final Pattern LINE_END = Pattern.compile("\\R|(?:\\\\r)?\\\\n|#012|<br ?/?>");
    private static final Pattern REPEATED = Pattern.compile("message repeated (\\d{1,2}) times(?:: \\[ ?(.*)])?");
    private static final Pattern MAIL_ESCAPE =
            Pattern.compile("(?m)=20$|=3D|=C2=A0|quoted-printable|[\\p{XDigit} ]{8}=$");

    /** Each escape starts with one of these. */
    private static final String MARKS = "#&=\\<";

    private static final List<String> MESSAGE_KEYS = List.of("log", "message", "msg", "text", "line");

    private final List<Line> lines = new ArrayList<>();

    private Envelopes() {}

    static List<Line> opened(String log) {
        Envelopes envelopes = new Envelopes();
        boolean softBreaks = (log.contains("=\n") || log.contains("=\r") || log.contains("=20"))
                && MAIL_ESCAPE.matcher(log).find();
        int number = 0;
        for (Iterator<String> rest = log.lines().iterator(); rest.hasNext(); ) {
            StringBuilder text = new StringBuilder(rest.next());
            int first = ++number;
            while (softBreaks && endsSoftly(text) && rest.hasNext()) {
                text.setLength(text.length() - 1);
                text.append(rest.next());
                number++;
            }
            envelopes.open(
                    first, softBreaks ? text.toString().replaceFirst("=20$", "").replace("=3D", "=") : text.toString());
        }
        return envelopes.lines;
    }

    private static boolean endsSoftly(StringBuilder text) {
        int length = text.length();
        return length > 1 && text.charAt(length - 1) == '=' && text.charAt(length - 2) != '=';
    }

    private void open(int number, String text) {
        int brace = text.indexOf("{\"");
        Map<String, String> members = brace < 0 ? Map.of() : members(text.substring(brace));
        if (members.isEmpty()) {
            addEach(number, "", text);
            return;
        }
        // What else a record holds says who wrote the message, as a prefix does.
        String key = messageKey(members);
        StringBuilder prefix = new StringBuilder(text.substring(0, brace));
        members.forEach((name, value) -> prefix.append(name.equals(key) ? "" : "[" + value + "] "));
        addEach(number, prefix.toString(), members.getOrDefault(key, ""));
    }

    private static String messageKey(Map<String, String> members) {
        return MESSAGE_KEYS.stream()
                .flatMap(usual -> members.keySet().stream().filter(usual::equalsIgnoreCase))
                .findFirst()
                .orElseGet(() -> Collections.max(
                        members.keySet(),
                        Comparator.comparingLong(name -> members.getOrDefault(name, "")
                                .chars()
                                .filter(c -> c == ' ')
                                .count())));
    }

    /** The values of a JSON object by their names, which are sorted since some writers shuffle them; none if it is no object. */
    private static Map<String, String> members(String text) {
        Map<String, String> members = new TreeMap<>();
        try {
            collect("", JsonParser.parseString(text.substring(0, text.lastIndexOf('}') + 1)), members);
        } catch (JsonParseException notJson) {
            return Map.of();
        }
        return members;
    }

    private static void collect(String name, JsonElement element, Map<String, String> members) {
        if (element.isJsonObject()) {
            element.getAsJsonObject().asMap().forEach((key, value) -> collect(key, value, members));
        } else if (element.isJsonPrimitive()) {
            members.merge(name, element.getAsString(), (first, second) -> first + " " + second);
        }
    }

    private void addEach(int number, String prefix, String message) {
        if (message.chars().allMatch(c -> c >= ' ' && c < 0x7f && MARKS.indexOf(c) < 0)) {
            add(number, prefix + message);
            return;
        }
        String clean = BLANK.matcher(NOISE.matcher(message).replaceAll("")).replaceAll(" ");
        for (String part : LINE_END.split(clean, -1)) {
            if (!part.isBlank()) {
                add(number, prefix + part);
            }
        }
    }

    /** Syslog counts equal messages, and the rows of a dump are often equal. */
    private void add(int number, String quoted) {
        Matcher quote = QUOTE.matcher(quoted);
        String text = quoted.substring(quote.lookingAt() ? quote.end() : 0).strip();
        Matcher repeated = REPEATED.matcher(text);
        if (!lines.isEmpty() && text.contains("message repeated") && repeated.find()) {
            String again = repeated.group(2) == null
                    ? lines.getLast().text()
                    : text.substring(0, repeated.start()) + repeated.group(2);
            int times = again.length() > 512 ? 1 : Integer.parseInt(repeated.group(1));
            lines.addAll(Collections.nCopies(times, new Line(number, again)));
        } else if (!text.isEmpty()) {
            lines.add(new Line(number, text));
        }
    }
}
