package org.ringsmith.eclipse.views;

import java.util.Arrays;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.SWTError;
import org.eclipse.swt.browser.Browser;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.ui.part.ViewPart;
import org.jspecify.annotations.Nullable;
import org.ringsmith.eclipse.RingsmithPlugin;
import org.ringsmith.eclipse.server.RingsmithServer.Comparison;

/** A layout diff: its page with diagrams where SWT has a browser, else its text. */
public final class ComparisonView extends ViewPart {
    public static final String ID = RingsmithPlugin.ID + ".comparison";

    private @Nullable Control report;

    @Override
    public void createPartControl(Composite parent) {
        setContentDescription("Choose Ringsmith > Compare Layouts in the context menu of a .wqe file.");
        try {
            Browser browser = new Browser(parent, SWT.NONE);
            browser.setJavascriptEnabled(false);
            report = browser;
        } catch (SWTError noBrowser) {
            Arrays.stream(parent.getChildren()).forEach(Control::dispose);
            StyledText text = new StyledText(parent, SWT.READ_ONLY | SWT.H_SCROLL | SWT.V_SCROLL);
            text.setFont(JFaceResources.getTextFont());
            text.setMargins(6, 6, 6, 6);
            report = text;
        }
    }

    public void show(String subject, Comparison comparison) {
        setContentDescription(
                subject + (comparison.breaking() ? ": the wire format breaks" : ": the wire format is compatible"));
        if (report instanceof Browser browser) {
            browser.setText(comparison.html(), false);
        } else if (report instanceof StyledText text) {
            text.setText(comparison.text());
        }
    }

    @Override
    public void setFocus() {
        if (report != null) {
            report.setFocus();
        }
    }
}
