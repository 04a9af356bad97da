package org.ringsmith.eclipse.editor;

import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyleRange;
import org.jspecify.annotations.Nullable;
import org.ringsmith.eclipse.Ui;

/** The colours of the text on light and dark backgrounds, close to those of Eclipse's Java editor. */
enum TextStyle {
    KEYWORD(0x7f0055, 0xcc6c1d, SWT.BOLD),
    COMMENT(0x3f7f5f, 0x8c9a8c, SWT.NORMAL),
    DOC(0x3f5fbf, 0x8fa6c8, SWT.NORMAL),
    STRING(0x2a00ff, 0x17c6a3, SWT.NORMAL),
    NUMBER(0x8a4b00, 0x6897bb, SWT.NORMAL),
    TYPE(0x006b6b, 0x3fb0e8, SWT.NORMAL),
    FIELD(0x0000c0, 0x66e1f8, SWT.NORMAL),
    CONSTANT(0x0000c0, 0x8ddaf8, SWT.ITALIC),
    VARIABLE(0x6a3e3e, 0xf3ec79, SWT.NORMAL);

    private final int onLight;
    private final int onDark;
    private final int fontStyle;

    TextStyle(int onLight, int onDark, int fontStyle) {
        this.onLight = onLight;
        this.onDark = onDark;
        this.fontStyle = fontStyle;
    }

    /** The style of a semantic token type; null for plain text. */
    static @Nullable TextStyle of(String tokenType) {
        return switch (tokenType) {
            case "keyword", "modifier" -> KEYWORD;
            case "comment" -> COMMENT;
            case "doc" -> DOC;
            case "string" -> STRING;
            case "number" -> NUMBER;
            case "namespace", "type", "class", "enum", "interface", "struct", "function" -> TYPE;
            case "property" -> FIELD;
            case "enumMember", "macro", "event", "method" -> CONSTANT;
            case "variable", "parameter" -> VARIABLE;
            default -> null;
        };
    }

    StyleRange range(int offset, int length, boolean dark) {
        return new StyleRange(offset, length, Ui.color(dark ? onDark : onLight), null, fontStyle);
    }
}
