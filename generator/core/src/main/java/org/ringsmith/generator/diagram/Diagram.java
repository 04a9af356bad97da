package org.ringsmith.generator.diagram;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;

/**
 * A layout as a datasheet draws it: four bytes to a row, the most significant bit on the left, and the offset of
 * each byte above it.
 *
 * @param layout the layout's name
 * @param shapes in the order in which they are painted
 */
public record Diagram(String layout, int width, int height, List<Shape> shapes) {

    /** How much room a diagram takes from left to right. */
    public enum Width {
        FULL,
        /** For a phone. It has no margins, and so does not name the words. */
        NARROW
    }

    /** Draws any layout, a broken one too. */
    public static Diagram of(Layout layout) {
        return of(layout, null, Width.FULL);
    }

    /** Where an {@code older} version is given, the fields that have not moved since are drawn where they were. */
    public static Diagram of(Layout layout, @Nullable Layout older, Width width) {
        Strips strips = new Strips(layout, older == null ? Map.of() : new Strips(older, Map.of()).directions());
        return new Painter(layout, strips, width).paint();
    }

    /** Cuts it between rows into parts that join up again. Only a part with a single row can be higher than asked. */
    public List<Diagram> slices(int maxHeight) {
        NavigableSet<Integer> rowEnds = shapes.stream()
                .filter(shape -> shape.kind() == Shape.Kind.BOX && shape.role() != Shape.Role.RULER)
                .map(shape -> shape.y() + shape.height() + 1)
                .collect(Collectors.toCollection(TreeSet::new));
        rowEnds.pollLast();
        rowEnds.add(height);
        List<Diagram> slices = new ArrayList<>();
        int top = 0;
        while (top < height) {
            int next = Objects.requireNonNull(rowEnds.higher(top));
            int bottom = Math.max(next, Objects.requireNonNullElse(rowEnds.floor(top + maxHeight), next));
            slices.add(slice(top, bottom));
            top = bottom;
        }
        return slices;
    }

    private Diagram slice(int top, int bottom) {
        List<Shape> inside = shapes.stream()
                .filter(shape -> shape.y() < bottom && shape.y() + shape.height() > top)
                .map(shape -> shape.movedUp(top))
                .toList();
        return new Diagram(layout, width, bottom - top, inside);
    }

    public String svg() {
        return svg(field -> "");
    }

    /** With a further CSS class, where {@code marks} gives one that is not empty, on the shapes of a field. */
    public String svg(Function<Field, String> marks) {
        return Svg.of(this, marks);
    }
}
