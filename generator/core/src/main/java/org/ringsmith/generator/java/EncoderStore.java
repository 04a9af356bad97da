package org.ringsmith.generator.java;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import java.lang.invoke.VarHandle;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.generator.java.names.JavaNames;
import org.ringsmith.generator.plan.Alternative;
import org.ringsmith.generator.plan.Child;
import org.ringsmith.generator.plan.Entry;
import org.ringsmith.generator.plan.Piece;
import org.ringsmith.generator.plan.Quantity;
import org.ringsmith.generator.plan.Staging;
import org.ringsmith.generator.plan.Unit;

/** Prints the two halves of an {@code Encoder}'s {@code store}: the one that may still refuse, and the one that writes. */
final class EncoderStore {
    /** Of a layout that is worth tuning for the JIT compiler, at the price of a line or two for each. */
    private static final int FEW_UNITS = 32;

    private final FlyweightNames names;
    private final LayoutNames layout;
    private final TypeSpec.Builder type;
    private final Map<Unit, String> handles = new HashMap<>();

    EncoderStore(FlyweightNames names, TypeSpec.Builder type) {
        this.names = names;
        this.layout = names.layout();
        this.type = type;
    }

    void addMethods() {
        if (needsSettling(layout.plan().layout())) {
            settleFields().addTo(type);
        }
        GuardedMethod encode = new GuardedMethod(names, "encode", true);
        List<Staging.Step> steps = names.staging().steps();
        List<Unit> units = steps.stream()
                .flatMap(step -> step instanceof Staging.OfUnit each ? Stream.of(each.unit()) : Stream.empty())
                .toList();
        if (units.size() > 1 && units.size() <= FEW_UNITS) {
            units.stream().distinct().forEach(this::addHandle);
            if (steps.stream()
                    .allMatch(step ->
                            step instanceof Staging.OfUnit && step.guard().equals(GuardedMethod.ALWAYS))) {
                takeCells(encode);
            }
        }
        steps.forEach(step -> encode.add(step.guard(), write(step)));
        encode.addTo(type);
    }

    private void addHandle(Unit unit) {
        String name = Bits.wordType(unit) + "_AT_" + unit.byteOffset();
        handles.put(unit, name);
        type.addField(FieldSpec.builder(VarHandle.class, name, Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
                .initializer("$T.word(SIZE, $L, $L)", Bits.CODEC, Bits.wordType(unit), unit.byteOffset())
                .build());
    }

    private void takeCells(GuardedMethod encode) {
        if (!names.staging().cells().isEmpty()) {
            names.staging()
                    .cells()
                    .forEach(cell -> encode.addStatement(
                            "$1T $2L = this.$2L", Bits.register(cell.unit()).type(), names.field(cell)));
            encode.add(
                    GuardedMethod.ALWAYS,
                    CodeBlock.of("// This lets the JIT compiler drop the setters' last stores to the fields.\n"));
            encode.addStatement("clear()");
        }
    }

    /** Calls a method of a nested encoder, or of each in an array, whose index is {@code i}. */
    static CodeBlock onEach(FlyweightNames names, Child child, CodeBlock call) {
        return LayoutClass.repeated(
                child,
                names.layout().countConstant(child.path()),
                CodeBlock.of("$L$L.$L", names.field(child), child.isArray() ? "[i]" : "", call));
    }

    private static boolean needsSettling(Layout layout) {
        return layout.fields().stream()
                .anyMatch(field -> field.fixed() != null
                        || field.choices().stream()
                                .anyMatch(choice -> !choice.tagPath().isEmpty()));
    }

    /** From the outside in: a tag may be fixed, and may choose an alternative that has fixed fields and tags of its own. */
    private GuardedMethod settleFields() {
        GuardedMethod settle = new GuardedMethod(names, "settleFields", false);
        List<Entry> entries = names.entries();
        List<Alternative> alternatives = layout.plan().alternatives();
        int deepest = alternatives.stream()
                .mapToInt(each -> each.within().size())
                .max()
                .orElse(0);
        for (int depth = 0; depth <= deepest; depth++) {
            for (Entry entry : entries) {
                if (entry.choices().size() == depth) {
                    settle(entry, settle);
                }
            }
            for (Alternative alternative : alternatives) {
                if (alternative.within().size() == depth + 1 && alternative.tag() != null) {
                    settle.add(
                            Staging.Guard.of(alternative.within().subList(0, depth)),
                            followTag(alternative, alternative.tag()));
                }
            }
        }
        return settle;
    }

    private void settle(Entry entry, GuardedMethod method) {
        Staging.Guard guard = Staging.Guard.of(entry.choices());
        if (entry instanceof Quantity field && field.fixed() != null) {
            method.add(guard, statement(CodeBlock.of("$L($L)", names.accessor(field), LayoutClass.fixedValue(field))));
        } else if (entry instanceof Child child && needsSettling(child.layout())) {
            method.add(guard, onEach(names, child, CodeBlock.of("settleFields()")));
        }
    }

    private CodeBlock followTag(Alternative alternative, Alternative.Tag tag) {
        String test = names.method("selects" + JavaNames.typeName(alternative.name()));
        type.addMethod(MethodSpec.methodBuilder(test)
                .addModifiers(Modifier.PRIVATE)
                .returns(boolean.class)
                .addStatement("$T tag = $L", Primitive.of(tag.field()).type(), gathered(tag.field()))
                .addStatement("return $L", EncodeMethodPrinter.selects(tag, "tag"))
                .build());
        Field.Choice choice = alternative.within().getLast();
        return statement(CodeBlock.of(
                "$1L = $2T.followTag($3S, $4L(),$W$5S, $1L, $6L)",
                names.unionField(choice.union()),
                Bits.CODEC,
                layout.label(tag.field()),
                test,
                alternative.name(),
                GuardedMethod.numberOf(choice)));
    }

    /** The value that a field has been given, here or in a nested encoder. */
    private CodeBlock gathered(Quantity field) {
        FlyweightNames.Located located = names.locate(field.path());
        String holder = located.path().stream()
                .map(step ->
                        step.owner().field(step.child()) + (step.index().isEmpty() ? "." : "[" + step.index() + "]."))
                .collect(Collectors.joining());
        Staging staging = located.owner().staging();
        return Bits.value(
                staging.staged(located.field()),
                unit -> Operand.of(
                        Bits.register(unit),
                        "$L$L",
                        holder,
                        located.owner().field(staging.cellOf(located.field(), unit))));
    }

    private CodeBlock write(Staging.Step step) {
        return switch (step) {
            case Staging.OfUnit each -> store(each.unit(), each.cell());
            case Staging.OfZeros each ->
                statement(CodeBlock.of(
                        "$T.zero(segment, $L, $L)", Bits.CODEC, address(each.byteOffset(), ""), each.byteSize()));
            case Staging.OfEntry each
            when each.entry() instanceof Child child ->
                onEach(
                        names,
                        child,
                        CodeBlock.of(
                                "encode(segment, $L)",
                                address(
                                        child.byteOffset(),
                                        child.isArray() ? " + " + child.layout().byteSize() + "L * i" : "")));
            case Staging.OfEntry each -> writeArray((Quantity) each.entry());
        };
    }

    private CodeBlock writeArray(Quantity array) {
        String count = layout.countConstant(array);
        if (array.isBytes()) {
            return statement(CodeBlock.of(
                    "$T.copy($L, 0, segment, U8, $L, $L)",
                    Bits.SEGMENT,
                    names.field(array),
                    layout.firstByte(array),
                    count));
        }
        Operand raw = Operand.of(EncoderClass.rawType(array), "$L[i]", names.field(array));
        CodeBlock.Builder code = CodeBlock.builder().beginControlFlow("for (int i = 0; i < $L; i++)", count);
        for (Piece piece : array.pieces()) {
            CodeBlock address = address(piece.unit().byteOffset(), " + " + array.stride() + "L * i");
            code.addStatement(Bits.store("segment", piece.unit(), address, Bits.placed(array, piece, raw)));
        }
        return code.endControlFlow().build();
    }

    private CodeBlock store(Unit unit, Staging.@Nullable Cell cell) {
        Primitive register = Bits.register(unit);
        Operand word = Operand.of(register, "$L", cell == null ? register.literal(0) : names.field(cell));
        String handle = handles.get(unit);
        return statement(
                handle == null
                        ? Bits.store("segment", unit, address(unit.byteOffset(), ""), word)
                        : CodeBlock.of("$L.set(segment, offset, $L)", handle, Bits.narrowed(unit, word)));
    }

    private static CodeBlock address(int byteOffset, String element) {
        return CodeBlock.of("offset$L$L", byteOffset == 0 ? "" : " + " + byteOffset, element);
    }

    private static CodeBlock statement(CodeBlock code) {
        return CodeBlock.builder().addStatement(code).build();
    }
}
