package org.ringsmith.generator.c.queue;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.generator.c.CText;
import org.ringsmith.generator.c.Flavor;
import org.ringsmith.generator.ir.Routine;
import org.ringsmith.generator.ir.Struct;
import org.ringsmith.generator.plan.queue.Verbs;

/** Prints the functions that have the shapes of libibverbs, or of the kernel's verbs, on top of a device's queues. */
final class Adapters {
    private static final Map<String, String> DATAGRAM_OPCODES =
            Map.of("send_to", "send", "send_to_with_imm", "send_with_imm");

    private final QueueNames names;
    private final boolean kernel;
    private final String ib;
    private final CText out = new CText();

    Adapters(QueueNames names, Flavor flavor) {
        this.names = names;
        this.kernel = flavor == Flavor.KERNEL;
        this.ib = kernel ? "ib" : "ibv";
    }

    /** Empty if the device has no verbs queue. */
    String print() {
        for (Struct struct : names.program().structs().values()) {
            switch (struct.queue()) {
                case WorkQueue queue
                when Verbs.isSend(queue) -> {
                    printSends(struct, queue, false);
                    if (Verbs.takesDatagrams(queue)) {
                        printSends(struct, queue, true);
                    }
                }
                case WorkQueue queue when Verbs.isRecv(queue) -> printReceives(struct, queue);
                case CompletionQueue queue
                when queue.result().builtIn() -> new PollAdapter(names, struct, kernel, out).print();
                default -> {}
            }
        }
        if (out.toString().isEmpty()) {
            return "";
        }
        CText head = new CText();
        Stream.of("addr", "length", "lkey")
                .forEach(member -> head.code(
                        "static_assert(offsetof(struct %s_sge, %s) == offsetof(struct ringsmith_sge, %2$s), \"SGE\");"
                                .formatted(ib, member)));
        return head.code("static_assert(sizeof(struct " + ib + "_sge) == sizeof(struct ringsmith_sge), \"SGE\");")
                        .line("")
                + out.toString();
    }

    private String constant(String name) {
        return (ib + "_" + name).toUpperCase(Locale.ROOT);
    }

    private String function(Struct struct, Routine.Role role, String name) {
        return names.of(struct.routine(role, name));
    }

    private String refusal(Struct struct) {
        return "return " + function(struct, Routine.Role.NOTE, "refuse") + "(q, -EINVAL);";
    }

    private String handleOf() {
        return "const void *(*handle_of)(struct " + ib + "_ah *ah)";
    }

    private void openAppend(Struct struct, String role, String wr, boolean datagrams) {
        List<String> parameters =
                new ArrayList<>(List.of(names.type(struct) + " *q", "const struct " + ib + "_" + wr + " *wr"));
        if (datagrams) {
            parameters.add(handleOf());
        }
        out.comment("Appends one request, and does not publish it. Returns 0 or a negative errno.")
                .function("static RINGSMITH_INLINE", "int", names.of(struct, role), parameters)
                .code("const struct ringsmith_sge *sges = (const struct ringsmith_sge *)wr->sg_list;")
                .line("uint32_t count = (uint32_t)wr->num_sge;");
    }

    private void printSends(Struct struct, WorkQueue queue, boolean datagrams) {
        String suffix = datagrams ? "_ud" : "";
        openAppend(struct, "append_wr" + suffix, "send_wr", datagrams);
        out.line("uint32_t flags = (uint32_t)wr->send_flags;");
        if (datagrams) {
            out.line("struct ringsmith_destination to;")
                    .line("")
                    .when(
                            "wr->opcode != %s && wr->opcode != %s"
                                    .formatted(constant("wr_send"), constant("wr_send_with_imm")),
                            refusal(struct))
                    .line("to.handle = %1$s ? handle_of(%1$s) : NULL;".formatted(operand("ud", "ah")))
                    .line("to.qpn = " + operand("ud", "remote_qpn") + ";")
                    .line("to.qkey = " + operand("ud", "remote_qkey") + ";");
        } else {
            out.line("");
        }
        out.line("switch (wr->opcode) {");
        for (Requests.Kind kind : queue.requests().kinds()) {
            if (kind.builtIn()
                    && DATAGRAM_OPCODES.containsKey(kind.name()) == datagrams
                    && !kind.name().equals("send_with_header")) {
                out.open("case " + constant("wr_" + DATAGRAM_OPCODES.getOrDefault(kind.name(), kind.name())) + ":");
                append(struct, kind, true);
                out.outdented();
            }
        }
        out.open("default:").line(refusal(struct)).close("}").end();
        printPost(struct, "post_send" + suffix, "append_wr" + suffix, "send_wr", datagrams);
    }

    private void printReceives(Struct struct, WorkQueue queue) {
        openAppend(struct, "append_wr", "recv_wr", false);
        out.line("");
        append(
                struct,
                queue.requests().kinds().stream()
                        .filter(Requests.Kind::builtIn)
                        .findFirst()
                        .orElseThrow(),
                false);
        out.end();
        printPost(struct, queue.serves() == null ? "post_recv" : "post_srq_recv", "append_wr", "recv_wr", false);
    }

    /** Picks the form that suits the request's data. */
    private void append(Struct struct, Requests.Kind kind, boolean hasFlags) {
        Map<Routine.Role, Routine> forms = struct.routines().stream()
                .filter(routine -> routine.role().posts() && routine.name().equals(kind.name()))
                .collect(Collectors.toMap(Routine::role, routine -> routine, (latest, earlier) -> latest));
        Routine plain = Objects.requireNonNull(forms.get(Routine.Role.POST));
        Routine list = forms.get(Routine.Role.POST_LIST);
        if (list == null) {
            out.code(call(plain, kind));
            return;
        }
        Routine inline = forms.get(Routine.Role.POST_INLINE);
        if (hasFlags) {
            out.when("flags & " + constant("send_inline"), inline == null ? refusal(struct) : call(inline, kind));
        }
        out.when("ringsmith_unlikely(count != 1)", call(list, kind)).code(call(plain, kind));
    }

    private String call(Routine routine, Requests.Kind kind) {
        String family = kind.families().contains("atomics") ? "atomic" : "rdma";
        Stream<String> arguments = routine.parameters().stream()
                .map(parameter -> parameter.variable().name())
                .limit(routine.parameters().size() - (routine.role() == Routine.Role.POST_INLINE ? 2L : 0L))
                .map(name -> switch (name) {
                    case "wr_id" -> "wr->wr_id";
                    case "flags" -> "flags";
                    case "to" -> "&to";
                    case "imm" -> "ringsmith_from_be(32, wr->" + (kernel ? "ex." : "") + "imm_data)";
                    case "invalidate_rkey" -> "wr->" + (kernel ? "ex." : "") + name;
                    case "addr", "length", "lkey" -> "sges->" + name;
                    case "sges" -> "sges, count";
                    case "from" -> "ringsmith_gather(sges, count)";
                    default -> operand(family, name);
                });
        return "return " + names.of(routine) + "(q, " + arguments.collect(Collectors.joining(", ")) + ");";
    }

    private String operand(String family, String name) {
        return kernel ? family + "_wr(wr)->" + name : "wr->wr." + family + "." + name;
    }

    private void printPost(Struct struct, String role, String append, String wr, boolean datagrams) {
        String type = (kernel ? "const " : "") + "struct " + ib + "_" + wr;
        List<String> parameters =
                new ArrayList<>(List.of(names.type(struct) + " *q", type + " *wr", type + " **bad_wr"));
        if (datagrams) {
            parameters.add(handleOf());
        }
        out.comment(
                        "Posts a list up to the first request that is refused. Returns 0 or a %s errno."
                                .formatted(kernel ? "negative" : "positive"),
                        datagrams ? "handle_of gives the device's bytes of an address handle." : "")
                .function("int", names.of(struct, role), parameters)
                .line("int err = 0, rung;")
                .line("")
                .open("for (; wr; wr = wr->next) {")
                .code("err = " + names.of(struct, append) + "(q, wr" + (datagrams ? ", handle_of" : "") + ");")
                .open("if (ringsmith_unlikely(err)) {")
                .line("*bad_wr = wr;")
                .line("break;")
                .close("}")
                .close("}")
                .line("rung = " + function(struct, Routine.Role.PUBLISH, "publish") + "(q);");
        if (StructPrinter.callsBack(struct)) {
            out.when("ringsmith_unlikely(rung && !err)", "*bad_wr = NULL;");
        }
        out.line(kernel ? "return err ? err : rung;" : "return err ? -err : -rung;")
                .end();
    }
}
