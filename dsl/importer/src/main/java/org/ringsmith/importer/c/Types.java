package org.ringsmith.importer.c;

import java.math.BigInteger;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTArrayDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTArrayModifier;
import org.eclipse.cdt.core.dom.ast.IASTDeclSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTElaboratedTypeSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTFunctionDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTNamedTypeSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTSimpleDeclSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTTypeId;
import org.ringsmith.importer.c.Attributes.Attribute;
import org.ringsmith.importer.c.CType.Kind;
import org.ringsmith.importer.c.CType.Scalar;
import org.ringsmith.importer.c.CType.Unknown;
import org.ringsmith.importer.source.Identifiers;

/** The typedefs, tags and enum members declared so far, and the types that are spelled with them. */
final class Types {
    /** C has no byte order but in such names: {@code __be32}, {@code rte_le16_t}. */
    private static final Pattern ORDERED = Pattern.compile("(?:\\w*_)?(be|le)(?:16|32|64|128)(?:_t)?");

    private static final long MAX_ARRAY_BYTES = 1L << 40;
    private static final int GREATEST_ALIGNMENT = 16;
    private static final Map<String, Integer> MODE_SIZES =
            Map.of("QI", 1, "byte", 1, "HI", 2, "SI", 4, "DI", 8, "word", 8, "pointer", 8, "TI", 16);

    private final Map<String, CType> typedefs = new HashMap<>();
    private final Map<String, Struct> structs = new HashMap<>();
    private final Map<String, CType> enums = new HashMap<>();
    private final Map<String, Value> enumerators = new HashMap<>();
    private final Map<String, String> doubtfulEnumerators = new HashMap<>();

    Evaluator evaluator() {
        return new Evaluator(this);
    }

    Set<String> typedefNames() {
        return typedefs.keySet();
    }

    Map<String, Struct> structsByName() {
        Map<String, Struct> all = new HashMap<>(structs);
        typedefs.forEach((name, type) -> {
            if (type.plain() instanceof Struct struct) {
                all.putIfAbsent(name, struct);
            }
        });
        return all;
    }

    void defineTypedef(String name, CType type) {
        Matcher ordered = ORDERED.matcher(name);
        if (ordered.matches() && type.plain() instanceof Scalar scalar && scalar.isInteger()) {
            ByteOrder order = ordered.group(1).equals("be") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
            CType word = new Scalar(scalar.byteSize(), scalar.kind(), order, null);
            typedefs.put(name, new CType.Aligned(word, type.alignment()));
        } else {
            typedefs.put(name, type);
        }
    }

    void defineEnum(String tag, CType type) {
        enums.put(tag, type);
    }

    void defineEnumerator(String name, Value value) {
        enumerators.put(name, value);
    }

    void doubtEnumerator(String name, String reason) {
        doubtfulEnumerators.put(name, reason);
    }

    Set<String> enumeratorNames() {
        return Stream.concat(enumerators.keySet().stream(), doubtfulEnumerators.keySet().stream())
                .collect(Collectors.toSet());
    }

    boolean declares(String name) {
        return typedefs.containsKey(name) || enumerators.containsKey(name) || structs.containsKey(name);
    }

    Value enumerator(String name) throws NotConstantException {
        if (doubtfulEnumerators.containsKey(name)) {
            throw new NotConstantException(name + " is in doubt (" + doubtfulEnumerators.get(name) + ")");
        }
        Value value = enumerators.get(name);
        if (value == null) {
            throw new NotConstantException(name + (typedefs.containsKey(name) ? " is a type" : " is not defined"));
        }
        return value;
    }

    Struct struct(boolean union, String tag) {
        return tag.isEmpty() ? new Struct(union, tag) : structs.computeIfAbsent(tag, name -> new Struct(union, name));
    }

    CType of(IASTTypeId id) {
        return derived(of(id.getDeclSpecifier()), id.getAbstractDeclarator());
    }

    /** For a specifier that defines nothing. */
    CType of(IASTDeclSpecifier specifier) {
        return switch (specifier) {
            case IASTSimpleDeclSpecifier simple -> basic(simple);
            case IASTNamedTypeSpecifier named -> known(typedefs, "type", named.getName());
            case IASTElaboratedTypeSpecifier tagged ->
                tagged.getKind() == IASTElaboratedTypeSpecifier.k_enum
                        ? known(enums, "enum", tagged.getName())
                        : struct(
                                tagged.getKind() == IASTElaboratedTypeSpecifier.k_union,
                                tagged.getName().toString());
            default -> new Unknown("a type is defined within an expression");
        };
    }

    private static CType known(Map<String, CType> table, String kind, IASTNode name) {
        return table.getOrDefault(
                name.toString(), new Unknown(kind + " " + name + " is not defined; use --include, -I or -D"));
    }

    private static CType basic(IASTSimpleDeclSpecifier simple) {
        Kind kind = simple.isUnsigned() ? Kind.UNSIGNED : Kind.SIGNED;
        CType type = switch (simple.getType()) {
            case IASTSimpleDeclSpecifier.t_bool -> Scalar.of(1, Kind.UNSIGNED);
            case IASTSimpleDeclSpecifier.t_char ->
                Scalar.of(1, simple.isSigned() || simple.isUnsigned() ? kind : Kind.CHARACTER);
            case IASTSimpleDeclSpecifier.t_int, IASTSimpleDeclSpecifier.t_unspecified ->
                Scalar.of(simple.isShort() ? 2 : simple.isLong() || simple.isLongLong() ? 8 : 4, kind);
            case IASTSimpleDeclSpecifier.t_int128 -> Scalar.of(16, kind);
            case IASTSimpleDeclSpecifier.t_float -> Scalar.of(4, Kind.FLOATING);
            case IASTSimpleDeclSpecifier.t_double -> Scalar.of(simple.isLong() ? 16 : 8, Kind.FLOATING);
            default -> new Unknown("its type is void, typeof or another that has no known size");
        };
        return simple.isComplex() ? new CType.Array(type, 2) : type;
    }

    CType derived(CType base, IASTDeclarator declarator) {
        CType type = declarator.getPointerOperators().length > 0 ? Scalar.POINTER : base;
        if (declarator instanceof IASTFunctionDeclarator) {
            type = new Unknown("a function has no size; if that is a macro, define it with -I or -D");
        } else if (declarator instanceof IASTArrayDeclarator array) {
            for (IASTArrayModifier dimension :
                    List.of(array.getArrayModifiers()).reversed()) {
                type = array(type, dimension);
            }
        }
        return declarator.getNestedDeclarator() == null ? type : derived(type, declarator.getNestedDeclarator());
    }

    private CType array(CType element, IASTArrayModifier dimension) {
        try {
            BigInteger count = dimension.getConstantExpression() == null
                    ? BigInteger.ZERO
                    : evaluator().evaluate(dimension.getConstantExpression()).number();
            BigInteger bytes = count.multiply(BigInteger.valueOf(Math.max(1, element.byteSize())));
            return count.signum() < 0 || bytes.compareTo(BigInteger.valueOf(MAX_ARRAY_BYTES)) > 0
                    ? new Unknown("an array cannot have " + count + " elements")
                    : new CType.Array(element, count.longValue());
        } catch (NotConstantException e) {
            return new Unknown("its length is unknown, as " + e.reason()
                    + (e.reason().contains("; use ") ? "" : "; use --include, -I or -D"));
        }
    }

    /** Applies the attributes that make another type of it. */
    static CType attributed(CType type, List<Attribute> attributes) {
        for (Attribute attribute : attributes) {
            Integer size = MODE_SIZES.get(attribute.argument().replace("_", ""));
            if (attribute.name().equals("mode") && size != null && type.plain() instanceof Scalar scalar) {
                return Scalar.of(size, scalar.kind());
            }
            if (attribute.name().equals(Attributes.UNKNOWN_MACRO)) {
                return new Unknown(UnknownMacros.mayChange(attribute.argument()));
            }
            if (Identifiers.isSpelledAsMacro(attribute.name())
                    && !attribute.name().matches("_Alignas|__declspec")) {
                return new Unknown("the attribute " + attribute.name() + " may be a macro; define that with -I or -D");
            }
            if (attribute
                    .name()
                    .matches("mode|vector_size|ms_struct|scalar_storage_order|copy|randomize_layout|__declspec")) {
                return new Unknown("the attribute " + attribute.name() + " is not supported");
            }
        }
        return type;
    }

    StructLayout.Placement placement(List<Attribute> attributes) throws NotConstantException {
        boolean packed = false;
        int alignment = 0;
        for (Attribute attribute : attributes) {
            packed |= attribute.name().equals("packed");
            if (attribute.name().equals("aligned") || attribute.name().equals("_Alignas")) {
                alignment = Math.max(alignment, alignment(attribute));
            }
        }
        return new StructLayout.Placement(packed, alignment);
    }

    /** Of several alignments, a member takes the greatest. For a type, gcc takes the last and clang the greatest. */
    StructLayout.Placement placementOfType(List<Attribute> attributes) throws NotConstantException {
        StructLayout.Placement placement = placement(attributes);
        for (Attribute attribute : attributes) {
            if (attribute.name().equals("aligned") && alignment(attribute) != placement.alignment()) {
                throw new NotConstantException("it is given two, and compilers differ on which counts");
            }
        }
        return placement;
    }

    private int alignment(Attribute attribute) throws NotConstantException {
        String argument = attribute.argument();
        if (argument.isEmpty()) {
            return GREATEST_ALIGNMENT;
        }
        CType named = typedefs.get(argument);
        if (named != null && named.problem().isEmpty()) {
            return named.alignment();
        }
        if (argument.matches("[1248]|16|32|64")) {
            return Integer.parseInt(argument);
        }
        Map<Integer, IASTNode> parsed =
                Expressions.parse(List.of(argument, "__alignof__(" + argument + ")"), typedefNames(), List.of());
        BigInteger bytes =
                evaluator().evaluate(parsed.getOrDefault(0, parsed.get(1))).number();
        if (bytes.signum() < 0 || bytes.bitCount() > 1 || bytes.bitLength() > 28) {
            throw new NotConstantException(bytes + " is no alignment");
        }
        return bytes.intValue();
    }
}
