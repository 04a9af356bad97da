package org.ringsmith.generator.diff;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.diff.Diff;
import org.ringsmith.dsl.diff.Version;
import org.ringsmith.dsl.diff.report.Report;
import org.ringsmith.dsl.diff.report.Verdict;
import org.ringsmith.generator.GeneratedFile;
import org.ringsmith.generator.java.JavaGenerator;

/** Writes a caller of all that the old version's classes offer, compiles it against each edit, and holds the source verdict against that. */
class QueueSourceVerdictTest {
    private static final String DEVICE = """
        device d {
          requests Jobs(id: u64) { put(key: u16, value: u32)  drop(key: u16) }
          result Done { id: u64  code: u8  size: u16 }
          layout Slot size 16 { op: u8  reserved 3  key: le32  value: le64 }
          layout Bell size 4 { w: le32 { [15:0] next  [31:16] mode } }
          layout Entry size 8 { w: le64 { [0] owner  [15:8] code  [31:16] size  [39:32] number  [55:40] index } }
          context Work key number { number: u8  depth: 4..64 = 8 }
          context Poll key number { number: u8 }
          queue Requests of Work takes Jobs {
            ring { depth = depth  slot_size = 16 }
            register bell: Bell
            entry { write Slot { op = kind == put ? 1 : 2  key = key  value = value ?? 0 } }
            publish { write bell { next = ring.next  mode = 0 } }
          }
          queue Results of Poll gives Done {
            ring { depth = 8  slot_size = 8 }
            register alarm: Bell
            entry e: Entry when e.owner == ring.phase(1) {
              ends Requests(e.number) through e.index
              id = request.id  code = e.code  size = e.size
            }
            action arm(mode: u8) { write alarm { next = ring.next  mode = mode } }
          }
        }""";

    /** Each is pairs of a text and what replaces it. */
    private static final List<List<String>> EDITS = List.of(
            List.of("Requests", "Posts"),
            List.of("put", "store"),
            List.of("  drop(key: u16)", ""),
            List.of("drop(key: u16)", "drop(key: u16)  peek(key: u16)"),
            List.of("drop(key: u16)", "drop(key: u16, value: u32)"),
            List.of("drop(key: u16)", "drop(key: u16, value: u32 = 0 since 2)"),
            List.of("put(key: u16, value: u32)", "put(value: u32, key: u16)"),
            List.of("value: u32", "value: u8"),
            List.of("value: u32", "value: u64"),
            List.of("value: u32", "amount: u32", "value ?? 0", "amount ?? 0"),
            List.of("? 1 : 2", "? 3 : 2"),
            List.of("entry { write", "entry { require key != 7  write"),
            List.of("depth: 4..64 = 8", "depth: 4..64 = 16"),
            List.of("depth: 4..64 = 8", "depth: 4..64 = 8  mode: u8", "mode = 0", "mode = mode"),
            List.of("depth: 4..64 = 8", "depth: 4..64 = 8  mode: u8 = 0 since 2", "mode = 0", "mode = mode"),
            List.of("depth: 4..64", "slots: 4..64", "depth = depth", "depth = slots"),
            List.of("Work", "Lane"),
            List.of("size: u16 }", "size: u64 }"),
            List.of("size: u16 }", "size: u32 }"),
            List.of("size: u16 }", "}", "  size = e.size", ""),
            List.of("size: u16 }", "size: u16  from: u8 }", "size = e.size", "size = e.size  from = e.number"),
            List.of("size: u16 }", "bytes: u16 }", "size = e.size", "bytes = e.size"),
            List.of("action arm", "action wake"),
            List.of("arm(mode: u8)", "arm(mode: u16)"),
            List.of("arm(mode: u8)", "arm()", "mode = mode", "mode = 1"),
            List.of("action arm", "action rest() {}  action arm"));

    @TempDir
    Path folder;

    @Test
    void theSourceVerdictAgreesWithCompilingACaller() throws Exception {
        List<Path> sources = new ArrayList<>(generate(DEVICE, "old"));
        List<String> classes = sources.stream()
                .map(file -> file.getFileName().toString().replace(".java", ""))
                .filter(name -> !name.matches(".*(Simulator|-info)"))
                .toList();
        List<String> texts = EDITS.stream().map(QueueSourceVerdictTest::edited).toList();
        for (int i = 0; i < texts.size(); i++) {
            sources.addAll(generate(texts.get(i), "v" + i));
        }
        assertThat(failures(sources)).isEmpty();

        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            List<Executable> api = new ArrayList<>();
            for (String name : classes) {
                api.addAll(membersOf(loader.loadClass("old.d." + name)));
            }
            List<Path> callers = new ArrayList<>();
            for (int i = 0; i < texts.size(); i++) {
                callers.add(Files.writeString(
                        folder.resolve("Caller" + i + ".java"),
                        caller("Caller" + i, api).replace("old.d.", "v" + i + ".d.")));
            }
            callers.add(Files.writeString(folder.resolve("Own.java"), caller("Own", api)));
            Map<String, String> failures = failures(callers);
            assertThat(failures).doesNotContainKey("Own.java");

            List<String> wrong = new ArrayList<>();
            for (int i = 0; i < texts.size(); i++) {
                Report report = Diff.between(
                        Version.of("old", Descriptions.ofText(DEVICE)),
                        Version.of("new", Descriptions.ofText(texts.get(i))));
                String lost = failures.getOrDefault("Caller" + i + ".java", misread(api, loader, "v" + i));
                if (report.changes().stream().anyMatch(change -> change.source() == Verdict.BREAKING)
                        == lost.isEmpty()) {
                    wrong.add(EDITS.get(i) + " " + lost + "\n"
                            + report.text()
                                    .lines()
                                    .filter(line -> line.contains("[wire"))
                                    .toList());
                }
            }
            assertThat(wrong).isEmpty();
            assertThat(failures.size()).isBetween(EDITS.size() / 3, 2 * EDITS.size() / 3);
        }
    }

    private static String edited(List<String> edit) {
        String text = DEVICE;
        for (int i = 0; i < edit.size(); i += 2) {
            assertThat(text).contains(edit.get(i));
            text = text.replace(edit.get(i), edit.get(i + 1));
        }
        return text;
    }

    private List<Path> generate(String text, String packageName) throws IOException {
        Analysis analysis = Descriptions.ofText("package " + packageName + "\n" + text);
        assertThat(analysis.hasErrors()).as("%s%n%s", analysis.findings(), text).isFalse();
        List<Path> files = new ArrayList<>();
        for (GeneratedFile file : JavaGenerator.generate(analysis.devices().getFirst())) {
            Path source = folder.resolve(file.path());
            Files.createDirectories(source.getParent());
            files.add(Files.writeString(source, file.text()));
        }
        return files;
    }

    /** The first error in each file that has one. */
    private Map<String, String> failures(List<Path> sources) throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        String classPath = folder + File.pathSeparator + System.getProperty("java.class.path");
        try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, null)) {
            List<String> options = List.of(
                    "-proc:none",
                    "-parameters",
                    "-Xmaxerrs",
                    "100000",
                    "-XDshould-stop.ifError=FLOW",
                    "-cp",
                    classPath,
                    "-d",
                    folder.toString());
            compiler.getTask(null, files, diagnostics, options, null, files.getJavaFileObjectsFromPaths(sources))
                    .call();
        }
        Map<String, String> failures = new TreeMap<>();
        diagnostics.getDiagnostics().stream()
                .filter(each -> each.getKind() == Diagnostic.Kind.ERROR)
                .forEach(each -> failures.putIfAbsent(
                        Path.of(each.getSource().toUri()).getFileName().toString(), each.getMessage(Locale.ROOT)));
        return failures;
    }

    private static List<Executable> membersOf(Class<?> type) {
        List<Executable> members = new ArrayList<>();
        if (Modifier.isPublic(type.getModifiers())) {
            Stream.<Executable>concat(Stream.of(type.getDeclaredMethods()), Stream.of(type.getConstructors()))
                    .filter(member -> Modifier.isPublic(member.getModifiers()) && !member.isSynthetic())
                    .forEach(members::add);
            Stream.of(type.getDeclaredClasses()).forEach(nested -> members.addAll(membersOf(nested)));
        }
        return members;
    }

    private static String caller(String name, List<Executable> api) {
        StringBuilder out = new StringBuilder("class " + name + " {\n");
        for (int i = 0; i < api.size(); i++) {
            Executable member = api.get(i);
            String owner = member.getDeclaringClass().getCanonicalName();
            String parameters = Stream.of(member.getParameters())
                    .map(each -> ", " + each.getType().getCanonicalName() + " " + each.getName())
                    .collect(Collectors.joining());
            String arguments = "(" + String.join(", ", namesOf(member)) + ");";
            String call = member instanceof Method method
                    ? (method.getReturnType() == void.class
                                    ? ""
                                    : method.getReturnType().getCanonicalName() + " $result = ")
                            + "$self." + method.getName()
                    : "new " + owner;
            out.append("void call%d(%s $self%s) throws Exception { %s%s }\n"
                    .formatted(i, owner, parameters, call, arguments));
        }
        return out.append("}\n").toString();
    }

    /** A call that still compiles is broken all the same if its arguments have changed places, or an unsigned int is widened. */
    private static String misread(List<Executable> api, ClassLoader loader, String packageName) {
        for (Executable old : api) {
            try {
                for (Executable now : membersOf(
                        loader.loadClass(old.getDeclaringClass().getName().replace("old.", packageName + ".")))) {
                    boolean isSameMember = old instanceof Constructor
                            ? now instanceof Constructor
                            : now.getName().equals(old.getName());
                    if (isSameMember
                            && old.getDeclaringClass()
                                    .getSimpleName()
                                    .equals(now.getDeclaringClass().getSimpleName())
                            && Set.copyOf(namesOf(old)).equals(Set.copyOf(namesOf(now)))
                            && !placesOf(old).equals(placesOf(now))) {
                        return now.toString();
                    }
                }
            } catch (ClassNotFoundException gone) {
                return gone.toString();
            }
        }
        return "";
    }

    private static List<String> placesOf(Executable member) {
        return Stream.of(member.getParameters())
                .map(each -> (each.getType() == long.class ? "long " : "") + each.getName())
                .toList();
    }

    private static List<String> namesOf(Executable member) {
        return Stream.of(member.getParameters()).map(Parameter::getName).toList();
    }
}
