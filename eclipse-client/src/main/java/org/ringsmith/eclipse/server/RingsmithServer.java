package org.ringsmith.eclipse.server;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentPositionParams;
import org.eclipse.lsp4j.jsonrpc.services.JsonRequest;
import org.eclipse.lsp4j.services.LanguageServer;
import org.jspecify.annotations.Nullable;

/** The standard protocol and Ringsmith's own requests. */
public interface RingsmithServer extends LanguageServer {
    @JsonRequest("ringsmith/diagram")
    CompletableFuture<@Nullable Diagram> diagram(TextDocumentPositionParams params);

    @JsonRequest("ringsmith/generate")
    CompletableFuture<Generated> generate(GenerateParams params);

    @JsonRequest("ringsmith/diff")
    CompletableFuture<Comparison> diff(DiffParams params);

    record Diagram(String device, String layout, double width, double height, List<Shape> shapes) {}

    record Shape(
            String kind,
            String role,
            double x,
            double y,
            double width,
            double height,
            @Nullable String text,
            boolean rotated,
            @Nullable String tooltip,
            @Nullable Location location) {}

    record GenerateParams(List<String> uris, String outputDirectory) {}

    /** The files are absent if there is an error. */
    record Generated(List<String> files, @Nullable String error) {}

    record DiffParams(
            TextDocumentIdentifier textDocument,
            @Nullable String otherUri,
            @Nullable String gitRef) {}

    /** The report is absent if there is an error. */
    record Comparison(
            String html,
            String text,
            boolean breaking,
            @Nullable String error) {}
}
