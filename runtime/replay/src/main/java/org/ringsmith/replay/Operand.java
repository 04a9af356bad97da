package org.ringsmith.replay;

import java.util.Map;

/** An operand that a device adds, as its manifest describes it. */
final class Operand {
    private final Node facts;

    Operand(Node facts) {
        this.facts = facts;
    }

    String name() {
        return facts.get("name").text();
    }

    String type() {
        return facts.get("type").text();
    }

    boolean hasDefault() {
        return facts.find("default") != null;
    }

    /** What an operand that was added later is in a trace from before it. */
    Object fallback() {
        long number = facts.get("default").unsigned(Long.SIZE);
        return switch (type()) {
            case "bool" -> number != 0;
            case "list" -> new long[0];
            default -> number;
        };
    }

    /** The value as the generated method takes it, but with every number a {@code Long}. */
    Object value(Node given) {
        return switch (type()) {
            case "bool" -> given.bool();
            case "list" ->
                given.items().stream()
                        .mapToLong(item -> item.fitting(Long.SIZE))
                        .toArray();
            default -> number(given);
        };
    }

    long number(Node given) {
        Map<String, Node> members = facts.members("members");
        return switch (type()) {
            case "bool" -> given.bool() ? 1 : 0;
            case "enum" -> given.among(members).unsigned(Long.SIZE);
            case "flags" ->
                given.items().stream()
                        .mapToLong(flag -> flag.among(members).unsigned(Long.SIZE))
                        .reduce(0, (a, b) -> a | b);
            default ->
                name().equals("imm")
                        ? Integer.toUnsignedLong(given.immediate())
                        : given.fitting(facts.get("bits").count());
        };
    }
}
