package org.ringsmith.benchmarks;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.util.List;

/** The results for programs: the oracle's cases under {@code cases}, and each other measurement under its own key. */
final class JsonReport {
    private JsonReport() {}

    static String of(Results results) {
        JsonObject report = new JsonObject();
        for (Variant variant : Variant.values()) {
            JsonArray rows = new JsonArray();
            results.rows(variant.label()).forEach(row -> rows.add(row(results, variant, row)));
            report.add(variant == Variant.DIRECT ? "cases" : variant.label(), rows);
        }
        report.add("worst", worst(results));
        report.add(Results.C, inC(results, Results.C, Results.LIMIT));
        report.add(Results.C_VERBS, inC(results, Results.C_VERBS, Results.PROVIDER));
        JsonArray codecs = new JsonArray();
        for (Results.Row row : results.rows(Results.CODECS)) {
            JsonObject json = new JsonObject();
            json.addProperty("case", row.name());
            json.addProperty("java_ns", rounded(results.ns(Results.CODECS, row)));
            json.addProperty("agrona_ns", rounded(results.ns(Codecs.AGRONA, row)));
            for (String side : List.of(Codecs.FLYWEIGHT, Codecs.REWRAPPED_FLYWEIGHT, Codecs.NEW_FLYWEIGHT)) {
                if (results.rows(side).contains(row)) {
                    json.addProperty(side + "_ns", rounded(results.ns(side, row)));
                }
            }
            codecs.add(json);
        }
        report.add(Results.CODECS, codecs);
        return new GsonBuilder().setPrettyPrinting().create().toJson(report) + "\n";
    }

    private static JsonArray inC(Results results, String side, String peer) {
        JsonArray rows = new JsonArray();
        for (Results.Row row : results.rows(side)) {
            JsonObject json = new JsonObject();
            json.addProperty("device", row.device());
            json.addProperty("case", row.name());
            json.addProperty("c_ns", rounded(results.ns(side, row)));
            json.addProperty(peer + "_ns", rounded(results.ns(peer, row)));
            rows.add(json);
        }
        return rows;
    }

    /** The rows of {@code cases}, with the time of the slowest JVM as {@code java_ns}. */
    private static JsonArray worst(Results results) {
        JsonArray rows = new JsonArray();
        for (Results.Row row : results.rows(Variant.DIRECT.label())) {
            Results.Runs runs = results.runs(Variant.DIRECT.label(), row);
            JsonObject json = row(results, Variant.DIRECT, row);
            json.addProperty("java_ns", rounded(runs.worstNs()));
            json.addProperty("best_ns", rounded(runs.bestNs()));
            json.addProperty("jvms", runs.count());
            rows.add(json);
        }
        return rows;
    }

    private static JsonObject row(Results results, Variant variant, Results.Row row) {
        JsonObject json = new JsonObject();
        String[] caseAndQps = row.name().split("/", -1);
        json.addProperty("device", row.device());
        json.addProperty("case", caseAndQps[0]);
        json.addProperty("java_ns", rounded(results.ns(variant.label(), row)));
        if (variant == Variant.SCALING) {
            json.addProperty("qps", Integer.parseInt(caseAndQps[1]));
            json.addProperty("busy_qps", Integer.parseInt(caseAndQps[2]));
        } else {
            json.addProperty("provider_ns", rounded(results.ns(Results.PROVIDER, row)));
        }
        if (variant.meetsLimit()) {
            json.addProperty("limit_ns", rounded(results.ns(Results.LIMIT, row)));
        }
        if (variant.suite != Suite.USUAL) {
            Results.Runs runs = results.runs(variant.label(), row);
            json.addProperty("worst_ns", rounded(runs.worstNs()));
            json.addProperty("jvms", runs.count());
        }
        json.addProperty(
                "alloc_bytes", rounded(results.runs(variant.label(), row).bytes()));
        return json;
    }

    private static double rounded(double value) {
        return Math.round(value * 100) / 100.0;
    }
}
