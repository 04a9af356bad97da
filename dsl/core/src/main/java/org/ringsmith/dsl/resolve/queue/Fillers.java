package org.ringsmith.dsl.resolve.queue;

import java.util.List;
import java.util.Optional;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.grammar.wqe.FillerDecl;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.resolve.queue.check.MarkedWord;
import org.ringsmith.dsl.resolve.queue.check.Paths;
import org.ringsmith.dsl.resolve.queue.lower.Env;
import org.ringsmith.dsl.resolve.queue.lower.Statements;
import org.ringsmith.dsl.resolve.queue.parts.BodyDraft;
import org.ringsmith.dsl.resolve.queue.parts.DraftStep;
import org.ringsmith.dsl.resolve.queue.parts.Place;
import org.ringsmith.dsl.resolve.queue.parts.QueueParts;
import org.ringsmith.dsl.resolve.queue.parts.Reporter;

/** Lowers {@code filler}, which goes in the slots that an entry passes over so as not to cross a boundary. */
final class Fillers {
    private Fillers() {}

    /** A body that holds one write; empty if there is none, or it is faulty. */
    static Optional<BodyDraft> lower(QueueParts queue, MarkedWord marked, Reporter reporter) {
        FillerDecl node = queue.filler;
        if (queue.hasSetting("boundary") == (node == null)) {
            reporter.report(
                    QueueCode.INCOMPLETE_QUEUE,
                    node == null ? queue.ring().origin().name() : reporter.keyword(node),
                    node == null
                            ? "the ring has a 'boundary', but no 'filler' says what goes before it"
                            : "there is a 'filler', but the ring has no 'boundary'");
        }
        if (node == null) {
            return Optional.empty();
        }
        BodyDraft body = new BodyDraft(reporter, Place.FILLER, queue, null);
        Statements.block(node.getBody().getStatements(), Env.start(body));
        Paths.walk(body, node, path -> {
            if (marked.applies()) {
                marked.check(body, path, node);
            }
        });
        body.release();
        if (body.hasGaps) {
            return Optional.empty();
        }
        List<EntryStmt> statements = DraftStep.ofEntry(body.steps, queue.sites);
        if (statements.size() != 1 || !(statements.getFirst() instanceof EntryStmt.Write write)) {
            reporter.report(
                    QueueCode.UNSUPPORTED,
                    reporter.keyword(node),
                    "a filler is one 'write'",
                    "choose the values of its fields with an 'if' inside the write");
            return Optional.empty();
        }
        long room = body.facts.of(queue.ring().slotSize()).min().longValue();
        if (write.layout().byteSize() > room) {
            reporter.report(
                    QueueCode.ENTRY_TOO_LARGE,
                    reporter.keyword(node),
                    "a filler takes one slot, which may have only %s bytes, but '%s' has %s"
                            .formatted(
                                    room, write.layout().name(), write.layout().byteSize()));
        }
        return Optional.of(body);
    }
}
