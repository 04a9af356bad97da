package org.ringsmith.dsl.resolve.queue;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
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
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Region;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.resolve.queue.check.Paths;
import org.ringsmith.dsl.resolve.queue.lower.Counters;
import org.ringsmith.dsl.resolve.queue.lower.Env;
import org.ringsmith.dsl.resolve.queue.lower.Expressions;
import org.ringsmith.dsl.resolve.queue.lower.Stores;
import org.ringsmith.dsl.resolve.queue.parts.BodyDraft;
import org.ringsmith.dsl.resolve.queue.parts.Expected;
import org.ringsmith.dsl.resolve.queue.parts.Fields;
import org.ringsmith.dsl.resolve.queue.parts.Multiples;
import org.ringsmith.dsl.resolve.queue.parts.Place;
import org.ringsmith.dsl.resolve.queue.parts.QueueParts;
import org.ringsmith.dsl.resolve.queue.parts.Reporter;
import org.ringsmith.dsl.symbol.Candidate;
import org.ringsmith.dsl.syntax.Syntax;

/** Resolves a queue's regions and rings. */
final class Rings {
    private static final int LINE = 64;
    private static final Range DEPTHS = Range.of(0, 1 << 30);
    private static final Range SMALL_SLOT_SIZES = Range.of(Short.BYTES, 1 << 20);
    private static final Range RING_COUNTS = Range.of(1, 1 << 10);
    private static final Range KEPT_SGES = Range.of(0, 1 << 10);
    private static final Range OFFSETS = Range.of(0, 1 << 20);
    private static final Range SLOT_SIZES = Range.of(Long.BYTES, 1 << 20);

    private final QueueParts queue;
    private final RingDecl declaration;
    private final String name;
    private final Env env;
    private final Map<String, RingSetting> settings;

    private Rings(QueueParts queue, String name, RingDecl declaration, Env env) {
        this.settings = RingSettings.collect(queue, declaration, env.reporter());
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
            reporter.report(
                    QueueCode.BAD_RING,
                    rings.get(1).origin().name(),
                    "a completion queue has only one ring",
                    "for several of one shape, give it the setting 'rings'");
        }
        Ring.Index index = queue.ring().deviceIndex();
        if (index != null) {
            // A count must also tell a full ring from an empty one.
            Expr values =
                    Exprs.literal(index.field().range().max().add(index.counts() ? BigInteger.ZERO : BigInteger.ONE));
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
            reporter.report(
                    CoreCode.MISPLACED, reporter.keyword(region), "only a register or a ring can be 'combining'");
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
        Ring shared = sharedRing();
        if (shared != null) {
            return shared;
        }
        RingSetting span = settings.get("max_span");
        Integer given = span == null ? null : Expressions.constant(span.getValue(), 1, 1 << 10, "'max_span'", env);
        int maxSpan = given == null ? 1 : given;
        RingSetting any = settings.get("any_depth");
        if (any != null && any.getValue() instanceof NameExpr word) {
            env.inquiry().expect(word.getName(), new ValueType.Bool());
        }
        boolean anyDepth =
                any != null && !Objects.equals(Expressions.constant(any.getValue(), 0, 1, "'any_depth'", env), 0);
        // What stands in for a faulty setting lets the rest of the queue be checked without false alarms.
        Expr depth = size(
                "depth",
                declared -> main
                        ? Range.of(
                                order == Ring.Order.LONGEST_FREE ? 2 : 1,
                                DEPTHS.max().longValue())
                        : DEPTHS,
                1,
                size -> anyDepth);
        // No word may be cut in two by the ring's end.
        Expr slotSize = size(
                "slot_size", declared -> slotSizes(declared, main, maxSpan), 1 << 20, size -> size % Long.BYTES == 0);
        RingSetting entries = settings.get("max_entries");
        Expr most = entries == null ? null : maxEntries(entries.getValue());
        Ring ring = new Ring(
                name,
                depth,
                slotSize,
                maxSpan,
                order == Ring.Order.LONGEST_FREE ? withSpareSlot(most, depth) : most,
                index(),
                order,
                bounded("kept_sges", KEPT_SGES),
                Objects.requireNonNullElse(bounded("entry_offset", OFFSETS), Exprs.literal(0)),
                anyDepth,
                atLeast("max_slots", maxSpan),
                atLeast("max_batch", 1),
                atLeast("boundary", maxSpan),
                busy(),
                Objects.requireNonNullElse(bounded("rings", RING_COUNTS), Exprs.literal(1)),
                declaration.isCombining(),
                Syntax.origin(declaration));
        checkBoundary(ring);
        checkCombining(ring, main);
        return ring;
    }

    /** The ring of a queue that completes in place, which has the shape of its work queue's. Null for any other. */
    private @Nullable Ring sharedRing() {
        RingSetting setting = settings.getOrDefault("slots_of", settings.get("last_slots_of"));
        if (setting == null) {
            return null;
        }
        QueueParts work = workQueue(setting.getValue());
        if (work != null) {
            queue.inPlace =
                    new CompletionQueue.InPlace(work.name, setting.getName().equals("last_slots_of"));
        }
        return new Ring(
                name,
                work == null ? Exprs.literal(2) : work.ring().depth(),
                work == null ? Exprs.literal(1 << 20) : work.ring().slotSize(),
                1,
                null,
                null,
                Ring.Order.RING,
                null,
                Exprs.literal(0),
                work != null && work.ring().anyDepth(),
                null,
                null,
                null,
                null,
                Exprs.literal(1),
                false,
                Syntax.origin(declaration));
    }

    private @Nullable QueueParts workQueue(Expression node) {
        List<QueueParts> known = queue.siblings.values().stream()
                .filter(each -> each.requests != null && each.context.equals(queue.context) && !each.rings.isEmpty())
                .toList();
        String wanted = node instanceof NameExpr bare ? bare.getName() : Syntax.text(node);
        QueueParts work = known.stream()
                .filter(each -> each.name.equals(wanted))
                .findFirst()
                .orElse(null);
        if (work == null) {
            env.reporter()
                    .unresolved(
                            wanted,
                            env.span(node),
                            "work queue of '" + queue.context.name + "'",
                            known.stream().map(each -> new Candidate(each.name, each.origin())));
            return null;
        }
        env.reporter().use(env.span(node), work.origin());
        if (work.ring().isPool()
                || work.ring().combining()
                || work.hasSetting("tail", "tail_count", "busy", "boundary")) {
            env.fail(
                    QueueCode.BAD_RING,
                    node,
                    "completions can lie only in a plain ring: no pool, not 'combining', and with no tail, 'busy' or 'boundary'");
        }
        return work;
    }

    /** Even an empty ring must have room for the longest entry and the fillers before it. */
    private void checkBoundary(Ring ring) {
        Expr boundary = ring.boundary();
        if (boundary == null) {
            return;
        }
        Expression node = Objects.requireNonNull(settings.get("boundary")).getValue();
        Expr room =
                ring.maxSlots() == null ? ring.depth() : Exprs.binary(Expr.Operator.MIN, ring.depth(), ring.maxSlots());
        if (!boundary.equals(ring.depth())) {
            Expr rest = Exprs.binary(
                    Expr.Operator.REMAINDER, ring.depth(), Exprs.binary(Expr.Operator.MAX, boundary, Expr.TRUE));
            demand(Exprs.binary(Expr.Operator.EQUAL, rest, Expr.FALSE), node, "the boundary must divide the depth");
        }
        demand(
                Exprs.binary(Expr.Operator.GREATER_EQUAL, room, Exprs.literal(2L * ring.maxSpan())),
                node,
                "the ring must hold twice 'max_span', for an entry and its fillers");
    }

    private void checkCombining(Ring ring, boolean main) {
        if (!ring.combining()) {
            return;
        }
        if (!main || queue.requests == null) {
            env.reporter()
                    .report(
                            CoreCode.MISPLACED,
                            env.reporter().keyword(declaration),
                            "only a work queue's first ring can be 'combining'");
        } else if (settings.containsKey("slot_size")) {
            demand(
                    Multiples.test(ring.slotSize(), LINE),
                    settings.get("slot_size").getValue(),
                    "the slots of a combining ring must be whole lines of " + LINE + " bytes");
        }
    }

    /** What can never hold is an error, and what may not hold is tested at creation. */
    private void demand(Expr rule, Expression node, String reason) {
        if (env.body().facts.isFalse(rule)) {
            env.fail(QueueCode.BAD_RING, node, reason);
        } else if (!env.body().facts.isTrue(rule)) {
            queue.context.addRule(rule, ExprText.of(rule) + " (" + reason + ")");
        }
    }

    private @Nullable Expr atLeast(String setting, int least) {
        RingSetting given = settings.get(setting);
        Expr value = given == null ? null : Expressions.number(given.getValue(), Expected.NOTHING, env);
        if (given != null && value != null) {
            demand(
                    Exprs.binary(Expr.Operator.GREATER_EQUAL, value, Exprs.literal(least)),
                    given.getValue(),
                    "'%s' must be at least %s".formatted(setting, least));
            demand(
                    Exprs.binary(Expr.Operator.LESS_EQUAL, value, Exprs.literal(DEPTHS.max())),
                    given.getValue(),
                    "'%s' must be at most %s".formatted(setting, DEPTHS.max()));
        }
        return value;
    }

    private @Nullable Field busy() {
        RingSetting setting = settings.get("busy");
        if (setting == null) {
            return null;
        }
        Expression node = setting.getValue();
        if (!(Stores.root(node) instanceof NameExpr start) || !(node instanceof MemberExpr)) {
            if (node instanceof NameExpr bare) {
                env.inquiry()
                        .offer(
                                bare.getName(),
                                "layout",
                                env.reporter().scope().candidates(LayoutDecl.class::isInstance));
            }
            env.fail(
                    QueueCode.BAD_RING,
                    node,
                    "'busy' is a field of the layout that starts each entry, as in 'Header.valid'");
            return null;
        }
        Layout layout =
                env.reporter().scope().layout(start.getName(), env.span(start)).orElse(null);
        if (layout == null) {
            env.reporter().unresolved(start.getName(), env.span(start), LayoutDecl.class);
            return null;
        }
        return Stores.fieldOf(layout, node, QueueCode.BAD_RING, env);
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

    /** The last request of a linked pool needs a free slot to link to. */
    private static Expr withSpareSlot(@Nullable Expr most, Expr depth) {
        Expr allButOne = Exprs.binary(Expr.Operator.SUBTRACT, depth, Exprs.literal(1));
        return most == null ? allButOne : Exprs.binary(Expr.Operator.MIN, most, allButOne);
    }

    /** A size that is left open at its low end is taken to hold a word, which alignments and copies may then rely on. */
    private Range slotSizes(Range declared, boolean main, int maxSpan) {
        boolean isBesidePool =
                !main && queue.ringDeclarations.values().iterator().next().isPool();
        boolean isMeantSmall = declared.min().compareTo(SMALL_SLOT_SIZES.min()) >= 0
                || declared.max().compareTo(SLOT_SIZES.min()) < 0;
        return maxSpan == 1 && (isBesidePool || isMeantSmall) ? SMALL_SLOT_SIZES : SLOT_SIZES;
    }

    /** {@code limits} goes by the values that are declared. {@code mayBeOdd} says which constants need be no power of two. */
    private Expr size(String setting, UnaryOperator<Range> limits, int standIn, LongPredicate mayBeOdd) {
        RingSetting given = settings.get(setting);
        Expr value = given == null ? null : Expressions.number(given.getValue(), Expected.NOTHING, env);
        if (given == null) {
            env.reporter()
                    .report(QueueCode.BAD_RING, Syntax.origin(declaration).name(), "the ring has no '" + setting + "'");
        } else if (value != null) {
            Range range = env.body().facts.of(value);
            Range allowed = limits.apply(range);
            if (range.intersection(allowed).isEmpty()
                    || (range.isSingle()
                            && range.min().bitCount() > 1
                            && !mayBeOdd.test(range.min().longValue()))) {
                env.fail(
                        QueueCode.BAD_RING,
                        given.getValue(),
                        "'%s' must be a power of two within %s".formatted(setting, allowed),
                        setting.equals("depth")
                                ? "if the device takes any depth, add 'any_depth = true'"
                                : "a constant may also be any multiple of 8");
                value = null;
            } else if (range.isSingle() && range.min().bitCount() > 1) {
                value = Exprs.literal(range.min());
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

    private Ring.@Nullable Index index() {
        RingSetting setting = Stream.of("tail", "head", "tail_count", "head_count")
                .map(settings::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        Ring.Index index = setting == null
                ? null
                : Stores.fieldOfRegion(setting.getValue(), QueueCode.BAD_RING, "the device's index is", env);
        if (setting == null || index == null) {
            return null;
        }
        Field field = index.field();
        if (index.region().kind() == Region.Kind.CALLBACK
                || field.type() != null
                || !field.encoding().equals(Field.Encoding.PLAIN)
                || !Fields.isLoadable(field)) {
            env.fail(
                    QueueCode.BAD_RING,
                    setting.getValue(),
                    "the device's index must be a plain number in memory, within an aligned word of 1, 2, 4 or 8 bytes");
        }
        return new Ring.Index(index.region(), field, setting.getName().endsWith("_count"));
    }
}
