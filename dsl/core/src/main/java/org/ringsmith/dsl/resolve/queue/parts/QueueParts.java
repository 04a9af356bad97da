package org.ringsmith.dsl.resolve.queue.parts;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.grammar.wqe.ActionDecl;
import org.ringsmith.dsl.grammar.wqe.AssignStmt;
import org.ringsmith.dsl.grammar.wqe.BlankDecl;
import org.ringsmith.dsl.grammar.wqe.CounterDecl;
import org.ringsmith.dsl.grammar.wqe.EndsStmt;
import org.ringsmith.dsl.grammar.wqe.EntryDecl;
import org.ringsmith.dsl.grammar.wqe.ExtensionDecl;
import org.ringsmith.dsl.grammar.wqe.FillerDecl;
import org.ringsmith.dsl.grammar.wqe.FlushDecl;
import org.ringsmith.dsl.grammar.wqe.LetStmt;
import org.ringsmith.dsl.grammar.wqe.PublishDecl;
import org.ringsmith.dsl.grammar.wqe.QueueDecl;
import org.ringsmith.dsl.grammar.wqe.RegionDecl;
import org.ringsmith.dsl.grammar.wqe.ReleaseDecl;
import org.ringsmith.dsl.grammar.wqe.RequireStmt;
import org.ringsmith.dsl.grammar.wqe.RingDecl;
import org.ringsmith.dsl.model.Destination;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Source;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Region;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.Sites;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.dsl.syntax.Syntax;

/** A queue with its amendments applied, and what is known of it so far. */
public final class QueueParts {
    /** Which completion queue ends a work queue's requests, and how. */
    public record Ending(QueueParts by, CompletionStmt.Ends.Mode mode, EndsStmt node) {}

    public final String name;
    public final QueueDecl declaration;
    public final ContextParts context;

    /** What a work queue takes; null for a completion queue. */
    public final @Nullable Requests requests;

    /** What a completion queue gives; null for a work queue. */
    public final @Nullable ResultParts result;

    /** The device's queues that could be resolved, this one too. */
    public final Map<String, QueueParts> siblings;

    public final Map<String, RingDecl> ringDeclarations = new LinkedHashMap<>();
    public final Map<String, RegionDecl> regionDeclarations = new LinkedHashMap<>();
    public final Map<String, LetStmt> lets = new LinkedHashMap<>();
    public final Map<String, ActionDecl> actions = new LinkedHashMap<>();
    public final Map<String, BlankDecl> recordBlanks = new LinkedHashMap<>();
    public final Map<String, CounterDecl> counterDeclarations = new LinkedHashMap<>();
    public final List<RequireStmt> requires = new ArrayList<>();

    public @Nullable EntryDecl entry;

    public @Nullable BlankDecl blank;

    public @Nullable PublishDecl publish;

    public @Nullable FlushDecl flush;
    public @Nullable FillerDecl filler;
    public @Nullable ReleaseDecl release;
    public @Nullable ExtensionDecl extension;

    /** The ring of entries comes first. */
    public final List<Ring> rings = new ArrayList<>();

    public final Map<String, Region> regions = new LinkedHashMap<>();

    public final Sites.Builder sites = new Sites.Builder();

    /** For a shared queue, the context by whose keys completions find it. */
    public @Nullable ContextParts serves;

    public @Nullable Layout entryLayout;
    public @Nullable Layout extensionLayout;

    /** When an entry has its extension; true if that is faulty. */
    public Expr isExtended = Expr.TRUE;

    public CompletionQueue.@Nullable InPlace inPlace;
    public final Map<String, WorkQueue.Counter> counters = new LinkedHashMap<>();

    /** The most that one accepted request moves each counter. */
    public final Map<String, BigInteger> largestSteps = new HashMap<>();

    /** The records that {@code read} names. */
    public final Set<String> readRegions = new HashSet<>();

    public @Nullable Ending ending;

    /** The values that the key of each {@code ends} which names this queue can have. */
    public final Map<EObject, Range> keys = new LinkedHashMap<>();

    /** The number by which each {@code ends} names a slot of this queue. */
    public final Map<EObject, Expr> slotsNamed = new LinkedHashMap<>();

    public boolean writesPhase;

    /** The counters that are assigned whole, and so are known to tell its slots apart. */
    public final Set<Expr> wholeCounters = new HashSet<>();

    /** What the operands of any request that was accepted can be. */
    public final Map<String, Range> accepted = new HashMap<>();

    private final Map<String, List<Variable>> operands = new LinkedHashMap<>();
    private final Map<String, Set<Origin>> declarations = new HashMap<>();
    private @Nullable Boolean marksHeld;
    private Facts facts = Facts.of(List.of());

    public QueueParts(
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
                    .filter(operand -> Destination.operandOf(operand.name()) == null
                            || Destination.memberOf(operand.name()).equals("qpn"))
                    .forEach(operand -> operands.computeIfAbsent(
                                    Destination.declaredName(operand.name()), key -> new ArrayList<>())
                            .add(operand));
        }
    }

    public Ring ring() {
        return rings.getFirst();
    }

    public Ring ring(String ringName) {
        return rings.stream()
                .filter(ring -> ring.name().equals(ringName))
                .findFirst()
                .orElseThrow();
    }

    /** Whether the ring of entries is declared with one of these settings, be it faulty. */
    public boolean hasSetting(String... names) {
        return ringDeclarations.values().iterator().next().getSettings().stream()
                .anyMatch(setting -> List.of(names).contains(setting.getName()));
    }

    /** Whether {@code held} says which word is stored last. If not, it is the one that uses {@code phase}. */
    public boolean marksHeld() {
        if (marksHeld == null) {
            marksHeld = Stream.<EObject>concat(Stream.ofNullable(entry), Stream.ofNullable(filler))
                    .anyMatch(QueueParts::hasHeldMark);
        }
        return marksHeld;
    }

    public static boolean hasHeldMark(EObject block) {
        return EcoreUtil2.eAllOfType(block, AssignStmt.class).stream().anyMatch(AssignStmt::isHeld);
    }

    public QueueParts sibling(String other) {
        return Objects.requireNonNull(siblings.get(other));
    }

    /** The operand of that name in each kind that has one. Its first part stands for a destination. */
    public List<Variable> operands(String operand) {
        return operands.getOrDefault(operand, List.of());
    }

    /** Kinds share the operands of their families, so these are fewer. */
    public Set<Origin> declarationsOf(String operand) {
        return declarations.computeIfAbsent(
                operand,
                key -> operands(key).stream()
                        .map(Variable::origin)
                        .collect(Collectors.toCollection(LinkedHashSet::new)));
    }

    public Map<String, List<Variable>> operands() {
        return operands;
    }

    public boolean takesDestinations() {
        return operands.values().stream()
                .anyMatch(same -> Destination.operandOf(same.getFirst().name()) != null);
    }

    public boolean allKindsHave(String operand) {
        return requests != null && operands(operand).size() >= requests.kinds().size();
    }

    /** Takes in the rings and the context's rules as they now are. */
    public void learnFacts() {
        facts = context.assumed(Facts.of(rings));
    }

    public Facts facts(Requests.@Nullable Kind kind) {
        return kind == null ? facts : facts.forKind(kind);
    }

    /** Adds what a completion knows once it has ended one of this queue's requests. */
    public Facts knownOfRequests(Facts known, List<DraftStep> steps) {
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

    public Origin origin() {
        return Syntax.origin(declaration);
    }
}
