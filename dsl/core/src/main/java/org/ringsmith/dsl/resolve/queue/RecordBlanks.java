package org.ringsmith.dsl.resolve.queue;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.grammar.wqe.BlankDecl;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Region;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.dsl.resolve.queue.check.Paths;
import org.ringsmith.dsl.resolve.queue.lower.Env;
import org.ringsmith.dsl.resolve.queue.lower.FieldCheck;
import org.ringsmith.dsl.resolve.queue.lower.FieldNames;
import org.ringsmith.dsl.resolve.queue.lower.Stores;
import org.ringsmith.dsl.resolve.queue.lower.Writes;
import org.ringsmith.dsl.resolve.queue.parts.BodyDraft;
import org.ringsmith.dsl.resolve.queue.parts.Fields;
import org.ringsmith.dsl.resolve.queue.parts.Place;
import org.ringsmith.dsl.resolve.queue.parts.QueueParts;
import org.ringsmith.dsl.resolve.queue.parts.Reporter;

/** Lowers {@code blank NAME { ... }}, the first value of a record. */
final class RecordBlanks {
    private RecordBlanks() {}

    /** Gives the queue's regions their blanks. Those may read the settings of its rings, which must be resolved. */
    static void resolve(QueueParts queue, Reporter reporter) {
        queue.recordBlanks.values().forEach(node -> resolve(node, queue, reporter));
    }

    private static void resolve(BlankDecl node, QueueParts queue, Reporter reporter) {
        BodyDraft body = new BodyDraft(reporter, Place.BLANK, queue, null);
        Span name = reporter.span(node, "region");
        Region region = Stores.region(node.getRegion(), name, Env.start(body));
        if (region == null) {
            return;
        }
        if (region.kind() != Region.Kind.RECORD) {
            reporter.report(Finding.of(
                            CoreCode.MISPLACED,
                            name,
                            "only a record has a 'blank', and '" + region.name() + "' is none")
                    .withHelp("store to it in an action, which the application calls once it has created the queue")
                    .withRelated(region.origin().name(), "declared here"));
        }
        FieldNames fields = new FieldNames(region.layout(), "");
        Writes.Lowered write = Writes.lower(fields, node.getBody(), name, Env.start(body));
        List<Stmt.Assignment> blank = withFixedFields(fields, write.assignments());
        demandUnsetTags(fields, blank, write, body);
        Paths.finish(body, node);
        checkDeviceIndex(region, blank, write, name, body, queue.ring());
        queue.regions.put(
                region.name(), new Region(region.name(), region.kind(), region.layout(), blank, null, region.origin()));
    }

    /** A fixed field in a union gets its value where its alternative is the one that is set, or that the tag selects. */
    private static List<Stmt.Assignment> withFixedFields(FieldNames names, List<Stmt.Assignment> given) {
        List<Stmt.Assignment> all = new ArrayList<>(given);
        for (Field field : names.fields()) {
            if (field.fixed() == null || !field.isScalar() || sets(given, field)) {
                continue;
            }
            Expr guard = field.choices().stream()
                    .map(choice -> given.stream()
                            .filter(each ->
                                    FieldCheck.alternative(each.field(), choice.union()) == choice.alternative())
                            .map(Stmt.Assignment::guard)
                            .reduce(selected(names, choice, given), Exprs::or))
                    .reduce(Expr.TRUE, Exprs::and);
            if (!Exprs.is(guard, 0)) {
                all.add(new Stmt.Assignment(field, Fields.valueOf(field, field.fixed()), guard));
            }
        }
        return List.copyOf(all);
    }

    private static Expr selected(FieldNames names, Field.Choice choice, List<Stmt.Assignment> given) {
        return names.layout()
                .field(choice.tagPath())
                .map(tag -> given.stream()
                        .filter(each -> each.field().path().equals(tag.path()))
                        .map(each -> Exprs.conditional(each.guard(), each.value(), Fields.valueOf(tag, 0)))
                        .findFirst()
                        .orElse(Fields.valueOf(tag, Objects.requireNonNullElse(tag.fixed(), 0L))))
                .map(value -> names.selects(choice, value))
                .orElse(Expr.FALSE);
    }

    /** A union's tag that is left out is zero, which must select the alternative that is set. */
    private static void demandUnsetTags(
            FieldNames names, List<Stmt.Assignment> blank, Writes.Lowered write, BodyDraft body) {
        List<Stmt.Assignment> all = new ArrayList<>(blank);
        names.fields().stream()
                .filter(field -> field.isScalar() && !sets(blank, field))
                .forEach(field -> all.add(new Stmt.Assignment(field, Fields.valueOf(field, 0), Expr.TRUE)));
        FieldCheck.demandTags(names, all, write.sites(), Env.start(body));
    }

    private static boolean sets(List<Stmt.Assignment> blank, Field field) {
        return blank.stream().anyMatch(each -> each.field().path().equals(field.path()));
    }

    private static void checkDeviceIndex(
            Region region, List<Stmt.Assignment> blank, Writes.Lowered write, Span name, BodyDraft body, Ring ring) {
        Ring.Index index = ring.deviceIndex();
        if (index == null || !index.region().name().equals(region.name())) {
            return;
        }
        String path = index.field().path();
        if (blank.stream().anyMatch(each -> each.field().path().equals(path) && !Exprs.is(each.value(), 0))) {
            body.reporter.report(
                    QueueCode.BAD_RING,
                    write.sites().containsKey(path)
                            ? body.reporter.span(write.sites().get(path))
                            : name,
                    "the device keeps its place in '%s' in '%s', and a new ring starts at slot 0"
                            .formatted(ring.name(), index.field().name()),
                    "leave the field out of the blank");
        }
    }
}
