package org.ringsmith.eclipse.editor;

import java.util.Map;
import java.util.TreeMap;
import org.eclipse.jface.text.BadLocationException;
import org.eclipse.jface.text.DocumentEvent;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.ITextViewer;
import org.eclipse.jface.text.Region;
import org.eclipse.jface.text.contentassist.ICompletionProposal;
import org.eclipse.jface.text.contentassist.ICompletionProposalExtension2;
import org.eclipse.jface.text.contentassist.IContextInformation;
import org.eclipse.jface.text.link.LinkedModeModel;
import org.eclipse.jface.text.link.LinkedModeUI;
import org.eclipse.jface.text.link.LinkedPosition;
import org.eclipse.jface.text.link.LinkedPositionGroup;
import org.eclipse.jface.text.link.ProposalPosition;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.Point;
import org.eclipse.ui.texteditor.link.EditorLinkedModeUI;
import org.jspecify.annotations.Nullable;
import org.ringsmith.eclipse.RingsmithPlugin;
import org.ringsmith.eclipse.server.Positions;

/** Lets Tab go through the places of a template that has just been inserted. */
final class LinkedPlaces {
    private LinkedPlaces() {}

    static void enter(ITextViewer viewer, Template template, int start) throws BadLocationException {
        Map<Integer, LinkedPositionGroup> groups = new TreeMap<>();
        for (Template.Place place : template.places()) {
            int offset = start + place.offset();
            int stop = groups.containsKey(place.number()) ? LinkedPositionGroup.NO_STOP : place.number();
            var position = new ProposalPosition(viewer.getDocument(), offset, place.length(), stop, new Choice[0]) {
                @Override
                public ICompletionProposal[] getChoices() {
                    return place.choices().stream()
                            .map(choice -> new Choice(choice, this))
                            .toArray(ICompletionProposal[]::new);
                }
            };
            groups.computeIfAbsent(place.number(), number -> new LinkedPositionGroup())
                    .addPosition(position);
        }
        LinkedModeModel model = new LinkedModeModel();
        for (LinkedPositionGroup group : groups.values()) {
            model.addGroup(group);
        }
        model.forceInstall();
        LinkedModeUI ui = new EditorLinkedModeUI(model, viewer);
        ui.setExitPosition(viewer, start + template.exit(), 0, Integer.MAX_VALUE);
        ui.setCyclingMode(LinkedModeUI.CYCLE_NEVER);
        ui.enter();
    }

    /** It replaces the place where that is by then, since typing in earlier places moves it. */
    private record Choice(String text, LinkedPosition place)
            implements ICompletionProposal, ICompletionProposalExtension2 {
        @Override
        public boolean validate(IDocument document, int offset, @Nullable DocumentEvent event) {
            return offset >= place.getOffset()
                    && text.startsWith(
                            Positions.text(document, new Region(place.getOffset(), offset - place.getOffset())));
        }

        @Override
        public void apply(ITextViewer viewer, char trigger, int stateMask, int offset) {
            apply(viewer.getDocument());
        }

        @Override
        public void apply(IDocument document) {
            try {
                document.replace(place.getOffset(), place.getLength(), text);
            } catch (BadLocationException e) {
                RingsmithPlugin.warn("The text changed under the choice " + text, e);
            }
        }

        @Override
        public Point getSelection(IDocument document) {
            return new Point(place.getOffset() + text.length(), 0);
        }

        @Override
        public String getDisplayString() {
            return text;
        }

        @Override
        public @Nullable String getAdditionalProposalInfo() {
            return null;
        }

        @Override
        public @Nullable Image getImage() {
            return null;
        }

        @Override
        public @Nullable IContextInformation getContextInformation() {
            return null;
        }

        @Override
        public void selected(ITextViewer viewer, boolean smartToggle) {}

        @Override
        public void unselected(ITextViewer viewer) {}
    }
}
