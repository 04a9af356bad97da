package org.ringsmith.generator.java.queue;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Property;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.generator.NameScope;
import org.ringsmith.generator.java.JavaNames;
import org.ringsmith.generator.java.queue.Code.Binding;
import org.ringsmith.generator.plan.queue.EntryPlan;
import org.ringsmith.generator.plan.queue.Form;
import org.ringsmith.generator.plan.queue.FormBody;
import org.ringsmith.generator.plan.queue.Geometry;
import org.ringsmith.generator.plan.queue.Simplifier;

/** The straight-line method that appends one form of one kind of request. */
final class RequestMethod {
    /**
     * HotSpot inlines no method of more than 325 bytes. With the few lines that follow the stores, this many names and
     * numbers stay below that.
     */
    private static final int MOST_WORDS = 115;

    private final Ledger ledger;
    private final QueueClass owner;
    private final WorkQueue queue;
    private final Requests.Kind kind;
    private final Form form;
    private final String name;
    private final NameScope locals;
    private final Signature signature;
    private final Lists lists;
    private final Map<Expr, Code> known = new HashMap<>();
    private final ExprPrinter printer;
    private final Body body = new Body();

    RequestMethod(Ledger ledger, Requests.Kind kind, Form form, String name) {
        this.ledger = ledger;
        this.owner = ledger.owner();
        this.queue = ledger.queue();
        this.kind = kind;
        this.form = form;
        this.name = name;
        this.locals = owner.locals();
        this.signature = new Signature(owner, locals, kind, form);
        this.lists = new Lists(owner, signature, locals);
        this.printer = owner.printer(this::leaf);
    }

    void addUnsupported() {
        owner.add(header(), body.line("return $L;", refusal("UNSUPPORTED")));
    }

    void add(WorkQueue.Entry entry) {
        FormBody specialized = FormBody.of(entry, form).rewrite(signature::unpack);
        EntryPlan plan = EntryPlan.of(queue, specialized);
        Expr guard = printer.simplify(plan.guard());
        if (!Exprs.is(guard, 1)) {
            body.when(printer.bool(Exprs.not(guard)), "return $L;", asList());
        }
        if (plan.alwaysRefuses()) {
            owner.add(header(), body.line("return $L;", refusal("INVALID")));
            return;
        }
        signature.checkRanges(body, kind, form, refusal("INVALID"));
        sumLengths(specialized.body());
        Code index = body.local(locals.claim("index"), Code.atom(Type.LONG, "next"));
        known.put(value(Property.INDEX), index);
        if (ledger.isTagged() && (plan.decidesBy(value(Property.TAG)) || filtersByTag(specialized.body()))) {
            refuseUnlessOk(locals.claim("free"), CodeBlock.of("makeRoom(1)"));
            takeTag();
        }
        lists.filter(specialized.body(), printer, body);
        plan.checks().forEach(this::check);
        plan.extents().forEach(this::measure);
        Code span = printer.number(Simplifier.simplify(value(Property.SPAN), plan.ranges()));
        known.put(value(Property.NEXT), body.local(locals.claim("after"), index.operate("+", Binding.SUM, span)));
        plan.lateChecks().forEach(this::check);
        reserve(plan, span);
        Body row = remember(printer.knowing(plan.ranges()), span);
        Body stores = new Body();
        new StepPrinter(owner, stores, locals, printer.knowing(plan.ranges()), lists, known).print(plan);
        int words = Stream.of(body, row, stores)
                .mapToInt(part -> part.words().size())
                .sum();
        stores = form != Form.LIST && words > MOST_WORDS ? callOf(stores) : stores;
        // Filling the row first leaves more registers for the stores. But a copy can throw, and a tag must stay free.
        body.add(form == Form.INLINE && ledger.isTagged() ? stores.add(row) : row.add(stores));
        advance(plan);
        owner.add(header(), body.line("return $T.OK;", Verbs.POST));
    }

    private boolean filtersByTag(List<EntryStmt> statements) {
        return ExprTree.parts(statements)
                .filter(expr -> expr instanceof Expr.Count || expr instanceof Expr.Element)
                .anyMatch(list -> ExprTree.contains(list, value(Property.TAG)::equals));
    }

    /** Moves the stores to a method of their own. */
    private Body callOf(Body stores) {
        Set<String> used = Set.copyOf(stores.words());
        Map<String, TypeName> arguments = new LinkedHashMap<>();
        body.locals().forEach((local, type) -> arguments.put(local, type == Type.LONG ? TypeName.LONG : TypeName.INT));
        signature.parameters().forEach(parameter -> arguments.put(parameter.name(), parameter.type()));
        arguments.keySet().retainAll(used);
        String helper = owner.methodName("store_" + name);
        MethodSpec.Builder method = MethodSpec.methodBuilder(helper).addModifiers(Modifier.PRIVATE);
        arguments.forEach((argument, type) -> method.addParameter(type, argument));
        owner.addHelper(method, stores);
        return new Body().line("$L($L);", helper, String.join(", ", arguments.keySet()));
    }

    private MethodSpec.Builder header() {
        MethodSpec.Builder method =
                MethodSpec.methodBuilder(name).addModifiers(Modifier.PUBLIC).returns(int.class);
        signature.parameters().forEach(parameter -> method.addParameter(parameter.type(), parameter.name()));
        if (kind.builtIn() && queue.requests().builtIn()) {
            return method.addAnnotation(Override.class);
        }
        method.addJavadoc(QueueClass.javadoc(kind.origin(), "Appends a {@code " + kind.name() + "}."))
                .addJavadoc("\n");
        signature
                .parameters()
                .forEach(parameter -> method.addJavadoc("@param $L $L\n", parameter.name(), parameter.doc()));
        return method.addJavadoc("@return a {@link $T} code\n", Verbs.POST);
    }

    private CodeBlock refusal(String code) {
        return noted(CodeBlock.of("$T.$L", Verbs.POST, code));
    }

    private CodeBlock noted(CodeBlock code) {
        return WorkQueueClass.usesAlone(queue) ? CodeBlock.of("refuse($L)", code) : code;
    }

    /** The call that hands a lone buffer to the list form. */
    private CodeBlock asList() {
        List<String> arguments =
                signature.parameters().stream().map(Signature.Parameter::name).toList();
        int buffer = arguments.size() - 3;
        return CodeBlock.of(
                "$L($L$L.clear().add($L))",
                name,
                arguments.subList(0, buffer).stream()
                        .map(argument -> argument + ", ")
                        .collect(Collectors.joining()),
                Lists.scratch(owner, "one_buffer"),
                String.join(", ", arguments.subList(buffer, arguments.size())));
    }

    private void sumLengths(List<EntryStmt> statements) {
        Stream.concat(
                        ExprTree.parts(statements),
                        ledger.operands().stream().map(this::kept).flatMap(ExprTree::parts))
                .filter(expr -> form == Form.LIST && isTotalLength(expr))
                .findFirst()
                .ifPresent(total -> known.put(
                        total,
                        body.local(
                                locals.claim("length"),
                                Code.atom(Type.LONG, "$L.totalLength()", signature.name("#sges")))));
    }

    private static boolean isTotalLength(Expr expr) {
        return expr instanceof Expr.PayloadLength;
    }

    private Expr value(Property property) {
        return Geometry.value(queue.ring(), property);
    }

    private void check(EntryPlan.Check check) {
        ExprPrinter here = printer.knowing(check.ranges());
        Runnable refuse = () -> body.when(here.bool(Exprs.not(check.condition())), "return $L;", refusal("INVALID"));
        EntryStmt.For loop = check.loop();
        if (loop == null) {
            refuse.run();
        } else {
            lists.forEach(loop.variable(), loop.items(), here, body, index -> refuse.run());
        }
    }

    private void measure(EntryPlan.Extent extent) {
        String prefix = extent.ring().equals(queue.ring()) ? "" : extent.ring().name() + "_";
        ExprPrinter here = printer.knowing(extent.ranges());
        Code size = named(prefix + "size", here.number(extent.size()), extent.size());
        known.put(Geometry.value(extent.ring(), Property.SIZE), size);
        known.put(
                Geometry.value(extent.ring(), Property.SPAN),
                named(prefix + "span", here.number(extent.span()), extent.span()));
    }

    private Code named(String wanted, Code code, Expr expr) {
        if (expr instanceof Expr.Literal || code.text().toString().matches("\\w+")) {
            return code;
        }
        Code local = body.local(locals.claim(JavaNames.memberName(wanted)), code);
        known.put(expr, local);
        return local;
    }

    private void reserve(EntryPlan plan, Code span) {
        String room = locals.claim("room");
        CodeBlock makeRoom = CodeBlock.of("makeRoom($L)", span.text());
        if (ledger.isTagged()) {
            // A tag comes from the polling thread, so the fence in makeRoom is always needed.
            refuseUnlessOk(locals.claim("free"), makeRoom);
        } else {
            body.open("if ($L - tail > capacity)", printer.number(value(Property.NEXT)));
            refuseUnlessOk(room, makeRoom).close();
        }
        for (EntryPlan.Extent side : sideExtents(plan)) {
            Code slots = printer.number(Geometry.value(side.ring(), Property.SPAN));
            body.open("if ($L != 0)", slots);
            refuseUnlessOk(
                            room,
                            CodeBlock.of(
                                    "$L.reserve($L, $L, $L, freed())",
                                    owner.name("room " + side.ring().name()),
                                    printer.number(value(Property.INDEX)).text(),
                                    owner.name("next " + side.ring().name()),
                                    slots.text()))
                    .close();
        }
        if (ledger.isTagged() && !known.containsKey(value(Property.TAG))) {
            takeTag();
        }
    }

    private void takeTag() {
        Code oldestFree = Code.atom(Type.INT, "freeTags[(int) (entries & $L)]", owner.mask(queue.ring()));
        known.put(value(Property.TAG), body.local(locals.claim("tag"), oldestFree));
    }

    private Body refuseUnlessOk(String room, CodeBlock call) {
        return body.line("int $L = $L;", room, call)
                .open("if ($L != $T.OK)", room, Verbs.POST)
                .line("return $L;", noted(CodeBlock.of("$L", room)))
                .close();
    }

    private static List<EntryPlan.Extent> sideExtents(EntryPlan plan) {
        return plan.extents().subList(1, plan.extents().size());
    }

    /** What a completion will read as that operand of this request. */
    private Expr kept(Expr.Input operand) {
        return Ledger.has(kind, operand) ? specialize(operand.from(Expr.Source.OPERAND)) : Expr.FALSE;
    }

    private Expr specialize(Expr expr) {
        return ExprTree.rewrite(FormBody.specialize(expr, kind, form), signature::unpack);
    }

    private Body remember(ExprPrinter here, Code span) {
        Body lines = new Body();
        if (ledger.columns().isEmpty()) {
            return lines;
        }
        Map<String, Code> cells = new LinkedHashMap<>();
        ledger.operands().forEach(operand -> cells.put(operand.name(), here.number(here.simplify(kept(operand)))));
        cells.put(Ledger.AFTER, here.number(value(Property.NEXT)));
        cells.put(Ledger.SPAN, span);
        cells.put(Ledger.ORDINAL, Code.atom(Type.LONG, "entries"));
        if (queue.flush() != null) {
            cells.put(
                    Ledger.REPORTED,
                    here.number(here.simplify(specialize(queue.flush().when()))));
        }
        Ledger.View table = ledger.inside();
        Code first = table.row(here.number(value(Property.TAG)));
        Code row = ledger.columns().size() == 1 ? first : lines.local(locals.claim("row"), first);
        ledger.columns()
                .forEach(column ->
                        lines.line("$L = $L;", table.cell(row, column), Objects.requireNonNull(cells.get(column))));
        return lines;
    }

    private void advance(EntryPlan plan) {
        for (EntryPlan.Extent side : sideExtents(plan)) {
            body.line(
                    "$L += $L;",
                    owner.name("next " + side.ring().name()),
                    printer.number(Geometry.value(side.ring(), Property.SPAN)));
        }
        if (ledger.countsEntries()) {
            body.line("entries++;");
        }
        if (WorkQueueClass.notesLast(ledger)) {
            body.line("last = $L;", printer.number(value(Property.INDEX)));
        }
        if (WorkQueueClass.notesLastSize(queue)) {
            body.line("lastSize = $L;", printer.number(value(Property.SIZE)));
        }
        body.line("next = $L;", printer.number(value(Property.NEXT)));
    }

    private @Nullable Code leaf(Expr expr, ExprPrinter here) {
        Code local = known.get(expr);
        if (local != null) {
            return local;
        }
        return switch (expr) {
            case Expr.Input input when input.source() == Expr.Source.OPERAND -> signature.operand(input.name());
            case Expr.Phase phase -> owner.phase(phase, here.number(value(Property.INDEX)));
            case Expr.RingValue value -> ringValue(value, here);
            default -> lists.leaf(expr, here);
        };
    }

    /** What is not in a local: a slot, or a value of a side ring. */
    private Code ringValue(Expr.RingValue value, ExprPrinter here) {
        Ring ring = Geometry.ring(queue, value.ring());
        Expr index = Geometry.value(ring, Property.INDEX);
        return switch (value.property()) {
            case INDEX ->
                Code.atom(Type.LONG, "$L", ring.equals(queue.ring()) ? "next" : owner.name("next " + ring.name()));
            case NEXT -> here.number(Exprs.add(index, Geometry.value(ring, Property.SPAN)));
            case SLOT, TAG -> owner.slot(ring, here.number(index));
            case SPAN, SIZE -> Code.number(0);
        };
    }
}
