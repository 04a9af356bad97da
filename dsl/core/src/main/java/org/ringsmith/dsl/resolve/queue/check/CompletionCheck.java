package org.ringsmith.dsl.resolve.queue.check;

import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.eclipse.emf.ecore.EObject;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.finding.Code;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.grammar.wqe.EndsStmt;
import org.ringsmith.dsl.grammar.wqe.EntryDecl;
import org.ringsmith.dsl.grammar.wqe.Expression;
import org.ringsmith.dsl.grammar.wqe.Guard;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Source;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.dsl.resolve.queue.parts.BodyDraft;
import org.ringsmith.dsl.resolve.queue.parts.DraftStep;
import org.ringsmith.dsl.resolve.queue.parts.Reporter;
import org.ringsmith.dsl.resolve.queue.parts.ResultParts;

/** Checks, on each path through a completion, what it ends and that it assigns the result. */
public final class CompletionCheck {
    private final BodyDraft body;
    private final ResultParts result;
    private final EntryDecl entry;
    private final Expr when;
    private final boolean endsAnything;
    private final IdentityHashMap<DraftStep, List<Expr.Input>> inputs = new IdentityHashMap<>();
    private final Set<Reporter.Key> found = new HashSet<>();

    public CompletionCheck(BodyDraft body, ResultParts result, EntryDecl entry, Expr when) {
        this.body = body;
        this.result = result;
        this.entry = entry;
        this.when = when;
        this.endsAnything = holds(body.steps, CompletionStmt.Ends.class::isInstance);
    }

    private static boolean holds(List<DraftStep> steps, Predicate<Stmt> test) {
        return DraftStep.all(steps).stream()
                .anyMatch(step -> step instanceof DraftStep.Emit emit && test.test(emit.stmt()));
    }

    public void check(Paths.Path path) {
        Map<String, DraftStep.Emit> assigned = new LinkedHashMap<>();
        DraftStep.Emit ends = null;
        EObject nothing = null;
        for (DraftStep step : path.steps()) {
            checkReads(step, assigned.keySet(), ends != null);
            checkFirstEnded(step, ends);
            if (step instanceof DraftStep.EndsNothing said) {
                nothing = said.node();
            }
            if (!(step instanceof DraftStep.Emit emit)) {
                continue;
            }
            switch ((CompletionStmt) emit.stmt()) {
                case CompletionStmt.SetResult set ->
                    checkOnce(
                            assigned.putIfAbsent(set.member(), emit),
                            emit,
                            QueueCode.SET_TWICE,
                            "'" + set.member() + "' is set twice");
                case CompletionStmt.Ends these -> {
                    checkOnce(ends, emit, QueueCode.BAD_ENDS, "a completion can have only one 'ends' on a path");
                    ends = emit;
                    checkInPlace(these, emit);
                }
                case CompletionStmt.SetTail tail -> {
                    checkOnce(assigned.putIfAbsent(".tail", emit), emit, QueueCode.SET_TWICE, "'tail' is set twice");
                    if (Objects.requireNonNull(body.queue).inPlace != null) {
                        add(Finding.of(
                                QueueCode.BAD_ENDS, span(emit.node()), "a completion in place cannot set the 'tail'"));
                    } else if (!(ends != null
                            && ends.stmt() instanceof CompletionStmt.Ends last
                            && last.mode() == CompletionStmt.Ends.Mode.TAGGED)) {
                        add(Finding.of(
                                QueueCode.BAD_ENDS,
                                span(emit.node()),
                                "'tail' can be set only after 'ends ... tagged'"));
                    }
                }
                case CompletionStmt.Deliver deliver -> {
                    checkOnce(
                            assigned.putIfAbsent(".data", emit),
                            emit,
                            QueueCode.SET_TWICE,
                            "the request's data is copied twice");
                    checkKept(emit, ends);
                    if (ends != null && ends.stmt() instanceof CompletionStmt.Ends ended) {
                        DataPlace.fault(
                                        Objects.requireNonNull(body.queue),
                                        when,
                                        ended,
                                        deliver,
                                        path,
                                        span(emit.node()))
                                .ifPresent(this::add);
                    }
                }
                case CompletionStmt.Skip skip ->
                    assigned.entrySet().stream()
                            .filter(each -> !each.getKey().equals(".tail"))
                            .findFirst()
                            .ifPresent(set -> add(Finding.of(
                                            QueueCode.BAD_ENDS,
                                            span(emit.node()),
                                            "this gives no result, but part of one is set before it")
                                    .withHelp("move the 'skip' up")
                                    .withRelated(span(set.getValue().node()), "set here")));
                case Stmt.Require require -> {}
                case CompletionStmt.If branch -> throw new IllegalStateException("a path holds no choices");
            }
        }
        boolean skips = !path.steps().isEmpty()
                && path.steps().getLast() instanceof DraftStep.Emit last
                && last.stmt() instanceof CompletionStmt.Skip;
        if (ends != null && nothing != null) {
            add(Finding.of(QueueCode.BAD_ENDS, span(nothing), "a completion can have only one 'ends' on a path")
                    .withRelated(span(ends.node()), "the other"));
        } else if (ends == null && Objects.requireNonNull(body.queue).inPlace != null) {
            add(Finding.of(
                    QueueCode.BAD_ENDS,
                    blame(path, CompletionStmt.Ends.class::isInstance),
                    "a completion in place must end a request, or the queue cannot move on"));
        } else if (endsAnything && ends == null && nothing == null && !skips) {
            add(
                    Finding.of(
                                    QueueCode.BAD_ENDS,
                                    blame(path, CompletionStmt.Ends.class::isInstance),
                                    "this path ends no request, but others do")
                            .withHelp(
                                    "add an 'ends', say 'ends nothing', pass over it with 'skip', or refuse the completion with 'invalid'"));
        }
        if (!skips) {
            checkAssigned(path, assigned);
        }
    }

    private void checkFirstEnded(DraftStep step, DraftStep.@Nullable Emit ends) {
        if (step.reads(Expr.FirstEnded.class::isInstance)
                && !(ends != null && ((CompletionStmt.Ends) ends.stmt()).each())) {
            EObject site =
                    step instanceof DraftStep.Taken taken ? taken.branch().site() : step.site();
            add(Finding.of(
                    QueueCode.BAD_ENDS,
                    span(site),
                    "'first_ended' is known only after an 'ends' with 'each' or 'all'"));
        }
    }

    /** The queue moves on by the request that it ends, so that must be one request, of the ring that it reads. */
    private void checkInPlace(CompletionStmt.Ends ends, DraftStep.Emit emit) {
        CompletionQueue.InPlace place = Objects.requireNonNull(body.queue).inPlace;
        if (place == null) {
            return;
        }
        boolean byTag = ends.mode() == CompletionStmt.Ends.Mode.TAGGED && !place.lastSlot();
        if (!ends.queue().equals(place.queue())
                || ((EndsStmt) emit.node()).getKey() != null
                || ends.each()
                || !(byTag || ends.mode() == CompletionStmt.Ends.Mode.OLDEST)) {
            add(Finding.of(
                    QueueCode.BAD_ENDS,
                    span(emit.node()),
                    "a completion in place says 'ends %s oldest'%s"
                            .formatted(
                                    place.queue(),
                                    place.lastSlot() ? "" : " or 'ends " + place.queue() + " tagged TAG'")));
        }
    }

    private void checkKept(DraftStep.Emit copy, DraftStep.@Nullable Emit ends) {
        if (ends == null || !(ends.stmt() instanceof CompletionStmt.Ends ended)) {
            add(Finding.of(
                    QueueCode.BAD_ENDS, span(copy.node()), "data is copied on a path that has ended no request"));
            return;
        }
        Ring ring = Objects.requireNonNull(body.queue).sibling(ended.queue()).ring();
        if (ring.keptSges() == null || Exprs.is(ring.keptSges(), 0)) {
            add(Finding.of(
                            QueueCode.BAD_RING,
                            span(copy.node()),
                            "'%s' does not keep the buffers of its requests".formatted(ended.queue()))
                    .withHelp("give '%s' the setting 'kept_sges', above 0".formatted(ring.name()))
                    .withRelated(ring.origin().name(), "its ring"));
        }
    }

    private void checkOnce(DraftStep.@Nullable Emit first, DraftStep.Emit again, Code code, String message) {
        if (first != null) {
            add(Finding.of(code, span(again.node()), message).withRelated(span(first.node()), "the first"));
        }
    }

    private void checkReads(DraftStep step, Set<String> assigned, boolean ended) {
        EObject node = step instanceof DraftStep.Taken taken
                ? taken.branch().thenNode()
                : step instanceof DraftStep.Emit emit ? emit.node() : entry;
        boolean isEnds = step instanceof DraftStep.Emit emit && emit.stmt() instanceof CompletionStmt.Ends;
        for (Expr.Input input : inputs.computeIfAbsent(step, CompletionCheck::inputsOf)) {
            if (input.source() == Source.RESULT && !assigned.contains(input.name())) {
                add(Finding.of(QueueCode.UNSET_RESULT, span(node), "'" + input.name() + "' is read before it is set"));
            } else if (!ended && !isEnds && isOfEnded(input)) {
                add(Finding.of(
                        QueueCode.BAD_ENDS,
                        span(node),
                        "'" + ExprText.of(input) + "' is read on a path that has ended no request"));
            }
        }
    }

    private static List<Expr.Input> inputsOf(DraftStep step) {
        return step.expressions().stream()
                .flatMap(ExprTree::parts)
                .filter(Expr.Input.class::isInstance)
                .map(Expr.Input.class::cast)
                .toList();
    }

    private static boolean isOfEnded(Expr.Input input) {
        return input.source() == Source.ENDED_OPERAND || input.source() == Source.ENDED_CONTEXT;
    }

    private void checkAssigned(Paths.Path path, Map<String, DraftStep.Emit> assigned) {
        for (ResultParts.Slot slot : result.slots.values()) {
            String name = slot.variable().name();
            if (assigned.containsKey(name)
                    || path.facts().isFalse(slot.needed())
                    || path.facts().isFalse(inlined(slot.needed(), assigned))) {
                continue;
            }
            // A member that the condition reads is reported first.
            if (!assigned.keySet().containsAll(OperandCheck.inputs(slot.needed(), Source.RESULT))) {
                continue;
            }
            Span span = blame(
                    path,
                    stmt -> stmt instanceof CompletionStmt.SetResult set
                            && set.member().equals(name));
            boolean never = span.equals(body.reporter.keyword(entry));
            String needed = Exprs.is(slot.needed(), 1)
                    ? "every completion needs it"
                    : "it is needed when " + ExprText.of(slot.needed());
            add(Finding.of(
                            QueueCode.UNSET_RESULT,
                            span,
                            "the result's '" + name + "' is " + (never ? "never set" : "not set on this path"))
                    .withHelp(needed + "; set it, even to 0"));
        }
    }

    /** The condition in terms of the entry, which the path may have tested instead of the result. */
    private static Expr inlined(Expr condition, Map<String, DraftStep.Emit> assigned) {
        return ExprTree.rewrite(
                condition,
                part -> part instanceof Expr.Input input
                                && assigned.containsKey(input.name())
                                && assigned.get(input.name()).stmt() instanceof CompletionStmt.SetResult set
                        ? set.value()
                        : part);
    }

    /** The last turn of the path that passed by a statement which it lacks. */
    private Span blame(Paths.Path path, Predicate<Stmt> lacking) {
        for (DraftStep step : path.steps().reversed()) {
            if (step instanceof DraftStep.Taken taken && holds(List.of(taken.branch()), lacking)) {
                EObject node = taken.node();
                return node instanceof Guard || node instanceof Expression ? span(node) : opening(node);
            }
        }
        return body.reporter.keyword(entry);
    }

    private Span opening(EObject node) {
        Span keyword = body.reporter.keyword(node);
        return new Span(
                keyword.file(), keyword.offset(), Math.max(1, keyword.length()), keyword.line(), keyword.column());
    }

    private Span span(EObject node) {
        return body.reporter.span(node);
    }

    private void add(Finding finding) {
        if (found.add(Reporter.Key.of(finding))) {
            body.held.add(finding);
        }
    }
}
