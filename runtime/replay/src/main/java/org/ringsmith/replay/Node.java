package org.ringsmith.replay;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonPrimitive;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A JSON value that knows where it stands, so that a wrong one can be named. */
public final class Node {
    private static final int LONGEST_NUMBER = 40;
    private static final int LONGEST_QUOTE = 60;

    private final JsonElement json;
    private final @Nullable Node parent;
    private final Object keyOrIndex;

    private Node(JsonElement json, @Nullable Node parent, Object keyOrIndex) {
        this.json = json;
        this.parent = parent;
        this.keyOrIndex = keyOrIndex;
    }

    public static Node root(String name, JsonElement json) {
        return new Node(json, null, name);
    }

    public JsonElement json() {
        return json;
    }

    /** The member of that name, unless it is absent or null. */
    public @Nullable Node find(String key) {
        if (!json.isJsonObject()) {
            throw expected("an object");
        }
        JsonElement member = json.getAsJsonObject().get(key);
        return member == null || member.isJsonNull() ? null : new Node(member, this, key);
    }

    public Node get(String key) {
        Node member = find(key);
        if (member == null) {
            throw error("lacks \"" + key + "\"");
        }
        return member;
    }

    public Map<String, Node> members() {
        if (!json.isJsonObject()) {
            throw expected("an object");
        }
        Map<String, Node> members = new LinkedHashMap<>();
        json.getAsJsonObject().asMap().forEach((key, value) -> members.put(key, new Node(value, this, key)));
        return members;
    }

    /** The members of an object that may be left out. */
    public Map<String, Node> members(String key) {
        Node object = find(key);
        return object == null ? Map.of() : object.members();
    }

    public List<Node> items() {
        if (!(json instanceof JsonArray array)) {
            throw expected("a list");
        }
        List<Node> items = new ArrayList<>(array.size());
        for (int i = 0; i < array.size(); i++) {
            items.add(new Node(array.get(i), this, i));
        }
        return items;
    }

    /** The items of a list that may be left out. */
    public List<Node> items(String key) {
        Node list = find(key);
        return list == null ? List.of() : list.items();
    }

    boolean isText() {
        return json instanceof JsonPrimitive primitive && primitive.isString();
    }

    public String text() {
        if (!isText()) {
            throw expected("a string");
        }
        return json.getAsString();
    }

    /** What this string names among {@code known}. */
    public <T> T among(Map<String, T> known) {
        T found = known.get(text());
        if (found == null) {
            throw known.isEmpty()
                    ? error("is " + quoted() + ", but there are none to choose from")
                    : expected("one of " + String.join(", ", new TreeSet<>(known.keySet())));
        }
        return found;
    }

    public byte[] bytes() {
        try {
            return HexFormat.of().parseHex(text());
        } catch (IllegalArgumentException e) {
            throw expected("bytes, as pairs of hex digits");
        }
    }

    /** An immediate: four bytes in wire order. */
    public int immediate() {
        if (bytes().length != Integer.BYTES) {
            throw expected("4 bytes");
        }
        return HexFormat.fromHexDigits(text());
    }

    public boolean bool() {
        BigInteger value = integerOf(json);
        if (value == null || value.signum() < 0 || value.bitLength() > 1) {
            throw expected("true or false");
        }
        return value.signum() != 0;
    }

    BigInteger integer() {
        BigInteger value = integerOf(json);
        if (value == null) {
            throw expected("a whole number, or a string such as \"0x1f\"");
        }
        return value;
    }

    /** The bits of a number that may be signed or unsigned. */
    public long fitting(int bits) {
        BigInteger value = integer();
        if (value.bitLength() > (value.signum() < 0 ? bits - 1 : bits)) {
            throw expected("a number of at most " + bits + " bits");
        }
        return value.longValue();
    }

    public long unsigned(int bits) {
        BigInteger value = integer();
        if (value.signum() < 0 || value.bitLength() > bits) {
            throw expected("a number from 0 to 2^" + bits + " - 1");
        }
        return value.longValue();
    }

    /** An unsigned member that is 0 if it is left out. */
    public long unsigned(String key, int bits) {
        Node member = find(key);
        return member == null ? 0 : member.unsigned(bits);
    }

    /** A size, an offset or a count. */
    public int count() {
        return (int) unsigned(Integer.SIZE - 1);
    }

    public TraceException error(String problem) {
        String path = path();
        return new TraceException((path.isEmpty() ? "the trace" : path) + " " + problem);
    }

    public TraceException expected(String what) {
        return error("is " + quoted() + "; expected " + what);
    }

    /** The integer that a number, a bool or a hex string spells, or null. */
    static @Nullable BigInteger integerOf(JsonElement json) {
        if (!(json instanceof JsonPrimitive primitive)) {
            return null;
        }
        if (primitive.isBoolean()) {
            return primitive.getAsBoolean() ? BigInteger.ONE : BigInteger.ZERO;
        }
        String text = primitive.getAsString();
        if (text.length() > LONGEST_NUMBER) {
            return null;
        }
        try {
            if (primitive.isNumber()) {
                return new BigInteger(text.endsWith(".0") ? text.substring(0, text.length() - 2) : text);
            }
            return text.toLowerCase(Locale.ROOT).startsWith("0x") ? new BigInteger(text.substring(2), 16) : null;
        } catch (NumberFormatException e) {
            return null;
        }
    }

    /** An unsigned value as a trace spells it. */
    public static JsonPrimitive spell(long value) {
        return value >>> Integer.SIZE == 0
                ? new JsonPrimitive(value)
                : new JsonPrimitive("0x" + HexFormat.of().toHexDigits(value));
    }

    private String quoted() {
        String text = json.toString();
        return text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text;
    }

    private String path() {
        String above = parent == null ? "" : parent.path();
        if (keyOrIndex instanceof Integer index) {
            return above + "[" + index + "]";
        }
        return above.isEmpty() ? keyOrIndex.toString() : above + "." + keyOrIndex;
    }
}
