package org.ringsmith.dsl.decode.log;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ringsmith.dsl.InputException;

/** Takes messages out of what terminals, JSON records, syslog and mail have put around them. */
final class Envelopes {
    private static final Pattern NOISE = Pattern.compile("(?:\\e|#033)\\[[0-9;]*[A-Za-z]|[\\uFEFF\\u200B\\x00]");
    private static final Pattern QUOTE = Pattern.compile("^[>\\s]+");
    private static final Pattern BLANK = Pattern.compile("\\u00a0|&nbsp;|=C2=A0|#011|\\\\t");
    private static final Pattern LINE_END = Pattern.compile("\\R|(?:\\\\r)?\\\\n|#012|<br ?/?>");
    private static final Pattern REPEATED = Pattern.compile("message repeated (\\d{1,9}) times(?:: \\[ ?(.*)])?");
    private static final Pattern REPEATS = Pattern.compile("(0x\\p{XDigit}{1,16}) <repeats (\\d{1,9}) times>");
    private static final Pattern MAIL_ESCAPE =
            Pattern.compile("(?m)=20$|=3D|=C2=A0|quoted-printable|[\\p{XDigit} ]{8}=$");

    /** Each escape starts with one of these. */
    private static final String MARKS = "#&=\\<";

    /** The most text that all counts of repeats may stand for. */
    private static final int MOST_REPEATED = 4 << 20;

    private long repeatedLength;
    private final List<Line> lines = new ArrayList<>();

    private Envelopes() {}

    static List<Line> opened(String log) throws InputException {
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
            String line = softBreaks ? text.toString().replaceFirst("=20$", "").replace("=3D", "=") : text.toString();
            for (JsonRecords.Message message : JsonRecords.of(line)) {
                envelopes.addEach(first, message.prefix(), message.text());
            }
        }
        return envelopes.lines;
    }

    private static boolean endsSoftly(StringBuilder text) {
        int length = text.length();
        return length > 1 && text.charAt(length - 1) == '=' && text.charAt(length - 2) != '=';
    }

    private void addEach(int number, String prefix, String message) throws InputException {
        if (message.chars().allMatch(c -> c >= ' ' && c < 0x7f && MARKS.indexOf(c) < 0)) {
            add(number, prefix + message);
            return;
        }
        String clean = BLANK.matcher(NOISE.matcher(message).replaceAll("")).replaceAll(" ");
        int before = lines.size();
        for (String part : LINE_END.split(clean, -1)) {
            if (!part.isBlank()) {
                // Each further part repeats the prefix, which may be far longer than it.
                repeat(number, lines.size() == before ? 0 : Math.max(0, prefix.length() - 8L * part.length()));
                add(number, prefix + part);
            }
        }
    }

    /** Syslog counts equal messages, and the rows of a dump are often equal. */
    private void add(int number, String quoted) throws InputException {
        Matcher quote = QUOTE.matcher(quoted);
        String text = quoted.substring(quote.lookingAt() ? quote.end() : 0).strip();
        text = text.contains("<repeats") ? withRepeats(number, text) : text;
        Matcher repeated = REPEATED.matcher(text);
        if (!lines.isEmpty() && text.contains("message repeated") && repeated.find()) {
            String again = repeated.group(2) == null
                    ? lines.getLast().text()
                    : text.substring(0, repeated.start()) + repeated.group(2);
            int count = Integer.parseInt(repeated.group(1));
            repeat(number, repeated.group(2) == null ? again.length() : 0);
            int times = RowParser.rows(new Line(number, again)).isEmpty() ? 1 : count;
            repeat(number, Math.max(0, times - 1L) * again.length());
            lines.addAll(Collections.nCopies(times, new Line(number, again)));
        } else if (!text.isEmpty()) {
            lines.add(new Line(number, text));
        }
    }

    /** A debugger counts equal items of an array. */
    private String withRepeats(int number, String text) throws InputException {
        StringBuilder whole = new StringBuilder();
        Matcher run = REPEATS.matcher(text);
        while (run.find()) {
            int times = Integer.parseInt(run.group(2));
            repeat(number, times * (run.group(1).length() + 2L));
            run.appendReplacement(whole, String.join(", ", Collections.nCopies(times, run.group(1))));
        }
        return run.appendTail(whole).toString();
    }

    private void repeat(int number, long length) throws InputException {
        repeatedLength += length;
        if (repeatedLength > MOST_REPEATED) {
            throw new InputException("up to line %d, the log's repeats exceed the limit of %d MiB; pass a part of it"
                    .formatted(number, MOST_REPEATED >> 20));
        }
    }
}
