package org.ringsmith.dsl.diff.proof;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.diff.Diff;
import org.ringsmith.dsl.diff.logic.Budget;
import org.ringsmith.dsl.diff.logic.Solver;
import org.ringsmith.dsl.diff.logic.Term;
import org.ringsmith.dsl.diff.logic.Terms;
import org.ringsmith.dsl.diff.match.DeviceMatch;
import org.ringsmith.dsl.diff.match.Pairing;
import org.ringsmith.dsl.diff.match.QueueMatch;
import org.ringsmith.dsl.diff.question.Inputs;
import org.ringsmith.dsl.diff.question.Part;
import org.ringsmith.dsl.diff.question.Question;
import org.ringsmith.dsl.diff.question.Script;
import org.ringsmith.dsl.diff.question.Unknowns;
import org.ringsmith.dsl.diff.question.View;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.Ranges;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.dsl.model.queue.WorkQueue;

/** The solver as a second opinion on the range analysis: no value that is said to fit may have a counterexample. */
class RangeOpinionTest {
    private static final int EXPRESSIONS = Integer.getInteger("ranges.expressions", 400);
    private static final String SMALL = """
        device d {
          requests R { go(a: u8, b: 3..40, c: i8, d: bool) }
          layout E size 8 { a: u8  b: u8  c: u8  d: u8  reserved 4 }
          layout Bell size 4 { next: le32 }
          context C key n { n: u8 }
          queue Q of C takes R {
            ring { depth = 8  slot_size = 8  tail = bell.next }
            record bell: Bell
            entry { write E { a = a  b = b  c = c + 128  d = d ? 1 : 0 } }
            publish { write bell { next = ring.next } }
          }
        }""";

    private static List<Device> devices() throws IOException {
        List<Device> devices = new ArrayList<>();
        try (Stream<Path> files = Files.walk(Path.of(System.getProperty("ringsmith.root"), "examples/devices"), 2)) {
            for (Path file : files.filter(each -> each.toString().endsWith(".wqe"))
                    .sorted()
                    .toList()) {
                devices.addAll(Descriptions.ofText(Files.readString(file)).devices());
            }
        }
        return devices;
    }

    @Test
    void allThatTheExampleDevicesWriteAndGiveFits() throws IOException {
        List<String> misfits = new ArrayList<>();
        int asked = 0;
        for (Device device : devices()) {
            for (Queue queue : device.queues().all()) {
                for (Part part : partsOf(queue)) {
                    asked += check(device, queue, part, misfits);
                }
            }
        }

        assertThat(misfits).isEmpty();
        assertThat(asked)
                .as("values whose form alone does not show that they fit")
                .isGreaterThan(50);
    }

    private static List<Part> partsOf(Queue queue) {
        List<Part> parts = new ArrayList<>();
        queue.actions()
                .forEach(action ->
                        parts.add(part(Part.Stage.ACTION, action.name(), action.parameters(), action.body())));
        parts.add(part(
                Part.Stage.PUBLISH, "publish", QueueMatch.ofOne(queue).operands.before(), queue.publish()));
        switch (queue) {
            case WorkQueue work ->
                work.entries()
                        .forEach(entry -> parts.add(part(
                                Part.Stage.ENTRY,
                                entry.kind().name(),
                                entry.kind().operands(),
                                entry.body())));
            case CompletionQueue completions ->
                parts.add(part(Part.Stage.COMPLETION, "entry", List.of(), completions.body()));
        }
        return parts;
    }

    private static Part part(Part.Stage stage, String name, List<Variable> arguments, List<? extends Stmt> body) {
        return new Part(
                stage, name, "", Pairing.ofVariables(arguments, arguments), Script.of(body), Script.of(body), null);
    }

    private static Effects effects(Device device, Queue queue, Part part) {
        Question question = new Question(new DeviceMatch(device, device), QueueMatch.ofOne(queue), part, View.LITERAL);
        Unknowns unknowns = new Unknowns();
        Effects effects =
                new Effects(new Inputs(question, unknowns, false), new Tails(unknowns, new Solver(new Budget(0)), 1));
        effects.assumePremises();
        return effects;
    }

    private static int check(Device device, Queue queue, Part part, List<String> misfits) {
        Effects effects = effects(device, queue, part);
        effects.run(part.before());
        assumeAcceptedLengths(device, effects);
        Map<String, Term> claims = new LinkedHashMap<>();
        for (Output output : Stream.concat(effects.rings.values().stream(), Stream.of(effects.stores))
                .toList()) {
            for (Output.Piece piece : output.pieces.stream()
                    .filter(each -> each.written() != null)
                    .toList()) {
                piece.written()
                        .fields()
                        .forEach((path, value) -> claims.merge(
                                path, piece.when().and(value.isSet()).implies(fits(effects, value)), Term::and));
            }
        }
        // A code is looked up when it is given, and so needs no range.
        for (Variable member : QueueMatch.ofOne(queue).results.before().stream()
                .filter(each -> !(each.type() instanceof ValueType.Named))
                .toList()) {
            Effects.Value value = effects.valueOf(effects.results, member.name());
            claims.merge(
                    member.name(),
                    value.isSet().implies(value.number().within(member.type().range())),
                    Term::and);
        }
        claims.values().removeIf(Term::isTrue);
        Solver solver = new Solver(new Budget(Diff.DEFAULT_BUDGET));
        claims.forEach((name, claim) -> {
            if (!isProved(solver, effects, effects.formulas.refused.not().implies(claim))) {
                misfits.add(String.join(".", device.name(), queue.name(), part.path(), name));
            }
        });
        return claims.size();
    }

    /** The analysis knows that an ended request was accepted. So does the solver, for a length that it proves to have 32 bits. */
    private static void assumeAcceptedLengths(Device device, Effects effects) {
        Unknowns unknowns = effects.formulas.inputs.unknowns;
        for (Unknowns.Unknown input : unknowns.all()) {
            Matcher length =
                    Pattern.compile("(\\w+)\\.request\\.(\\w+)\\.length").matcher(input.name());
            if (length.matches()
                    && hasShortPayloads(device, device.queues().workQueue(length.group(1)), length.group(2))) {
                unknowns.assume(input.term().within(Range.U32));
            }
        }
    }

    private static boolean hasShortPayloads(Device device, WorkQueue queue, String payload) {
        return partsOf(queue).stream()
                .filter(part -> part.stage() == Part.Stage.ENTRY)
                .allMatch(part -> {
                    Effects posting = effects(device, queue, part);
                    posting.run(part.before());
                    return isProved(
                            new Solver(new Budget(Diff.DEFAULT_BUDGET)),
                            posting,
                            posting.formulas.refused.or(
                                    posting.formulas.lists.length(payload).within(Range.U32)));
                });
    }

    private static Term fits(Effects effects, Written.Value value) {
        Terms terms = effects.formulas.terms;
        Field field = value.field();
        return value.number()
                .within(field.range())
                .and(value.number()
                        .minus(terms.of(field.range().min()))
                        .modulo(terms.of(field.encoding().scale()))
                        .is(0));
    }

    private static boolean isProved(Solver solver, Effects effects, Term claim) {
        List<Term> conditions = new ArrayList<>(effects.formulas.inputs.unknowns.assumptions());
        conditions.add(claim.not());
        return solver.solve(conditions) == Solver.None.PROVED;
    }

    @Test
    void theRangeOfARandomExpressionHoldsAllItsValues() {
        Device device = Descriptions.ofText(SMALL).devices().getFirst();
        WorkQueue queue = device.queues().workQueues().getFirst();
        List<Variable> operands = queue.entries().getFirst().kind().operands();
        Random random = new Random(1);
        int tight = 0;
        for (int i = 0; i < EXPRESSIONS; i++) {
            Expr condition = condition(operands, 2, random);
            Expr expr = number(operands, 3, random);
            Range range = new Ranges(queue.rings()).assuming(condition).of(expr);
            Effects effects = effects(device, queue, part(Part.Stage.ENTRY, "go", operands, List.of()));
            Term premise = effects.formulas.holds(condition);
            Term value = effects.formulas.value(expr);
            Solver solver = new Solver(new Budget(Diff.DEFAULT_BUDGET));

            assertThat(isProved(solver, effects, premise.implies(value.within(range))))
                    .as("%s lies in %s if %s", ExprText.of(expr), range, ExprText.of(condition))
                    .isTrue();
            tight += isProved(solver, effects, premise.implies(value.below(effects.formulas.terms.of(range.max()))))
                    ? 0
                    : 1;
        }

        assertThat(tight)
                .as("ranges that would be refuted if they were one shorter")
                .isGreaterThan(EXPRESSIONS / 2);
    }

    private static Expr condition(List<Variable> operands, int depth, Random random) {
        if (depth > 0 && random.nextInt(3) == 0) {
            Expr both = Exprs.binary(
                    random.nextBoolean() ? Expr.Operator.AND : Expr.Operator.OR,
                    condition(operands, depth - 1, random),
                    condition(operands, depth - 1, random));
            return random.nextBoolean() ? both : Exprs.not(both);
        }
        List<Expr.Operator> comparisons =
                Stream.of(Expr.Operator.values()).filter(Exprs::isComparison).toList();
        return Exprs.binary(
                comparisons.get(random.nextInt(comparisons.size())),
                number(operands, random.nextInt(2), random),
                number(operands, 0, random));
    }

    private static Expr number(List<Variable> operands, int depth, Random random) {
        if (depth == 0) {
            Variable operand = operands.get(random.nextInt(operands.size()));
            return random.nextInt(3) == 0
                    ? Exprs.literal(random.nextInt(70) - 5L)
                    : new Expr.Named(
                            Expr.Source.OPERAND, operand.name(), operand.type().range());
        }
        Expr left = number(operands, random.nextInt(depth), random);
        Expr right = number(operands, random.nextInt(depth), random);
        List<Expr.Operator> arithmetic = List.copyOf(EnumSet.range(Expr.Operator.ADD, Expr.Operator.BIT_XOR));
        int choice = random.nextInt(arithmetic.size() + 3);
        if (choice >= arithmetic.size()) {
            int low = random.nextInt(6);
            return choice == arithmetic.size()
                    ? Exprs.slice(left, low + random.nextInt(8), low)
                    : Exprs.conditional(condition(operands, 1, random), left, right);
        }
        Expr.Operator operator = arithmetic.get(choice);
        return Exprs.isDivision(operator)
                ? Exprs.binary(
                        operator,
                        Exprs.binary(Expr.Operator.MAX, left, Exprs.literal(0)),
                        Exprs.binary(Expr.Operator.MAX, right, Exprs.literal(1)))
                : Exprs.binary(operator, left, right);
    }
}
