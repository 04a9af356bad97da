package org.ringsmith.generator.plan;

import java.util.List;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Versioned;

/** Something that a layout itself declares and that holds values: a quantity, or another layout. */
public sealed interface Entry extends Versioned permits Quantity, Child {
    String path();

    /** An array's length, or 0 if it is no array. */
    int count();

    /** The unions that it lies in, outermost first. */
    List<Field.Choice> choices();

    Origin origin();

    /** Where it lies, in words for a comment. */
    String place();

    default boolean isArray() {
        return count() > 0;
    }
}
