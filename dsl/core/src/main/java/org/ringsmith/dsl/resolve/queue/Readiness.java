package org.ringsmith.dsl.resolve.queue;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.grammar.wqe.BlockStmt;
import org.ringsmith.dsl.grammar.wqe.EntryDecl;
import org.ringsmith.dsl.grammar.wqe.Expression;
import org.ringsmith.dsl.grammar.wqe.ExtensionDecl;
import org.ringsmith.dsl.grammar.wqe.ReleaseDecl;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Laps;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.dsl.resolve.queue.check.LapCheck;
import org.ringsmith.dsl.resolve.queue.check.Paths;
import org.ringsmith.dsl.resolve.queue.lower.Env;
import org.ringsmith.dsl.resolve.queue.lower.Expressions;
import org.ringsmith.dsl.resolve.queue.lower.FieldNames;
import org.ringsmith.dsl.resolve.queue.lower.Writes;
import org.ringsmith.dsl.resolve.queue.parts.BodyDraft;
import org.ringsmith.dsl.resolve.queue.parts.Facts;
import org.ringsmith.dsl.resolve.queue.parts.Fields;
import org.ringsmith.dsl.resolve.queue.parts.Place;
import org.ringsmith.dsl.resolve.queue.parts.QueueParts;
import org.ringsmith.dsl.resolve.queue.parts.Reporter;
import org.ringsmith.dsl.resolve.queue.parts.StoredBits;

/** How a completion queue knows that an entry is new and whole: its {@code when}, {@code blank}, {@code release} and extension. */
final class Readiness {
    final @Nullable Expr when;
    final List<Stmt.Assignment> blank;
    final List<Stmt.Assignment> release;
    final CompletionQueue.@Nullable Extension extension;

    private final QueueParts queue;
    private final Reporter reporter;
    private final Facts facts;
    private final boolean inPlace;
    private boolean constantsAreFaulty;

    Readiness(QueueParts queue, EntryDecl entry, Reporter reporter) {
        this.queue = queue;
        this.reporter = reporter;
        this.facts = queue.facts(null);
        this.inPlace = queue.hasSetting("slots_of", "last_slots_of");
        Layout layout = queue.entryLayout;
        blank = queue.blank == null || layout == null ? List.of() : constants(queue.blank.getBody(), "blank", layout);
        release = queue.release == null || layout == null ? List.of() : release(queue.release, layout);
        if (inPlace) {
            Stream.of(
                            Stream.ofNullable(queue.blank),
                            Stream.ofNullable(queue.release),
                            Stream.ofNullable(queue.extension))
                    .<EObject>flatMap(parts -> parts)
                    .forEach(part -> reporter.report(
                            CoreCode.MISPLACED,
                            reporter.keyword(part),
                            "a completion in place takes one slot, which only its request writes"));
        }
        Expression condition = entry.getCondition();
        boolean hasHead = queue.hasSetting("head", "head_count");
        if (hasHead == (condition != null)) {
            reporter.report(
                    QueueCode.BAD_WHEN,
                    reporter.keyword(entry),
                    hasHead
                            ? "the queue has both a 'when' and a 'head'; one of them says what is new"
                            : "nothing says when an entry is new",
                    hasHead ? "" : "add 'when' with a test of the owner bit, or give the ring a 'head'");
        }
        when = condition == null ? null : when(condition, false);
        extension = queue.extension == null || queue.extensionLayout == null
                ? null
                : extension(queue.extension, queue.extensionLayout);
    }

    private List<Stmt.Assignment> constants(BlockStmt block, String keyword, Layout layout) {
        EObject node = block.eContainer();
        BodyDraft body = new BodyDraft(reporter, Place.BLANK, queue, null);
        Writes.Lowered write = Writes.lower(new FieldNames(layout, ""), block, reporter.keyword(node), Env.start(body));
        for (Stmt.Assignment assignment : write.assignments()) {
            if (!(assignment.value() instanceof Expr.Literal && assignment.guard() instanceof Expr.Literal)) {
                Env.start(body)
                        .fail(
                                CoreCode.BAD_CONSTANT,
                                write.sites().getOrDefault(assignment.field().path(), node),
                                "a '" + keyword + "' holds only constants");
            }
        }
        Paths.finish(body, node);
        constantsAreFaulty |= body.hasGaps || !body.held.isEmpty();
        return write.assignments();
    }

    private List<Stmt.Assignment> release(ReleaseDecl node, Layout layout) {
        List<Stmt.Assignment> stored = constants(node.getBody(), "release", layout);
        if (!constantsAreFaulty
                && (stored.isEmpty()
                        || stored.stream()
                                .anyMatch(each -> !Fields.isLoadable(each.field())
                                        || !Fields.isSameWord(
                                                each.field(), stored.getFirst().field())))) {
            reporter.report(
                    QueueCode.BAD_WHEN,
                    reporter.keyword(node),
                    "'release' stores one word, of 1, 2, 4 or 8 bytes at a multiple of that size");
            constantsAreFaulty = true;
        }
        return stored;
    }

    private CompletionQueue.@Nullable Extension extension(ExtensionDecl node, Layout layout) {
        Expr present = lower(node.getPresent());
        if (present != null
                && ExprTree.contains(present, part -> part instanceof Expr.ReadExtension || Laps.isLap(part))) {
            reporter.report(
                    QueueCode.BAD_WHEN,
                    reporter.span(node.getPresent()),
                    "only the first slot and the context can say whether there is a second");
        } else if (present != null) {
            queue.isExtended = present;
        }
        Expr whole = node.getCondition() == null ? null : when(node.getCondition(), true);
        return present == null ? null : new CompletionQueue.Extension(layout, present, whole);
    }

    private @Nullable Expr lower(Expression node) {
        BodyDraft body = new BodyDraft(reporter, Place.WHEN, queue, null);
        Expr condition = Expressions.condition(node, Env.start(body));
        Paths.finish(body, node);
        return condition;
    }

    private @Nullable Expr when(Expression node, boolean ofExtension) {
        Expr condition = lower(node);
        if (condition == null) {
            return null;
        }
        Span span = reporter.span(node);
        if (ExprTree.contains(
                condition, part -> ofExtension ? part instanceof Expr.Read : part instanceof Expr.ReadExtension)) {
            reporter.report(QueueCode.BAD_WHEN, span, "a 'when' can read only its own slot");
        } else {
            checkWord(
                    ExprTree.rewrite(
                            condition,
                            part -> part instanceof Expr.ReadExtension(Field field) ? new Expr.Read(field) : part),
                    span);
        }
        return condition;
    }

    private void checkWord(Expr condition, Span span) {
        List<Field> read = ExprTree.parts(condition)
                .flatMap(part -> part instanceof Expr.Read each ? Stream.of(each.field()) : Stream.of())
                .toList();
        Field other = read.stream()
                .filter(field -> !Fields.isSameWord(field, read.getFirst()))
                .findFirst()
                .orElse(null);
        boolean followsLaps = ExprTree.contains(condition, Laps::isLap);
        if (other != null) {
            reporter.report(
                    QueueCode.BAD_WHEN,
                    span,
                    "'when' must read one word, but '%s' and '%s' lie in two"
                            .formatted(read.getFirst().name(), other.name()),
                    "the device may have written one and not yet the other; test the second inside the entry");
        } else if (read.isEmpty() || !(followsLaps || inPlace || queue.release != null)) {
            reporter.report(
                    QueueCode.BAD_WHEN,
                    span,
                    "'when' must compare the entry with '" + queue.ring().name() + ".phase(...)'",
                    "else an entry of the last lap would look new; if the host clears a flag instead, say so with 'release'");
        } else if (!Fields.isLoadable(read.getFirst())) {
            reporter.report(
                    QueueCode.BAD_WHEN,
                    span,
                    "the word that 'when' reads must be 1, 2, 4 or 8 bytes at a multiple of that size");
        } else if (!followsLaps && facts.isFalse(condition)) {
            reporter.report(QueueCode.BAD_WHEN, span, "no entry passes this, so the queue stalls");
        } else if (!inPlace) {
            Optional<Finding> fault = followsLaps ? LapCheck.check(condition, facts, span) : Optional.empty();
            fault = fault.or(() -> checkRelease(condition, read.getFirst(), span));
            fault.ifPresent(reporter::report);
            if (fault.filter(Finding::isError).isEmpty() && !constantsAreFaulty && !fails(condition, blank, 0)) {
                reportBlank(span);
            }
        }
    }

    /** A slot that is released on one lap is next looked at on the one after. */
    private Optional<Finding> checkRelease(Expr condition, Field read, Span span) {
        if (release.isEmpty() || constantsAreFaulty) {
            return Optional.empty();
        }
        boolean sound = Fields.isSameWord(read, release.getFirst().field())
                ? fails(condition, release, 1) && fails(condition, release, 2)
                : ExprTree.contains(condition, Laps::isLap);
        return sound
                ? Optional.empty()
                : Optional.of(Finding.of(
                                QueueCode.BAD_WHEN,
                                reporter.keyword(Objects.requireNonNull(queue.release)),
                                "an entry can pass 'when' after this, and would be given again")
                        .withRelated(span, "the test"));
    }

    private boolean fails(Expr condition, List<Stmt.Assignment> stored, int lap) {
        return facts.isFalse(new StoredBits(stored, Integer.MAX_VALUE, lap).read(Laps.on(lap, condition)));
    }

    private void reportBlank(Span when) {
        if (queue.blank == null) {
            reporter.report(
                    QueueCode.MISSING_BLANK,
                    when,
                    "zeroed memory passes this, so a new ring would look full",
                    "add 'blank { ... }' with values that fail it, or see whether the phase starts at 1");
        } else {
            reporter.report(Finding.of(
                            QueueCode.MISSING_BLANK,
                            reporter.keyword(queue.blank),
                            "the blank entry passes 'when', so a new ring would look full")
                    .withRelated(when, "the test"));
        }
    }
}
