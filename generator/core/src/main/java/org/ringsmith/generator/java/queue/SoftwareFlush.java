package org.ringsmith.generator.java.queue;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.lang.model.element.Modifier;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.WorkQueue;

/** The completions that a queue makes up, once its ring is dry, for work queues in error that their device leaves. */
final class SoftwareFlush {
    static final Expr.Input WR_ID = new Expr.Named(Expr.Source.ENDED_OPERAND, "wr_id", Range.U64);

    private static final List<String> MEMBERS = List.of("wr_id", "qp_num", "status", "vendor_err");

    private final QueueClass owner;
    private final List<Ledger> flushed;

    SoftwareFlush(QueueClass owner, Collection<Ledger> served) {
        this.owner = owner;
        this.flushed =
                served.stream().filter(ledger -> ledger.queue().flush() != null).toList();
    }

    boolean isNeeded() {
        return !flushed.isEmpty();
    }

    static boolean sets(String member) {
        return MEMBERS.contains(member);
    }

    /** A result's value in a made-up completion. */
    Code value(String member) {
        if (!sets(member)) {
            return Code.number(0);
        }
        boolean wide = member.equals("wr_id");
        String field = owner.reserve("flushed " + member, "flushed_" + member);
        return Code.atom(
                wide ? Type.LONG : Type.INT,
                "$L",
                owner.state(wide ? TypeName.LONG : TypeName.INT, field, "", Modifier.PRIVATE));
    }

    void addMethods() {
        if (!isNeeded()) {
            return;
        }
        owner.fixed(
                ParameterizedTypeName.get(ClassName.get(CopyOnWriteArrayList.class), Verbs.KEYED_QUEUE),
                "failed",
                () -> CodeBlock.of("new $T<>()", CopyOnWriteArrayList.class));
        owner.state(TypeName.BOOLEAN, "flushed", "Whether the current completion is made up.", Modifier.PRIVATE);
        owner.add(
                MethodSpec.methodBuilder("startFlush")
                        .addModifiers(Modifier.SYNCHRONIZED)
                        .addParameter(Verbs.KEYED_QUEUE, "any"),
                each(new Body(), "!queue.removed", "failed.addIfAbsent(queue);"));
        Body body =
                new Body().open("for (int i = 0; i < count; i++)").line("$T any = failed.get(i);", Verbs.KEYED_QUEUE);
        each(body, "nextFlushed(queue)", "return true;").close().line("return false;");
        owner.add(
                MethodSpec.methodBuilder("nextFlushed")
                        .addModifiers(Modifier.PRIVATE)
                        .returns(boolean.class)
                        .addParameter(int.class, "count"),
                body);
        flushed.forEach(this::addFlushOf);
    }

    private Body each(Body body, String condition, String statement) {
        flushed.forEach(ledger -> body.open(
                        "if (any instanceof $T queue && $L)", ledger.owner().className(), condition)
                .line(statement)
                .close());
        return body;
    }

    private void addFlushOf(Ledger ledger) {
        WorkQueue.Flush flush = Objects.requireNonNull(ledger.queue().flush());
        Expr status = Exprs.lookup(
                flush.table().status(), List.of(Exprs.literal(flush.code().value())));
        Ledger.View table = ledger.outside();
        Body body =
                new Body().line("long end = queue.published;").fence("acquire").open("while (queue.tail < end)");
        Code row = body.local("row", table.rowOfIndex(Code.atom(Type.LONG, "queue.tail")));
        if (ledger.has(Ledger.REPORTED)) {
            body.line("boolean reported = $L != 0;", table.cell(row, Ledger.REPORTED));
        }
        body.line("$L = $L;", value("wr_id"), table.cell(row, "wr_id"));
        body.local(
                "after",
                ledger.has(Ledger.AFTER) ? table.cell(row, Ledger.AFTER) : Code.atom(Type.LONG, "queue.tail + 1"));
        body.line("queue.flushing = true;").fence("release").line("queue.tail = after;");
        if (ledger.has(Ledger.REPORTED)) {
            body.open("if (!reported)").line("continue;").close();
        }
        body.line(
                "$L = $L;",
                value("qp_num"),
                table.field(ledger.owner().contextValue(ledger.queue().context().key()))
                        .asInt());
        body.line("$L = $L;", value("status"), owner.ofContext(status));
        body.line(
                "$L = $L;",
                value("vendor_err"),
                Code.number(flush.code().value()).asInt().commented(flush.code().name()));
        body.line("flushed = true;").line("return true;").close().line("return false;");
        owner.add(
                MethodSpec.methodBuilder("nextFlushed")
                        .addModifiers(Modifier.PRIVATE)
                        .returns(boolean.class)
                        .addParameter(ledger.owner().className(), "queue"),
                body);
    }
}
