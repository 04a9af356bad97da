package org.ringsmith.generator.html;

import static org.ringsmith.generator.diagram.Markup.escape;
import static org.ringsmith.generator.html.Page.code;
import static org.ringsmith.generator.html.Page.link;
import static org.ringsmith.generator.html.Page.prose;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.FieldText;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.Action;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Context;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.Region;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.dsl.model.queue.WorkQueue;

/** The part of a reference page that says how queues are made, written and read. */
final class QueueSection {
    private final Page page;

    QueueSection(Page page) {
        this.page = page;
    }

    void context(Context context) {
        page.doc(context.origin().doc());
        List<List<String>> rows = context.values().stream()
                .map(value -> List.of(
                        code(value.name())
                                + (value.name().equals(context.key()) ? " (key)" : "")
                                + FieldText.mark(value),
                        code(FieldText.type(value.type())),
                        expression(value.fallback()),
                        prose(value.origin().doc())))
                .toList();
        page.table(List.of("Value", "Type", "Default", "Description"), rows);
        context.rules().forEach(rule -> page.add("div", "Requires " + code(rule.text())));
    }

    void queue(Queue queue) {
        page.doc(queue.origin().doc())
                .add("p", "Made from a " + link(queue.context().name()) + ".");
        List<Ring> rings = new ArrayList<>(List.of(queue.ring()));
        if (queue instanceof WorkQueue work) {
            rings.addAll(work.sideRings());
        }
        page.table(
                List.of("Ring", "Depth", "Slot size", "Slots per entry", "Most entries", "Device's index"),
                rings.stream().map(QueueSection::ringRow).toList());
        List<List<String>> regions = queue.regions().stream()
                .map(region -> List.of(
                        code(region.name()),
                        region.kind().name().toLowerCase(Locale.ROOT).replace('_', ' '),
                        link(region.layout().name()),
                        prose(region.origin().doc())))
                .toList();
        page.table(List.of("Region", "Kind", "Layout", "Description"), regions);
        for (Region region : queue.regions()) {
            if (region.blank() != null) {
                page.add("h4", "The first value of " + code(region.name()));
                statements(List.of(region.firstValue()));
                page.add("p", "Creation writes zeros to the fields that are not listed.");
            }
        }
        switch (queue) {
            case WorkQueue work -> requests(work);
            case CompletionQueue completions -> completions(completions);
        }
        page.add("h4", "After a batch");
        statements(queue.publish());
        for (Action action : queue.actions()) {
            page.add("h4", "Action " + signature(action.name(), action.parameters()))
                    .doc(action.origin().doc());
            statements(action.body());
        }
    }

    private static List<String> ringRow(Ring ring) {
        Ring.Index index = ring.deviceIndex();
        return List.of(
                code(ring.name()),
                expression(ring.depth()),
                expression(ring.slotSize()),
                ring.maxSpan() == 1 ? "1" : "up to " + ring.maxSpan(),
                expression(ring.maxEntries()),
                index == null
                        ? ""
                        : code(index.region().name() + "." + index.field().path()));
    }

    private void requests(WorkQueue queue) {
        page.add("h4", "What each request writes");
        for (WorkQueue.Entry entry : queue.entries()) {
            page.add("<details>")
                    .add("summary", signature(entry.kind().name(), entry.kind().operands()))
                    .doc(entry.kind().origin().doc());
            statements(entry.body());
            page.add("</details>");
        }
        WorkQueue.Flush flush = queue.flush();
        if (flush != null) {
            String which = flush.when().equals(Expr.TRUE) ? "" : " where " + expression(flush.when());
            page.add(
                    "p",
                    "After an error the runtime ends outstanding requests" + which + " with "
                            + code(flush.table().name() + "." + flush.code().name()) + ".");
        }
    }

    private void completions(CompletionQueue queue) {
        String when = queue.when() == null ? "" : ", which is new when " + expression(queue.when());
        page.add("h4", "What a completion means")
                .add("p", "An entry is a " + link(queue.entry().name()) + when + ".");
        statements(queue.body());
        if (!queue.blank().isEmpty()) {
            page.add("h4", "A new ring's entries");
            statements(List.of(new EntryStmt.Write(queue.entry(), queue.blank())));
        }
    }

    private void statements(List<? extends Stmt> body) {
        if (body.isEmpty()) {
            page.add("p", "Nothing is written.");
        } else {
            page.add("pre", escape(StmtText.of(body)));
        }
    }

    private static String signature(String name, List<Variable> parameters) {
        return code(parameters.stream().map(FieldText::declaration).collect(Collectors.joining(", ", name + "(", ")")));
    }

    private static String expression(@Nullable Expr expr) {
        return expr == null ? "" : code(ExprText.of(expr));
    }
}
