package org.ringsmith.dsl.diff.report;

import com.google.gson.GsonBuilder;
import java.util.LinkedHashMap;
import java.util.Map;

/** A report for programs. */
final class JsonReport {
    private JsonReport() {}

    static String of(Report report) {
        Map<String, Object> root = Map.of(
                "changes", report.changes().stream().map(JsonReport::members).toList());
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
        members.put("message", change.path() + " " + change.message());
        members.put("devices", change.devices());
        members.put("affects", change.affects());
        if (!change.span().file().isEmpty()) {
            members.put("file", change.span().file());
            members.put("line", change.span().line());
        }
        if (!change.accepted().isEmpty()) {
            members.put("accepted", change.accepted());
        }
        return members;
    }
}
