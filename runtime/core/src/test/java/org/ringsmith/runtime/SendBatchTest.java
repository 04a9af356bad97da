package org.ringsmith.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.MemorySegment;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** What lists and builders have in common: which method of the queue each request becomes. */
@ParameterizedClass
@ValueSource(strings = {"list", "builder"})
class SendBatchTest {
    private record Kind(String method, String operands, boolean mayBeInline, Function<SendBatch, SendRequest> start) {}

    private static final List<Kind> KINDS = List.of(
            new Kind("send", " 1 2", true, b -> b.send(1, 2)),
            new Kind("sendWithImm", " 1 2 3", true, b -> b.sendWithImm(1, 2, 3)),
            new Kind("sendWithInv", " 1 2 3", true, b -> b.sendWithInv(1, 2, 3)),
            new Kind("rdmaWrite", " 1 2 3 4", true, b -> b.rdmaWrite(1, 2, 3, 4)),
            new Kind("rdmaWriteWithImm", " 1 2 3 4 5", true, b -> b.rdmaWriteWithImm(1, 2, 3, 4, 5)),
            new Kind("rdmaRead", " 1 2 3 4", false, b -> b.rdmaRead(1, 2, 3, 4)),
            new Kind("atomicFetchAndAdd", " 1 2 3 4 5", false, b -> b.atomicFetchAndAdd(1, 2, 3, 4, 5)),
            new Kind("atomicCmpAndSwp", " 1 2 3 4 5 6", false, b -> b.atomicCmpAndSwp(1, 2, 3, 4, 5, 6)));
    private static final MemorySegment BYTES =
            MemorySegment.ofArray(HexFormat.of().parseHex("a0a1a2a3a4a5"));
    private static final String REFUSED = "refuse " + Post.INVALID;

    private final RecordingQueue queue = new RecordingQueue();
    private final SendList list = new SendList();
    private final SendBuilder builder = queue.send.newBuilder();
    private final boolean asList;

    SendBatchTest(String form) {
        asList = form.equals("list");
    }

    @Test
    void eachKindTakesTheFormThatSuitsItsData() {
        for (Kind kind : KINDS) {
            String call = kind.method + kind.operands;
            assertThat(firstCall(b -> kind.start.apply(b).sge(7, 8, 9))).isEqualTo(call + " 7 8 9");
            assertThat(firstCall(b -> kind.start.apply(b).sge(7, 8, 9).sges(new SgeList().add(10, 11, 12))))
                    .isEqualTo(call + " [7 8 9, 10 11 12]");
            assertThat(firstCall(b -> kind.start.apply(b).inline(BYTES, 1, 2)))
                    .isEqualTo(kind.mayBeInline ? kind.method + "Inline" + kind.operands + " xa1a2" : REFUSED);
            assertThat(firstCall(b -> kind.start.apply(b).sge(7, 8, 9).clearData()))
                    .isEqualTo(call + " []");
        }
        assertThat(firstCall(b -> b.localInv(1, 2, 3))).isEqualTo("localInv 1 2 3");
        assertThat(firstCall(b -> b.custom(1, 2, (q, wrId, flags) -> q.localInv(wrId, flags, 44))))
                .isEqualTo("localInv 1 2 44");
    }

    @Test
    void inlinePiecesAreJoinedInOrder() {
        assertThat(firstCall(b ->
                        b.send(1, 0).inline(BYTES, 4, 2).inline(BYTES, 6, 0).inline(BYTES, 0, 3)))
                .isEqualTo("sendInline 1 0 xa4a5a0a1a2");
        assertThat(firstCall(b -> b.send(1, 0).inline(BYTES, 0, 0))).isEqualTo("sendInline 1 0 x");
        assertThat(firstCall(b -> {
                    SendRequest request = b.send(1, 0);
                    for (int i = 0; i < 500; i++) {
                        request.inline(BYTES, 0, 6);
                    }
                }))
                .isEqualTo("sendInline 1 0 x" + "a0a1a2a3a4a5".repeat(500));
    }

    @Test
    void dataThatNoQueueCouldTakeIsRefusedThroughTheQueue() {
        MemorySegment large = MemorySegment.ofArray(new byte[InlinePieces.MAX_JOINED_BYTES]);
        assertThat(List.<Consumer<SendBatch>>of(
                        b -> b.send(1, 0).sge(1, 1, 1).inline(BYTES, 0, 1),
                        b -> b.send(1, 0)
                                .inline(large, 0, (int) large.byteSize())
                                .inline(BYTES, 0, 1),
                        b -> b.localInv(1, 0, 3).sge(1, 1, 1),
                        b -> b.localInv(1, 0, 3).sge(1, 1, 1).sge(1, 1, 1),
                        b -> b.custom(1, 0, (_, _, _) -> Post.OK).inline(BYTES, 0, 1)))
                .extracting(this::firstCall)
                .containsOnly(REFUSED);
    }

    @Test
    void aPieceOutsideItsSegmentThrowsAtOnce() {
        assertThatThrownBy(() -> firstCall(b -> b.send(1, 0).inline(BYTES, 5, 2)))
                .isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> firstCall(b -> b.send(1, 0).inline(BYTES, 0, -1)))
                .isInstanceOf(IndexOutOfBoundsException.class);
        assertThat(queue.calls).doesNotContain("publish");
    }

    private String firstCall(Consumer<SendBatch> requests) {
        queue.calls.clear();
        if (asList) {
            requests.accept(list.clear());
            queue.send.postSend(list);
        } else {
            try (SendBuilder batch = builder.start()) {
                requests.accept(batch);
                batch.complete();
            }
        }
        return queue.calls.getFirst();
    }
}
