/* The loops of the oracle's harder cases. See rig.h. */
#include "../../oracle/draws.h"
#include "rig.h"

struct completion_queue idle_cq;
struct completion_queue *polled[] = {&idle_cq, &cq};
uint8_t payload[MOST_INLINE];

static struct draw rounds[DRAWN_ROUNDS][DRAWS_IN_ROUND];
static int round_number;
static uint64_t poll_sum;

TIMED varying_inline_1(void)
{
	const struct draw *draws = rounds[round_number];
	for (uint64_t i = 0; i < REQUESTS; i++) {
		require(send_inline(&sq, i, SIGNALED, payload, draws[i].length) == OK);
		publish_sends(&sq);
	}
}

TIMED mixed_kinds_1(void)
{
	const struct draw *draws = rounds[round_number];
	for (uint64_t i = 0; i < REQUESTS; i++) {
		uint64_t local = LOCAL + i * LENGTH, remote = REMOTE + i * LENGTH;
		int flags = draws[i].flags;
		switch (draws[i].kind) {
		case KIND_WRITE:
			require(rdma_write(&sq, i, flags, remote, RKEY, local, LENGTH, LKEY) == OK);
			break;
		case KIND_SEND:
			require(send_buffer(&sq, i, flags, local, LENGTH, LKEY) == OK);
			break;
		case KIND_CAS:
			require(compare_and_swap(&sq, i, flags, remote, RKEY, i, i + 1, local, LKEY) == OK);
			break;
		default:
			require(send_inline(&sq, i, flags, payload, draws[i].length) == OK);
		}
		publish_sends(&sq);
	}
}

TIMED sparse_poll_1(void)
{
	const struct draw *draws = rounds[round_number];
	uint64_t sum = 0;
	for (int i = 0; i < REQUESTS; i++) {
		struct completion_queue *queue = polled[draws[i].busy];
		struct completion done;
		int result = next_completion(queue, &done);
		if (result == EMPTY)
			continue;
		require(result == FOUND);
		sum += done.wr_id + done.status + (done.opcode == WC_RECV ? done.byte_len : 0);
		publish_completions(queue);
	}
	require(sum == poll_sum);
}

static void next_round(void)
{
	round_number = (round_number + 1) % DRAWN_ROUNDS;
}

static void post_and_complete(void)
{
	const struct draw *draws = rounds[round_number];
	poll_sum = 0;
	for (uint64_t i = 0; i < REQUESTS; i++) {
		if (!draws[i].busy)
			continue;
		uint64_t local = LOCAL + i * LENGTH;
		if (draws[i].receive) {
			require(receive(&rq, i, local, LENGTH, LKEY) == OK);
			publish_receives(&rq);
			complete(true, rq_index++);
			poll_sum += i + LENGTH;
		} else {
			require(rdma_write(&sq, i, SIGNALED, REMOTE + i * LENGTH, RKEY, local, LENGTH, LKEY) == OK);
			publish_sends(&sq);
			complete(false, sq_index);
			sq_index += slots_of(KIND_WRITE, 0, SQ_SLOT, INLINE_OFFSET);
			poll_sum += i;
		}
	}
}

static void reclaim(bool all_inline)
{
	const struct draw *draws = rounds[round_number];
	uint32_t slots = 0, last = 0;
	for (int i = 0; i < REQUESTS; i++) {
		last = slots_of(all_inline ? KIND_INLINE : draws[i].kind, draws[i].length, SQ_SLOT, INLINE_OFFSET);
		slots += last;
	}
	reclaim_sends(slots, last);
	next_round();
}

static void reclaim_inline(void)
{
	reclaim(true);
}

static void reclaim_kinds(void)
{
	reclaim(false);
}

int main(int argc, char **argv)
{
	static const struct bench_case cases[] = {
	    {"varying_inline_1", nothing, varying_inline_1, reclaim_inline},
	    {"mixed_kinds_1", nothing, mixed_kinds_1, reclaim_kinds},
	    {"sparse_poll_1", post_and_complete, sparse_poll_1, next_round},
	};
	fill_draws(rounds, MOST_INLINE);
	open_queues(payload, sizeof(payload));
	open_cq(&idle_cq);
	return run(argc, argv, cases, sizeof(cases) / sizeof(*cases));
}
