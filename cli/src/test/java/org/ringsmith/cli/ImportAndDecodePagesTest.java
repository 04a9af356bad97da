package org.ringsmith.cli;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ImportAndDecodePagesTest {
    @ParameterizedTest
    @ValueSource(strings = {"c-headers.md", "decode.md"})
    void theCommandsPrintWhatThePageShows(String page, @TempDir Path folder) throws Exception {
        new PageRun(folder, Map.of()).check(PageRun.page(page));
    }
}
