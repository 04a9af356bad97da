package org.ringsmith.generator.html;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.InputException;
import org.ringsmith.dsl.diff.Diff;
import org.ringsmith.dsl.diff.Version;
import org.ringsmith.dsl.diff.report.Report;
import org.ringsmith.dsl.model.device.Device;

/** What the tests make pages of. */
final class Samples {
    private static final String EXAMPLES = System.getProperty("ringsmith.root") + "/examples/";

    private Samples() {}

    static String resource(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(Samples.class.getResourceAsStream(name))) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    static Device awkward() throws IOException {
        Analysis analysis = Descriptions.ofText(resource("awkward.wqe"));
        assertThat(analysis.hasErrors()).as("%s", analysis.findings()).isFalse();
        return analysis.devices().getLast();
    }

    static List<Device> examples(String folder) throws InputException {
        return new Descriptions().load(EXAMPLES + folder).devices();
    }

    static Report history(String device) throws InputException {
        String folder = EXAMPLES + "histories/" + device;
        return Diff.between(
                Version.of("before", new Descriptions().load(folder + "/before")),
                Version.of("after", new Descriptions().load(folder + "/after")));
    }

    static Report diff(String before, String after) throws InputException {
        return Diff.between(
                Version.of("<old>", Descriptions.ofText(before)), Version.of("new", Descriptions.ofText(after)));
    }
}
