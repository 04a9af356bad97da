package org.ringsmith.dsl.diff.report;

import com.google.gson.GsonBuilder;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.show.Shown;

/** A report for programs. */
final class JsonReport {
    private JsonReport() {}

    static String of(Report report) {
        Map<String, Object> root = new LinkedHashMap<>();
        root.put("changes", report.changes().stream().map(JsonReport::members).toList());
        root.put("queues", report.queues().stream().map(JsonReport::members).toList());
        return new GsonBuilder()
                        .setPrettyPrinting()
                        .disableHtmlEscaping()
                        .create()
                        .toJson(root) + "\n";
    }

    private static Map<String, Object> members(Change change) {
        Map<String, Object> members = new LinkedHashMap<>();
        members.put("kind", change.kind().id());
        members.put("path", change.path());
        members.put("wire", change.wire().id());
        members.put("source", change.source().id());
        members.put("message", change.path() + " " + change.sentence());
        members.put("devices", change.devices());
        members.put("affects", change.affects());
        if (!change.span().file().isEmpty()) {
            members.put("file", change.span().file());
            members.put("line", change.span().line());
        }
        if (!change.accepted().isEmpty()) {
            members.put("accepted", change.accepted());
        }
        addExample(change.example(), members);
        return members;
    }

    private static Map<String, Object> members(QueueVerdict queue) {
        Map<String, Object> members = new LinkedHashMap<>();
        members.put("device", queue.device());
        members.put("queue", queue.queue());
        members.put("verdict", queue.id());
        if (!queue.explanation().isEmpty()) {
            members.put("message", queue.explanation());
        }
        if (!queue.undecided().isEmpty()) {
            members.put("undecided", queue.undecided());
        }
        addExample(queue.example(), members);
        return members;
    }

    private static void addExample(@Nullable Example example, Map<String, Object> owner) {
        if (example == null) {
            return;
        }
        Map<String, Object> members = new LinkedHashMap<>();
        if (!example.request().isEmpty()) {
            members.put("request", example.request());
        }
        Map<String, String> inputs = new LinkedHashMap<>();
        example.inputs().forEach(input -> inputs.putIfAbsent(input.name(), input.value()));
        members.put("inputs", inputs);
        if (!example.reads().isEmpty()) {
            members.put(
                    "reads", example.reads().stream().map(JsonReport::members).toList());
        }
        members.put("old", members(example.before()));
        members.put("new", members(example.after()));
        owner.put("example", members);
    }

    private static Map<String, Object> members(Example.Side side) {
        Map<String, Object> members = new LinkedHashMap<>();
        if (!side.gives().isEmpty()) {
            members.put("gives", side.gives());
        }
        members.put("stores", side.stores().stream().map(JsonReport::members).toList());
        return members;
    }

    private static Map<String, Object> members(Shown.Store store) {
        Map<String, Object> members = new LinkedHashMap<>();
        members.put("region", store.region());
        members.put("offset", store.offset());
        members.put("hex", store.hex());
        return members;
    }
}
