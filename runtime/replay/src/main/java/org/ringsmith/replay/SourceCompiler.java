package org.ringsmith.replay;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import org.ringsmith.runtime.Driver;

/** Compiles generated sources against the runtime, in memory. */
public final class SourceCompiler {
    private SourceCompiler() {}

    /**
     * Gives a loader of the compiled classes.
     *
     * @param sources each file's text, by its path below the source root
     * @throws IllegalStateException with the compiler's messages, if they do not compile
     */
    public static ClassLoader compile(Map<String, String> sources) {
        Map<String, ByteArrayOutputStream> classes = new HashMap<>();
        if (!sources.isEmpty()) {
            compile(sources, classes);
        }
        return new ClassLoader(Driver.class.getClassLoader()) {
            // Generated classes come first: the class path may hold others of the same names.
            @Override
            protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                ByteArrayOutputStream compiled = classes.get(name);
                if (compiled == null) {
                    return super.loadClass(name, resolve);
                }
                synchronized (getClassLoadingLock(name)) {
                    Class<?> loaded = findLoadedClass(name);
                    return loaded != null ? loaded : defineClass(name, compiled.toByteArray(), 0, compiled.size());
                }
            }
        };
    }

    private static void compile(Map<String, String> sources, Map<String, ByteArrayOutputStream> classes) {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        List<JavaFileObject> units = sources.entrySet().stream()
                .map(file -> SimpleJavaFileObject.forSource(uri(file.getKey()), file.getValue()))
                .toList();
        StringWriter messages = new StringWriter();
        try (StandardJavaFileManager files =
                compiler.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8)) {
            files.setLocationFromPaths(StandardLocation.CLASS_PATH, List.of(runtimeLocation()));
            files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
            List<String> options = List.of("-proc:none", "-nowarn", "-Xmaxerrs", "5");
            if (!compiler.getTask(messages, collecting(files, classes), null, options, null, units)
                    .call()) {
                throw new IllegalStateException("the generated code does not compile:\n" + messages);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static JavaFileManager collecting(JavaFileManager files, Map<String, ByteArrayOutputStream> classes) {
        return new ForwardingJavaFileManager<>(files) {
            @Override
            public JavaFileObject getJavaFileForOutput(
                    Location location, String className, JavaFileObject.Kind kind, FileObject sibling) {
                return new SimpleJavaFileObject(uri(className + kind.extension), kind) {
                    @Override
                    public OutputStream openOutputStream() {
                        return classes.computeIfAbsent(className, _ -> new ByteArrayOutputStream());
                    }
                };
            }
        };
    }

    private static Path runtimeLocation() {
        try {
            return Path.of(Driver.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    private static URI uri(String path) {
        try {
            return new URI("generated", null, "/" + path, null);
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(e);
        }
    }
}
