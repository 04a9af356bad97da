package org.ringsmith.replay;

import java.math.BigInteger;
import java.util.Map;

/** An operand that a device adds, as its manifest describes it. */
public final class Operand {
    private final Node facts;

    public Operand(Node facts) {
        this.facts = facts;
    }

    public String name() {
        return facts.get("name").text();
    }

    public String type() {
        return facts.get("type").text();
    }

    /** Where a request gives it: in the object under the kind's name, or else in the request itself. */
    public Node holder(Node wr, String kind) {
        Node own = wr.find(kind);
        return own != null && (own.find(name()) != null || wr.find(name()) == null) ? own : wr;
    }

    /** Its value in a request of one of the device's own kinds. */
    public Object valueIn(Node holder) {
        return holder.find(name()) == null && hasDefault() ? fallback() : value(holder.get(name()));
    }

    private boolean hasDefault() {
        return facts.find("default") != null;
    }

    /** What the operand is in a request that leaves it out. */
    private Object fallback() {
        long number = facts.get("default").unsigned(Long.SIZE);
        return switch (type()) {
            case "bool" -> number != 0;
            case "list" -> new long[0];
            default -> number;
        };
    }

    /** The value as the generated method takes it, but with every number a {@code Long}. */
    private Object value(Node given) {
        return switch (type()) {
            case "bool" -> given.bool();
            case "list" ->
                given.items().stream()
                        .mapToLong(item -> item.fitting(Long.SIZE))
                        .toArray();
            default -> number(given);
        };
    }

    /** The value for {@code SendRequest.operand}, which throws on one out of range where a method would refuse it. */
    public long numberInRange(Node given) {
        if (type().equals("int")) {
            BigInteger min = facts.get("min").integer();
            BigInteger max = facts.get("max").integer();
            if (given.integer().compareTo(min) < 0 || given.integer().compareTo(max) > 0) {
                throw given.expected("a number from " + min + " to " + max);
            }
        }
        return number(given);
    }

    private long number(Node given) {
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
