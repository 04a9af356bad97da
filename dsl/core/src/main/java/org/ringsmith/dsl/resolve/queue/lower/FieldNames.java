package org.ringsmith.dsl.resolve.queue.lower;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.grammar.wqe.AssignStmt;
import org.ringsmith.dsl.grammar.wqe.BlockStmt;
import org.ringsmith.dsl.grammar.wqe.Path;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Member;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Literal;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.resolve.queue.parts.FoundField;
import org.ringsmith.dsl.resolve.queue.parts.Place;
import org.ringsmith.dsl.resolve.queue.parts.Reporter;
import org.ringsmith.dsl.symbol.Candidate;
import org.ringsmith.dsl.syntax.Syntax;

/** Finds a layout's fields by their paths, or by any end of a path that only one has. */
public final class FieldNames {
    private final Layout layout;
    private final String prefix;
    private final List<Field> fields;

    /** The fields of one member of the layout, or of all of it if the member's path is empty. */
    public FieldNames(Layout layout, String member) {
        this.layout = layout;
        this.prefix = member.isEmpty() ? "" : member + ".";
        this.fields = member.isEmpty()
                ? layout.fields()
                : layout.fields().stream()
                        .filter(f -> f.path().equals(member) || f.path().startsWith(prefix))
                        .toList();
    }

    public Layout layout() {
        return layout;
    }

    public List<Field> fields() {
        return fields;
    }

    @Nullable
    FoundField find(Path target, Env env) {
        if (env.inquiry().isAsking() && env.inquiry().concerns(Syntax.dotted(target))) {
            Set<Field> taken = taken(target, env);
            env.inquiry().offer(Syntax.dotted(target), "field of '" + layout.name() + "'", spellings(taken));
            env.markGap();
            return null;
        }
        return env.reporter()
                .fieldsNamedBy(target)
                .computeIfAbsent(
                        layout.name() + "." + prefix,
                        key -> find(target.getSegments(), spans(target, env.reporter()), env.span(target), env));
    }

    /** Records the use of each segment; null once the fault is reported. */
    public @Nullable FoundField find(List<String> segments, List<Span> spans, Span whole, Env env) {
        env.reporter().budget().spend(fields.size() / 32, Objects.requireNonNull(env.body().queue).declaration);
        String name = String.join(".", segments);
        List<FoundField> matches = matches(name);
        if (matches.isEmpty()) {
            String what = "field of '" + layout.name() + "'";
            if (env.inquiry().concerns(name)) {
                env.inquiry().offer(name, what, spellings(Set.of()));
            } else {
                env.reporter()
                        .unresolved(
                                name,
                                whole,
                                what,
                                all().flatMap(each -> Stream.of(shortName(each.path()), each.path())
                                                .map(known -> new Candidate(known, each.origin())))
                                        .distinct());
            }
        } else if (matches.size() > 1) {
            env.reporter()
                    .report(
                            QueueCode.AMBIGUOUS_NAME,
                            whole,
                            "'%s' could be %s"
                                    .formatted(
                                            name,
                                            Reporter.names(matches.stream()
                                                            .map(FoundField::path)
                                                            .toList())
                                                    .replace(" and '", " or '")),
                            "write more of its path");
        }
        if (matches.size() != 1) {
            env.markGap();
            return null;
        }
        FoundField found = matches.getFirst();
        recordUses(found.path(), spans, env);
        env.reporter().use(spans.getLast(), found.origin());
        if (!found.parts().stream().allMatch(Field::isScalar)) {
            env.reporter()
                    .report(
                            QueueCode.UNSUPPORTED,
                            whole,
                            "'" + name + "' is an array or wider than 64 bits",
                            "a queue writes such a field as zeros, and cannot read it; divide it into words");
            env.markGap();
            return null;
        }
        return found;
    }

    private Stream<FoundField> all() {
        return Stream.concat(
                fields.stream().map(field -> new FoundField(field.path(), List.of(field), field.origin())),
                layout.splits().stream()
                        .filter(split -> fields.containsAll(split.parts()))
                        .map(split -> new FoundField(split.path(), split.parts(), split.origin())));
    }

    private List<FoundField> matches(String name) {
        String suffix = "." + name;
        List<FoundField> matches = all().filter(
                        each -> each.path().equals(name) || each.path().endsWith(suffix))
                .toList();
        return matches.stream()
                .filter(each -> each.path().equals(prefix + name))
                .findFirst()
                .map(List::of)
                .orElse(matches);
    }

    /** Whether an end of the path names it. In a very large layout that is not worth finding out. */
    private boolean isEnough(String end, String path) {
        return fields.size() < 500
                && matches(end).stream().map(FoundField::path).toList().equals(List.of(path));
    }

    /** The last name of the path, if that is enough. */
    String shortName(String path) {
        String last = path.substring(path.lastIndexOf('.') + 1);
        return isEnough(last, path) ? last : path;
    }

    /** The fields that a target cannot set: the fixed ones, and those that the blocks around it set on every path. */
    private Set<Field> taken(Path target, Env env) {
        Set<Field> taken = new HashSet<>();
        fields.stream()
                .filter(field -> field.fixed() != null && env.place() != Place.BLANK)
                .forEach(taken::add);
        for (EObject outer : EcoreUtil2.getAllContainers(target)) {
            List<? extends EObject> statements =
                    outer instanceof BlockStmt block ? block.getStatements() : List.of(outer);
            EcoreUtil2.typeSelect(statements, AssignStmt.class).stream()
                    .flatMap(assignment -> assignment.getTargets().stream())
                    .flatMap(other -> matches(Syntax.dotted(other)).stream())
                    .forEach(found -> taken.addAll(found.parts()));
        }
        return taken;
    }

    /** Each way to name a field, and each beginning of one; the short ways first. */
    private Stream<Candidate> spellings(Set<Field> taken) {
        return all().filter(each ->
                        each.parts().stream().allMatch(Field::isScalar) && Collections.disjoint(each.parts(), taken))
                .flatMap(field -> {
                    List<String> segments = segments(field.path());
                    return IntStream.iterate(segments.size() - 1, from -> from >= 0, from -> from - 1)
                            .filter(from -> from == 0
                                    || isEnough(
                                            String.join(".", segments.subList(from, segments.size())), field.path()))
                            .boxed()
                            .flatMap(from -> beginnings(field, from));
                });
    }

    /** The paths of the fields, and of all that they lie in. */
    Stream<Candidate> members() {
        return all().filter(each -> !each.isSplit())
                .flatMap(field -> beginnings(field, 0))
                .distinct();
    }

    private Stream<Candidate> beginnings(FoundField field, int from) {
        List<String> segments = segments(field.path());
        List<Origin> origins = origins(segments);
        return IntStream.range(from, segments.size())
                .mapToObj(last -> new Candidate(
                        String.join(".", segments.subList(from, last + 1)),
                        last < origins.size() ? origins.get(last) : field.origin()));
    }

    /** The spans are those of the path's last segments. */
    void recordUses(String path, List<Span> spans, Env env) {
        List<String> segments = segments(path);
        List<Origin> origins = origins(segments);
        int first = segments.size() - spans.size();
        for (int i = Math.max(first, 0); i < origins.size(); i++) {
            env.reporter().use(spans.get(i - first), origins.get(i));
        }
    }

    private static List<String> segments(String path) {
        return List.of(path.split("\\.", -1));
    }

    /** Those of the members that the path leads through. A bit field is no member. */
    private List<Origin> origins(List<String> segments) {
        List<Origin> origins = new ArrayList<>();
        List<Member> members = layout.members();
        for (String segment : segments) {
            Member member = member(members, withoutIndex(segment));
            if (member == null) {
                break;
            }
            origins.add(member.origin());
            members = inside(member);
        }
        return origins;
    }

    static String withoutIndex(String segment) {
        int bracket = segment.indexOf('[');
        return bracket < 0 ? segment : segment.substring(0, bracket);
    }

    private static List<Member> inside(Member member) {
        return switch (member) {
            case Member.Nested nested -> nested.layout().members();
            case Member.Union union -> union.alternatives();
            case Member.Group group -> group.members();
            default -> List.of();
        };
    }

    private static @Nullable Member member(List<Member> members, String name) {
        for (Member member : members) {
            String own = switch (member) {
                case Member.Word word -> word.name();
                case Member.Nested nested -> nested.name();
                case Member.Union union -> union.name();
                case Member.Group group -> group.name();
                case Member.Reserved reserved -> "";
            };
            Member found = own.isEmpty() ? member(inside(member), name) : own.equals(name) ? member : null;
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    /** The spans of a path's names, each without its index. */
    public static List<Span> spans(Path path, Reporter reporter) {
        List<Span> spans = new ArrayList<>();
        for (int i = 0; i < path.getSegments().size(); i++) {
            Span span = reporter.span(path, "segments", i);
            int length = withoutIndex(path.getSegments().get(i)).strip().length();
            spans.add(new Span(span.file(), span.offset(), length, span.line(), span.column()));
        }
        return spans;
    }

    /** The condition on the union's tag under which the alternative is meant. */
    public Expr selects(Field.Choice choice, Expr tag) {
        if (!choice.tagValues().isEmpty()) {
            return Exprs.oneOf(tag, literals(choice.tagValues().stream()));
        }
        Stream<Long> others = layout.fields().stream()
                .flatMap(field -> field.choices().stream())
                .filter(other -> other.union().equals(choice.union()))
                .flatMap(other -> other.tagValues().stream());
        return Exprs.not(Exprs.oneOf(tag, literals(others)));
    }

    private static List<Literal> literals(Stream<Long> values) {
        return values.distinct()
                .map(value -> Exprs.literal(Range.unsignedValue(value)))
                .toList();
    }
}
