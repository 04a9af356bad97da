package org.ringsmith.dsl.show;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.FieldText;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Context;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.run.Valuation;

/** Works out a context's defaults, and makes the checks that creating a queue from it makes. */
final class Creation {
    private static final BigInteger LARGEST_RING = BigInteger.ONE.shiftLeft(32);

    private final Signature signature;
    private final RequestValues values;

    Creation(Signature signature, RequestValues values) {
        this.signature = signature;
        this.values = values;
    }

    /** If it fails, the values' last readings are those of the test that failed. */
    void check(Device device) {
        Context context = signature.queue.context();
        context.values().forEach(this::settle);
        for (Context.Rule rule : context.rules()) {
            begin();
            if (!values.holds(rule.condition())) {
                throw new RequestValues.Refused("it requires " + rule.text().replaceAll("\\s+", " "));
            }
        }
        Stream.<Queue>concat(device.queues().workQueues().stream(), device.queues().completionQueues().stream())
                .filter(queue -> queue.context().name().equals(context.name()))
                .forEach(queue -> Valuation.ringsOf(queue).forEach(ring -> check(queue, ring)));
    }

    private void settle(Context.Value value) {
        Setting setting = signature.context(value.name());
        Expr fallback = value.fallback();
        if (fallback != null && values.basis(setting) == Shown.Basis.DEFAULT) {
            begin();
            BigInteger number = values.takeDefault(setting, fallback);
            if (!value.type().range().contains(number)) {
                values.hints.addAll(
                        List.of(value.type().range().min(), value.type().range().max()));
                throw new RequestValues.Refused("the default of %s is %s, which does not fit %s"
                        .formatted(value.name(), number, FieldText.type(value.type())));
            }
        }
    }

    private void check(Queue queue, Ring ring) {
        begin();
        BigInteger depth = values.value(ring.depth());
        if (depth.signum() != 0 || ring.equals(queue.ring())) {
            requirePowerOfTwo(depth, "the depth of " + ring.name(), ring.depth());
        }
        begin();
        BigInteger slotSize = values.value(ring.slotSize());
        requirePowerOfTwo(slotSize, "the slot size of " + ring.name(), ring.slotSize());
        if (queue instanceof CompletionQueue completions
                && slotSize.longValue() < completions.entry().byteSize()) {
            throw new RequestValues.Refused("a slot of " + queue.name() + " cannot hold its entry");
        }
        if (queue.name().equals(signature.queue.name())
                && values.value(ring.depth()).multiply(slotSize).compareTo(LARGEST_RING) > 0) {
            throw new RequestValues.Refused(ring.name() + " would be larger than 4 GiB");
        }
    }

    private static void requirePowerOfTwo(BigInteger number, String what, Expr expr) {
        if (number.signum() <= 0 || number.bitCount() != 1) {
            throw new RequestValues.Refused("%s (%s) must be a power of two".formatted(what, ExprText.of(expr)));
        }
    }

    private void begin() {
        values.read.clear();
        values.hints.clear();
        values.advance();
    }
}
