package org.ringsmith.eclipse.editor;

import java.util.Comparator;
import java.util.Objects;
import java.util.stream.Stream;
import org.eclipse.jface.text.ITextViewer;
import org.eclipse.jface.text.contentassist.ICompletionProposal;
import org.eclipse.jface.text.contentassist.IContentAssistProcessor;
import org.eclipse.jface.text.contentassist.IContextInformation;
import org.eclipse.jface.text.contentassist.IContextInformationValidator;
import org.eclipse.lsp4j.CompletionList;
import org.eclipse.lsp4j.CompletionParams;
import org.jspecify.annotations.Nullable;
import org.ringsmith.eclipse.RingsmithPlugin;
import org.ringsmith.eclipse.Ui;

/** Content assist. The Generic Editor calls it off the UI thread. */
public final class Completions implements IContentAssistProcessor {
    @Override
    public ICompletionProposal[] computeCompletionProposals(ITextViewer viewer, int offset) {
        return Cursor.at(viewer.getDocument(), offset).stream()
                .flatMap(Completions::proposals)
                .toArray(ICompletionProposal[]::new);
    }

    private static Stream<Proposal> proposals(Cursor cursor) {
        var params = new CompletionParams(cursor.id(), cursor.position());
        return Ui.await(RingsmithPlugin.server()
                        .request(remote -> remote.getTextDocumentService().completion(params)))
                .stream()
                .flatMap(answer -> answer.map(items -> items, CompletionList::getItems).stream())
                .sorted(Comparator.comparing(item -> Objects.requireNonNullElse(item.getSortText(), item.getLabel())))
                .map(item -> new Proposal(item, cursor))
                .filter(proposal -> proposal.validate(cursor.document(), cursor.offset(), null));
    }

    @Override
    public IContextInformation[] computeContextInformation(ITextViewer viewer, int offset) {
        return new IContextInformation[0];
    }

    @Override
    public char[] getCompletionProposalAutoActivationCharacters() {
        return new char[] {'.', '[', '@'};
    }

    @Override
    public char[] getContextInformationAutoActivationCharacters() {
        return new char[0];
    }

    @Override
    public @Nullable String getErrorMessage() {
        return null;
    }

    @Override
    public @Nullable IContextInformationValidator getContextInformationValidator() {
        return null;
    }
}
