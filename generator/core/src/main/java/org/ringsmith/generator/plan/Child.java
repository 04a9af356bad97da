package org.ringsmith.generator.plan;

import java.util.List;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Origin;

/** A nested layout, or an array of them. Its own accessors reach its fields. */
public record Child(
        String path, int byteOffset, Layout layout, int count, List<Field.Choice> choices, int since, Origin origin)
        implements Entry {

    public boolean hasFixedField() {
        return layout.fields().stream().anyMatch(field -> field.fixed() != null);
    }

    @Override
    public String place() {
        return layout.name() + (isArray() ? "[" + count + "]" : "") + " at byte " + byteOffset;
    }
}
