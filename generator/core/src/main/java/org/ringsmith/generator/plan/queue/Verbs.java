package org.ringsmith.generator.plan.queue;

import java.util.List;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.WorkQueue;

/** What the generator knows of the verbs library. */
public final class Verbs {
    /** The bools of a send that travel in one number, each at its bit's place in this list. */
    public static final List<String> SEND_FLAGS = List.of("fence", "signaled", "solicited");

    /** The bools of a completion that travel in one number. */
    public static final List<String> WC_FLAGS = List.of("grh", "with_imm", "with_inv");

    /** The members of a completion that say where a datagram came from. */
    public static final List<String> WC_SOURCE = List.of("src_qp", "sl", "slid");

    private Verbs() {}

    public static boolean isSend(WorkQueue queue) {
        return queue.requests().builtIn() && queue.requests().name().equals("Send");
    }

    public static boolean isRecv(WorkQueue queue) {
        return queue.requests().builtIn() && queue.requests().name().equals("Recv");
    }

    /** The operands that the device adds to the verbs requests of this queue. */
    public static List<Variable> added(WorkQueue queue) {
        return queue.requests().kinds().stream()
                .flatMap(kind -> kind.added().stream())
                .distinct()
                .toList();
    }

    public static boolean takesDatagrams(WorkQueue queue) {
        return queue.entries().stream()
                .map(WorkQueue.Entry::kind)
                .anyMatch(kind -> kind.builtIn() && kind.families().contains("datagrams"));
    }
}
