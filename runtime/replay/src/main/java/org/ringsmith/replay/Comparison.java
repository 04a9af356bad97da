package org.ringsmith.replay;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Holds the result of each step, in order, against its {@code expect}. */
final class Comparison {
    private final MemoryComparison memory;
    private Set<String> untold = Set.of();
    private int steps;
    private int expectations;

    Comparison(Node header) {
        memory = new MemoryComparison(header);
    }

    int steps() {
        return steps;
    }

    int expectations() {
        return expectations;
    }

    /** Takes in what creating the queues wrote: a step that stores the same bytes again does not report them. */
    void created(JsonObject result) {
        Node.root("result", result).items("memory").forEach(memory::store);
    }

    /** Lets completions lack these members. */
    void leaveOut(Set<String> members) {
        untold = members;
    }

    /** What is wrong in the next step, each with the step's name. */
    List<String> faults(Node step, JsonObject result) {
        int index = steps++;
        Map<String, Node> expect = step.members("expect");
        expectations += expect.isEmpty() ? 0 : 1;
        List<String> faults = new ArrayList<>();
        expect.forEach((key, wanted) -> {
            JsonElement got = result.get(key);
            if (got == null) {
                throw wanted.error("is no result of " + step.get("do").text());
            }
            // Drivers disagree on the errno, so only its presence counts.
            if (key.equals("error") && wanted.json().isJsonNull() != got.isJsonNull()) {
                faults.add("error is " + got + ", expected " + wanted.json());
            } else if (!key.equals("error") && !key.equals("memory")) {
                compare(key, wanted.json(), got, faults);
            }
        });
        if (Verb.of(step) == Verb.DEVICE_WRITE) {
            memory.store(step);
        }
        faults.addAll(memory.faults(Node.root("result", result).items("memory"), expect.get("memory")));
        if (faults.isEmpty()) {
            return faults;
        }
        if (result.has("malformed")) {
            faults.add(
                    "the poll met a malformed entry: " + result.get("malformed").getAsString());
        }
        String subject = Stream.of("do", "qp", "srq", "cq", "region", "layout")
                .map(step::find)
                .filter(Objects::nonNull)
                .map(Node::text)
                .collect(Collectors.joining(" "));
        return faults.stream()
                .map(fault -> "steps[" + index + "] (" + subject + "): " + fault)
                .toList();
    }

    private void compare(String path, JsonElement wanted, JsonElement got, List<String> faults) {
        if (wanted instanceof JsonObject wantedObject && got instanceof JsonObject gotObject) {
            wantedObject.asMap().forEach((key, value) -> {
                if (gotObject.has(key)) {
                    compare(path + "." + key, value, gotObject.get(key), faults);
                } else if (!path.startsWith("wcs[") || !untold.contains(key)) {
                    faults.add(path + " lacks " + key);
                }
            });
        } else if (path.equals("wcs") && wanted instanceof JsonArray wantedWcs && got instanceof JsonArray gotWcs) {
            if (gotWcs.size() != wantedWcs.size()) {
                faults.add("wcs has " + gotWcs.size() + " completions, expected " + wantedWcs.size());
            }
            IntStream.range(0, Math.min(gotWcs.size(), wantedWcs.size()))
                    .forEach(i -> compare("wcs[" + i + "]", wantedWcs.get(i), gotWcs.get(i), faults));
        } else if (!plain(wanted).equals(plain(got))) {
            faults.add(path + " is " + got + ", expected " + wanted);
        }
    }

    /** Drops what is only spelling: 17 is "0x11", hex digits have no case, and flags, the only lists, no order. */
    private static Object plain(JsonElement value) {
        if (value instanceof JsonArray flags) {
            return flags.asList().stream().map(JsonElement::toString).sorted().toList();
        }
        BigInteger number = Node.integerOf(value);
        return number != null ? number : value.toString().toLowerCase(Locale.ROOT);
    }
}
