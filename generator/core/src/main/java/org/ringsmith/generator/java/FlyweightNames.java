package org.ringsmith.generator.java;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.lang.model.element.Modifier;
import org.ringsmith.dsl.model.Versioned;
import org.ringsmith.generator.NameScope;
import org.ringsmith.generator.java.names.JavaNames;
import org.ringsmith.generator.plan.Alternative;
import org.ringsmith.generator.plan.Child;
import org.ringsmith.generator.plan.Entry;
import org.ringsmith.generator.plan.LayoutPlan;
import org.ringsmith.generator.plan.Quantity;
import org.ringsmith.generator.plan.Staging;

/** What the members of a layout's {@code Encoder} and {@code Decoder} are called. */
final class FlyweightNames {
    /** A field that the layout or one that it nests declares, and the nested encoders that lead to it, the outermost first. */
    record Located(FlyweightNames owner, Quantity field, List<Descent> path) {}

    /** Into a nested layout. The index is empty unless that is an array. */
    record Descent(FlyweightNames owner, Child child, String index) {}

    private final LayoutNames layout;
    private final Staging staging;
    private final NameScope methods = new NameScope(
            "wrap",
            "moveTo",
            "store",
            "discard",
            "changed",
            "hasChanged",
            "adoptNested",
            "settleFields",
            "clear",
            "encode",
            "dump");
    private final NameScope fieldScope = new NameScope();
    private final Map<String, String> accessors = new HashMap<>();
    private final Map<Object, String> fields = new HashMap<>();
    private final Map<String, FlyweightNames> nested = new HashMap<>();

    FlyweightNames(LayoutNames layout) {
        this.layout = layout;
        this.staging = new Staging(layout.plan());
        Versioned.oldestFirst(layout.plan().entries())
                .forEach(entry -> accessors.put(entry.path(), methods.claim(layout.getter(entry))));
        // Each ends in a word of its own, so that none obscures a package or is hidden by a parameter.
        staging.cells().forEach(cell -> claim(cell, cell.word(), "Word"));
        for (Entry entry : entries()) {
            if (entry instanceof Child || entry.isArray()) {
                claim(entry.path(), entry.path(), entry instanceof Child ? "Part" : "Elements");
            }
        }
        for (Alternative alternative : layout.plan().alternatives()) {
            claim(List.of(alternative.within().getLast().union()), alternative.name(), "Union");
        }
    }

    private void claim(Object key, String path, String ending) {
        fields.computeIfAbsent(key, unused -> fieldScope.claim(JavaNames.memberName(path + "_" + ending)));
    }

    LayoutNames layout() {
        return layout;
    }

    Staging staging() {
        return staging;
    }

    List<Entry> entries() {
        return Staging.entriesOf(layout.plan());
    }

    /** {@code role} is Encoder or Decoder. */
    ClassName type(String role) {
        return layout.types().nested(layout.type(), role);
    }

    ClassName type(Child child, String role) {
        return layout.types().nested(layout.type(child), role);
    }

    /** The class up to its own members. */
    TypeSpec.Builder begin(String role, String summary) {
        ClassName base = ClassName.get(JavaNames.RUNTIME_PACKAGE + ".codec", "Layout" + role);
        return TypeSpec.classBuilder(type(role))
                .addJavadoc(Docs.paragraphs(summary))
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
                .superclass(ParameterizedTypeName.get(base, type(role)))
                .addMethod(MethodSpec.constructorBuilder()
                        .addJavadoc(Docs.paragraphs("Makes one that wraps nothing yet."))
                        .addModifiers(Modifier.PUBLIC)
                        .addStatement("super(SIZE)")
                        .build())
                .addMethod(MethodSpec.methodBuilder("wrap")
                        .addAnnotation(Override.class)
                        // Error Prone would otherwise fail a user's build.
                        .addAnnotation(AnnotationSpec.builder(SuppressWarnings.class)
                                .addMember("value", "{$S, $S}", "ReferenceEquality", "MemorySegmentReferenceEquality")
                                .build())
                        .addModifiers(Modifier.PUBLIC)
                        .returns(type(role))
                        .addParameter(Bits.SEGMENT, "segment")
                        .addParameter(long.class, "offset")
                        // Storing a reference costs a barrier of the garbage collector.
                        .beginControlFlow("if (this.segment != segment)")
                        .addStatement("this.segment = segment")
                        .endControlFlow()
                        .addStatement("return moveTo(offset)")
                        .build());
    }

    /** The encoder's setter and the decoder's getter. */
    String accessor(Entry entry) {
        return Objects.requireNonNull(accessors.get(entry.path()));
    }

    /** Claims the name of a further method. */
    String method(String wanted) {
        return methods.claim(wanted);
    }

    String field(Staging.Cell cell) {
        return Objects.requireNonNull(fields.get(cell));
    }

    /** Of an array or a nested layout. */
    String field(Entry entry) {
        return Objects.requireNonNull(fields.get(entry.path()));
    }

    /** Of the number of the union's alternative that is in use. */
    String unionField(String union) {
        return Objects.requireNonNull(fields.get(List.of(union)));
    }

    Located locate(String path) {
        List<Descent> descents = new ArrayList<>();
        FlyweightNames owner = this;
        String rest = path;
        while (true) {
            Entry entry = owner.entryAt(rest);
            if (entry instanceof Quantity field) {
                return new Located(owner, field, descents);
            }
            Child child = (Child) entry;
            int dot = rest.indexOf('.', child.path().length());
            descents.add(new Descent(
                    owner, child, child.isArray() ? rest.substring(child.path().length() + 1, dot - 1) : ""));
            rest = rest.substring(dot + 1);
            owner = nested.computeIfAbsent(
                    child.layout().name(),
                    name -> new FlyweightNames(new LayoutNames(layout.types(), new LayoutPlan(child.layout()))));
        }
    }

    private Entry entryAt(String path) {
        return layout.plan().entries().stream()
                .filter(entry -> entry instanceof Child
                        ? path.startsWith(entry.path() + (entry.isArray() ? "[" : "."))
                        : path.equals(entry.path()))
                .findFirst()
                .orElseThrow();
    }
}
