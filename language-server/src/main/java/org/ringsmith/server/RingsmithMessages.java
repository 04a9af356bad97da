package org.ringsmith.server;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.InputException;
import org.ringsmith.server.queueview.QueueView;
import org.ringsmith.server.tool.Build;
import org.ringsmith.server.tool.Comparison;
import org.ringsmith.server.tool.Decoding;
import org.ringsmith.server.tool.Diagrams;
import org.ringsmith.server.tool.Generation;
import org.ringsmith.server.tool.JavaDeclarations;
import org.ringsmith.server.tool.JavaPreview;
import org.ringsmith.server.tool.NewDescription;
import org.ringsmith.server.tool.RingsmithService;
import org.ringsmith.server.workspace.Workspace;

/** Hands each {@code ringsmith/} request to its feature. */
final class RingsmithMessages implements RingsmithService {
    private final Session session;

    RingsmithMessages(Session session) {
        this.session = session;
    }

    @Override
    public CompletableFuture<@Nullable DiagramResult> diagram(PlaceParams params) {
        return session.request(
                params.textDocument(),
                (workspace, document) -> Diagrams.near(workspace, document, params.positionOrStart())
                        .orElse(null));
    }

    @Override
    public CompletableFuture<@Nullable QueueViewResult> queueView(QueueViewParams params) {
        return session.request(
                params.textDocument(),
                (workspace, document) ->
                        QueueView.at(workspace, document, params).orElse(null));
    }

    @Override
    public CompletableFuture<Object> javaPreview(PlaceParams params) {
        return resultOrError(workspace -> JavaPreview.at(workspace, params));
    }

    @Override
    public CompletableFuture<Object> generate(GenerateParams params) {
        return resultOrError(workspace -> Generation.run(workspace, params));
    }

    @Override
    public CompletableFuture<Object> diff(DiffParams params) {
        return resultOrError(workspace -> Comparison.run(workspace, params));
    }

    @Override
    public CompletableFuture<Object> decode(DecodeParams params) {
        return resultOrError(workspace -> Decoding.run(workspace, params));
    }

    @Override
    public CompletableFuture<List<String>> devices(@Nullable Object unused) {
        return session.request(Decoding::deviceNames);
    }

    @Override
    public CompletableFuture<Object> build(BuildParams params) {
        return resultOrError(workspace -> Build.run(workspace, params));
    }

    @Override
    public CompletableFuture<Object> javaDeclaration(JavaPlaceParams params) {
        return resultOrError(workspace -> new JavaDeclarationResult(JavaDeclarations.at(workspace, params)));
    }

    @Override
    public CompletableFuture<Object> newDescription(NewDescriptionParams params) {
        return resultOrError(workspace -> NewDescription.of(params));
    }

    @Override
    public void importPaths(ImportPathsParams params) {
        session.update(workspace -> workspace.setImportPaths(params.asPaths()));
    }

    private interface Tool {
        Object run(Workspace workspace) throws InputException;
    }

    private CompletableFuture<Object> resultOrError(Tool tool) {
        return session.request(workspace -> {
            workspace.checkDisk();
            try {
                return tool.run(workspace);
            } catch (InputException e) {
                return new ErrorResult(String.valueOf(e.getMessage()));
            }
        });
    }
}
