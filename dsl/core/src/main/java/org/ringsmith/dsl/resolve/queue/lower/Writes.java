package org.ringsmith.dsl.resolve.queue.lower;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.eclipse.emf.ecore.EObject;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.grammar.wqe.AssignStmt;
import org.ringsmith.dsl.grammar.wqe.BlockStmt;
import org.ringsmith.dsl.grammar.wqe.IfStmt;
import org.ringsmith.dsl.grammar.wqe.IgnoreStmt;
import org.ringsmith.dsl.grammar.wqe.InvalidStmt;
import org.ringsmith.dsl.grammar.wqe.LetStmt;
import org.ringsmith.dsl.grammar.wqe.MatchStmt;
import org.ringsmith.dsl.grammar.wqe.Path;
import org.ringsmith.dsl.grammar.wqe.RequireStmt;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Sites.Site;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.dsl.resolve.queue.parts.Budget;
import org.ringsmith.dsl.resolve.queue.parts.Expected;
import org.ringsmith.dsl.resolve.queue.parts.Fields;
import org.ringsmith.dsl.resolve.queue.parts.FoundField;
import org.ringsmith.dsl.resolve.queue.parts.Place;
import org.ringsmith.dsl.resolve.queue.parts.QueueParts;

/** Lowers the body of a {@code write} or a {@code blank} to one assignment for each field. */
public final class Writes {
    /** The assignments in the layout's order, and where each field gets its value. */
    public record Lowered(List<Stmt.Assignment> assignments, Map<String, EObject> sites) {}

    private record Slot(Expr value, Expr guard, Site site) {}

    /**
     * What a block does.
     *
     * @param slots what it assigns, by the field's place in the layout
     * @param outcomes the sets of fields that can have been assigned at its end; none if it always refuses
     */
    private record Effect(Map<Integer, Slot> slots, Set<BitSet> outcomes) {}

    private final FieldNames names;
    private final List<Field> fields;
    private final Map<String, Integer> places = new HashMap<>();
    private final Map<String, EObject> sites = new HashMap<>();
    private boolean hasGaps;

    private Writes(FieldNames names) {
        this.names = names;
        this.fields = names.fields();
        for (int i = 0; i < fields.size(); i++) {
            places.put(fields.get(i).path(), i);
        }
    }

    public static Lowered lower(FieldNames names, BlockStmt body, Span target, Env env) {
        env.reporter().budget().spend(names.fields().size(), body);
        Writes writes = new Writes(names);
        Effect effect = writes.block(body.getStatements(), Set.of(new BitSet()), env);
        boolean blank = env.place() == Place.BLANK;
        if (!writes.hasGaps && env.live()) {
            new FieldCheck(names, writes.sites, body, target, env).check(effect.outcomes(), blank);
        }
        List<Stmt.Assignment> assignments = writes.assignments(effect.slots(), blank, env.queue());
        FieldCheck.demandTags(names, assignments, writes.sites, env);
        return new Lowered(assignments, writes.sites);
    }

    private Effect block(List<? extends EObject> statements, Set<BitSet> before, Env outer) {
        Map<Integer, Slot> slots = new HashMap<>();
        Set<BitSet> outcomes = before;
        Env env = outer;
        for (EObject statement : statements) {
            // Elsewhere one body can serve several layouts, and each has its own names to visit.
            if (env.place() == Place.ENTRY && !Statements.needsVisit(statement, env)) {
                outcomes = Set.of();
                continue;
            }
            env.reporter().budget().enter(statement);
            Effect effect = new Effect(Map.of(), outcomes);
            switch (statement) {
                case AssignStmt assign -> effect = assign(assign, outcomes, env);
                case IfStmt branch -> effect = choose(Case.of(branch, env), outcomes, branch, env);
                case MatchStmt match -> effect = choose(Matches.cases(match, env), outcomes, match, env);
                case LetStmt let -> env = Statements.let(let, env);
                case RequireStmt require -> env = Statements.refusal(require, env);
                case InvalidStmt invalid -> env = Statements.refusal(invalid, env);
                case IgnoreStmt ignore when outer.place() == Place.ENTRY -> Appends.ignore(ignore, env);
                default -> Statements.misplaced(statement, "a write", env);
            }
            slots.putAll(effect.slots());
            outcomes = env.live() ? effect.outcomes() : Set.of();
            env.reporter().budget().leave();
        }
        Statements.visitUnusedLets(statements, env);
        return new Effect(slots, outcomes);
    }

    private Effect assign(AssignStmt node, Set<BitSet> before, Env env) {
        Map<Integer, Slot> slots = new HashMap<>();
        BitSet assigned = new BitSet();
        Statements.checkHeldMark(node, env);
        for (Path path : node.getTargets()) {
            FoundField found = names.find(path, env);
            if (found == null) {
                hasGaps |= env.live();
                Expressions.lower(node.getValue(), Expected.UNKNOWN, env.dead());
                continue;
            }
            Expr value = Target.of(found).take(node.getValue(), env);
            if (value == null) {
                env.markGap();
                value = Exprs.literal(0);
            }
            List<Expr> shares = found.isSplit() ? Fields.divide(found.parts(), value) : List.of(value);
            for (int i = 0; i < shares.size() && env.live(); i++) {
                Field field = found.parts().get(i);
                int place = Objects.requireNonNull(places.get(field.path()));
                checkFirst(field, assigned.get(place) || before.stream().anyMatch(set -> set.get(place)), path, env);
                assigned.set(place);
                sites.put(field.path(), path);
                slots.put(place, new Slot(shares.get(i), Expr.TRUE, new Site.At(env.span(path))));
            }
        }
        env.reporter().budget().spend(before.size() / 4, node);
        Set<BitSet> after = new LinkedHashSet<>();
        for (BitSet set : before) {
            BitSet more = (BitSet) set.clone();
            more.or(assigned);
            after.add(more);
        }
        return new Effect(slots, after);
    }

    private void checkFirst(Field field, boolean assignedBefore, Path path, Env env) {
        EObject earlier = sites.get(field.path());
        if (assignedBefore && earlier != null) {
            env.hold(Finding.of(QueueCode.SET_TWICE, env.span(path), "'" + field.name() + "' is set twice")
                    .withRelated(env.span(earlier), "first set here"));
        } else if (field.fixed() != null && env.place() != Place.BLANK) {
            env.hold(Finding.of(
                            QueueCode.SET_TWICE,
                            env.span(path),
                            "'" + field.name() + "' has a fixed value, and cannot be set")
                    .withRelated(field.origin().name(), "fixed here"));
        }
    }

    private Effect choose(List<Case> cases, Set<BitSet> before, EObject node, Env env) {
        List<Case> reachable = Case.reachable(cases, env);
        hasGaps |= env.live() && (reachable.isEmpty() || reachable.getLast().node() instanceof MatchStmt);
        Set<BitSet> outcomes = new LinkedHashSet<>(reachable.isEmpty() ? before : Set.of());
        List<Map.Entry<Expr, Map<Integer, Slot>>> taken = new ArrayList<>();
        Env rest = env;
        for (Case each : cases) {
            List<? extends EObject> statements = each.statements() == null ? List.of() : each.statements();
            if (!reachable.contains(each)) {
                block(statements, Set.of(), env.dead());
                continue;
            }
            Effect effect = block(statements, before, rest.when(each.test()));
            outcomes.addAll(effect.outcomes());
            if (!effect.outcomes().isEmpty()) {
                taken.add(Map.entry(each.test(), effect.slots()));
            }
            rest = rest.when(Exprs.not(each.test()));
        }
        if (outcomes.size() > Budget.MAX_PATHS) {
            throw env.reporter()
                    .budget()
                    .exceeded(node, "this write can set more than " + Budget.MAX_PATHS + " different sets of fields");
        }
        Map<Integer, Slot> slots =
                taken.isEmpty() ? Map.of() : taken.removeLast().getValue();
        for (Map.Entry<Expr, Map<Integer, Slot>> each : taken.reversed()) {
            slots = merge(each.getKey(), each.getValue(), slots);
        }
        slots.values().forEach(slot -> env.reporter().budget().measure(slot.value(), node));
        return new Effect(slots, outcomes);
    }

    private static Map<Integer, Slot> merge(Expr condition, Map<Integer, Slot> then, Map<Integer, Slot> otherwise) {
        Map<Integer, Slot> merged = new HashMap<>();
        otherwise.forEach((place, slot) ->
                merged.put(place, new Slot(slot.value(), Exprs.and(Exprs.not(condition), slot.guard()), slot.site())));
        then.forEach((place, slot) -> {
            Slot other = otherwise.get(place);
            merged.put(
                    place,
                    other == null
                            ? new Slot(slot.value(), Exprs.and(condition, slot.guard()), slot.site())
                            : new Slot(
                                    Exprs.conditional(condition, slot.value(), other.value()),
                                    Exprs.conditional(condition, slot.guard(), other.guard()),
                                    new Site.Choice(condition, slot.site(), other.site())));
        });
        return merged;
    }

    private List<Stmt.Assignment> assignments(Map<Integer, Slot> slots, boolean blank, @Nullable QueueParts queue) {
        List<Stmt.Assignment> result = new ArrayList<>();
        for (int i = 0; i < fields.size(); i++) {
            Field field = fields.get(i);
            Slot slot = slots.get(i);
            if (slot == null && !blank && field.fixed() != null && field.isScalar()) {
                slot = new Slot(
                        Fields.valueOf(field, field.fixed()),
                        guardOfFixed(field, slots),
                        new Site.At(field.origin().name()));
            }
            if (slot != null && !Exprs.is(slot.guard(), 0)) {
                result.add(
                        new Stmt.Assignment(field, slot.value(), field.choices().isEmpty() ? Expr.TRUE : slot.guard()));
                if (queue != null) {
                    queue.sites.add(result.getLast(), slot.site());
                }
            }
        }
        return List.copyOf(result);
    }

    /** A fixed field goes with its alternative; one that needs no value is written when no other is. */
    private Expr guardOfFixed(Field fixed, Map<Integer, Slot> slots) {
        Expr guard = Expr.TRUE;
        for (Field.Choice choice : fixed.choices()) {
            Expr own = Expr.FALSE;
            Expr others = Expr.FALSE;
            for (Map.Entry<Integer, Slot> slot : new TreeMap<>(slots).entrySet()) {
                int alternative = FieldCheck.alternative(fields.get(slot.getKey()), choice.union());
                Expr written = slot.getValue().guard();
                if (alternative == choice.alternative()) {
                    own = own.equals(written) ? own : Exprs.or(own, written);
                } else if (alternative >= 0) {
                    others = others.equals(written) ? others : Exprs.or(others, written);
                }
            }
            boolean isDefault = FieldCheck.defaultAlternative(fields, choice.union()) == choice.alternative();
            guard = Exprs.and(guard, isDefault ? Exprs.not(others) : own);
        }
        return guard;
    }
}
