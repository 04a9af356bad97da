package org.ringsmith.dsl.model.device;

/**
 * A piece of a description that means nothing once it is resolved, and is kept for the people who read about the device.
 *
 * @param owner the name of the declaration that it stands in
 * @param text as written, on one line
 * @param doc the text of its doc comment, or empty
 */
public record Remark(String owner, Kind kind, String name, String text, String doc) {
    public enum Kind {
        /** The doc comment of a declaration that is amended, or of one of its amendments. */
        DECLARATION,
        /** A {@code let} of a context or a queue, with its value. */
        LET,
        /** A {@code require} of a context or a queue, with its condition. */
        REQUIRE,
        /**
         * A part of a queue, named as in {@code entry}, {@code blank}, {@code blank dbrec} or {@code action arm}. The text
         * is what a completion queue calls its entry or its extension.
         */
        PART,
        /**
         * Something with a doc comment and no place in the model, such as a statement or a union within a word. The name is
         * that of the part of a queue that holds it, if one does.
         */
        INNER,
        /** A member of a result that is not always given, with the condition under which it is. */
        CONDITION
    }
}
