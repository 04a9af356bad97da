package org.ringsmith.dsl.resolve.queue;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.grammar.wqe.Expression;
import org.ringsmith.dsl.grammar.wqe.LayoutDecl;
import org.ringsmith.dsl.grammar.wqe.MemberExpr;
import org.ringsmith.dsl.grammar.wqe.NameExpr;
import org.ringsmith.dsl.grammar.wqe.RegionDecl;
import org.ringsmith.dsl.grammar.wqe.RingDecl;
import org.ringsmith.dsl.grammar.wqe.RingSetting;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Region;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.resolve.queue.check.Paths;
import org.ringsmith.dsl.resolve.queue.lower.Counters;
import org.ringsmith.dsl.resolve.queue.lower.Env;
import org.ringsmith.dsl.resolve.queue.lower.Expected;
import org.ringsmith.dsl.resolve.queue.lower.Expressions;
import org.ringsmith.dsl.resolve.queue.lower.FieldNames;
import org.ringsmith.dsl.resolve.queue.lower.Stores;
import org.ringsmith.dsl.resolve.queue.lower.Target;
import org.ringsmith.dsl.resolve.queue.parts.BodyDraft;
import org.ringsmith.dsl.resolve.queue.parts.Declared;
import org.ringsmith.dsl.resolve.queue.parts.Fields;
import org.ringsmith.dsl.resolve.queue.parts.FoundField;
import org.ringsmith.dsl.resolve.queue.parts.Place;
import org.ringsmith.dsl.resolve.queue.parts.QueueParts;
import org.ringsmith.dsl.resolve.queue.parts.Reporter;
import org.ringsmith.dsl.symbol.Candidate;
import org.ringsmith.dsl.syntax.Syntax;

/** Resolves a queue's regions and rings. */
final class Rings {
    private static final List<String> SETTINGS =
            List.of("depth", "slot_size", "max_span", "max_entries", "tail", "head", "kept_sges", "entry_offset");
    private static final Range DEPTHS = Range.of(0, 1 << 30);
    private static final Range INDEX_SIZES = Range.of(Short.BYTES, 1 << 20);
    private static final Range KEPT_SGES = Range.of(0, 1 << 10);
    private static final Range OFFSETS = Range.of(0, 1 << 20);
    private static final Range SLOT_SIZES = Range.of(Long.BYTES, 1 << 20);

    private final QueueParts queue;
    private final RingDecl declaration;
    private final String name;
    private final Env env;
    private final Map<String, RingSetting> settings = new HashMap<>();

    private Rings(QueueParts queue, String name, RingDecl declaration, Env env) {
        this.queue = queue;
        this.name = name;
        this.declaration = declaration;
        this.env = env;
    }

    /** Says whether the rings are sound. */
    static boolean resolve(QueueParts queue, Reporter reporter) {
        queue.regionDeclarations.values().forEach(region -> resolve(region, queue, reporter));
        int failures = reporter.failures();
        BodyDraft body = new BodyDraft(reporter, Place.CONTEXT, queue, null);
        List<Ring> rings = new ArrayList<>();
        queue.ringDeclarations.forEach(
                (name, ring) -> rings.add(new Rings(queue, name, ring, Env.start(body)).ring(rings.isEmpty())));
        Paths.finish(body, queue.declaration);
        queue.rings.addAll(rings);
        queue.learnFacts();
        if (queue.requests == null && rings.size() > 1) {
            reporter.report(QueueCode.BAD_RING, rings.get(1).origin().name(), "a completion queue has only one ring");
        }
        Ring.Index index = queue.ring().deviceIndex();
        if (index != null) {
            Expr values = Exprs.literal(index.field().range().max().add(BigInteger.ONE));
            String holder = "'%s', with %s bits,"
                    .formatted(index.field().name(), index.field().bits());
            Counters.tellApart(
                            queue,
                            queue.ring(),
                            Exprs.literal(1),
                            values,
                            holder,
                            queue.ring().origin().name())
                    .ifPresent(reporter::report);
        }
        return reporter.failures() == failures;
    }

    private static void resolve(RegionDecl region, QueueParts queue, Reporter reporter) {
        Region.Kind kind = Region.Kind.valueOf(region.getKind().toUpperCase(Locale.ROOT));
        if (region.isCombining() && kind != Region.Kind.REGISTER) {
            reporter.report(CoreCode.MISPLACED, reporter.keyword(region), "only a register can be 'combining'");
        }
        Span span = reporter.span(region, "layout");
        Layout layout = reporter.scope().layout(region.getLayout(), span).orElse(null);
        if (layout == null) {
            reporter.unresolved(region.getLayout(), span, LayoutDecl.class);
        } else {
            queue.regions.put(
                    region.getName(),
                    new Region(
                            region.getName(),
                            region.isCombining() ? Region.Kind.COMBINING_REGISTER : kind,
                            layout,
                            Syntax.origin(region)));
        }
    }

    private Ring ring(boolean main) {
        Ring.Order order = order(main);
        List<String> allowed = allowedSettings(main);
        Declared names = new Declared(env.reporter());
        for (RingSetting setting : declaration.getSettings()) {
            Span span = env.reporter().span(setting, "name");
            if (!SETTINGS.contains(setting.getName())) {
                env.reporter()
                        .unresolved(
                                setting.getName(),
                                span,
                                "setting of a ring",
                                Candidate.builtIn(allowed)
                                        .filter(each -> declaration.getSettings().stream()
                                                .noneMatch(
                                                        other -> other.getName().equals(each.name()))));
            } else if (!allowed.contains(setting.getName())) {
                env.reporter()
                        .report(
                                QueueCode.BAD_RING,
                                span,
                                "this ring cannot have '%s'; it takes %s"
                                        .formatted(setting.getName(), Reporter.names(allowed)));
            } else if (names.add(setting.getName(), span)) {
                settings.put(setting.getName(), setting);
            }
        }
        // What stands in for a faulty setting lets the rest of the queue be checked without false alarms.
        Expr depth = powerOfTwo(
                "depth",
                main
                        ? Range.of(
                                order == Ring.Order.LONGEST_FREE ? 2 : 1,
                                DEPTHS.max().longValue())
                        : DEPTHS,
                1);
        Expr slotSize = powerOfTwo("slot_size", !main && hasPool() ? INDEX_SIZES : SLOT_SIZES, 1 << 20);
        RingSetting span = settings.get("max_span");
        Integer maxSpan = span == null ? null : Expressions.constant(span.getValue(), 1, 1 << 10, "'max_span'", env);
        RingSetting entries = settings.get("max_entries");
        RingSetting index = settings.get(queue.requests == null ? "head" : "tail");
        Expr most = entries == null ? null : maxEntries(entries.getValue());
        return new Ring(
                name,
                depth,
                slotSize,
                maxSpan == null ? 1 : maxSpan,
                order == Ring.Order.LONGEST_FREE ? withSpareSlot(most, depth) : most,
                index == null ? null : index(index.getValue()),
                order,
                bounded("kept_sges", KEPT_SGES),
                Objects.requireNonNullElse(bounded("entry_offset", OFFSETS), Exprs.literal(0)),
                Syntax.origin(declaration));
    }

    private boolean hasPool() {
        return queue.ringDeclarations.values().iterator().next().isPool();
    }

    private Ring.Order order(boolean main) {
        if (!declaration.isPool()) {
            return Ring.Order.RING;
        }
        if (!main || queue.requests == null) {
            env.reporter()
                    .report(
                            QueueCode.BAD_POOL,
                            Syntax.origin(declaration).name(),
                            "a pool holds a work queue's entries, so it comes before that queue's rings");
            return Ring.Order.RING;
        }
        return declaration.isLinked() ? Ring.Order.LONGEST_FREE : Ring.Order.LOWEST_FREE;
    }

    private List<String> allowedSettings(boolean main) {
        if (queue.requests == null) {
            return List.of("depth", "slot_size", "max_entries", "head", "entry_offset");
        }
        if (hasPool()) {
            return main ? List.of("depth", "slot_size", "max_entries", "kept_sges") : List.of("depth", "slot_size");
        }
        return main
                ? List.of("depth", "slot_size", "max_span", "max_entries", "tail", "kept_sges")
                : List.of("depth", "slot_size", "max_span");
    }

    /** The last request of a linked pool needs a free slot to link to. */
    private static Expr withSpareSlot(@Nullable Expr most, Expr depth) {
        Expr allButOne = Exprs.binary(Expr.Operator.SUBTRACT, depth, Exprs.literal(1));
        return most == null ? allButOne : Exprs.binary(Expr.Operator.MIN, most, allButOne);
    }

    private Expr powerOfTwo(String setting, Range allowed, int standIn) {
        RingSetting given = settings.get(setting);
        Expr value = given == null ? null : Expressions.number(given.getValue(), Expected.NOTHING, env);
        if (given == null) {
            env.reporter()
                    .report(QueueCode.BAD_RING, Syntax.origin(declaration).name(), "the ring has no '" + setting + "'");
        } else if (value != null) {
            Range range = env.body().facts.of(value);
            if (range.intersection(allowed).isEmpty()
                    || (range.isSingle() && range.min().bitCount() > 1)) {
                env.fail(
                        QueueCode.BAD_RING,
                        given.getValue(),
                        "'%s' must be a power of two within %s".formatted(setting, allowed));
                value = null;
            } else if (!allowed.contains(range)) {
                Expr within = Exprs.within(value, allowed);
                queue.context.addRule(within, ExprText.of(within));
            }
        }
        return value == null ? Exprs.literal(standIn) : value;
    }

    /** A faulty one is zero, and one that is left out is null. */
    private @Nullable Expr bounded(String setting, Range allowed) {
        RingSetting given = settings.get(setting);
        if (given == null) {
            return null;
        }
        Expr value = Expressions.number(given.getValue(), Expected.NOTHING, env);
        if (value != null && !allowed.contains(env.body().facts.of(value))) {
            env.fail(QueueCode.BAD_RING, given.getValue(), "'%s' must be within %s".formatted(setting, allowed));
            value = null;
        }
        return value == null ? Exprs.literal(0) : value;
    }

    private @Nullable Expr maxEntries(Expression node) {
        Expr value = Expressions.number(node, Expected.NOTHING, env);
        if (value != null && env.body().facts.of(value).max().signum() <= 0) {
            env.fail(QueueCode.BAD_RING, node, "'max_entries' must be at least 1");
        }
        return value;
    }

    private Ring.@Nullable Index index(Expression node) {
        List<String> segments = new ArrayList<>();
        List<Span> spans = new ArrayList<>();
        Expression root = node;
        while (root instanceof MemberExpr member) {
            segments.addFirst(member.getName());
            spans.addFirst(env.reporter().span(member, "name"));
            root = member.getTarget();
        }
        if (!(root instanceof NameExpr start) || segments.isEmpty()) {
            if (root instanceof NameExpr bare) {
                env.inquiry().offer(bare.getName(), "record", Candidate.declared(queue.regionDeclarations));
            }
            env.fail(QueueCode.BAD_RING, node, "the device's index is a field of a record, as in 'header.consumer'");
            return null;
        }
        Region region = Stores.region(start.getName(), env.span(start), env);
        FoundField found =
                region == null ? null : new FieldNames(region.layout(), "").find(segments, spans, env.span(node), env);
        if (region == null || found == null) {
            env.markGap();
            return null;
        }
        Field field = found.parts().getFirst();
        if (region.kind() == Region.Kind.CALLBACK
                || found.isSplit()
                || !Target.of(found).keepsLowBits()
                || !Fields.isLoadable(field)) {
            env.fail(
                    QueueCode.BAD_RING,
                    node,
                    "the device's index must be a plain number in memory, within an aligned word of 1, 2, 4 or 8 bytes");
        }
        return new Ring.Index(region, field);
    }
}
