package org.ringsmith.dsl.resolve.queue;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.grammar.wqe.EntryDecl;
import org.ringsmith.dsl.grammar.wqe.ExtensionDecl;
import org.ringsmith.dsl.grammar.wqe.LayoutDecl;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.queue.Action;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Context;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Operator;
import org.ringsmith.dsl.model.queue.Expr.Source;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.PublishStmt;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.resolve.queue.check.CompletionCheck;
import org.ringsmith.dsl.resolve.queue.check.OperandCheck;
import org.ringsmith.dsl.resolve.queue.check.Paths;
import org.ringsmith.dsl.resolve.queue.lower.Env;
import org.ringsmith.dsl.resolve.queue.lower.Statements;
import org.ringsmith.dsl.resolve.queue.parts.BodyDraft;
import org.ringsmith.dsl.resolve.queue.parts.DraftStep;
import org.ringsmith.dsl.resolve.queue.parts.Multiples;
import org.ringsmith.dsl.resolve.queue.parts.Place;
import org.ringsmith.dsl.resolve.queue.parts.QueueParts;
import org.ringsmith.dsl.resolve.queue.parts.Reporter;
import org.ringsmith.dsl.resolve.queue.parts.ResultParts;

/** Lowers and checks a queue that gives results. */
final class CompletionQueueResolver {
    private final QueueParts queue;
    private final ResultParts result;
    private final Reporter reporter;
    private final BodyDraft body;
    private final List<PublishStmt> publish;
    private final List<Action> actions;
    private @Nullable Readiness readiness;

    CompletionQueueResolver(QueueParts queue, ResultParts result, Reporter reporter) {
        this.queue = queue;
        this.result = result;
        this.reporter = reporter;
        this.body = new BodyDraft(reporter, Place.COMPLETION, queue, null);
        EntryDecl entry = queue.entry;
        queue.entryLayout = entry == null ? null : layout(entry);
        body.hasGaps = queue.entryLayout == null;
        if (queue.extension != null) {
            queue.extensionLayout = extensionLayout(queue.extension);
        }
        if (entry != null && entry.getName() != null) {
            readiness = new Readiness(queue, entry, reporter);
            lower(entry);
        }
        if (queue.flush != null) {
            reporter.report(
                    CoreCode.MISPLACED,
                    reporter.keyword(queue.flush),
                    "'flush' belongs in the work queue whose requests are flushed");
        }
        Stream.<EObject>concat(Stream.ofNullable(queue.filler), queue.counterDeclarations.values().stream())
                .forEach(part ->
                        reporter.report(CoreCode.MISPLACED, reporter.keyword(part), "this belongs in a work queue"));
        publish = Blocks.publish(queue, reporter);
        actions = Blocks.actions(queue, reporter);
    }

    private @Nullable Layout layout(EntryDecl entry) {
        if (entry.getName() == null) {
            reporter.report(
                    QueueCode.INCOMPLETE_QUEUE,
                    reporter.keyword(entry),
                    "a completion's entry needs a name and a layout",
                    "write 'entry cqe: LAYOUT'");
            return null;
        }
        Span span = reporter.span(entry, "layout");
        Layout layout = reporter.scope().layout(entry.getLayout(), span).orElse(null);
        if (layout == null) {
            reporter.unresolved(entry.getLayout(), span, LayoutDecl.class);
            return null;
        }
        Expr slotSize = queue.ring().slotSize();
        Expr fits = Exprs.binary(Operator.GREATER_EQUAL, slotSize, Exprs.literal(layout.byteSize()));
        if (body.facts.isFalse(fits)) {
            reporter.report(
                    QueueCode.ENTRY_TOO_LARGE,
                    span,
                    "'%s' takes %s bytes, but a slot has %s"
                            .formatted(
                                    layout.name(),
                                    layout.byteSize(),
                                    body.facts.of(slotSize).max()));
        } else if (!Exprs.is(queue.ring().entryOffset(), 0)) {
            checkOffset(queue.ring(), layout);
        }
        return layout;
    }

    private @Nullable Layout extensionLayout(ExtensionDecl node) {
        Span span = reporter.span(node, "layout");
        Layout layout = reporter.scope().layout(node.getLayout(), span).orElse(null);
        if (layout == null) {
            reporter.unresolved(node.getLayout(), span, LayoutDecl.class);
            return null;
        }
        if (queue.entry != null && node.getName().equals(queue.entry.getName())) {
            reporter.duplicate(node.getName(), reporter.span(node, "name"), reporter.span(queue.entry, "name"));
        }
        Ring ring = queue.ring();
        Expr rule = Exprs.and(
                Exprs.binary(
                        Operator.LESS_EQUAL,
                        Exprs.add(ring.entryOffset(), Exprs.literal(layout.byteSize())),
                        ring.slotSize()),
                Exprs.binary(Operator.GREATER_EQUAL, ring.depth(), Exprs.literal(2)));
        if (body.facts.isFalse(rule)) {
            reporter.report(
                    QueueCode.ENTRY_TOO_LARGE, span, "the ring has no second slot that holds '" + layout.name() + "'");
        } else if (!body.facts.isTrue(rule)) {
            queue.context.addRule(rule, ExprText.of(rule));
        }
        return layout;
    }

    private void checkOffset(Ring ring, Layout layout) {
        Expr offset = ring.entryOffset();
        Expr end = Exprs.add(offset, Exprs.literal(layout.byteSize()));
        Expr rule =
                Exprs.and(Multiples.test(offset, Long.BYTES), Exprs.binary(Operator.LESS_EQUAL, end, ring.slotSize()));
        if (body.facts.isFalse(rule)) {
            reporter.report(
                    QueueCode.BAD_RING,
                    ring.origin().name(),
                    "'entry_offset' must be a multiple of 8, and leave room for '" + layout.name() + "' in the slot");
        } else if (!Exprs.is(rule, 1)) {
            queue.context.addRule(rule, ExprText.of(rule));
        }
    }

    private void lower(EntryDecl entry) {
        Statements.block(entry.getBody().getStatements(), Env.start(body));
        CompletionCheck check = new CompletionCheck(
                body, result, entry, Objects.requireNonNullElse(Objects.requireNonNull(readiness).when, Expr.TRUE));
        boolean possible = Paths.walk(body, entry, path -> {
            if (!body.hasGaps) {
                check.check(path);
            }
        });
        if (!possible) {
            reporter.report(
                    QueueCode.INCOMPLETE_QUEUE,
                    reporter.keyword(entry),
                    "'" + queue.name + "' refuses every completion");
        }
        body.release();
    }

    boolean hasGaps() {
        return body.hasGaps;
    }

    /** The operands that it reads of the requests that it ends. */
    Set<String> kept() {
        return DraftStep.all(body.steps).stream()
                .flatMap(step -> step.expressions().stream())
                .flatMap(expr -> OperandCheck.inputs(expr, Source.ENDED_OPERAND).stream())
                .collect(Collectors.toSet());
    }

    CompletionQueue toModel(Context context) {
        Readiness ready = Objects.requireNonNull(readiness);
        return new CompletionQueue(
                queue.name,
                context,
                result.toModel(),
                queue.ring(),
                List.copyOf(queue.regions.values()),
                Objects.requireNonNull(queue.entryLayout),
                ready.when,
                ready.blank,
                ready.release,
                ready.extension,
                queue.inPlace,
                DraftStep.ofCompletion(body.steps),
                DraftStep.all(body.steps).stream().anyMatch(DraftStep.EndsNothing.class::isInstance),
                publish,
                actions,
                queue.origin());
    }
}
