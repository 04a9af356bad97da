package org.ringsmith.devices.conformance;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.Wc;
import org.ringsmith.runtime.WcList;
import org.ringsmith.runtime.WcOpcode;
import org.ringsmith.runtime.WcStatus;

/** The ways to poll. */
enum Polling {
    LAZY,
    BULK;

    /** A completion. A failed one has no details. */
    record Done(long id, int qpn, WcStatus status, int vendorErr, Details details) {}

    record Details(WcOpcode opcode, int length, int flags, int imm, int invalidatedRkey, long timestamp) {}

    /** Short, so that most tests need several polls, and kept, so that its holders have stale contents. */
    private static final ThreadLocal<WcList> LIST = ThreadLocal.withInitial(() -> new WcList(3));

    List<Long> ids(CompletionQueue cq) {
        return drain(cq).stream().map(Done::id).toList();
    }

    List<Done> drain(CompletionQueue cq) {
        List<Done> all = new ArrayList<>();
        drain(cq, all::add);
        return all;
    }

    void drain(CompletionQueue cq, Consumer<Done> each) {
        if (this == LAZY) {
            while (cq.next()) {
                Details details = new Details(
                        cq.opcode(), cq.byteLen(), cq.flags(), cq.imm(), cq.invalidatedRkey(), cq.timestamp());
                each.accept(done(cq.wrId(), cq.qpNum(), cq.status(), cq.vendorErr(), details));
            }
            cq.publish();
            return;
        }
        WcList list = LIST.get();
        while (cq.poll(list) > 0) {
            for (int i = 0; i < list.count(); i++) {
                Wc wc = list.get(i);
                Details details = new Details(
                        wc.opcode(), wc.byteLen(), wc.flags(), wc.imm(), wc.invalidatedRkey(), wc.timestamp());
                each.accept(done(wc.wrId(), wc.qpNum(), wc.status(), wc.vendorErr(), details));
            }
        }
    }

    private static Done done(long id, int qpn, WcStatus status, int vendorErr, Details details) {
        return new Done(id, qpn, status, vendorErr, status == WcStatus.SUCCESS ? details : null);
    }
}
