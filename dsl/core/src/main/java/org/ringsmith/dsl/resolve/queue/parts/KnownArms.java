package org.ringsmith.dsl.resolve.queue.parts;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ringsmith.dsl.grammar.wqe.Guard;
import org.ringsmith.dsl.grammar.wqe.MatchStmt;

/**
 * What is the same about a {@code match} for every kind of request. A match on {@code kind} grows with the kinds, and is
 * lowered once for each of them, so working this out afresh would take cubic time.
 */
public final class KnownArms {
    private record Row(List<ScalarType> types, List<ArmCoverage.Pattern> patterns) {}

    private record Judged(List<ArmCoverage.Domain> domains, List<List<ArmCoverage.Pattern>> rows) {}

    private final Map<Guard, Row> rows = new HashMap<>();
    private final Map<MatchStmt, Judged> judged = new HashMap<>();

    /** The arm's patterns, if they were kept for subjects of these types. */
    public Optional<List<ArmCoverage.Pattern>> patterns(Guard guard, List<ScalarType> types) {
        Row row = rows.get(guard);
        return row != null && row.types().equals(types) ? Optional.of(row.patterns()) : Optional.empty();
    }

    /** For patterns whose meaning the types alone decide. */
    public void keep(Guard guard, List<ScalarType> types, List<ArmCoverage.Pattern> patterns) {
        rows.put(guard, new Row(types, patterns));
    }

    /** Notes that these arms are being searched for one that is never taken, and says whether that is news. */
    public boolean judge(MatchStmt match, List<ArmCoverage.Domain> domains, List<List<ArmCoverage.Pattern>> arms) {
        Judged now = new Judged(domains, arms);
        return !now.equals(judged.put(match, now));
    }
}
