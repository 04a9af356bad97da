package org.ringsmith.generator.html;

import static org.ringsmith.generator.html.Page.code;
import static org.ringsmith.generator.html.Page.link;

import java.util.ArrayList;
import java.util.List;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.Ring;

/** Says in sentences what a ring's settings mean, where they are not the usual ones. */
final class RingRules {
    private RingRules() {}

    /** As markup; none for a plain ring. */
    static List<String> of(Queue queue, Ring ring, Listing listing) {
        List<String> rules = new ArrayList<>();
        if (queue instanceof CompletionQueue completions && completions.inPlace() != null) {
            rules.add("It has no memory of its own: the device writes each completion over the "
                    + (completions.inPlace().lastSlot() ? "last" : "first") + " slot of a request of "
                    + link(completions.inPlace().queue()) + ".");
        }
        if (!Exprs.is(ring.count(), 1)) {
            rules.add("There are " + listing.code(ring.count())
                    + " such rings, one after the other in memory, and a poll tries them in turn.");
        }
        if (ring.combining()) {
            rules.add(
                    "It is write-combining memory of the device, and is never read. Publishing copies whole slots to it.");
        }
        if (ring.anyDepth()) {
            rules.add("Its depth need be no power of two.");
        }
        if (ring.maxSlots() != null) {
            rules.add("At most " + listing.code(ring.maxSlots()) + " slots are in use.");
        }
        if (ring.maxBatch() != null) {
            rules.add("A batch is published in parts of at most " + listing.code(ring.maxBatch()) + " entries.");
        }
        if (ring.boundary() != null) {
            rules.add("No entry crosses a multiple of " + listing.code(ring.boundary())
                    + " slots: fillers go before one that would.");
        }
        if (ring.busy() != null) {
            rules.add("A slot is free again once the device has zeroed its "
                    + code(ring.busy().path()) + ".");
        }
        Ring.Index index = ring.deviceIndex();
        if (index != null && index.counts()) {
            rules.add("The device's index counts slots freely, in "
                    + index.field().bits() + " bits, so the ring can be full.");
        }
        return rules;
    }
}
