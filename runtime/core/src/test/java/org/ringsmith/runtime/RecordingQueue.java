package org.ringsmith.runtime;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.IntSupplier;

/** A send and a receive queue that only write down how they are called. */
final class RecordingQueue implements InvocationHandler {
    final List<String> calls = new ArrayList<>();

    /** What to answer, by request id, in place of OK. */
    final Map<Long, IntSupplier> answers = new HashMap<>();

    final SendQueue send = as(SendQueue.class);
    final RecvQueue recv = as(RecvQueue.class);

    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
        if (method.isDefault()) {
            return InvocationHandler.invokeDefault(proxy, method, arguments);
        }
        calls.add(method.getName() + (arguments == null ? "" : spell(arguments)));
        if (arguments == null) {
            return null;
        }
        return method.getName().equals("refuse")
                ? arguments[0]
                : answers.getOrDefault((Long) arguments[0], () -> Post.OK).getAsInt();
    }

    private static String spell(Object[] arguments) {
        StringJoiner text = new StringJoiner(" ", " ", "");
        for (int i = 0; i < arguments.length; i++) {
            if (arguments[i] instanceof MemorySegment from) {
                MemorySegment bytes = from.asSlice((long) arguments[i + 1], (int) arguments[i + 2]);
                return text.add("x" + HexFormat.of().formatHex(bytes.toArray(ValueLayout.JAVA_BYTE)))
                        .toString();
            }
            text.add(arguments[i] instanceof SgeList sges ? spell(sges) : arguments[i].toString());
        }
        return text.toString();
    }

    private static String spell(SgeList sges) {
        StringJoiner text = new StringJoiner(", ", "[", "]");
        for (int i = 0; i < sges.count(); i++) {
            text.add(sges.addr(i) + " " + sges.length(i) + " " + sges.lkey(i));
        }
        return text.toString();
    }

    private <T> T as(Class<T> type) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, this));
    }
}
