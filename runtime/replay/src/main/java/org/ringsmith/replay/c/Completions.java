package org.ringsmith.replay.c;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.ringsmith.replay.Manifest;
import org.ringsmith.replay.Poller;
import org.ringsmith.runtime.Wc;
import org.ringsmith.runtime.WcList;

/** The commands for {@code poll_cq}. */
final class Completions {
    private static final List<String> ALWAYS = List.of("wr_id", "qp_num", "status", "vendor_err");

    /** What the struct of verbs holds after a success, in the order of {@code verbs.c}. */
    private static final List<String> OF_VERBS =
            List.of("opcode", "byte_len", "flags", "imm", "invalidated_rkey", "src_qp", "sl", "slid");

    private final CForm form;
    private final List<String> addedMembers;
    private final List<String> beyondVerbs;

    Completions(Manifest manifest, CForm form) {
        this.form = form;
        addedMembers = manifest.addedMembers();
        beyondVerbs =
                Stream.concat(Stream.of("timestamp"), addedMembers.stream()).toList();
    }

    Set<String> untold() {
        return form == CForm.VERBS ? Set.copyOf(beyondVerbs) : Set.of();
    }

    Exchange poll(TraceQueue queue, int max) {
        if (form == CForm.VERBS) {
            return new Exchange(queue.start(Command.POLL_VERBS).number(max), reply -> read(reply, OF_VERBS));
        }
        List<String> onSuccess = Stream.concat(OF_VERBS.stream(), beyondVerbs.stream())
                .filter(member -> queue.has(accessor(member)))
                .toList();
        Wire.Out command = queue.start(Command.POLL)
                .add(queue.call("publish"))
                .add(queue.call("next"))
                .add(queue.call(accessor("status")))
                .list(ALWAYS.stream()
                        .map(member -> queue.call(accessor(member)))
                        .toList())
                .list(onSuccess.stream()
                        .map(member -> queue.call(accessor(member)))
                        .toList())
                .number(max);
        return new Exchange(command, reply -> read(reply, onSuccess));
    }

    private static String accessor(String member) {
        return "get " + member;
    }

    private JsonObject read(Wire.In reply, List<String> onSuccess) {
        JsonArray wcs = new JsonArray();
        while (reply.truth()) {
            Map<String, Long> members = new HashMap<>();
            ALWAYS.forEach(name -> members.put(name, reply.number()));
            if (members.getOrDefault("status", 0L) == 0) {
                onSuccess.forEach(name -> members.put(name, reply.number()));
            }
            wcs.add(describe(name -> members.getOrDefault(name, 0L)));
        }
        JsonObject result = new JsonObject();
        result.add("wcs", wcs);
        String malformed = reply.text();
        if (!malformed.isEmpty()) {
            result.addProperty("malformed", malformed);
        }
        return result;
    }

    private JsonObject describe(ToLongFunction<String> member) {
        ToIntFunction<String> narrow = name -> (int) member.applyAsLong(name);
        Wc wc = new WcList(1).add();
        wc.setOutcome(
                member.applyAsLong("wr_id"),
                narrow.applyAsInt("qp_num"),
                narrow.applyAsInt("status"),
                narrow.applyAsInt("vendor_err"));
        wc.setDetails(
                narrow.applyAsInt("opcode"),
                narrow.applyAsInt("byte_len"),
                narrow.applyAsInt("flags"),
                narrow.applyAsInt("imm"),
                narrow.applyAsInt("invalidated_rkey"),
                member.applyAsLong("timestamp"));
        wc.setSource(narrow.applyAsInt("src_qp"), narrow.applyAsInt("sl"), narrow.applyAsInt("slid"));
        addedMembers.forEach(name -> wc.addMember(name, member.applyAsLong(name)));
        JsonObject json = Poller.describe(wc, addedMembers);
        untold().forEach(json::remove);
        return json;
    }
}
