package org.ringsmith.generator.diagram;

import java.util.List;
import java.util.function.Function;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;

/**
 * A layout as a datasheet draws it: four bytes to a row, the most significant bit on the left.
 *
 * @param layout the layout's name
 * @param shapes in the order in which they are painted
 */
public record Diagram(String layout, int width, int height, List<Shape> shapes) {

    /** Draws any layout, a broken one too. */
    public static Diagram of(Layout layout) {
        return new Painter(layout).paint();
    }

    public String svg() {
        return svg(field -> "");
    }

    /** With a further CSS class, where {@code marks} gives one that is not empty, on the shapes of a field. */
    public String svg(Function<Field, String> marks) {
        return Svg.of(this, marks);
    }
}
