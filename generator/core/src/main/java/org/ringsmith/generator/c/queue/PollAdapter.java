package org.ringsmith.generator.c.queue;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.ringsmith.generator.c.CText;
import org.ringsmith.generator.ir.Field;
import org.ringsmith.generator.ir.Op;
import org.ringsmith.generator.ir.Routine;
import org.ringsmith.generator.ir.Struct;
import org.ringsmith.generator.ir.Trees;
import org.ringsmith.generator.ir.Val;

/** Prints {@code poll_cq} on top of a completion queue's accessors. */
final class PollAdapter {
    private static final List<String> MEMBERS =
            List.of("status", "opcode", "vendor_err", "byte_len", "flags", "src_qp", "slid", "sl");

    private final QueueNames names;
    private final Struct struct;
    private final boolean kernel;
    private final CText out;
    private final String ib;
    private final String self;
    private final String wc;

    PollAdapter(QueueNames names, Struct struct, boolean kernel, CText out) {
        this.names = names;
        this.struct = struct;
        this.kernel = kernel;
        this.out = out;
        this.ib = kernel ? "ib" : "ibv";
        this.self = names.type(struct) + " *cq";
        this.wc = "struct " + ib + "_wc *wc";
    }

    void print() {
        printRead();
        printPoll();
    }

    private String call(Routine.Role role, String name) {
        return names.of(struct.routine(role, name)) + "(cq)";
    }

    private String get(String member) {
        return call(Routine.Role.ACCESSOR, member);
    }

    /** All is read before anything is stored, since a compiler must fear that a store changes the queue. */
    private void printRead() {
        out.comment("Decodes the current completion" + (kernel ? ", but for its QP." : "."))
                .function("static RINGSMITH_INLINE", "void", names.of(struct, "read_wc"), List.of(self, wc))
                .code("uint64_t wr_id = " + get("wr_id") + ";");
        Stream.concat(MEMBERS.stream(), kernel ? Stream.empty() : Stream.of("qp_num"))
                .forEach(member -> out.code("uint32_t " + member + " = " + get(member) + ";"));
        String ex = kernel ? "ex." : "";
        out.code("uint32_t imm = " + get("imm") + ";")
                .code("uint32_t rkey = " + get("invalidated_rkey") + ";")
                .line("")
                .line("wc->wr_id = wr_id;")
                .line("wc->status = (enum " + ib + "_wc_status)status;")
                .line("wc->opcode = " + (kernel ? "opcode == 127 /* reg_mr */ ? IB_WC_REG_MR : " : "") + "(enum " + ib
                        + "_wc_opcode)opcode;")
                .line("wc->vendor_err = vendor_err;")
                .line("wc->byte_len = byte_len;")
                .when(
                        "flags & RINGSMITH_WC_WITH_INV",
                        "wc->" + ex + (kernel ? "invalidate_rkey" : "invalidated_rkey") + " = rkey;")
                .line("else")
                .line("\twc->" + ex + "imm_data = ringsmith_to_be(32, imm);");
        if (kernel) {
            out.code(
                    "wc->wc_flags = (flags & RINGSMITH_WC_GRH ? IB_WC_GRH : 0) | (flags & RINGSMITH_WC_WITH_IMM ? IB_WC_WITH_IMM : 0)"
                            + " | (flags & RINGSMITH_WC_WITH_INV ? IB_WC_WITH_INVALIDATE : 0);");
        } else {
            out.line("wc->qp_num = qp_num;").line("wc->wc_flags = flags;");
        }
        out.line("wc->src_qp = src_qp;")
                .line("wc->pkey_index = 0;")
                .line("wc->slid = (uint16_t)slid;")
                .line("wc->sl = (uint8_t)sl;")
                .line("wc->dlid_path_bits = 0;")
                .end();
    }

    private void printPoll() {
        List<String> parameters = new ArrayList<>(List.of(self, "int num_entries", wc));
        if (kernel) {
            parameters.add("struct ib_qp *(*qp_of)(void *owner, uint32_t qp_num)");
        }
        out.comment(
                        "Returns how many completions it took, or -EIO if the first is malformed.",
                        kernel ? "qp_of is given the owner of the queue's resources." : "")
                .function("int", names.of(struct, "poll_cq"), parameters)
                .line("int polled, found = 0;")
                .line("")
                .open("for (polled = 0; polled < num_entries; polled++) {")
                .line("found = " + call(Routine.Role.NEXT, "next") + ";")
                .when("found <= 0", "break;");
        readEachSort();
        if (kernel) {
            out.code("wc[polled].qp = qp_of(cq->owner, " + get("qp_num") + ");");
        }
        out.close("}")
                .when("ringsmith_unlikely(found < 0 && polled != 0)", call(Routine.Role.HELPER, "step_back") + ";")
                .line(call(Routine.Role.PUBLISH, "publish") + ";")
                .line("return polled != 0 ? polled : found;")
                .end();
    }

    private void readEachSort() {
        String read = names.of(struct, "read_wc") + "(cq, &wc[polled]);";
        Map<Field, Set<Long>> sorts = new HashMap<>();
        struct.direct().shortcuts().stream()
                .flatMap(routine -> Trees.statements(routine.shortcut()))
                .forEach(op -> {
                    if (op instanceof Op.Assign(Val.Get(Val queue, Field field), Val.Const sort)
                            && struct.direct().fields().contains(field)
                            && sort.value() != 0) {
                        sorts.computeIfAbsent(field, unused -> new TreeSet<>()).add(sort.value());
                    }
                });
        if (sorts.isEmpty()) {
            out.line(read);
            return;
        }
        out.comment("The compiler cuts each copy down to what its sort of entry can hold.");
        sorts.forEach((usual, numbers) -> numbers.forEach(
                number -> out.line((number == 1 ? "" : "else ") + "if (cq->" + names.of(usual) + " == " + number + ")")
                        .line("\t" + read)));
        out.line("else").line("\t" + read);
    }
}
