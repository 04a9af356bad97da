package org.ringsmith.generator.html;

import static org.ringsmith.generator.html.Page.code;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.device.Remark;
import org.ringsmith.dsl.model.device.Remark.Kind;

/** Puts a device's remarks on its page, where their declarations are. */
final class Remarks {
    private final Page page;
    private final Notation notation;
    private final Map<String, List<Remark>> byOwner;

    Remarks(List<Remark> remarks, Page page, Notation notation) {
        this.page = page;
        this.notation = notation;
        byOwner = remarks.stream().collect(Collectors.groupingBy(Remark::owner));
    }

    List<Remark> of(String owner, Kind kind) {
        return byOwner.getOrDefault(owner, List.of()).stream()
                .filter(remark -> remark.kind() == kind)
                .toList();
    }

    Optional<Remark> named(String owner, Kind kind, String name) {
        return of(owner, kind).stream()
                .filter(remark -> remark.name().equals(name))
                .findFirst();
    }

    /** The doc comment of a declaration, and those of its amendments. */
    void introduce(String owner, Origin origin) {
        List<Remark> versions = of(owner, Kind.DECLARATION);
        if (versions.isEmpty()) {
            page.doc(origin.doc());
        }
        versions.forEach(remark -> page.doc(remark.doc()));
    }

    /** The doc comment of a part of a queue, and those within it. */
    void part(String owner, String part) {
        named(owner, Kind.PART, part).ifPresent(remark -> page.doc(remark.doc()));
        inner(owner, part);
    }

    void inner(String owner, String part) {
        page.table(
                List.of("About", "Description"),
                of(owner, Kind.INNER).stream()
                        .filter(remark -> remark.name().equals(part))
                        .map(remark -> List.of(code(remark.text()), Prose.blocks(remark.doc())))
                        .toList());
    }

    void lets(String owner) {
        page.table(
                List.of("Name", "Stands for", "Description"),
                of(owner, Kind.LET).stream()
                        .map(let -> List.of(code(let.name()), notation.code(let.text()), Prose.blocks(let.doc())))
                        .toList());
    }
}
