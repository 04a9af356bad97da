package org.ringsmith.dsl.show;

import java.math.BigInteger;
import java.util.List;
import java.util.function.Consumer;
import org.ringsmith.dsl.model.FieldText;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.queue.Context;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.run.CreationRule;
import org.ringsmith.dsl.run.Refused;

/** Works out a context's defaults, and makes the checks that creating a queue from it makes. */
final class Creation {

    private final Signature signature;
    private final RequestValues values;
    private final Consumer<Span> arrival;

    /** {@code arrival} is told where each test stands. */
    Creation(Signature signature, RequestValues values, Consumer<Span> arrival) {
        this.arrival = arrival;
        this.signature = signature;
        this.values = values;
    }

    /** If it fails, the values' last readings are those of the test that failed. */
    void check(Device device) {
        signature.queue.context().values().forEach(this::settle);
        for (CreationRule rule : CreationRule.of(device.queues(), signature.queue)) {
            begin(rule.source());
            if (!values.holds(rule.condition())) {
                throw new Refused(rule.failure());
            }
        }
    }

    private void settle(Context.Value value) {
        Setting setting = signature.context(value.name());
        Expr fallback = value.fallback();
        if (fallback != null && values.basis(setting) == Shown.Basis.DEFAULT) {
            begin(value.origin().name());
            BigInteger number = values.takeDefault(setting, fallback);
            if (!value.type().range().contains(number)) {
                values.hints.addAll(
                        List.of(value.type().range().min(), value.type().range().max()));
                throw new Refused("the default of %s is %s, which does not fit %s"
                        .formatted(value.name(), number, FieldText.type(value.type())));
            }
        }
    }

    private void begin(Span source) {
        values.read.clear();
        arrival.accept(source);
        values.advance();
    }
}
