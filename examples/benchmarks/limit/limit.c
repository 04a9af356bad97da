/* The loops of the oracle's eight cases. See rig.h. */
#include "rig.h"

uint8_t payload[32];

INLINE void writes(int batch)
{
	for (uint64_t i = 0; i < REQUESTS;) {
		for (int k = 0; k < batch; k++, i++)
			require(rdma_write(&sq, i, SIGNALED, REMOTE + i * LENGTH, RKEY, LOCAL + i * LENGTH, LENGTH,
			                   LKEY) == OK);
		publish_sends(&sq);
	}
}

INLINE void receives(int batch)
{
	for (uint64_t i = 0; i < REQUESTS;) {
		for (int k = 0; k < batch; k++, i++)
			require(receive(&rq, i, LOCAL + i * LENGTH, LENGTH, LKEY) == OK);
		publish_receives(&rq);
	}
}

INLINE void polls(int batch)
{
	uint64_t sum = 0;
	for (int i = 0; i < REQUESTS; i += batch) {
		for (int k = 0; k < batch; k++) {
			struct completion done;
			require(next_completion(&cq, &done) == FOUND);
			sum += done.wr_id + done.status + done.byte_len;
		}
		publish_completions(&cq);
	}
	require(sum == (uint64_t)REQUESTS * (REQUESTS - 1) / 2 + REQUESTS * LENGTH);
}

TIMED write_1(void)
{
	writes(1);
}

TIMED write_32(void)
{
	writes(32);
}

TIMED inline_send_1(void)
{
	for (uint64_t i = 0; i < REQUESTS; i++) {
		require(send_inline_32(&sq, i, SIGNALED, payload) == OK);
		publish_sends(&sq);
	}
}

TIMED cas_1(void)
{
	for (uint64_t i = 0; i < REQUESTS; i++) {
		require(compare_and_swap(&sq, i, SIGNALED, REMOTE + i * LENGTH, RKEY, i, i + 1, LOCAL + i * LENGTH,
		                         LKEY) == OK);
		publish_sends(&sq);
	}
}

TIMED recv_1(void)
{
	receives(1);
}

TIMED recv_32(void)
{
	receives(32);
}

TIMED poll_1(void)
{
	polls(1);
}

TIMED poll_32(void)
{
	polls(32);
}

static void complete_receives(void)
{
	for (int i = 0; i < REQUESTS; i++)
		complete(true, rq_index++);
}

static void fill(void)
{
	recv_32();
	complete_receives();
}

static void drain(void)
{
	complete_receives();
	poll_32();
}

/* Each of these requests takes 64 bytes of slots. */
static void reclaim(void)
{
	reclaim_sends(REQUESTS * (64 / SQ_SLOT), 64 / SQ_SLOT);
}

int main(int argc, char **argv)
{
	static const struct bench_case cases[] = {
	    {"write_1", nothing, write_1, reclaim},
	    {"write_32", nothing, write_32, reclaim},
	    {"inline_send_1", nothing, inline_send_1, reclaim},
	    {"cas_1", nothing, cas_1, reclaim},
	    {"recv_1", nothing, recv_1, drain},
	    {"recv_32", nothing, recv_32, drain},
	    {"poll_1", fill, poll_1, nothing},
	    {"poll_32", fill, poll_32, nothing},
	};
	open_queues(payload, sizeof(payload));
	return run(argc, argv, cases, sizeof(cases) / sizeof(*cases));
}
