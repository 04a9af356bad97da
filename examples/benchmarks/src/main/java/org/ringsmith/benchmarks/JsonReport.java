package org.ringsmith.benchmarks;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;

/** The results for programs: the oracle's cases under {@code cases}, and each other measurement under its own key. */
final class JsonReport {
    private JsonReport() {}

    static String of(Results results) {
        JsonObject report = new JsonObject();
        for (Variant variant : Variant.values()) {
            JsonArray rows = new JsonArray();
            results.rows(variant.label()).forEach(row -> rows.add(row(results, variant, row)));
            report.add(variant == Variant.GENERATED ? "cases" : variant.label(), rows);
        }
        JsonArray codecs = new JsonArray();
        for (Results.Row row : results.rows(Results.CODECS)) {
            JsonObject json = new JsonObject();
            json.addProperty("case", row.name());
            json.addProperty("java_ns", rounded(results.ns(Results.CODECS, row)));
            json.addProperty("agrona_ns", rounded(results.ns(Codecs.AGRONA, row)));
            codecs.add(json);
        }
        report.add(Results.CODECS, codecs);
        return new GsonBuilder().setPrettyPrinting().create().toJson(report) + "\n";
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
        if (variant == Variant.GENERATED) {
            json.addProperty("limit_ns", rounded(results.ns(Results.LIMIT, row)));
        }
        json.addProperty("alloc_bytes", rounded(results.bytes(variant.label(), row)));
        return json;
    }

    private static double rounded(double value) {
        return Math.round(value * 100) / 100.0;
    }
}
