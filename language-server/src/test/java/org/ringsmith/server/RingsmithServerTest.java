package org.ringsmith.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletionException;
import org.eclipse.lsp4j.CodeLensParams;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.jsonrpc.services.ServiceEndpoints;
import org.junit.jupiter.api.Test;

class RingsmithServerTest {
    @Test
    void aRequestThatNoServiceImplementsIsNotFound() {
        Throwable failure = catchThrowable(() -> ServiceEndpoints.toEndpoint(new RingsmithServer(new Session()))
                .request("textDocument/codeLens", new CodeLensParams())
                .join());
        assertThat(RingsmithServer.errorOf(failure).getCode()).isEqualTo(ResponseErrorCode.MethodNotFound.getValue());
    }

    @Test
    void anUnsupportedOperationWithinARequestIsAnInternalError() {
        Throwable bug = catchThrowable(() -> Collections.reverse(List.of(1, 2)));
        assertThat(bug).isInstanceOf(UnsupportedOperationException.class);
        assertThat(RingsmithServer.errorOf(new CompletionException(bug)).getCode())
                .isEqualTo(ResponseErrorCode.InternalError.getValue());
    }
}
