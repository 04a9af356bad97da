package org.ringsmith.server.completion;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.lsp4j.Position;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.format.Token;
import org.ringsmith.dsl.symbol.Offer;
import org.ringsmith.server.workspace.Document;
import org.ringsmith.server.workspace.Workspace;

/** Turns what the grammar and the resolver offer at the cursor into items, and adds free places, snippets and files. */
public final class Completions {
    private Completions() {}

    public static List<CompletionItem> at(Workspace workspace, Document document, Position position, boolean snippets) {
        int offset = document.text().offset(position);
        Analysis analysis = workspace.analysis(document.path());
        Proposals proposals = new Proposals(document, offset);
        Optional<Offer> offer = analysis.offerAt(document.parsed().source().file(), offset);
        if (offer.isEmpty()) {
            importedName(document, offset).ifPresent(string -> offerFiles(workspace, document, string, proposals));
        } else if (!offer.get().mayBeNewName() || offer.get().word().offset() == offset) {
            // Otherwise the Enter that ends the line would put an item in place of the new name.
            int start = offer.get().word().offset();
            new FreePlaces(analysis, document, offset, proposals).offer(offer.get(), snippets);
            NameItems.offer(analysis, offer.get(), proposals);
            if (snippets && proposals.isLineBlankFrom(start + offer.get().word().length())) {
                Snippets.offer(offer.get(), proposals);
            }
            offer.get().keywords().forEach(keyword -> proposals.add(keyword, CompletionItemKind.Keyword, "", start));
        }
        return proposals.items();
    }

    /** The string of an import, if the offset is in it. */
    private static Optional<Token> importedName(Document document, int offset) {
        List<Token> before = document.tokens().stream()
                .takeWhile(token -> token.offset() < offset)
                .toList();
        return before.size() > 1 && before.get(before.size() - 2).text().equals("import")
                ? Optional.of(before.getLast()).filter(token -> token.kind() == Token.Kind.STRING)
                : Optional.empty();
    }

    private static void offerFiles(Workspace workspace, Document document, Token string, Proposals proposals) {
        Path self = document.path();
        Path folder = Objects.requireNonNullElse(self.getParent(), self);
        for (Path other : workspace.roots()) {
            if (!other.equals(self) && Files.exists(other) && Objects.equals(other.getRoot(), self.getRoot())) {
                String name = folder.relativize(other).toString().replace('\\', '/');
                proposals.add(name, CompletionItemKind.File, "", string.offset() + 1);
            }
        }
    }
}
