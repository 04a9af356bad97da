package org.ringsmith.dsl.resolve.queue.parts;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.queue.Expr.Literal;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.Exprs;

/** Which rows of patterns can be reached, and which values none of them takes. */
public final class ArmCoverage {
    /** Matches anything if it has neither values nor ranges. */
    public record Pattern(List<Literal> values, List<Range> ranges) {
        public static final Pattern ANY = new Pattern(List.of(), List.of());

        public boolean isAny() {
            return values.isEmpty() && ranges.isEmpty();
        }

        public boolean matches(BigInteger number) {
            for (Literal value : values) {
                if (value.value().equals(number)) {
                    return true;
                }
            }
            for (Range range : ranges) {
                if (range.contains(number)) {
                    return true;
                }
            }
            return isAny();
        }
    }

    /** The listed values or, if none is listed, the whole range. */
    public record Domain(Range range, List<Literal> values) {
        public static Domain of(Range range) {
            return new Domain(range, List.of());
        }
    }

    private static final int MAX_MISSING = 100;

    private final List<List<Literal>> samples = new ArrayList<>();
    private final List<List<Pattern>> rows;
    private final Budget budget;
    private final EObject node;
    private final BitSet reached = new BitSet();
    private final List<String> missing = new ArrayList<>();
    private final Set<Map.Entry<Integer, BitSet>> complete = new HashSet<>();

    public ArmCoverage(List<Domain> domains, List<List<Pattern>> rows, Budget budget, EObject node) {
        this.rows = rows;
        this.budget = budget;
        this.node = node;
        for (Domain domain : domains) {
            samples.add(domain.values().isEmpty() ? borders(domain.range(), samples.size()) : domain.values());
        }
        BitSet all = new BitSet();
        all.set(0, rows.size());
        explore(0, all, "");
    }

    public boolean reaches(int row) {
        return reached.get(row);
    }

    public List<String> missing() {
        return missing;
    }

    /** One value from each stretch that the patterns treat alike. */
    private List<Literal> borders(Range range, int column) {
        Set<BigInteger> starts = new TreeSet<>(List.of(range.min()));
        for (List<Pattern> row : rows) {
            Pattern pattern = row.get(column);
            Stream.concat(
                            pattern.ranges().stream(),
                            pattern.values().stream().map(value -> Range.exactly(value.value())))
                    .forEach(stretch ->
                            starts.addAll(List.of(stretch.min(), stretch.max().add(BigInteger.ONE))));
        }
        return starts.stream().filter(range::contains).map(Exprs::literal).toList();
    }

    private void explore(int column, BitSet candidates, String example) {
        if (column == samples.size()) {
            if (!candidates.isEmpty()) {
                reached.set(candidates.nextSetBit(0));
            } else if (missing.size() < MAX_MISSING) {
                missing.add(example);
            }
            return;
        }
        if (complete.contains(Map.entry(column, candidates))) {
            return;
        }
        int missingBefore = missing.size();
        for (Literal sample : samples.get(column)) {
            budget.spend(1 + candidates.cardinality() / 16, node);
            BitSet matching = new BitSet();
            candidates.stream()
                    .filter(row -> rows.get(row).get(column).matches(sample.value()))
                    .forEach(matching::set);
            explore(column + 1, matching, (column == 0 ? "" : example + ", ") + ExprText.of(sample));
        }
        if (missing.size() == missingBefore) {
            complete.add(Map.entry(column, candidates));
        }
    }
}
