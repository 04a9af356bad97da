package org.ringsmith.dsl.decode.log;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the hex in one line: {@code [any prefix] [offset] groups [characters] [any text]}. */
final class RowParser {
    private static final String SEPARATORS = ",;{}[]\"'`=";
    private static final Pattern NEXT_WORD = Pattern.compile(" \\w");
    private static final Pattern BYTE_SEPARATOR = Pattern.compile("\\\\x|[:-]");
    private static final Pattern SHORT_BRACKETED_OFFSET = Pattern.compile("\\[([ \\p{XDigit}]\\p{XDigit})\\]\\s+$");

    /** The kernel prints addresses as 32-bit hashes, which say nothing of the order of rows. */
    private static final Pattern HASHED_ADDRESS = Pattern.compile("0{8}(?!000)\\p{XDigit}{8}");

    private static final Pattern SYMBOL = Pattern.compile("(?<=\\p{XDigit}) <[^\\t]{1,400}?>:(?=\\s+0x)");
    private static final Pattern JOINED_WORDS = Pattern.compile("\\b\\p{XDigit}{8}(?::\\p{XDigit}{8}){3,}+\\b");
    private static final Pattern GLUED_OFFSET =
            Pattern.compile("(?<![\\w.])(0x\\p{XDigit}{4,16}|\\p{XDigit}{7,15}0):$");
    private static final Pattern CHARACTER_COLUMN = Pattern.compile("^\\| ?|\\|$");

    private static final Pattern CLOSE_TEXT = Pattern.compile(" ?[\\p{L}\\d]|[:./%-]\\w");
    private static final int ROW = 16;

    /** A long line is searched a part at a time, or each of its rows would cost a search of all the rest. */
    private static final int SHORTEST_PART = 256;

    /** How much must follow a row in such a part, so that the cut cannot change how it is read. */
    private static final int MARGIN = 128;

    private static final int WIDEST_ROW_WITH_CHARACTERS = 256;

    /** A word of the line; {@code digits} is empty unless it is hex. */
    private record Token(String text, int start, int end, String digits) {
        boolean isData() {
            return !digits.isEmpty() && digits.length() % 2 == 0;
        }
    }

    private final String text;
    private final int line;
    private final boolean endsLine;
    private final List<Token> tokens = new ArrayList<>();

    /** Where the text after the row starts. */
    private int rest;

    private RowParser(String text, int line, boolean endsLine) {
        this.endsLine = endsLine;
        this.text = text;
        this.line = line;
        int start = 0;
        for (int end = 0; end <= text.length(); end++) {
            if (end == text.length() || isSeparator(text.charAt(end))) {
                if (end > start) {
                    String word = text.substring(start, end);
                    tokens.add(new Token(word, start, end, digits(word)));
                }
                start = end + 1;
            }
        }
    }

    private static boolean isSeparator(int c) {
        return c <= ' ' || SEPARATORS.indexOf(c) >= 0;
    }

    /** Several if writers have shared the line, or a paste has lost its line ends. */
    static List<Row> rows(Line line) {
        String text = line.text();
        if (text.indexOf('<') >= 0) {
            text = SYMBOL.matcher(text).replaceAll(":");
        }
        if (hasJoinedWords(text)) {
            text = JOINED_WORDS.matcher(text).replaceAll(words -> words.group().replace(':', ' '));
        }
        List<Row> rows = new ArrayList<>(0);
        int start = 0;
        int length = SHORTEST_PART;
        while (start < text.length()) {
            boolean last = text.length() - start <= length + 4 * WIDEST_ROW_WITH_CHARACTERS;
            RowParser parser =
                    new RowParser(text.substring(start, last ? text.length() : start + length), line.number(), last);
            Row row = parser.row();
            if (!last && (row == null || parser.rest + MARGIN > length)) {
                length *= 2;
                continue;
            }
            if (row == null) {
                break;
            }
            if (rows.isEmpty() || row.byteSize() >= ROW) {
                rows.add(row);
            }
            start += parser.rest;
            while (start < text.length() && Character.isWhitespace(text.charAt(start))) {
                start++;
            }
            length = SHORTEST_PART;
        }
        for (int i = 0; i < rows.size() - 1; i++) {
            rows.set(i, rows.get(i).ended());
        }
        // In a paste without line ends, what stands before the first row is its caption too.
        if (rows.size() > 2
                && Label.words(rows.getFirst().label()).size()
                        > Label.words(rows.get(1).label()).size()) {
            rows.set(0, rows.getFirst().withLabel(rows.get(1).label()));
        }
        return rows;
    }

    private static boolean hasJoinedWords(String text) {
        for (int colon = text.indexOf(':'); colon >= 0; colon = text.indexOf(':', colon + 1)) {
            if (text.startsWith(":", colon + 9)) {
                return true;
            }
        }
        return false;
    }

    private @Nullable Row row() {
        if (!tokens.isEmpty()
                && tokens.stream().allMatch(Token::isData)
                && (tokens.size() == 1
                        || (offsetBefore(1).isEmpty() && !startsWithLabel(0, endOfRun(0)) && !hasBracket(1)))) {
            return row(0, tokens.size(), null);
        }
        for (int from = 0; from < tokens.size(); ) {
            int to = endOfRun(from);
            Row row = to == from ? null : rowAround(from, to);
            if (row != null) {
                return row;
            }
            from = Math.max(to, from + 1);
        }
        return null;
    }

    /** Text may be glued to either end of a row. A group is taken from it only if the row lacks just that. */
    private @Nullable Row rowAround(int from, int to) {
        if (startsWithLabel(from, to)) {
            return rowOfRun(from + 1, to);
        }
        int width = tokens.get(from).digits().length();
        int lacking = Math.floorMod(-(to - from) * width, 2 * ROW) / width;
        if (lacking != 0
                && width >= 8
                && to == tokens.size()
                && from > 0
                && tokens.get(from - 1).text().matches(".*:\\p{XDigit}{" + width + "}")) {
            // A launcher has cut the row, and put its prefix before each part.
            split(from - 1, tokens.get(from - 1).text().length() - width);
            return rowOfRun(from, to + 1);
        }
        if (width > ROW || lacking == 0 || lacking > 2 || (to - from < 2 && width < ROW)) {
            return rowOfRun(from, to);
        }
        String before = from > 0 && isBlankBefore(from) ? tokens.get(from - 1).text() : "";
        String after = to < tokens.size() && isBlankBefore(to) ? tokens.get(to).text() : "";
        boolean left = before.length() > width
                && isHex(before.substring(before.length() - width))
                && !isHex(withoutRadix(before));
        boolean right = after.length() > width && isHex(after.substring(0, width)) && !isHex(after);
        // Where either end would do, the digits before the row are more likely a time's or a name's.
        left &= lacking == 2 || !right;
        if ((left ? 1 : 0) + (right ? 1 : 0) != lacking) {
            return rowOfRun(from, to);
        }
        if (right) {
            split(to, width);
        }
        if (left) {
            split(from - 1, before.length() - width);
        }
        return rowOfRun(from, to + lacking);
    }

    private void split(int index, int at) {
        Token whole = tokens.get(index);
        String head = whole.text().substring(0, at);
        String tail = whole.text().substring(at);
        tokens.set(index, new Token(head, whole.start(), whole.start() + at, digits(head)));
        tokens.add(index + 1, new Token(tail, whole.start() + at, whole.end(), digits(tail)));
    }

    /** Whether the run is a whole row and one more group, which stands apart at its start, as a line's number does. */
    private boolean startsWithLabel(int from, int to) {
        if (to - from < 3
                || !offsetBefore(from).isEmpty()
                || (to - from - 1) * tokens.get(from).digits().length() != 2 * ROW) {
            return false;
        }
        int start = tokens.get(from).start();
        return tokens.get(from).digits().length() == 2
                && (!gapBefore(from + 1).equals(gapBefore(from + 2)) || text.startsWith("=", start - 1));
    }

    private String gapBefore(int index) {
        return text.substring(tokens.get(index - 1).end(), tokens.get(index).start());
    }

    private boolean isBlankBefore(int index) {
        return gapBefore(index).isBlank();
    }

    /** A bracket ends a label or starts one. */
    private boolean hasBracket(int index) {
        String gap = gapBefore(index);
        return gap.contains("]") != gap.contains("[") || gap.contains("] [");
    }

    private int endOfRun(int from) {
        int width = tokens.get(from).digits().length();
        int to = from;
        while (to < tokens.size()
                && tokens.get(to).isData()
                && tokens.get(to).digits().length() == width
                && (to == from || !hasBracket(to))) {
            to++;
        }
        // A dump may end within a word.
        boolean shortLast = to > from
                && to < tokens.size()
                && tokens.get(to).isData()
                && tokens.get(to).digits().length() < width
                && !hasBracket(to)
                && !offsetBefore(from).isEmpty();
        return shortLast ? to + 1 : to;
    }

    private @Nullable Row rowOfRun(int from, int to) {
        // The column of characters may itself look like hex, so a shorter run that it confirms comes first.
        for (int end = Math.min(to, from + WIDEST_ROW_WITH_CHARACTERS); end > from; end--) {
            String characters = charactersAfter(end);
            boolean big = shows(characters, from, end, BIG_ENDIAN);
            boolean little = shows(characters, from, end, LITTLE_ENDIAN);
            if (big || little) {
                Row row = row(from, end, big == little ? null : big ? BIG_ENDIAN : LITTLE_ENDIAN);
                rest = text.length();
                return row;
            }
        }
        boolean trailingText = !offsetBefore(from).isEmpty()
                && to - from >= 4
                && !NEXT_WORD
                        .matcher(text)
                        .region(tokens.get(to - 1).end(), text.length())
                        .lookingAt();
        boolean wholeRows = to - from >= (offsetBefore(from).isEmpty() ? 4 : 2)
                && Row.byteSize(groups(from, to)) % ROW == 0
                && tokens.get(from).digits().length() <= ROW;
        return to == tokens.size() || trailingText || wholeRows ? row(from, to, null) : null;
    }

    private String charactersAfter(int end) {
        int start = tokens.get(end - 1).end();
        if (!endsLine || text.length() - start > 4 * WIDEST_ROW_WITH_CHARACTERS) {
            return "";
        }
        if (!text.startsWith("  ", start) && !text.startsWith(" |", start) && !text.startsWith("\t", start)) {
            return "";
        }
        return text.substring(start).strip();
    }

    private boolean shows(String characters, int from, int to, ByteOrder order) {
        if (characters.isEmpty()) {
            return false;
        }
        StringBuilder shown = new StringBuilder();
        for (byte b : Row.bytes(groups(from, to), order)) {
            shown.append(b >= ' ' && b < 0x7f ? (char) b : '.');
        }
        String plain = shown.toString().strip();
        return List.of(plain, "|" + shown + "|", ">" + shown + "<", ("| " + shown).strip())
                .contains(characters);
    }

    private Row row(int from, int to, @Nullable ByteOrder proven) {
        // A big dump would otherwise hold a string for each of its bytes.
        List<String> groups = groups(from, to).stream()
                .map(group -> group.length() == 2 ? group.intern() : group)
                .toList();
        String offset = offsetBefore(from);
        int width = groups.getFirst().length();
        boolean words = (width == 4 || width == 8 || width == 16)
                && !BYTE_SEPARATOR.matcher(tokens.get(from).text()).find()
                && (!offset.isEmpty() || groups.stream().allMatch(group -> group.length() == width));
        rest = tokens.get(to - 1).end();
        return new Row(
                line,
                labelBefore(from, offset),
                offset,
                groups,
                words ? width / 2 : 1,
                proven,
                customaryOrder(from, width),
                isContradicted(from, to),
                CLOSE_TEXT.matcher(text).region(rest, text.length()).lookingAt());
    }

    private String labelBefore(int from, String offset) {
        String label = text.substring(0, tokens.get(from).start());
        if (!offset.isEmpty()) {
            label = label.substring(0, label.lastIndexOf(offset)).replaceFirst("0[xX]$", "");
        }
        return label.chars().allMatch(RowParser::isSeparator) ? "" : label.strip();
    }

    /** Whether a column of as many characters as bytes follows, which shows them in neither order. */
    private boolean isContradicted(int from, int to) {
        String characters = charactersAfter(to);
        return characters.startsWith("|")
                && CHARACTER_COLUMN.matcher(characters).replaceAll("").length() == Row.byteSize(groups(from, to))
                && !shows(characters, from, to, BIG_ENDIAN)
                && !shows(characters, from, to, LITTLE_ENDIAN);
    }

    /** hexdump, od and debuggers print the host's words; xxd prints pairs of bytes as they lie. */
    private @Nullable ByteOrder customaryOrder(int from, int width) {
        boolean debugger = from > 0
                && tokens.get(from - 1).text().matches("(.*\\W)?0x\\p{XDigit}{4,}:")
                && (tokens.get(from).text().startsWith("0x")
                        || (from == 1 && offsetBefore(from).length() >= 6));
        if (debugger || (from == 1 && startsWithBareOffset())) {
            return LITTLE_ENDIAN;
        }
        return width == 4 ? BIG_ENDIAN : null;
    }

    private List<String> groups(int from, int to) {
        return tokens.subList(from, to).stream().map(Token::digits).toList();
    }

    private String offsetBefore(int from) {
        if (from == 0) {
            return "";
        }
        Token before = tokens.get(from - 1);
        if (before.text().endsWith(":")) {
            String digits =
                    withoutRadix(before.text().substring(0, before.text().length() - 1));
            Matcher glued = GLUED_OFFSET.matcher(before.text());
            if (!isHex(digits) && glued.find()) {
                digits = withoutRadix(glued.group(1));
            }
            boolean usable = isHex(digits)
                    && digits.length() <= 16
                    && !HASHED_ADDRESS.matcher(digits).matches();
            return usable ? digits : "";
        }
        Matcher bracketed = SHORT_BRACKETED_OFFSET
                .matcher(text)
                .region(Math.max(0, before.start() - 2), tokens.get(from).start());
        if (bracketed.find()) {
            return bracketed.group(1).strip();
        }
        return isBareOffset(from - 1) ? before.digits() : "";
    }

    private boolean startsWithBareOffset() {
        return isBareOffset(0);
    }

    /** An offset with no colon differs in width from the data, and stands apart from it or before a whole row. */
    private boolean isBareOffset(int index) {
        if (index + 1 >= tokens.size() || !tokens.get(index + 1).isData()) {
            return false;
        }
        Token offset = tokens.get(index);
        Token data = tokens.get(index + 1);
        int width = offset.digits().length();
        if (width < 4
                || width > 8
                || width == data.digits().length()
                || (width != 7 && !offset.text().endsWith("0"))) {
            return false;
        }
        boolean apart = data.start() - offset.end() > 1 || text.charAt(offset.end()) == '\t';
        boolean wholeRow = tokens.size() - index > 16
                && tokens.subList(index + 1, index + 17).stream()
                        .allMatch(token -> token.digits().length() == 2);
        return index == 0 ? apart || wholeRow || width == 6 || width == 7 : apart && width == 8;
    }

    private static String digits(String token) {
        String digits = withoutRadix(token);
        if (isHex(digits)) {
            return digits.length() == 1 && token.length() > 1 ? "0" + digits : digits;
        }
        if (!token.startsWith("\\x") && (token.length() < 3 || ":-".indexOf(token.charAt(2)) < 0)) {
            return "";
        }
        String[] bytes = BYTE_SEPARATOR.split(token.startsWith("\\x") ? token.substring(2) : token, -1);
        // Fewer would be a time of day or a MAC address.
        if (bytes.length < (token.startsWith("\\x") ? 1 : 8)) {
            return "";
        }
        for (String pair : bytes) {
            if (pair.length() != 2 || !isHex(pair)) {
                return "";
            }
        }
        return String.join("", bytes);
    }

    private static String withoutRadix(String token) {
        return token.startsWith("0x") || token.startsWith("0X") ? token.substring(2) : token;
    }

    static boolean isHex(String digits) {
        for (int i = 0; i < digits.length(); i++) {
            if (!HexFormat.isHexDigit(digits.charAt(i))) {
                return false;
            }
        }
        return !digits.isEmpty();
    }

    /** Whether the text holds more hex than a number in a message would. */
    static boolean holdsRow(String text) {
        return rows(new Line(0, text)).stream().anyMatch(row -> row.byteSize() >= ROW || row.hasOffset());
    }
}
