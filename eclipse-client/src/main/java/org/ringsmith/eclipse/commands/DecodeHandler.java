package org.ringsmith.eclipse.commands;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.core.commands.ExecutionException;
import org.eclipse.core.runtime.Adapters;
import org.eclipse.jface.dialogs.IDialogSettings;
import org.eclipse.jface.dialogs.InputDialog;
import org.eclipse.jface.text.ITextSelection;
import org.eclipse.jface.viewers.ISelectionProvider;
import org.eclipse.jface.viewers.LabelProvider;
import org.eclipse.jface.window.Window;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.IWorkbenchPart;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.dialogs.ElementListSelectionDialog;
import org.eclipse.ui.handlers.HandlerUtil;
import org.eclipse.ui.texteditor.ITextEditor;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.FrameworkUtil;
import org.ringsmith.eclipse.RingsmithPlugin;
import org.ringsmith.eclipse.Ui;
import org.ringsmith.eclipse.editor.Editors;
import org.ringsmith.eclipse.views.DecodedView;
import org.ringsmith.eclipse.views.DecodedView.Dump;

/** Decodes the hex dumps in the selection of an editor or a console, or else in the editor's whole text. */
public class DecodeHandler extends AbstractHandler {
    private static final String TITLE = "Decode Selection";
    private static final String ANY_DEVICE = "(try the bundled devices)";
    private static final String LAST_DEVICE = "lastDevice";

    /** Decodes as a layout that the user names, and not as completions. */
    public static final class AsLayout extends DecodeHandler {
        @Override
        List<String> choices(List<String> devices) {
            return devices;
        }

        @Override
        Optional<Dump> complete(String dump, String device, Shell shell) {
            InputDialog dialog = new InputDialog(
                    shell, TITLE, "A layout of " + device + ":", "", name -> name.isBlank() ? "Type a name." : null);
            return dialog.open() == Window.OK
                    ? Optional.of(new Dump(dump, device, dialog.getValue().strip()))
                    : Optional.empty();
        }
    }

    List<String> choices(List<String> devices) {
        return Stream.concat(Stream.of(ANY_DEVICE), devices.stream()).toList();
    }

    /** Empty if the user cancels. */
    Optional<Dump> complete(String dump, String device, Shell shell) {
        return Optional.of(new Dump(dump, device.equals(ANY_DEVICE) ? null : device, null));
    }

    @Override
    public final @Nullable Object execute(ExecutionEvent event) throws ExecutionException {
        IWorkbenchPage page = HandlerUtil.getActiveWorkbenchWindowChecked(event).getActivePage();
        Optional<String> dump = selectedText(page.getActivePart());
        if (dump.isEmpty()) {
            Ui.showProblem(TITLE, "Open a log and select a hex dump first.");
            return null;
        }
        Shell shell = page.getWorkbenchWindow().getShell();
        Ui.whenAnswered(
                TITLE,
                RingsmithPlugin.server().request(remote -> remote.devices(Map.of())),
                devices -> pick(choices(devices), shell)
                        .flatMap(device -> complete(dump.get(), device, shell))
                        .ifPresent(chosen -> decode(chosen, page)));
        return null;
    }

    private static Optional<String> selectedText(@Nullable IWorkbenchPart part) {
        if (part == null) {
            return Optional.empty();
        }
        ISelectionProvider provider = part.getSite().getSelectionProvider();
        if (provider != null && provider.getSelection() instanceof ITextSelection text && text.getLength() > 0) {
            // Empty lines stand in for those above the selection, so that the report counts lines as the editor does.
            return Optional.ofNullable(text.getText()).map("\n".repeat(Math.max(0, text.getStartLine()))::concat);
        }
        return Optional.ofNullable(Adapters.adapt(part, ITextEditor.class))
                .map(editor -> Editors.document(editor).get());
    }

    private static Optional<String> pick(List<String> devices, Shell shell) {
        IDialogSettings settings = PlatformUI.getDialogSettingsProvider(FrameworkUtil.getBundle(DecodeHandler.class))
                .getDialogSettings();
        var dialog = new ElementListSelectionDialog(shell, new LabelProvider());
        dialog.setTitle(TITLE);
        dialog.setMessage("Which device wrote it?");
        dialog.setHelpAvailable(false);
        dialog.setElements(devices.toArray());
        dialog.setInitialElementSelections(devices.stream()
                .filter(device -> device.equals(settings.get(LAST_DEVICE)))
                .toList());
        if (dialog.open() == Window.OK && dialog.getFirstResult() instanceof String device) {
            settings.put(LAST_DEVICE, device);
            return Optional.of(device);
        }
        return Optional.empty();
    }

    private static void decode(Dump dump, IWorkbenchPage page) {
        try {
            ((DecodedView) page.showView(DecodedView.ID)).show(dump);
        } catch (PartInitException e) {
            Ui.showProblem(TITLE, Ui.messageOf(e));
        }
    }
}
