package org.ringsmith.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.MemorySegment;
import org.junit.jupiter.api.Test;

class ListPostingTest {
    private final RecordingQueue queue = new RecordingQueue();
    private final SendList sends = new SendList();
    private final RecvList receives = new RecvList();

    @Test
    void aRefusalLeavesTheEarlierRequestsPublishedAndTheRestCanFollow() {
        for (int id = 0; id < 3; id++) {
            sends.send(id, 0);
            receives.recv(id);
        }
        queue.answers.put(1L, () -> Post.FULL);

        assertThat(queue.send.postSend(sends)).isEqualTo(Post.FULL);
        assertThat(queue.recv.postRecv(receives)).isEqualTo(Post.FULL);
        assertThat(queue.calls)
                .containsExactly("send 0 0 []", "send 1 0 []", "publish", "recv 0 []", "recv 1 []", "publish");
        assertThat(sends.posted()).isOne();
        assertThat(receives.posted()).isOne();

        queue.answers.clear();
        queue.calls.clear();
        assertThat(queue.send.postSend(sends, sends.posted())).isEqualTo(Post.OK);
        assertThat(queue.recv.postRecv(receives, receives.posted())).isEqualTo(Post.OK);
        assertThat(queue.calls)
                .containsExactly("send 1 0 []", "send 2 0 []", "publish", "recv 1 []", "recv 2 []", "publish");
        assertThat(sends.posted()).isEqualTo(3);
        assertThat(receives.posted()).isEqualTo(3);
    }

    @Test
    void anExceptionStillSaysHowFarTheListCame() {
        sends.send(0, 0);
        sends.custom(1, 0, (_, _, _) -> {
            throw new ArithmeticException();
        });

        assertThatThrownBy(() -> queue.send.postSend(sends)).isInstanceOf(ArithmeticException.class);
        assertThat(sends.posted()).isOne();
        assertThat(queue.calls).containsExactly("send 0 0 []", "publish");
    }

    @Test
    void requestsAreChangedInPlaceAndInlineBytesAreReadAtEachPost() {
        byte[] message = {1, 2};
        sends.atomicCmpAndSwp(0, 0, 0, 0, 0, 0).sge(1, 1, 1);
        sends.send(9, 0).inline(MemorySegment.ofArray(message), 0, 2);
        receives.recv(0).sge(1, 1, 1).sge(2, 2, 2);
        queue.send.postSend(sends);
        queue.calls.clear();

        sends.get(0)
                .wrId(1)
                .flags(2)
                .remote(3, 4)
                .compareAdd(5)
                .swap(6)
                .clearData()
                .sge(7, 8, 9);
        message[1] = 7;
        receives.get(0).wrId(5).clearData().sge(6, 7, 8);
        queue.send.postSend(sends);
        queue.recv.postRecv(receives);

        assertThat(queue.calls)
                .containsExactly(
                        "atomicCmpAndSwp 1 2 3 4 5 6 7 8 9",
                        "sendInline 9 0 x0107",
                        "publish",
                        "recv 5 6 7 8",
                        "publish");
    }

    @Test
    void aListGrowsAndKeepsNothingOnceCleared() {
        for (int id = 0; id < 100; id++) {
            sends.send(id, 0).sge(id, 1, 1);
            receives.recv(id).sge(id, 1, 1);
        }
        assertThat(sends.get(99).wrId()).isEqualTo(99);
        assertThat(receives.get(99).wrId()).isEqualTo(99);

        sends.clear().send(7, 0);
        receives.clear().recv(8);
        queue.send.postSend(sends);
        queue.recv.postRecv(receives);

        assertThat(queue.calls).containsExactly("send 7 0 []", "publish", "recv 8 []", "publish");
        assertThatThrownBy(() -> sends.get(1)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> queue.recv.postRecv(receives, 2)).isInstanceOf(IndexOutOfBoundsException.class);
    }
}
