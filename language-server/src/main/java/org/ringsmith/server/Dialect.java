package org.ringsmith.server;

import java.util.ArrayList;
import java.util.List;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.SymbolInformation;
import org.eclipse.lsp4j.SymbolKind;
import org.eclipse.lsp4j.WorkspaceSymbol;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.jspecify.annotations.Nullable;

/** Puts the features' answers in the forms that one client has declared. */
final class Dialect {
    /** The command that carries a fix. Its one argument is the edit. */
    static final String APPLY_FIX = "ringsmith.applyFix";

    private final ClientAbilities client;

    Dialect(ClientAbilities client) {
        this.client = client;
    }

    List<Either<SymbolInformation, DocumentSymbol>> outline(String uri, List<DocumentSymbol> roots) {
        List<Either<SymbolInformation, DocumentSymbol>> outline = new ArrayList<>();
        roots.forEach(root -> addToOutline(uri, root, null, outline));
        return outline;
    }

    @SuppressWarnings("deprecation") // The flat form is all that some clients take.
    private void addToOutline(
            String uri,
            DocumentSymbol symbol,
            @Nullable String container,
            List<Either<SymbolInformation, DocumentSymbol>> outline) {
        if (client.outlineKinds().isEmpty()) {
            symbol.setKind(basic(symbol.getKind()));
        }
        if (!client.takesNestedSymbols()) {
            outline.add(Either.forLeft(new SymbolInformation(
                    symbol.getName(), symbol.getKind(), new Location(uri, symbol.getRange()), container)));
        } else if (container == null) {
            outline.add(Either.forRight(symbol));
        }
        symbol.getChildren().forEach(child -> addToOutline(uri, child, symbol.getName(), outline));
    }

    List<WorkspaceSymbol> symbols(List<WorkspaceSymbol> symbols) {
        if (client.workspaceSymbolKinds().isEmpty()) {
            symbols.forEach(symbol -> symbol.setKind(basic(symbol.getKind())));
        }
        return symbols;
    }

    List<CompletionItem> completions(List<CompletionItem> items) {
        if (client.completionKinds().isEmpty()) {
            items.forEach(item -> item.setKind(basic(item.getKind())));
        }
        return items;
    }

    List<Either<Command, CodeAction>> fixes(List<CodeAction> actions) {
        List<Either<Command, CodeAction>> fixes = new ArrayList<>();
        for (CodeAction action : actions) {
            if (client.takesActionLiterals()) {
                action.setDiagnostics(
                        action.getDiagnostics().stream().map(this::diagnostic).toList());
                if (!client.takesPreferredActions()) {
                    action.setIsPreferred(null);
                }
                fixes.add(Either.forRight(action));
            } else if (client.takesFixesAsCommands()) {
                fixes.add(Either.forLeft(new Command(action.getTitle(), APPLY_FIX, List.of(action.getEdit()))));
            }
        }
        return fixes;
    }

    Diagnostic diagnostic(Diagnostic diagnostic) {
        if (!client.takesRelatedInformation()) {
            diagnostic.setRelatedInformation(null);
        }
        return diagnostic;
    }

    private static SymbolKind basic(SymbolKind kind) {
        if (kind.getValue() <= SymbolKind.Array.getValue()) {
            return kind;
        }
        return kind == SymbolKind.Struct ? SymbolKind.Class : SymbolKind.Constant;
    }

    private static CompletionItemKind basic(CompletionItemKind kind) {
        if (kind.getValue() <= CompletionItemKind.Reference.getValue()) {
            return kind;
        }
        return kind == CompletionItemKind.Struct || kind == CompletionItemKind.TypeParameter
                ? CompletionItemKind.Class
                : CompletionItemKind.Value;
    }
}
