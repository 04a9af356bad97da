package org.ringsmith.generator.java.queue;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Ranges;
import org.ringsmith.generator.java.queue.Code.Binding;
import org.ringsmith.generator.plan.queue.CompletionPlan;
import org.ringsmith.generator.plan.queue.Simplifier;

/** The work queues that a completion queue serves: finding one by its key, and retiring its requests. */
final class Endings {
    private final QueueClass owner;
    private final CompletionQueue queue;
    private final CompletionPlan plan;
    private final Map<String, Ledger> all;
    private final Set<Ledger> served = new LinkedHashSet<>();
    private final Map<CompletionPlan.Retire, Set<Expr.Input>> shown = new HashMap<>();

    /** Tells each work queue's ledger what these completions read. */
    Endings(QueueClass owner, CompletionPlan plan, Map<String, Ledger> ledgers) {
        this.owner = owner;
        this.queue = (CompletionQueue) owner.queue();
        this.plan = plan;
        this.all = ledgers;
        if (plan.ending() != null) {
            survey(plan.ending(), plan.ranges());
        }
    }

    private void survey(CompletionPlan.Ending ending, Ranges ranges) {
        switch (ending) {
            case CompletionPlan.Choice choice -> {
                survey(choice.then(), ranges.assuming(choice.condition()));
                survey(choice.otherwise(), ranges.assuming(Exprs.not(choice.condition())));
            }
            case CompletionPlan.Retire retire -> {
                Set<Expr.Input> inResults =
                        ended(plan.results().values().stream().map(e -> Simplifier.simplify(e, ranges)));
                shown.computeIfAbsent(retire, unused -> new LinkedHashSet<>()).addAll(inResults);
                Ledger ledger = ledger(retire);
                served.add(ledger);
                List<Expr.Input> operands = Stream.concat(inResults.stream(), ended(retire.parts()).stream())
                        .filter(input -> input.source() == Expr.Source.ENDED_OPERAND)
                        .collect(Collectors.toCollection(ArrayList::new));
                if (ledger.queue().flush() != null) {
                    operands.add(SoftwareFlush.WR_ID);
                }
                ledger.endedBy(queue, retire.ends().mode(), operands);
            }
        }
    }

    private static Set<Expr.Input> ended(Stream<Expr> exprs) {
        return exprs.flatMap(ExprTree::parts)
                .filter(Endings::isEnded)
                .map(Expr.Input.class::cast)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    static boolean isEnded(Expr expr) {
        return expr instanceof Expr.Input input
                && (input.source() == Expr.Source.ENDED_OPERAND || input.source() == Expr.Source.ENDED_CONTEXT);
    }

    private Ledger ledger(CompletionPlan.Retire retire) {
        return Objects.requireNonNull(all.get(retire.ends().queue()));
    }

    Set<Ledger> served() {
        return served;
    }

    /** The field in which {@code next()} leaves something of the ended request for the accessors. */
    Code field(Expr.Input input) {
        String wanted = (input.source() == Expr.Source.ENDED_OPERAND ? "request_" : "queue_") + input.name();
        return Code.atom(
                Type.LONG,
                "$L",
                owner.state(TypeName.LONG, owner.reserve("ended " + wanted, wanted), "", Modifier.PRIVATE));
    }

    private String table(Ledger ledger) {
        ClassName type = ledger.owner().className();
        return owner.initialized(
                ArrayTypeName.of(type),
                owner.reserve("queues " + ledger.queue().name(), ledger.queue().name() + "s"),
                () -> CodeBlock.of("new $T[4]", type),
                Modifier.PRIVATE);
    }

    private String count(Ledger ledger) {
        String name =
                owner.reserve("count " + ledger.queue().name(), ledger.queue().name() + "_count");
        return owner.state(TypeName.INT, name, "", Modifier.PRIVATE);
    }

    void addAttach() {
        for (Ledger ledger : served) {
            owner.add(
                    MethodSpec.methodBuilder("attach")
                            .addModifiers(Modifier.SYNCHRONIZED)
                            .addParameter(ledger.owner().className(), "queue"),
                    new Body()
                            .line("$1L = $2T.add($1L, $3L, queue);", table(ledger), Verbs.KEYED_QUEUE, count(ledger))
                            .line("$L++;", count(ledger)));
        }
    }

    /** Takes the queues with the key {@code number} out of their tables. */
    void detach(Body body, String number) {
        for (Ledger ledger : served) {
            body.open(
                    "if ($T.find($L, $L) instanceof $T queue)",
                    Verbs.KEYED_QUEUE,
                    table(ledger),
                    number,
                    ledger.owner().className());
            body.line("$1L = $2T.without($1L, queue);", table(ledger), Verbs.KEYED_QUEUE)
                    .line("$L--;", count(ledger));
            body.line("queue.removed = true;");
            if (!ledger.isTagged()) {
                body.line("queue.capacity = 0;");
            }
            if (ledger.queue().flush() != null) {
                body.line("failed.remove(queue);");
            }
            body.close();
        }
    }

    /** Whether an entry can turn out to be one that polling passes over. */
    boolean maySkip() {
        return served.stream().anyMatch(ledger -> ledger.queue().flush() != null);
    }

    /** The conditions that choose between the endings. */
    static Stream<Expr> conditions(CompletionPlan.Ending ending) {
        return ending instanceof CompletionPlan.Choice choice
                ? Stream.concat(
                        Stream.of(choice.condition()),
                        Stream.concat(conditions(choice.then()), conditions(choice.otherwise())))
                : Stream.empty();
    }

    /** Prints the choice of an ending. Each is a method of its own, which keeps all small enough to be inlined. */
    void print(CompletionPlan.Ending ending, EntryWords current, ExprPrinter printer, Body body) {
        Ranges ranges = printer.ranges();
        switch (ending) {
            case CompletionPlan.Choice choice -> {
                body.open("if ($L)", printer.bool(choice.condition()));
                print(choice.then(), current, printer.knowing(ranges.assuming(choice.condition())), body);
                print(
                        choice.otherwise(),
                        current,
                        printer.knowing(ranges.assuming(Exprs.not(choice.condition()))),
                        body.otherwise());
                body.close();
            }
            case CompletionPlan.Retire retire ->
                body.line(maySkip() ? "return $L();" : "$L();", addMethod(retire, current, ranges));
        }
    }

    private String addMethod(CompletionPlan.Retire retire, EntryWords current, Ranges ranges) {
        Ledger ledger = ledger(retire);
        Body body = new Body();
        retire(
                retire,
                current.printer(retire.parts(), body, (expr, printer) -> ofRequest(expr, ledger))
                        .knowing(ranges),
                body);
        String name = owner.methodName("retire_from_" + ledger.queue().name());
        MethodSpec.Builder method = MethodSpec.methodBuilder(name).addModifiers(Modifier.PRIVATE);
        owner.addHelper(
                maySkip() ? method.returns(boolean.class) : method, maySkip() ? body.line("return true;") : body);
        return name;
    }

    private static @Nullable Code ofRequest(Expr expr, Ledger ledger) {
        if (!(expr instanceof Expr.Input input && isEnded(input))) {
            return null;
        }
        Ledger.View table = ledger.outside();
        if (input.source() == Expr.Source.ENDED_OPERAND) {
            return ledger.has(input.name()) ? table.cell(Code.atom(Type.INT, "row"), input.name()) : Code.number(0);
        }
        boolean has = ledger.queue().context().values().stream()
                .anyMatch(value -> value.name().equals(input.name()));
        return has ? table.field(ledger.owner().contextValue(input.name())) : Code.number(0);
    }

    private void retire(CompletionPlan.Retire retire, ExprPrinter printer, Body body) {
        Ledger ledger = ledger(retire);
        Ledger.View table = ledger.outside();
        body.line(
                "$T queue =$W$T.find($L, $L);",
                ledger.owner().className(),
                Verbs.KEYED_QUEUE,
                table(ledger),
                printer.number(retire.ends().key()).asInt());
        body.open("if (queue == null)")
                .line("throw malformed($S);", "no " + ledger.queue().name() + " here has its number")
                .close();
        if (ledger.queue().flush() != null) {
            body.comment("The software flush has reported its request already, or will.");
            body.open("if (queue.flushing)").line("return false;").close();
        }
        Code position = printer.number(retire.ends().position());
        boolean inAnyOrder = retire.ends().mode() == CompletionStmt.Ends.Mode.AT;
        if (ledger.isTagged()) {
            findByTag(ledger, position, body);
        } else {
            Code tail = Code.atom(Type.LONG, "queue.tail");
            Code first = body.local(
                    "first", retire.ends().mode() == CompletionStmt.Ends.Mode.OLDEST ? tail : reach(position, table));
            if (!ledger.columns().isEmpty()) {
                body.local("row", table.rowOfIndex(first));
            }
            body.local(
                    "after",
                    ledger.has(Ledger.AFTER) ? table.cell(Code.atom(Type.INT, "row"), Ledger.AFTER) : first.plus(1));
            notOutstanding(
                    body,
                    (ledger.has(Ledger.AFTER) ? "after <= first || " : "")
                            + "after > queue.published"
                            + (inAnyOrder ? " || " + earlyEnds(ledger) + ".has(first)" : ""));
        }
        retire.checks().forEach(check -> NextMethod.refuseUnless(check, printer, body));
        for (Expr.Input input : Objects.requireNonNull(shown.get(retire))) {
            body.line("$L = $L;", field(input), printer.number(input));
        }
        if (ledger.isTagged()) {
            freeTag(ledger, retire.tail(), printer, body);
        } else if (inAnyOrder) {
            body.line("long freed = $L.end(first, after, queue.tail);", earlyEnds(ledger));
            body.fence("release").line("queue.tail = freed;");
        } else {
            body.fence("release").line("queue.tail = after;");
        }
    }

    private static String earlyEnds(Ledger ledger) {
        QueueClass work = ledger.owner();
        ClassName type = Verbs.support("EarlyEnds");
        return "queue."
                + work.initialized(
                        type,
                        work.reserve("early ends", "early_ends"),
                        () -> CodeBlock.of(
                                "new $T($L)",
                                type,
                                work.ofContext(ledger.queue().ring().depth()).text()),
                        Modifier.FINAL);
    }

    /** The first index from the tail on that lies in that slot. */
    private static Code reach(Code slot, Ledger.View table) {
        Code tail = Code.atom(Type.LONG, "queue.tail");
        return tail.operate(
                "+", Binding.SUM, slot.operate("-", Binding.SUM, tail).operate("&", Binding.BITS, table.mask()));
    }

    private static void notOutstanding(Body body, String condition) {
        body.open("if ($L)", condition)
                .line("throw malformed($S);", "it names no outstanding request")
                .close();
    }

    private static void findByTag(Ledger ledger, Code position, Body body) {
        Ledger.View table = ledger.outside();
        Code tag = body.local("tag", position.asLong());
        notOutstanding(body, "(tag & ~" + table.mask().text() + ") != 0");
        body.local("after", table.cell(body.local("row", table.row(tag)), Ledger.AFTER));
        notOutstanding(body, "after == 0 || after > queue.published");
    }

    private static void freeTag(Ledger ledger, Expr reported, ExprPrinter printer, Body body) {
        Ledger.View table = ledger.outside();
        Code row = Code.atom(Type.INT, "row");
        Code oldest = Code.atom(
                Type.LONG,
                "$T.min(queue.tail + $L, queue.published)",
                Math.class,
                ledger.spansSlots() ? table.cell(row, Ledger.SPAN) : Code.number(1));
        if (reported.equals(CompletionPlan.NO_TAIL)) {
            body.local("freed", oldest);
        } else {
            Code slot = body.local("slot", printer.number(reported).asLong());
            boolean always = printer.ranges().of(reported).min().signum() >= 0;
            body.local(
                    "freed",
                    always
                            ? reach(slot, table)
                            : Code.of(Type.LONG, Binding.TERNARY, "slot < 0 ? $L : $L", oldest, reach(slot, table)));
            if (ledger.mayFillItsRing()) {
                body.comment("The device has read this request, so a full ring's tail has gone all the way round.");
                body.open("if (freed < after && freed + $L < queue.published)", table.mask())
                        .line("freed = queue.published;")
                        .close();
            }
            body.open("if (freed > queue.published)")
                    .line("throw malformed($S);", "its tail is past what was published")
                    .close();
        }
        body.line("$L = 0;", table.cell(row, Ledger.AFTER));
        body.line("queue.freeTags[(int) (queue.completed & $L)] = (int) tag;", table.mask());
        body.fence("release").line("queue.completed++;").line("queue.tail = freed;");
    }
}
