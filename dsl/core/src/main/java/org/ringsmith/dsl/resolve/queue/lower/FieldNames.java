package org.ringsmith.dsl.resolve.queue.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.grammar.wqe.Path;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Member;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Literal;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.resolve.queue.parts.FoundField;
import org.ringsmith.dsl.resolve.queue.parts.Reporter;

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
        List<String> matches = matches(name);
        if (matches.isEmpty()) {
            List<String> known = paths().flatMap(path -> Stream.of(shortName(path), path))
                    .distinct()
                    .toList();
            env.reporter().unresolved(name, whole, "field of '" + layout.name() + "'", known);
        } else if (matches.size() > 1) {
            env.reporter()
                    .report(
                            QueueCode.AMBIGUOUS_NAME,
                            whole,
                            "'%s' could be %s"
                                    .formatted(name, Reporter.names(matches).replace(" and '", " or '")),
                            "write more of its path");
        }
        if (matches.size() != 1) {
            env.markGap();
            return null;
        }
        FoundField found = at(matches.getFirst());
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

    private Stream<String> paths() {
        return Stream.concat(
                fields.stream().map(Field::path),
                layout.splits().stream()
                        .filter(split -> fields.containsAll(split.parts()))
                        .map(Layout.Split::path));
    }

    private List<String> matches(String name) {
        String suffix = "." + name;
        List<String> matches = paths().filter(path -> path.equals(name) || path.endsWith(suffix))
                .toList();
        return matches.contains(prefix + name) ? List.of(prefix + name) : matches;
    }

    /** The last name of the path, if that is enough. */
    String shortName(String path) {
        String last = path.substring(path.lastIndexOf('.') + 1);
        return fields.size() < 500 && matches(last).equals(List.of(path)) ? last : path;
    }

    private FoundField at(String path) {
        Optional<Field> field = layout.field(path);
        if (field.isPresent()) {
            return new FoundField(path, List.of(field.get()), field.get().origin());
        }
        Layout.Split split = layout.splits().stream()
                .filter(each -> each.path().equals(path))
                .findFirst()
                .orElseThrow();
        return new FoundField(path, split.parts(), split.origin());
    }

    /** The spans are those of the path's last segments. */
    void recordUses(String path, List<Span> spans, Env env) {
        List<String> segments = List.of(path.split("\\.", -1));
        List<Member> members = layout.members();
        int first = segments.size() - spans.size();
        for (int i = 0; i < segments.size(); i++) {
            Member member = member(members, withoutIndex(segments.get(i)));
            if (member == null) {
                return;
            }
            if (i >= first) {
                env.reporter().use(spans.get(i - first), member.origin());
            }
            members = inside(member);
        }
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
