package org.ringsmith.dsl.resolve.scope;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.ringsmith.dsl.syntax.ParsedFile;

/** A file and the files that it imports. */
public final class Unit {
    private final ParsedFile file;
    private final List<Unit> imports;

    public Unit(ParsedFile file, List<Unit> imports) {
        this.file = file;
        this.imports = List.copyOf(imports);
    }

    public ParsedFile file() {
        return file;
    }

    /** Another text of this file, with the same imports. */
    public Unit with(ParsedFile edited) {
        return new Unit(edited, imports);
    }

    /** This file and all that it imports, directly or not, each after its own imports. */
    public List<Unit> closure() {
        List<Unit> order = new ArrayList<>();
        visit(new HashSet<>(), order);
        return order;
    }

    /** Whether text that may declare names is missing, so that an unknown name proves nothing. */
    public boolean isIncomplete() {
        return file.isRefused() || imports.size() < file.tree().getImports().size();
    }

    private void visit(Set<Unit> seen, List<Unit> order) {
        if (seen.add(this)) {
            imports.forEach(unit -> unit.visit(seen, order));
            order.add(this);
        }
    }
}
