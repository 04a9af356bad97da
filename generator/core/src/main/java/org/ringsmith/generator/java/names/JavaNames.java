package org.ringsmith.generator.java.names;

import com.palantir.javapoet.ClassName;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.lang.model.SourceVersion;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.queue.Context;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.generator.NameScope;

/** What a description's names are called in Java. A name that Java cannot take gets an underscore at its end. */
public final class JavaNames {
    public static final String RUNTIME_PACKAGE = "org.ringsmith.runtime";

    /** Methods of Object, which no record component may be called, and packages that a variable would obscure. */
    private static final Set<String> TAKEN = Set.of(
            "clone",
            "equals",
            "finalize",
            "getClass",
            "hashCode",
            "notify",
            "notifyAll",
            "toString",
            "wait",
            "yield",
            "java",
            "org");

    private static final Pattern HUMP = Pattern.compile("([a-z]|[a-z][0-9]+)([A-Z])");

    private JavaNames() {}

    /** The description's package, followed by the device's name. */
    public static String packageName(Device device) {
        String whole = device.packageName().isEmpty() ? device.name() : device.packageName() + "." + device.name();
        String escaped = Arrays.stream(whole.split("\\."))
                .map(part -> SourceVersion.isName(part) ? part : part + "_")
                .collect(Collectors.joining("."));
        // The JVM keeps `java` and all below it for itself.
        return escaped.replaceFirst("^java(?=\\.|$)", "java_");
    }

    public static ClassName className(Device device, Layout layout) {
        return new TypeNames(device).of(layout);
    }

    public static ClassName className(Device device, Context context) {
        return TypeNames.ofRole(device, context.name());
    }

    public static ClassName className(Device device, Queue queue) {
        return TypeNames.ofRole(device, queue.name());
    }

    /** A class that carries the device's name, such as {@code AcmeDriver} for the role {@code Driver}. */
    public static ClassName deviceClass(Device device, String role) {
        return ClassName.get(packageName(device), deviceClassName(device, role));
    }

    static String deviceClassName(Device device, String role) {
        return typeName(device.name()) + typeName(role);
    }

    /** {@code wqe_header} gives {@code WqeHeader}. */
    public static String typeName(String name) {
        StringBuilder joined = new StringBuilder();
        for (String word : words(name)) {
            // A word in capitals, as C spells its constants, counts as lower case.
            joined.append(
                    capitalized(word.equals(word.toUpperCase(Locale.ROOT)) ? word.toLowerCase(Locale.ROOT) : word));
        }
        return startingWithLetter(joined.toString(), "X");
    }

    /** {@code remote_addr} gives {@code remoteAddr}, and {@code class} gives {@code class_}. */
    public static String memberName(String name) {
        String member = typeName(name);
        member = Character.toLowerCase(member.charAt(0)) + member.substring(1);
        return SourceVersion.isName(member) && !TAKEN.contains(member) ? member : member + "_";
    }

    /** {@code rdma_write} and {@code rdmaWrite} give {@code RDMA_WRITE}. */
    public static String constantName(String name) {
        String parted = HUMP.matcher(name).replaceAll("$1_$2");
        String joined = String.join("_", words(parted));
        return startingWithLetter(joined.toUpperCase(Locale.ROOT), "X");
    }

    /** The constants for the members, each told apart from earlier ones whose names differ only in case. */
    public static List<String> constantNames(Enumeration enumeration) {
        NameScope scope = new NameScope();
        return enumeration.members().stream()
                .map(member -> scope.claim(constantName(member.name())))
                .toList();
    }

    /**
     * Plain text as Javadoc that shows just that text, in ASCII, with paragraphs at its blank lines. Hand it to JavaPoet
     * as an argument of {@code $L}.
     */
    public static String javadoc(String text) {
        StringBuilder safe = new StringBuilder();
        text.strip().replace("\r\n", "\n").codePoints().forEach(c -> {
            switch (c) {
                case '<' -> safe.append("&lt;");
                case '>' -> safe.append("&gt;");
                case '&' -> safe.append("&amp;");
                case '@', '\\', '*', '$' -> safe.append("&#").append(c).append(';');
                case '\n' -> safe.append('\n');
                default -> {
                    if (Character.isISOControl(c) || !Character.isDefined(c) || (c >= 0xd800 && c <= 0xdfff)) {
                        safe.append(' ');
                    } else if (c > '~') {
                        safe.append("&#").append(c).append(';');
                    } else {
                        safe.append((char) c);
                    }
                }
            }
        });
        return safe.toString().strip().replaceAll(" *\n(?: *\n)+ *", "\n\n<p>");
    }

    /** The runs of ASCII letters and digits. */
    private static List<String> words(String name) {
        List<String> words = new ArrayList<>();
        int start = 0;
        for (int at = 0; at <= name.length(); at++) {
            if (at == name.length() || name.charAt(at) > 'z' || !Character.isLetterOrDigit(name.charAt(at))) {
                if (at > start) {
                    words.add(name.substring(start, at));
                }
                start = at + 1;
            }
        }
        return words;
    }

    public static String capitalized(String word) {
        return Character.toUpperCase(word.charAt(0)) + word.substring(1);
    }

    private static String startingWithLetter(String name, String letter) {
        return name.isEmpty() || Character.isDigit(name.charAt(0)) ? letter + name : name;
    }
}
