package org.ringsmith.generator.java.queue;

import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import java.util.Optional;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.generator.GenerationException;

/** Finds the methods that a class file cannot hold. */
final class ClassLimits {
    /** A method has at most 65,535 bytes, and a name or a number takes fewer than four on average. */
    private static final int MOST_WORDS = 16_000;

    /** Beside the receiver. A {@code long} takes two. */
    private static final int MOST_PARAMETER_SLOTS = 254;

    private ClassLimits() {}

    static TypeSpec checked(TypeSpec type, Origin origin) {
        excess(type).ifPresent(problem -> {
            throw new GenerationException(origin, problem);
        });
        return type;
    }

    static boolean canBeParameters(Stream<TypeName> types) {
        return types.mapToInt(type -> type.equals(TypeName.LONG) ? 2 : 1).sum() <= MOST_PARAMETER_SLOTS;
    }

    static Optional<String> excess(TypeSpec type) {
        return type.methodSpecs().stream()
                .flatMap(method -> excess(method, type.name()).stream())
                .findFirst();
    }

    private static Optional<String> excess(MethodSpec method, String className) {
        String name = method.isConstructor() ? "the constructor of " + className : className + "." + method.name();
        if (!canBeParameters(method.parameters().stream().map(ParameterSpec::type))) {
            return Optional.of(name + " would have more parameters than Java allows; join some, or make them a list");
        }
        return Body.words(method.code()).size() > MOST_WORDS
                ? Optional.of(name + " would be longer than Java allows; write smaller layouts, since the end of a"
                        + " slot is zeroed anyway, and single words of a large region")
                : Optional.empty();
    }
}
