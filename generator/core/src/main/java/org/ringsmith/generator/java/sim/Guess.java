package org.ringsmith.generator.java.sim;

import static org.ringsmith.generator.ir.Basic.BOOL;
import static org.ringsmith.generator.ir.Basic.I64;

import com.palantir.javapoet.CodeBlock;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Operator;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Items;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.generator.NameScope;
import org.ringsmith.generator.ir.Sign;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.java.names.JavaNames;
import org.ringsmith.generator.java.queue.Body;
import org.ringsmith.generator.lower.state.Reads;
import org.ringsmith.generator.lower.value.Values;
import org.ringsmith.generator.plan.queue.Geometry;
import org.ringsmith.generator.plan.queue.Refusals;
import org.ringsmith.generator.plan.queue.StepPlanner;

/**
 * The statements that read one form of one kind of request back from its entry. They follow the entry's own statements,
 * and take each operand from the fields that show it. A branch that cannot be decided from what has been read takes its
 * outcome from a bit of the parameter {@code shape}.
 */
final class Guess {
    static final Expr COUNT = new Expr.Named(Expr.Source.OPERAND, "#count", Range.U32);
    /** The length of inline bytes that stand beside the payload. */
    static final Expr HEADER = new Expr.Named(Expr.Source.OPERAND, "#header", Range.U32);

    static final Expr TAG = new Expr.Named(Expr.Source.OPERAND, "#tag", Range.U32);
    static final Expr LINK = new Expr.Named(Expr.Source.OPERAND, "#link", Range.U32);

    private static final List<String> SGE_MEMBERS = List.of("addr", "length", "lkey");

    private final SideClass owner;
    private final Optional<Items> header;
    private final NameScope locals;
    private final Map<String, Val> operands;
    private final Map<Ring, String> cursors = new LinkedHashMap<>();
    private final Set<Expr> mentioned = new LinkedHashSet<>();
    private final Set<Expr> witnessed = new HashSet<>();
    private final Values values;
    private final Map<Ring, String> lanes;
    private final Body body;
    private final boolean aligns;
    private final boolean countIsGiven;
    private final IdentityHashMap<Stmt, List<Witnesses.Witness>> learnt = new IdentityHashMap<>();
    private final IdentityHashMap<Stmt, List<Witnesses.Witness>> learntOtherwise = new IdentityHashMap<>();
    private final IdentityHashMap<Stmt, Expr> reliedOn = new IdentityHashMap<>();
    private final List<Witnesses.Witness> standIns = new ArrayList<>();
    private List<Witnesses.Witness> learning = new ArrayList<>();
    private Set<Expr> known = new HashSet<>();
    private Ring ring;
    private Val position = Val.number(0);
    private Val visited = Val.number(0);
    private int freeBranches;
    private boolean needsCount;
    private boolean headerIsLost;

    /** {@code operands} names the local of each operand, and of the constants above. */
    Guess(
            SideClass owner,
            Map<Ring, String> lanes,
            NameScope locals,
            Map<String, Val> operands,
            Optional<Items> header,
            boolean countIsGiven,
            List<EntryStmt> statements) {
        this.owner = owner;
        this.header = header;
        this.lanes = lanes;
        this.body = owner.body();
        this.locals = locals;
        this.countIsGiven = countIsGiven;
        this.aligns = ExprTree.statements(statements).anyMatch(EntryStmt.Align.class::isInstance);
        this.operands = operands;
        this.ring = owner.state().queue().ring();
        this.values = owner.state().values(this::leaf);
        if (countIsGiven) {
            known.add(COUNT);
        }
        walk(statements);
    }

    /** The declarations of the cursors, and the statements. */
    Body body() {
        Body all = owner.body();
        cursors.values().forEach(cursor -> all.line("long $L = 0;", cursor));
        return all.add(body);
    }

    /** Gives an operand that nothing shows a value of its type, where zero is none. */
    void standIn(Variable operand) {
        Range range = operand.type().range();
        Expr input = new Expr.Named(Expr.Source.OPERAND, operand.name(), range);
        BigInteger value =
                operand.type() instanceof ValueType.Named(Enumeration type) && type.style() != Enumeration.Style.FLAGS
                        ? type.members().stream()
                                .map(member -> Range.unsignedValue(member.value()))
                                .min(Comparator.naturalOrder())
                                .orElse(BigInteger.ZERO)
                        : range.min().max(range.max().min(BigInteger.ZERO));
        if (!witnessed.contains(input) && value.signum() != 0) {
            body.line("$L = $L;", values.number(input), values.number(Exprs.literal(value)));
            standIns.add(new Witnesses.Witness(input, Exprs.literal(value)));
        }
    }

    List<Witnesses.Witness> standIns() {
        return standIns;
    }

    /** What it takes from a statement; from a branch, where the condition comes out so. */
    List<Witnesses.Witness> learnt(Stmt stmt, boolean holds) {
        return (holds ? learnt : learntOtherwise).getOrDefault(stmt, List.of());
    }

    /** What it takes for the condition of a branch, or the number of items of a loop or a copy, unless it tries them all. */
    Optional<Expr> reliedOn(Stmt stmt) {
        return Optional.ofNullable(reliedOn.get(stmt));
    }

    int freeBranches() {
        return freeBranches;
    }

    /** Whether a list was read before any field had shown its length, which must then be searched for. */
    boolean needsCount() {
        return needsCount;
    }

    /** An operand that goes into the entry and cannot be read back. A payload's length follows from its parts. */
    Optional<Expr> lost() {
        if (headerIsLost) {
            return header.map(Expr.Count::new);
        }
        return mentioned.stream()
                .filter(unknown -> !witnessed.contains(unknown) && !unknown.equals(COUNT))
                .filter(unknown -> !(unknown instanceof Expr.PayloadLength))
                .findFirst();
    }

    /** Whether a field shows the length of the payload, or of its buffers. */
    boolean showsLength() {
        return witnessed.stream().anyMatch(unknown -> switch (unknown) {
            case Expr.Element element -> "length".equals(element.member());
            case Expr.Item item -> "length".equals(item.member());
            default -> unknown instanceof Expr.PayloadLength;
        });
    }

    /** Spells lists by their root: every filter is taken to pass, since what it drops never reached the ring. */
    private Expr lower(Expr expr) {
        return switch (expr) {
            case Expr.Count count -> count(count.items());
            case Expr.Element element ->
                new Expr.Element(
                        element.items().root(),
                        Geometry.skipped(element.items()) + element.index(),
                        element.member(),
                        element.range());
            case Expr.RingValue value when value.property() == Expr.Property.TAG && operands.containsKey("#tag") -> TAG;
            case Expr.RingValue value when value.property() == Expr.Property.LINK -> LINK;
            default -> ExprTree.mapChildren(expr, this::lower);
        };
    }

    private Expr count(Items items) {
        return switch (items) {
            case Items.Operand operand -> isHeader(operand) ? HEADER : COUNT;
            case Items.Where where -> count(where.source());
            case Items.Take take -> Exprs.binary(Operator.MIN, count(take.source()), Exprs.literal(take.count()));
            case Items.Skip skip ->
                Exprs.binary(
                        Operator.MAX,
                        Exprs.binary(Operator.SUBTRACT, count(skip.source()), Exprs.literal(skip.count())),
                        Expr.FALSE);
        };
    }

    private boolean isHeader(Items items) {
        return header.filter(items.root()::equals).isPresent();
    }

    private static boolean isUnknown(Expr expr) {
        return expr instanceof Expr.Element
                || expr instanceof Expr.Item
                || (expr instanceof Expr.Input input && input.source() == Expr.Source.OPERAND);
    }

    private boolean isKnown(Expr expr) {
        return !ExprTree.contains(
                expr,
                part -> isUnknown(part)
                        ? !known.contains(part)
                        : part instanceof Expr.RingValue
                                || part instanceof Expr.Phase
                                || part instanceof Expr.Alone
                                || part instanceof Expr.CounterValue
                                || part instanceof Expr.Follows);
    }

    private @Nullable Val leaf(Expr expr, Values self) {
        return switch (expr) {
            case Expr.Input input when isUnknown(input) -> operands.get(input.name());
            case Expr.Element element when isByte(element) -> owner.java(I64, "inlineByte($L)", element.index());
            case Expr.Element element -> owner.java(I64, "item($L)", place(element));
            case Expr.Item item -> owner.java(I64, "item($L)", place(item));
            case Expr.ItemIndex index -> visited;
            case Expr.Read read ->
                Reads.field(read.field(), owner.segment(lane() + ".entry()"), owner.java(I64, "$L", cursor()));
            default -> null;
        };
    }

    private static boolean isByte(Expr expr) {
        return expr instanceof Expr.Element element && element.items().root() instanceof Items.Bytes;
    }

    /** The arguments that name a member of an item. */
    private CodeBlock place(Expr item) {
        Val index = item instanceof Expr.Element element ? Val.number(element.index()) : position;
        String member = item instanceof Expr.Element element ? element.member() : ((Expr.Item) item).member();
        return owner.format("$L, $L", index, Val.number(Math.max(SGE_MEMBERS.indexOf(member), 0), member));
    }

    private String lane() {
        return Objects.requireNonNull(lanes.get(ring));
    }

    private String cursor() {
        return cursors.computeIfAbsent(ring, key -> locals.claim(JavaNames.memberName(key.name() + "_at")));
    }

    private void walk(List<EntryStmt> statements) {
        for (EntryStmt stmt : statements) {
            learning = learnt.computeIfAbsent(stmt, unused -> new ArrayList<>());
            switch (stmt) {
                case Stmt.Require require ->
                    Refusals.conjuncts(lower(require.condition())).forEach(this::require);
                case EntryStmt.Write write -> write(write);
                case EntryStmt.If branch -> branch(branch);
                case EntryStmt.For loop -> loop(loop);
                case EntryStmt.Copy copy -> copy(copy);
                case EntryStmt.Into into -> {
                    Ring outer = ring;
                    ring = Geometry.ring(owner.state().queue(), into.ring());
                    walk(into.body());
                    ring = outer;
                }
                case EntryStmt.Align align -> align(align.bytes());
                case EntryStmt.Advance advance -> {}
                case EntryStmt.LeaveRest leave -> {}
            }
        }
    }

    private void require(Expr condition) {
        // A kind that this queue never takes, as a connected QP does no datagram, is not worth encoding.
        if (Geometry.isOfContext(condition) && !(condition instanceof Expr.Literal) && !Exprs.canRefuse(condition)) {
            body.when(values.bool(values.simplify(Exprs.not(condition))), "return false;");
        }
        pin(condition);
    }

    private void pin(Expr condition) {
        switch (condition) {
            case Expr.Binary(Operator operator, Expr left, Expr right)
            when operator == Operator.EQUAL && !isKnown(left) && isKnown(right) -> learn(left, right);
            case Expr.Binary(Operator operator, Expr left, Expr right)
            when operator == Operator.OR && isUnknown(left) && isKnown(right) && !isKnown(left) ->
                learn(left, Exprs.not(right));
            case Expr.Not not when isUnknown(not.operand()) -> learn(not.operand(), Expr.FALSE);
            case Expr.Input input when isUnknown(input) -> learn(input, Expr.TRUE);
            default -> {}
        }
    }

    private void learn(Expr expr, Expr value) {
        for (Witnesses.Witness witness : new Witnesses(Guess::isUnknown, this::isKnown).solve(expr, value)) {
            Expr unknown = witness.unknown();
            if (unknown.equals(COUNT) && (countIsGiven || ExprTree.contains(expr, Guess::roundsCount))) {
                continue;
            }
            Expr bits = values.simplify(witness.bits());
            if (!Exprs.is(bits, 0) && unknown instanceof Expr.Input) {
                body.line("$L |= $L;", values.number(unknown), values.number(bits));
            } else if (!Exprs.is(bits, 0) && isByte(unknown)) {
                body.line("inlineByte($L, $L);", ((Expr.Element) unknown).index(), values.number(bits));
            } else if (!Exprs.is(bits, 0)) {
                body.line("item($L, $L);", place(unknown), values.number(bits));
            }
            learning.add(new Witnesses.Witness(unknown, bits));
            known.add(unknown);
            witnessed.add(unknown);
        }
    }

    private static boolean roundsCount(Expr part) {
        return part instanceof Expr.Binary(Operator operator, Expr left, Expr right)
                && (operator == Operator.DIVIDE || operator == Operator.MIN)
                && ExprTree.contains(part, COUNT::equals);
    }

    private void write(EntryStmt.Write write) {
        Val misfit = new Val.Not(owner.java(
                BOOL, "$L.has($L + $L)", lane(), cursor(), write.layout().byteSize()));
        for (Stmt.Assignment assignment : write.assignments()) {
            // A named code is what most often tells kinds apart, and testing it spares encoding the guess.
            if (assignment.value() instanceof Expr.Literal code
                    && !code.symbol().isEmpty()
                    && Exprs.is(assignment.guard(), 1)) {
                misfit = misfit.with(
                        Sign.EITHER,
                        values.bool(Exprs.binary(Operator.NOT_EQUAL, new Expr.Read(assignment.field()), code)));
            }
            // So does a count, while that is searched for.
            if (countIsGiven && lower(assignment.value()).equals(COUNT) && Exprs.is(assignment.guard(), 1)) {
                misfit = misfit.with(
                        Sign.EITHER,
                        values.bool(Exprs.binary(Operator.NOT_EQUAL, new Expr.Read(assignment.field()), COUNT)));
            }
        }
        body.comment(write.layout().name()).when(misfit, "return false;");
        Map<Field, Expr> written = new LinkedHashMap<>();
        write.assignments()
                .forEach(a -> written.put(a.field(), lower(Exprs.conditional(a.guard(), a.value(), Expr.FALSE))));
        // Values with a choice in them go last, when their conditions may be known.
        written.entrySet().stream()
                .sorted(Comparator.comparing(
                        entry -> ExprTree.contains(entry.getValue(), Expr.Conditional.class::isInstance)))
                .forEach(entry -> {
                    ExprTree.parts(entry.getValue()).filter(Guess::isUnknown).forEach(mentioned::add);
                    learn(entry.getValue(), new Expr.Read(entry.getKey()));
                });
        body.line("$L += $L;", cursor(), write.layout().byteSize());
    }

    private void branch(EntryStmt.If branch) {
        if (StepPlanner.appendsNothing(List.of(branch))) {
            return;
        }
        Expr condition = lower(branch.condition());
        boolean decided = isKnown(condition);
        if (decided) {
            reliedOn.put(branch, condition);
            body.open("if ($L)", values.bool(values.simplify(condition)));
        } else {
            body.comment("Guessed: " + ExprText.of(branch.condition()))
                    .open("if ((shape & $L) != 0)", 1L << freeBranches++);
        }
        Set<Expr> before = new HashSet<>(known);
        Refusals.conjuncts(decided ? Expr.TRUE : condition).forEach(this::pin);
        walk(branch.then());
        Set<Expr> afterThen = known;
        known = before;
        if (!StepPlanner.appendsNothing(branch.otherwise())) {
            body.otherwise();
            learning = learntOtherwise.computeIfAbsent(branch, unused -> new ArrayList<>());
            Refusals.conjuncts(decided ? Expr.TRUE : Exprs.not(condition)).forEach(this::pin);
            walk(branch.otherwise());
        }
        known.retainAll(afterThen);
        body.close();
    }

    private Val length(Items items) {
        needsCount |= !isHeader(items) && !known.contains(COUNT);
        headerIsLost |= isHeader(items) && !known.contains(HEADER);
        return values.number(values.simplify(count(items)));
    }

    private void loop(EntryStmt.For loop) {
        if (StepPlanner.appendsNothing(loop.body())) {
            return;
        }
        reliedOn.put(loop, count(loop.items()));
        String index = locals.claim(locals.isFree("i") ? "i" : "j");
        Val counter = owner.java(I64, "$L", index);
        body.open("for (long $1L = 0; $2L; $1L++)", index, counter.with(Sign.LESS, length(loop.items())));
        visited = counter;
        position = counter.plus(Geometry.skipped(loop.items()));
        walk(loop.body());
        body.close();
    }

    private void align(int bytes) {
        body.line("$1L = $2T.ceilDiv($1L, $3L) * $3L;", cursor(), Math.class, bytes);
    }

    private void copy(EntryStmt.Copy copy) {
        boolean isEmpty = copy.bytes() instanceof Items.Take take && take.count() == 0;
        if (copy.size() == 0 || !isEmpty) {
            reliedOn.put(copy, count(copy.bytes()));
            copy(copy.bytes(), copy.align(), copy.size() == 0 && aligns);
        }
        if (copy.size() > 0) {
            body.line("$L += $L;", cursor(), copy.size());
        }
    }

    private void copy(Items bytes, int align, boolean isFollowed) {
        Val length = length(bytes);
        body.open("if (!$L.has($L))", lane(), owner.java(I64, "$L", cursor()).plus(length))
                .line("return false;")
                .close();
        body.line("inline($L, $L, $L, $L);", Geometry.skipped(bytes), lane(), cursor(), length);
        if (align > 1) {
            body.line("$1L = $2T.ceilDiv($1L + $3L, $4L) * $4L;", cursor(), Math.class, length, align);
        } else if (isFollowed) {
            body.line("$L += $L;", cursor(), length);
        }
    }
}
