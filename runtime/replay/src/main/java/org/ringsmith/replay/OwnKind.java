package org.ringsmith.replay;

import java.lang.foreign.MemorySegment;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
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
    private final List<Operand> operands;

    OwnKind(String name, Node manifest) {
        this.name = name;
        this.method = manifest.get("method").text();
        this.payload = manifest.get("payload").text();
        this.operands = manifest.items("operands").stream().map(Operand::new).toList();
    }

    /**
     * Reads a request's operands: from the object under the kind's name, or else from the request itself.
     *
     * @param inline the request's inline bytes, or null if it has none
     */
    CustomRequest bind(Node wr, SgeList sges, byte @Nullable [] inline, Destinations destinations) {

        List<Object> values = new ArrayList<>();
        for (Operand operand : operands) {
            Node holder = operand.holder(wr, name);
            switch (operand.type()) {
                case "destination" -> values.add(destinations.of(wr));
                case "bytes" ->
                    values.addAll(arguments(holder.get(operand.name()).bytes()));
                default -> values.add(operand.valueIn(holder));
            }
        }
        if (inline != null && !payload.equals("inline")) {
            return (queue, _, _) -> queue.refuse(Post.INVALID);
        }
        if (inline != null) {
            values.addAll(arguments(inline));
        } else if (!payload.equals("none")) {
            values.add(sges);
        }
        String methodName = inline == null ? method : method + "Inline";
        return (queue, wrId, flags) -> append(queue, methodName, wrId, flags, values);
    }

    /** Bytes as the three arguments that a generated method takes for them. */
    private static List<Object> arguments(byte[] bytes) {
        return List.of(MemorySegment.ofArray(bytes), 0L, (long) bytes.length);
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
