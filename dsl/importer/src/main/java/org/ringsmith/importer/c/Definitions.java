package org.ringsmith.importer.c;

import java.math.BigInteger;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTCompositeTypeSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTDeclSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTEnumerationSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTFieldDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTNamedTypeSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTSimpleDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTTranslationUnit;
import org.jspecify.annotations.Nullable;
import org.ringsmith.importer.c.Attributes.Attribute;
import org.ringsmith.importer.c.StructLayout.Placement;
import org.ringsmith.importer.source.Comments;
import org.ringsmith.importer.source.Place;
import org.ringsmith.importer.source.Remark;

/** Reads declarations, and the structs and enums that they define. */
final class Definitions {
    /** One declarator, or the anonymous member that a declaration without any stands for. */
    record Declared(
            String name,
            CType type,
            List<Attribute> attributes,
            @Nullable IASTDeclarator declarator) {}

    private record Member(Declared declared, Place place, String doc) {}

    private final Types types;
    private final Attributes attributes;
    private final PackPragmas pragmas;
    private final Conditions conditions;
    private final UnknownMacros unknownMacros;
    private final Comments comments;
    private final List<Remark> omissions;
    private final List<Struct> structs = new ArrayList<>();
    private final List<Enumeration> enums = new ArrayList<>();

    Definitions(
            Types types,
            IASTTranslationUnit unit,
            Scanner scanner,
            Conditions conditions,
            Comments comments,
            List<Remark> omissions) {
        this.types = types;
        this.attributes = scanner.attributes();
        this.conditions = conditions;
        this.pragmas = new PackPragmas(unit, scanner.pragmaOperators(), conditions);
        this.unknownMacros = new UnknownMacros(unit, scanner, conditions, types);
        this.comments = comments;
        this.omissions = omissions;
    }

    String whyUnreadable(IASTNode declaration) {
        return unknownMacros.whyUnreadable(declaration);
    }

    List<Struct> structs() {
        return structs;
    }

    List<Enumeration> enums() {
        return enums;
    }

    List<Declared> read(IASTSimpleDeclaration declaration, String doc) {
        IASTDeclarator[] declarators = declaration.getDeclarators();
        IASTDeclSpecifier specifier = declaration.getDeclSpecifier();
        int last = Attributes.end(declaration) - 1;
        int first = declarators.length == 0 ? last : Attributes.start(declarators[0]);
        boolean typedef = specifier.getStorageClass() == IASTDeclSpecifier.sc_typedef;
        String alias = typedef && declarators.length > 0 ? name(declarators[0]) : "";
        String doubt = unknownMacros.doubt(declaration);
        if (doubt.isEmpty()
                && (specifier instanceof IASTCompositeTypeSpecifier
                        || (typedef && !(specifier instanceof IASTEnumerationSpecifier)))) {
            doubt = conditions.doubt(Attributes.start(declaration), Attributes.end(declaration));
        }
        CType base = switch (specifier) {
            case IASTCompositeTypeSpecifier composite -> struct(composite, first, alias, doc, doubt);
            case IASTEnumerationSpecifier enumeration -> enumeration(enumeration, first, alias, doc, doubt);
            default ->
                doubt.isEmpty()
                        ? types.of(specifier)
                        : new CType.Unknown(
                                (alias.isEmpty() ? "" : "the size of " + alias + " is unknown, as ") + doubt);
        };
        List<Attribute> common = attributes.take(Attributes.start(declaration), first);
        List<Declared> declared = new ArrayList<>();
        if (declarators.length == 0 && isAnonymousMember(specifier)) {
            // gcc ignores the attributes of such a declaration, but for _Alignas.
            common.removeIf(attribute -> !attribute.name().equals("_Alignas"));
            declared.add(new Declared("", base, common, null));
        } else if (declarators.length == 0
                && base.plain() instanceof Struct
                && !(declaration.getParent() instanceof IASTTranslationUnit)) {
            CType unclear = new CType.Unknown(
                    "it has a type's name and none of its own, so it takes room only with -fms-extensions, or if that name is a macro");
            declared.add(new Declared("", unclear, common, null));
        }
        for (int i = 0; i < declarators.length; i++) {
            int limit = i + 1 < declarators.length ? Attributes.start(declarators[i + 1]) - 1 : last;
            List<Attribute> own = new ArrayList<>(common);
            own.addAll(attributes.take(Attributes.start(declarators[i]), limit));
            CType type = Types.attributed(types.derived(base, declarators[i]), own);
            declared.add(new Declared(name(declarators[i]), type, own, declarators[i]));
        }
        return declared;
    }

    /** A lone name is a macro that was never defined, and fails as an unknown type. */
    private boolean isAnonymousMember(IASTDeclSpecifier specifier) {
        return (specifier instanceof IASTCompositeTypeSpecifier composite
                        && composite.getName().toString().isEmpty())
                || (specifier instanceof IASTNamedTypeSpecifier && types.of(specifier) instanceof CType.Unknown);
    }

    private static String name(IASTDeclarator declarator) {
        return declarator.getNestedDeclarator() == null
                ? declarator.getName().toString()
                : name(declarator.getNestedDeclarator());
    }

    private CType struct(IASTCompositeTypeSpecifier specifier, int limit, String alias, String doc, String doubt) {
        boolean union = specifier.getKey() == IASTCompositeTypeSpecifier.k_union;
        Struct struct = types.struct(union, specifier.getName().toString());
        Place place = Comments.place(specifier);
        if (struct.place().line() != 0 && !doubt.isEmpty()) {
            return new CType.Unknown(doubt);
        }
        if (struct.place().line() != 0) {
            omissions.add(new Remark(place, "left out this second definition of " + struct.title()));
            return place.equals(struct.place())
                    ? struct
                    : new CType.Unknown(
                            struct.title() + " is defined twice; if its tag is a macro, define that with -I or -D");
        }
        struct.nameIfUntagged(alias);
        struct.begin(place, Comments.lastLine(specifier), doc);
        struct.fail(struct.title() + " contains itself");
        List<Member> members = new ArrayList<>();
        String problem = doubt;
        int previousLine = place.line();
        for (IASTDeclaration declaration : specifier.getMembers()) {
            Place at = Comments.place(declaration);
            if (declaration instanceof IASTSimpleDeclaration simple) {
                String above = comments.takeLines(at.file(), previousLine + 1, at.line() - 1);
                String memberDoc = Comments.join(above, comments.beside(simple));
                read(simple, memberDoc).forEach(declared -> members.add(new Member(declared, at, memberDoc)));
            } else if (problem.isEmpty()) {
                problem = "line " + at.line() + " " + unknownMacros.whyUnreadable(declaration);
            }
            previousLine = Comments.lastLine(declaration);
        }
        List<Attribute> own = attributes.takeOfDefinition(specifier, limit);
        PackPragmas.Packing packing = pragmas.at(Attributes.end(specifier));
        problem = Stream.of(
                        Types.attributed(CType.Scalar.POINTER, own).problem(),
                        problem,
                        packing.doubt(),
                        unknownMacros.region(Attributes.end(specifier)))
                .filter(reason -> !reason.isEmpty())
                .findFirst()
                .orElse("");
        if (problem.isEmpty()) {
            place(struct, members, own, packing.limit());
        } else {
            struct.fail(problem);
        }
        structs.add(struct);
        return struct;
    }

    private void place(Struct struct, List<Member> members, List<Attribute> own, int packLimit) {
        String subject = "its alignment";
        try {
            StructLayout layout = new StructLayout(struct, types.placementOfType(own), packLimit);
            for (Member member : members) {
                Declared declared = member.declared();
                subject = (declared.name().isEmpty() ? "the member" : declared.name()) + " at line "
                        + member.place().line();
                if (!declared.type().problem().isEmpty()) {
                    throw new NotConstantException(problem(declared.type()));
                }
                Placement placement = types.placement(declared.attributes());
                layout.add(declared.name(), declared.type(), width(declared), placement, member.place(), member.doc());
            }
            layout.finish();
        } catch (NotConstantException e) {
            struct.fail(subject + ": " + e.reason());
        }
    }

    private static String problem(CType type) {
        return type.plain() instanceof Struct inner
                        && !inner.name().isEmpty()
                        && inner.place().line() != 0
                ? "the size of " + inner.title() + " is unknown (" + inner.problem() + ")"
                : type.problem();
    }

    private int width(Declared declared) throws NotConstantException {
        if (!(declared.declarator() instanceof IASTFieldDeclarator field) || field.getBitFieldSize() == null) {
            return StructLayout.NO_BITFIELD;
        }
        BigInteger width = types.evaluator().evaluate(field.getBitFieldSize()).number();
        if (!(declared.type().plain() instanceof CType.Scalar scalar)
                || width.signum() < 0
                || width.compareTo(BigInteger.valueOf(8 * scalar.byteSize())) > 0) {
            throw new NotConstantException("its type cannot hold a bitfield of " + width + " bits");
        }
        return width.intValue();
    }

    private CType enumeration(IASTEnumerationSpecifier specifier, int limit, String alias, String doc, String doubt) {
        List<Constant> members = new ArrayList<>();
        List<Constant> certain = new ArrayList<>();
        int countedFrom = Attributes.start(specifier);
        BigInteger next = BigInteger.ZERO;
        int previousLine = Comments.place(specifier).line();
        for (IASTEnumerationSpecifier.IASTEnumerator enumerator : specifier.getEnumerators()) {
            String name = enumerator.getName().toString();
            Place at = Comments.place(enumerator);
            String above = comments.takeLines(at.file(), previousLine + 1, at.line() - 1);
            String memberDoc = Comments.join(above, comments.beside(enumerator));
            previousLine = Comments.lastLine(enumerator);
            // One with no value of its own counts on from the last that has one.
            countedFrom = enumerator.getValue() == null ? countedFrom : Attributes.start(enumerator);
            String condition = conditions.doubt(countedFrom, Attributes.end(enumerator));
            try {
                Value value = enumerator.getValue() != null
                        ? types.evaluator().evaluate(enumerator.getValue())
                        : successor(next);
                boolean fitsInt = value.number().bitLength() < Integer.SIZE;
                value = fitsInt ? Value.ofInt(value.number().longValue()).spelledLike(value) : value;
                types.defineEnumerator(name, value);
                members.add(new Constant(name, value, at, memberDoc));
                next = value.number().add(BigInteger.ONE);
                if (condition.isEmpty()) {
                    certain.add(members.getLast());
                } else {
                    types.doubtEnumerator(name, condition);
                    omissions.add(new Remark(at, "left out " + name + ": " + condition));
                }
            } catch (NotConstantException e) {
                omissions.add(new Remark(at, "left out " + name + ": " + e.reason()));
                next = null;
                types.doubtEnumerator(name, e.reason());
            }
        }
        String tag = specifier.getName().toString();
        boolean aliased = tag.isEmpty() || (!alias.isEmpty() && !doubt.isEmpty());
        Enumeration enumeration = new Enumeration(aliased ? alias : tag, certain, Comments.place(specifier), doc);
        enums.add(enumeration);
        List<Attribute> own = attributes.takeOfDefinition(specifier, limit);
        boolean packed = own.stream().anyMatch(attribute -> attribute.name().equals("packed"));
        String problem = members.size() < specifier.getEnumerators().length ? "it has members of unknown value" : doubt;
        CType type = problem.isEmpty()
                ? Types.attributed(enumType(enumeration, members, packed), own)
                : new CType.Unknown("the size of enum " + enumeration.name() + " is unknown, as " + problem);
        types.defineEnum(tag, type);
        return type;
    }

    private static Value successor(@Nullable BigInteger next) throws NotConstantException {
        if (next == null) {
            throw new NotConstantException("the member before it has no known value");
        }
        return Value.of(next, Long.SIZE, next.signum() < 0);
    }

    private static CType enumType(Enumeration enumeration, List<Constant> members, boolean packed) {
        boolean signed = false;
        int bits = 0;
        for (Constant member : members) {
            signed |= member.value().number().signum() < 0;
            bits = Math.max(bits, member.value().number().bitLength());
        }
        int size = packed ? 1 : 4;
        while (size < 8 && 8 * size < bits + (signed ? 1 : 0)) {
            size *= 2;
        }
        return new CType.Scalar(
                size, signed ? CType.Kind.SIGNED : CType.Kind.UNSIGNED, ByteOrder.LITTLE_ENDIAN, enumeration);
    }
}
