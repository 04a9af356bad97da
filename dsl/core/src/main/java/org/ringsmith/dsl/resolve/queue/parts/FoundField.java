package org.ringsmith.dsl.resolve.queue.parts;

import java.util.List;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Origin;

/** What a path names: a field, or a split with its parts, the most significant first. */
public record FoundField(String path, List<Field> parts, Origin origin) {
    public boolean isSplit() {
        return !parts.getFirst().path().equals(path);
    }
}
