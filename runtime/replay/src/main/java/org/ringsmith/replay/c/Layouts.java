package org.ringsmith.replay.c;

import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.ringsmith.replay.Codecs;
import org.ringsmith.replay.Manifest;
import org.ringsmith.replay.Node;

/** The commands for {@code encode} and {@code decode}. */
final class Layouts {
    private final Map<String, Node> layouts;

    Layouts(Manifest manifest) {
        layouts = manifest.facts().members("layouts");
    }

    Exchange encode(Node step) {
        Node layout = step.get("layout").among(layouts);
        Map<String, Node> given = step.get("fields").members();
        List<Wire.Out> calls = new ArrayList<>();
        calls.add(new Wire.Out()
                .number(0)
                .number(layout.get("clear").count())
                .number(0)
                .number(0));
        given.forEach((path, value) -> {
            Node field = layout.get("fields").find(path);
            if (field == null) {
                throw value.error("cannot be set: " + step.get("layout").text() + " has no such field");
            }
            long bits = field.get("signed").bool() ? value.fitting(Long.SIZE) : value.unsigned(Long.SIZE);
            calls.add(new Wire.Out().number(bits).add(reach(field, "set")));
        });
        return new Exchange(
                Command.ENCODE.start().number(layout.get("size").count()).list(calls), reply -> {
                    var _ = reply.truth();
                    for (Node value : given.values()) {
                        if (!reply.truth()) {
                            throw value.error("cannot be set: " + value.json() + " does not fit");
                        }
                    }
                    JsonObject result = new JsonObject();
                    result.addProperty("hex", HexFormat.of().formatHex(reply.bytes()));
                    return result;
                });
    }

    Exchange decode(Node step) {
        Node layout = step.get("layout").among(layouts);
        Map<String, Node> fields = layout.members("fields");
        Wire.Out command = Command.DECODE
                .start()
                .bytes(Codecs.bytesToDecode(step, layout.get("size").count()))
                .list(fields.values().stream().map(field -> reach(field, "get")).toList());
        return new Exchange(command, reply -> {
            JsonObject values = new JsonObject();
            fields.forEach((path, field) -> values.add(
                    path, Codecs.spell(reply.number(), field.get("signed").bool())));
            JsonObject result = new JsonObject();
            result.add("fields", values);
            return result;
        });
    }

    private static Wire.Out reach(Node field, String verb) {
        return new Wire.Out()
                .number(field.get(verb).count())
                .number(field.get("offset").count())
                .number(field.get("element").count());
    }
}
