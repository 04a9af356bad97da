package org.ringsmith.server.tool;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.grammar.wqe.BlankDecl;
import org.ringsmith.dsl.grammar.wqe.EntryDecl;
import org.ringsmith.dsl.grammar.wqe.QueueDecl;
import org.ringsmith.dsl.grammar.wqe.RegionDecl;
import org.ringsmith.dsl.grammar.wqe.WriteStmt;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.symbol.Link;
import org.ringsmith.dsl.syntax.ParsedFile;
import org.ringsmith.dsl.syntax.Syntax;
import org.ringsmith.server.feature.Spans;

/** Finds the layouts that the text at a place reads or writes, by the links that the resolver has recorded. */
final class LayoutInUse {
    private LayoutInUse() {}

    /**
     * For the name at the cursor, and then for each part of a queue around it, the declarations that it leads to. There are
     * several where generations differ.
     */
    static Stream<List<Span>> at(Analysis analysis, Span cursor) {
        return Stream.concat(Stream.of(cursor), layoutNamesAround(analysis, cursor))
                .map(name -> declarations(analysis, name)
                        // A region or an entry stands for its layout.
                        .flatMap(declared -> Stream.concat(
                                Stream.of(declared),
                                layoutNamesAround(analysis, declared)
                                        .limit(isHolder(analysis, declared) ? 1 : 0)
                                        .flatMap(layout -> declarations(analysis, layout))))
                        .toList());
    }

    private static Stream<Span> declarations(Analysis analysis, Span name) {
        return analysis.symbols().uses().stream()
                .filter(link -> link.from().file().equals(name.file()) && Spans.distance(link.from(), name) == 0)
                .map(Link::to);
    }

    private static boolean isHolder(Analysis analysis, Span declared) {
        return partsAround(analysis, declared).stream()
                .anyMatch(part -> (part instanceof RegionDecl || part instanceof EntryDecl)
                        && Syntax.origin(part).name().equals(declared));
    }

    private static Stream<Span> layoutNamesAround(Analysis analysis, Span place) {
        return partsAround(analysis, place).stream().flatMap(LayoutInUse::layoutName);
    }

    /** The innermost first. */
    private static List<EObject> partsAround(Analysis analysis, Span place) {
        return Optional.ofNullable(analysis.files().get(place.file())).map(ParsedFile::tree).stream()
                .flatMap(tree -> tree.getDevices().stream())
                .flatMap(device -> device.getDeclarations().stream())
                .filter(declaration ->
                        declaration instanceof QueueDecl && Syntax.contains(Syntax.span(declaration), place))
                .flatMap(queue -> EcoreUtil2.eAllContentsAsList(queue).stream())
                .filter(part -> layoutName(part).findAny().isPresent() && Syntax.contains(Syntax.span(part), place))
                .toList()
                .reversed();
    }

    private static Stream<Span> layoutName(EObject part) {
        return switch (part) {
            case WriteStmt write -> Stream.of(Syntax.span(write.getTargets().getFirst(), "segments"));
            case RegionDecl region -> Stream.of(Syntax.span(region, "layout"));
            case EntryDecl entry when entry.getLayout() != null -> Stream.of(Syntax.span(entry, "layout"));
            case BlankDecl blank when blank.getRegion() != null -> Stream.of(Syntax.span(blank, "region"));
            case BlankDecl blank ->
                EcoreUtil2.getSiblingsOfType(blank, EntryDecl.class).stream().flatMap(LayoutInUse::layoutName);
            default -> Stream.empty();
        };
    }
}
