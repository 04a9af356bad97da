package org.ringsmith.generator.c.queue;

import java.util.List;
import org.ringsmith.generator.c.queue.Term.Width;
import org.ringsmith.generator.ir.Basic;
import org.ringsmith.generator.ir.Sign;
import org.ringsmith.generator.ir.Val;

/** Spells the IR's services, mostly as calls of the support header. */
final class Services {
    private final QueueNames names;
    private final ValPrinter values;

    Services(QueueNames names, ValPrinter values) {
        this.names = names;
        this.values = values;
    }

    Term print(Val.Use use) {
        List<Val> arguments = Usage.arguments(use);
        Width width = Width.of(use.type());
        return switch (use.service()) {
            case CREATE, SOLE -> Term.atom("NULL", width);
            case LOG2 -> call("log2", use);
            case POWER_OF_TWO -> call("power_of_two", use);
            case SLOT_OFFSET -> values.print(arguments.getFirst().asLong().with(Sign.SHIFT_LEFT, arguments.getLast()));
            case WRAP -> values.print(arguments.getFirst().asLong().and(arguments.getLast()));
            case MAY_COMBINE -> Term.atom("!resources->no_combining", width);
            case COUNT -> values.count(arguments.getFirst());
            case TOTAL_LENGTH ->
                Term.call(
                        "ringsmith_total_length",
                        width,
                        items(arguments.getFirst()),
                        values.count(arguments.getFirst()));
            case INTEGER -> item(use, "");
            case SGE_ADDR -> item(use, ".addr");
            case SGE_LENGTH -> item(use, ".length");
            case SGE_KEY -> item(use, ".lkey");
            case BYTES_WORD ->
                Term.call(
                        "ringsmith_bytes_word",
                        width,
                        values.print(arguments.getFirst()),
                        values.print(arguments.getLast()));
            case DESTINATION_QP -> Term.atom(values.member(arguments.getFirst(), "qpn"), width);
            case DESTINATION_KEY -> Term.atom(values.member(arguments.getFirst(), "qkey"), width);
            case DESTINATION_HANDLE -> Term.atom(values.member(arguments.getFirst(), "handle"), width);
            case HANDLE_WORD -> call("word_of", use);
            case CLEAR_SGES -> Term.atom(values.count(arguments.getFirst()) + " = 0", width);
            case ADD_SGE -> keep(arguments);
            case RESERVE -> call("reserve", use);
            case CONTINUES -> Term.atom("false", width);
            case RELEASE -> call("give_back", use);
            case HAS_ENDED -> call("has_ended", use);
            case END_EARLY -> call("end_early", use);
            case FIND -> ofTable("find_in_%s", arguments);
            case ATTACH ->
                Term.atom(values.member(arguments.getLast(), "link.cq = ") + values.print(Val.Var.SELF), width);
            case DETACH -> ofTable("forget_in_%s", arguments);
            case FIND_SHARED -> ofTable("find_in_%s", arguments);
            case ATTACH_SHARED, DETACH_SHARED -> ofTable("forget_in_%s", arguments);
            case TAKE_TICKET -> call("take_ticket", use);
            case REGISTERED ->
                Term.atom("ringsmith_registered_by(resources->write_registered, resources->owner)", width);
            case WRITE_REGISTERED -> call("write_registered", use);
            case IS_NONE -> Term.atom("!" + values.print(arguments.getFirst()), width);
            case IS_DROPPED -> call("is_dropped", use);
            case SET_DROPPED -> call("set_dropped", use);
            case FAILED_COUNT -> values.count(arguments.getFirst());
            case FAILED_QUEUE -> call("failed_queue", use);
            case ADD_FAILED -> ofFailed("ringsmith_add_failed", arguments);
            case REMOVE_FAILED -> ofFailed("ringsmith_remove_failed", arguments);
        };
    }

    /** A container is passed by its address. */
    private Term call(String function, Val.Use use) {
        return Term.call(
                "ringsmith_" + function,
                Width.of(use.type()),
                use.arguments().stream()
                        .map(each -> each instanceof Val.Get
                                        && each.type() != Basic.BOOL
                                        && Width.of(each.type()) == Width.NONE
                                ? "&" + values.print(each)
                                : values.print(each))
                        .toArray());
    }

    private Term keep(List<Val> arguments) {
        return Term.call(
                "ringsmith_keep",
                Width.NONE,
                "&" + values.print(arguments.get(0)),
                values.wide(arguments.get(1)),
                values.print(arguments.get(2)).narrow(),
                values.print(arguments.get(3)).narrow());
    }

    private Term ofTable(String helper, List<Val> arguments) {
        Val.Get table = (Val.Get) arguments.getFirst();
        return Term.call(
                names.helper(table.field(), helper),
                Width.NONE,
                values.print(table.queue()),
                values.print(arguments.getLast()));
    }

    private Term ofFailed(String function, List<Val> arguments) {
        return Term.call(
                function,
                Width.NONE,
                "&" + values.print(arguments.getFirst()),
                values.as(arguments.getLast(), Basic.ANY_QUEUE));
    }

    private String items(Val list) {
        return values.print(list) + (list instanceof Val.Get ? ".items" : "");
    }

    private Term item(Val.Use use, String member) {
        List<Val> arguments = use.arguments();
        return Term.atom(
                items(arguments.getFirst()) + "[" + values.print(arguments.getLast()) + "]" + member,
                Width.of(use.type()));
    }
}
