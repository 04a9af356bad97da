package org.ringsmith.replay;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.Strictness;
import com.google.gson.TypeAdapter;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A trace file. Its steps are parsed one at a time, since a tree of them all would be many times the file's size. */
public final class Trace {
    private static final int MAX_BYTES = 512 << 20;
    private static final TypeAdapter<JsonElement> TREE = new Gson().getAdapter(JsonElement.class);
    private static final Pattern PLACE = Pattern.compile(" at line (\\d+) column (\\d+)");

    private final byte[] bytes;
    private final Node header;

    private Trace(byte[] bytes) {
        this.bytes = bytes;
        this.header = Node.root("", readHeader(open(bytes)));
        Node format = header.get("format");
        if (!format.integer().equals(BigInteger.ONE)) {
            throw format.expected("1, the only format that this version reads");
        }
        header.get("steps").items();
    }

    /** Reads a file, and checks that it is JSON and of the right format. */
    public static Trace read(Path file) {
        if (Files.isDirectory(file)) {
            throw new TraceException("is a folder; name the traces in it, as in " + file.resolve("*.json"));
        }
        try (InputStream in = Files.newInputStream(file)) {
            // A pipe has no size until it is read.
            byte[] bytes = Files.size(file) > MAX_BYTES ? new byte[0] : in.readNBytes(MAX_BYTES);
            if (in.read() >= 0) {
                throw new TraceException("is larger than " + (MAX_BYTES >> 20) + " MiB; split it");
            }
            return parse(bytes);
        } catch (NoSuchFileException e) {
            throw new TraceException("no such file");
        } catch (AccessDeniedException e) {
            throw new TraceException("permission denied");
        } catch (IOException e) {
            throw new TraceException("cannot be read: " + e.getMessage());
        }
    }

    /** The same, of a file's contents. */
    public static Trace parse(byte[] bytes) {
        return new Trace(bytes);
    }

    /** The name of its device, as a description spells it. */
    public String device() {
        return header.get("device").text().replace('-', '_');
    }

    /** All but the steps. */
    public Node header() {
        return header;
    }

    /** Hands over each step in turn, while the action returns true. Its errors get the step's line. */
    public void forEachStep(Predicate<Node> action) {
        JsonReader reader = open(bytes);
        try {
            reader.beginObject();
            while (!reader.nextName().equals("steps")) {
                reader.skipValue();
            }
            reader.beginArray();
            boolean goOn = true;
            for (int index = 0; goOn && reader.hasNext(); index++) {
                String place = reader.toString();
                Node step = Node.root("steps[" + index + "]", TREE.read(reader));
                try {
                    goOn = action.test(step);
                } catch (TraceException e) {
                    throw new TraceException(line(place), String.valueOf(e.getMessage()));
                }
            }
        } catch (IOException e) {
            throw notJson(reader, e);
        }
    }

    private static JsonObject readHeader(JsonReader reader) {
        try {
            if (reader.peek() != JsonToken.BEGIN_OBJECT) {
                throw new TraceException(
                        1, "not a trace: expected a JSON object with \"format\", \"device\" and \"steps\"");
            }
            JsonObject header = new JsonObject();
            reader.beginObject();
            while (reader.hasNext()) {
                String key = reader.nextName();
                if (header.has(key)) {
                    throw new TraceException(line(reader.toString()), "the trace has \"" + key + "\" twice");
                }
                if (key.equals("steps") && reader.peek() == JsonToken.BEGIN_ARRAY) {
                    reader.skipValue();
                    header.add(key, new JsonArray());
                } else {
                    header.add(key, TREE.read(reader));
                }
            }
            reader.endObject();
            // Throws if any text follows.
            var _ = reader.peek();
            return header;
        } catch (IOException e) {
            throw notJson(reader, e);
        }
    }

    private static JsonReader open(byte[] bytes) {
        // Windows PowerShell redirects to UTF-16. The reader itself skips the byte order mark of UTF-8.
        char mark = bytes.length < 2 ? 0 : ByteBuffer.wrap(bytes).getChar();
        boolean wide = mark == 0xfeff || mark == 0xfffe;
        JsonReader reader =
                new JsonReader(new InputStreamReader(new ByteArrayInputStream(bytes), wide ? UTF_16 : UTF_8));
        reader.setStrictness(Strictness.STRICT);
        reader.setNestingLimit(32);
        return reader;
    }

    private static TraceException notJson(JsonReader reader, IOException cause) {
        String message = String.valueOf(cause.getMessage());
        Matcher place = PLACE.matcher(reader.toString());
        String problem = cause instanceof EOFException
                ? "the file ends too early"
                : message.startsWith("Nesting limit")
                        ? "it is nested more than " + reader.getNestingLimit() + " deep"
                        : "unexpected text near column " + (place.find() ? place.group(2) : "1");
        return new TraceException(line(reader.toString()), "not valid JSON: " + problem);
    }

    // Gson tells its position only as text.
    private static int line(String place) {
        Matcher matcher = PLACE.matcher(place);
        return matcher.find() ? Integer.parseInt(matcher.group(1)) : 0;
    }
}
