package org.ringsmith.dsl.resolve.layout;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.grammar.wqe.AlternativeDecl;
import org.ringsmith.dsl.grammar.wqe.Guard;
import org.ringsmith.dsl.grammar.wqe.Path;
import org.ringsmith.dsl.grammar.wqe.SplitDecl;
import org.ringsmith.dsl.grammar.wqe.UnionDecl;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.resolve.scope.Scope;
import org.ringsmith.dsl.resolve.table.PatternResolver;
import org.ringsmith.dsl.symbol.Candidate;
import org.ringsmith.dsl.syntax.Syntax;

/** Binds the paths within a layout whose members are placed: the tags of unions and the parts of splits. */
final class LayoutLinker {
    private final Scope scope;
    private final String layoutName;
    private final LayoutDraft draft;
    private final Map<Place.Branch, Field.Choice> choices = new HashMap<>();
    private final Map<String, Integer> byPath = new HashMap<>();
    private final Map<String, List<Integer>> byName = new HashMap<>();
    private final List<Field> fields;

    LayoutLinker(Scope scope, String layoutName, LayoutDraft draft) {
        this.scope = scope;
        this.layoutName = layoutName;
        this.draft = draft;
        if (!draft.unions.isEmpty() || !draft.splits.isEmpty() || !draft.nestedSplits.isEmpty()) {
            for (int i = 0; i < draft.leaves.size(); i++) {
                byPath.put(leaf(i).path(), i);
                byName.computeIfAbsent(leaf(i).name(), name -> new ArrayList<>())
                        .add(i);
            }
        }
        draft.unions.forEach(this::bindTag);
        fields = draft.leaves.stream().map(this::withChoices).toList();
    }

    List<Field> fields() {
        return fields;
    }

    List<Layout.Split> splits() {
        List<Layout.Split> splits = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        for (LayoutDraft.NestedSplit nested : draft.nestedSplits) {
            if (byPath.keySet().containsAll(nested.parts())) {
                splits.add(new Layout.Split(
                        nested.path(),
                        nested.parts().stream()
                                .map(byPath::get)
                                .map(fields::get)
                                .toList(),
                        nested.origin()));
                taken.addAll(nested.parts());
            }
        }
        for (LayoutDraft.PendingSplit split : draft.splits) {
            split(split, taken)
                    .ifPresentOrElse(
                            splits::add, () -> scope.excuse(split.decl().getName()));
        }
        return List.copyOf(splits);
    }

    private Field withChoices(LayoutDraft.Leaf leaf) {
        Field field = leaf.field();
        if (leaf.branches().isEmpty()) {
            return field;
        }
        Stream<Field.Choice> own = leaf.branches().stream()
                .map(branch -> choices.computeIfAbsent(
                        branch, untagged -> new Field.Choice(branch.union(), branch.index(), "", List.of())));
        return LayoutDraft.moved(
                field,
                field.path(),
                field.wordOffset(),
                Stream.concat(own, field.choices().stream()).toList(),
                field.since());
    }

    private void bindTag(LayoutDraft.PendingUnion union) {
        UnionDecl decl = union.decl();
        for (AlternativeDecl alternative : decl.getAlternatives()) {
            if (alternative.getMember() instanceof SplitDecl split) {
                scope.error(
                        CoreCode.MISPLACED,
                        Syntax.origin(split).name(),
                        "a split is no alternative: put it in a 'group' with its parts");
            } else if ((alternative.getGuard() == null) != (decl.getTag() == null)) {
                scope.error(
                        CoreCode.BAD_TAG,
                        Syntax.origin(alternative).name(),
                        decl.getTag() == null
                                ? "this alternative has a pattern, but its union names no tag with 'by'"
                                : "this alternative needs the values of the tag that select it, and '->'");
            }
        }
        Integer tag = decl.getTag() == null
                ? null
                : find(decl.getTag(), union.place()).orElse(null);
        if (tag != null && canSelect(draft.leaves.get(tag), union)) {
            bindGuards(union, leaf(tag));
        }
    }

    private boolean canSelect(LayoutDraft.Leaf tag, LayoutDraft.PendingUnion union) {
        String fault;
        if (!tag.field().isScalar() || !tag.field().encoding().equals(Field.Encoding.PLAIN)) {
            fault = "is not a plain number or enum";
        } else if (tag.branches().stream().anyMatch(branch -> branch.union().equals(union.id()))) {
            fault = "lies inside the union that it selects";
        } else if (!union.place().branches().containsAll(tag.branches())
                || !tag.field().choices().isEmpty()) {
            fault = "lies in an alternative of another union, so it is not always there";
        } else {
            return true;
        }
        scope.report(Finding.of(
                        CoreCode.BAD_TAG,
                        Syntax.span(union.decl().getTag()),
                        "the tag '" + tag.field().name() + "' " + fault)
                .withRelated(tag.field().origin().name(), "declared here"));
        return false;
    }

    private void bindGuards(LayoutDraft.PendingUnion union, Field tag) {
        ValueType type = tag.type() != null ? new ValueType.Named(tag.type()) : new ValueType.Int(tag.range());
        Map<Optional<Long>, Guard> selected = new HashMap<>();
        List<AlternativeDecl> alternatives = union.decl().getAlternatives();
        for (int i = 0; i < alternatives.size(); i++) {
            Guard guard = alternatives.get(i).getGuard();
            List<Mapping.Pattern> patterns = guard == null
                    ? null
                    : new PatternResolver(scope).resolve(guard, List.of(type)).orElse(null);
            if (guard == null || patterns == null) {
                continue;
            }
            List<Long> values = patterns.getFirst().values().stream()
                    .map(Mapping.Value::number)
                    .toList();
            List<Optional<Long>> keys = values.isEmpty()
                    ? List.of(Optional.empty())
                    : values.stream().map(Optional::of).toList();
            keys.stream()
                    .map(key -> selected.putIfAbsent(key, guard))
                    .filter(Objects::nonNull)
                    .distinct()
                    .toList()
                    .forEach(first -> scope.report(Finding.of(
                                    CoreCode.BAD_TAG,
                                    Syntax.span(guard),
                                    "one value of '" + tag.name() + "' selects two alternatives")
                            .withRelated(Syntax.span(first), "the other one")));
            choices.put(new Place.Branch(union.id(), i), new Field.Choice(union.id(), i, tag.path(), values));
        }
    }

    private Optional<Layout.Split> split(LayoutDraft.PendingSplit split, Set<String> taken) {
        SplitDecl decl = split.decl();
        List<Field> parts = new ArrayList<>();
        for (Path path : decl.getParts()) {
            find(path, split.place())
                    .map(fields::get)
                    .ifPresent(part -> partFault(part, parts, taken)
                            .ifPresentOrElse(
                                    fault -> scope.error(
                                            CoreCode.BAD_SPLIT, Syntax.span(path), "'" + part.name() + "' " + fault),
                                    () -> parts.add(part)));
        }
        Origin origin = Syntax.origin(decl);
        int bits = parts.stream().mapToInt(Field::bits).sum();
        if (decl.getParts().size() < 2) {
            scope.error(CoreCode.BAD_SPLIT, origin.name(), "a split needs two parts or more");
        } else if (bits > Long.SIZE) {
            scope.error(
                    CoreCode.TOO_WIDE,
                    origin.name(),
                    "the parts of '%s' have %s bits, but a value has at most 64".formatted(decl.getName(), bits));
        } else if (parts.size() == decl.getParts().size()) {
            return Optional.of(new Layout.Split(split.place().prefix() + decl.getName(), List.copyOf(parts), origin));
        }
        return Optional.empty();
    }

    private static Optional<String> partFault(Field part, List<Field> earlier, Set<String> taken) {
        if (!part.isScalar()
                || part.type() != null
                || part.fixed() != null
                || !part.encoding().equals(Field.Encoding.PLAIN)) {
            return Optional.of("is not plain bits, so it cannot be part of a split");
        }
        if (!taken.add(part.path())) {
            return Optional.of("is part of a split already");
        }
        return earlier.stream()
                .limit(Long.SIZE)
                .filter(part::isAlternativeTo)
                .findFirst()
                .map(other -> "and '" + other.name() + "' are alternatives, so they are never there together");
    }

    /** A path from where it is written or any level above, else the end of exactly one field's path. */
    private Optional<Integer> find(Path path, Place place) {
        String written = Syntax.dotted(path);
        String prefix = place.prefix();
        Integer found = byPath.get(prefix + written);
        while (found == null && !prefix.isEmpty()) {
            prefix = prefix.substring(0, prefix.lastIndexOf('.', prefix.length() - 2) + 1);
            found = byPath.get(prefix + written);
        }
        List<Integer> matches = found != null
                ? List.of(found)
                : byName.getOrDefault(path.getSegments().getLast(), List.of()).stream()
                        .filter(index -> leaf(index).path().endsWith("." + written))
                        .limit(2)
                        .toList();
        if (matches.size() == 1) {
            recordUses(path, leaf(matches.getFirst()));
            return Optional.of(matches.getFirst());
        }
        if (matches.isEmpty()) {
            scope.unresolved(
                    written,
                    Syntax.span(path),
                    "field of '" + layoutName + "'",
                    path.getSegments().size() == 1
                            ? byName.entrySet().stream()
                                    .map(each -> new Candidate(
                                            each.getKey(),
                                            leaf(each.getValue().getFirst()).origin()))
                            : byPath.entrySet().stream()
                                    .map(each -> new Candidate(
                                            each.getKey(), leaf(each.getValue()).origin())));
            scope.inquiry()
                    .offer(
                            written,
                            "field",
                            byPath.entrySet().stream()
                                    .map(each -> new Candidate(
                                            each.getKey(), leaf(each.getValue()).origin())));
        } else {
            scope.error(
                    CoreCode.UNRESOLVED_NAME,
                    Syntax.span(path),
                    "'%s' could be '%s' or '%s': write more of its path"
                            .formatted(
                                    written,
                                    leaf(matches.get(0)).path(),
                                    leaf(matches.get(1)).path()));
        }
        return Optional.empty();
    }

    private void recordUses(Path path, Field field) {
        int last = path.getSegments().size() - 1;
        scope.use(withoutIndex(path, last), field.origin());
        String above = field.path();
        for (int i = last - 1; i >= 0; i--) {
            above = above.substring(0, above.lastIndexOf('.'));
            Span use = withoutIndex(path, i);
            draft.member(above).ifPresent(origin -> scope.use(use, origin));
        }
    }

    /** A rename must leave the index of {@code sge[0]} alone. */
    private static Span withoutIndex(Path path, int step) {
        String segment = path.getSegments().get(step);
        int length = segment.contains("[") ? segment.indexOf('[') : segment.length();
        return Syntax.source(path).span(Syntax.span(path, "segments", step).offset(), length);
    }

    private Field leaf(int index) {
        return draft.leaves.get(index).field();
    }
}
