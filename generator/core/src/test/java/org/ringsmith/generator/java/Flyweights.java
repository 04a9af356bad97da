package org.ringsmith.generator.java;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.generator.CompiledDevice;
import org.ringsmith.generator.java.names.TypeNames;
import org.ringsmith.generator.plan.LayoutPlan;
import org.ringsmith.generator.plan.Quantity;
import org.ringsmith.runtime.codec.Flyweight;
import org.ringsmith.runtime.codec.LayoutDecoder;
import org.ringsmith.runtime.codec.LayoutEncoder;

/** One layout's generated encoder and decoder, which are used again and again, by the paths of fields. */
final class Flyweights {
    private static final Pattern ELEMENT = Pattern.compile("(.*)\\[(\\d+)]");

    final LayoutEncoder<?> encoder;
    final LayoutDecoder<?> decoder;
    private final FlyweightNames names;

    Flyweights(CompiledDevice compiled, Layout layout) throws Exception {
        names = new FlyweightNames(new LayoutNames(new TypeNames(compiled.device()), new LayoutPlan(layout)));
        encoder = (LayoutEncoder<?>) create(compiled, "Encoder");
        decoder = (LayoutDecoder<?>) create(compiled, "Decoder");
    }

    private Object create(CompiledDevice compiled, String role) throws Exception {
        return compiled.loader()
                .loadClass(names.type(role).reflectionName())
                .getConstructor()
                .newInstance();
    }

    /** Wraps the segment, or a buffer over it whose order and position must not matter. */
    static void wrap(Flyweight<?> flyweight, MemorySegment segment, int offset, Random random) {
        if (random.nextBoolean()) {
            flyweight.wrap(segment, offset);
        } else {
            ByteBuffer buffer =
                    segment.asByteBuffer().order(random.nextBoolean() ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
            flyweight.wrap(buffer.position(random.nextInt(buffer.capacity())), offset);
        }
    }

    /** Whether the setter's type can hold that number at all. */
    boolean canPass(String path, BigInteger value) {
        Primitive type = Primitive.of(names.locate(withoutIndex(path)).field());
        return type != Primitive.BOOLEAN && value.bitLength() < type.bits() - 1;
    }

    void set(String path, long value) throws Exception {
        FlyweightNames.Located located = names.locate(withoutIndex(path));
        List<Object> arguments = indexOf(path);
        arguments.add(CompiledDevice.boxed(classOf(located.field()), value));
        call(descend(encoder, located), located.owner().accessor(located.field()), arguments);
    }

    /** Gives an input of {@code encode} as that takes it: an array whole. */
    void set(Quantity input, ToLongFunction<String> values) throws Exception {
        if (!input.isArray()) {
            set(input.path(), values.applyAsLong(input.path()));
            return;
        }
        Class<?> element = input.isBytes() ? byte.class : classOf(input);
        Object array = Array.newInstance(element, input.count());
        for (int i = 0; i < input.count(); i++) {
            Array.set(array, i, CompiledDevice.boxed(element, values.applyAsLong(input.path() + "[" + i + "]")));
        }
        FlyweightNames.Located located = names.locate(input.path());
        call(descend(encoder, located), located.owner().accessor(located.field()), List.of(array));
    }

    long get(String path) throws Exception {
        FlyweightNames.Located located = names.locate(withoutIndex(path));
        return switch (call(descend(decoder, located), located.owner().accessor(located.field()), indexOf(path))) {
            case Boolean flag -> flag ? 1 : 0;
            case Integer number when !located.field().mayBeNegative() -> Integer.toUnsignedLong(number);
            case Object number -> ((Number) number).longValue();
        };
    }

    private static Object descend(Object outermost, FlyweightNames.Located located) throws Exception {
        Object holder = outermost;
        for (FlyweightNames.Descent step : located.path()) {
            holder = call(
                    holder,
                    step.owner().accessor(step.child()),
                    step.index().isEmpty() ? List.of() : List.of(Integer.valueOf(step.index())));
        }
        return holder;
    }

    private static Object call(Object holder, String name, List<Object> arguments) throws Exception {
        Class<?>[] types = arguments.stream()
                .map(argument ->
                        MethodType.methodType(argument.getClass()).unwrap().returnType())
                .toArray(Class<?>[]::new);
        return CompiledDevice.call(holder.getClass().getMethod(name, types), holder, arguments.toArray());
    }

    private static Class<?> classOf(Quantity field) {
        return switch (Primitive.of(field)) {
            case BOOLEAN -> boolean.class;
            case INT -> int.class;
            case LONG -> long.class;
        };
    }

    static String withoutIndex(String path) {
        return ELEMENT.matcher(path).matches() ? path.substring(0, path.lastIndexOf('[')) : path;
    }

    private static List<Object> indexOf(String path) {
        Matcher element = ELEMENT.matcher(path);
        return new ArrayList<>(element.matches() ? List.of(Integer.valueOf(element.group(2))) : List.of());
    }
}
