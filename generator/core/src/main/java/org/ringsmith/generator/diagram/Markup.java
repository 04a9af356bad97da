package org.ringsmith.generator.diagram;

/** Keeps text as text in SVG and HTML. */
public final class Markup {
    private Markup() {}

    /** Safe between tags and in a quoted attribute. */
    public static String escape(String text) {
        StringBuilder out = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            switch (c) {
                case '&' -> out.append("&amp;");
                case '<' -> out.append("&lt;");
                case '>' -> out.append("&gt;");
                case '"' -> out.append("&quot;");
                case '\'' -> out.append("&#39;");
                // XML has no way to write the other control characters.
                default -> out.append((c < ' ' && c != '\n') || c >= 0xfffe ? ' ' : c);
            }
        }
        return out.toString();
    }
}
