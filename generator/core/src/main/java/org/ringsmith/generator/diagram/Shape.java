package org.ringsmith.generator.diagram;

import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Field;

/**
 * A rectangle of a diagram, in pixels from its top left corner. A label is centred in its rectangle.
 *
 * @param text empty for a box
 * @param rotated whether the text reads from bottom to top
 * @param tooltip plain text, or empty
 * @param field the field that it shows, if any
 */
public record Shape(
        Kind kind,
        Role role,
        int x,
        int y,
        int width,
        int height,
        String text,
        boolean rotated,
        String tooltip,
        @Nullable Field field) {

    Shape movedUp(int pixels) {
        return new Shape(kind, role, x, y - pixels, width, height, text, rotated, tooltip, field);
    }

    public enum Kind {
        BOX,
        LABEL
    }

    public enum Role {
        FIELD(12),
        GAP(11),
        /** Bits that two fields claim, or that lie outside their word or layout. Drawn over the field's box. */
        OVERLAP(12),
        /** Bit numbers, offsets and notes in the margin. */
        RULER(10),
        TITLE(14);

        private final int fontSize;

        Role(int fontSize) {
            this.fontSize = fontSize;
        }

        /** In pixels. Labels fit their rectangles in a monospaced font of this size. */
        public int fontSize() {
            return fontSize;
        }

        int widthOf(String text) {
            return (int) Math.ceil(text.length() * fontSize * 0.61);
        }
    }
}
