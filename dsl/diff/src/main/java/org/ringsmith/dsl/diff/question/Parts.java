package org.ringsmith.dsl.diff.question;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.diff.match.Alike;
import org.ringsmith.dsl.diff.match.DeviceMatch;
import org.ringsmith.dsl.diff.match.Pairing;
import org.ringsmith.dsl.diff.match.QueueMatch;
import org.ringsmith.dsl.diff.question.Part.Stage;
import org.ringsmith.dsl.diff.report.ChangeKind;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.Action;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.PublishStmt;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.Region;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.dsl.run.CreationRule;

/** Lists the parts of a queue that have changed. */
public final class Parts {
    private static final Pairing<Variable> NO_ARGUMENTS = Pairing.ofVariables(List.of(), List.of());

    private final DeviceMatch device;
    private final QueueMatch queue;
    private final View view;
    private final List<Part> parts = new ArrayList<>();
    private final boolean isSetUpAlike;

    private Parts(DeviceMatch device, QueueMatch queue, View view) {
        this.device = device;
        this.queue = queue;
        this.view = view;
        isSetUpAlike = Alike.equal(
                        queue.before.context().values(), queue.after.context().values())
                && Alike.equal(queue.before.rings(), queue.after.rings())
                && Alike.equal(queue.results.before(), queue.results.after());
    }

    public static List<Part> of(DeviceMatch device, QueueMatch queue, View view) {
        Parts parts = new Parts(device, queue, view);
        parts.addCreation();
        if (queue.before instanceof WorkQueue old && queue.after instanceof WorkQueue now) {
            parts.addRequests(old, now);
        }
        if (queue.before instanceof CompletionQueue old && queue.after instanceof CompletionQueue now) {
            parts.addCompletions(old, now);
        }
        parts.addActions();
        parts.addBlanks();
        return parts.parts;
    }

    private void addCreation() {
        String context = queue.before.context().name();
        add(new Part(Stage.CREATION, context, "", NO_ARGUMENTS, contextRules(false), contextRules(true), null));
        add(new Part(Stage.CREATION, context, "", NO_ARGUMENTS, sizes(false), sizes(true), null));
        for (Pairing.Pair<Variable> value : queue.context.pairs()) {
            Expr old = queue.fallback(false, value.before().name());
            Expr now = queue.fallback(true, value.after().name());
            if (old != null && now != null) {
                String path = context + "." + value.before().name();
                add(new Part(
                        Stage.DEFAULT,
                        path,
                        "",
                        NO_ARGUMENTS,
                        Script.ofFact("default", old),
                        Script.ofFact("default", now),
                        null));
            }
        }
    }

    private Script contextRules(boolean isNew) {
        List<CreationRule> rules = ranges(isNew);
        rules.addAll(CreationRule.of(queue.side(isNew).context()));
        return new Script(rules, List.of(), List.of());
    }

    /** A queue that is new asks something of the context too. The others answer for their own rings. */
    private Script sizes(boolean isNew) {
        List<Script.Fact> facts = new ArrayList<>();
        BiConsumer<String, @Nullable Expr> note = (name, value) -> {
            if (value != null) {
                facts.add(new Script.Fact(name, value, ChangeKind.RING_CHANGED));
            }
        };
        for (Pairing.Pair<Ring> pair : queue.rings.pairs()) {
            String name = pair.before().name();
            Ring ring = pair.side(isNew);
            note.accept(name + ".depth", ring.depth());
            note.accept(name + ".slot_size", ring.slotSize());
            note.accept(
                    name + ".max_entries",
                    queue.before instanceof WorkQueue
                                    && (pair.before().maxEntries() != null
                                            || pair.after().maxEntries() != null)
                            ? Objects.requireNonNullElse(ring.maxEntries(), ring.depth())
                            : ring.maxEntries());
            note.accept(name + ".max_slots", ring.maxSlots());
            note.accept(name + ".max_batch", ring.maxBatch());
            note.accept(name + ".boundary", ring.boundary());
            note.accept(name + ".rings", ring.count());
            note.accept(name + ".entry_offset", ring.entryOffset());
            note.accept(name + ".kept_sges", Objects.requireNonNullElse(ring.keptSges(), Expr.FALSE));
        }
        for (Pairing.Pair<Region> pair : queue.regions.pairs()) {
            facts.add(new Script.Fact(
                    pair.before().name() + ".alternate",
                    Objects.requireNonNullElse(pair.side(isNew).half(), Expr.FALSE),
                    ChangeKind.REGION_CHANGED));
        }
        List<Queue> queues = Stream.concat(
                        Stream.of(queue.side(isNew)),
                        device.queues.added().stream().filter(added -> isNew))
                .toList();
        List<CreationRule> rules = ranges(isNew);
        rules.addAll(CreationRule.of(queues, queue.side(isNew)));
        return new Script(rules, List.of(), facts);
    }

    private List<CreationRule> ranges(boolean isNew) {
        List<CreationRule> rules = new ArrayList<>();
        for (Variable value : narrower(queue.context, isNew)) {
            rules.add(new CreationRule(
                    limit(value, Expr.Source.CONTEXT),
                    value.name() + " is outside " + value.type().range(),
                    value.origin().name()));
        }
        return rules;
    }

    /** In the literal view, a number whose range has changed takes the values of both, and each version refuses the other's. */
    private List<Variable> narrower(Pairing<Variable> variables, boolean isNew) {
        return variables.pairs().stream()
                .filter(pair -> view.isLiteral()
                        && pair.side(isNew).type() instanceof ValueType.Int(Range range)
                        && !range.contains(view.typeOf(pair).range()))
                .map(pair -> pair.side(isNew))
                .toList();
    }

    private static Expr limit(Variable variable, Expr.Source source) {
        return Exprs.within(
                new Expr.Named(source, variable.name(), Range.U64.union(Range.I64)),
                variable.type().range());
    }

    private void addRequests(WorkQueue old, WorkQueue now) {
        for (Pairing.Pair<WorkQueue.Entry> entry : queue.entries.pairs()) {
            Requests.Kind kind = entry.before().kind();
            Pairing<Variable> operands =
                    Pairing.ofVariables(kind.operands(), entry.after().kind().operands());
            add(new Part(
                    Stage.ENTRY,
                    path("entry"),
                    kind.name(),
                    operands,
                    entry(entry.before(), operands, false),
                    entry(entry.after(), operands, true),
                    null));
        }
        if (view.isLiteral()) {
            Script refusal = new Script(
                    List.of(new CreationRule(Expr.FALSE, "it takes no such request", Span.NONE)), List.of(), List.of());
            for (WorkQueue.Entry gone : queue.entries.removed()) {
                add(new Part(
                        Stage.ENTRY,
                        path("entry"),
                        gone.kind().name(),
                        unchanged(gone.kind().operands()),
                        Script.of(gone.body()),
                        refusal,
                        null));
            }
            for (WorkQueue.Entry added : queue.entries.added()) {
                add(new Part(
                        Stage.ENTRY,
                        path("entry"),
                        added.kind().name(),
                        unchanged(added.kind().operands()),
                        refusal,
                        Script.of(added.body()),
                        null));
            }
        }
        add(Stage.SETTING, "filler", NO_ARGUMENTS, filler(old), filler(now));
        for (Pairing.Pair<WorkQueue.Counter> counter : queue.counters.pairs()) {
            add(
                    Stage.SETTING,
                    counter.before().name(),
                    NO_ARGUMENTS,
                    Script.ofFact("start", counter.before().start()),
                    Script.ofFact("start", counter.after().start()));
        }
        WorkQueue.Flush oldFlush = old.flush();
        WorkQueue.Flush newFlush = now.flush();
        if (oldFlush != null && newFlush != null) {
            add(
                    Stage.SETTING,
                    "flush",
                    queue.operands,
                    Script.ofFact("when", oldFlush.when()),
                    Script.ofFact("when", newFlush.when()));
        }
        // Publish reads the size and the operands of the last entry, and so it is compared after each that can be
        // posted.
        for (Pairing.Pair<WorkQueue.Entry> entry : queue.entries.pairs()) {
            Pairing<Variable> operands = Pairing.ofVariables(
                    withOthers(entry.before().kind(), queue.operands.before()),
                    withOthers(entry.after().kind(), queue.operands.after()));
            add(new Part(
                    Stage.PUBLISH,
                    path("publish"),
                    entry.before().kind().name(),
                    operands,
                    Script.of(old.publish()),
                    Script.of(now.publish()),
                    entry));
        }
    }

    private Script entry(WorkQueue.Entry entry, Pairing<Variable> operands, boolean isNew) {
        Stream<EntryStmt> limits = narrower(operands, isNew).stream()
                .map(operand -> new Stmt.Require(limit(operand, Expr.Source.OPERAND)));
        // A kind that does not move a counter is compared with one that does.
        Stream<EntryStmt> unmoved = queue.counters.side(isNew).stream()
                .map(counter -> new EntryStmt.Advance(counter.name(), counter.value(false)));
        return Script.of(Stream.of(limits, unmoved, entry.body().stream())
                .flatMap(Function.identity())
                .toList());
    }

    private static List<Variable> withOthers(Requests.Kind kind, List<Variable> all) {
        Map<String, Variable> operands = new LinkedHashMap<>();
        Stream.concat(kind.operands().stream(), all.stream()).forEach(each -> operands.putIfAbsent(each.name(), each));
        return List.copyOf(operands.values());
    }

    private static Pairing<Variable> unchanged(List<Variable> variables) {
        return Pairing.ofVariables(variables, variables);
    }

    private void addCompletions(CompletionQueue old, CompletionQueue now) {
        add(Stage.SETTING, "entry", NO_ARGUMENTS, Script.ofFact("when", old.when()), Script.ofFact("when", now.when()));
        add(Stage.COMPLETION, "entry", NO_ARGUMENTS, Script.of(old.body()), Script.of(now.body()));
        add(Stage.SETTING, "release", NO_ARGUMENTS, release(old), release(now));
        add(Stage.SETTING, "extension", NO_ARGUMENTS, extension(old), extension(now));
        add(Stage.SETTING, "blank", NO_ARGUMENTS, blank(old), blank(now));
        add(Stage.PUBLISH, "publish", NO_ARGUMENTS, Script.of(old.publish()), Script.of(now.publish()));
    }

    private static Script blank(CompletionQueue queue) {
        return toSlot(queue, queue.entry(), queue.blank());
    }

    private static Script release(CompletionQueue queue) {
        return queue.release().isEmpty() ? Script.of(List.of()) : toSlot(queue, queue.entry(), queue.release());
    }

    private static Script filler(WorkQueue queue) {
        EntryStmt.Write filler = queue.filler();
        return filler == null ? Script.of(List.of()) : toSlot(queue, filler.layout(), filler.assignments());
    }

    private static Script toSlot(Queue queue, Layout layout, List<Stmt.Assignment> assignments) {
        Region slot = new Region(queue.ring().name(), Region.Kind.RECORD, layout, queue.origin());
        return Script.of(List.of(new PublishStmt.Store(slot, 0, layout.byteSize(), assignments)));
    }

    private static Script extension(CompletionQueue queue) {
        CompletionQueue.Extension extension = queue.extension();
        return extension == null
                ? Script.ofFact("if", Expr.FALSE)
                : new Script(
                        List.of(),
                        List.of(),
                        List.of(
                                new Script.Fact("if", extension.present()),
                                new Script.Fact(
                                        "when",
                                        Exprs.and(
                                                extension.present(),
                                                Objects.requireNonNullElse(extension.when(), Expr.TRUE)))));
    }

    private void addActions() {
        for (Pairing.Pair<Action> action : queue.actions.pairs()) {
            Action old = action.before();
            Action now = action.after();
            add(
                    Stage.ACTION,
                    old.name(),
                    Pairing.ofVariables(old.parameters(), now.parameters()),
                    Script.of(old.body()),
                    Script.of(now.body()));
        }
        if (view.isLiteral()) {
            Script nothing = Script.of(List.of());
            queue.actions
                    .removed()
                    .forEach(old ->
                            add(Stage.ACTION, old.name(), unchanged(old.parameters()), Script.of(old.body()), nothing));
            queue.actions
                    .added()
                    .forEach(now ->
                            add(Stage.ACTION, now.name(), unchanged(now.parameters()), nothing, Script.of(now.body())));
        }
    }

    /** A record that has no {@code blank} counts as zeros, as new memory holds them. */
    private void addBlanks() {
        for (Pairing.Pair<Region> region : queue.regions.pairs()) {
            Region old = region.before();
            Region now = region.after();
            if (old.blank() != null || now.blank() != null) {
                add(
                        Stage.SETTING,
                        old.name() + ".blank",
                        NO_ARGUMENTS,
                        Script.of(List.of(old.firstValue())),
                        Script.of(List.of(now.firstValue())));
            }
        }
    }

    private String path(String part) {
        return queue.before.name() + "." + part;
    }

    private void add(Stage stage, String name, Pairing<Variable> arguments, Script before, Script after) {
        add(new Part(stage, path(name), "", arguments, before, after, null));
    }

    private void add(Part part) {
        if (!isSetUpAlike
                || !Alike.equal(part.before(), part.after())
                || !Alike.equal(part.arguments().before(), part.arguments().after())) {
            parts.add(part);
        }
    }
}
