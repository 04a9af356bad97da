package org.ringsmith.generator.java;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Versioned;
import org.ringsmith.generator.NameScope;
import org.ringsmith.generator.java.names.JavaNames;
import org.ringsmith.generator.java.names.TypeNames;
import org.ringsmith.generator.plan.Alternative;
import org.ringsmith.generator.plan.Child;
import org.ringsmith.generator.plan.EncodeMethod;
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
    private final Map<String, String> elementOffsets = new HashMap<>();
    private final Map<EncodeMethod.Variant, String> variants = new HashMap<>();
    private final List<EncodeMethod> encoders;

    LayoutNames(TypeNames types, LayoutPlan plan) {
        this.plan = plan;
        this.types = types;
        this.encoders = EncodeMethod.allOf(plan);
        nameConstants();
        Map<String, String> shortNames = ShortNames.ofEntries(plan.entries(), JavaNames::memberName);
        List<Alternative> alternatives = plan.alternatives();
        List<Versioned> all = new ArrayList<>(plan.entries());
        all.addAll(plan.layout().fields());
        // A version's names are all claimed before the next one's, so that nothing new takes an old name.
        for (int version : Versioned.versions(all)) {
            for (Entry entry : added(version, plan.entries())) {
                nameAccessors(entry, Objects.requireNonNull(shortNames.get(entry.path())));
            }
            for (Alternative alternative : added(version, alternatives)) {
                if (alternative.isRecognizable()) {
                    tests.put(alternative.within().getLast(), method("holds" + JavaNames.typeName(alternative.name())));
                }
            }
            added(version, encoders).forEach(encoder -> variants.computeIfAbsent(encoder.variant(), this::nameOf));
            for (Child child : added(version, plan.children())) {
                if (child.isArray()) {
                    elementOffsets.put(child.path(), method(getter(child) + "Offset"));
                }
            }
        }
    }

    private static <T extends Versioned> List<T> added(int version, List<T> all) {
        return all.stream().filter(each -> each.since() == version).toList();
    }

    private void nameAccessors(Entry entry, String wanted) {
        String name = wanted;
        while (!methods.isFree(name) || !methods.isFree(setterFor(name))) {
            name += "_";
        }
        methods.claim(setterFor(name));
        getters.put(entry.path(), methods.claim(name));
    }

    private void nameConstants() {
        Map<LayoutPlan.Word, List<Quantity>> fields = plan.fieldsByWord();
        Map<String, Integer> versions = new LinkedHashMap<>();
        for (LayoutPlan.Word word : plan.words()) {
            IntStream ofFields = fields.getOrDefault(word, List.of()).stream().mapToInt(Quantity::since);
            versions.put(word.path(), ofFields.min().orElse(Versioned.FIRST));
        }
        plan.children().forEach(child -> versions.put(child.path(), child.since()));
        Map<String, String> stems = ShortNames.of(versions, JavaNames::constantName);
        NameScope scope = new NameScope();
        versions.entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .forEach(path -> constants.put(path, scope.claim(Objects.requireNonNull(stems.get(path)))));
    }

    private String nameOf(EncodeMethod.Variant variant) {
        LayoutPlan.Word word = variant.word();
        if (word != null) {
            return method("encode" + JavaNames.typeName(word.path()));
        }
        return variant.names().isEmpty()
                ? "encode"
                : method(variant.names().stream()
                        .map(JavaNames::typeName)
                        .collect(Collectors.joining("And", "encodeWith", "")));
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

    List<EncodeMethod> encoders() {
        return encoders;
    }

    String encoder(EncodeMethod method) {
        return Objects.requireNonNull(variants.get(method.variant()));
    }

    String elementOffset(Child array) {
        return Objects.requireNonNull(elementOffsets.get(array.path()));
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

    /** Where an array of bytes starts. */
    String firstByte(Quantity bytes) {
        return "offset + "
                + offsetConstant(
                        Objects.requireNonNull(plan.wordOf(bytes.parts().getFirst()))
                                .path());
    }

    /** Reads a quantity of this layout or of one that it nests. */
    CodeBlock read(Quantity quantity) {
        return Bits.value(quantity, unit -> Bits.load("segment", unit, address(quantity, unit)));
    }

    private static String setterFor(String getter) {
        return "set" + JavaNames.capitalized(getter);
    }
}
