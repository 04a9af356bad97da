package org.ringsmith.dsl.model;

import java.util.List;
import java.util.Optional;

/**
 * A packed structure.
 *
 * @param members as declared, with offsets from this layout's start
 * @param fields every leaf, those of nested layouts too, in the order of declaration
 */
public record Layout(
        String name, int byteSize, List<Member> members, List<Field> fields, List<Split> splits, Origin origin) {

    /** One value held in several fields, the most significant first. */
    public record Split(String path, List<Field> parts, Origin origin) {}

    public Optional<Field> field(String path) {
        return fields.stream().filter(field -> field.path().equals(path)).findFirst();
    }
}
