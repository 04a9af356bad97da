package org.ringsmith.eclipse.workbench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ringsmith.eclipse.workbench.User.act;
import static org.ringsmith.eclipse.workbench.User.page;
import static org.ringsmith.eclipse.workbench.User.see;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.TreeItem;
import org.eclipse.ui.IViewPart;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.ide.IDE;
import org.eclipse.ui.texteditor.ITextEditor;

/** A project under git, with a space in its name, that holds the erdma description and a later generation of it. */
final class Fixture {
    static final IProject PROJECT = ResourcesPlugin.getWorkspace().getRoot().getProject("my driver");
    static final IFile ERDMA = PROJECT.getFile("erdma.wqe");
    static final IFile NEXT = PROJECT.getFile("next.wqe");
    static final String NEXT_TEXT = """
            package org.example

            import "erdma.wqe"

            device next extends erdma {
              layout Pair { first: Sge  second: Sge }
            }
            """;

    private Fixture() {}

    static String erdmaText() throws IOException {
        return Files.readString(Path.of(System.getProperty("ringsmith.root"), "examples/devices/erdma/erdma.wqe"));
    }

    static void create() throws Exception {
        PROJECT.create(null);
        PROJECT.open(null);
        act(() -> User.window().setBounds(0, 0, 1600, 800));
        reset();
        for (String step : List.of("init -q", "add .", "commit -q -m Start")) {
            shell("git -c user.name=test -c user.email=test@example.org -c commit.gpgsign=false " + step);
        }
    }

    static IProject newProject(String name) throws CoreException {
        IProject project = PROJECT.getWorkspace().getRoot().getProject(name);
        project.create(null);
        project.open(null);
        return project;
    }

    static void reset() throws Exception {
        act(() -> {
            User.popups().stream().filter(shell -> !shell.isDisposed()).forEach(Shell::close);
            page().closeAllEditors(false);
        });
        for (IResource member : PROJECT.members()) {
            if (!member.getName().startsWith(".") && !member.equals(ERDMA) && !member.equals(NEXT)) {
                member.delete(true, null);
            }
        }
        write(ERDMA, erdmaText());
        write(NEXT, NEXT_TEXT);
        User.eventually(() -> assertThat(errors(PROJECT)).isEmpty());
    }

    static void shell(String script) throws IOException, InterruptedException {
        Process process = new ProcessBuilder("sh", "-c", script)
                .directory(PROJECT.getLocation().toFile())
                .inheritIO()
                .start();
        assertThat(process.waitFor()).as(script).isZero();
    }

    static void write(IFile file, String text) throws CoreException {
        if (!file.exists() || !file.readString().equals(text)) {
            file.write(text.getBytes(StandardCharsets.UTF_8), true, false, false, null);
        }
    }

    static Editor open(IFile file) {
        return new Editor(see(() -> (ITextEditor) IDE.openEditor(page(), file)));
    }

    static List<IMarker> markers(IResource resource) throws CoreException {
        return Arrays.stream(resource.findMarkers(IMarker.PROBLEM, true, IResource.DEPTH_INFINITE))
                .filter(marker -> marker.getAttribute(IMarker.SEVERITY, 0) == IMarker.SEVERITY_ERROR)
                .toList();
    }

    static List<String> errors(IResource resource) throws CoreException {
        return markers(resource).stream()
                .map(marker -> marker.getAttribute(IMarker.MESSAGE, ""))
                .toList();
    }

    static void awaitError(IResource resource, String text) {
        User.eventually(() -> assertThat(errors(resource)).anyMatch(message -> message.contains(text), text));
    }

    static List<ProcessHandle> servers() {
        return ProcessHandle.current()
                .children()
                .filter(child -> child.info().commandLine().orElse("").contains("ringsmith-language-server.jar"))
                .toList();
    }

    static ProcessHandle server() {
        User.eventually(() -> assertThat(servers()).hasSize(1));
        return servers().get(0);
    }

    /** The controls of a view, which is shown first. Call it on the UI thread. */
    static <T> List<T> inView(String id, Class<T> type) throws PartInitException {
        IViewPart view = page().showView(id, null, IWorkbenchPage.VIEW_VISIBLE);
        return User.controls(view.getSite().getService(Composite.class), type);
    }

    static List<String> rows(TreeItem[] items) {
        return Arrays.stream(items)
                .flatMap(item -> Stream.concat(Stream.of(item.getText()), rows(item.getItems()).stream()))
                .toList();
    }
}
