package org.ringsmith.generator;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.assertj.core.api.Assertions;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.FindingPrinter;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.generator.java.JavaGenerator;
import org.ringsmith.generator.java.names.JavaNames;
import org.ringsmith.generator.output.OutputDirectory;
import org.ringsmith.generator.output.Target;
import org.ringsmith.generator.plan.EncodeMethod;
import org.ringsmith.generator.plan.EncodePlan;
import org.ringsmith.generator.plan.LayoutPlan;
import org.ringsmith.generator.plan.Quantity;
import org.ringsmith.runtime.FieldTable;

/** A device's generated Java, compiled with every warning as an error, and loaded. */
public record CompiledDevice(Device device, Path sources, ClassLoader loader) {
    private static final Pattern ENCODER = Pattern.compile("(?m)^    public static void (encode\\w*)\\(");

    public static Device resolve(String text) {
        Analysis analysis = Descriptions.ofText(text);
        assertThat(analysis.findings().stream()
                        .filter(Finding::isError)
                        .map(finding -> FindingPrinter.text(finding, analysis))
                        .collect(Collectors.joining("\n")))
                .isEmpty();
        return analysis.devices().getFirst();
    }

    /** The made-up device that has one of everything. */
    public static Device acme() throws IOException {
        try (InputStream in = CompiledDevice.class.getResourceAsStream("acme.wqe")) {
            return resolve(new String(in.readAllBytes(), StandardCharsets.UTF_8));
        }
    }

    /** Compiles the device along with any other source files. */
    public static CompiledDevice of(Device device, Path folder, Path... others) throws Exception {
        return of(device, folder, List.of(), others);
    }

    /** The same, with the jars of these classes at hand. */
    public static CompiledDevice of(Device device, Path folder, List<Class<?>> libraries, Path... others)
            throws Exception {
        Path sources = folder.resolve("sources");
        Path classes = Files.createDirectories(folder.resolve("classes"));
        List<Path> files = new ArrayList<>(
                new OutputDirectory(sources).write(Target.JAVA, List.of(device)).files());
        files.addAll(List.of(others));
        String classPath =
                classPathOf(Stream.concat(Stream.of(FieldTable.class, Assertions.class), libraries.stream()));
        List<String> options = List.of(
                "-Xlint:all,-classfile",
                "-Xdoclint:all,-missing",
                "-Werror",
                "-proc:none",
                "-encoding",
                "US-ASCII",
                "-cp",
                classPath,
                "-d",
                classes.toString());
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        StringWriter log = new StringWriter();
        try (StandardJavaFileManager manager = compiler.getStandardFileManager(null, null, null)) {
            boolean compiled = compiler.getTask(
                            log, manager, null, options, null, manager.getJavaFileObjectsFromPaths(files))
                    .call();
            assertThat(compiled).withFailMessage(log::toString).isTrue();
        }
        ClassLoader loader =
                new URLClassLoader(new URL[] {classes.toUri().toURL()}, CompiledDevice.class.getClassLoader());
        return new CompiledDevice(device, sources, loader);
    }

    public static String classPathOf(Stream<Class<?>> types) {
        return types.map(type -> type.getProtectionDomain().getCodeSource().getLocation())
                .map(location -> Path.of(URI.create(location.toString())).toString())
                .collect(Collectors.joining(File.pathSeparator));
    }

    public Class<?> classOf(Layout layout) throws ClassNotFoundException {
        return loader.loadClass(JavaNames.className(device, layout).reflectionName());
    }

    public FieldTable fields(Layout layout) throws Exception {
        return (FieldTable) classOf(layout).getMethod("fields").invoke(null);
    }

    public Object decode(Layout layout, MemorySegment segment, long offset) throws Exception {
        return call(classOf(layout).getMethod("decode", MemorySegment.class, long.class), null, segment, offset);
    }

    public static void encodeValue(Object value, MemorySegment segment, long offset) throws Exception {
        call(value.getClass().getMethod("encode", MemorySegment.class, long.class), value, segment, offset);
    }

    /** The encoders of the whole layout, of every version, with their methods. */
    public Map<EncodeMethod, Method> encoders(Layout layout) throws Exception {
        String text = Files.readString(sources.resolve(JavaGenerator.path(JavaNames.className(device, layout))));
        Iterator<MatchResult> names = ENCODER.matcher(text).results().iterator();
        Map<EncodeMethod, Method> encoders = new LinkedHashMap<>();
        for (EncodeMethod encoder : EncodeMethod.allOf(new LayoutPlan(layout))) {
            String name = names.next().group(1);
            if (encoder.variant().word() == null) {
                encoders.put(
                        encoder,
                        Arrays.stream(classOf(layout).getMethods())
                                .filter(method -> method.getName().equals(name))
                                .filter(method -> method.getParameterCount()
                                        == 2 + encoder.plan().inputs().size())
                                .findFirst()
                                .orElseThrow());
            }
        }
        return encoders;
    }

    /** The paths of an input's elements, or its own. */
    public static List<String> paths(Quantity input) {
        List<String> paths = new ArrayList<>();
        for (int i = 0; i < input.count(); i++) {
            paths.add(input.path() + "[" + i + "]");
        }
        return input.isArray() ? paths : List.of(input.path());
    }

    public static void encode(
            Method encoder, EncodePlan plan, MemorySegment segment, long offset, ToLongFunction<String> values)
            throws Exception {
        List<Object> arguments = new ArrayList<>(List.of(segment, offset));
        for (Quantity input : plan.inputs()) {
            Class<?> type = encoder.getParameterTypes()[arguments.size()];
            if (type.isArray()) {
                Object array = Array.newInstance(type.componentType(), input.count());
                for (int i = 0; i < input.count(); i++) {
                    Array.set(array, i, boxed(type.componentType(), values.applyAsLong(input.path() + "[" + i + "]")));
                }
                arguments.add(array);
            } else {
                arguments.add(boxed(type, values.applyAsLong(input.path())));
            }
        }
        call(encoder, null, arguments.toArray());
    }

    public static Object boxed(Class<?> type, long value) {
        return switch (type.getName()) {
            case "boolean" -> (Object) (value != 0);
            case "byte" -> (Object) (byte) value;
            case "int" -> (Object) (int) value;
            default -> (Object) value;
        };
    }

    public static Object call(Method method, Object receiver, Object... arguments) throws Exception {
        try {
            return method.invoke(receiver, arguments);
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw (Exception) e.getCause();
        }
    }
}
