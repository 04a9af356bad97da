package org.ringsmith.generator.c.queue;

import java.util.List;
import org.ringsmith.generator.c.CText;
import org.ringsmith.generator.ir.Field;
import org.ringsmith.generator.ir.Type;

/** Prints the functions that keep a completion queue's table of work queues: a cache of what the caller's own look-up gave. */
final class TablePrinter {
    private final QueueNames names;
    private final Field table;
    private final CText out;
    private final String queue;
    private final String self;

    TablePrinter(QueueNames names, Field table, CText out) {
        this.names = names;
        this.table = table;
        this.out = out;
        this.queue = names.type(table.type());
        this.self = names.type(names.holder(table)) + " *cq";
    }

    void print() {
        if (table.type() instanceof Type.SharedTable) {
            printShared();
        } else {
            printJoined();
        }
    }

    private String cached(String key) {
        return "cq->" + names.of(table) + "[" + key + " % RINGSMITH_CACHED_QUEUES]";
    }

    private CText openFind() {
        return out.function(
                "static RINGSMITH_INLINE",
                queue,
                names.helper(table, "find_in_%s"),
                List.of(self, QueueNames.key(table)));
    }

    private String ask() {
        return "cq->%1$s ? cq->%1$s(cq->owner, key) : NULL;".formatted(names.finder(table));
    }

    /** The last queue is tried first, since its address is at hand before the entry's key is. */
    private void printJoined() {
        String last = "cq->" + names.member(table, "last_of_%s");
        out.comment("The caller may know queues that complete elsewhere, which no entry here must reach.");
        openFind()
                .code(queue + "queue = " + last + ";")
                .line("")
                .when("ringsmith_likely(queue && queue->link.key == key)", "return queue;")
                .code("queue = " + cached("key") + ";")
                .open("if (ringsmith_unlikely(!queue || queue->link.key != key)) {")
                .code("queue = " + ask())
                .when("!queue || queue->link.key != key || queue->link.cq != cq", "return NULL;")
                .code(cached("key") + " = queue;")
                .close("}")
                .line(last + " = queue;")
                .line("return queue;")
                .end()
                .function("void", names.helper(table, "forget_in_%s"), List.of(self, queue + "queue"))
                .code(cached("queue->link.key") + " = NULL;")
                .line(last + " = NULL;")
                .line("queue->link.cq = NULL;")
                .end();
    }

    private void printShared() {
        openFind()
                .code("struct ringsmith_served *served = &" + cached("key") + ";")
                .line("")
                .open("if (ringsmith_unlikely(!served->queue || served->key != key)) {")
                .code("served->queue = " + ask())
                .line("served->key = key;")
                .close("}")
                .line("return (" + queue + ")served->queue;")
                .end()
                .function("void", names.helper(table, "forget_in_%s"), List.of(self, QueueNames.key(table)))
                .code(cached("key") + ".queue = NULL;")
                .end();
    }
}
