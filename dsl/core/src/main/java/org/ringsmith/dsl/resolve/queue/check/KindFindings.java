package org.ringsmith.dsl.resolve.queue.check;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.resolve.queue.parts.Reporter;

/** Gathers what is found for several kinds of request into one finding that names them. */
public final class KindFindings {
    private record Gathered(Finding finding, Set<String> kinds) {}

    private final Map<Reporter.Key, Gathered> gathered = new LinkedHashMap<>();

    public void add(Finding finding, Requests.Kind kind) {
        gathered.computeIfAbsent(Reporter.Key.of(finding), key -> new Gathered(finding, new LinkedHashSet<>()))
                .kinds()
                .add(kind.name());
    }

    /** The kinds are left out of a message that holds for all of them. */
    public void report(int acceptedKinds, Reporter reporter) {
        for (Gathered each : gathered.values()) {
            Finding finding = each.finding();
            boolean forAll = each.kinds().size() == acceptedKinds && finding.code() != QueueCode.MISSING_OPERAND;
            String message = finding.message() + (forAll ? "" : " (for " + Reporter.names(each.kinds()) + ")");
            reporter.report(new Finding(
                    finding.code(), finding.span(), message, finding.help(), finding.related(), finding.fixes()));
        }
    }
}
