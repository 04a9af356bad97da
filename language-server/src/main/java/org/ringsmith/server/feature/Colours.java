package org.ringsmith.server.feature;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.SemanticTokenModifiers;
import org.eclipse.lsp4j.SemanticTokenTypes;
import org.eclipse.lsp4j.SemanticTokens;
import org.eclipse.lsp4j.SemanticTokensLegend;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.format.Token;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.symbol.Symbol;
import org.ringsmith.server.workspace.Document;
import org.ringsmith.server.workspace.Text;
import org.ringsmith.server.workspace.Workspace;

/** Semantic tokens. Keywords are soft, so only the parser can tell {@code size} the keyword from {@code size} the field. */
public final class Colours {
    private static final List<String> TYPES = List.of(
            SemanticTokenTypes.Keyword,
            SemanticTokenTypes.Comment,
            SemanticTokenTypes.String,
            SemanticTokenTypes.Number,
            SemanticTokenTypes.Type,
            SemanticTokenTypes.Namespace,
            SemanticTokenTypes.Struct,
            SemanticTokenTypes.Class,
            SemanticTokenTypes.Interface,
            SemanticTokenTypes.Enum,
            SemanticTokenTypes.EnumMember,
            SemanticTokenTypes.Property,
            SemanticTokenTypes.Function,
            SemanticTokenTypes.Method,
            SemanticTokenTypes.Parameter,
            SemanticTokenTypes.Variable);
    private static final List<String> MODIFIERS = List.of(
            SemanticTokenModifiers.Declaration,
            SemanticTokenModifiers.DefaultLibrary,
            SemanticTokenModifiers.Documentation);
    private static final int DECLARATION = 1;
    private static final int BUILT_IN = 2;
    private static final int DOCUMENTATION = 4;
    private static final Pattern BUILT_IN_TYPE =
            Pattern.compile("(le|be|u)[0-9]+|bool|Payload|Buffers|Bytes|Destination");

    private final Document document;
    private final Names names;
    private final List<Integer> data = new ArrayList<>();
    private Position last = new Position(0, 0);

    private Colours(Document document, Names names) {
        this.document = document;
        this.names = names;
    }

    public static SemanticTokensLegend legend() {
        return new SemanticTokensLegend(TYPES, MODIFIERS);
    }

    public static SemanticTokens of(Workspace workspace, Document document) {
        Colours colours = new Colours(document, new Names(workspace.analysis(document.path())));
        document.tokens().forEach(colours::colour);
        return new SemanticTokens(colours.data);
    }

    private void colour(Token token) {
        switch (token.kind()) {
            case KEYWORD -> add(token, SemanticTokenTypes.Keyword, 0);
            case COMMENT -> add(token, SemanticTokenTypes.Comment, token.text().startsWith("///") ? DOCUMENTATION : 0);
            case STRING -> add(token, SemanticTokenTypes.String, 0);
            case NUMBER -> add(token, SemanticTokenTypes.Number, 0);
            case NAME -> colourName(token);
            case SIGN -> {}
        }
    }

    private void colourName(Token token) {
        Span span = document.parsed().source().span(token.offset(), token.text().length());
        List<Symbol> declarations = names.declarations(span);
        if (!declarations.isEmpty()) {
            Symbol symbol = declarations.getFirst();
            boolean isBuiltIn = symbol.origin().name().file().equals(Descriptions.LIBRARY);
            add(
                    token,
                    Kinds.colour(symbol),
                    (names.isDeclaration(span) ? DECLARATION : 0) | (isBuiltIn ? BUILT_IN : 0));
        } else if (BUILT_IN_TYPE.matcher(token.text()).matches()) {
            add(token, SemanticTokenTypes.Type, BUILT_IN);
        }
    }

    /** Not every client takes a token of several lines, so each line is one. */
    private void add(Token token, String type, int modifiers) {
        Text text = document.text();
        for (int line = text.line(token.offset()); line <= text.line(token.end()); line++) {
            int start = Math.max(token.offset(), text.lineStart(line));
            int length = Math.min(token.end(), text.lineEnd(line)) - start;
            if (length > 0) {
                Position position = text.position(start);
                int lines = line - last.getLine();
                int columns = position.getCharacter() - (lines == 0 ? last.getCharacter() : 0);
                Collections.addAll(data, lines, columns, length, TYPES.indexOf(type), modifiers);
                last = position;
            }
        }
    }
}
