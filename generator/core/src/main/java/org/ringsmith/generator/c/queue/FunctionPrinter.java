package org.ringsmith.generator.c.queue;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.generator.NameScope;
import org.ringsmith.generator.c.CText;
import org.ringsmith.generator.c.queue.Term.Width;
import org.ringsmith.generator.ir.Basic;
import org.ringsmith.generator.ir.Op;
import org.ringsmith.generator.ir.Routine;
import org.ringsmith.generator.ir.Struct;
import org.ringsmith.generator.ir.Val;

/**
 * Prints one routine as a function. Its queue comes first; a list is a pointer and a count; and inline bytes, with their
 * offset and length, are one struct.
 */
final class FunctionPrinter {
    private static final Map<String, String> NOTES = Map.of(
            "refuse", "Notes a request that the caller refuses by itself, and returns the code.",
            "enter_error", "Notes that the queue has failed. No thread may be polling its completion queue.",
            "serve",
                    "Serves the queue with that key too, until the key is removed from `cq`. No thread may be polling that.");

    private final QueueNames names;
    private final Usage usage;
    private final Struct struct;
    private final Routine routine;
    private final ValPrinter values;
    private final NameScope scope = new NameScope();
    private final List<String> parameters = new ArrayList<>();
    private final List<String> docs = new ArrayList<>();
    private final Map<Val.Var, String> plain = new LinkedHashMap<>();

    FunctionPrinter(QueueNames names, Usage usage, Routine routine) {
        this.names = names;
        this.usage = usage;
        this.struct = names.holder(routine);
        this.routine = routine;
        this.values = new ValPrinter(names, usage, struct.queue().context().name(), "", Usage.side(struct, routine));
    }

    void print(CText out) {
        declareParameters();
        OpPrinter ops = new OpPrinter(names, usage, routine, struct, values, scope);
        if (Usage.isPublic(struct, routine)) {
            routine.parameters().stream()
                    .flatMap(parameter -> Guards.misfit(parameter.variable(), values).stream())
                    .forEach(misfit -> ops.out().when("ringsmith_unlikely(" + misfit + ")", ops.refusal()));
        }
        List<Op> body = Usage.body(routine);
        ops.printBody(body);
        if (routine.result() == Basic.VOID && usage.givesInt(routine)) {
            ops.out().line("return 0;");
        }
        plain.forEach((variable, name) -> {
            if (!values.hasUsed(variable)) {
                ops.out().prepend("(void)" + name + ";");
            }
        });
        out.comment(doc(), String.join("\n", docs)).function(linkage(), result(), names.exactly(routine), parameters);
        ops.appendTo(out);
        out.end();
    }

    private void declareParameters() {
        if (routine.role() != Routine.Role.TABLE) {
            declare(Val.Var.SELF, QueueNames.self(struct), names.type(struct) + " *");
        }
        for (Iterator<Routine.Parameter> all = routine.parameters().iterator(); all.hasNext(); ) {
            Routine.Parameter parameter = all.next();
            Val.Var variable = parameter.variable();
            boolean signed =
                    Declared.isSigned(struct, routine, variable.name()) && Width.of(variable.type()) != Width.NONE;
            boolean inline = variable.type() == Basic.BYTES && routine.role().posts();
            boolean status = routine.role() == Routine.Role.NOTE && Usage.givesStatus(routine);
            String type = inline
                    ? "struct ringsmith_bytes "
                    : status ? "int " : names.type(variable.type()).substring(signed ? 1 : 0);
            String name = declare(variable, variable.name(), type);
            if (signed) {
                values.bindSigned(variable, name);
            } else if (variable.type() == Basic.SGES || variable.type() == Basic.INTS) {
                String count = scope.claim(name + "_count");
                values.bindCount(variable, count);
                parameters.add("uint32_t " + count);
            } else if (inline) {
                values.bind(all.next().variable(), Term.atom("0", Width.LITERAL));
                values.bind(all.next().variable(), Term.atom(name + ".length", Width.U32));
            }
            if (!routine.isStandard() && !parameter.doc().isEmpty()) {
                docs.add(name + ": " + parameter.doc().replace("the `SendFlags`", "any of RINGSMITH_SEND_*"));
            }
        }
    }

    private String declare(Val.Var variable, String wanted, String type) {
        String name = QueueNames.local(wanted, scope);
        values.bind(variable, Term.atom(name, Width.of(variable.type())));
        parameters.add(type + name);
        plain.put(variable, name);
        return name;
    }

    private String result() {
        if (usage.givesInt(routine)) {
            return "int";
        }
        boolean signed = routine.role() == Routine.Role.ACCESSOR && Declared.isSigned(struct, routine, routine.name());
        return names.type(routine.result()).substring(signed ? 1 : 0).strip();
    }

    /** What runs for every request or completion is short, and gains most from its caller's constants. */
    private String linkage() {
        if (routine.role() == Routine.Role.NEXT && !Usage.isPublic(struct, routine)) {
            return "static RINGSMITH_APART";
        }
        boolean hot = switch (routine.role()) {
            case POST, POST_INLINE, PUBLISH, NEXT, ACCESSOR -> true;
            default -> Usage.isShortcut(routine);
        };
        return hot ? "static RINGSMITH_INLINE" : "static inline";
    }

    private String doc() {
        if (!Usage.offered(struct, routine).equals(routine)) {
            return "";
        }
        boolean polls = struct.queue() instanceof CompletionQueue;
        return switch (routine.role()) {
            case NEXT -> "Moves to the next completion. Returns 1, 0 if there is none, or -EIO if it is malformed.";
            case PUBLISH ->
                polls
                        ? "Gives the slots that were polled back to the device."
                        : "Hands the appended requests to the device.";
            case ABORT -> "Takes back the requests that have not been published.";
            case ACCESSOR ->
                Usage.original(routine).isStandard()
                        ? ""
                        : Usage.original(routine).resultDoc();
            case REMOVE ->
                "Takes a work queue off this queue, once the device has stopped it, and drops its completions.\nThe functions that find queues must still know it.";
            case NOTE -> NOTES.getOrDefault(routine.name(), routine.doc());
            default -> routine.doc();
        };
    }
}
