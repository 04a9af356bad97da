package org.ringsmith.replay;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.MalformedCompletionException;
import org.ringsmith.runtime.Wc;
import org.ringsmith.runtime.WcFlags;
import org.ringsmith.runtime.WcList;
import org.ringsmith.runtime.WcStatus;

/** Runs {@code poll_cq} steps. */
public final class Poller {
    /** A larger {@code max} is served by several polls. */
    private static final int LONGEST_LIST = 1024;

    private final Form form;
    private final List<String> addedMembers;
    private final Map<Integer, WcList> lists = new HashMap<>();

    Poller(Form form, List<String> addedMembers) {
        this.form = form;
        this.addedMembers = addedMembers;
    }

    JsonObject poll(CompletionQueue queue, int max) {
        JsonArray wcs = new JsonArray();
        JsonObject result = new JsonObject();
        result.add("wcs", wcs);
        try {
            if (form == Form.LIST) {
                pollInBulk(queue, max, wcs);
            } else {
                pollLazily(queue, max, wcs);
            }
        } catch (MalformedCompletionException e) {
            result.addProperty("malformed", e.getMessage());
            queue.publish();
        }
        return result;
    }

    private void pollInBulk(CompletionQueue queue, int max, JsonArray wcs) {
        WcList list;
        do {
            list = lists.computeIfAbsent(Math.min(max - wcs.size(), LONGEST_LIST), WcList::new);
            int count = queue.poll(list);
            for (int i = 0; i < count; i++) {
                wcs.add(describe(list.get(i), addedMembers));
            }
        } while (list.count() == LONGEST_LIST);
    }

    private void pollLazily(CompletionQueue queue, int max, JsonArray wcs) {
        WcList holder = lists.computeIfAbsent(1, WcList::new);
        while (wcs.size() < max && queue.next()) {
            holder.clear();
            Wc wc = holder.add();
            wc.setOutcome(queue.wrId(), queue.qpNum(), queue.status().code(), queue.vendorErr());
            if (wc.status() == WcStatus.SUCCESS) {
                wc.setDetails(
                        queue.opcode().code(),
                        queue.byteLen(),
                        queue.flags(),
                        queue.imm(),
                        queue.invalidatedRkey(),
                        queue.timestamp());
                wc.setSource(queue.srcQp(), queue.sl(), queue.slid());
                addedMembers.forEach(name -> wc.addMember(name, queue.member(name)));
            }
            wcs.add(describe(wc, addedMembers));
        }
        queue.publish();
    }

    public static JsonObject describe(Wc wc, List<String> addedMembers) {
        JsonObject json = new JsonObject();
        json.add("wr_id", Node.spell(wc.wrId()));
        json.addProperty("status", wc.status().name().toLowerCase(Locale.ROOT));
        json.addProperty("qp_num", Integer.toUnsignedLong(wc.qpNum()));
        json.addProperty("vendor_err", Integer.toUnsignedLong(wc.vendorErr()));
        if (wc.status() == WcStatus.SUCCESS) {
            json.addProperty("opcode", wc.opcode().name().toLowerCase(Locale.ROOT));
            json.addProperty("byte_len", Integer.toUnsignedLong(wc.byteLen()));
            json.add("flags", flagNames(wc.flags()));
            json.addProperty("imm", HexFormat.of().toHexDigits(wc.imm()));
            json.addProperty("invalidated_rkey", Integer.toUnsignedLong(wc.invalidatedRkey()));
            json.add("timestamp", Node.spell(wc.timestamp()));
            json.addProperty("src_qp", Integer.toUnsignedLong(wc.srcQp()));
            json.addProperty("sl", wc.sl());
            json.addProperty("slid", wc.slid());
            addedMembers.forEach(name -> json.add(name, Node.spell(wc.member(name))));
        }
        return json;
    }

    private static JsonArray flagNames(int flags) {
        JsonArray names = new JsonArray();
        if ((flags & WcFlags.GRH) != 0) {
            names.add("grh");
        }
        if ((flags & WcFlags.WITH_IMM) != 0) {
            names.add("with_imm");
        }
        if ((flags & WcFlags.WITH_INV) != 0) {
            names.add("with_inv");
        }
        return names;
    }
}
