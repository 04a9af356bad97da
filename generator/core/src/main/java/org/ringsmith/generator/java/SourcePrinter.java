package org.ringsmith.generator.java;

import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.TypeSpec;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ringsmith.generator.GeneratedFile;
import org.ringsmith.generator.java.names.TypeNames;

/** Prints a class with JavaPoet, and tightens the text in one pass over its lines. */
final class SourcePrinter {
    private static final int LINE_WIDTH = 120;
    private static final Pattern JAVA_LANG_IMPORT = Pattern.compile("import java\\.lang\\.(\\w+);");
    private static final Pattern ONE_LINE_JAVADOC = Pattern.compile("( *)/\\*\\*\n *\\* (?!@)(.*)\n *\\*/");
    private static final Pattern FIELD =
            Pattern.compile(" +(?:private |public |(?=final |(?:int|long) \\w+;))(static |(?!static)).*;");
    private static final Pattern CONSTANT = Pattern.compile(" +[A-Z]\\w*(?:\\(.*\\))?,");
    private static final Pattern START_OF_CONSTANT = Pattern.compile(" +[A-Z]");

    private SourcePrinter() {}

    static String print(String packageName, TypeSpec type, TypeNames types) {
        String text = JavaFile.builder(packageName, type)
                .addFileComment(GeneratedFile.MARK)
                .indent("    ")
                .build()
                .toString();
        String[] lines = text.split("\n", -1);
        StringBuilder tight = new StringBuilder(text.length());
        String previous = "";
        int at = 0;
        // The last one is empty, since the text ends with a line end.
        while (at < lines.length - 1) {
            String line = lines[at++];
            if (line.endsWith("/**") && at + 1 < lines.length) {
                Matcher doc = ONE_LINE_JAVADOC.matcher(String.join("\n", line, lines[at], lines[at + 1]));
                String joined = doc.matches() ? doc.group(1) + "/** " + doc.group(2) + " */" : "";
                if (!joined.isEmpty() && joined.length() <= LINE_WIDTH) {
                    line = joined;
                    at += 2;
                }
            }
            if (line.isEmpty() ? !areListed(previous, lines[at]) : !isNeedlessImport(line, types)) {
                appendInAscii(tight, line);
            }
            previous = line;
        }
        return tight.toString().replace(";\n\n\n", ";\n\n").replace("() {\n    }\n", "() {}\n");
    }

    /** java.lang needs importing only where one of the package's own classes would hide it. */
    private static boolean isNeedlessImport(String line, TypeNames types) {
        if (!line.startsWith("import ")) {
            return false;
        }
        Matcher imported = JAVA_LANG_IMPORT.matcher(line);
        return imported.matches() && !types.declares(imported.group(1));
    }

    /** Whether they are two constants of an enum, or two fields of one sort, which need no gap between them. */
    private static boolean areListed(String above, String below) {
        if (above.endsWith(",")) {
            return CONSTANT.matcher(above).matches()
                    && START_OF_CONSTANT.matcher(below).lookingAt();
        }
        Matcher first = FIELD.matcher(above);
        Matcher second = FIELD.matcher(below);
        return first.matches() && second.matches() && first.group(1).equals(second.group(1));
    }

    private static void appendInAscii(StringBuilder text, String line) {
        int from = 0;
        for (int i = 0; i < line.length(); i++) {
            if (line.charAt(i) > 0x7f) {
                text.append(line, from, i).append("\\u%04x".formatted((int) line.charAt(i)));
                from = i + 1;
            }
        }
        text.append(line.substring(from)).append('\n');
    }
}
