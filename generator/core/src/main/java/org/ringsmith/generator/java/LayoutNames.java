package org.ringsmith.generator.java;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.generator.NameScope;
import org.ringsmith.generator.plan.Alternative;
import org.ringsmith.generator.plan.Child;
import org.ringsmith.generator.plan.Entry;
import org.ringsmith.generator.plan.LayoutPlan;
import org.ringsmith.generator.plan.Quantity;
import org.ringsmith.generator.plan.ShortNames;
import org.ringsmith.generator.plan.Unit;

/** What the members of one layout's class are called. */
final class LayoutNames {
    private final LayoutPlan plan;
    private final TypeNames types;
    private final NameScope methods = new NameScope("clear", "decode", "dump", "encode");
    private final Map<String, String> getters = new HashMap<>();
    private final Map<String, String> constants = new HashMap<>();
    private final Map<Field.Choice, String> tests = new HashMap<>();

    LayoutNames(TypeNames types, LayoutPlan plan) {
        this.plan = plan;
        this.types = types;
        List<String> paths = plan.entries().stream().map(Entry::path).toList();
        Map<String, String> shortNames = ShortNames.of(paths, JavaNames::memberName);
        for (String path : paths) {
            String name = Objects.requireNonNull(shortNames.get(path));
            while (!methods.isFree(name) || !methods.isFree(setterFor(name))) {
                name += "_";
            }
            methods.claim(setterFor(name));
            getters.put(path, methods.claim(name));
        }
        List<String> placed = Stream.concat(
                        plan.words().stream().map(LayoutPlan.Word::path),
                        plan.children().stream().map(Child::path))
                .toList();
        Map<String, String> stems = ShortNames.of(placed, JavaNames::constantName);
        NameScope scope = new NameScope();
        placed.forEach(path -> constants.put(path, scope.claim(Objects.requireNonNull(stems.get(path)))));
        for (Alternative alternative : plan.alternatives()) {
            if (alternative.isRecognizable()) {
                tests.put(alternative.within().getLast(), method("holds" + JavaNames.typeName(alternative.name())));
            }
        }
    }

    /** A public static method whose first parameters say where the layout is. */
    static MethodSpec.Builder onLayout(String name) {
        return MethodSpec.methodBuilder(name)
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .addParameter(Bits.SEGMENT, "segment")
                .addParameter(long.class, "offset");
    }

    LayoutPlan plan() {
        return plan;
    }

    TypeNames types() {
        return types;
    }

    ClassName type() {
        return types.of(plan.layout());
    }

    ClassName type(Child child) {
        return types.of(child.layout());
    }

    ClassName valueType(ClassName layout) {
        return types.nested(layout, "Value");
    }

    /** Claims the name of a further method. */
    String method(String wanted) {
        return methods.claim(wanted);
    }

    boolean declares(Entry entry) {
        return getters.containsKey(entry.path());
    }

    String getter(Entry entry) {
        return Objects.requireNonNull(getters.get(entry.path()));
    }

    String setter(Quantity quantity) {
        return setterFor(getter(quantity));
    }

    /** How a message calls it. */
    String label(Entry entry) {
        return plan.layout().name() + "." + entry.path();
    }

    String offsetConstant(String path) {
        return constants.get(path) + "_OFFSET";
    }

    String countConstant(String path) {
        return constants.get(path) + "_COUNT";
    }

    String countConstant(Quantity array) {
        return countConstant(
                Objects.requireNonNull(plan.wordOf(array.parts().getFirst())).path());
    }

    /** The method that tells whether the innermost alternative that can be recognized is in use, if there is one. */
    @Nullable
    String test(List<Field.Choice> choices) {
        return choices.reversed().stream()
                .map(tests::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    /** Where a unit of the quantity is, or that of its element {@code index}. */
    CodeBlock address(Quantity quantity, Unit unit) {
        String place = Integer.toString(unit.byteOffset());
        for (Field part : quantity.parts()) {
            LayoutPlan.Word word = plan.wordOf(part);
            int inWord = unit.byteOffset() - part.wordOffset();
            if (word != null && inWord >= 0 && inWord < part.wordSize()) {
                // In an array of words with bit fields, the constant is that of the first element.
                int further = unit.byteOffset() - word.byteOffset();
                place = offsetConstant(word.path()) + (further == 0 ? "" : " + " + further);
            }
        }
        String element = !quantity.isArray()
                ? ""
                : quantity.stride() == 1 ? " + index" : " + " + quantity.stride() + "L * index";
        return CodeBlock.of("offset$L$L", place.equals("0") ? "" : " + " + place, element);
    }

    /** Reads a quantity of this layout or of one that it nests. */
    CodeBlock read(Quantity quantity) {
        return Bits.value(quantity, unit -> Bits.load("segment", unit, address(quantity, unit)));
    }

    private static String setterFor(String getter) {
        return "set" + JavaNames.capitalized(getter);
    }
}
