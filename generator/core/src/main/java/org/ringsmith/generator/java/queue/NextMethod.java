package org.ringsmith.generator.java.queue;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import java.util.BitSet;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.generator.plan.queue.CompletionPlan;
import org.ringsmith.generator.plan.queue.Simplifier;

/** The methods of a completion queue that move along its ring: {@code next()} and {@code remove}. */
final class NextMethod {
    private static final Code INDEX = Code.atom(Type.LONG, "index");
    private static final int LONGEST_RULE = 80;

    private final QueueClass owner;
    private final CompletionQueue queue;
    private final CompletionPlan plan;
    private final Endings endings;
    private final SoftwareFlush flush;
    private final RegionPrinter regions;

    NextMethod(QueueClass owner, CompletionPlan plan, Endings endings, SoftwareFlush flush, RegionPrinter regions) {
        this.owner = owner;
        this.queue = (CompletionQueue) owner.queue();
        this.plan = plan;
        this.endings = endings;
        this.flush = flush;
        this.regions = regions;
    }

    /** Adds {@code next()}, and returns the entry as it leaves it for the accessors. */
    EntryWords addNext() {
        Body body = new Body();
        if (flush.isNeeded()) {
            body.comment(
                    "Counted first, so that what the device wrote before a queue failed is seen before its flush.");
            body.line("int count = failed.size();");
        }
        if (queue.when() != null) {
            body.comment("The fence would make the compiler load and test the field again.");
            body.line("$1T $2L = this.$2L;", Verbs.MEMORY_SEGMENT, owner.segment(queue.ring()));
        }
        body.open("while (true)").line("long index = next;");
        EntryWords words = new EntryWords(owner, INDEX, body.local("at", offset()));
        requireReady(words, body, flush.isNeeded() ? "return nextFlushed(count);" : "return false;");
        CompletionPlan.Ending ending = plan.ending();
        EntryWords current = words.keep(
                Stream.of(
                                plan.checks().stream(),
                                plan.results().values().stream(),
                                ending == null ? Stream.<Expr>empty() : ending.parts())
                        .flatMap(exprs -> exprs),
                body);
        body.line("next = index + 1;");
        if (flush.isNeeded()) {
            body.line("flushed = false;");
        }
        if (plan.key() != null) {
            body.open(
                            "if (index < dropUntil && dropped.get($L))",
                            owner.slot(queue.ring(), INDEX).asInt())
                    .line("continue;")
                    .close();
        }
        if (endings.maySkip()) {
            body.open("if (accept())").line("return true;").close();
        } else {
            body.line("accept();").line("return true;");
        }
        owner.add(WorkQueueClass.override("next").returns(boolean.class), body.close());
        addAccept(current);
        return current;
    }

    private void addAccept(EntryWords current) {
        CompletionPlan.Ending ending = plan.ending();
        Body body = new Body();
        Stream<Expr> read =
                Stream.concat(plan.checks().stream(), ending == null ? Stream.empty() : Endings.conditions(ending));
        ExprPrinter printer = current.printer(read, body, (expr, self) -> null);
        plan.checks().forEach(check -> refuseUnless(check, printer, body));
        if (ending != null) {
            endings.print(ending, current, printer, body);
        }
        owner.addHelper(
                MethodSpec.methodBuilder("accept")
                        .addModifiers(Modifier.PRIVATE)
                        .addJavadoc("Checks the current entry, and only then frees the requests that it ends.\n")
                        .returns(endings.maySkip() ? TypeName.BOOLEAN : TypeName.VOID),
                body);
    }

    private Code offset() {
        return owner.offset(queue.ring(), owner.slot(queue.ring(), INDEX));
    }

    /** Leaves unless the entry at {@code index} is new. The fence also keeps a spinning caller from caching the word. */
    private void requireReady(EntryWords words, Body body, String leave) {
        Ring.Index head = queue.ring().deviceIndex();
        if (head != null) {
            owner.state(
                    TypeName.LONG, "available", "The index up to which entries are known to be new.", Modifier.PRIVATE);
            body.open("if (index == available)");
            body.line(
                    "available = index + (($L - index) & $L);",
                    regions.deviceIndex(head).atLeast(Code.Binding.SUM),
                    owner.mask(queue.ring()));
            body.fence("acquire")
                    .open("if (index == available)")
                    .line(leave)
                    .close()
                    .close();
        }
        if (queue.when() != null) {
            Expr ready = Simplifier.simplify(queue.when(), plan.ranges());
            words.loadFirst(ready, body);
            ExprPrinter printer = words.printer((expr, self) -> null);
            body.fence("acquire").when(printer.bool(Exprs.not(ready)), leave);
        }
    }

    static void refuseUnless(Expr condition, ExprPrinter printer, Body body) {
        String rule = ExprText.of(condition);
        String cause =
                rule.length() <= LONGEST_RULE ? "it breaks the rule " + rule : "the description rules out its codes";
        body.when(printer.bool(Exprs.not(condition)), "throw malformed($S);", cause);
    }

    void addRemove() {
        Expr key = plan.key();
        if (key == null) {
            return;
        }
        owner.fixed(ClassName.get(BitSet.class), "dropped", () -> CodeBlock.of("new $T()", BitSet.class));
        owner.state(
                TypeName.LONG,
                "dropUntil",
                "Before this index, {@code dropped} marks the slots of removed queues.",
                Modifier.PRIVATE);
        Body body = new Body();
        endings.detach(body, "number");
        body.open("for (long index = next; index <= next + $L; index++)", owner.mask(queue.ring()));
        EntryWords words = new EntryWords(owner, INDEX, body.local("at", offset()));
        ExprPrinter printer = words.printer((expr, self) -> null);
        requireReady(words, body, "break;");
        body.local("slot", owner.slot(queue.ring(), INDEX).asInt());
        body.line("boolean earlier = index < dropUntil && dropped.get(slot);");
        body.line(
                "dropped.set(slot, earlier || $L == number);",
                printer.number(key).asInt().atLeast(Code.Binding.SUM));
        body.line("dropUntil = $T.max(dropUntil, index + 1);", Math.class).close();

        MethodSpec.Builder method = queue.result().builtIn()
                ? WorkQueueClass.override("remove")
                : MethodSpec.methodBuilder("remove")
                        .addModifiers(Modifier.PUBLIC)
                        .addJavadoc("""
                        Takes a work queue off this queue, once the device has stopped it, and drops its completions
                        that are still in the ring. Call this from the thread that polls.

                        @param number the work queue's key
                        """);
        owner.add(method.addModifiers(Modifier.SYNCHRONIZED).addParameter(int.class, "number"), body);
    }
}
