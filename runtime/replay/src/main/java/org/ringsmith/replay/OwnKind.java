package org.ringsmith.replay;

import java.lang.foreign.MemorySegment;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ringsmith.runtime.CustomRequest;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.SendQueue;
import org.ringsmith.runtime.SgeList;

/** A kind of send request that only one device has. Its method is on no interface, so it is called by reflection. */
final class OwnKind {
    private final String name;
    private final String method;
    private final String payload;
    private final List<Node> operands;

    OwnKind(String name, Node manifest) {
        this.name = name;
        this.method = manifest.get("method").text();
        this.payload = manifest.get("payload").text();
        this.operands = manifest.items("operands");
    }

    /**
     * Reads a request's operands: from the object under the kind's name, or else from the request itself.
     *
     * @param inline the request's inline bytes, or null if it has none
     */
    CustomRequest bind(Node wr, SgeList sges, byte @Nullable [] inline) {
        Node own = wr.find(name);
        List<Object> values = new ArrayList<>();
        for (Node operand : operands) {
            String key = operand.get("name").text();
            Node holder = own != null && (own.find(key) != null || wr.find(key) == null) ? own : wr;
            boolean isLeftOut = holder.find(key) == null && operand.find("default") != null;
            values.add(isLeftOut ? fallback(operand) : value(operand, holder.get(key)));
        }
        if (inline != null && !payload.equals("inline")) {
            return (queue, _, _) -> queue.refuse(Post.INVALID);
        }
        if (inline != null) {
            values.addAll(List.of(MemorySegment.ofArray(inline), 0L, (long) inline.length));
        } else if (!payload.equals("none")) {
            values.add(sges);
        }
        String methodName = inline == null ? method : method + "Inline";
        return (queue, wrId, flags) -> append(queue, methodName, wrId, flags, values);
    }

    /** What an operand that was added later is in a trace from before it. */
    private static Object fallback(Node operand) {
        long number = operand.get("default").unsigned(Long.SIZE);
        return switch (operand.get("type").text()) {
            case "bool" -> number != 0;
            case "list" -> new long[0];
            default -> number;
        };
    }

    private static Object value(Node operand, Node given) {
        Map<String, Node> members = operand.members("members");
        return switch (operand.get("type").text()) {
            case "bool" -> given.bool();
            case "enum" -> given.among(members).unsigned(Long.SIZE);
            case "flags" ->
                given.items().stream()
                        .mapToLong(flag -> flag.among(members).unsigned(Long.SIZE))
                        .reduce(0, (a, b) -> a | b);
            case "list" ->
                given.items().stream()
                        .mapToLong(item -> item.fitting(Long.SIZE))
                        .toArray();
            default ->
                operand.get("name").text().equals("imm")
                        ? Integer.toUnsignedLong(given.immediate())
                        : given.fitting(operand.get("bits").count());
        };
    }

    private static int append(SendQueue queue, String methodName, long wrId, int flags, List<Object> values) {
        List<Object> arguments = new ArrayList<>(List.of(wrId, (long) flags));
        arguments.addAll(values);
        Method target = Arrays.stream(queue.getClass().getMethods())
                .filter(each -> each.getName().equals(methodName) && each.getParameterCount() == arguments.size())
                // An earlier version's method for one buffer may have as many parameters.
                .filter(each -> List.of(each.getParameterTypes()).contains(SgeList.class)
                        == arguments.getLast() instanceof SgeList)
                .findFirst()
                .orElse(null);
        if (target == null) {
            // A kind that the description rules out altogether has no method.
            return queue.refuse(Post.UNSUPPORTED);
        }
        Class<?>[] types = target.getParameterTypes();
        Object[] converted = new Object[types.length];
        Arrays.setAll(converted, i -> convert(arguments.get(i), types[i]));
        return (int) DeviceClasses.call(target, queue, converted);
    }

    private static Object convert(Object value, Class<?> type) {
        if (!(value instanceof Long number) || type == long.class) {
            return value;
        }
        if (type == int.class) {
            return number.intValue();
        }
        Method of = Arrays.stream(type.getMethods())
                .filter(each -> each.getName().equals("of"))
                .findFirst()
                .orElseThrow();
        return DeviceClasses.call(of, null, convert(number, of.getParameterTypes()[0]));
    }
}
