package org.ringsmith.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.InputException;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.show.RequestText;
import org.ringsmith.dsl.show.Show;
import org.ringsmith.dsl.show.Shown;
import org.ringsmith.generator.html.RequestPage;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "show",
        description = "Shows every byte that one request stores in the rings and doorbells, or why it is refused.",
        sortOptions = false)
@SuppressWarnings("NullAway.Init")
final class ShowCommand implements Callable<Integer> {
    enum Format {
        TEXT,
        JSON,
        HTML
    }

    @Spec
    CommandSpec spec;

    @Parameters(index = "0", paramLabel = "PATH", description = Inputs.PATH_HELP)
    String path;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "KIND",
            hideParamSyntax = true,
            description = "A kind of request, such as send. QUEUE.KIND picks one queue.")
    @Nullable
    String kind;

    @Parameters(
            index = "2..*",
            paramLabel = "NAME=VALUE",
            description = "An operand, a context value or a position, as in rkey=0x1234 or depth=64."
                    + " The others get their defaults, or samples. The output names them all.")
    List<String> values = new ArrayList<>();

    @Option(names = "--format", paramLabel = "text|json|html", description = "text by default.")
    Format format = Format.TEXT;

    @Mixin
    Inputs inputs;

    @Override
    public Integer call() throws InputException, IOException {
        Map<String, String> given = given();
        Device device = Namesake.pick(
                inputs.loadValid(path), path, "Showing", spec.commandLine().getErr());
        if (kind == null || kind.contains("=")) {
            List<String> kinds = Show.kinds(device);
            throw new InputException(
                    kinds.isEmpty()
                            ? device.name() + " has no queue that takes requests"
                            : "name a kind of request; " + device.name() + " takes " + String.join(", ", kinds));
        }
        Shown shown = Show.request(device, kind, given);
        PrintWriter out = spec.commandLine().getOut();
        switch (format) {
            case TEXT -> out.print(RequestText.of(shown));
            case JSON -> Json.print(ShowJson.of(shown), out);
            case HTML -> out.print(RequestPage.of(shown));
        }
        return shown.refusal() == null ? ExitStatus.OK : ExitStatus.ERRORS;
    }

    private Map<String, String> given() {
        Map<String, String> given = new LinkedHashMap<>();
        for (String each : values) {
            int sign = each.indexOf('=');
            if (sign < 1) {
                throw new ParameterException(spec.commandLine(), "'" + each + "' is not of the form NAME=VALUE");
            }
            String name = each.substring(0, sign).strip();
            if (given.put(name, each.substring(sign + 1)) != null) {
                throw new ParameterException(spec.commandLine(), name + " is given twice");
            }
        }
        return given;
    }
}
