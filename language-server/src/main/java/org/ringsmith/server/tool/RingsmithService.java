package org.ringsmith.server.tool;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.jsonrpc.services.JsonNotification;
import org.eclipse.lsp4j.jsonrpc.services.JsonRequest;
import org.eclipse.lsp4j.jsonrpc.services.JsonSegment;
import org.jspecify.annotations.Nullable;
import org.ringsmith.server.workspace.Uris;

/** The {@code ringsmith/} requests. Those that return an object give their own result or an {@link ErrorResult}. */
@JsonSegment("ringsmith")
public interface RingsmithService {
    @JsonRequest
    CompletableFuture<@Nullable DiagramResult> diagram(PlaceParams params);

    @JsonRequest
    CompletableFuture<@Nullable QueueViewResult> queueView(QueueViewParams params);

    @JsonRequest
    CompletableFuture<Object> javaPreview(PlaceParams params);

    @JsonRequest
    CompletableFuture<Object> generate(GenerateParams params);

    @JsonRequest
    CompletableFuture<Object> diff(DiffParams params);

    @JsonRequest
    CompletableFuture<Object> decode(DecodeParams params);

    @JsonRequest
    CompletableFuture<List<String>> devices(@Nullable Object unused);

    @JsonRequest
    CompletableFuture<Object> build(BuildParams params);

    @JsonRequest
    CompletableFuture<Object> javaDeclaration(JavaPlaceParams params);

    @JsonRequest
    CompletableFuture<Object> newDescription(NewDescriptionParams params);

    @JsonNotification
    void importPaths(ImportPathsParams params);

    record BuildParams(
            @Nullable List<String> uris, @Nullable String outputDirectory) {}

    record JavaPlaceParams(
            @Nullable String uri,
            @Nullable String text,
            @Nullable Position position) {}

    record JavaDeclarationResult(Location location) {}

    record NewDescriptionParams(
            @Nullable String fileName, @Nullable String packageName) {}

    record NewDescriptionResult(String text) {}

    /** The folders and jars of each folder, all as URIs. */
    record ImportPathsParams(@Nullable Map<String, List<String>> folders) {
        public Map<Path, List<Path>> asPaths() {
            Map<Path, List<Path>> paths = new HashMap<>();
            Objects.requireNonNullElse(folders, Map.<String, List<String>>of())
                    .forEach((folder, entries) -> Uris.file(folder)
                            .ifPresent(path -> paths.put(
                                    path,
                                    entries.stream()
                                            .flatMap(entry -> Uris.file(entry).stream())
                                            .toList())));
            return paths;
        }
    }

    record PlaceParams(
            TextDocumentIdentifier textDocument, @Nullable Position position) {
        public Position positionOrStart() {
            return position == null ? new Position(0, 0) : position;
        }
    }

    record QueueViewParams(
            TextDocumentIdentifier textDocument,
            @Nullable Position position,
            @Nullable Map<String, String> choices) {}

    record QueueViewResult(String queue, String html) {}

    record GenerateParams(
            @Nullable List<String> uris,
            @Nullable String outputDirectory,
            @Nullable String target) {}

    record DiffParams(
            TextDocumentIdentifier textDocument,
            @Nullable String otherUri,
            @Nullable String gitRef) {}

    record DecodeParams(
            @Nullable String text,
            @Nullable TextDocumentIdentifier textDocument,
            @Nullable String device,
            @Nullable String layout,
            @Nullable String wordOrder,
            @Nullable Boolean all) {}

    record DiagramResult(String device, String layout, String svg, int width, int height, List<ShapeResult> shapes) {}

    record ShapeResult(
            String kind,
            String role,
            int x,
            int y,
            int width,
            int height,
            @Nullable String text,
            @Nullable Boolean rotated,
            @Nullable String tooltip,
            @Nullable Location location) {}

    record PreviewResult(String path, String text) {}

    record GenerateResult(List<String> files) {}

    record DiffResult(String html, String text, boolean breaking) {}

    record DecodeResult(String text) {}

    /** A message for the user. */
    record ErrorResult(String error) {}
}
