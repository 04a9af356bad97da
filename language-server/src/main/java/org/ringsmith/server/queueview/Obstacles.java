package org.ringsmith.server.queueview;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.grammar.wqe.Declaration;
import org.ringsmith.dsl.grammar.wqe.DeviceDecl;
import org.ringsmith.dsl.grammar.wqe.QueueDecl;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.symbol.Link;
import org.ringsmith.dsl.syntax.ParsedFile;
import org.ringsmith.dsl.syntax.Syntax;

/** Tells the errors that keep a queue from being run from those that it has nothing to do with. */
final class Obstacles {
    private final Analysis analysis;
    /** By file, and by where they start. */
    private final Map<String, NavigableMap<Integer, Declaration>> declarations = new HashMap<>();

    private Obstacles(Analysis analysis) {
        this.analysis = analysis;
        analysis.files().forEach((name, file) -> {
            NavigableMap<Integer, Declaration> inFile = new TreeMap<>();
            declarationsOf(file).forEach(each -> inFile.put(Syntax.span(each).offset(), each));
            declarations.put(name, inFile);
        });
    }

    /** The error to wait for, if any. {@code isResolved} says whether the model has the queue or its draft. */
    static Optional<Finding> first(Analysis analysis, QueueDecl queue, boolean isResolved) {
        // After a syntax error nobody knows where a declaration ends.
        if (analysis.files().values().stream().anyMatch(file -> !file.findings().isEmpty())) {
            return analysis.findings().stream().filter(Finding::isError).findFirst();
        }
        List<Finding> errors = errorsOfDevice(analysis, queue);
        if (errors.isEmpty()) {
            return Optional.empty();
        }
        Obstacles obstacles = new Obstacles(analysis);
        Set<String> used = obstacles.usedBy(queue.getName());
        if (!isResolved) {
            return errors.stream().min(Comparator.comparing(error -> !obstacles.liesIn(error, used)));
        }
        // The resolver leaves what is faulty out of a queue, but keeps layouts and tables with all their faults.
        return errors.stream()
                .filter(error -> !(error.code() instanceof QueueCode) && obstacles.liesIn(error, used))
                .filter(error -> obstacles
                        .around(error.span())
                        .filter(QueueDecl.class::isInstance)
                        .isEmpty())
                .findFirst();
    }

    /** The first error in the queue itself, in whichever generation. */
    static Optional<Finding> within(Analysis analysis, QueueDecl queue) {
        Obstacles obstacles = new Obstacles(analysis);
        return errorsOfDevice(analysis, queue).stream()
                .filter(error -> obstacles
                        .nameAround(error.span())
                        .filter(queue.getName()::equals)
                        .isPresent())
                .findFirst();
    }

    private static List<Finding> errorsOfDevice(Analysis analysis, QueueDecl queue) {
        List<Span> unrelated = devicesApartFrom((DeviceDecl) queue.eContainer(), analysis);
        return analysis.findings().stream()
                .filter(Finding::isError)
                .filter(error -> unrelated.stream().noneMatch(device -> Syntax.contains(device, error.span())))
                .toList();
    }

    /** All but the device and those that it extends. */
    private static List<Span> devicesApartFrom(DeviceDecl device, Analysis analysis) {
        List<DeviceDecl> others = analysis.files().values().stream()
                .flatMap(file -> Stream.ofNullable(file.tree()))
                .flatMap(tree -> tree.getDevices().stream())
                .collect(Collectors.toCollection(ArrayList::new));
        Deque<String> lineage = new ArrayDeque<>(List.of(device.getName()));
        while (!lineage.isEmpty()) {
            String name = lineage.pop();
            others.stream()
                    .filter(other -> name.equals(other.getName()) && other.getBase() != null)
                    .forEach(other -> lineage.add(other.getBase()));
            others.removeIf(other -> name.equals(other.getName()));
        }
        return others.stream().map(Syntax::span).toList();
    }

    /** An error outside all declarations, as in an import, may bear on any of them. */
    private boolean liesIn(Finding error, Set<String> names) {
        return nameAround(error.span()).map(names::contains).orElse(true);
    }

    /** It goes by names, so that a declaration's amendments and replacements count with it. */
    private Set<String> usedBy(String queue) {
        Map<String, Set<String>> uses = new HashMap<>();
        for (Link link : analysis.symbols().uses()) {
            nameAround(link.from())
                    .ifPresent(user ->
                            nameAround(link.to()).ifPresent(uses.computeIfAbsent(user, any -> new HashSet<>())::add));
        }
        Set<String> used = new HashSet<>();
        Deque<String> open = new ArrayDeque<>(List.of(queue));
        while (!open.isEmpty()) {
            String next = open.pop();
            if (used.add(next)) {
                open.addAll(uses.getOrDefault(next, Set.of()));
            }
        }
        return used;
    }

    private Optional<String> nameAround(Span span) {
        return around(span).map(Declaration::getName);
    }

    private Optional<Declaration> around(Span span) {
        return Optional.ofNullable(declarations.get(span.file()))
                .map(inFile -> inFile.floorEntry(span.offset()))
                .map(Map.Entry::getValue)
                .filter(declaration -> Syntax.contains(Syntax.span(declaration), span));
    }

    private static Stream<Declaration> declarationsOf(ParsedFile file) {
        return Stream.ofNullable(file.tree())
                .flatMap(tree -> Stream.concat(
                        tree.getDeclarations().stream(),
                        tree.getDevices().stream().flatMap(device -> device.getDeclarations().stream())));
    }
}
