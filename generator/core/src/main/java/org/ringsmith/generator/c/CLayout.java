package org.ringsmith.generator.c;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Versioned;
import org.ringsmith.generator.NameScope;
import org.ringsmith.generator.plan.Alternative;
import org.ringsmith.generator.plan.Child;
import org.ringsmith.generator.plan.EncodeMethod;
import org.ringsmith.generator.plan.EncodePlan;
import org.ringsmith.generator.plan.Entry;
import org.ringsmith.generator.plan.LayoutPlan;
import org.ringsmith.generator.plan.Piece;
import org.ringsmith.generator.plan.Quantity;
import org.ringsmith.generator.plan.ShortNames;
import org.ringsmith.generator.plan.Store;

/** Prints one layout's struct, masks and functions. */
public final class CLayout {
    private static final String REFUSE = "return false;";

    /** A function that has been printed: what follows {@code encode} in its name, and its parameters after the first. */
    private record Encoder(String function, String variant, List<String> declared, List<String> inputs) {}

    private final CNames names;
    private final CWords words;
    private final CText out;
    private final LayoutPlan plan;
    private final CStruct struct;
    private final String name;
    private final Map<String, String> fieldNames = new HashMap<>();
    private final List<String> encoders = new ArrayList<>();
    private final List<Encoder> withInputs = new ArrayList<>();
    private final NameScope variants = new NameScope();
    private final Map<EncodeMethod.Variant, String> plainNames = new HashMap<>();

    CLayout(CNames names, CWords words, Flavor flavor, CText out, LayoutPlan plan) {
        this.names = names;
        this.words = words;
        this.out = out;
        this.plan = plan;
        this.struct = new CStruct(names, flavor, out, plan);
        this.name = plan.layout().name();
        Map<String, String> shortNames = ShortNames.ofEntries(plan.entries(), CNames::snake);
        NameScope scope = new NameScope();
        Versioned.oldestFirst(plan.entries()).stream()
                .map(Entry::path)
                .forEach(path -> fieldNames.put(path, scope.claim(Objects.requireNonNull(shortNames.get(path)))));
    }

    /** The name of a field's getter or setter. */
    public String accessor(String verb, Quantity quantity) {
        return names.lower(name, verb, fieldName(quantity));
    }

    /** The names of the encoders that {@link #print} printed. */
    List<String> encoders() {
        return encoders;
    }

    /** Prints what that version has. */
    void print(int version) {
        List<Quantity> quantities = Versioned.in(version, plan.quantities());
        struct.print();
        printMasks(quantities);
        quantities.forEach(this::printAccessors);
        Versioned.oldestFirst(Versioned.in(version, plan.alternatives())).forEach(this::printTest);
        printClear();
        Versioned.in(version, EncodeMethod.allOf(plan)).stream()
                .filter(method -> method.variant().word() == null)
                .forEach(this::printEncoder);
    }

    private String fieldName(Quantity quantity) {
        return Objects.requireNonNull(fieldNames.get(quantity.path()));
    }

    private void printMasks(List<Quantity> quantities) {
        List<Quantity> bitFields = quantities.stream()
                .filter(quantity -> !quantity.isSplit())
                .filter(quantity -> {
                    Field field = quantity.parts().getFirst();
                    return field.wordSize() <= Long.BYTES && field.bits() < field.wordSize() * Byte.SIZE;
                })
                .toList();
        for (Quantity quantity : bitFields) {
            Field field = quantity.parts().getFirst();
            String mask = CText.unsigned(Piece.mask(field.bits()) << field.lowBit(), field.wordSize() > Integer.BYTES);
            out.line("#define " + names.upper(name, fieldName(quantity), "mask") + " " + mask);
            out.line("#define " + names.upper(name, fieldName(quantity), "shift") + " " + field.lowBit());
        }
        if (!bitFields.isEmpty()) {
            out.line("");
        }
    }

    private void printAccessors(Quantity quantity) {
        List<String> index = quantity.isArray() ? List.of("size_t i") : List.of();
        String outside = "i >= " + quantity.count();
        String codes = quantity.type() == null ? "" : " See " + quantity.type().name() + ".";
        out.comment(
                quantity.origin().doc(),
                quantity.path() + ": " + quantity.place() + "." + codes + " " + quantity.meaning());
        out.function(words.type(quantity), accessor("get", quantity), parameters("const ", index));
        if (quantity.isArray()) {
            out.when(outside, "return 0;");
        }
        out.line("return " + words.value(quantity) + ";").end();

        List<String> parameters = parameters("", index);
        parameters.add(words.type(quantity) + " value");
        out.function("bool", accessor("set", quantity), parameters);
        refuse(quantity.isArray() ? outside : "");
        refuse(words.misfit(quantity, "value"));
        for (Piece piece : quantity.pieces()) {
            String address = CWords.address(piece.unit(), quantity.count(), quantity.stride());
            String word = words.placed(quantity, piece, words.raw(quantity, "value"));
            if (!piece.fillsUnit()) {
                String mask = CText.unsigned(piece.unitMask(), piece.unit().bits() == Long.SIZE);
                word = CWords.joined(List.of(words.load(piece.unit(), address) + " & ~" + mask, word));
            }
            out.line(words.store(piece.unit(), address, word));
        }
        out.line("return true;").end();
    }

    private void refuse(String condition) {
        if (!condition.isEmpty()) {
            out.when(condition, REFUSE);
        }
    }

    private List<String> parameters(String qualifier, List<String> rest) {
        List<String> parameters = new ArrayList<>(List.of(qualifier + struct.type() + " *p"));
        parameters.addAll(rest);
        return parameters;
    }

    private void printTest(Alternative alternative) {
        Alternative.Tag tag = alternative.tag();
        if (tag != null) {
            out.comment("Whether " + tag.field().path() + " selects " + alternative.name() + ".")
                    .function(
                            "bool",
                            names.lower(name, variants.claim("holds_" + alternative.name())),
                            parameters("const ", List.of()))
                    .line(words.type(tag.field()) + " tag = " + words.value(tag.field()) + ";")
                    .line("")
                    .line("return " + selects(tag, "tag", true) + ";")
                    .end();
        }
    }

    private static String selects(Alternative.Tag tag, String subject, boolean wanted) {
        String listed = CWords.isOneOf(subject, tag.field().mayBeNegative(), tag.values());
        return tag.otherwise() == wanted ? "!(" + listed + ")" : listed;
    }

    private void printClear() {
        out.comment("Writes zeros, and the fixed values that lie outside unions.")
                .function("void", names.lower(name, "clear"), parameters("", List.of()))
                .line("__builtin_memset(p, 0, sizeof(*p));");
        for (Entry entry : plan.entries()) {
            String call = switch (entry) {
                case Quantity quantity
                when quantity.fixed() != null ->
                    accessor("set", quantity) + "(p, "
                            + CText.number(quantity.value(quantity.fixed()), quantity.mayBeNegative()) + ");";
                case Child child
                when child.hasFixedField() ->
                    names.lower(child.layout().name(), "clear") + "(&p->" + struct.designator(child)
                            + (entry.isArray() ? "[i]);" : ");");
                default -> "";
            };
            if (!call.isEmpty() && entry.choices().isEmpty()) {
                repeat(entry.count(), call);
            }
        }
        out.end();
    }

    private void repeat(int count, String statement) {
        if (count > 0) {
            out.line("for (size_t i = 0; i < " + count + "; i++)");
        }
        out.line((count > 0 ? "\t" : "") + statement);
    }

    /** C has no overloads, so a variant's first signature keeps the plain name, and each later one adds its version. */
    private String encoderName(EncodeMethod method) {
        String plain = plainNames.get(method.variant());
        if (plain != null) {
            return variants.claim(plain + "_v" + method.since());
        }
        String with = String.join("_and_", method.variant().names());
        plain = variants.claim(with.isEmpty() ? "encode" : "encode_with_" + with);
        plainNames.put(method.variant(), plain);
        return plain;
    }

    private void printEncoder(EncodeMethod method) {
        EncodePlan encode = method.plan();
        NameScope scope = new NameScope("p", "i");
        Map<String, String> inputs = new HashMap<>();
        Map<String, String> shortNames =
                ShortNames.of(encode.inputs().stream().map(Quantity::path).toList(), CNames::snake);
        List<String> declared = new ArrayList<>();
        for (Quantity input : encode.inputs()) {
            String local = CNames.local(Objects.requireNonNull(shortNames.get(input.path())), scope);
            inputs.put(input.path(), local);
            String type = input.isBytes() ? "unsigned char" : words.type(input);
            declared.add(
                    input.isArray() ? "const " + type + " " + local + "[" + input.count() + "]" : type + " " + local);
        }
        String role = encoderName(method);
        encoders.add(names.lower(name, role));
        if (!declared.isEmpty()) {
            withInputs.add(new Encoder(
                    encoders.getLast(),
                    role.substring("encode".length()),
                    declared,
                    encode.inputs().stream()
                            .map(input -> Objects.requireNonNull(inputs.get(input.path())))
                            .toList()));
        }
        out.comment("Writes every byte, and reads none.", method.age())
                .function("bool", encoders.getLast(), parameters("", declared));
        for (Quantity input : encode.inputs()) {
            String misfit = input.isBytes() ? "" : words.misfit(input, element(inputs, input));
            if (input.isArray() && !misfit.isEmpty()) {
                out.open("for (size_t i = 0; i < " + input.count() + "; i++) {")
                        .when(misfit, REFUSE)
                        .close("}");
            } else {
                refuse(misfit);
            }
        }
        for (Alternative alternative : encode.alternatives()) {
            Alternative.Tag tag = alternative.tag();
            if (tag != null && inputs.containsKey(tag.field().path())) {
                refuse(selects(tag, element(inputs, tag.field()), false));
            }
        }
        encode.stores().forEach(store -> printStore(store, inputs));
        out.line("return true;").end();
    }

    /** Prints each encoder again with its parameters in a struct, so that a caller can name them. */
    void printStructEncoders() {
        for (Encoder encoder : withInputs) {
            String type = "struct " + names.fresh(name, "fields" + encoder.variant());
            out.open(type + " {");
            encoder.declared().forEach(member -> out.line(member.replaceFirst("^const ", "") + ";"));
            out.close("};")
                    .line("")
                    .function(
                            "bool",
                            names.fresh(name, "encode_fields" + encoder.variant()),
                            parameters("", List.of("const " + type + " *fields")))
                    .code("return " + encoder.function() + "(p, fields->" + String.join(", fields->", encoder.inputs())
                            + ");")
                    .end();
        }
    }

    private static String element(Map<String, String> inputs, Quantity input) {
        return inputs.get(input.path()) + (input.isArray() ? "[i]" : "");
    }

    private void printStore(Store store, Map<String, String> inputs) {
        String start = "((char *)p + " + store.byteOffset() + ", ";
        switch (store) {
            case Store.Zeros zeros -> out.line("__builtin_memset" + start + "0, " + zeros.byteSize() + ");");
            case Store.Copy copy ->
                out.line("__builtin_memcpy" + start + inputs.get(copy.input().path()) + ", "
                        + copy.input().count() + ");");
            case Store.Assemble word -> {
                List<String> terms = new ArrayList<>();
                if (word.constant() != 0 || word.terms().isEmpty()) {
                    terms.add(CText.unsigned(word.constant(), false));
                }
                for (Store.Term term : word.terms()) {
                    terms.add(words.placed(
                            term.input(), term.piece(), words.raw(term.input(), element(inputs, term.input()))));
                }
                String address = CWords.address(word.unit(), word.count(), word.stride());
                repeat(word.count(), words.store(word.unit(), address, CWords.joined(terms)));
            }
        }
    }
}
