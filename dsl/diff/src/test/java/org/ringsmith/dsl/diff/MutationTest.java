package org.ringsmith.dsl.diff;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.InputException;
import org.ringsmith.dsl.diff.match.Alike;
import org.ringsmith.dsl.diff.match.DeviceMatch;
import org.ringsmith.dsl.diff.report.ChangeKind;
import org.ringsmith.dsl.diff.report.Example;
import org.ringsmith.dsl.diff.report.QueueVerdict;
import org.ringsmith.dsl.diff.report.Report;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.queue.Context;
import org.ringsmith.dsl.model.queue.Eval;
import org.ringsmith.dsl.model.queue.Queue;

/**
 * Holds the verdicts on mutants of the example devices against running both versions: on the diff's example where a queue
 * differs, and on random inputs where it is the same. {@code -Ddiff.mutants=all} tries every mutant, in some minutes.
 */
class MutationTest {
    private static final String MUTANTS = System.getProperty("diff.mutants", "3");
    private static final long SEED = Long.getLong("diff.seed", 1);
    private static final int RUNS = 40;

    static Stream<Path> descriptions() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of(System.getProperty("ringsmith.root"), "examples/devices"), 2)) {
            return files
                    .filter(file -> file.toString().endsWith(".wqe")
                            && hasQueues(file)
                            && file.toString().contains(System.getProperty("diff.device", "")))
                    .sorted()
                    .toList()
                    .stream();
        }
    }

    private static boolean hasQueues(Path file) {
        try {
            return Descriptions.ofText(Files.readString(file)).devices().stream()
                    .anyMatch(device -> !device.queues().all().isEmpty());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @ParameterizedTest
    @MethodSource("descriptions")
    void theVerdictAgreesWithRunningBothVersions(Path file) throws IOException, InputException {
        String text = Files.readString(file);
        Version old = Version.of("old", Descriptions.ofText(text));
        List<Mutants.Mutant> mutants =
                new ArrayList<>(Mutants.of(file.getFileName().toString(), text));
        Random random = new Random(SEED);
        Collections.shuffle(mutants, random);
        Map<String, Integer> verdicts = new TreeMap<>();
        List<String> wrong = new ArrayList<>();
        int left = MUTANTS.equals("all") ? mutants.size() : Integer.parseInt(MUTANTS);
        for (int i = 0; i < mutants.size() && left > 0; i++) {
            Mutants.Mutant mutant = mutants.get(i);
            Analysis analysis = Descriptions.ofText(mutant.mutated());
            if (!analysis.hasErrors()) {
                left--;
                Version now = Version.of("new", analysis);
                Report report = Diff.between(old, now);
                report.queues()
                        .forEach(queue -> faultIn(queue, report, old, now, random)
                                .ifPresent(fault -> wrong.add(mutant + "\n" + queue.queue() + " " + fault)));
                verdicts.merge(
                        report.isUndecided()
                                ? "undecided"
                                : report.queues().stream().anyMatch(QueueVerdict::differs) ? "differs" : "same",
                        1,
                        Integer::sum);
            }
        }
        System.out.println(file.getFileName() + ": " + verdicts);

        assertThat(wrong).isEmpty();
        assertThat(verdicts).containsKey("differs");
    }

    private static Optional<String> faultIn(
            QueueVerdict queue, Report report, Version old, Version now, Random random) {
        Device before = old.only(queue.device()).devices().getFirst();
        Device after = now.only(queue.device()).devices().getFirst();
        Function<NamedValues.Source, Optional<String>> difference = source ->
                difference(QueueRun.of(before, queue.queue(), source), QueueRun.of(after, queue.queue(), source));
        if (!queue.undecided().isEmpty()) {
            return Optional.of("is undecided at " + queue.undecided());
        }
        if (queue.differs()) {
            Example example = queue.example();
            if (report.changes().isEmpty()) {
                return Optional.of("differs, but no change is reported: " + queue.explanation());
            }
            return example == null
                            || difference.apply(inputsOf(example, before)).isPresent()
                    ? Optional.empty()
                    : Optional.of("does the same on the example of: " + queue.explanation());
        }
        if (Alike.equal(QueueRun.queue(before, queue.queue()), QueueRun.queue(after, queue.queue()))) {
            return Optional.empty();
        }
        for (int i = 0; i < RUNS; i++) {
            NamedValues.Source source = randomInputs(before, random.nextLong());
            // A context that another queue refuses is that queue's difference.
            if (!QueueRun.of(before, queue.queue(), source).isEmpty()
                    && !QueueRun.of(after, queue.queue(), source).isEmpty()
                    && isAlone(before, queue, report)) {
                Optional<String> found = difference.apply(source);
                if (found.isPresent()) {
                    return Optional.of("is said to be the same, but " + found.get());
                }
            }
        }
        return Optional.empty();
    }

    /** A completion queue follows the rings and the contexts of the queues that it ends, which answer for their own changes. */
    private static boolean isAlone(Device device, QueueVerdict queue, Report report) {
        boolean completes = device.queues().completionQueues().stream()
                .anyMatch(each -> each.name().equals(queue.queue()));
        return !completes
                || report.changes().stream()
                        .noneMatch(change -> change.kind() == ChangeKind.RING_CHANGED
                                || device.queues().contexts().stream()
                                        .anyMatch(context -> context.name().equals(change.declaration())));
    }

    private static Optional<String> difference(List<String> old, List<String> now) {
        return old.equals(now)
                ? Optional.empty()
                : Optional.of(old.stream()
                                .filter(line -> !now.contains(line))
                                .findFirst()
                                .orElse("") + " became "
                        + now.stream()
                                .filter(line -> !old.contains(line))
                                .findFirst()
                                .orElse(""));
    }

    private static NamedValues.Source inputsOf(Example example, Device device) {
        Map<String, String> given = new HashMap<>();
        example.inputs().forEach(input -> given.putIfAbsent(input.name(), input.value()));
        return (name, range) -> {
            String text = given.getOrDefault(name, given.get(name.replaceFirst("\\[\\d+]", "[other]")));
            return text == null ? BigInteger.ZERO.max(range.min()) : number(text, name, device);
        };
    }

    private static BigInteger number(String text, String input, Device device) {
        if (text.matches("-?\\d+|0x\\p{XDigit}+")) {
            return text.startsWith("0x") ? new BigInteger(text.substring(2), 16) : new BigInteger(text);
        }
        if (text.matches("true|false")) {
            return Eval.bit(text.equals("true"));
        }
        if (input.endsWith(".request.kind")) {
            Requests requests = device.queues()
                    .workQueue(input.substring(0, input.indexOf('.')))
                    .requests();
            return BigInteger.valueOf(
                    requests.kinds().stream().map(Requests.Kind::name).toList().indexOf(text));
        }
        return codesOf(input, device)
                .flatMap(codes -> codes.member(text).stream())
                .map(member -> Range.unsignedValue(member.value()))
                .findFirst()
                .orElseThrow();
    }

    /** The enums that an input of this name may have. */
    private static Stream<Enumeration> codesOf(String input, Device device) {
        String name = input.replaceFirst(".*\\.request\\.", "");
        Stream<Enumeration> ofFields = device.queues().completionQueues().stream()
                .flatMap(queue -> queue.entry().fields().stream())
                .filter(field -> field.path().equals(name))
                .map(Field::type);
        Stream<ValueType> types = Stream.concat(
                device.queues().contexts().stream()
                        .flatMap(context -> context.values().stream())
                        .filter(value -> ("." + name).endsWith("." + value.name()))
                        .map(Context.Value::type),
                device.queues().workQueues().stream()
                        .flatMap(queue -> queue.requests().kinds().stream())
                        .flatMap(kind -> kind.operands().stream())
                        .filter(operand -> operand.name().equals(name))
                        .map(Variable::type));
        return Stream.concat(ofFields, types.map(DeviceMatch::enumerationOf)).filter(Objects::nonNull);
    }

    /** Small numbers, powers of two and the ends of a range are as likely as the rest. Most context values keep their defaults. */
    private static NamedValues.Source randomInputs(Device device, long seed) {
        Map<String, BigInteger> drawn = new HashMap<>();
        return new NamedValues.Source() {
            @Override
            public BigInteger get(String name, Range range) {
                if (!drawn.containsKey(name)) {
                    Random random = new Random(new SplittableRandom(seed + name.hashCode()).nextLong());
                    drawn.put(
                            name,
                            (random.nextInt(8) == 0 ? Optional.<BigInteger>empty() : fallback(name))
                                    .or(() -> code(name, random))
                                    .orElseGet(() -> draw(name, range, random)));
                }
                return drawn.get(name);
            }

            private Optional<BigInteger> fallback(String name) {
                for (Queue queue : device.queues().all()) {
                    for (Context.Value value : queue.context().values()) {
                        if (value.fallback() != null
                                && ("." + name).endsWith("." + value.name())
                                && !(value.type() instanceof ValueType.Bool)) {
                            return Optional.of(new NamedValues(queue, this).value(value.fallback()));
                        }
                    }
                }
                return Optional.empty();
            }

            private Optional<BigInteger> code(String name, Random random) {
                return codesOf(name, device)
                        .findFirst()
                        .map(codes -> Range.unsignedValue(codes.members()
                                .get(random.nextInt(codes.members().size()))
                                .value()));
            }
        };
    }

    private static BigInteger draw(String name, Range range, Random random) {
        BigInteger span = range.max().subtract(range.min());
        if (name.endsWith(".count")) {
            return BigInteger.valueOf(random.nextInt(random.nextBoolean() ? 3 : 70));
        }
        BigInteger any = range.min()
                .add(new BigInteger(random.nextInt(span.bitLength() + 1), random).mod(span.add(BigInteger.ONE)));
        return switch (random.nextInt(6)) {
            case 0 -> range.max().min(name.endsWith(".length") ? BigInteger.valueOf(8) : range.max());
            case 1, 2 ->
                BigInteger.ONE
                        .shiftLeft(Math.max(any.bitLength() - 1, 0))
                        .max(range.min())
                        .min(range.max());
            default -> any;
        };
    }
}
