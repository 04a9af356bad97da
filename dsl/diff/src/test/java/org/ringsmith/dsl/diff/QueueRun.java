package org.ringsmith.dsl.diff;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.Eval;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.Region;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.dsl.run.CreationRule;
import org.ringsmith.dsl.run.Refused;
import org.ringsmith.dsl.show.Drawing;

/** All that a queue does with some inputs, as lines that can be compared. */
final class QueueRun {
    private final Device device;
    private final Queue queue;
    private final NamedValues.Source source;
    private final List<String> lines = new ArrayList<>();

    private QueueRun(Device device, Queue queue, NamedValues.Source source) {
        this.device = device;
        this.queue = queue;
        this.source = source;
    }

    /** Empty if the queue cannot be created. */
    static List<String> of(Device device, String queueName, NamedValues.Source source) {
        Queue queue = queue(device, queueName);
        QueueRun run = new QueueRun(device, queue, source);
        if (run.isCreated()) {
            run.runAll();
        }
        return run.lines;
    }

    static Queue queue(Device device, String name) {
        return device.queues().all().stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private boolean isCreated() {
        NamedValues values = new NamedValues(queue, source);
        try {
            queue.context()
                    .values()
                    .forEach(value -> values.get(value.name(), value.type().range()));
            return CreationRule.of(device.queues(), queue).stream().allMatch(rule -> values.holds(rule.condition()));
        } catch (Refused refused) {
            return false;
        }
    }

    private void runAll() {
        queue.context().values().forEach(value -> note("default " + value.name(), value.fallback()));
        for (Ring ring : queue.rings()) {
            Stream.of(ring.depth(), ring.slotSize(), ring.maxEntries(), ring.keptSges(), ring.entryOffset())
                    .forEach(size -> note(ring.name(), size));
        }
        for (Region region : queue.regions()) {
            note(region.name(), region.half());
            draw(region.name(), Map.of(), run -> run.execute(List.of(region.firstValue())));
        }
        queue.actions()
                .forEach(action ->
                        draw(action.name(), Map.of("in an action", BigInteger.ONE), run -> run.execute(action.body())));
        switch (queue) {
            case WorkQueue work -> {
                note("flush", work.flush() == null ? null : work.flush().when());
                work.entries()
                        .forEach(entry -> draw(entry.kind().name(), formsOf(entry.kind()), run -> {
                            run.post(entry.body());
                            run.execute(work.publish());
                        }));
            }
            case CompletionQueue completions -> {
                note("when", completions.when());
                Region slot = new Region(
                        "slot", Region.Kind.RECORD, completions.entry(), completions.blank(), null, queue.origin());
                draw("blank", Map.of(), run -> run.execute(List.of(slot.firstValue())));
                draw("publish", Map.of(), run -> run.execute(completions.publish()));
                if (completions.when() == null || new NamedValues(queue, source).holds(completions.when())) {
                    draw("entry", Map.of(), run -> run.execute(completions.body()));
                }
            }
        }
    }

    private static Map<String, BigInteger> formsOf(Requests.Kind kind) {
        Map<String, BigInteger> forms = new HashMap<>();
        for (Variable operand : kind.operands()) {
            if (operand.type() instanceof ValueType.Payload(boolean inline, boolean buffers) && inline != buffers) {
                forms.put(operand.name() + ".inline", Eval.bit(inline));
            }
        }
        return forms;
    }

    private void note(String what, Expr expr) {
        lines.add(what + " " + (expr == null ? "none" : new NamedValues(queue, source).value(expr)));
    }

    private void draw(String what, Map<String, BigInteger> fixed, Consumer<Drawing<NamedValues>> steps) {
        NamedValues values = new NamedValues(queue, source);
        values.fixed.putAll(fixed);
        Completing run = new Completing(values);
        try {
            steps.accept(run);
            values.results.values().removeIf(value -> value.signum() == 0);
            boolean fits = queue.rings().stream()
                    .allMatch(ring ->
                            !values.isMeasured() || values.span(ring).compareTo(values.value(ring.depth())) <= 0);
            lines.add(what + " "
                    + (fits
                            ? run.stores().stream()
                                            .map(store -> store.region() + "@" + store.offset() + "=" + store.hex())
                                            .toList()
                                    + " " + run.facts + values.results
                            : "refused"));
        } catch (Refused refused) {
            lines.add(what + " refused");
        }
    }

    private final class Completing extends Drawing<NamedValues> {
        final List<Object> facts = new ArrayList<>();

        Completing(NamedValues values) {
            super(values);
        }

        @Override
        protected void ends(CompletionStmt.Ends ends) {
            WorkQueue ended = device.queues().workQueue(ends.queue());
            BigInteger key = values.value(ends.key());
            values.ended = ended;
            if (ended.serves() == null) {
                values.fixed.put(ended.context().name() + "." + ended.context().key(), key);
            }
            BigInteger position = values.value(ends.position());
            if (ends.mode() == CompletionStmt.Ends.Mode.THROUGH || ends.mode() == CompletionStmt.Ends.Mode.AT) {
                NamedValues own = new NamedValues(
                        ended, (name, range) -> source.get(ended.context().name() + "." + name, range));
                if (own.value(ended.ring().depth()).bitCount() != 1) {
                    throw new Refused("there is no such queue");
                }
                position = position.mod(own.value(ended.ring().depth()));
            }
            facts.addAll(List.of(ends.queue(), ends.mode(), key, position));
        }

        @Override
        protected void deliver(CompletionStmt.Deliver deliver) {
            facts.addAll(List.of(deliver.from(), values.value(deliver.offset()), values.value(deliver.length())));
        }

        @Override
        protected void setTail(CompletionStmt.SetTail tail) {
            facts.add(values.value(tail.slot()));
        }

        @Override
        protected void setResult(CompletionStmt.SetResult result) {
            values.results.put(result.member(), values.value(result.value()));
        }
    }
}
