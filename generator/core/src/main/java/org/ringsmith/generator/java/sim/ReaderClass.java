package org.ringsmith.generator.java.sim;

import static org.ringsmith.generator.ir.Basic.I64;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import org.ringsmith.dsl.model.Destination;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.Context;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Items;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.generator.NameScope;
import org.ringsmith.generator.ir.Sign;
import org.ringsmith.generator.ir.Type;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.java.names.JavaNames;
import org.ringsmith.generator.java.queue.Body;
import org.ringsmith.generator.java.queue.Identifiers;
import org.ringsmith.generator.java.queue.RuntimeTypes;
import org.ringsmith.generator.lower.value.Carriers;
import org.ringsmith.generator.lower.value.Values;
import org.ringsmith.generator.plan.queue.Batching;
import org.ringsmith.generator.plan.queue.EntryPlan;
import org.ringsmith.generator.plan.queue.Form;
import org.ringsmith.generator.plan.queue.FormBody;
import org.ringsmith.generator.plan.queue.Geometry;
import org.ringsmith.generator.plan.queue.Ledger;
import org.ringsmith.generator.plan.queue.Refusals;
import org.ringsmith.generator.plan.queue.Verbs;

/** The class that reads a work queue's requests as its device does. */
final class ReaderClass {
    private static final int MOST_FREE_BRANCHES = 8;

    private final Ledger ledger;
    private final WorkQueue queue;
    private final SideClass owner;
    private final List<Attempt> attempts = new ArrayList<>();
    private final Map<Ring, String> lanes = new LinkedHashMap<>();

    /** For each kind that an entry asks about, the field that is 1 if the last request was of it. */
    private final Map<String, String> followed = new LinkedHashMap<>();

    /** For each counter, the field that has its value after the last request. */
    private final Map<String, String> counted = new LinkedHashMap<>();

    /** A word that depends on `alone` has two forms, and a refusal makes the mirror choose the other. */
    private final boolean twice;

    private final boolean leavesRest;

    /** In a pool whose entries are found by their links, the field that keeps the last. */
    private Optional<String> lastLink = Optional.empty();

    /**
     * A method that tries one form of one kind.
     *
     * @param loops the parameters that are searched, each with its greatest value
     * @param mixed whether the kind has a header beside a list
     */
    private record Attempt(String method, Map<String, Val> loops, boolean mixed, Rehearsal.Subject subject) {}

    ReaderClass(Identifiers names, Ledger ledger) {
        this.ledger = ledger;
        this.queue = ledger.queue();
        this.owner = new SideClass(names, queue);
        this.twice = Batching.of(queue).heldVaries();
        this.leavesRest = queue.entries().stream()
                .flatMap(entry -> ExprTree.statements(entry.body()))
                .anyMatch(EntryStmt.LeaveRest.class::isInstance);
    }

    TypeSpec build(String name) throws NotInvertible {
        declare();
        if (queue.ring().isPool()) {
            lastLink = PoolSlots.addLocate(owner, queue, lanes);
        }
        Handover.add(owner, ledger, lanes);
        addDecode();

        Body last = owner.body();
        if (ledger.hasFillers()) {
            last.line(
                    "boundary($L);",
                    owner.state().ofContext(Objects.requireNonNull(queue.ring().boundary())));
        }
        last.line(
                "limits($L, $L);",
                owner.state().creating().number(ledger.mostSlots()),
                owner.state().creating().number(ledger.mostEntries()));
        if (attempts.stream().map(Attempt::subject).anyMatch(ReaderClass::showsAtomicLength)) {
            last.line("showsAtomicLength();");
        }
        keepCounters(last);
        for (Context.Value value : queue.context().values()) {
            Expr input = new Expr.Named(
                    Expr.Source.CONTEXT, value.name(), value.type().range());
            last.line(
                    "settings().set($S, $L);",
                    value.name(),
                    owner.state().creating().number(input));
        }
        return owner.build(
                TypeSpec.classBuilder(name)
                        .superclass(RuntimeTypes.device("RequestReader"))
                        .addJavadoc("Reads what is published on a {@link $T}.\n", owner.host()),
                owner.constructor(),
                owner.body()
                        .line("super($S, $L, $L);", queue.name(), key(), queue.flush() != null)
                        .line("$T scratch = mirrorRegions($T.regions(context));", RuntimeTypes.REGIONS, owner.host()),
                last);
    }

    private static boolean showsAtomicLength(Rehearsal.Subject tried) {
        return tried.kind().operands().stream()
                        .anyMatch(operand -> operand.name().equals("compare_add"))
                && tried.guess().showsLength();
    }

    private CodeBlock key() {
        Val key = owner.state().struct().key();
        return key.type() == I64 ? owner.format("$L", key) : owner.format("$T.toUnsignedLong($L)", Integer.class, key);
    }

    private void declare() {
        Batching.followed(queue).forEach(kind -> followed.put(kind, owner.counter("follows_" + kind)));
        queue.counters().forEach(counter -> counted.put(counter.name(), owner.counter("counter_" + counter.name())));
        owner.field(owner.host(), "mirror", CodeBlock.of("new $T(context, scratch)", owner.host()));
        for (Ring ring : queue.rings()) {
            CodeBlock lane = owner.format(
                    "lane($L, $L, $L, $L)",
                    owner.segment(ring),
                    ring.combining()
                            ? CodeBlock.of("this.mirror.$L()", owner.hostSeeker("staged_slots"))
                            : CodeBlock.of("scratch.segment($S)", ring.name()),
                    owner.state().ofContext(ring.slotSize()),
                    ring.maxSpan());
            lanes.put(ring, owner.field(RuntimeTypes.device("Lane"), ring.name() + "_lane", lane));
        }
    }

    private void addDecode() throws NotInvertible {
        for (WorkQueue.Entry entry : queue.entries()) {
            // Inline first: its header can also pass for a buffer of an absurd length.
            for (Form form : Form.of(entry.kind()).reversed()) {
                if (form != Form.ONE_BUFFER) {
                    addGuess(entry, form);
                }
            }
        }
        Rehearsal.run(
                queue,
                attempts.stream()
                        .sorted(Comparator.comparing(attempt -> !attempt.mixed()))
                        .map(Attempt::subject)
                        .toList());
        // So can a header before buffers. With only one of the two, a request is better read as a plainer kind.
        Body decode = owner.body();
        attempts.stream().filter(Attempt::mixed).forEach(attempt -> call(attempt, List.of("true"), decode));
        attempts.stream().filter(attempt -> !attempt.mixed()).forEach(attempt -> call(attempt, List.of(), decode));
        attempts.stream().filter(Attempt::mixed).forEach(attempt -> call(attempt, List.of("false"), decode));
        owner.add(SideClass.override("decode").returns(boolean.class), decode.line("return false;"));
    }

    private void call(Attempt attempt, List<String> more, Body decode) {
        attempt.loops()
                .forEach((variable, most) -> decode.open(
                        "for (long $1L = 0; $2L; $1L++)",
                        variable,
                        owner.java(I64, "$L", variable).with(Sign.LESS_EQUAL, most)));
        String arguments =
                Stream.concat(attempt.loops().keySet().stream(), more.stream()).collect(Collectors.joining(", "));
        decode.open("if ($L($L))", attempt.method(), arguments)
                .line("return true;")
                .close();
        attempt.loops().forEach((variable, most) -> decode.close());
    }

    private void addGuess(WorkQueue.Entry entry, Form form) throws NotInvertible {
        Requests.Kind kind = entry.kind();
        List<EntryStmt> statements = FormBody.of(entry, form).body();
        if (EntryPlan.of(queue, new FormBody(statements, Expr.TRUE)).alwaysRefuses()) {
            return;
        }
        long headers = kind.operands().stream().filter(ReaderClass::isHeader).count();
        long lists = kind.operands().stream().filter(ReaderClass::isList).count() - headers;
        if (lists > 1 || headers + (form == Form.INLINE ? 1 : 0) > 1) {
            throw new NotInvertible(kind.name() + " has more than one list");
        }
        Map<String, Val> operands = new LinkedHashMap<>();
        Guess guess = guess(kind, operands, false, statements);
        // A field may show an operand only in entries of certain lengths.
        boolean searched = guess.needsCount() || (guess.lost().isPresent() && operands.containsKey("#count"));
        guess = searched ? guess(kind, operands, true, statements) : guess;
        if (guess.lost().isPresent()) {
            throw new NotInvertible("no field of " + kind.name() + " shows "
                    + ExprText.of(guess.lost().get()));
        }
        if (guess.freeBranches() > MOST_FREE_BRANCHES) {
            throw new NotInvertible(kind.name() + " has too many branches that its bytes do not decide");
        }
        kind.operands().stream().filter(operand -> !isList(operand)).forEach(guess::standIn);
        String name = owner.methodName("try_" + kind.name() + (form == Form.INLINE ? "_inline" : ""));
        MethodSpec.Builder method =
                MethodSpec.methodBuilder(name).addModifiers(Modifier.PRIVATE).returns(boolean.class);
        Map<String, Val> loops = new LinkedHashMap<>();
        if (searched) {
            loops.put("count", longest(kind, statements));
        }
        if (guess.freeBranches() > 0) {
            loops.put("shape", Val.number((1L << guess.freeBranches()) - 1));
        }
        loops.keySet().forEach(variable -> method.addParameter(long.class, variable));
        boolean mixed = operands.containsKey("#header") && operands.containsKey("#count");
        if (mixed) {
            method.addParameter(boolean.class, "both");
        }

        Body body = owner.body().line("begin();");
        operands.values().stream()
                .filter(local -> !(searched && local.equals(operands.get("#count"))))
                .forEach(local -> body.line("long $L = 0;", local));
        body.add(guess.body());
        if (mixed) {
            body.open("if (both != ($L > 0 && count > 0))", local(operands, "#header"))
                    .line("return false;")
                    .close();
        }
        owner.add(method, confirm(kind, form, operands, body));
        attempts.add(new Attempt(name, loops, mixed, new Rehearsal.Subject(kind, form, statements, guess, searched)));
    }

    private static boolean isList(Variable operand) {
        return operand.type() instanceof ValueType.IntList || operand.type() instanceof ValueType.Payload;
    }

    private static boolean isHeader(Variable operand) {
        return operand.type() instanceof ValueType.Payload payload && !payload.mayBeBuffers();
    }

    private static Optional<Items> header(Requests.Kind kind) {
        return kind.operands().stream()
                .filter(ReaderClass::isHeader)
                .findFirst()
                .map(operand -> new Items.Bytes(operand.name()));
    }

    private Guess guess(
            Requests.Kind kind, Map<String, Val> operands, boolean countIsGiven, List<EntryStmt> statements) {
        NameScope locals = owner.locals();
        BiConsumer<String, String> declare =
                (key, wanted) -> operands.put(key, owner.java(I64, "$L", locals.claim(JavaNames.memberName(wanted))));
        List.of("shape", "count", "retry", "both").forEach(locals::claim);
        for (Variable operand : kind.operands()) {
            if (isHeader(operand)) {
                declare.accept("#header", operand.name() + "_length");
                continue;
            }
            if (isList(operand)) {
                operands.put("#count", owner.java(I64, "count"));
            }
            if (operand.type() instanceof ValueType.Payload) {
                declare.accept(operand.name() + ".length", "total_length");
            } else if (!isList(operand)) {
                declare.accept(operand.name(), operand.name().replace('.', '_'));
            }
        }
        if (ledger.isTagged()) {
            declare.accept("#tag", "tag");
        }
        if (queue.ring().order() == Ring.Order.LONGEST_FREE) {
            declare.accept("#link", "link");
        }
        return new Guess(owner, lanes, locals, operands, header(kind), countIsGiven, statements);
    }

    /** The most items that a request may have: what it requires, or else as many as its rings have bytes. */
    private Val longest(Requests.Kind kind, List<EntryStmt> statements) {
        Values values = owner.state().values(Values.Leaves.NONE);
        Expr bytes = queue.rings().stream()
                .map(ring -> Exprs.multiply(ring.slotSize(), Exprs.literal(ring.maxSpan())))
                .reduce(Expr.FALSE, Exprs::add);
        return values.number(values.simplify(Refusals.of(statements).stream()
                .flatMap(condition ->
                        condition instanceof Expr.Binary(Expr.Operator operator, Expr.Count count, Expr limit)
                                        && operator == Expr.Operator.LESS_EQUAL
                                        && count.items() instanceof Items.Operand list
                                        && !header(kind).equals(Optional.of(list))
                                        && Geometry.isOfContext(limit)
                                ? Stream.of(limit)
                                : Stream.empty())
                .findFirst()
                .orElse(bytes)));
    }

    private Body confirm(Requests.Kind kind, Form form, Map<String, Val> operands, Body body) {
        Stream.of("#count", "#header")
                .flatMap(name -> Stream.ofNullable(operands.get(name)))
                .forEach(length -> body.open("if ($1L < 0 || $1L > LONGEST_LIST)", length)
                        .line("return false;")
                        .close());
        CodeBlock arguments = arguments(kind, form, operands, body);
        Val tag = operands.getOrDefault("#tag", Val.number(0));
        if (twice) {
            body.open("for (int retry = 0; retry < 2; retry++)");
        }
        if (leavesRest) {
            body.line("prime();");
        }
        body.line("mirror.seek($L);", place(operands));
        if (twice) {
            body.open("if (retry == 1)")
                    .line("mirror.refuse($T.INVALID);", RuntimeTypes.POST)
                    .close();
        }
        body.open("if (mirror.$L($L) != $T.OK)", owner.hostMethod(kind, form), arguments, RuntimeTypes.POST)
                .line("return false;")
                .close();
        // A pool's side rings share its counter.
        List<String> counters = queue.ring().isPool()
                ? Collections.nCopies(lanes.size(), owner.hostCounters().getFirst())
                : owner.hostCounters();
        String ends = counters.stream().map(field -> "mirror." + field).collect(Collectors.joining(", "));
        CodeBlock.Builder found = owner.format("found($S, $L, $L)", kind.name(), form == Form.INLINE, tag).toBuilder();
        kind.operands().stream()
                .filter(operand -> !isList(operand))
                .forEach(operand -> found.add(owner.format(
                        "$Z.set($S, $L)", operand.name(), Objects.requireNonNull(operands.get(operand.name())))));
        counted.forEach((name, field) -> found.add(owner.format("$Z.set($S, this.$L)", name + ".next", field)));
        body.line("mirror.publish();").open("if (confirm($L))", ends);
        followed.forEach((name, field) -> body.line("this.$L = $L;", field, name.equals(kind.name()) ? 1 : 0));
        keepCounters(body);
        lastLink.ifPresent(field -> body.line("this.$L = $L;", field, local(operands, "#link")));
        body.line("$L;", found.build()).line("return true;").close();
        return (twice ? body.close() : body).line("return false;");
    }

    /** The arguments that move the mirror to where the request lies. */
    private CodeBlock place(Map<String, Val> operands) {
        List<CodeBlock> arguments = new ArrayList<>();
        if (queue.ring().isPool()) {
            arguments.add(CodeBlock.of("$1L.index(), $1L.slot()", lanes.get(queue.ring())));
        } else {
            lanes.values().forEach(lane -> arguments.add(CodeBlock.of("$L.index()", lane)));
        }
        Stream.ofNullable(operands.get("#tag")).forEach(tag -> arguments.add(owner.format("$L", tag)));
        Stream.ofNullable(operands.get("#link"))
                .forEach(link ->
                        arguments.add(owner.format("$L", owner.state().ring().slot(link))));
        followed.values().forEach(field -> arguments.add(CodeBlock.of("this.$L != 0", field)));
        counted.values().forEach(field -> arguments.add(CodeBlock.of("this.$L", field)));
        return CodeBlock.join(arguments, ", ");
    }

    private void keepCounters(Body body) {
        counted.forEach(
                (name, field) -> body.line("this.$L = this.mirror.$L();", field, owner.hostSeeker("counted_" + name)));
    }

    /** In the order of the parameters of the host's method. */
    private CodeBlock arguments(Requests.Kind kind, Form form, Map<String, Val> operands, Body body) {
        List<CodeBlock> arguments = new ArrayList<>();
        boolean flagsDone = false;
        for (Variable operand : kind.operands()) {
            if (Verbs.isSend(queue) && Verbs.SEND_FLAGS.contains(operand.name())) {
                if (!flagsDone) {
                    Val flags = Verbs.SEND_FLAGS.stream()
                            .map(flag -> local(operands, flag).shiftedLeft(Verbs.SEND_FLAGS.indexOf(flag)))
                            .reduce((all, flag) -> all.with(Sign.OR, flag))
                            .orElseThrow();
                    arguments.add(owner.format("$L", flags.asInt()));
                }
                flagsDone = true;
            } else if (Destination.operandOf(operand.name()) != null) {
                if (Destination.memberOf(operand.name()).equals("qpn")) {
                    arguments.add(destination(operand, operands));
                }
            } else if (isHeader(operand)) {
                arguments.add(owner.format("inlineBytes($1L), 0, (int) $1L", local(operands, "#header")));
            } else if (operand.type() instanceof ValueType.IntList) {
                arguments.add(CodeBlock.of("numbers(count)"));
            } else if (kind.added().contains(operand)) {
                body.open("if (!setOperand(mirror, $S, $L))", operand.name(), local(operands, operand.name()))
                        .line("return false;")
                        .close();
            } else if (!isList(operand)) {
                Val argument = local(operands, operand.name()).as(Carriers.type(operand.type()));
                if (argument.type() instanceof Type.Named) {
                    body.open("if ($L == null)", argument).line("return false;").close();
                }
                arguments.add(owner.format("$L", argument));
            }
        }
        Form.payload(kind)
                .ifPresent(payload -> arguments.add(
                        form == Form.INLINE
                                ? CodeBlock.of("inlineBytes(count), 0, (int) count")
                                : owner.format("sges(count, $L)", local(operands, payload.name() + ".length"))));
        return CodeBlock.join(arguments, ",$W");
    }

    private static Val local(Map<String, Val> operands, String key) {
        return Objects.requireNonNull(operands.get(key));
    }

    private CodeBlock destination(Variable first, Map<String, Val> operands) {
        return Destination.parts(Objects.requireNonNull(Destination.operandOf(first.name())), first.origin()).stream()
                .map(part -> owner.format("$L", local(operands, part.name())))
                .collect(CodeBlock.joining(",$W", "destination(", ")"));
    }
}
