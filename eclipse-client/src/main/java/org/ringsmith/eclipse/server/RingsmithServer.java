package org.ringsmith.eclipse.server;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentPositionParams;
import org.eclipse.lsp4j.jsonrpc.services.JsonNotification;
import org.eclipse.lsp4j.jsonrpc.services.JsonRequest;
import org.eclipse.lsp4j.services.LanguageServer;
import org.jspecify.annotations.Nullable;

/** The standard protocol and Ringsmith's own requests. */
public interface RingsmithServer extends LanguageServer {
    @JsonRequest("ringsmith/diagram")
    CompletableFuture<@Nullable Diagram> diagram(TextDocumentPositionParams params);

    @JsonRequest("ringsmith/queueView")
    CompletableFuture<@Nullable QueueView> queueView(QueueViewParams params);

    @JsonRequest("ringsmith/generate")
    CompletableFuture<Generated> generate(GenerateParams params);

    @JsonRequest("ringsmith/diff")
    CompletableFuture<Comparison> diff(DiffParams params);

    @JsonRequest("ringsmith/build")
    CompletableFuture<Generated> build(GenerateParams params);

    @JsonRequest("ringsmith/javaPreview")
    CompletableFuture<Preview> javaPreview(TextDocumentPositionParams params);

    @JsonRequest("ringsmith/javaDeclaration")
    CompletableFuture<Declaration> javaDeclaration(JavaPlaceParams params);

    @JsonRequest("ringsmith/newDescription")
    CompletableFuture<TextAnswer> newDescription(NewDescriptionParams params);

    @JsonRequest("ringsmith/decode")
    CompletableFuture<TextAnswer> decode(DecodeParams params);

    @JsonRequest("ringsmith/devices")
    CompletableFuture<List<String>> devices(Map<String, String> none);

    @JsonNotification("ringsmith/importPaths")
    void importPaths(ImportPathsParams params);

    /** The Java is absent if there is an error. */
    record Preview(String path, String text, @Nullable String error) {}

    record JavaPlaceParams(@Nullable String uri, String text, Position position) {}

    /** The location is absent if there is an error. */
    record Declaration(Location location, @Nullable String error) {}

    record NewDescriptionParams(String fileName, String packageName) {}

    record DecodeParams(
            String text,
            @Nullable String device,
            @Nullable String layout,
            @Nullable String wordOrder,
            boolean all) {}

    /** The text is absent if there is an error. */
    record TextAnswer(String text, @Nullable String error) {}

    record ImportPathsParams(Map<String, List<String>> folders) {}

    record Diagram(String device, String layout, double width, double height, List<Shape> shapes) {}

    record QueueViewParams(TextDocumentIdentifier textDocument, Position position, Map<String, String> choices) {}

    record QueueView(String queue, String html) {}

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
