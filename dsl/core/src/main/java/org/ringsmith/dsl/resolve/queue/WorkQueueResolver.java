package org.ringsmith.dsl.resolve.queue;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.grammar.wqe.EntryDecl;
import org.ringsmith.dsl.grammar.wqe.ErrorsDecl;
import org.ringsmith.dsl.grammar.wqe.FlushDecl;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.ErrorTable;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.Action;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.Context;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Property;
import org.ringsmith.dsl.model.queue.Expr.Source;
import org.ringsmith.dsl.model.queue.PublishStmt;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.dsl.resolve.queue.check.EntryCheck;
import org.ringsmith.dsl.resolve.queue.check.EntryOrder;
import org.ringsmith.dsl.resolve.queue.check.EntrySizes;
import org.ringsmith.dsl.resolve.queue.check.HeldWord;
import org.ringsmith.dsl.resolve.queue.check.KindFindings;
import org.ringsmith.dsl.resolve.queue.check.MarkedWord;
import org.ringsmith.dsl.resolve.queue.check.OperandCheck;
import org.ringsmith.dsl.resolve.queue.check.Paths;
import org.ringsmith.dsl.resolve.queue.check.PoolCheck;
import org.ringsmith.dsl.resolve.queue.check.TransportCheck;
import org.ringsmith.dsl.resolve.queue.lower.Counters;
import org.ringsmith.dsl.resolve.queue.lower.Env;
import org.ringsmith.dsl.resolve.queue.lower.Expressions;
import org.ringsmith.dsl.resolve.queue.lower.FieldNames;
import org.ringsmith.dsl.resolve.queue.lower.Members;
import org.ringsmith.dsl.resolve.queue.lower.Statements;
import org.ringsmith.dsl.resolve.queue.parts.BodyDraft;
import org.ringsmith.dsl.resolve.queue.parts.DraftStep;
import org.ringsmith.dsl.resolve.queue.parts.Facts;
import org.ringsmith.dsl.resolve.queue.parts.Place;
import org.ringsmith.dsl.resolve.queue.parts.QueueParts;
import org.ringsmith.dsl.resolve.queue.parts.Reporter;
import org.ringsmith.dsl.resolve.queue.parts.Value;
import org.ringsmith.dsl.resolve.queue.parts.Value.Scalar;

/** Lowers and checks a queue that takes requests. */
final class WorkQueueResolver {
    private final QueueParts queue;
    private final Requests requests;
    private final Reporter reporter;
    private final Map<Requests.Kind, BodyDraft> accepted = new LinkedHashMap<>();
    private final KindFindings findings = new KindFindings();
    private final Map<String, KindFindings> unused = new LinkedHashMap<>();
    private final List<PublishStmt> publish;
    private final List<Action> actions;
    private final WorkQueue.@Nullable Flush flush;
    private final MarkedWord marked;
    private WorkQueue.@Nullable Held held;
    private EntryStmt.@Nullable Write filler;
    private final TransportCheck transports;
    private boolean hasGaps;

    /** What is found on the paths whose entries are larger than any ring, and whether there is another path. */
    private final List<Finding> tooLarge = new ArrayList<>();

    private boolean anyFits;

    WorkQueueResolver(QueueParts queue, Requests requests, Reporter reporter) {
        this.queue = queue;
        this.requests = requests;
        this.reporter = reporter;
        marked = new MarkedWord(queue);
        this.transports = new TransportCheck(queue);
        checkRequests();
        declareCounters();
        PoolCheck.checkRings(queue, reporter);
        EntryDecl entry = queue.entry;
        if (entry != null) {
            checkForm(entry);
            requests.kinds().forEach(kind -> lower(entry, kind));
            if (accepted.isEmpty() && !requests.kinds().isEmpty()) {
                reporter.report(
                        QueueCode.INCOMPLETE_QUEUE,
                        reporter.keyword(entry),
                        "'" + queue.name + "' refuses every request");
            }
            // Such a request is only refused, so the queue is still of use if others fit.
            tooLarge.forEach(finding -> reporter.report(anyFits ? finding.withCode(QueueCode.KIND_REFUSED) : finding));
            List<BodyDraft> bodies = new ArrayList<>(accepted.values());
            Fillers.lower(queue, marked, reporter).ifPresent(body -> {
                bodies.add(body);
                filler = (EntryStmt.Write)
                        DraftStep.ofEntry(body.steps, queue.sites).getFirst();
            });
            held = marked.applies() ? marked.word() : HeldWord.check(bodies, reporter);
            findings.report(accepted.size(), reporter);
            if (!hasGaps) {
                transports.report(reporter.keyword(entry), reporter);
            }
        }
        publish = Blocks.publish(queue, reporter);
        actions = Blocks.actions(queue, reporter);
        flush = queue.flush == null ? null : flush(queue.flush);
    }

    private void checkRequests() {
        if (queue.ring().keptSges() != null
                && requests.kinds().stream().allMatch(kind -> Value.payload(kind) == null)) {
            reporter.report(
                    QueueCode.BAD_RING,
                    queue.ring().origin().name(),
                    "the ring has 'kept_sges', but '" + requests.name() + "' has no request with buffers");
        }
        for (Requests.Kind kind : requests.kinds()) {
            List<Variable> payloads = kind.operands().stream()
                    .filter(operand -> operand.type() instanceof ValueType.Payload)
                    .toList();
            if (payloads.size() > 1 && !areBytesAndBuffers(payloads)) {
                reporter.report(
                        QueueCode.UNSUPPORTED,
                        payloads.getLast().origin().name(),
                        "a request can have only one payload, or one 'Bytes' beside one 'Buffers'");
            }
            for (Variable operand : kind.operands()) {
                if (operand.type() instanceof ValueType.Kind) {
                    reporter.report(
                            QueueCode.UNSUPPORTED, operand.origin().name(), "an operand cannot be a kind of request");
                }
            }
        }
    }

    private void declareCounters() {
        queue.counterDeclarations.forEach((name, node) -> {
            BodyDraft body = new BodyDraft(reporter, Place.CONTEXT, queue, null);
            WorkQueue.Counter counter = Counters.declare(node, Env.start(body));
            Paths.finish(body, node);
            if (counter != null) {
                queue.counters.put(name, counter);
            }
        });
    }

    private static boolean areBytesAndBuffers(List<Variable> payloads) {
        List<ValueType> types = payloads.stream().map(Variable::type).toList();
        return types.size() == 2
                && types.contains(new ValueType.Payload(true, false))
                && types.contains(new ValueType.Payload(false, true));
    }

    private void checkForm(EntryDecl entry) {
        if (entry.getName() != null || entry.getCondition() != null) {
            reporter.report(
                    CoreCode.MISPLACED,
                    reporter.keyword(entry),
                    "only a completion queue's entry has a name, a layout and a 'when'");
        }
        if (queue.blank != null) {
            reporter.report(
                    CoreCode.MISPLACED,
                    reporter.keyword(queue.blank),
                    "only a completion queue's ring has a 'blank'",
                    "to give a record its first value, write 'blank NAME { ... }'");
        }
        Stream.<EObject>concat(Stream.ofNullable(queue.release), Stream.ofNullable(queue.extension))
                .forEach(part -> reporter.report(
                        CoreCode.MISPLACED, reporter.keyword(part), "this belongs in a completion queue"));
        if (queue.publish == null) {
            reporter.report(
                    QueueCode.INCOMPLETE_QUEUE,
                    queue.origin().name(),
                    "'" + queue.name + "' has no 'publish'",
                    "say how the device learns of new entries, or write 'publish {}' if it needs no store");
        }
    }

    private void lower(EntryDecl entry, Requests.Kind kind) {
        BodyDraft body = new BodyDraft(reporter, Place.ENTRY, queue, kind);
        Counters.advance(Statements.block(entry.getBody().getStatements(), Env.start(body)));

        OperandCheck operands = new OperandCheck(kind, reporter.keyword(entry));
        boolean possible = Paths.walk(body, entry, path -> {
            EntrySizes.check(body, queue, path);
            EntrySizes.checkDepth(body, queue.ring(), path).ifPresentOrElse(tooLarge::add, () -> anyFits = true);
            EntryOrder.checkCopies(body, path);
            PoolCheck.check(body, queue, path);
            if (marked.applies()) {
                marked.check(body, path, entry);
            }
            noteAccepted(kind, path.facts());
            noteSteps(path);
            transports.note(kind, path.facts());
            if (!body.hasGaps) {
                operands.check(
                        path,
                        (operand, finding) -> unused.computeIfAbsent(operand, key -> new KindFindings())
                                .add(finding, kind));
            }
        });
        if (!possible) {
            return;
        }
        EntryOrder.checkSizes(body);
        EntryOrder.checkPlace(body, queue.ring());
        if (!body.hasGaps) {
            EntryCheck.check(body, queue);
        }
        accepted.put(kind, body);
        body.held.forEach(finding -> findings.add(finding, kind));
        if (body.hasGaps) {
            hasGaps = true;
            reporter.markFailed();
        }
    }

    private void noteSteps(Paths.Path path) {
        for (DraftStep step : path.steps()) {
            if (step instanceof DraftStep.Emit emit
                    && emit.stmt()
                            instanceof
                            EntryStmt.Advance(String counter, Expr.Slice(Expr.Binary sum, int high, int low))) {
                queue.largestSteps.merge(counter, path.facts().of(sum.right()).max(), BigInteger::max);
            }
        }
    }

    private void noteAccepted(Requests.Kind kind, Facts facts) {
        for (Variable operand : kind.operands()) {
            Expr value = switch (Value.of(operand)) {
                case Scalar scalar -> scalar.expr();
                case Value.Payload payload -> payload.length();
                default -> Expr.FALSE;
            };
            if (value instanceof Expr.Input input) {
                queue.accepted.merge(input.name(), facts.of(input), Range::union);
            }
        }
    }

    private WorkQueue.@Nullable Flush flush(FlushDecl node) {
        BodyDraft body = new BodyDraft(reporter, Place.FLUSH, queue, null);
        Expr when =
                node.getCondition() == null ? Expr.TRUE : Expressions.condition(node.getCondition(), Env.start(body));
        Paths.finish(body, node);
        List<String> path = node.getError().getSegments();
        List<Span> spans = FieldNames.spans(node.getError(), reporter);
        if (path.size() != 2) {
            reporter.scope()
                    .inquiry()
                    .offer(path.getFirst(), "error table", reporter.scope().candidates(ErrorsDecl.class::isInstance));
            reporter.report(
                    CoreCode.TYPE_MISMATCH,
                    reporter.span(node.getError()),
                    "'flush' takes an error with its table, as in 'Status.FLUSHED'");
            return null;
        }
        ErrorTable table =
                reporter.scope().errors(path.getFirst(), spans.getFirst()).orElse(null);
        if (table == null) {
            reporter.unresolved(path.getFirst(), spans.getFirst(), ErrorsDecl.class);
            return null;
        }
        Members.select(new Value.EnumOf(table.codes()), path.getLast(), node, spans.getLast(), Env.start(body));
        if (!(table.status().result() instanceof ValueType.Named named
                && named.enumeration().builtIn()
                && named.enumeration().name().equals("WcStatus"))) {
            reporter.report(
                    QueueCode.UNSUPPORTED, spans.getFirst(), "'flush' needs an error table that maps to 'WcStatus'");
        }
        Enumeration.Member code = table.codes().member(path.getLast()).orElse(null);
        return code == null || when == null ? null : new WorkQueue.Flush(table, code, when);
    }

    /**
     * The checks that wait for the completion queues.
     *
     * @param kept the operands that the queue's completions read
     */
    void checkEnding(Set<String> kept) {
        QueueParts.Ending ending = queue.ending;
        boolean hasTail = queue.hasSetting("tail", "tail_count", "busy");
        if (ending == null && !hasTail) {
            reporter.report(
                    QueueCode.BAD_ENDS,
                    queue.origin().name(),
                    "nothing frees the slots of '" + queue.name + "'",
                    "end its requests in a completion queue"
                            + (queue.ring().isPool() ? "" : ", or give its ring a 'tail'"));
            return;
        }
        if (queue.flush != null
                && (ending == null
                        || ending.by().result == null
                        || !ending.by().result.isBuiltIn()
                        || !queue.allKindsHave("wr_id"))) {
            reporter.report(
                    QueueCode.UNSUPPORTED,
                    reporter.keyword(queue.flush),
                    "'flush' needs requests with a 'wr_id', and a completion queue that ends them and gives 'Wc'");
        }
        if (queue.flush != null
                && ending != null
                && (ending.mode() == CompletionStmt.Ends.Mode.TAGGED || ending.mode() == CompletionStmt.Ends.Mode.AT)) {
            reporter.report(
                    QueueCode.UNSUPPORTED,
                    reporter.keyword(queue.flush),
                    "a queue that is ended by tag or with 'at' cannot have a 'flush'");
        }
        if (ending != null && queue.ring().busy() != null) {
            reporter.report(
                    QueueCode.BAD_ENDS,
                    reporter.span(ending.node()),
                    "'busy' frees the slots of '" + queue.name + "', so nothing else can",
                    "leave out 'busy'; a held word can still hand each slot over");
        }
        checkTags(ending);
        PoolCheck.checkEnding(queue, reporter);
        Set<String> read = new HashSet<>(kept);
        if (flush != null) {
            read.add("wr_id");
            read.addAll(OperandCheck.inputs(flush.when(), Source.OPERAND));
        }
        unused.forEach((operand, each) -> {
            if (!read.contains(operand) && (queue.flush == null || flush != null)) {
                each.report(accepted.size(), reporter);
            }
        });
    }

    private void checkTags(QueueParts.@Nullable Ending ending) {
        boolean tagged = ending != null && ending.mode() == CompletionStmt.Ends.Mode.TAGGED;
        for (BodyDraft body : accepted.values()) {
            boolean writesTag = DraftStep.all(body.steps).stream()
                    .anyMatch(step -> step.reads(
                            part -> part instanceof Expr.RingValue value && value.property() == Property.TAG));
            if (ending != null && tagged && !writesTag && !hasGaps) {
                reporter.report(
                        QueueCode.BAD_ENDS,
                        reporter.span(ending.node()),
                        "requests are ended by their tags, but '%s' does not write '%s.tag' in each"
                                .formatted(queue.name, queue.ring().name()));
            } else if (!tagged && writesTag) {
                reporter.report(
                        QueueCode.BAD_ENDS,
                        queue.origin().name(),
                        "'" + queue.name + "' writes a tag, but no completion ends it with 'tagged'");
            }
        }
    }

    WorkQueue toModel(Context context, @Nullable Context serves) {
        List<WorkQueue.Entry> entries = accepted.entrySet().stream()
                .map(each -> new WorkQueue.Entry(each.getKey(), DraftStep.ofEntry(each.getValue().steps, queue.sites)))
                .toList();
        return new WorkQueue(
                queue.name,
                context,
                serves,
                requests,
                queue.ring(),
                List.copyOf(queue.rings.subList(1, queue.rings.size())),
                List.copyOf(queue.regions.values()),
                List.copyOf(queue.counters.values()),
                entries,
                held,
                filler,
                publish,
                actions,
                flush,
                queue.sites.build(),
                queue.origin());
    }
}
