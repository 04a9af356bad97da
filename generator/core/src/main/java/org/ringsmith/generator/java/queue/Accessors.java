package org.ringsmith.generator.java.queue;

import com.palantir.javapoet.MethodSpec;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Result;
import org.ringsmith.generator.java.JavaNames;
import org.ringsmith.generator.plan.queue.CompletionPlan;

/** The methods that decode the current completion on demand, and the bulk poll on top of them. */
final class Accessors {
    private static final List<String> WC_FLAGS = List.of("grh", "with_imm", "with_inv");

    private final QueueClass owner;
    private final Result result;
    private final CompletionPlan plan;
    private final SoftwareFlush flush;
    private final EntryWords current;
    private final ExprPrinter.Leaves ended;

    Accessors(
            QueueClass owner, CompletionPlan plan, SoftwareFlush flush, EntryWords current, ExprPrinter.Leaves ended) {
        this.owner = owner;
        this.result = ((CompletionQueue) owner.queue()).result();
        this.plan = plan;
        this.flush = flush;
        this.current = current;
        this.ended = ended;
    }

    void add() {
        for (Variable member : result.members()) {
            if (!result.builtIn() || !WC_FLAGS.contains(member.name())) {
                add(member);
            }
        }
        if (result.builtIn()) {
            addFlags();
            addPoll();
        }
    }

    private Expr value(String member) {
        return Objects.requireNonNull(plan.results().get(member));
    }

    private void add(Variable member) {
        String name = owner.methodName(member.name());
        MethodSpec.Builder method = result.builtIn()
                ? WorkQueueClass.override(name)
                : MethodSpec.methodBuilder(name)
                        .addModifiers(Modifier.PUBLIC)
                        .addJavadoc(
                                "Decodes a part of the current completion; it is zero where the description does not assign it.\n\n")
                        .addJavadoc("@return $L\n", JavaValues.describe(member.name(), member.type(), member.origin()));
        method.returns(owner.values().type(member.type()));
        Expr value = value(member.name());
        Body body = new Body();
        if (flush.isNeeded() && (!Exprs.is(value, 0) || SoftwareFlush.sets(member.name()))) {
            body.open("if (flushed)")
                    .line("return $L;", flush.value(member.name()))
                    .close();
        }
        ExprPrinter printer = current.printer(Stream.of(value), body, ended);
        if (member.type() instanceof ValueType.Bool) {
            owner.add(method, body.line("return $L;", printer.bool(value)));
        } else if (result.builtIn() && owner.values().enumClass(member.type()).isPresent()) {
            // The bulk form wants the code, without a trip through the enum.
            String code = owner.methodName(name + "Code");
            owner.add(
                    method,
                    new Body()
                            .line(
                                    "return $L;",
                                    owner.values().write(Code.atom(Type.INT, "$L()", code), member.type())));
            owner.add(
                    MethodSpec.methodBuilder(code)
                            .addModifiers(Modifier.PRIVATE)
                            .returns(int.class),
                    body.line("return $L;", printer.number(value).asInt()));
        } else {
            owner.add(method, body.line("return $L;", owner.values().write(printer.number(value), member.type())));
        }
    }

    private void addFlags() {
        Body body = new Body();
        if (flush.isNeeded()) {
            body.open("if (flushed)").line("return 0;").close();
        }
        ExprPrinter printer = current.printer(WC_FLAGS.stream().map(this::value), body, ended);
        body.line("int flags = 0;");
        WC_FLAGS.stream()
                .filter(flag -> !Exprs.is(value(flag), 0))
                .forEach(flag -> body.when(
                        printer.bool(value(flag)),
                        "flags |= $T.$L;",
                        Verbs.runtime("WcFlags"),
                        JavaNames.constantName(flag)));
        owner.add(WorkQueueClass.override(owner.methodName("flags")).returns(int.class), body.line("return flags;"));
    }

    private void addPoll() {
        Body body = new Body()
                .line("completions.clear();")
                .open("try")
                .open("while (completions.count() < completions.capacity() && next())")
                .line("$T wc = completions.add();", Verbs.runtime("Wc"))
                .line("wc.setOutcome(wrId(), qpNum(), statusCode(), vendorErr());")
                .line("wc.setDetails(opcodeCode(), byteLen(), flags(), imm(), invalidatedRkey(), timestamp());")
                .close()
                .reopen("catch ($T malformed)", Verbs.runtime("MalformedCompletionException"))
                .open("if (completions.count() == 0)")
                .line("publish();")
                .line("throw malformed;")
                .close()
                .comment("The good completions go out first; the next call meets this entry again.")
                .line("next--;")
                .close()
                .line("publish();")
                .line("return completions.count();");
        owner.add(
                WorkQueueClass.override("poll").returns(int.class).addParameter(Verbs.runtime("WcList"), "completions"),
                body);
    }
}
