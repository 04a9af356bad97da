package org.ringsmith.server.tool;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.jsonrpc.services.JsonRequest;
import org.eclipse.lsp4j.jsonrpc.services.JsonSegment;
import org.jspecify.annotations.Nullable;

/** The {@code ringsmith/} requests. Those that return an object give their own result or an {@link ErrorResult}. */
@JsonSegment("ringsmith")
public interface RingsmithService {
    @JsonRequest
    CompletableFuture<@Nullable DiagramResult> diagram(PlaceParams params);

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

    record PlaceParams(
            TextDocumentIdentifier textDocument, @Nullable Position position) {
        public Position positionOrStart() {
            return position == null ? new Position(0, 0) : position;
        }
    }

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
            @Nullable String layout) {}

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
