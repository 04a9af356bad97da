package org.ringsmith.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.InputException;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.device.Device;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "check", description = "Reports the faults in descriptions.")
@SuppressWarnings("NullAway.Init")
final class CheckCommand implements Callable<Integer> {
    enum Format {
        TEXT,
        JSON,
        SARIF
    }

    @Spec
    CommandSpec spec;

    @Mixin
    PathInputs inputs;

    @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default), json or sarif.")
    Format format = Format.TEXT;

    @Override
    public Integer call() throws InputException, IOException {
        Analysis analysis = inputs.load();
        PrintWriter out = spec.commandLine().getOut();
        switch (format) {
            case TEXT -> {
                Inputs.print(analysis, out);
                if (analysis.findings().isEmpty()) {
                    String devices =
                            analysis.devices().stream().map(Device::name).collect(Collectors.joining(", "));
                    out.println(devices.isEmpty() ? "no findings" : devices + ": no findings");
                }
            }
            case JSON -> Json.print(json(analysis), out);
            case SARIF -> Json.print(new Sarif(analysis).log(), out);
        }
        return analysis.hasErrors() ? ExitStatus.ERRORS : ExitStatus.OK;
    }

    private static Json json(Analysis analysis) {
        return new Json().put("diagnostics", analysis.findings(), finding -> {
            Json diagnostic = place(finding.span(), analysis)
                    .put("severity", finding.severity().toString())
                    .put("code", finding.code().id())
                    .put("message", finding.message());
            if (!finding.help().isEmpty()) {
                diagnostic.put("help", finding.help());
            }
            return diagnostic
                    .put(
                            "related",
                            finding.related(),
                            related -> place(related.span(), analysis).put("message", related.message()))
                    .put(
                            "fixes",
                            finding.fixes(),
                            fix -> new Json()
                                    .put("title", fix.title())
                                    .put(
                                            "edits",
                                            fix.edits(),
                                            edit -> place(edit.span(), analysis).put("text", edit.text())));
        });
    }

    private static Json place(Span span, Analysis analysis) {
        Span end = analysis.endOf(span);
        return new Json()
                .put("file", span.file())
                .put("line", span.line())
                .put("column", span.column())
                .put("end_line", end.line())
                .put("end_column", end.column());
    }
}
