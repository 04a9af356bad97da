package org.ringsmith.dsl.diff.logic;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ringsmith.dsl.model.Range;

class SolverTest {
    private final Terms terms = new Terms();
    private final Solver solver = new Solver(new Budget(200_000));
    private final Term x = terms.variable("x", Range.U64);

    /** A term, and its value for the variables' chosen values, worked out apart from it. */
    private record Known(Term term, BigInteger value) {}

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void normalFormsRangesAndCircuitsAgreeWithArithmetic(int seed) {
        Random random = new Random(seed);
        for (int round = 0; round < 60; round++) {
            Terms made = new Terms();
            List<Known> pool = new ArrayList<>();
            List<Term> chosen = new ArrayList<>();
            for (int i = 0; i < 3; i++) {
                int least = random.nextInt(3) == 0 ? random.nextInt(-40, 9) : 0;
                int most = least + (1 << random.nextInt(9)) + random.nextInt(2);
                Term variable = made.variable("v" + i, Range.of(least, most));
                pool.add(new Known(variable, BigInteger.valueOf(random.nextInt(least, most + 1))));
                chosen.add(variable.is(made.of(pool.getLast().value())));
                BigInteger number = BigInteger.valueOf(random.nextInt(-3, 17));
                pool.add(new Known(made.of(number), number));
            }
            Solver checker = new Solver(new Budget(200_000));
            Model model = ((Solver.Solution) checker.solve(chosen)).model();
            while (pool.size() < 30) {
                Known next = combine(random, pool);
                if (next.term().range.bits() < 30) {
                    pool.add(next);
                    assertThat(next.term().range.contains(next.value())).isTrue();
                    assertThat(model.value(next.term())).isEqualTo(next.value());
                    Term same = next.term().is(made.of(next.value()));
                    assertThat(checker.solve(with(chosen, same))).isInstanceOf(Solver.Solution.class);
                    assertThat(checker.solve(with(chosen, same.not()))).isEqualTo(Solver.None.PROVED);
                }
            }
        }
    }

    private static List<Term> with(List<Term> conditions, Term more) {
        return Stream.concat(conditions.stream(), Stream.of(more)).toList();
    }

    private static Known combine(Random random, List<Known> pool) {
        Known first = pool.get(random.nextInt(pool.size()));
        Known second = pool.get(random.nextInt(pool.size()));
        Term s = first.term();
        Term t = second.term();
        BigInteger a = first.value();
        BigInteger b = second.value();
        BigInteger dividend = a.max(BigInteger.ZERO);
        BigInteger divisor = b.max(BigInteger.ONE);
        int low = random.nextInt(6);
        return switch (random.nextInt(16)) {
            case 0 -> new Known(s.plus(t), a.add(b));
            case 1 -> new Known(s.minus(t), a.subtract(b));
            case 2 -> new Known(s.times(t), a.multiply(b));
            case 3 -> new Known(s.dividedBy(t), dividend.divide(divisor));
            case 4 -> new Known(s.modulo(t), dividend.mod(divisor));
            case 5 -> new Known(s.min(t), a.min(b));
            case 6 -> new Known(s.max(t), a.max(b));
            case 7 -> new Known(s.and(t), a.and(b));
            case 8 -> new Known(s.or(t), a.or(b));
            case 9 -> new Known(s.xor(t), a.xor(b));
            case 10 -> new Known(s.slice(low + 3, low), a.shiftRight(low).mod(BigInteger.valueOf(16)));
            case 11 -> new Known(s.is(t), a.equals(b) ? BigInteger.ONE : BigInteger.ZERO);
            case 12 -> new Known(s.below(t), a.compareTo(b) < 0 ? BigInteger.ONE : BigInteger.ZERO);
            case 13 -> new Known(s.is(3).not().choose(t, s), a.intValue() != 3 ? b : a);
            case 14 -> new Known(s.dividedBy(t.powerOfTwo()), dividend.divide(powerOfTwo(b)));
            default -> new Known(s.modulo(t.powerOfTwo()), dividend.mod(powerOfTwo(b)));
        };
    }

    private static BigInteger powerOfTwo(BigInteger least) {
        return Stream.iterate(BigInteger.ONE, power -> power.shiftLeft(1))
                .filter(power -> power.compareTo(least) >= 0)
                .findFirst()
                .orElseThrow();
    }

    @Test
    void rearrangedArithmeticNeedsNoSolver() {
        List<Term> lengths = IntStream.range(0, 8)
                .mapToObj(i -> terms.variable("l" + i, Range.U32))
                .toList();
        Term y = lengths.getFirst();
        Term thousand = terms.of(1000);

        assertThat(lengths.stream().reduce(terms.no(), Term::plus))
                .isSameAs(lengths.reversed().stream().reduce(terms.no(), Term::plus));
        assertThat(x.plus(1).times(y)).isSameAs(y.plus(y.times(x)));
        assertThat(x.isNotZero()).isSameAs(terms.no().below(x));
        assertThat(x.minus(x.dividedBy(thousand).times(1000))
                        .is(x.modulo(thousand))
                        .isTrue())
                .isTrue();
    }

    @Test
    void aSolutionShrinksToTheLeast() {
        assertThat(least(x.times(x).is(1369))).isEqualTo(37);
        assertThat(least(x.modulo(terms.of(1000)).is(7).and(terms.of(5000).below(x))))
                .isEqualTo(5007);
    }

    private long least(Term condition) {
        Solver.Solution solution = (Solver.Solution) solver.solve(List.of(condition));
        solution.shrink(x);
        return solution.model().value(x).longValueExact();
    }

    @Test
    void aHardQuestionEndsWithItsStepsAndLeavesSomeForTheNext() {
        Solver poor = new Solver(new Budget(400));
        Term a = terms.variable("a", Range.of(2, 0xffffffffL));
        Term b = terms.variable("b", Range.of(2, 0xffffffffL));

        assertThat(poor.solve(List.of(a.times(b).is((1L << 61) - 1)))).isEqualTo(Solver.None.OUT_OF_STEPS);
        assertThat(poor.solve(List.of(a.below(b), b.below(terms.of(3))))).isEqualTo(Solver.None.PROVED);
    }

    @Test
    void aProofServesForOtherVariablesButNotForOtherRanges() {
        Proofs proofs = new Proofs();
        Solver penniless = new Solver(new Budget(0, proofs));

        assertThat(penniless.solve(factors(250))).isEqualTo(Solver.None.OUT_OF_STEPS);
        assertThat(new Solver(new Budget(200_000, proofs)).solve(factors(250))).isEqualTo(Solver.None.PROVED);
        assertThat(penniless.solve(factors(250))).isEqualTo(Solver.None.PROVED);
        assertThat(new Solver(new Budget(200_000, proofs)).solve(factors(251))).isInstanceOf(Solver.Solution.class);
    }

    private static List<Term> factors(int most) {
        Terms own = new Terms();
        return List.of(
                own.fresh(Range.of(2, most)).times(own.fresh(Range.of(2, most))).is(251 * 13));
    }

    @Test
    void aConditionThatNoTryBreaksCostsNothing() {
        Term a = terms.variable("a", Range.of(2, 0xffffffffL));
        Term b = terms.variable("b", Range.of(2, 0xffffffffL));
        Term huge = a;
        for (int i = 0; i < 200; i++) {
            huge = huge.times(b).slice(63, 0).xor(a);
        }

        // Its circuit would have more gates than a question may.
        Term holdsAtOnce = a.is(2).or(huge.is(7));
        assertThat(solver.solve(List.of(holdsAtOnce.and(x.is(5))))).isInstanceOf(Solver.Solution.class);
    }
}
