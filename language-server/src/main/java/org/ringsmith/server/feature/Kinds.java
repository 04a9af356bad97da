package org.ringsmith.server.feature;

import org.eclipse.lsp4j.SemanticTokenTypes;
import org.eclipse.lsp4j.SymbolKind;
import org.ringsmith.dsl.symbol.Symbol;

/** How the protocol knows each kind of declaration. */
final class Kinds {
    private Kinds() {}

    /** Whether it holds no other declarations and stands for one value. */
    static boolean isLeaf(Symbol symbol) {
        return symbol.kind() == Symbol.Kind.FIELD || symbol.kind() == Symbol.Kind.ENUM_MEMBER;
    }

    /** Whether it is a helper within a queue or a map's heading, which no list of declarations shows. */
    static boolean isLocal(Symbol symbol) {
        return symbol.kind() == Symbol.Kind.VARIABLE
                || (symbol.kind() == Symbol.Kind.PARAMETER
                        && symbol.parent() != null
                        && symbol.parent().kind() == Symbol.Kind.MAP);
    }

    static SymbolKind outline(Symbol symbol) {
        return switch (symbol.kind()) {
            case DEVICE -> SymbolKind.Module;
            case CONSTANT -> SymbolKind.Constant;
            case ENUM, FLAGS, ERRORS -> SymbolKind.Enum;
            case ENUM_MEMBER -> SymbolKind.EnumMember;
            case MAP -> SymbolKind.Function;
            case LAYOUT, RESULT, CONTEXT -> SymbolKind.Struct;
            case WORD, FIELD, UNION, GROUP, SPLIT, RESULT_FIELD -> SymbolKind.Field;
            case PARAMETER, REGION -> SymbolKind.Property;
            case REQUESTS -> SymbolKind.Interface;
            case REQUEST_KIND, ACTION -> SymbolKind.Method;
            case QUEUE -> SymbolKind.Class;
            case RING -> SymbolKind.Array;
            case VARIABLE -> SymbolKind.Variable;
        };
    }

    static String colour(Symbol symbol) {
        return switch (symbol.kind()) {
            case DEVICE -> SemanticTokenTypes.Namespace;
            case ENUM, FLAGS, ERRORS -> SemanticTokenTypes.Enum;
            case ENUM_MEMBER, CONSTANT, REQUEST_KIND -> SemanticTokenTypes.EnumMember;
            case MAP -> SemanticTokenTypes.Function;
            case LAYOUT, RESULT, CONTEXT -> SemanticTokenTypes.Struct;
            case WORD, FIELD, UNION, GROUP, SPLIT, RESULT_FIELD -> SemanticTokenTypes.Property;
            case PARAMETER -> SemanticTokenTypes.Parameter;
            case REQUESTS -> SemanticTokenTypes.Interface;
            case ACTION -> SemanticTokenTypes.Method;
            case QUEUE -> SemanticTokenTypes.Class;
            case RING, REGION, VARIABLE -> SemanticTokenTypes.Variable;
        };
    }
}
