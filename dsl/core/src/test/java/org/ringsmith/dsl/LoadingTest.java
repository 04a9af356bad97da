package org.ringsmith.dsl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.model.Constant;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.device.Device;

class LoadingTest {
    private static final String SHARED = "const N = 2\nlayout Sge { a: u8[N] }\nlayout Spare { a: u8 }\n";
    private static final String USER = "import \"common.wqe\"\ndevice user { layout L { s: Sge } }\n";

    @TempDir
    Path folder;

    @Test
    void aDeviceHoldsTheSharedDeclarationsThatItUses() {
        Analysis analysis = Descriptions.ofTexts(Map.of("common.wqe", SHARED, "user.wqe", USER));
        Device device = analysis.device("user").orElseThrow();
        assertThat(device.layouts()).extracting(Layout::name).containsExactly("Sge", "L");
        assertThat(device.constants()).extracting(Constant::name).containsExactly("N");
        assertThat(analysis.shared().getFirst().layouts())
                .extracting(Layout::name)
                .containsExactly("Sge", "Spare");
    }

    @Test
    void filesSeeEachOtherOnlyThroughImports() {
        assertThat(Checked.messages(Descriptions.ofTexts(Map.of("common.wqe", SHARED, "user.wqe", USER.substring(20)))))
                .containsExactly("unresolved-name: there is no word or layout called 'Sge'");
    }

    @Test
    void aFileImportedTwiceCountsOnce() {
        assertThat(Descriptions.ofTexts(Map.of(
                                "common.wqe",
                                SHARED,
                                "in/b.wqe",
                                "import \"../common.wqe\"",
                                "user.wqe",
                                "import \"in/b.wqe\" " + USER))
                        .findings())
                .isEmpty();
    }

    @Test
    void importsMayNotGoRound() {
        assertThat(Checked.messages(
                        Descriptions.ofTexts(Map.of("a.wqe", "import \"b.wqe\"", "b.wqe", "import \"a.wqe\""))))
                .containsExactly("cycle: importing 'a.wqe' leads back to this file");
    }

    @Test
    void aMissingImportIsOneFindingAndADependency() {
        Analysis analysis = Descriptions.ofText(USER);
        assertThat(analysis.findings()).extracting(Finding::code).containsExactly(CoreCode.UNRESOLVED_IMPORT);
        assertThat(analysis.dependencies()).contains(Path.of("common.wqe"));
    }

    @Test
    void importsComeFromJars() throws Exception {
        Path jar = folder.resolve("a lib.jar");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
            for (Map.Entry<String, String> file : Map.of("common.wqe", "import \"in/b.wqe\"", "in/b.wqe", SHARED)
                    .entrySet()) {
                zip.putNextEntry(new ZipEntry("META-INF/ringsmith/" + file.getKey()));
                zip.write(file.getValue().getBytes(StandardCharsets.UTF_8));
            }
        }
        Analysis analysis = new Descriptions(Sources.DISK, List.of(jar))
                .load(write("user.wqe", USER).toString());
        assertThat(analysis.findings()).isEmpty();
        assertThat(analysis.devices().getFirst().layouts().getLast().byteSize()).isEqualTo(2);
    }

    @Test
    void anEditParsesOneFileAgain() throws Exception {
        String common = write("common.wqe", SHARED).toString();
        String user = write("user.wqe", USER).toString();
        Descriptions descriptions = new Descriptions();
        Analysis before = descriptions.load(user);
        write("common.wqe", SHARED.replace("2", "3"));
        Analysis after = descriptions.load(user);
        assertThat(after.files().get(user)).isSameAs(before.files().get(user));
        assertThat(after.files().get(common)).isNotSameAs(before.files().get(common));
        assertThat(after.devices().getFirst().layouts().getLast().byteSize()).isEqualTo(3);
    }

    @Test
    void aPathCanPickOneDevice() throws Exception {
        write("a.wqe", "device a { }  device a_next extends a { }");
        write("deep/b.wqe", "device b { }");
        write(".hidden/c.wqe", "device c { }");
        assertThat(new Descriptions().load(folder.toString()).devices())
                .extracting(Device::name)
                .containsExactly("a", "a_next", "b");
        assertThat(new Descriptions().load(folder + ":a-next").devices())
                .extracting(Device::name)
                .containsExactly("a_next");
        assertThatThrownBy(() -> new Descriptions().load(folder + ":z"))
                .isInstanceOf(InputException.class)
                .hasMessageEndingWith("no device 'z'; it has a, a_next, b");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16", "x-UTF-16LE-BOM", "ISO-8859-1"})
    void readsTheEncodingsThatEditorsSave(String charset) throws Exception {
        Path file = Files.writeString(folder.resolve("a.wqe"), "/// 5 µs\ndevice a { }", Charset.forName(charset));
        assertThat(new Descriptions()
                        .load(file.toString())
                        .devices()
                        .getFirst()
                        .origin()
                        .doc())
                .isEqualTo("5 µs");
    }

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }
}
