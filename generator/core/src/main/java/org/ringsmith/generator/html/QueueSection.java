package org.ringsmith.generator.html;

import static org.ringsmith.generator.diagram.Markup.escape;
import static org.ringsmith.generator.html.Page.code;
import static org.ringsmith.generator.html.Page.link;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.FieldText;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.device.Remark;
import org.ringsmith.dsl.model.queue.Action;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.Region;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.generator.html.Notation.Term;

/** The part of a reference page that says how one queue is written or read. */
final class QueueSection {
    private final Page page;
    private final Notation notation;
    private final Remarks remarks;
    private final Queue queue;
    private final String entryName;
    private final String extensionName;
    private final Listing listing;
    private final Listing publishing;

    QueueSection(Page page, Notation notation, Remarks remarks, Queue queue) {
        this.page = page;
        this.notation = notation;
        this.remarks = remarks;
        this.queue = queue;
        entryName = remarks.named(queue.name(), Remark.Kind.PART, "entry")
                .map(Remark::text)
                .orElse("");
        extensionName = remarks.named(queue.name(), Remark.Kind.PART, "extension")
                .map(Remark::text)
                .orElse("");
        listing = new Listing(notation, entryName, extensionName, false);
        publishing = new Listing(notation, entryName, extensionName, true);
    }

    void write(Device device) {
        remarks.introduce(queue.name(), queue.origin());
        String role = switch (queue) {
            case WorkQueue work -> "takes " + link(work.requests().name());
            case CompletionQueue completions ->
                "gives " + link(completions.result().name());
        };
        page.add("p", "It is made from " + link(queue.context().name()) + ", and " + role + "." + sharing());
        page.table(
                List.of(
                        "Ring",
                        "Depth",
                        "Slot size",
                        "Slots per entry",
                        "Most entries",
                        "Device's index",
                        "Description"),
                queue.rings().stream().map(this::ringRow).toList());
        for (Ring ring : queue.rings()) {
            List<String> rules = RingRules.of(queue, ring, listing);
            if (!rules.isEmpty()) {
                page.add("p", code(ring.name()) + ": " + String.join(" ", rules));
            }
            remarks.inner(queue.name(), "ring " + ring.name());
        }
        if (queue.ring().keptSges() != null) {
            page.add(
                    "p",
                    "The host remembers up to " + expression(queue.ring().keptSges())
                            + " buffers of each request, so that a completion can "
                            + notation.term(Term.DELIVER, "copy") + " data to them.");
        }
        remarks.lets(queue.name());
        regions();
        switch (queue) {
            case WorkQueue work -> requests(work, new Examples(device, work, notation));
            case CompletionQueue completions -> completions(completions);
        }
        part("After a batch", "publish");
        statements(queue.publish(), publishing);
        for (Action action : queue.actions()) {
            part("Action " + signature(action.name(), action.parameters()), "action " + action.name());
            page.table(
                    List.of("Parameter", "Description"),
                    action.parameters().stream()
                            .filter(parameter -> !parameter.origin().doc().isEmpty())
                            .map(parameter -> List.of(
                                    code(parameter.name()),
                                    Prose.blocks(parameter.origin().doc())))
                            .toList());
            statements(action.body(), publishing);
        }
    }

    private String sharing() {
        return queue instanceof WorkQueue work && work.serves() != null
                ? " It is shared: one of these serves any number of "
                        + link(work.serves().name()) + " contexts."
                : "";
    }

    /** Nothing for a ring, whose slots are taken in turn. */
    private String order(Ring ring) {
        return switch (ring.order()) {
            case RING -> "";
            case LOWEST_FREE -> " (" + notation.term(Term.POOL, "pool") + ")";
            case LONGEST_FREE -> " (" + notation.term(Term.LINKED_POOL, "linked pool") + ")";
        };
    }

    private List<String> ringRow(Ring ring) {
        Ring.Index index = ring.deviceIndex();
        return List.of(
                code(ring.name()) + order(ring),
                expression(ring.depth()),
                expression(ring.slotSize()),
                ring.maxSpan() == 1 ? "1" : "up to " + ring.maxSpan(),
                expression(ring.maxEntries()),
                index == null
                        ? ""
                        : code(index.region().name() + "." + index.field().path()),
                Prose.blocks(ring.origin().doc()));
    }

    private void regions() {
        List<List<String>> rows = queue.regions().stream()
                .map(region -> List.of(
                        code(region.name()),
                        kind(region),
                        link(region.layout().name()),
                        Prose.blocks(region.origin().doc())))
                .toList();
        page.table(List.of("Region", "Kind", "Layout", "Description"), rows);
        for (Region region : queue.regions()) {
            if (region.blank() != null) {
                part("The first value of " + code(region.name()), "blank " + region.name());
                blank(region.blank());
            }
        }
    }

    private String kind(Region region) {
        String kind = region.kind().name().toLowerCase(Locale.ROOT).replace('_', ' ');
        return region.half() == null
                ? kind
                : kind + ", " + notation.term(Term.ALTERNATE, "alternate") + " " + expression(region.half());
    }

    private void requests(WorkQueue work, Examples examples) {
        page.table(
                List.of("Counter", "Bits", "Starts at", "Description"),
                work.counters().stream()
                        .map(counter -> List.of(
                                code(counter.name()),
                                Integer.toString(counter.bits()),
                                expression(counter.start()),
                                Prose.blocks(counter.origin().doc())))
                        .toList());
        if (work.filler() != null) {
            part("A filler", "filler");
            statements(List.of(work.filler()), listing);
        }
        part("What each request writes", "entry");
        WorkQueue.Held held = work.held();
        if (held != null) {
            page.add(
                    "p",
                    "The word of " + FieldText.bytes(held.byteSize()) + " at " + FieldText.offset(held.byteOffset())
                            + " of each entry is " + notation.term(Term.HELD, "held") + ".");
        }
        page.note(Examples.INTRODUCTION);
        page.add(
                "p",
                work.requests().kinds().stream()
                        .map(kind -> work.entries().stream()
                                        .anyMatch(entry -> entry.kind().equals(kind))
                                ? "<a href=\"#" + id(kind) + "\">" + code(kind.name()) + "</a>"
                                : code(kind.name()) + " (always refused)")
                        .collect(Collectors.joining(", ")));
        for (WorkQueue.Entry entry : work.entries()) {
            Requests.Kind kind = entry.kind();
            page.add("<h5 id=\"" + id(kind) + "\">" + signature(kind.name(), kind.operands()) + "</h5>")
                    .doc(kind.origin().doc());
            statements(entry.body(), listing);
            page.add(examples.of(kind));
        }
        WorkQueue.Flush flush = work.flush();
        if (flush != null) {
            part("After an error", "flush");
            String which = flush.when().equals(Expr.TRUE) ? "" : " where " + expression(flush.when());
            page.add(
                    "p",
                    "The runtime ends outstanding requests" + which + " with <code>"
                            + link(flush.table().name()) + "."
                            + escape(flush.code().name()) + "</code>.");
        }
    }

    private String id(Requests.Kind kind) {
        return escape(queue.name() + "." + kind.name());
    }

    private void completions(CompletionQueue completions) {
        String when = completions.when() == null ? "" : " It is new when " + expression(completions.when()) + ".";
        Expr offset = completions.ring().entryOffset();
        String place = Exprs.is(offset, 0) ? "" : ", and lies at offset " + expression(offset) + " of its slot";
        part("What a completion means", "entry");
        page.add(
                "p",
                "The entry " + code(entryName) + " has the layout "
                        + link(completions.entry().name()) + place + "." + when);
        if (completions.mayEndNothing()) {
            page.add("p", "A path that has no " + notation.term(Term.ENDS, "ends") + " ends no request.");
        }
        statements(completions.body(), listing);
        CompletionQueue.Extension extension = completions.extension();
        if (extension != null) {
            part("A second slot", "extension");
            page.add(
                    "p",
                    "If " + expression(extension.present()) + ", the next slot belongs to the entry. It is called "
                            + code(extensionName) + ", and has the layout "
                            + link(extension.layout().name()) + "."
                            + (extension.when() == null
                                    ? ""
                                    : " It is new when " + expression(extension.when()) + "."));
        }
        if (!completions.release().isEmpty()) {
            part("Releasing a slot", "release");
            page.add(listing.ofFields(completions.release()))
                    .add(
                            "p",
                            "This is stored to each slot that has been read. The other bits of its word become zero.");
        }
        if (remarks.named(queue.name(), Remark.Kind.PART, "blank").isPresent()) {
            part("A new ring's entries", "blank");
            blank(completions.blank());
        }
    }

    private void part(String headingHtml, String name) {
        page.add("h4", headingHtml);
        remarks.part(queue.name(), name);
    }

    private void blank(List<Stmt.Assignment> assignments) {
        if (assignments.isEmpty()) {
            page.add("p", "Every field is zero.");
        } else {
            page.add(listing.ofFields(assignments))
                    .add("p", "Creation writes zeros to the fields that are not listed.");
        }
    }

    private void statements(List<? extends Stmt> body, Listing printer) {
        page.add(body.isEmpty() ? "<p>Nothing is written.</p>" : printer.of(body));
    }

    private static String signature(String name, List<Variable> parameters) {
        String list = "("
                + String.join(", ", InterfaceSection.declarations(parameters).keySet()) + ")";
        return "<code><b>" + escape(name) + "</b>" + escape(list) + "</code>";
    }

    private String expression(@Nullable Expr expr) {
        return expr == null ? "" : listing.code(expr);
    }
}
