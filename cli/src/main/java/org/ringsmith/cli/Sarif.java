package org.ringsmith.cli;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.finding.Code;
import org.ringsmith.dsl.finding.Explanation;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.Fix;
import org.ringsmith.dsl.model.Span;

/** Findings as a SARIF 2.1.0 log, which code-scanning services show beside the source. */
final class Sarif {
    private final Analysis analysis;
    private final List<Code> rules;

    Sarif(Analysis analysis) {
        this.analysis = analysis;
        this.rules = analysis.findings().stream().map(Finding::code).distinct().toList();
    }

    Json log() {
        Json driver = new Json()
                .put("name", "ringsmith")
                .put("version", Main.version())
                .put("rules", rules, Sarif::rule);
        Json run = new Json()
                .put("tool", new Json().put("driver", driver))
                .put("columnKind", "utf16CodeUnits")
                .put("results", analysis.findings(), this::result);
        return new Json()
                .put("$schema", "https://json.schemastore.org/sarif-2.1.0.json")
                .put("version", "2.1.0")
                .put("runs", List.of(run), Function.identity());
    }

    private static Json rule(Code code) {
        Explanation explanation = Explanation.of(code);
        return new Json()
                .put("id", code.id())
                .put("shortDescription", text(explanation.summary()))
                .put("help", text(explanation.markdown()).put("markdown", explanation.markdown()))
                .put(
                        "defaultConfiguration",
                        new Json().put("level", code.severity().toString()));
    }

    private Json result(Finding finding) {
        return new Json()
                .put("ruleId", finding.code().id())
                .put("ruleIndex", rules.indexOf(finding.code()))
                .put("level", finding.severity().toString())
                .put(
                        "message",
                        text(finding.help().isEmpty() ? finding.message() : finding.message() + "; " + finding.help()))
                .put("locations", List.of(finding.span()), this::location)
                .put(
                        "relatedLocations",
                        finding.related(),
                        related -> location(related.span()).put("message", text(related.message())))
                .put("fixes", finding.fixes(), this::fix);
    }

    private Json fix(Fix fix) {
        Json change = new Json()
                .put("artifactLocation", artifact(fix.edits().getFirst().span()))
                .put(
                        "replacements",
                        fix.edits(),
                        edit -> new Json()
                                .put("deletedRegion", region(edit.span()))
                                .put("insertedContent", text(edit.text())));
        return new Json()
                .put("description", text(fix.title()))
                .put("artifactChanges", List.of(change), Function.identity());
    }

    private Json location(Span span) {
        return new Json()
                .put(
                        "physicalLocation",
                        new Json().put("artifactLocation", artifact(span)).put("region", region(span)));
    }

    private Json region(Span span) {
        Span end = analysis.endOf(span);
        return new Json()
                .put("startLine", span.line())
                .put("startColumn", span.column())
                .put("endLine", end.line())
                .put("endColumn", end.column());
    }

    /** Relative to the working directory where it can be, as services match files against their checkout. */
    private static Json artifact(Span span) {
        URI file = Path.of(span.file()).toAbsolutePath().normalize().toUri();
        return new Json()
                .put(
                        "uri",
                        Path.of("").toAbsolutePath().toUri().relativize(file).toASCIIString());
    }

    private static Json text(String text) {
        return new Json().put("text", text);
    }
}
