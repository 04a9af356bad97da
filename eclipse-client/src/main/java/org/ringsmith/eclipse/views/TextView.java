package org.ringsmith.eclipse.views;

import java.util.Objects;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.ui.part.ViewPart;
import org.jspecify.annotations.Nullable;

/** A view of text that can be read and copied. */
abstract class TextView extends ViewPart {
    private @Nullable StyledText text;

    @Override
    public void createPartControl(Composite parent) {
        StyledText created = new StyledText(parent, SWT.READ_ONLY | SWT.H_SCROLL | SWT.V_SCROLL);
        text = created;
        created.setFont(JFaceResources.getTextFont());
        created.setMargins(6, 6, 6, 6);
    }

    final StyledText text() {
        return Objects.requireNonNull(text);
    }

    @Override
    public final void setFocus() {
        text().setFocus();
    }
}
