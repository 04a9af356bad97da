package org.ringsmith.compatibility;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;

/** Compiles and runs Java on a class path that holds only what is given. */
final class Jdk {
    private Jdk() {}

    static Path compile(Path sources, List<Path> classPath, Path classes) throws IOException {
        Files.createDirectories(classes);
        List<String> arguments =
                new ArrayList<>(List.of("-proc:none", "-nowarn", "-parameters", "-d", classes.toString()));
        arguments.addAll(List.of("-cp", classPath.stream().map(Path::toString).collect(joining(File.pathSeparator))));
        Folders.endingIn(".java", sources).forEach(file -> arguments.add(file.toString()));
        ByteArrayOutputStream messages = new ByteArrayOutputStream();
        if (ToolProvider.getSystemJavaCompiler().run(null, messages, messages, arguments.toArray(String[]::new)) != 0) {
            throw new AssertionError(sources + " does not compile:\n" + messages.toString(UTF_8));
        }
        return classes;
    }

    static URLClassLoader loader(Path classes, List<Path> dependencies) throws IOException {
        List<URL> urls = new ArrayList<>(List.of(classes.toUri().toURL()));
        for (Path dependency : dependencies) {
            urls.add(dependency.toUri().toURL());
        }
        return new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    }

    /** Runs the compiled class of a source file that has no package, and returns what it printed. */
    static String run(Path source, Path classes, List<Path> dependencies)
            throws IOException, ReflectiveOperationException {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        PrintStream out = System.out;
        System.setOut(new PrintStream(printed, true, UTF_8));
        try (URLClassLoader loader = loader(classes, dependencies)) {
            loader.loadClass(source.getFileName().toString().replace(".java", ""))
                    .getMethod("main", String[].class)
                    .invoke(null, (Object) new String[0]);
        } finally {
            System.setOut(out);
        }
        return printed.toString(UTF_8).replace(System.lineSeparator(), "\n");
    }
}
