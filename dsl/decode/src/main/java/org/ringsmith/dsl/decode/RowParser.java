package org.ringsmith.dsl.decode;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the hex in one line: {@code [any prefix] [offset] groups [characters]}. */
final class RowParser {
    private static final Pattern TOKEN = Pattern.compile("[^\\s,;{}\\[\\]\"'`=]+");
    private static final Pattern NEXT_WORD = Pattern.compile(" \\w");
    private static final Pattern BYTE_SEPARATOR = Pattern.compile("\\\\x|[:-]");
    private static final Pattern SHORT_BRACKETED_OFFSET = Pattern.compile("\\[([ \\p{XDigit}]\\p{XDigit})\\]\\s+$");

    /** The kernel prints addresses as 32-bit hashes, which say nothing of the order of rows. */
    private static final Pattern HASHED_ADDRESS = Pattern.compile("0{8}(?!000)\\p{XDigit}{8}");

    private static final int WIDEST_ROW_WITH_CHARACTERS = 256;

    /** A word of the line; {@code digits} is empty unless it is hex. */
    private record Token(String text, int start, int end, String digits) {
        boolean isData() {
            return !digits.isEmpty() && digits.length() % 2 == 0;
        }
    }

    private final String text;
    private final int line;
    private final List<Token> tokens = new ArrayList<>();

    private RowParser(String text, int line) {
        this.text = text;
        this.line = line;
        for (Matcher m = TOKEN.matcher(text); m.find(); ) {
            tokens.add(new Token(m.group(), m.start(), m.end(), digits(m.group())));
        }
    }

    static @Nullable Row parse(String text, int line) {
        return new RowParser(text, line).row();
    }

    private @Nullable Row row() {
        if (!tokens.isEmpty()
                && tokens.stream().allMatch(Token::isData)
                && (tokens.size() == 1 || offsetBefore(1).isEmpty())) {
            return row(0, tokens.size(), null);
        }
        for (int from = 0; from < tokens.size(); ) {
            int to = endOfRun(from);
            Row row = to == from ? null : rowOfRun(from, to);
            if (row != null) {
                return row;
            }
            from = Math.max(to, from + 1);
        }
        return null;
    }

    private int endOfRun(int from) {
        int width = tokens.get(from).digits().length();
        int to = from;
        while (to < tokens.size()
                && tokens.get(to).isData()
                && tokens.get(to).digits().length() == width) {
            to++;
        }
        // A dump may end within a word.
        boolean shortLast = to > from
                && to < tokens.size()
                && tokens.get(to).isData()
                && tokens.get(to).digits().length() < width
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
                return row(from, end, big == little ? null : big ? BIG_ENDIAN : LITTLE_ENDIAN);
            }
        }
        boolean trailingText = !offsetBefore(from).isEmpty()
                && to - from >= 4
                && !NEXT_WORD
                        .matcher(text)
                        .region(tokens.get(to - 1).end(), text.length())
                        .lookingAt();
        return to == tokens.size() || trailingText ? row(from, to, null) : null;
    }

    private String charactersAfter(int end) {
        int start = tokens.get(end - 1).end();
        if (text.length() - start > 4 * WIDEST_ROW_WITH_CHARACTERS) {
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
        List<String> groups = groups(from, to);
        String offset = offsetBefore(from);
        int width = groups.getFirst().length();
        boolean words = (width == 4 || width == 8 || width == 16)
                && !BYTE_SEPARATOR.matcher(tokens.get(from).text()).find()
                && (!offset.isEmpty() || groups.stream().allMatch(group -> group.length() == width));
        boolean prefixed = from > (offset.isEmpty() ? 0 : 1);
        return new Row(line, prefixed, offset, groups, words ? width / 2 : 1, proven, customaryOrder(from, width));
    }

    /** hexdump, od and debuggers print the host's words; xxd prints pairs of bytes as they lie. */
    private @Nullable ByteOrder customaryOrder(int from, int width) {
        boolean debugger = from == 1 && tokens.getFirst().text().matches("0x\\p{XDigit}{6,}:");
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
        return !digits.isEmpty() && digits.chars().allMatch(HexFormat::isHexDigit);
    }
}
