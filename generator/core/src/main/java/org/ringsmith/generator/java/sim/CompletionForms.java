package org.ringsmith.generator.java.sim;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Literal;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.generator.plan.queue.CompletionPlan;
import org.ringsmith.generator.plan.queue.CompletionPlan.Delivery;
import org.ringsmith.generator.plan.queue.Refusals;
import org.ringsmith.generator.plan.queue.Rewrites;
import org.ringsmith.generator.plan.queue.Tables;

/**
 * Finds, for each combination of enums and bools that a completion can give, an entry that gives it: it tries the values
 * of each field that the description tests, until nothing is left to test.
 */
final class CompletionForms {
    static final Expr DATA_LENGTH = EntryNumbers.input("#data_length");

    private static final int MOST_TRIES = 20_000;
    private static final int MOST_FORMS = 1_000;

    /** In the place of a way to end requests. */
    private static final int UNENDED = -1;

    private static final int SKIPPED = -2;

    /** Where a trial's results start among its expressions. */
    private static final int RESULTS = 3;

    private final Device device;
    private final Newness newness;
    private final CompletionPlan plan;
    private final List<Variable> discrete;
    private final List<Variable> numeric;
    private final List<CompletionPlan.Retire> retires = new ArrayList<>();
    private final Map<List<Object>, Entry> found = new LinkedHashMap<>();
    private final Set<List<Object>> settled = new HashSet<>();
    private final Set<Expr> counts;
    private int tries;

    /**
     * An entry of the first lap.
     *
     * @param guard the contexts that it is for
     * @param queue the one whose request it ends, or empty
     * @param results the enums and bools; a literal wherever the entry decides one
     * @param image bit {@code n} is that of {@link Field#memoryBit}
     * @param codes its fields' values, for a comment
     * @param numbers the fields that are filled in for each completion
     * @param data where it brings its request's data, with what is left to test when it is written
     * @param extended whether it has a second slot
     * @param endsOldest whether it does not name its request
     * @param mayBeSilent whether it ends all requests up to its own, and some requests get no result from it
     */
    record Entry(
            Expr guard,
            String queue,
            List<Expr> results,
            BigInteger image,
            List<String> codes,
            List<Stmt.Assignment> numbers,
            @Nullable Delivery data,
            boolean extended,
            boolean endsOldest,
            boolean mayBeSilent) {}

    /**
     * The choices made so far, and the expressions under them: validity, ending, extension, the discrete results, the others, and
     * the length of the data.
     */
    private record Trial(
            @Nullable Delivery data,
            Expr guard,
            BigInteger image,
            BigInteger fixed,
            Map<Expr, Literal> chosen,
            List<Expr> exprs) {}

    CompletionForms(Device device, CompletionQueue queue, Newness newness, List<Variable> discrete)
            throws NotInvertible {
        this.device = device;
        this.newness = newness;
        this.plan =
                CompletionPlan.of(queue, part -> part instanceof Expr.FirstEnded ? Expr.TRUE : newness.inImage(part));
        this.discrete = discrete;
        this.numeric = queue.result().members().stream()
                .filter(member -> !discrete.contains(member))
                .toList();
        Expr valid = Exprs.and(
                plan.checks().stream().reduce(newness.onFirstLap(), Exprs::and),
                lateChecks(plan.ending(), check -> !Refusals.isLate(check)));
        List<Delivery> places = deliveries(plan.ending(), Expr.TRUE).toList();
        this.counts = places.stream().flatMap(place -> counts(place.length())).collect(Collectors.toSet());
        search(start(null, places.stream().map(place -> Exprs.not(place.when())).reduce(valid, Exprs::and)));
        for (Delivery place : places) {
            search(start(
                    place, Exprs.and(Exprs.and(place.when(), valid), lateChecks(plan.ending(), Refusals::isLate))));
        }
        if (found.isEmpty()) {
            throw new NotInvertible("no entry can be found that is well formed and names a given request");
        }
    }

    private Trial start(@Nullable Delivery data, Expr valid) {
        List<Expr> exprs = new ArrayList<>();
        exprs.add(valid);
        exprs.add(plan.ending() == null ? Exprs.literal(UNENDED) : numbered(plan.ending()));
        exprs.add(newness.isExtended());
        Stream.concat(discrete.stream(), numeric.stream())
                .forEach(member ->
                        exprs.add(Objects.requireNonNull(plan.results().get(member.name()))));
        exprs.add(data == null ? Expr.FALSE : data.length());
        return new Trial(data, Expr.TRUE, BigInteger.ZERO, BigInteger.ZERO, Map.of(), exprs);
    }

    /** Each with the whole of its condition, which includes the way to its ending. */
    private static Stream<Delivery> deliveries(CompletionPlan.@Nullable Ending ending, Expr path) {
        return switch (ending) {
            case null -> Stream.empty();
            case CompletionPlan.Unended unended -> Stream.empty();
            case CompletionPlan.Choice choice ->
                Stream.concat(
                        deliveries(choice.then(), Exprs.and(path, choice.condition())),
                        deliveries(choice.otherwise(), Exprs.and(path, Exprs.not(choice.condition()))));
            case CompletionPlan.Retire retire ->
                retire.deliveries().stream()
                        .map(each ->
                                new Delivery(Exprs.and(path, each.when()), each.from(), each.offset(), each.length()));
        };
    }

    /** The fields that a length is counted in. However narrow, they are no codes. */
    private static Stream<Expr> counts(Expr length) {
        return switch (length) {
            case Expr.Read read -> Stream.of(read);
            case Expr.Conditional choice -> Stream.concat(counts(choice.then()), counts(choice.otherwise()));
            case Expr.Lookup lookup -> Stream.empty();
            default -> ExprTree.children(length).stream().flatMap(CompletionForms::counts);
        };
    }

    private static Expr lateChecks(CompletionPlan.@Nullable Ending ending, Predicate<Expr> wanted) {
        return switch (ending) {
            case null -> Expr.TRUE;
            case CompletionPlan.Choice choice ->
                Exprs.conditional(
                        choice.condition(), lateChecks(choice.then(), wanted), lateChecks(choice.otherwise(), wanted));
            case CompletionPlan.Retire retire ->
                retire.checks().stream().filter(wanted).reduce(Expr.TRUE, Exprs::and);
            case CompletionPlan.Unended unended ->
                unended.checks().stream().filter(wanted).reduce(Expr.TRUE, Exprs::and);
        };
    }

    Collection<Entry> entries() {
        return found.values();
    }

    private Expr numbered(CompletionPlan.Ending ending) {
        return switch (ending) {
            case CompletionPlan.Choice choice ->
                Exprs.conditional(choice.condition(), numbered(choice.then()), numbered(choice.otherwise()));
            case CompletionPlan.Retire retire -> {
                retires.add(retire);
                Expr skips = Refusals.isLate(retire.skips()) ? Expr.FALSE : retire.skips();
                yield Exprs.conditional(skips, Exprs.literal(SKIPPED), Exprs.literal(retires.size() - 1L));
            }
            case CompletionPlan.Unended unended -> Exprs.literal(unended.skips() ? SKIPPED : UNENDED);
        };
    }

    private void search(Trial trial) throws NotInvertible {
        if (++tries > MOST_TRIES || found.size() > MOST_FORMS) {
            throw new NotInvertible("its entries have too many combinations of codes");
        }
        if (Exprs.is(trial.exprs().getFirst(), 0) || Exprs.is(trial.exprs().get(1), SKIPPED)) {
            return;
        }
        Optional<Expr> subject = IntStream.range(0, trial.exprs().size())
                .boxed()
                .flatMap(i -> tested(trial.exprs().get(i), i < RESULTS + discrete.size()))
                .filter(part -> !counts.contains(part))
                .findFirst()
                .or(() -> IntStream.concat(
                                IntStream.range(0, discrete.size())
                                        .filter(this::isEnum)
                                        .map(i -> RESULTS + i),
                                IntStream.range(1, RESULTS))
                        .boxed()
                        .flatMap(i -> ExprTree.parts(trial.exprs().get(i)))
                        // However wide it is, a field that chooses an enum, or what is ended, is a code.
                        .filter(part -> part instanceof Expr.Read(Field field)
                                && field.encoding().scale() == 1
                                && field.encoding().bias() == 0)
                        .findFirst());
        if (subject.isEmpty()) {
            keep(trial);
            return;
        }
        for (Literal value : candidates(subject.get(), trial.exprs())) {
            Trial further = choose(trial, subject.get(), value);
            if (further != null) {
                search(further);
            }
        }
    }

    private boolean isEnum(int discreteIndex) {
        return !(discrete.get(discreteIndex).type() instanceof ValueType.Bool);
    }

    /** The codes and flags that an expression tests, outermost first. */
    private static Stream<Expr> tested(Expr expr, boolean wholly) {
        if (wholly || expr instanceof Expr.Lookup) {
            return ExprTree.parts(expr).filter(part -> switch (part) {
                case Expr.Read(Field field) ->
                    (field.type() != null || field.bits() <= Byte.SIZE)
                            && field.encoding().equals(Field.Encoding.PLAIN);
                case Expr.Input input ->
                    input.source() == Expr.Source.CONTEXT && input.range().equals(Range.BIT);
                case Expr.Serves serves -> true;
                default -> false;
            });
        }
        return ExprTree.children(expr).stream()
                .flatMap(child -> tested(
                        child,
                        expr instanceof Expr.Conditional choice
                                && choice.condition().equals(child)));
    }

    /** The named values, those that it is compared with, one that is neither, and a negative one. */
    private Collection<Literal> candidates(Expr subject, List<Expr> exprs) {
        Stream<Literal> named = subject instanceof Expr.Read(Field field) && field.type() != null
                ? field.type().members().stream()
                        .map(member -> new Literal(Range.unsignedValue(member.value()), member.name()))
                : Stream.empty();
        Stream<Literal> compared = exprs.stream().flatMap(ExprTree::parts).flatMap(part -> switch (part) {
            case Expr.OneOf oneOf when oneOf.subject().equals(subject) -> oneOf.values().stream();
            case Expr.Binary(Expr.Operator operator, Expr left, Literal right)
            when left.equals(subject) -> Stream.of(right);
            case Expr.Lookup lookup
            when lookup.arguments().contains(subject) ->
                lookup.mapping().rows().stream()
                        .flatMap(row ->
                                Tables.keys(
                                        lookup.mapping(),
                                        row,
                                        lookup.arguments().indexOf(subject))
                                        .stream());
            default -> Stream.empty();
        });
        Map<BigInteger, Literal> values = new LinkedHashMap<>();
        Stream.of(named, Stream.of(Expr.FALSE), compared)
                .flatMap(some -> some)
                .forEach(value -> values.putIfAbsent(value.value(), value));
        Literal other = Stream.iterate(1L, n -> n + 1)
                .map(Exprs::literal)
                .filter(n -> !values.containsKey(n.value()))
                .findFirst()
                .orElseThrow();
        values.put(other.value(), other);
        values.putIfAbsent(BigInteger.ONE.negate(), Exprs.literal(-1));
        values.keySet().removeIf(value -> !plan.ranges().of(subject).contains(value));
        return values.values();
    }

    /** Null if the value contradicts a field that shares its bits. */
    private @Nullable Trial choose(Trial trial, Expr subject, Literal value) {
        Expr guard = trial.guard();
        BigInteger image = trial.image();
        BigInteger fixed = trial.fixed();
        if (subject instanceof Expr.Read(Field field)) {
            for (int bit = 0; bit < field.bits(); bit++) {
                int place = (int) field.memoryBit(bit);
                if (fixed.testBit(place)
                        && image.testBit(place) != value.value().testBit(bit)) {
                    return null;
                }
                fixed = fixed.setBit(place);
                image = value.value().testBit(bit) ? image.setBit(place) : image;
            }
        } else if (!(subject instanceof Expr.Serves)) {
            // Whether a shared queue serves the key needs no guard: a form names the queue that it ends.
            guard = Exprs.and(guard, Exprs.is(value, 0) ? Exprs.not(subject) : subject);
        }
        Map<Expr, Literal> chosen = new LinkedHashMap<>(trial.chosen());
        chosen.put(subject, value);
        List<Expr> exprs = trial.exprs().stream()
                .map(expr -> ExprTree.rewrite(expr, Rewrites.replacing(subject, value)))
                .toList();
        return new Trial(trial.data(), guard, image, fixed, chosen, exprs);
    }

    private void keep(Trial trial) {
        List<Expr> results = trial.exprs().subList(RESULTS, RESULTS + discrete.size());
        boolean enumIsOpen = IntStream.range(0, results.size())
                .anyMatch(i -> isEnum(i) && ExprTree.contains(results.get(i), Expr.Read.class::isInstance));
        if (enumIsOpen
                || !(trial.exprs().get(1) instanceof Literal number
                        && trial.exprs().get(2) instanceof Literal extended)) {
            return;
        }
        int ending = number.value().intValue();
        String queue = ending < 0 ? "" : retires.get(ending).ends().queue();
        Map<Expr, Expr> equations = new LinkedHashMap<>(newness.lapFields());
        if (ending >= 0) {
            EntryNumbers.placeOf(device, retires.get(ending)).forEach(equations::putIfAbsent);
        }
        for (int i = 0; i < numeric.size(); i++) {
            equations.putIfAbsent(
                    trial.exprs().get(RESULTS + discrete.size() + i),
                    EntryNumbers.input(numeric.get(i).name()));
        }
        equations.putIfAbsent(trial.exprs().getLast(), DATA_LENGTH);
        List<Stmt.Assignment> numbers = EntryNumbers.solve(equations, trial.chosen(), trial.fixed());
        if (ending >= 0 && !namesItsRequest(retires.get(ending).ends(), numbers, trial)) {
            return;
        }
        Expr skips = ending < 0
                ? Expr.FALSE
                : ExprTree.rewrite(
                        retires.get(ending).skips(),
                        part -> part instanceof Expr.Read(Field field) && !isFilled(field, numbers)
                                ? trial.chosen().getOrDefault(part, Expr.FALSE)
                                : part);
        boolean countsLaps = newness.lapFields().keySet().stream()
                .flatMap(ExprTree::parts)
                .allMatch(part -> !(part instanceof Expr.Read(Field field)) || isFilled(field, numbers));
        if (Exprs.is(skips, 1) || !countsLaps) {
            return;
        }
        List<String> codes = trial.chosen().entrySet().stream()
                .filter(choice -> choice.getKey() instanceof Expr.Read)
                .map(choice -> ((Expr.Read) choice.getKey()).field().name() + " = " + ExprText.of(choice.getValue()))
                .toList();
        Delivery data = trial.data() == null ? null : filled(trial.data(), trial, numbers);
        if (data != null && Exprs.is(data.when(), 0)) {
            return;
        }
        List<Object> key = List.of(
                trial.guard(),
                queue,
                results.stream()
                        .map(result -> result instanceof Literal literal ? literal.value() : "any")
                        .toList(),
                Optional.ofNullable(trial.data()));
        // An entry that is right for every queue is better than one that only some contexts allow.
        boolean always = !ExprTree.contains(trial.exprs().getFirst(), CompletionPlan::isOfEnded);
        if ((always && settled.add(key)) || !found.containsKey(key)) {
            CompletionStmt.Ends.Mode mode =
                    ending < 0 ? null : retires.get(ending).ends().mode();
            found.put(
                    key,
                    new Entry(
                            trial.guard(),
                            queue,
                            results,
                            trial.image(),
                            codes,
                            numbers,
                            data,
                            !Exprs.is(extended, 0),
                            mode == CompletionStmt.Ends.Mode.OLDEST,
                            mode == CompletionStmt.Ends.Mode.THROUGH && !Exprs.is(skips, 0)));
        }
    }

    /** The place with the test that remains once the entry's numbers are in. The fields that get none are zero. */
    private static Delivery filled(Delivery place, Trial trial, List<Stmt.Assignment> numbers) {
        Expr length = trial.exprs().getLast();
        Expr fits = Exprs.and(trial.exprs().getFirst(), Exprs.binary(Expr.Operator.EQUAL, length, DATA_LENGTH));
        Expr when = ExprTree.rewrite(
                fits,
                part -> part instanceof Expr.Read(Field field)
                        ? numbers.stream()
                                .filter(number -> number.field().equals(field))
                                .map(Stmt.Assignment::value)
                                .findFirst()
                                .orElse(Expr.FALSE)
                        : part);
        return new Delivery(Exprs.is(length, 0) ? Expr.FALSE : when, place.from(), place.offset(), DATA_LENGTH);
    }

    private static boolean namesItsRequest(CompletionStmt.Ends ends, List<Stmt.Assignment> numbers, Trial trial) {
        return Stream.of(ends.key(), ends.position())
                .flatMap(ExprTree::parts)
                .allMatch(part -> !(part instanceof Expr.Read(Field field))
                        || trial.chosen().containsKey(part)
                        || isFilled(field, numbers));
    }

    private static boolean isFilled(Field field, List<Stmt.Assignment> numbers) {
        return numbers.stream().anyMatch(number -> number.field().equals(field));
    }
}
