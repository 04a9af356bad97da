package org.ringsmith.dsl.resolve.queue.parts;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.grammar.wqe.LetStmt;
import org.ringsmith.dsl.model.Requests;

/** One entry for one kind of request, or one other block or expression: lowering fills it, and the checks read it. */
public final class BodyDraft {
    public final Reporter reporter;
    public final Place place;
    public final @Nullable ContextParts context;
    public final @Nullable QueueParts queue;
    public final Requests.@Nullable Kind kind;

    /** What is known before the first statement. */
    public final Facts facts;

    public final List<DraftStep> steps = new ArrayList<>();

    /** Findings that hold only if the kind of request turns out to be accepted. */
    public final List<Finding> held = new ArrayList<>();

    public final List<LetStmt> openLets = new ArrayList<>();

    /** How many words of records it has loaded. */
    public int loads;

    /** How often a value has depended on where in the entry it is written. */
    public int placeUses;

    /** Whether a faulty part is missing from the steps, so that nothing can be concluded from an absence. */
    public boolean hasGaps;

    /** Whether a faulty condition is missing, so that a value may be bounded better than it seems. */
    public boolean lacksFacts;

    public BodyDraft(Reporter reporter, Place place, @Nullable ContextParts context) {
        this(reporter, place, context, null, null, Facts.of(List.of()));
    }

    public BodyDraft(Reporter reporter, Place place, QueueParts queue, Requests.@Nullable Kind kind) {
        this(reporter, place, queue.context, queue, kind, queue.facts(kind));
    }

    private BodyDraft(
            Reporter reporter,
            Place place,
            @Nullable ContextParts context,
            @Nullable QueueParts queue,
            Requests.@Nullable Kind kind,
            Facts facts) {
        this.reporter = reporter;
        this.place = place;
        this.context = context;
        this.queue = queue;
        this.kind = kind;
        this.facts = facts;
    }

    public void release() {
        held.forEach(reporter::report);
        if (hasGaps) {
            reporter.markFailed();
        }
    }
}
