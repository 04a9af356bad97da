package org.ringsmith.dsl.format;

import java.util.Optional;
import org.ringsmith.dsl.syntax.ParsedFile;

/** Indents, spaces and aligns a description. Comments, line ends and a byte order mark stay. */
public final class Formatter {
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private Formatter() {}

    /** Empty if the text has syntax errors. */
    public static Optional<String> format(String text) {
        return format(ParsedFile.parse("", text));
    }

    /** Empty if the file has syntax errors. */
    public static Optional<String> format(ParsedFile file) {
        if (!file.findings().isEmpty()) {
            return Optional.empty();
        }
        String text = file.source().text();
        String printed = Printer.print(LineBreaks.split(text, Tokens.of(file)));
        String mark = text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
        return Optional.of(mark + printed.replace("\n", file.source().newline()));
    }
}
