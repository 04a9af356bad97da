package org.ringsmith.cli;

import java.io.File;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.finding.Code;
import org.ringsmith.dsl.finding.Explanation;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.Fix;
import org.ringsmith.dsl.model.Span;

/** Findings as a SARIF 2.1.0 log, which code-scanning services show beside the source. */
final class Sarif {
    /** GitHub's limit. */
    private static final int LONGEST_DESCRIPTION = 1024;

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

    /** The examples stay out: their braces would have to be doubled, which not every viewer undoes. */
    private static Json rule(Code code) {
        Explanation explanation = Explanation.of(code);
        String prose =
                explanation.markdown().replaceAll("(?ms)^```.*?^```$\\s*", "").strip();
        String help = prose + "\n\nFor examples, run `ringsmith explain " + code.id() + "`.";
        String full = prose.replaceAll("\\s+", " ");
        return new Json()
                .put("id", code.id())
                .put("shortDescription", message(explanation.summary()))
                .put(
                        "fullDescription",
                        message(doubled(full).length() <= LONGEST_DESCRIPTION ? full : explanation.summary()))
                .put("help", message(help).put("markdown", doubled(help)))
                .put(
                        "defaultConfiguration",
                        new Json().put("level", code.severity().toString()));
    }

    /** A place that is no file, such as one in the verbs library or in a jar, is told in words. */
    private Json result(Finding finding) {
        StringBuilder text = new StringBuilder(finding.message());
        if (!finding.help().isEmpty()) {
            text.append("; ").append(finding.help());
        }
        List<Finding.Related> places = new ArrayList<>(finding.related());
        if (!isInFile(finding.span())) {
            places.addFirst(new Finding.Related(finding.span(), "found here"));
        }
        List<Finding.Related> related = new ArrayList<>();
        for (Finding.Related place : places) {
            if (isInFile(place.span())) {
                related.add(place);
            } else {
                text.append(" (%s:%d: %s)"
                        .formatted(place.span().file(), place.span().line(), place.message()));
            }
        }
        return new Json()
                .put("ruleId", finding.code().id())
                .put("ruleIndex", rules.indexOf(finding.code()))
                .put("level", finding.severity().toString())
                .put("message", message(text.toString()))
                .put("locations", shownAt(finding).stream().toList(), this::location)
                .put(
                        "relatedLocations",
                        IntStream.range(0, related.size()).boxed().toList(),
                        i -> location(related.get(i).span())
                                .put("id", i)
                                .put("message", message(related.get(i).message())))
                .put(
                        "fixes",
                        finding.fixes().stream()
                                .filter(fix -> isInFile(fix.edits().getFirst().span()))
                                .toList(),
                        this::fix);
    }

    /** Its own place, or a related one, or the top of the file that was loaded last, which imports the others. */
    private Optional<Span> shownAt(Finding finding) {
        if (isInFile(finding.span())) {
            return Optional.of(finding.span());
        }
        Stream<Span> tops = List.copyOf(analysis.files().values()).reversed().stream()
                .map(file -> file.source().span(0, 0));
        return Stream.concat(finding.related().stream().map(Finding.Related::span), tops)
                .filter(Sarif::isInFile)
                .findFirst();
    }

    private static boolean isInFile(Span span) {
        return new File(span.file()).isFile();
    }

    private Json fix(Fix fix) {
        Json change = new Json()
                .put("artifactLocation", artifact(fix.edits().getFirst().span()))
                .put(
                        "replacements",
                        fix.edits(),
                        edit -> new Json()
                                .put("deletedRegion", region(edit.span()))
                                .put("insertedContent", new Json().put("text", edit.text())));
        return new Json()
                .put("description", message(fix.title()))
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
        URI uri = Path.of("").toAbsolutePath().toUri().relativize(file);
        // In a relative reference, what precedes a colon would be read as a scheme.
        return new Json()
                .put(
                        "uri",
                        uri.isAbsolute()
                                ? uri.toASCIIString()
                                : uri.toASCIIString().replace(":", "%3A"));
    }

    private static Json message(String text) {
        return new Json().put("text", doubled(text));
    }

    /** In a message, a single brace belongs to a placeholder. */
    private static String doubled(String text) {
        return text.replace("{", "{{").replace("}", "}}");
    }
}
