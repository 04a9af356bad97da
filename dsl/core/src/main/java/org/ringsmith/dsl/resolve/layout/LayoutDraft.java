package org.ringsmith.dsl.resolve.layout;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.Limits;
import org.ringsmith.dsl.grammar.wqe.MemberDecl;
import org.ringsmith.dsl.grammar.wqe.SplitDecl;
import org.ringsmith.dsl.grammar.wqe.UnionDecl;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Member;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.resolve.scope.NameFindings;
import org.ringsmith.dsl.resolve.scope.Scope;
import org.ringsmith.dsl.syntax.Syntax;

/** The fields of a layout while its members are being placed. Tags and splits are bound once all fields are known. */
final class LayoutDraft {
    /** A field that lacks its choices among this layout's own unions. */
    record Leaf(Field field, List<Place.Branch> branches) {}

    record PendingUnion(String id, UnionDecl decl, Place place) {}

    record PendingSplit(SplitDecl decl, Place place) {}

    /** A split of a nested layout, by the paths of its parts. */
    record NestedSplit(String path, List<String> parts, Origin origin) {}

    final List<Member> members = new ArrayList<>();
    final List<Leaf> leaves = new ArrayList<>();
    final List<PendingUnion> unions = new ArrayList<>();
    final List<PendingSplit> splits = new ArrayList<>();
    final List<NestedSplit> nestedSplits = new ArrayList<>();
    /** Whether a member is missing or of uncertain size, so that the offsets after it prove nothing. */
    boolean doubtful;

    private static final int CHARS_PER_FIELD = 128;

    private final Scope scope;
    private final Map<String, Origin> named = new HashMap<>();
    private boolean full;

    LayoutDraft(Scope scope) {
        this.scope = scope;
    }

    /** Takes a name for a member, and says whether it was free. */
    boolean declare(Place place, @Nullable String name, MemberDecl member) {
        if (name == null) {
            return true;
        }
        Origin origin = Syntax.origin(member);
        Origin twin = named.putIfAbsent(place.prefix() + name, origin);
        if (twin != null) {
            scope.report(NameFindings.duplicate(name, origin, twin));
        }
        return twin == null;
    }

    /** The word, union, group or nested layout that a path names, at any depth. */
    Optional<Origin> member(String path) {
        String plain = path.replaceAll("\\[\\d+]", "");
        return Optional.ofNullable(named.getOrDefault(path, named.get(plain)))
                .or(() -> find(members, List.of(plain.split("\\."))));
    }

    private static Optional<Origin> find(List<Member> members, List<String> steps) {
        for (Member member : members) {
            Optional<Origin> found = switch (member) {
                case Member.Word word -> enter(word.name(), word, List.of(), steps);
                case Member.Nested nested ->
                    enter(nested.name(), nested, nested.layout().members(), steps);
                case Member.Union union -> enter(union.name(), union, union.alternatives(), steps);
                case Member.Group group -> enter(group.name(), group, group.members(), steps);
                case Member.Reserved reserved -> Optional.empty();
            };
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }

    private static Optional<Origin> enter(String name, Member member, List<Member> inner, List<String> steps) {
        if (name.isEmpty()) {
            return find(inner, steps);
        }
        if (!name.equals(steps.getFirst())) {
            return Optional.empty();
        }
        return steps.size() == 1 ? Optional.of(member.origin()) : find(inner, steps.subList(1, steps.size()));
    }

    /** Notes a union, and returns what tells it from the others. */
    String union(UnionDecl decl, Place place) {
        String id = place.prefix() + "#" + unions.size();
        unions.add(new PendingUnion(id, decl, place));
        if (decl.getAlternatives().isEmpty()) {
            scope.error(CoreCode.EMPTY, Syntax.origin(decl).name(), "this union has no alternatives");
        }
        return id;
    }

    void split(SplitDecl decl, Place place) {
        if (declare(place, decl.getName(), decl)) {
            splits.add(new PendingSplit(decl, place));
        }
    }

    void add(Field field, Place place) {
        leaves.add(new Leaf(field, place.branches()));
    }

    /** Claims room for fields, a long path counting as several. */
    boolean reserve(long fields, int pathChars, Origin origin) {
        return claim(
                leaves.size() + fields <= Limits.FIELDS_PER_LAYOUT, fields * (1 + pathChars / CHARS_PER_FIELD), origin);
    }

    private boolean claim(boolean fits, long cost, Origin origin) {
        if (full) {
            doubtful = true;
            return false;
        }
        if (fits && scope.session().fields.take(cost)) {
            return true;
        }
        scope.error(
                CoreCode.LIMIT,
                origin.name(),
                "with arrays and nested layouts spelled out, there are more fields than the limit of "
                        + (fits ? Limits.FIELDS + " in all" : Limits.FIELDS_PER_LAYOUT + " in a layout"));
        doubtful = true;
        full = true;
        return false;
    }

    /** Claims room for copies of a layout's fields, each of which also copies the unions that it lies in. */
    boolean reserveNested(Layout layout, int copies, Place place, Origin origin) {
        if (!reserve((long) copies * layout.fields().size(), 0, origin)) {
            return false;
        }
        long extra = layout.fields().stream()
                .mapToLong(field -> (place.prefix().length() + field.path().length()) / CHARS_PER_FIELD
                        + field.choices().size())
                .sum();
        return claim(true, copies * extra, origin);
    }

    boolean isFull() {
        return full;
    }

    /** Copies in the fields and splits of a nested layout. */
    void addNested(Layout layout, int byteOffset, int since, Place place) {
        String prefix = place.prefix();
        for (Field field : layout.fields()) {
            List<Field.Choice> choices = field.choices().stream()
                    .map(choice -> new Field.Choice(
                            prefix + choice.union(),
                            choice.alternative(),
                            choice.tagPath().isEmpty() ? "" : prefix + choice.tagPath(),
                            choice.tagValues()))
                    .toList();
            add(moved(field, prefix + field.path(), byteOffset + field.wordOffset(), choices, since), place);
        }
        for (Layout.Split split : layout.splits()) {
            nestedSplits.add(new NestedSplit(
                    prefix + split.path(),
                    split.parts().stream().map(part -> prefix + part.path()).toList(),
                    split.origin()));
        }
    }

    static Field moved(Field field, String path, int wordOffset, List<Field.Choice> choices, int since) {
        return new Field(
                path,
                wordOffset,
                field.wordSize(),
                field.order(),
                field.lowBit(),
                field.bits(),
                field.count(),
                field.type(),
                field.encoding(),
                field.fixed(),
                choices,
                Math.max(field.since(), since),
                field.origin());
    }
}
