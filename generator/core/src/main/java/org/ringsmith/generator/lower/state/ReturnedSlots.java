package org.ringsmith.generator.lower.state;

import static org.ringsmith.generator.ir.Basic.I64;
import static org.ringsmith.generator.ir.Val.Const.TRUE;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.ringsmith.generator.ir.Basic;
import org.ringsmith.generator.ir.Block;
import org.ringsmith.generator.ir.Op;
import org.ringsmith.generator.ir.Rows;
import org.ringsmith.generator.ir.Service;
import org.ringsmith.generator.ir.Sign;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.plan.queue.Ledger;

/**
 * The way by which the slots of ended requests go back to the thread that posts, from any number of threads that poll. Each
 * poller takes a ticket, and leaves the slot in that ticket's place of a ring, with a stamp that shows it to be new. The ring
 * cannot overflow, since it has a place for every slot. Posting takes no lock and makes no atomic step.
 */
public record ReturnedSlots(WorkState work) {
    private Rows places() {
        return work.state().perSlot("returned", I64, List.of("entry"));
    }

    /**
     * What a place holds: a slot in its low half, and its position in its high half. The first lap's positions are for the slots
     * that are free at first, so a ticket's position is one depth more than the ticket.
     */
    public Val entry(Val position) {
        return work.cellAt(places(), position);
    }

    public static Val stamped(Val position, Val slot) {
        return position.asLong().shiftedLeft(Integer.SIZE).with(Sign.OR, slot);
    }

    public static Val isAt(Val entry, Val position) {
        return entry.shiftedRight(Integer.SIZE).asInt().with(Sign.EQUAL, position.asInt());
    }

    public Val positionOf(Val ticket) {
        return ticket.plus(new Val.Size(work.via(), places()));
    }

    /** Whether the slot of that ticket has come. */
    public Val hasCome(Val ticket) {
        return isAt(entry(ticket), positionOf(ticket));
    }

    /** For a poller, which must read nothing of the request afterwards. */
    public void giveBack(Val row, Block body) {
        body.set(work.cell(row, Ledger.AFTER), Val.number(0));
        Val ticket;
        if (work.queue().serves() == null) {
            ticket = body.let("ticket", work.completed());
            body.set(work.completed(), ticket.plus(1));
        } else {
            ticket = body.let(
                    "ticket",
                    Service.TAKE_TICKET.give(I64, work.reach(work.state().container("tickets", Basic.TICKETS))));
        }
        body.add(Op.Fence.TO_THREAD).set(entry(ticket), stamped(positionOf(ticket), row));
    }

    /** For the poster: moves the counter past the tickets whose slots have come, and hands over each slot. */
    public void collect(Val counter, Block body, BiConsumer<Supplier<Val>, Block> each) {
        Val ticket = body.let("ticket", counter);
        body.repeatWhile(TRUE, round -> {
            Val entry = round.let("entry", entry(ticket));
            round.when(new Val.Not(isAt(entry, positionOf(ticket))), Op.Jump.BREAK);
            each.accept(() -> round.let("slot", entry.asInt()), round);
            round.set(ticket, ticket.plus(1));
        });
        body.add(Op.Fence.FROM_THREAD).set(counter, ticket);
    }
}
