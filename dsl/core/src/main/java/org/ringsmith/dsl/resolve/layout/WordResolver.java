package org.ringsmith.dsl.resolve.layout;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.Fix;
import org.ringsmith.dsl.grammar.wqe.BitFieldDecl;
import org.ringsmith.dsl.grammar.wqe.FieldDecl;
import org.ringsmith.dsl.grammar.wqe.GroupDecl;
import org.ringsmith.dsl.grammar.wqe.MemberDecl;
import org.ringsmith.dsl.grammar.wqe.SplitDecl;
import org.ringsmith.dsl.grammar.wqe.UnionDecl;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.resolve.scope.Edits;
import org.ringsmith.dsl.resolve.scope.Scope;
import org.ringsmith.dsl.resolve.scope.SinceMarks;
import org.ringsmith.dsl.syntax.Syntax;

/** Places the bit fields of one word, and finds those that overlap. */
final class WordResolver {
    private record Bits(BitFieldDecl decl, int high, int low) {
        int width() {
            return high - low + 1;
        }
    }

    private record Clash(Bits later, Bits earlier) {}

    private final Scope scope;
    private final LayoutDraft draft;
    private final FieldDecl decl;
    private final FieldTraits.Word word;
    private final int wordBits;
    private final int wordSince;
    private final Set<Clash> clashes = new LinkedHashSet<>();

    WordResolver(Scope scope, LayoutDraft draft, FieldDecl decl, FieldTraits.Word word, int wordSince) {
        this.scope = scope;
        this.draft = draft;
        this.decl = decl;
        this.word = word;
        this.wordSince = wordSince;
        this.wordBits = word.byteSize() * Byte.SIZE;
    }

    void resolve(Place place) {
        List<Bits> all = sequence(decl.getMembers(), place);
        clashes.stream().takeWhile(clash -> !scope.session().findings.isFull()).forEach(clash -> report(clash, all));
    }

    private List<Bits> sequence(List<MemberDecl> members, Place place) {
        List<Bits> all = new ArrayList<>();
        @Nullable Bits[] owners = new Bits[members.size() > 1 ? wordBits : 0];
        for (MemberDecl member : members) {
            List<Bits> own = member(member, place);
            all.addAll(own);
            if (owners.length > 0) {
                claim(own, owners);
            }
        }
        return all;
    }

    /** The fields of one member are held against those of the earlier ones, and not against each other. */
    private void claim(List<Bits> fields, @Nullable Bits[] owners) {
        for (Bits bits : fields) {
            for (int bit = bits.low(); bit <= bits.high(); bit++) {
                Bits owner = owners[bit];
                if (owner != null && clashes.size() < ByteOverlaps.MAX_REPORTED) {
                    clashes.add(new Clash(bits, owner));
                }
            }
        }
        for (Bits bits : fields) {
            for (int bit = bits.low(); bit <= bits.high(); bit++) {
                if (owners[bit] == null) {
                    owners[bit] = bits;
                }
            }
        }
    }

    private List<Bits> member(MemberDecl member, Place place) {
        List<Bits> fields = new ArrayList<>();
        if (!draft.reserve(1, place.prefix().length(), Syntax.origin(member))) {
            return fields;
        }
        switch (member) {
            case BitFieldDecl field -> field(field, place).ifPresent(fields::add);
            case SplitDecl split -> draft.split(split, place);
            case GroupDecl group -> {
                draft.declare(place, group.getName(), group);
                fields.addAll(sequence(group.getMembers(), place.within(group.getName())));
            }
            case UnionDecl union -> {
                draft.declare(place, union.getName(), union);
                String id = draft.union(union, place);
                for (int i = 0; i < union.getAlternatives().size(); i++) {
                    fields.addAll(member(
                            union.getAlternatives().get(i).getMember(),
                            place.within(union.getName()).inAlternative(id, i)));
                }
            }
            default ->
                throw new IllegalStateException(
                        "the grammar has no such member: " + member.eClass().getName());
        }
        return fields;
    }

    private Optional<Bits> field(BitFieldDecl field, Place place) {
        Origin origin = Syntax.origin(field);
        boolean fresh = draft.declare(place, field.getName(), field);
        Bits bits = range(field).orElse(null);
        if (bits == null) {
            scope.excuse(field.getName());
            return Optional.empty();
        }
        FieldTraits traits = new FieldTraits(scope, field.getName(), bits.width(), 0, origin);
        if (field.getTypeName() != null) {
            traits.type(field.getTypeName(), Syntax.span(field, "typeName"));
        }
        int since = Math.max(wordSince, SinceMarks.of(scope, field.getModifiers()));
        Field result = traits.with(field.getModifiers()).field(place, word, bits.low(), since);
        if (fresh) {
            draft.add(result, place);
        }
        return Optional.of(bits);
    }

    private Optional<Bits> range(BitFieldDecl field) {
        Optional<BigInteger> first = scope.evaluate(field.getHigh());
        Optional<BigInteger> second = field.getLow() == null ? first : scope.evaluate(field.getLow());
        if (first.isEmpty() || second.isEmpty()) {
            return Optional.empty();
        }
        BigInteger high = first.get().max(second.get());
        BigInteger low = first.get().min(second.get());
        if (!high.equals(first.get())) {
            String right = Syntax.text(field.getLow()) + ":" + Syntax.text(field.getHigh());
            scope.report(Finding.of(
                            CoreCode.REVERSED_RANGE,
                            rangeSpan(field),
                            "'%s' is written [%s:%s], but the high bit comes first: [%s:%s]"
                                    .formatted(field.getName(), low, high, high, low))
                    .withFix(Fix.replace("Change to [" + right + "]", rangeSpan(field), right)));
        }
        if (low.signum() < 0 || high.compareTo(BigInteger.valueOf(wordBits)) >= 0) {
            scope.report(Finding.of(
                            CoreCode.OUTSIDE_WORD,
                            rangeSpan(field),
                            "'%s' reaches bit %s, but '%s' has only the %s bits [%s:0]"
                                    .formatted(
                                            field.getName(),
                                            low.signum() < 0 ? low : high,
                                            decl.getName(),
                                            wordBits,
                                            wordBits - 1))
                    .withRelated(Syntax.span(decl.getType()), "the word"));
            return Optional.empty();
        }
        Bits bits = new Bits(field, high.intValue(), low.intValue());
        if (bits.width() > Long.SIZE) {
            scope.error(
                    CoreCode.TOO_WIDE,
                    rangeSpan(field),
                    "'%s' has %s bits, but a bit field has at most 64".formatted(field.getName(), bits.width()));
            return Optional.empty();
        }
        return Optional.of(bits);
    }

    private void report(Clash clash, List<Bits> all) {
        Bits later = clash.later();
        Bits earlier = clash.earlier();
        int high = Math.min(later.high(), earlier.high());
        int low = Math.max(later.low(), earlier.low());
        String other = earlier.decl().getName();
        Finding finding = Finding.of(
                        CoreCode.OVERLAP,
                        Syntax.origin(later.decl()).name(),
                        "'%s' overlaps '%s' in %s [%s] of '%s'"
                                .formatted(
                                        later.decl().getName(),
                                        other,
                                        high == low ? "bit" : "bits",
                                        written(high, low),
                                        decl.getName()))
                .withRelated(
                        Syntax.origin(earlier.decl()).name(),
                        "'" + other + "' takes [" + written(earlier.high(), earlier.low()) + "]");
        OptionalInt free = nearestFree(later, all);
        if (free.isPresent()) {
            String range = written(free.getAsInt() + later.width() - 1, free.getAsInt());
            finding = finding.withFix(Fix.replace(
                    "Move '%s' to the free bits [%s]".formatted(later.decl().getName(), range),
                    rangeSpan(later.decl()),
                    range));
        }
        if (later.decl().eContainer().equals(earlier.decl().eContainer())) {
            finding = finding.withFix(Edits.wrapInUnion(earlier.decl(), later.decl(), "union"));
        }
        scope.report(finding);
    }

    /** The low bit of the free run that lies nearest to where the field is now. */
    private OptionalInt nearestFree(Bits moving, List<Bits> all) {
        BitSet taken = new BitSet();
        all.stream().filter(bits -> !bits.equals(moving)).forEach(bits -> taken.set(bits.low(), bits.high() + 1));
        return IntStream.rangeClosed(0, wordBits - moving.width())
                .filter(low -> taken.get(low, low + moving.width()).isEmpty())
                .reduce((best, low) -> Math.abs(low - moving.low()) <= Math.abs(best - moving.low()) ? low : best);
    }

    private static Span rangeSpan(BitFieldDecl field) {
        Span high = Syntax.span(field.getHigh());
        return field.getLow() == null ? high : Edits.between(Syntax.source(field), high, Syntax.span(field.getLow()));
    }

    private static String written(int high, int low) {
        return high == low ? String.valueOf(high) : high + ":" + low;
    }
}
