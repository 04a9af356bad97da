package org.ringsmith.dsl.resolve.queue.check;

import java.util.LinkedHashSet;
import java.util.Set;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.queue.Context;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.resolve.queue.parts.Facts;
import org.ringsmith.dsl.resolve.queue.parts.QueueParts;
import org.ringsmith.dsl.resolve.queue.parts.Reporter;

/** Checks that a send queue with datagrams refuses the verbs requests of the other sort of QP. */
public final class TransportCheck {
    /** The context value by which an application asks for a datagram QP. */
    private static final String SETTING = "datagram";

    private final QueueParts queue;
    private final Set<String> unchecked = new LinkedHashSet<>();
    private boolean takesDatagrams;

    public TransportCheck(QueueParts queue) {
        this.queue = queue;
    }

    /** Notes a path on which the kind is accepted. */
    public void note(Requests.Kind kind, Facts facts) {
        boolean isDatagram = kind.builtIn() && kind.families().contains("datagrams");
        takesDatagrams |= isDatagram;
        Context.Value value = queue.context.values.get(SETTING);
        Expr flag = value == null
                ? null
                : new Expr.Named(Expr.Source.CONTEXT, SETTING, value.type().range());
        if (kind.builtIn() && (flag == null || !(isDatagram ? facts.isTrue(flag) : facts.isFalse(flag)))) {
            unchecked.add(kind.name());
        }
    }

    public void report(Span entry, Reporter reporter) {
        if (!takesDatagrams || unchecked.isEmpty()) {
            return;
        }
        String rule = "write 'require has(to) == datagram'";
        if (queue.context.has(SETTING)) {
            reporter.report(
                    QueueCode.MIXED_TRANSPORTS,
                    entry,
                    "the wrong sort of QP can post " + Reporter.names(unchecked),
                    rule);
        } else {
            reporter.report(
                    QueueCode.MIXED_TRANSPORTS,
                    entry,
                    "'%s' takes datagrams, but '%s' has no value called 'datagram'"
                            .formatted(queue.name, queue.context.name),
                    "a datagram QP is asked for by that name; add 'datagram: bool = false', and " + rule);
        }
    }
}
