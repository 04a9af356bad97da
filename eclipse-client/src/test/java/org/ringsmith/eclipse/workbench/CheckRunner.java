package org.ringsmith.eclipse.workbench;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.eclipse.core.runtime.IExtension;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Platform;
import org.eclipse.equinox.app.IApplication;
import org.eclipse.equinox.app.IApplicationContext;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.testing.ITestHarness;

/**
 * Starts the IDE and runs the checks in it: the public methods of the check classes. For each it writes a file, empty if
 * it passed. The system property {@code ringsmith.checks}, a pattern of names, narrows them.
 */
public final class CheckRunner implements IApplication, ITestHarness {
    private static final Path RESULTS = Path.of(System.getProperty("ringsmith.results"));
    private static final List<Class<?>> CHECK_CLASSES = List.of(
            StartChecks.class,
            EditorChecks.class,
            AuthoringChecks.class,
            QueueViewChecks.class,
            ProjectChecks.class,
            BuildChecks.class,
            ServerChecks.class,
            JavaToolsChecks.class);

    private final Queue<IStatus> loggedErrors = new ConcurrentLinkedQueue<>();

    @Override
    public Object start(IApplicationContext context) throws Exception {
        Platform.addLogListener((status, plugin) -> {
            if (status.matches(IStatus.ERROR)) {
                loggedErrors.add(status);
            }
        });
        PlatformUI.getTestableObject().setTestHarness(this);
        IExtension ide = Platform.getExtensionRegistry()
                .getExtension("org.eclipse.core.runtime.applications", "org.eclipse.ui.ide.workbench");
        return ((IApplication) ide.getConfigurationElements()[0].createExecutableExtension("run")).start(context);
    }

    @Override
    public void stop() {}

    @Override
    public void runTests() {
        PlatformUI.getTestableObject().testingStarting();
        try {
            List<Method> checks = CHECK_CLASSES.stream()
                    .flatMap(type ->
                            Arrays.stream(type.getDeclaredMethods()).sorted(Comparator.comparing(Method::getName)))
                    .filter(method -> Modifier.isPublic(method.getModifiers()))
                    .filter(method -> method.getName().matches(System.getProperty("ringsmith.checks", ".*")))
                    .toList();
            Files.write(
                    RESULTS.resolve("planned"),
                    checks.stream().map(Method::getName).toList());
            Fixture.create();
            for (Method check : checks) {
                Files.writeString(RESULTS.resolve(check.getName()), failureOf(check));
            }
            Fixture.open(Fixture.ERDMA);
            Files.writeString(
                    RESULTS.resolve("server.pid"),
                    Long.toString(Fixture.server().pid()));
        } catch (Exception e) {
            throw new IllegalStateException(e);
        } finally {
            User.act(() -> User.page().closeAllEditors(false));
            PlatformUI.getTestableObject().testingFinished();
        }
    }

    private String failureOf(Method check) throws Exception {
        StringWriter failure = new StringWriter();
        try {
            check.invoke(null);
        } catch (InvocationTargetException e) {
            e.getCause().printStackTrace(new PrintWriter(failure));
            User.screenshot("failed-" + check.getName());
        }
        Fixture.reset();
        for (IStatus error = loggedErrors.poll(); error != null; error = loggedErrors.poll()) {
            failure.write("Eclipse's log has an error: " + error + "\n");
            if (error.getException() != null) {
                error.getException().printStackTrace(new PrintWriter(failure));
            }
        }
        return failure.toString();
    }
}
