package org.ringsmith.dsl.diff.rules;

import java.util.List;
import org.ringsmith.dsl.diff.match.DeviceMatch;
import org.ringsmith.dsl.diff.report.Change;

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
            new QueueChanges(),
            new QueueBehaviour(),
            new RecordBlankChanges(),
            new RemovedLayouts());

    private Rules() {}

    public static List<Change> changesIn(DeviceMatch match) {
        Changes found = new Changes(match);
        ALL.forEach(rule -> rule.find(match, found));
        return found.list();
    }
}
