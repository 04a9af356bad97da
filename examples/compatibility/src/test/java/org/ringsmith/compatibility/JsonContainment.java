package org.ringsmith.compatibility;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Finds what later JSON lacks of earlier JSON. Objects may gain members, and arrays may gain items anywhere. */
final class JsonContainment {
    /** Sentences for people, the tool's version, and a position in a list that may grow. They need only be there. */
    private static final Pattern FREE = Pattern.compile(
            ".*\\.(message|help|title|(message|help|description|\\w+Description)\\.(text|markdown)|driver\\.version|ruleIndex)");

    private JsonContainment() {}

    static List<String> losses(String path, JsonElement earlier, JsonElement later) {
        if (earlier instanceof JsonObject before && later instanceof JsonObject after) {
            List<String> losses = new ArrayList<>();
            before.asMap()
                    .forEach((name, value) -> losses.addAll(
                            after.has(name)
                                    ? losses(path + "." + name, value, after.get(name))
                                    : List.of(path + "." + name + " is gone")));
            return losses;
        }
        if (earlier instanceof JsonArray before && later instanceof JsonArray after) {
            return lostItems(path, before, after);
        }
        boolean kept = earlier.equals(later)
                || (FREE.matcher(path).matches() && earlier.isJsonPrimitive() && later.isJsonPrimitive());
        return kept ? List.of() : List.of(path + " was " + earlier + " and is " + later);
    }

    private static List<String> lostItems(String path, JsonArray before, JsonArray after) {
        List<String> losses = new ArrayList<>();
        int next = 0;
        for (int i = 0; i < before.size(); i++) {
            String item = path + "[" + i + "]";
            List<String> nearest = List.of(item + " is gone");
            for (int j = next; j < after.size() && !nearest.isEmpty(); j++) {
                List<String> differences = losses(item, before.get(i), after.get(j));
                if (j == next || differences.size() < nearest.size()) {
                    nearest = differences;
                }
                if (differences.isEmpty()) {
                    next = j + 1;
                }
            }
            losses.addAll(nearest);
        }
        return losses;
    }
}
