package org.ringsmith.dsl.resolve.queue;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.grammar.wqe.ActionDecl;
import org.ringsmith.dsl.grammar.wqe.BlankDecl;
import org.ringsmith.dsl.grammar.wqe.EndsStmt;
import org.ringsmith.dsl.grammar.wqe.EntryDecl;
import org.ringsmith.dsl.grammar.wqe.Expression;
import org.ringsmith.dsl.grammar.wqe.FlushDecl;
import org.ringsmith.dsl.grammar.wqe.LetStmt;
import org.ringsmith.dsl.grammar.wqe.PublishDecl;
import org.ringsmith.dsl.grammar.wqe.QueueDecl;
import org.ringsmith.dsl.grammar.wqe.QueueMember;
import org.ringsmith.dsl.grammar.wqe.RegionDecl;
import org.ringsmith.dsl.grammar.wqe.RequireStmt;
import org.ringsmith.dsl.grammar.wqe.RingDecl;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Source;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Region;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.syntax.Syntax;

/** A queue with its amendments applied, and what is known of it so far. */
final class QueueParts {
    /** Which completion queue ends a work queue's requests, and how. */
    record Ending(QueueParts by, CompletionStmt.Ends.Mode mode, EndsStmt node) {}

    final String name;
    final QueueDecl declaration;
    final ContextParts context;

    /** What a work queue takes; null for a completion queue. */
    final @Nullable Requests requests;

    /** What a completion queue gives; null for a work queue. */
    final @Nullable ResultParts result;

    /** The device's queues that could be resolved, this one too. */
    final Map<String, QueueParts> siblings;

    final Map<String, RingDecl> ringDeclarations = new LinkedHashMap<>();
    final Map<String, RegionDecl> regionDeclarations = new LinkedHashMap<>();
    final Map<String, LetStmt> lets = new LinkedHashMap<>();
    final Map<String, ActionDecl> actions = new LinkedHashMap<>();
    final Map<String, BlankDecl> recordBlanks = new LinkedHashMap<>();
    final List<RequireStmt> requires = new ArrayList<>();

    @Nullable
    EntryDecl entry;

    @Nullable
    BlankDecl blank;

    @Nullable
    PublishDecl publish;

    @Nullable
    FlushDecl flush;

    /** The ring of entries comes first. */
    final List<Ring> rings = new ArrayList<>();

    final Map<String, Region> regions = new LinkedHashMap<>();

    @Nullable
    Layout entryLayout;

    @Nullable
    Ending ending;

    /** The values that the key of each {@code ends} which names this queue can have. */
    final Map<Expression, Range> keys = new LinkedHashMap<>();

    boolean writesPhase;

    /** The counters that are assigned whole, and so are known to tell its slots apart. */
    final Set<Expr> wholeCounters = new HashSet<>();

    /** What the operands of any request that was accepted can be. */
    final Map<String, Range> accepted = new HashMap<>();

    private final Map<String, List<Variable>> operands = new LinkedHashMap<>();
    private final Map<String, Set<Origin>> declarations = new HashMap<>();
    private Facts facts = Facts.of(List.of());

    QueueParts(
            QueueDecl declaration,
            ContextParts context,
            @Nullable Requests requests,
            @Nullable ResultParts result,
            Map<String, QueueParts> siblings) {
        this.name = declaration.getName();
        this.declaration = declaration;
        this.context = context;
        this.requests = requests;
        this.result = result;
        this.siblings = siblings;
        if (requests != null) {
            requests.kinds().stream()
                    .flatMap(kind -> kind.operands().stream())
                    .forEach(operand -> operands.computeIfAbsent(operand.name(), key -> new ArrayList<>())
                            .add(operand));
        }
    }

    /** Adds the members of the declaration or of an amendment, in place of those with the same names. */
    void add(QueueDecl source, Reporter reporter) {
        Declared names = new Declared(reporter);
        for (QueueMember member : source.getMembers()) {
            String own = nameOf(member);
            if (!(member instanceof RequireStmt)
                    && !names.add(
                            own,
                            own.endsWith(" { }")
                                    ? reporter.keyword(member)
                                    : Syntax.origin(member).name())) {
                continue;
            }
            switch (member) {
                case RingDecl ring -> {
                    RingDecl earlier = ringDeclarations.put(own, ring);
                    reporter.replaces(ring, ring.getName() == null ? null : earlier);
                }
                case RegionDecl region -> reporter.replaces(region, regionDeclarations.put(own, region));
                case LetStmt let -> reporter.replaces(let, lets.put(own, let));
                case ActionDecl action -> reporter.replaces(action, actions.put(own, action));
                case RequireStmt require -> requires.add(require);
                case EntryDecl each -> entry = each;
                case BlankDecl each when each.getRegion() != null -> recordBlanks.put(each.getRegion(), each);
                case BlankDecl each -> blank = each;
                case PublishDecl each -> publish = each;
                case FlushDecl each -> flush = each;
                default -> throw new IllegalStateException(member.eClass().getName());
            }
        }
    }

    private static String nameOf(QueueMember member) {
        return switch (member) {
            case RingDecl ring -> ring.getName() == null ? "ring" : ring.getName();
            case RegionDecl region -> region.getName();
            case LetStmt let -> let.getName();
            case ActionDecl action -> action.getName();
            case EntryDecl entry -> "entry { }";
            case BlankDecl blank -> blank.getRegion() == null ? "blank { }" : "blank " + blank.getRegion() + " { }";
            case PublishDecl publish -> "publish { }";
            default -> "flush { }";
        };
    }

    Ring ring() {
        return rings.getFirst();
    }

    QueueParts sibling(String other) {
        return Objects.requireNonNull(siblings.get(other));
    }

    /** The operand of that name in each kind that has one. */
    List<Variable> operands(String operand) {
        return operands.getOrDefault(operand, List.of());
    }

    /** Kinds share the operands of their families, so these are fewer. */
    Set<Origin> declarationsOf(String operand) {
        return declarations.computeIfAbsent(
                operand,
                key -> operands(key).stream()
                        .map(Variable::origin)
                        .collect(Collectors.toCollection(LinkedHashSet::new)));
    }

    Set<String> operandNames() {
        return operands.keySet();
    }

    boolean allKindsHave(String operand) {
        return requests != null && operands(operand).size() >= requests.kinds().size();
    }

    /** The names that its expressions can start with. */
    Set<String> names() {
        Set<String> names = new TreeSet<>(operands.keySet());
        names.addAll(lets.keySet());
        names.addAll(ringDeclarations.keySet());
        if (result != null) {
            names.addAll(result.names());
        }
        if (entry != null && entry.getName() != null) {
            names.add(entry.getName());
        }
        return names;
    }

    /** Takes in the rings and the context's rules as they now are. */
    void learnFacts() {
        facts = context.assumed(Facts.of(rings));
    }

    Facts facts(Requests.@Nullable Kind kind) {
        return kind == null ? facts : facts.forKind(kind);
    }

    /** Adds what a completion knows once it has ended one of this queue's requests. */
    Facts knownOfRequests(Facts known, List<Step> steps) {
        Facts all = known;
        for (Expr rule : context.conditions()) {
            all = all.assuming(ContextParts.seenAs(Source.ENDED_CONTEXT, rule));
        }
        List<Expr> parts = steps.stream()
                .flatMap(step -> step.expressions().stream())
                .flatMap(ExprTree::parts)
                .toList();
        for (Expr part : parts) {
            Range range = part instanceof Expr.Input input && input.source() == Source.ENDED_OPERAND
                    ? accepted.get(input.name())
                    : null;
            if (range != null) {
                all = all.with(part, range.union(Range.of(0, 0)));
            }
        }
        return all;
    }

    Origin origin() {
        return Syntax.origin(declaration);
    }
}
