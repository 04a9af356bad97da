package org.ringsmith.replay;

import com.google.gson.JsonObject;
import java.util.List;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.RecvList;
import org.ringsmith.runtime.RecvQueue;
import org.ringsmith.runtime.SendBuilder;
import org.ringsmith.runtime.SendList;
import org.ringsmith.runtime.SendQueue;

/** Runs {@code post_send} and {@code post_recv} steps. */
public final class Poster {
    private final Form form;
    private final Requests requests;
    private final SendList sends = new SendList();
    private final RecvList receives = new RecvList();

    Poster(Form form, Requests requests) {
        this.form = form;
        this.requests = requests;
    }

    JsonObject send(SendQueue queue, List<Node> wrs) {
        if (form == Form.LIST) {
            sends.clear();
            wrs.forEach(wr -> requests.add(wr, sends));
            int code = queue.postSend(sends);
            return result(sends.posted(), code);
        }
        SendBuilder builder = queue.newBuilder();
        int code = build(builder, wrs);
        int accepted = builder.accepted();
        if (code != Post.OK && build(builder, wrs.subList(0, accepted)) != Post.OK) {
            accepted = 0;
        }
        return result(accepted, code);
    }

    JsonObject receive(RecvQueue queue, List<Node> wrs) {
        // Filled in either form, so that a malformed request is reported even after a refused one.
        receives.clear();
        wrs.forEach(wr -> receives.recv(wr.get("wr_id").unsigned(Long.SIZE)).sges(Request.sgesOf(wr)));
        if (form == Form.LIST) {
            int code = queue.postRecv(receives);
            return result(receives.posted(), code);
        }
        // Receives have no builder: the queue's own methods are all or nothing already.
        int accepted = 0;
        int code = Post.OK;
        while (accepted < wrs.size() && (code = append(queue, wrs.get(accepted))) == Post.OK) {
            accepted++;
        }
        if (code != Post.OK) {
            queue.abort();
            accepted = (int) wrs.subList(0, accepted).stream()
                    .takeWhile(wr -> append(queue, wr) == Post.OK)
                    .count();
        }
        queue.publish();
        return result(accepted, code);
    }

    private int build(SendBuilder builder, List<Node> wrs) {
        try (SendBuilder batch = builder.start()) {
            wrs.forEach(wr -> requests.add(wr, batch));
            return batch.complete();
        }
    }

    private static int append(RecvQueue queue, Node wr) {
        return queue.recv(wr.get("wr_id").unsigned(Long.SIZE), Request.sgesOf(wr));
    }

    public static JsonObject result(int posted, int code) {
        JsonObject result = new JsonObject();
        result.addProperty("posted", posted);
        result.addProperty(
                "error",
                switch (code) {
                    case Post.OK -> null;
                    case Post.FULL -> "ENOMEM";
                    case Post.UNSUPPORTED -> "EOPNOTSUPP";
                    default -> "EINVAL";
                });
        return result;
    }
}
