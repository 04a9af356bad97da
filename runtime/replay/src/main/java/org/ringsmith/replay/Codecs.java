package org.ringsmith.replay;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HexFormat;
import org.ringsmith.runtime.FieldTable;

/** Runs {@code encode} and {@code decode} steps. */
public final class Codecs {
    private Codecs() {}

    static JsonObject encode(FieldTable layout, Node step) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment bytes = arena.allocate(layout.byteSize(), Long.BYTES);
            layout.clear(bytes, 0);
            step.get("fields").members().forEach((path, value) -> {
                try {
                    long bits = layout.isSigned(path) ? value.fitting(Long.SIZE) : value.unsigned(Long.SIZE);
                    layout.set(bytes, 0, path, bits);
                } catch (IllegalArgumentException e) {
                    throw value.error("cannot be set: " + e.getMessage());
                }
            });
            JsonObject result = new JsonObject();
            result.addProperty("hex", HexFormat.of().formatHex(bytes.toArray(JAVA_BYTE)));
            return result;
        }
    }

    static JsonObject decode(FieldTable layout, Node step) {
        byte[] given = bytesToDecode(step, layout.byteSize());
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment bytes = arena.allocate(given.length, Long.BYTES).copyFrom(MemorySegment.ofArray(given));
            JsonObject fields = new JsonObject();
            for (String path : layout.paths()) {
                long value = layout.get(bytes, 0, path);
                fields.add(path, spell(value, layout.isSigned(path)));
            }
            JsonObject result = new JsonObject();
            result.add("fields", fields);
            return result;
        }
    }

    public static byte[] bytesToDecode(Node step, int byteSize) {
        byte[] given = step.get("hex").bytes();
        if (given.length != byteSize) {
            throw step.get("hex")
                    .error("has " + given.length + " bytes, but "
                            + step.get("layout").text() + " has " + byteSize);
        }
        return given;
    }

    public static JsonPrimitive spell(long value, boolean signed) {
        return value < 0 && signed ? new JsonPrimitive(value) : Node.spell(value);
    }
}
