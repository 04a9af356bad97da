package org.ringsmith.dsl.decode;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.ErrorTable;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Stmt;

/** One entry's bytes, and what the description makes of them. */
final class Entry {
    enum Verdict {
        ERROR,
        FLUSHED,
        /** A poll would refuse it. */
        MALFORMED,
        SUCCESS,
        UNWRITTEN,
        /** It has no verbs status. */
        OTHER
    }

    /** A device's code in one of its error tables. */
    record Code(ErrorTable table, long value) {}

    private static final String STATUS_TYPE = "WcStatus";

    private final Target target;
    private final byte[] bytes;
    private final Poll poll;
    private final Alternatives alternatives;
    private final List<Field> fields;

    Entry(Target target, byte[] bytes) {
        this.target = target;
        this.bytes = bytes;
        CompletionQueue queue = target.queue();
        List<CompletionStmt> body = queue == null ? List.of() : queue.body();
        poll = new Poll(bytes).run(body);
        Poll anyStatus = new Poll(bytes).whateverTheStatus().run(body);
        alternatives = new Alternatives(target.layout(), bytes, List.of(poll.pathsRead(), anyStatus.pathsRead()));
        fields =
                target.layout().fields().stream().filter(alternatives::mayApply).toList();
    }

    Target target() {
        return target;
    }

    byte[] bytes() {
        return bytes;
    }

    Poll poll() {
        return poll;
    }

    /** Those that may apply. */
    List<Field> fields() {
        return fields;
    }

    boolean isCertain(Field field) {
        return alternatives.isCertain(field);
    }

    Verdict verdict() {
        if (isUnwritten()) {
            return Verdict.UNWRITTEN;
        }
        return switch (status().orElse("")) {
            case "" -> poll.refused() ? Verdict.MALFORMED : Verdict.OTHER;
            case "success" -> poll.refused() ? Verdict.MALFORMED : Verdict.SUCCESS;
            case "wr_flush_err" -> Verdict.FLUSHED;
            default -> Verdict.ERROR;
        };
    }

    private boolean isUnwritten() {
        CompletionQueue queue = target.queue();
        if (queue == null) {
            return false;
        }
        Expr when = queue.when();
        if (when != null && new Poll(bytes).isFalse(when)) {
            return true;
        }
        byte[] blank = new byte[bytes.length];
        for (Stmt.Assignment assignment : queue.blank()) {
            BigInteger value = new Poll(blank).value(assignment.value());
            if (value != null) {
                assignment.field().store(blank, value);
            }
        }
        return Arrays.equals(bytes, blank);
    }

    /** Whether its owner bit is that of an even lap; null if the description or the entry does not tell. */
    @Nullable
    Boolean isOfEvenLap() {
        CompletionQueue queue = target.queue();
        Expr when = queue == null ? null : queue.when();
        if (when == null) {
            return null;
        }
        boolean even = !new Poll(bytes).onLap(true).isFalse(when);
        boolean odd = !new Poll(bytes).onLap(false).isFalse(when);
        return even == odd ? null : even;
    }

    /** The name of its verbs status. */
    Optional<String> status() {
        CompletionQueue queue = target.queue();
        if (queue == null) {
            return code().filter(code -> isStatus(code.table().status().result()))
                    .flatMap(code -> code.table().status().lookup(code.value()))
                    .map(Mapping.Value::name);
        }
        for (Variable member : queue.result().members()) {
            BigInteger value = poll.results().get(member.name());
            if (value != null && member.type() instanceof ValueType.Named named && isStatus(named)) {
                return Optional.of(named.enumeration()
                        .member(value.longValue())
                        .map(Enumeration.Member::name)
                        .orElse("unknown status " + Values.hex(value)));
            }
        }
        return Optional.empty();
    }

    static boolean isStatus(ValueType type) {
        return type instanceof ValueType.Named named
                && named.enumeration().builtIn()
                && named.enumeration().name().equals(STATUS_TYPE);
    }

    /** The code that a poll looks up; outside a queue, that of the first field that holds one. */
    Optional<Code> code() {
        for (Poll.Call call : poll.calls()) {
            Optional<ErrorTable> table = table(call.mapping().name());
            if (table.isPresent()) {
                return Optional.of(new Code(table.get(), call.firstKey()));
            }
        }
        for (Field field : target.queue() == null ? fields : List.<Field>of()) {
            Enumeration type = field.type();
            if (type != null
                    && field.isScalar()
                    && isCertain(field)
                    && table(type.name()).isPresent()) {
                long value = Bits.raw(field, bytes).longValue();
                return table(type.name()).map(table -> new Code(table, value));
            }
        }
        return Optional.empty();
    }

    private Optional<ErrorTable> table(String name) {
        return target.device().errors().stream()
                .filter(table -> table.name().equals(name))
                .findFirst();
    }

    /** Whether nothing in it is at odds with the description. */
    boolean isPlausible() {
        return verdict() != Verdict.MALFORMED
                && ReservedBits.of(this).isEmpty()
                && fields.stream().noneMatch(field -> isCertain(field) && Values.isUnexpected(field, bytes));
    }
}
