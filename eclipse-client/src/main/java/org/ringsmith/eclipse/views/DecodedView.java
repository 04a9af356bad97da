package org.ringsmith.eclipse.views;

import java.util.Objects;
import org.eclipse.jface.action.Action;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.action.IToolBarManager;
import org.eclipse.swt.widgets.Composite;
import org.jspecify.annotations.Nullable;
import org.ringsmith.eclipse.RingsmithPlugin;
import org.ringsmith.eclipse.Ui;
import org.ringsmith.eclipse.server.RingsmithServer.DecodeParams;

/** Decodes a dump, and again when one of the options in its tool bar changes. */
public final class DecodedView extends TextView {
    public static final String ID = RingsmithPlugin.ID + ".decoded";

    /** A text with hex in it, and what wrote it. Without a layout it holds completions. */
    public record Dump(
            String text, @Nullable String device, @Nullable String layout) {}

    private final IAction all = option("All", "Show everything, as --all does");
    private final IAction little = option("LE", "The dump's words are little endian, as with --word-order le");
    private final IAction big = option("BE", "The dump's words are big endian, as with --word-order be");
    private @Nullable Dump dump;

    private IAction option(String label, String explanation) {
        Action option = new Action(label, IAction.AS_CHECK_BOX) {
            @Override
            public void run() {
                changed(this);
            }
        };
        option.setToolTipText(explanation);
        return option;
    }

    @Override
    public void createPartControl(Composite parent) {
        super.createPartControl(parent);
        text().setWordWrap(true);
        setContentDescription("Select a hex dump in any editor, and choose Decode Selection in its context menu.");
        IToolBarManager tools = getViewSite().getActionBars().getToolBarManager();
        tools.add(all);
        tools.add(little);
        tools.add(big);
    }

    private void changed(IAction option) {
        if (!option.equals(all)) {
            (option.equals(little) ? big : little).setChecked(false);
        }
        if (dump != null) {
            show(dump);
        }
    }

    public void show(Dump shown) {
        dump = shown;
        DecodeParams params = params(shown);
        Ui.whenAnswered(
                "Decode Selection", RingsmithPlugin.server().request(remote -> remote.decode(params)), answer -> {
                    if (!text().isDisposed()) {
                        setContentDescription((shown.layout() == null ? "Decoded as " : shown.layout() + " of ")
                                + Objects.requireNonNullElse(shown.device(), "the bundled devices that fit"));
                        text().setText(answer.error() == null ? answer.text() : answer.error());
                    }
                });
    }

    private DecodeParams params(Dump shown) {
        String wordOrder = little.isChecked() ? "le" : big.isChecked() ? "be" : null;
        return new DecodeParams(shown.text(), shown.device(), shown.layout(), wordOrder, all.isChecked());
    }
}
