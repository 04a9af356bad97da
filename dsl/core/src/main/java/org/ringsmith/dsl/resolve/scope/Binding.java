package org.ringsmith.dsl.resolve.scope;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.grammar.wqe.Declaration;
import org.ringsmith.dsl.model.Span;

/**
 * A declaration resolved against the names that it uses. Another scope in which those names mean the same takes it
 * over as it is, so a generation costs only what it changes.
 */
final class Binding {
    /** What a name meant; nothing if it was unknown or of the wrong kind. */
    record Dependency(
            Class<? extends Declaration> kind,
            String name,
            Span use,
            @Nullable Binding target) {}

    /** The declaration in force, then its amendments. */
    final List<Declaration> declarations;

    final List<Dependency> dependencies = new ArrayList<>();
    /** The model's record; null while it is being resolved, and if it is broken. */
    @Nullable
    Object value;

    boolean finished;
    /** How many layouts deep it is. */
    int depth;

    Binding(List<Declaration> declarations) {
        this.declarations = declarations;
    }

    Declaration latest() {
        return declarations.getLast();
    }
}
