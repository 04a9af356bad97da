package org.ringsmith.importer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.device.Device;

/** An import, and the resolved model of its text. */
record Imported(ImportResult result, Analysis analysis) {
    static Imported of(Path header, ImportOptions options) throws ImportException {
        ImportResult result = HeaderImporter.importHeader(header, options);
        return new Imported(result, Descriptions.ofText(result.text()));
    }

    /** As on a machine with no system headers. */
    static Imported of(Path folder, String header, ImportOptions options) throws IOException, ImportException {
        return of(Files.writeString(folder.resolve("acme.h"), header), options.systemIncludes(false));
    }

    Imported passingCheck() {
        assertThat(findings()).isEmpty();
        return this;
    }

    List<String> findings() {
        return analysis.findings().stream()
                .map(finding -> finding.code().id() + ": " + finding.message())
                .toList();
    }

    Device device() {
        return analysis.devices().getFirst();
    }

    Layout layout(String name) {
        return device().layout(name).orElseThrow(() -> new AssertionError("no layout " + name + " in " + result));
    }

    /** Each as {@code path be32@4[7:0]}. */
    List<String> fields(String layout) {
        return layout(layout).fields().stream().map(Imported::describe).toList();
    }

    private static String describe(Field field) {
        return "%s %s%d@%d%s%s"
                .formatted(
                        field.path(),
                        field.order().equals(ByteOrder.BIG_ENDIAN) ? "be" : "le",
                        8 * field.wordSize(),
                        field.wordOffset(),
                        field.bits() == 8 * field.wordSize()
                                ? ""
                                : "[" + (field.lowBit() + field.bits() - 1) + ":" + field.lowBit() + "]",
                        field.count() == 0 ? "" : " x" + field.count());
    }

    List<String> constants() {
        return device().constants().stream()
                .map(constant -> constant.name() + "=" + constant.value())
                .toList();
    }

    List<String> notes() {
        return result.notes().stream()
                .map(note -> note.line() + ": " + note.message())
                .toList();
    }
}
