package org.ringsmith.dsl.resolve.layout;

import java.math.BigInteger;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.Fix;
import org.ringsmith.dsl.finding.Limits;
import org.ringsmith.dsl.grammar.wqe.BitFieldDecl;
import org.ringsmith.dsl.grammar.wqe.EnumDecl;
import org.ringsmith.dsl.grammar.wqe.ErrorsDecl;
import org.ringsmith.dsl.grammar.wqe.Expression;
import org.ringsmith.dsl.grammar.wqe.FieldDecl;
import org.ringsmith.dsl.grammar.wqe.GroupDecl;
import org.ringsmith.dsl.grammar.wqe.LayoutDecl;
import org.ringsmith.dsl.grammar.wqe.MemberDecl;
import org.ringsmith.dsl.grammar.wqe.Modifier;
import org.ringsmith.dsl.grammar.wqe.ReservedDecl;
import org.ringsmith.dsl.grammar.wqe.SplitDecl;
import org.ringsmith.dsl.grammar.wqe.TypeRef;
import org.ringsmith.dsl.grammar.wqe.UnionDecl;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Member;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.resolve.scope.Edits;
import org.ringsmith.dsl.resolve.scope.Scope;
import org.ringsmith.dsl.resolve.scope.SinceMarks;
import org.ringsmith.dsl.syntax.ParsedFile;
import org.ringsmith.dsl.syntax.Syntax;

/** Places the members of one layout in its bytes. */
public final class LayoutResolver {
    private static final Pattern WORD = Pattern.compile("(le|be|u)([1-9][0-9]{0,8})");
    private static final List<String> WORDS = List.of("u8", "le16", "le32", "le64", "be16", "be32", "be64");

    private final Scope scope;
    private final LayoutDecl decl;
    private final LayoutDraft draft;
    private final List<List<ByteOverlaps.Placed>> sequences = new ArrayList<>();

    public LayoutResolver(Scope scope, LayoutDecl decl) {
        this.scope = scope;
        this.decl = decl;
        this.draft = new LayoutDraft(scope);
    }

    public Layout resolve() {
        List<Member> members = sequence(decl.getMembers(), 0, Place.TOP);
        draft.members.addAll(members);
        int used = end(members, 0);
        Optional<Integer> size = Optional.ofNullable(decl.getSize()).flatMap(written -> bytes(written, "a size", 0));
        sequences.forEach(
                siblings -> ByteOverlaps.check(scope, siblings, draft.leaves, size.orElse(Integer.MAX_VALUE)));
        int byteSize = checkSize(size.orElse(used), used);
        LayoutLinker linker = new LayoutLinker(scope, decl.getName(), draft);
        Layout layout =
                new Layout(decl.getName(), byteSize, members, linker.fields(), linker.splits(), Syntax.origin(decl));
        SinceMarks.checkTags(scope, layout);
        if (draft.doubtful || ParsedFile.of(decl).isDamagedAt(layout.origin().name())) {
            scope.session().doubtful.add(layout);
        }
        return layout;
    }

    private int checkSize(int declared, int used) {
        if (draft.doubtful) {
            return Math.max(declared, used);
        }
        if (declared != used) {
            Span span = Syntax.span(decl.getSize());
            Finding finding = Finding.of(
                    CoreCode.SIZE_MISMATCH,
                    span,
                    "'%s' has size %s, but its members take %s bytes".formatted(decl.getName(), declared, used));
            if (used > 0) {
                String size = (Syntax.text(decl.getSize()).startsWith("0x") ? "0x%x" : "%s").formatted(used);
                ByteOverlaps.Placed last =
                        Collections.max(sequences.getLast(), Comparator.comparingInt(ByteOverlaps.Placed::end));
                finding = finding.withRelated(last.member().origin().name(), "this ends at byte " + used)
                        .withFix(Fix.replace("Change the size to " + size, span, size));
            }
            if (declared > used && (used == 0 || sequences.getLast().getLast().end() == used)) {
                String padding = "reserved " + (declared - used);
                finding = finding.withFix(
                        new Fix("Add '" + padding + "' at the end", List.of(Edits.append(decl, List.of(padding)))));
            }
            scope.report(finding);
            draft.doubtful = true;
        } else if (used == 0) {
            scope.error(CoreCode.EMPTY, Syntax.origin(decl).name(), "'" + decl.getName() + "' has no bytes");
        }
        return Math.max(declared, used);
    }

    /** Each member follows the one before it, unless it is pinned. */
    private List<Member> sequence(List<MemberDecl> members, int start, Place place) {
        List<ByteOverlaps.Placed> siblings = new ArrayList<>();
        List<Member> placed = new ArrayList<>();
        int next = start;
        boolean nextIsSure = !draft.doubtful;
        for (MemberDecl member : members) {
            int firstLeaf = draft.leaves.size();
            boolean wasDoubtful = draft.doubtful;
            draft.doubtful = false;
            Member result = member(member, next, start, place);
            nextIsSure = (nextIsSure || pin(member).isPresent()) && !draft.doubtful;
            draft.doubtful |= wasDoubtful;
            if (result != null) {
                placed.add(result);
                next = result.byteOffset() + result.byteSize();
                if (nextIsSure) {
                    siblings.add(
                            new ByteOverlaps.Placed(member, result, place.prefix(), firstLeaf, draft.leaves.size()));
                }
            }
        }
        sequences.add(siblings);
        return List.copyOf(placed);
    }

    /** Null for what takes no bytes of its own, and for a member with a fault. */
    private @Nullable Member member(MemberDecl member, int next, int floor, Place place) {
        if (member instanceof SplitDecl split) {
            draft.split(split, place);
            return null;
        }
        pins(member).skip(1).forEach(pin -> scope.error(CoreCode.MISPLACED, Syntax.span(pin), "'@' is given twice"));
        int offset =
                pin(member).flatMap(pin -> bytes(pin, "an offset here", floor)).orElse(next);
        Origin origin = Syntax.origin(member);
        Member placed = switch (member) {
            case FieldDecl field -> field(field, offset, place);
            case UnionDecl union -> union(union, offset, place);
            case GroupDecl group -> {
                draft.declare(place, group.getName(), group);
                List<Member> members = sequence(group.getMembers(), offset, place.within(group.getName()));
                yield new Member.Group(
                        Objects.requireNonNullElse(group.getName(), ""),
                        offset,
                        end(members, offset) - offset,
                        members,
                        origin);
            }
            case ReservedDecl reserved ->
                bytes(reserved.getSize(), "a size", 0)
                        .filter(size -> fits(offset, size, origin))
                        .map(size -> new Member.Reserved(offset, size, origin))
                        .orElse(null);
            default ->
                throw new IllegalStateException(
                        "the grammar has no such member: " + member.eClass().getName());
        };
        draft.doubtful |= placed == null;
        return placed;
    }

    private Member union(UnionDecl union, int offset, Place place) {
        draft.declare(place, union.getName(), union);
        String id = draft.union(union, place);
        List<Member> alternatives = new ArrayList<>();
        for (int i = 0; i < union.getAlternatives().size(); i++) {
            Member alternative = member(
                    union.getAlternatives().get(i).getMember(),
                    offset,
                    offset,
                    place.within(union.getName()).inAlternative(id, i));
            if (alternative != null) {
                alternatives.add(alternative);
            }
        }
        return new Member.Union(
                Objects.requireNonNullElse(union.getName(), ""),
                offset,
                end(alternatives, offset) - offset,
                List.copyOf(alternatives),
                Syntax.origin(union));
    }

    private @Nullable Member field(FieldDecl field, int offset, Place place) {
        boolean fresh = draft.declare(place, field.getName(), field);
        int firstLeaf = draft.leaves.size();
        TypeRef type = field.getType();
        Optional<Integer> count = count(type);
        Member member = null;
        if (type.getName() == null) {
            scope.error(CoreCode.TYPE_MISMATCH, Syntax.span(type), "expected a word such as 'le32', or a layout");
        } else if (count.isPresent()) {
            Matcher word = WORD.matcher(type.getName());
            member = word.matches()
                    ? word(field, word.group(1), Integer.parseInt(word.group(2)), offset, count.get(), place)
                    : nested(field, offset, count.get(), place);
        }
        if (member == null) {
            excuse(field);
        } else if (!fresh) {
            draft.leaves.subList(firstLeaf, draft.leaves.size()).clear();
        }
        return member;
    }

    private @Nullable Member word(FieldDecl field, String order, int bits, int offset, int count, Place place) {
        Span span = Syntax.span(field.getType(), "name");
        if (bits % Byte.SIZE != 0) {
            scope.report(
                    Finding.of(CoreCode.TYPE_MISMATCH, span, "a word is whole bytes, and " + bits + " bits are not")
                            .withHelp("make it a bit field of a word, as in 'w: le32 { [" + (bits - 1) + ":0] "
                                    + field.getName() + " }'"));
            return null;
        }
        if (bits > Limits.WORD_BITS) {
            scope.error(CoreCode.LIMIT, span, "this word is wider than the limit of " + Limits.WORD_BITS + " bits");
            return null;
        }
        if (order.equals("u") && bits > Byte.SIZE) {
            scope.report(Finding.of(
                            CoreCode.TYPE_MISMATCH,
                            span,
                            "'u%1$s' has no byte order: write 'le%1$s' or 'be%1$s'".formatted(bits))
                    .withFix(Fix.replace("Change to 'le" + bits + "'", span, "le" + bits))
                    .withFix(Fix.replace("Change to 'be" + bits + "'", span, "be" + bits)));
        }
        Origin origin = Syntax.origin(field);
        int wordSize = bits / Byte.SIZE;
        int copies = Math.max(count, 1);
        if (!fits(offset, (long) wordSize * copies, origin)) {
            return null;
        }
        ByteOrder byteOrder = order.equals("be") && wordSize > 1 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        int since = SinceMarks.of(scope, field.getModifiers());
        if (field.isWord()) {
            refuseModifiers(field, "a word with bit fields");
            if (!draft.reserve(count, place.prefix().length(), origin)) {
                return null;
            }
            for (int i = 0; i < copies && !draft.isFull(); i++) {
                Place element = place.within(elementName(field, count, i));
                new WordResolver(
                                scope,
                                draft,
                                field,
                                new FieldTraits.Word(offset + i * wordSize, wordSize, byteOrder),
                                since)
                        .resolve(element);
            }
        } else if (draft.reserve(1, place.prefix().length(), origin)) {
            FieldTraits traits =
                    new FieldTraits(scope, field.getName(), bits, count, origin).with(field.getModifiers());
            draft.add(traits.field(place, new FieldTraits.Word(offset, wordSize, byteOrder), 0, since), place);
        }
        return new Member.Word(field.getName(), offset, wordSize * copies, byteOrder, count, origin);
    }

    private @Nullable Member nested(FieldDecl field, int offset, int count, Place place) {
        String name = field.getType().getName();
        Span use = Syntax.span(field.getType(), "name");
        Layout layout = scope.layout(name, use).orElse(null);
        if (layout == null) {
            if (scope.declaration(name)
                    .filter(other -> other instanceof EnumDecl || other instanceof ErrorsDecl)
                    .isPresent()) {
                scope.report(Finding.of(
                                CoreCode.TYPE_MISMATCH,
                                use,
                                "the enum '" + name + "' has no size or byte order of its own")
                        .withHelp("give it a word, as in '" + field.getName() + ": u8 as " + name + "'"));
            } else {
                scope.unresolved(
                        name,
                        use,
                        "word or layout",
                        other -> other instanceof LayoutDecl
                                && !(field.isWord() && scope.inquiry().concerns(name)),
                        WORDS);
            }
            return null;
        }
        refuseModifiers(field, "a nested layout");
        if (field.isWord()) {
            scope.error(CoreCode.MISPLACED, use, "only a word has bit fields, and '" + name + "' is a layout");
        }
        Origin origin = Syntax.origin(field);
        int copies = Math.max(count, 1);
        if (!fits(offset, (long) layout.byteSize() * copies, origin)
                || !draft.reserveNested(layout, copies, place.within(field.getName()), origin)) {
            return null;
        }
        draft.doubtful |= scope.session().doubtful.contains(layout);
        int since = SinceMarks.of(scope, field.getModifiers());
        for (int i = 0; i < copies && !layout.fields().isEmpty(); i++) {
            draft.addNested(layout, offset + i * layout.byteSize(), since, place.within(elementName(field, count, i)));
        }
        return new Member.Nested(field.getName(), offset, layout.byteSize() * copies, layout, count, since, origin);
    }

    private static String elementName(FieldDecl field, int count, int index) {
        return count == 0 ? field.getName() : field.getName() + "[" + index + "]";
    }

    /** 0 for what is no array. */
    private Optional<Integer> count(TypeRef type) {
        if (type.isArray() && type.getLength() == null) {
            scope.error(CoreCode.TYPE_MISMATCH, Syntax.span(type), "an array in a layout needs a length");
            return Optional.empty();
        }
        return type.isArray() ? bytes(type.getLength(), "the length of an array", 1) : Optional.of(0);
    }

    private Optional<Integer> bytes(Expression expression, String what, int min) {
        Optional<BigInteger> value = scope.evaluate(expression);
        Optional<Integer> bytes = Optional.empty();
        if (value.isPresent() && value.get().compareTo(BigInteger.valueOf(Limits.LAYOUT_BYTES)) > 0) {
            tooLarge(Syntax.span(expression));
        } else if (value.isPresent()) {
            bytes = scope.folder()
                    .evaluate(expression, what, min, Limits.LAYOUT_BYTES)
                    .map(Long::intValue);
        }
        draft.doubtful |= bytes.isEmpty();
        return bytes;
    }

    private boolean fits(int offset, long byteSize, Origin origin) {
        if (offset + byteSize > Limits.LAYOUT_BYTES) {
            tooLarge(origin.name());
            return false;
        }
        return true;
    }

    private void tooLarge(Span span) {
        scope.error(
                CoreCode.LIMIT,
                span,
                "this makes '%s' larger than the limit of %s bytes".formatted(decl.getName(), Limits.LAYOUT_BYTES));
    }

    private void refuseModifiers(FieldDecl field, String what) {
        field.getModifiers().stream()
                .filter(FieldTraits::isTrait)
                .forEach(modifier -> scope.error(
                        CoreCode.MISPLACED,
                        Syntax.span(modifier),
                        "'" + modifier.getKeyword() + "' is for a single field, not for " + what));
    }

    private void excuse(FieldDecl field) {
        scope.excuse(field.getName());
        field.eAllContents().forEachRemaining(inner -> {
            if (inner instanceof BitFieldDecl bits) {
                scope.excuse(bits.getName());
            }
        });
    }

    static Optional<Expression> pin(MemberDecl member) {
        return pins(member).findFirst().map(Modifier::getValue);
    }

    private static Stream<Modifier> pins(MemberDecl member) {
        List<Modifier> modifiers = switch (member) {
            case FieldDecl field -> field.getModifiers();
            case ReservedDecl reserved -> reserved.getModifiers();
            case UnionDecl union -> union.getModifiers();
            case GroupDecl group -> group.getModifiers();
            default -> List.of();
        };
        return modifiers.stream().filter(modifier -> modifier.getKeyword().equals("@"));
    }

    private static int end(List<Member> members, int start) {
        return members.stream()
                .mapToInt(member -> member.byteOffset() + member.byteSize())
                .max()
                .orElse(start);
    }
}
