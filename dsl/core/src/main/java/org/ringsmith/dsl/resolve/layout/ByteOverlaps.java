package org.ringsmith.dsl.resolve.layout;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.Fix;
import org.ringsmith.dsl.grammar.wqe.Expression;
import org.ringsmith.dsl.grammar.wqe.MemberDecl;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Member;
import org.ringsmith.dsl.resolve.scope.Edits;
import org.ringsmith.dsl.resolve.scope.Scope;
import org.ringsmith.dsl.syntax.Syntax;

/** Finds members of one layout or group that claim the same bytes. */
final class ByteOverlaps {
    /** In one word or layout. Pairs grow as the square of the fields, and a hundred tell enough. */
    static final int MAX_REPORTED = 100;

    /** A member, and which of the layout's leaves are its own. */
    record Placed(MemberDecl decl, Member member, String prefix, int firstLeaf, int leafEnd) {
        int start() {
            return member.byteOffset();
        }

        int end() {
            return member.byteOffset() + member.byteSize();
        }
    }

    private final Scope scope;
    private final List<Placed> siblings;
    private final List<LayoutDraft.Leaf> leaves;
    private final int size;

    private ByteOverlaps(Scope scope, List<Placed> siblings, List<LayoutDraft.Leaf> leaves, int size) {
        this.size = size;
        this.scope = scope;
        this.siblings = siblings;
        this.leaves = leaves;
    }

    /** No fix moves a member past {@code size}. */
    static void check(Scope scope, List<Placed> siblings, List<LayoutDraft.Leaf> leaves, int size) {
        new ByteOverlaps(scope, siblings, leaves, size).sweep();
    }

    private void sweep() {
        List<Integer> byStart = IntStream.range(0, siblings.size())
                .filter(i -> siblings.get(i).member().byteSize() > 0)
                .boxed()
                .sorted(Comparator.comparingInt(i -> siblings.get(i).start()))
                .toList();
        List<Integer> open = new ArrayList<>();
        int reported = 0;
        for (int index : byStart) {
            open.removeIf(
                    other -> siblings.get(other).end() <= siblings.get(index).start());
            for (int other : open) {
                if (reported++ == MAX_REPORTED || scope.session().findings.isFull()) {
                    return;
                }
                report(Math.min(index, other), Math.max(index, other));
            }
            open.add(index);
        }
    }

    private void report(int earlierIndex, int laterIndex) {
        Placed earlier = siblings.get(earlierIndex);
        Placed later = siblings.get(laterIndex);
        int from = Math.max(earlier.start(), later.start());
        int to = Math.min(earlier.end(), later.end());
        String other = name(earlier, from, to);
        Finding finding = Finding.of(
                        CoreCode.OVERLAP,
                        later.member().origin().name(),
                        "%s overlaps %s in %s".formatted(name(later, from, to), other, bytes(from, to)))
                .withRelated(
                        earlier.member().origin().name(),
                        name(earlier) + " takes " + bytes(earlier.start(), earlier.end()));
        Optional<Field> inner = earlier.member() instanceof Member.Word ? Optional.empty() : leafAt(earlier, from, to);
        if (inner.isPresent()) {
            finding = finding.withRelated(inner.get().origin().name(), other + " is declared here");
        }
        Optional<Expression> pin = LayoutResolver.pin(later.decl());
        Optional<Integer> free = pin.flatMap(written -> freeOffset(laterIndex, later.start())
                .or(() -> freeOffset(
                        laterIndex,
                        siblings.stream().mapToInt(Placed::start).min().orElseThrow())));
        if (pin.isPresent() && free.isPresent()) {
            String offset = (Syntax.text(pin.get()).startsWith("0x") ? "0x%x" : "%s").formatted(free.get());
            finding =
                    finding.withFix(Fix.replace("Move to the free bytes at " + offset, Syntax.span(pin.get()), offset));
        }
        if (laterIndex == earlierIndex + 1) {
            int start = Math.min(earlier.start(), later.start());
            boolean follows = LayoutResolver.pin(earlier.decl()).isEmpty();
            if (!follows || start == earlier.start()) {
                finding = finding.withFix(
                        Edits.wrapInUnion(earlier.decl(), later.decl(), follows ? "union" : "union @ " + start));
            }
        }
        scope.report(finding);
    }

    /** The first offset, from a given one, at which a member and those that follow it unpinned are in nobody's way. */
    private Optional<Integer> freeOffset(int index, int from) {
        int end = index + 1;
        while (end < siblings.size()
                && LayoutResolver.pin(siblings.get(end).decl()).isEmpty()) {
            end++;
        }
        int offset = from;
        int length = siblings.get(end - 1).end() - siblings.get(index).start();
        List<Placed> others = Stream.concat(
                        siblings.subList(0, index).stream(), siblings.subList(end, siblings.size()).stream())
                .sorted(Comparator.comparingInt(Placed::start))
                .toList();
        for (Placed other : others) {
            if (other.start() < offset + length) {
                offset = Math.max(offset, other.end());
            }
        }
        return offset <= size - length ? Optional.of(offset) : Optional.empty();
    }

    /** Within a nested layout, an array or a union, the very field that is hit. */
    private String name(Placed placed, int from, int to) {
        if (placed.member() instanceof Member.Word) {
            return name(placed);
        }
        return leafAt(placed, from, to).map(field -> "'" + field.path() + "'").orElse(name(placed));
    }

    private static String name(Placed placed) {
        String name = switch (placed.member()) {
            case Member.Word word -> word.name();
            case Member.Nested nested -> nested.name();
            case Member.Union union -> union.name();
            case Member.Group group -> group.name();
            case Member.Reserved reserved -> "";
        };
        if (!name.isEmpty()) {
            return "'" + placed.prefix() + name + "'";
        }
        return placed.member() instanceof Member.Reserved
                ? "the reserved run"
                : placed.member() instanceof Member.Union ? "the union" : "the group";
    }

    private Optional<Field> leafAt(Placed placed, int from, int to) {
        return leaves.subList(placed.firstLeaf(), placed.leafEnd()).stream()
                .map(LayoutDraft.Leaf::field)
                .filter(field -> {
                    long first = field.memoryBit(0) / Byte.SIZE;
                    long last = field.memoryBit(field.totalBits() - 1) / Byte.SIZE;
                    return Math.min(first, last) < to && Math.max(first, last) >= from;
                })
                .findFirst();
    }

    private static String bytes(int from, int to) {
        return to - from == 1 ? "byte " + from : "bytes " + from + ".." + (to - 1);
    }
}
