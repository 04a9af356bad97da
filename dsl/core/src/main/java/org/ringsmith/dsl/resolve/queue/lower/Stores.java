package org.ringsmith.dsl.resolve.queue.lower;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.finding.Code;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.grammar.wqe.CallExpr;
import org.ringsmith.dsl.grammar.wqe.CopyStmt;
import org.ringsmith.dsl.grammar.wqe.Expression;
import org.ringsmith.dsl.grammar.wqe.MemberExpr;
import org.ringsmith.dsl.grammar.wqe.NameExpr;
import org.ringsmith.dsl.grammar.wqe.Path;
import org.ringsmith.dsl.grammar.wqe.RegionDecl;
import org.ringsmith.dsl.grammar.wqe.WriteStmt;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Operator;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.PublishStmt;
import org.ringsmith.dsl.model.queue.Region;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.resolve.queue.parts.DraftStep;
import org.ringsmith.dsl.resolve.queue.parts.Expected;
import org.ringsmith.dsl.resolve.queue.parts.Fields;
import org.ringsmith.dsl.resolve.queue.parts.FoundField;
import org.ringsmith.dsl.resolve.queue.parts.Place;
import org.ringsmith.dsl.resolve.queue.parts.QueueParts;
import org.ringsmith.dsl.resolve.queue.parts.ScalarType;
import org.ringsmith.dsl.resolve.queue.parts.Value;
import org.ringsmith.dsl.symbol.Candidate;
import org.ringsmith.dsl.syntax.Syntax;

/** Lowers the stores to regions, in {@code publish} and in actions. */
public final class Stores {
    private Stores() {}

    static void write(WriteStmt node, Env env) {
        for (Path target : node.getTargets()) {
            Region region = region(target, env);
            FieldNames fields = region == null ? null : member(region, target, env);
            if (region == null || fields == null) {
                continue;
            }
            if (region.half() != null && env.place() != Place.PUBLISH) {
                env.fail(CoreCode.MISPLACED, target, "only 'publish' can store to a register that alternates");
            }
            boolean whole = target.getSegments().size() == 1;
            int start = whole
                    ? 0
                    : fields.fields().stream().mapToInt(Field::wordOffset).min().orElseThrow();
            int end = whole
                    ? region.layout().byteSize()
                    : fields.fields().stream()
                            .mapToInt(f -> f.wordOffset() + f.wordSize() * Math.max(1, f.count()))
                            .max()
                            .orElseThrow();
            checkWidth(region, fields.fields(), end - start, target, env);
            Writes.Lowered write = Writes.lower(fields, node.getBody(), env.span(target), env);
            env.add(new DraftStep.Emit(
                    new PublishStmt.Store(region, start, end - start, write.assignments()), node, "", write.sites()));
        }
    }

    private static void checkWidth(Region region, List<Field> fields, int size, Path target, Env env) {
        if (region.kind() == Region.Kind.CALLBACK && target.getSegments().size() > 1) {
            env.fail(QueueCode.UNSUPPORTED, target, "a callback is handed its whole layout, not one member");
        }
        boolean oneStore = size <= Long.BYTES
                && Integer.bitCount(size) == 1
                && fields.stream().allMatch(f -> f.wordSize() == size);
        if (!oneStore && (region.kind() == Region.Kind.REGISTER || region.kind() == Region.Kind.COMBINING_REGISTER)) {
            env.reporter()
                    .report(Finding.of(
                                    QueueCode.WIDE_REGISTER,
                                    env.span(target),
                                    "a register is stored as one word of 1, 2, 4 or 8 bytes, and the %s bytes of '%s' are not one"
                                            .formatted(size, Syntax.dotted(target)))
                            .withHelp("describe it as one word, write its words one by one, or fill it with 'copy'")
                            .withRelated(region.layout().origin().name(), "its layout"));
        }
    }

    /** Lowers {@code read(record.field)}. */
    static Value read(CallExpr node, Env env) {
        Ring.Index place = fieldOfRegion(node.getArguments().getFirst(), CoreCode.TYPE_MISMATCH, "'read' takes", env);
        if (place == null) {
            return new Value.Broken();
        }
        if (!env.place().storesToRegions()) {
            return env.misplaced(node, "'read'");
        }
        Field field = place.field();
        if (place.region().kind() != Region.Kind.RECORD || !Fields.isLoadable(field)) {
            return env.fail(
                    QueueCode.UNSUPPORTED,
                    node.getArguments().getFirst(),
                    "'read' takes a field of a record, within an aligned word of 1, 2, 4 or 8 bytes");
        }
        Objects.requireNonNull(env.queue()).readRegions.add(place.region().name());
        Expr.Load load = new Expr.Load(place.region(), field, env.body().loads++);
        env.emit(new PublishStmt.Read(load), node);
        return new Value.Scalar(load, field.type() == null ? new ScalarType.Int() : new ScalarType.Named(field.type()));
    }

    /** What {@code region.field} names; null once the fault is reported. {@code subject} starts the message. */
    public static Ring.@Nullable Index fieldOfRegion(Expression node, Code code, String subject, Env env) {
        QueueParts queue = env.queue();
        if (queue == null || !(root(node) instanceof NameExpr start) || !(node instanceof MemberExpr)) {
            if (queue != null && node instanceof NameExpr bare) {
                env.inquiry().offer(bare.getName(), "record", Candidate.declared(queue.regionDeclarations));
            }
            env.fail(code, node, subject + " a field of a record, as in 'header.consumer'");
            return null;
        }
        Region region = region(start.getName(), env.span(start), env);
        Field field = region == null ? null : fieldOf(region.layout(), node, code, env);
        if (region == null || field == null) {
            env.markGap();
            return null;
        }
        return new Ring.Index(region, field);
    }

    /** What stands before the first dot. */
    public static Expression root(Expression node) {
        return node instanceof MemberExpr member ? root(member.getTarget()) : node;
    }

    /** The field that the names after the first dot lead to; null once the fault is reported. */
    public static @Nullable Field fieldOf(Layout layout, Expression node, Code code, Env env) {
        List<String> segments = new ArrayList<>();
        List<Span> spans = new ArrayList<>();
        for (Expression link = node; link instanceof MemberExpr member; link = member.getTarget()) {
            segments.addFirst(member.getName());
            spans.addFirst(env.reporter().span(member, "name"));
        }
        FoundField found = new FieldNames(layout, "").find(segments, spans, env.span(node), env);
        if (found != null && found.isSplit()) {
            env.fail(code, node, "a split cannot be loaded at once; name one of its parts");
            return null;
        }
        return found == null ? null : found.parts().getFirst();
    }

    /** The region that the path starts with; null once the fault is reported. */
    static @Nullable Region region(Path path, Env env) {
        return region(path.getSegments().getFirst(), env.reporter().span(path, "segments"), env);
    }

    public static @Nullable Region region(String name, Span span, Env env) {
        QueueParts queue = Objects.requireNonNull(env.queue());
        RegionDecl declaration = queue.regionDeclarations.get(name);
        if (declaration == null) {
            env.reporter()
                    .unresolved(
                            name,
                            span,
                            "region of '" + queue.name + "'",
                            Candidate.declared(queue.regionDeclarations)
                                    .filter(each -> env.place() != Place.BLANK
                                            || Objects.requireNonNull(queue.regionDeclarations.get(each.name()))
                                                    .getKind()
                                                    .equals("record")));
        } else {
            env.reporter().use(span, Syntax.origin(declaration));
        }
        return queue.regions.get(name);
    }

    private static @Nullable FieldNames member(Region region, Path target, Env env) {
        String member = String.join(
                ".", target.getSegments().subList(1, target.getSegments().size()));
        FieldNames fields = new FieldNames(region.layout(), member);
        if (member.isEmpty()) {
            return fields;
        }
        List<Span> spans = FieldNames.spans(target, env.reporter());
        if (fields.fields().isEmpty() || isBits(region, member)) {
            Stream<Candidate> words =
                    new FieldNames(region.layout(), "").members().filter(each -> !isBits(region, each.name()));
            env.reporter()
                    .unresolved(
                            member,
                            spans.getLast(),
                            "word of '" + region.layout().name() + "'",
                            words);
            return null;
        }
        fields.recordUses(member, spans.subList(1, spans.size()), env);
        return fields;
    }

    private static boolean isBits(Region region, String path) {
        return region.layout()
                .field(path)
                .filter(field -> field.bits() < 8 * field.wordSize())
                .isPresent();
    }

    static void copy(CopyStmt node, Env env) {
        QueueParts queue = Objects.requireNonNull(env.queue());
        Value source = Expressions.lower(node.getSource(), Expected.NOTHING, env);
        Region region = node.getTarget() == null ? null : region(node.getTarget(), env);
        if (env.place() != Place.PUBLISH || queue.requests == null) {
            env.fail(CoreCode.MISPLACED, node, "only a work queue's 'publish' has an entry to copy");
        } else if (node.getSize() != null) {
            env.fail(CoreCode.MISPLACED, node.getSize(), "only a copy in an entry can have a 'size'");
        } else if (!(source instanceof Value.FirstBytes || source instanceof Value.WholeEntry)) {
            String ring = queue.ring().name();
            Expressions.reject(source, "'%s.first(BYTES)' or '%s.entry'".formatted(ring, ring), node.getSource(), env);
        } else if (node.getTarget() == null || node.getTarget().getSegments().size() > 1) {
            env.fail(CoreCode.MISPLACED, node, "'copy' in 'publish' ends with 'to' and a region's name");
        } else if (!(source instanceof Value.FirstBytes(int count))) {
            if (region != null) {
                copyEntry(queue.ring(), region, node, env);
            }
        } else if (count == 0
                || count % Long.BYTES != 0
                || env.body().facts.of(queue.ring().slotSize()).min().compareTo(BigInteger.valueOf(count)) < 0) {
            env.fail(
                    CoreCode.OUT_OF_RANGE,
                    node.getSource(),
                    "a copy takes a multiple of 8 bytes, from within the entry's first slot");
        } else if (region != null && region.kind() == Region.Kind.CALLBACK) {
            env.fail(QueueCode.UNSUPPORTED, node.getTarget(), "an entry cannot be copied to a callback");
        } else if (region != null) {
            env.emit(new PublishStmt.CopyFirst(count, region), node);
        }
    }

    private static void copyEntry(Ring ring, Region region, CopyStmt node, Env env) {
        Expr half = region.half();
        if (half == null) {
            env.fail(
                    QueueCode.UNSUPPORTED,
                    node.getTarget(),
                    "a whole entry can be copied only to a register that has halves",
                    "declare it with 'alternate BYTES', or copy '" + ring.name() + ".first(BYTES)'");
            return;
        }
        Expr size = new Expr.RingValue(ring.name(), Expr.Property.SIZE);
        // Even an empty entry takes a slot.
        Expr hasHalves = Exprs.binary(Operator.GREATER, half, Exprs.literal(0));
        Expr fits = Exprs.binary(Operator.LESS_EQUAL, size, half);
        Expr turned = Exprs.binary(Operator.GREATER_EQUAL, half, size);
        env.demand(facts -> (facts.isTrue(fits) || facts.isTrue(turned)) && facts.isTrue(hasHalves)
                ? Optional.empty()
                : Optional.of(Finding.of(
                                QueueCode.ENTRY_TOO_LARGE,
                                env.span(node),
                                "the entry may not fit a half of '" + region.name() + "'")
                        .withHelp("copy it only where " + ExprText.of(hasHalves) + " && " + ExprText.of(fits))));
        env.emit(new PublishStmt.CopyEntry(region), node);
    }
}
