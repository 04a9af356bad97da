package org.ringsmith.generator.diagram;

import static org.ringsmith.generator.diagram.Markup.escape;

import java.util.Locale;
import java.util.function.Function;
import org.ringsmith.dsl.model.Field;

/** Prints a diagram. Colours are attributes, not styles, which an editor's content security policy would block. */
final class Svg {
    private static final String LINE = "var(--rs-line, #57606a)";
    private static final String RED = "var(--rs-overlap, #f0524f)";

    private Svg() {}

    static String of(Diagram diagram, Function<Field, String> marks) {
        StringBuilder out = new StringBuilder("<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\"");
        out.append(" aria-label=\"Bits of ").append(escape(diagram.layout())).append('"');
        out.append(" width=\"" + diagram.width() + "\" height=\"" + diagram.height() + '"');
        out.append(" viewBox=\"0 0 " + diagram.width() + " " + diagram.height() + '"');
        out.append(" font-family=\"ui-monospace, Menlo, Consolas, DejaVu Sans Mono, monospace\"");
        out.append(" text-anchor=\"middle\" fill=\"var(--rs-text, #1f2328)\">\n");
        for (int i = 0; i < diagram.shapes().size(); i++) {
            Shape shape = diagram.shapes().get(i);
            String mark = shape.field() == null ? "" : marks.apply(shape.field());
            String classes = (shape.role().name().toLowerCase(Locale.ROOT) + " " + escape(mark)).strip();
            String common = "class=\"" + classes + "\" data-shape=\"" + i + '"';
            out.append(shape.kind() == Shape.Kind.BOX ? box(shape, common) : label(shape, common));
        }
        return out.append("</svg>").toString();
    }

    private static String box(Shape shape, String common) {
        String paint = switch (shape.role()) {
            case FIELD -> "fill=\"var(--rs-field, #e7f0fb)\" stroke=\"" + LINE + '"';
            case GAP -> "fill=\"var(--rs-gap, #d9dce0)\" stroke=\"" + LINE + '"';
            case OVERLAP -> "fill=\"" + RED + "\" fill-opacity=\"0.7\" stroke=\"" + RED + '"';
            case RULER, TITLE -> "fill=\"none\" stroke=\"" + LINE + '"';
        };
        // A line on a half pixel is sharp.
        return "<rect " + common + " x=\"" + shape.x() + ".5\" y=\"" + shape.y() + ".5\" width=\"" + shape.width()
                + "\" height=\"" + shape.height() + "\" " + paint + ">" + tooltip(shape) + "</rect>\n";
    }

    private static String label(Shape shape, String common) {
        int x = shape.x() + shape.width() / 2;
        int y = shape.y() + shape.height() / 2;
        String style = switch (shape.role()) {
            case TITLE -> " font-weight=\"bold\"";
            case RULER, GAP -> " fill-opacity=\"0.75\"";
            case FIELD, OVERLAP -> "";
        };
        String turn = shape.rotated() ? " transform=\"rotate(-90 " + x + " " + y + ")\"" : "";
        return "<text " + common + " x=\"" + x + "\" y=\"" + y + "\" dy=\"0.38em\" font-size=\""
                + shape.role().fontSize() + '"' + style + turn + ">" + escape(shape.text()) + tooltip(shape)
                + "</text>\n";
    }

    private static String tooltip(Shape shape) {
        return shape.tooltip().isEmpty() ? "" : "<title>" + escape(shape.tooltip()) + "</title>";
    }
}
