package org.ringsmith.server.completion;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.lsp4j.Position;
import org.eclipse.xtext.EcoreUtil2;
import org.ringsmith.dsl.finding.Code;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.format.Token;
import org.ringsmith.dsl.grammar.wqe.LayoutDecl;
import org.ringsmith.dsl.grammar.wqe.QueueDecl;
import org.ringsmith.server.workspace.Document;
import org.ringsmith.server.workspace.Workspace;

/** Offers what can stand at the cursor, by the block around it and the words before it. */
public final class Completions {
    private Completions() {}

    public static List<CompletionItem> at(Workspace workspace, Document document, Position position, boolean snippets) {
        int offset = document.text().offset(position);
        Cursor cursor = new Cursor(workspace, document, offset);
        Proposals proposals = new Proposals(cursor);
        Optional<Token> text = document.tokenAt(offset - 1).filter(token -> isInText(token, offset));
        if (text.isPresent()) {
            if (text.get().kind() == Token.Kind.STRING && cursor.firstWord().equals("import")) {
                offerFiles(workspace, cursor, text.get(), proposals);
            }
        } else if (cursor.lead().size() == 1 && cursor.firstWord().equals("allow")) {
            Stream.<Code>concat(Stream.of(CoreCode.values()), Stream.of(QueueCode.values()))
                    .filter(Code::isAllowable)
                    .forEach(code -> proposals.add(
                            code.id(), CompletionItemKind.Value, code.severity().toString()));
        } else {
            EObject block = cursor.block();
            Visible visible = new Visible(cursor, block);
            if (EcoreUtil2.getContainerOfType(block, LayoutDecl.class) != null) {
                new LayoutProposals(cursor, visible, proposals, snippets).offer(block);
            } else if (EcoreUtil2.getContainerOfType(block, QueueDecl.class) != null) {
                new QueueProposals(cursor, visible, proposals, block).offer();
            } else {
                new DeclarationProposals(cursor, visible, proposals).offer(block);
            }
        }
        return proposals.items();
    }

    /** Whether the offset lies inside a comment or a string, which may lack its end. */
    private static boolean isInText(Token token, int offset) {
        String text = token.text();
        boolean isClosed = token.isComment()
                ? text.startsWith("/*") && text.endsWith("*/")
                : text.length() > 1 && text.endsWith("\"");
        return (token.isComment() || token.kind() == Token.Kind.STRING) && offset <= token.end() - (isClosed ? 1 : 0);
    }

    private static void offerFiles(Workspace workspace, Cursor cursor, Token string, Proposals proposals) {
        Path self = cursor.document().path();
        Path folder = Objects.requireNonNullElse(self.getParent(), self);
        for (Path other : workspace.roots()) {
            if (!other.equals(self) && Files.exists(other) && Objects.equals(other.getRoot(), self.getRoot())) {
                String name = folder.relativize(other).toString().replace('\\', '/');
                proposals.replace(
                        proposals.add(name, CompletionItemKind.File, ""), string.offset() + 1, cursor.offset(), name);
            }
        }
    }
}
