package org.ringsmith.cli;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A JSON object whose lists are made as they are printed, so that a long one is never held in memory. */
final class Json {
    private interface Value {
        void write(JsonWriter writer) throws IOException;
    }

    private final Map<String, Value> members = new LinkedHashMap<>();

    static void print(Json json, PrintWriter out) throws IOException {
        JsonWriter writer = new JsonWriter(out);
        writer.setIndent("  ");
        json.write(writer);
        out.println();
    }

    Json put(String name, String text) {
        return add(name, writer -> writer.value(text));
    }

    Json put(String name, long number) {
        return add(name, writer -> writer.value(number));
    }

    Json put(String name, Json object) {
        return add(name, object::write);
    }

    <T> Json put(String name, List<T> items, Function<T, Json> toJson) {
        return add(name, writer -> {
            writer.beginArray();
            for (T item : items) {
                toJson.apply(item).write(writer);
            }
            writer.endArray();
        });
    }

    private Json add(String name, Value value) {
        members.put(name, value);
        return this;
    }

    private void write(JsonWriter writer) throws IOException {
        writer.beginObject();
        for (Map.Entry<String, Value> member : members.entrySet()) {
            member.getValue().write(writer.name(member.getKey()));
        }
        writer.endObject();
    }
}
