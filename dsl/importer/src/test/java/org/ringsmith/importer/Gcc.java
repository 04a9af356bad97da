package org.ringsmith.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;

/** Asks gcc what a header defines and where its members lie. */
final class Gcc {
    private static final Pattern DEFINITION = Pattern.compile("\\b(struct|union)\\s+(\\w+)\\s*\\{");

    private final Path header;
    private final Path scratch;

    Gcc(Path header, Path scratch) {
        assumeTrue(Files.isExecutable(Path.of("/usr/bin/gcc")), "needs gcc: apt-get install gcc");
        this.header = header;
        this.scratch = scratch;
    }

    /** The preprocessed body of each tagged type that the header itself defines, by {@code struct name}. */
    Map<String, String> definitions() throws IOException, InterruptedException {
        StringBuilder own = new StringBuilder();
        boolean inHeader = false;
        for (String line : run("/usr/bin/gcc", "-E", header.toString())) {
            if (line.startsWith("# ")) {
                inHeader = line.contains('"' + header.toString() + '"');
            } else if (inHeader) {
                own.append(line).append('\n');
            }
        }
        Map<String, String> bodies = new LinkedHashMap<>();
        for (Matcher found = DEFINITION.matcher(own); found.find(); ) {
            int end = found.end();
            for (int depth = 1; depth > 0; end++) {
                depth += own.charAt(end) == '{' ? 1 : own.charAt(end) == '}' ? -1 : 0;
            }
            bodies.put(found.group(1) + " " + found.group(2), own.substring(found.end(), end));
        }
        return bodies;
    }

    /** Has a C program fill each member with ones, and compares the bits that it set with the model's. */
    void assertSameLayouts(Map<String, Layout> layouts) throws IOException, InterruptedException {
        StringBuilder program = new StringBuilder("#include \"" + header + "\"\n" + """
                #include <stdio.h>
                #include <string.h>
                static void show(const char *name, const void *bytes, size_t size) {
                    long first = -1, count = 0;
                    for (size_t bit = 0; bit < 8 * size; bit++)
                        if (((const unsigned char *) bytes)[bit / 8] >> bit % 8 & 1) {
                            if (count++ == 0) first = bit;
                        }
                    printf("%s: %ld bits from %ld\\n", name, count, first);
                }
                int main(void) {
                """);
        List<String> expected = new ArrayList<>();
        layouts.forEach((type, layout) -> {
            program.append("{ static %1$s s; printf(\"%1$s: %%zu bytes\\n\", sizeof s);\n".formatted(type));
            expected.add(type + ": " + layout.byteSize() + " bytes");
            for (Field field : layout.fields()) {
                String member = field.path().replaceFirst("\\bbits\\d+\\.", "");
                String fill = member.equals(field.path()) ? "memset(&s.%1$s, 255, sizeof s.%1$s)" : "s.%1$s = -1";
                program.append(("memset(&s, 0, sizeof s); " + fill + "; show(\"%2$s.%1$s\", &s, sizeof s);\n")
                        .formatted(member, type));
                expected.add("%s.%s: %d bits from %d"
                        .formatted(type, member, field.totalBits(), 8L * field.wordOffset() + field.lowBit()));
            }
            program.append("}\n");
        });
        Path source = Files.writeString(scratch.resolve("probe.c"), program.append("}\n"));
        String binary = scratch.resolve("probe").toString();
        run("/usr/bin/gcc", "-w", "-o", binary, source.toString());
        List<String> actual = run(binary);
        assertThat(actual).hasSameSizeAs(expected);
        for (int i = 0; i < actual.size(); i++) {
            assertThat(expected.get(i)).as("the model, against gcc").isEqualTo(actual.get(i));
        }
    }

    private static List<String> run(String... command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output.lines().toList();
    }
}
