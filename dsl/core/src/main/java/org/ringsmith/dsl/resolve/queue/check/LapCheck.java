package org.ringsmith.dsl.resolve.queue.check;

import java.util.List;
import java.util.Optional;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Laps;
import org.ringsmith.dsl.resolve.queue.parts.Facts;

/** Checks that a {@code when} passes the entries of this lap, and not those that the last lap left. */
public final class LapCheck {
    private static final String HELP = "compare the owner bit with the phase by '==' or '!='";

    private LapCheck() {}

    public static Optional<Finding> check(Expr when, Facts facts, Span span) {
        List<Expr> laps = List.of(Laps.on(0, when), Laps.on(1, when));
        Probes entries = Probes.of(laps, part -> part instanceof Expr.Read || part instanceof Expr.Input, facts);

        for (int lap = 0; lap < laps.size(); lap++) {
            Expr now = laps.get(lap);
            Expr once = Exprs.and(now, Exprs.not(laps.get(1 - lap)));
            boolean never = entries.exhaustive()
                    ? passing(once, entries).isEmpty()
                    : !facts.assuming(once).isPossible();
            if (never) {
                String ordinal = lap == 0 ? "first" : "second";
                String fault = passing(now, entries).isPresent()
                        ? "whatever passes this on the " + ordinal + " lap passes again on the next, and is given twice"
                        : "no entry passes this on the " + ordinal + " lap, so the queue stalls";
                return Optional.of(Finding.of(QueueCode.BAD_WHEN, span, fault).withHelp(HELP));
            }
        }
        return passing(Exprs.and(laps.get(0), laps.get(1)), entries)
                .map(entry -> Finding.of(
                                QueueCode.LOOSE_WHEN,
                                span,
                                "with " + entry + ", an entry passes this on every lap, and is given again")
                        .withHelp(HELP));
    }

    private static Optional<Probes.Probe> passing(Expr condition, Probes entries) {
        return entries.cases().stream()
                .filter(entry -> Exprs.is(entry.fold(condition), 1))
                .findFirst();
    }
}
