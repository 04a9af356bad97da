package org.ringsmith.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.MemorySegment;
import org.junit.jupiter.api.Test;

class SendBuilderTest {
    private final RecordingQueue queue = new RecordingQueue();
    private final SendBuilder builder = queue.send.newBuilder();

    @Test
    void afterARefusalNothingIsWrittenOrPublishedAndTheNextBatchStartsClean() {
        queue.answers.put(1L, () -> Post.UNSUPPORTED);
        builder.start();
        for (int id = 0; id < 4; id++) {
            builder.send(id, 0);
        }
        assertThat(builder.complete()).isEqualTo(Post.UNSUPPORTED);
        assertThat(builder.accepted()).isOne();

        builder.start().send(5, 0);
        builder.send(6, 0);
        assertThat(builder.complete()).isEqualTo(Post.OK);
        assertThat(builder.accepted()).isEqualTo(2);
        assertThat(queue.calls)
                .containsExactly("send 0 0 []", "send 1 0 []", "abort", "send 5 0 []", "send 6 0 []", "publish");
    }

    @Test
    void closingAbortsOnlyABatchThatIsOpen() {
        try (SendBuilder batch = builder.start()) {
            batch.send(0, 0);
            batch.send(1, 0);
        }
        try (SendBuilder batch = builder.start()) {
            batch.complete();
        }
        assertThat(queue.calls).containsExactly("send 0 0 []", "abort", "publish");
    }

    @Test
    void anInlineBufferCanBeReusedAtOnce() {
        byte[] message = {1};
        SendRequest request = builder.start().send(0, 0).inline(MemorySegment.ofArray(message), 0, 1);
        message[0] = 2;
        request.inline(MemorySegment.ofArray(message), 0, 1);
        message[0] = 3;
        builder.complete();

        assertThat(queue.calls).containsExactly("sendInline 0 0 x0102", "publish");
    }

    @Test
    void aBatchThatLostARequestToAnExceptionIsNotPublished() {
        queue.answers.put(1L, () -> {
            throw new ArithmeticException();
        });
        builder.start().send(0, 0);
        builder.send(1, 0);
        assertThatThrownBy(() -> builder.send(2, 0)).isInstanceOf(ArithmeticException.class);

        assertThat(builder.complete()).isEqualTo(Post.INVALID);
        assertThat(queue.calls).containsExactly("send 0 0 []", "send 1 0 []", "abort");
    }

    @Test
    void callsOutOfTurnAreNamed() {
        assertThatIllegalStateException().isThrownBy(() -> builder.send(0, 0)).withMessageContaining("start()");
        assertThatIllegalStateException().isThrownBy(builder::complete).withMessageContaining("start()");
        builder.start();
        assertThatIllegalStateException().isThrownBy(builder::start).withMessageContaining("open already");
    }
}
