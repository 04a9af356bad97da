package org.ringsmith.dsl.resolve.queue;

import java.math.BigInteger;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.grammar.wqe.BlankDecl;
import org.ringsmith.dsl.grammar.wqe.EntryDecl;
import org.ringsmith.dsl.grammar.wqe.Expression;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Literal;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.dsl.resolve.queue.check.LapCheck;
import org.ringsmith.dsl.resolve.queue.check.Paths;
import org.ringsmith.dsl.resolve.queue.lower.Env;
import org.ringsmith.dsl.resolve.queue.lower.Expressions;
import org.ringsmith.dsl.resolve.queue.lower.FieldNames;
import org.ringsmith.dsl.resolve.queue.lower.Writes;
import org.ringsmith.dsl.resolve.queue.parts.BodyDraft;
import org.ringsmith.dsl.resolve.queue.parts.Fields;
import org.ringsmith.dsl.resolve.queue.parts.Place;
import org.ringsmith.dsl.resolve.queue.parts.QueueParts;
import org.ringsmith.dsl.resolve.queue.parts.Reporter;

/** How a completion queue knows that an entry is new: its {@code when} and its {@code blank}. */
final class Readiness {
    final @Nullable Expr when;
    final List<Stmt.Assignment> blank;
    private final QueueParts queue;
    private final Reporter reporter;
    private boolean blankIsFaulty;

    Readiness(QueueParts queue, EntryDecl entry, Reporter reporter) {
        this.queue = queue;
        this.reporter = reporter;
        Layout layout = queue.entryLayout;
        blank = queue.blank == null || layout == null ? List.of() : blank(queue.blank, layout);
        Expression condition = entry.getCondition();
        boolean hasHead = queue.ringDeclarations.values().iterator().next().getSettings().stream()
                .anyMatch(s -> s.getName().equals("head"));
        if (hasHead == (condition != null)) {
            reporter.report(
                    QueueCode.BAD_WHEN,
                    reporter.keyword(entry),
                    hasHead
                            ? "the queue has both a 'when' and a 'head'; one of them says what is new"
                            : "nothing says when an entry is new",
                    hasHead ? "" : "add 'when' with a test of the owner bit, or give the ring a 'head'");
        }
        when = condition == null ? null : when(condition);
    }

    private List<Stmt.Assignment> blank(BlankDecl node, Layout layout) {
        BodyDraft body = new BodyDraft(reporter, Place.BLANK, queue, null);
        Writes.Lowered write =
                Writes.lower(new FieldNames(layout, ""), node.getBody(), reporter.keyword(node), Env.start(body));
        for (Stmt.Assignment assignment : write.assignments()) {
            if (!(assignment.value() instanceof Literal && assignment.guard() instanceof Literal)) {
                Env.start(body)
                        .fail(
                                CoreCode.BAD_CONSTANT,
                                write.sites().getOrDefault(assignment.field().path(), node),
                                "a 'blank' holds only constants");
            }
        }
        Paths.finish(body, node);
        blankIsFaulty = body.hasGaps || !body.held.isEmpty();
        return write.assignments();
    }

    private @Nullable Expr when(Expression node) {
        BodyDraft body = new BodyDraft(reporter, Place.WHEN, queue, null);
        Expr condition = Expressions.condition(node, Env.start(body));
        Paths.finish(body, node);
        if (condition == null) {
            return null;
        }
        Span span = reporter.span(node);
        List<Field> read = ExprTree.parts(condition)
                .flatMap(part -> part instanceof Expr.Read each ? Stream.of(each.field()) : Stream.of())
                .toList();
        Field other = read.stream()
                .filter(field -> !Fields.isSameWord(field, read.getFirst()))
                .findFirst()
                .orElse(null);
        if (other != null) {
            reporter.report(
                    QueueCode.BAD_WHEN,
                    span,
                    "'when' must read one word, but '%s' and '%s' lie in two"
                            .formatted(read.getFirst().name(), other.name()),
                    "the device may have written one and not yet the other; test the second inside the entry");
        } else if (read.isEmpty() || !ExprTree.contains(condition, Expr.Phase.class::isInstance)) {
            reporter.report(
                    QueueCode.BAD_WHEN,
                    span,
                    "'when' must compare the entry with '" + queue.ring().name() + ".phase(...)'",
                    "else an entry of the last lap would look new");
        } else if (!Fields.isLoadable(read.getFirst())) {
            reporter.report(
                    QueueCode.BAD_WHEN,
                    span,
                    "the word that 'when' reads must be 1, 2, 4 or 8 bytes at a multiple of that size");
        } else {
            Optional<Finding> fault = LapCheck.check(condition, body.facts, span);
            fault.ifPresent(reporter::report);
            if (fault.filter(Finding::isError).isEmpty()
                    && !blankIsFaulty
                    && !body.facts.isFalse(onNewRing(condition))) {
                reportBlank(span);
            }
        }
        return condition;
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

    private Expr onNewRing(Expr condition) {
        Set<Long> ones = new HashSet<>();
        for (Stmt.Assignment assignment : blank) {
            Field field = assignment.field();
            BigInteger raw = field.encoding().raw(((Literal) assignment.value()).value());
            IntStream.range(0, field.bits()).filter(raw::testBit).forEach(bit -> ones.add(field.memoryBit(bit)));
        }
        return ExprTree.rewrite(condition, part -> switch (part) {
            case Expr.Phase phase -> Exprs.bool(phase.firstLap());
            case Expr.Read(Field field) -> {
                long raw = IntStream.range(0, field.bits())
                        .filter(bit -> ones.contains(field.memoryBit(bit)))
                        .mapToLong(bit -> 1L << bit)
                        .sum();
                yield Fields.valueOf(field, raw);
            }
            default -> part;
        });
    }
}
