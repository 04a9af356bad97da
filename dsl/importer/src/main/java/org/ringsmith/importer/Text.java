package org.ringsmith.importer;

/** Lines of a description. Indenting them is left to the formatter. */
final class Text {
    private final StringBuilder out = new StringBuilder();

    Text line(String line) {
        out.append(line).append('\n');
        return this;
    }

    Text doc(String doc) {
        return comment("///", doc);
    }

    Text comment(String text) {
        return comment("//", text);
    }

    private Text comment(String marker, String text) {
        text.lines().forEach(line -> line(line.isEmpty() ? marker : marker + " " + line));
        return this;
    }

    @Override
    public String toString() {
        return out.toString();
    }
}
