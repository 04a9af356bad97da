package org.ringsmith.dsl.diff.rules;

import java.util.List;
import java.util.function.Supplier;
import org.ringsmith.dsl.diff.logic.Budget;
import org.ringsmith.dsl.diff.match.DeviceMatch;
import org.ringsmith.dsl.diff.report.Change;
import org.ringsmith.dsl.diff.report.QueueVerdict;

/** Runs every rule. */
public final class Rules {
    /** In the order of the report. Later rules may ask what earlier ones found. */
    private static final List<Rule> ALL = List.of(
            new DeviceChanges(),
            new LayoutChanges(),
            new NestChanges(),
            new FieldChanges(),
            new FieldAdditions(),
            new UnionChanges(),
            new CodeChanges(),
            new StatusChanges(),
            new MapChanges(),
            new ConstantChanges(),
            new ContextChanges(),
            new QueueChanges());

    private Rules() {}

    /** What differs in one device. */
    public record Findings(List<Change> changes, List<QueueVerdict> queues) {}

    /** Each queue gets one of the {@code budgets}. */
    public static Findings compare(DeviceMatch match, Supplier<Budget> budgets) {
        Changes found = new Changes(match);
        ALL.forEach(rule -> rule.find(match, found));
        List<QueueVerdict> queues = new QueueBehaviour(match, found, budgets).judge();
        new RemovedLayouts().find(match, found);
        return new Findings(found.list(), queues);
    }
}
