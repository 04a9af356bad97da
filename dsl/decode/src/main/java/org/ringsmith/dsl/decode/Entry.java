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
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Eval;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.dsl.model.queue.WorkQueue;

/** One entry's bytes, and what the description makes of them. */
final class Entry {
    enum Verdict {
        ERROR,
        FLUSHED,
        /** A poll would refuse it. */
        MALFORMED,
        /** Its rows may be damaged, so it gets no verdict. */
        DOUBTFUL,
        SUCCESS,
        /** A poll passes over it, and gives no result. */
        SKIPPED,
        UNWRITTEN,
        /** It has no verbs status. */
        OTHER
    }

    /** A device's code in one of its error tables. */
    record Code(ErrorTable table, long value) {}

    static final String FLUSH = "wr_flush_err";

    private static final String STATUS_TYPE = "WcStatus";

    private final Target target;
    private final byte[] bytes;
    private final byte @Nullable [] second;
    private final Poll poll;
    private final Poll anyStatus;
    private final Alternatives alternatives;
    private final List<Field> fields;

    Entry(Target target, byte[] bytes) {
        this(target, bytes, null);
    }

    /** {@code second} is its extension, if it has one and the dump holds that. */
    Entry(Target target, byte[] bytes, byte @Nullable [] second) {
        this.second = second;
        this.target = target;
        this.bytes = bytes;
        CompletionQueue queue = target.queue();
        List<CompletionStmt> body = queue == null ? List.of() : queue.body();
        poll = new Poll(bytes).withSecond(second).run(body);
        anyStatus = new Poll(bytes).withSecond(second).whateverTheStatus().run(body);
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

    byte @Nullable [] second() {
        return second;
    }

    /** Whether the next slot belongs to it; null if a context decides that. */
    @Nullable
    Boolean isExtended() {
        CompletionQueue queue = target.queue();
        CompletionQueue.Extension extension = queue == null ? null : queue.extension();
        if (extension == null || isUnwritten()) {
            return false;
        }
        BigInteger present = new Poll(bytes).value(extension.present());
        return present == null ? null : present.signum() != 0;
    }

    /** Whether its extension is not written yet, so that a poll would wait. */
    boolean awaitsSecond() {
        CompletionQueue queue = target.queue();
        CompletionQueue.Extension extension = queue == null ? null : queue.extension();
        return extension != null && isNewOnNoLap(extension.when());
    }

    private boolean isNewOnNoLap(@Nullable Expr when) {
        if (when == null) {
            return false;
        }
        Poll trial = new Poll(bytes).withSecond(second);
        return Poll.countsLaps(when)
                ? trial.isFalse(when)
                : trial.onLap(0).isFalse(when) && trial.onLap(1).isFalse(when);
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

    /** Whether the field is for a code of another queue's requests, holds none, and is not read. */
    boolean isIdle(Field field) {
        Poll.Ended ended = poll.ended();
        Enumeration codes = field.type();
        if (ended == null
                || codes == null
                || !field.isScalar()
                || (field.load(bytes).signum() != 0 && !Values.isUnexpected(field, bytes))
                || anyStatus.pathsRead().contains(field.path())) {
            return false;
        }
        List<String> writers = target.device().queues().workQueues().stream()
                .filter(queue -> queue.entries().stream()
                        .flatMap(entry -> ExprTree.statements(entry.body()))
                        .anyMatch(stmt -> stmt instanceof EntryStmt.Write write
                                && write.layout().fields().stream().anyMatch(own -> codes.equals(own.type()))))
                .map(WorkQueue::name)
                .toList();
        return !writers.isEmpty() && !writers.contains(ended.statement().queue());
    }

    Verdict verdict() {
        if (isUnwritten()) {
            return Verdict.UNWRITTEN;
        }
        if (poll.skipped()) {
            return Verdict.SKIPPED;
        }
        return switch (status().orElse("")) {
            case "" -> poll.refused() ? Verdict.MALFORMED : Verdict.OTHER;
            case "success" -> poll.refused() ? Verdict.MALFORMED : Verdict.SUCCESS;
            case FLUSH -> Verdict.FLUSHED;
            default -> Verdict.ERROR;
        };
    }

    private boolean isUnwritten() {
        CompletionQueue queue = target.queue();
        if (queue == null) {
            return false;
        }
        if (isNewOnNoLap(queue.when())) {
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

    /** What its owner bits say, which is alike for the entries of one lap; empty if they tell no lap. */
    List<BigInteger> lapMark() {
        CompletionQueue queue = target.queue();
        Expr when = queue == null ? null : queue.when();
        if (when == null) {
            return List.of();
        }
        if (Poll.countsLaps(when)) {
            return Refusals.fields(ExprTree.parts(when)).stream()
                    .map(field -> field.raw(bytes))
                    .toList();
        }
        boolean even = !new Poll(bytes).onLap(0).isFalse(when);
        boolean odd = !new Poll(bytes).onLap(1).isFalse(when);
        return even == odd ? List.of() : List.of(Eval.bit(odd));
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
                long value = field.raw(bytes).longValue();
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
        return !holdsNonsense() && ReservedBits.of(this).isEmpty();
    }

    /** Whether it has failed with a code of the description's. */
    boolean isKnownFailure() {
        return (verdict() == Verdict.ERROR || verdict() == Verdict.FLUSHED)
                && code().map(code -> code.table().codes().member(code.value()).isPresent())
                        .orElse(!holdsNonsense());
    }

    /** Whether a poll would refuse it, or a field holds a code that the description lacks. */
    boolean holdsNonsense() {
        return verdict() == Verdict.MALFORMED
                || fields.stream()
                        .anyMatch(field -> isCertain(field) && Values.isUnexpected(field, bytes) && !isIdle(field));
    }
}
