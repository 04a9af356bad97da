/* Times the provider on lengths, kinds, flags and results that vary. README.md states the work; keep the two in step.
 */
#include "draws.h"
#include "timing.h"

#include <errno.h>

enum { VARYING_INLINE, MIXED_KINDS, SPARSE_POLL };

static struct queue idle_cq = {.number = 8};
static struct draw rounds[DRAWN_ROUNDS][DRAWS_IN_ROUND];
static const struct draw *draws = rounds[0]; /* this round's */
static int round_number;
static uint16_t sq_index, rq_index;
static uint64_t poll_sum;
static uint8_t payload[64];
static struct ibv_send_wr sends[KIND_INLINE + 1];
static struct ibv_sge sges[KIND_INLINE + 1];

/* Timed: REQUESTS requests or polls each, one a call. */

static inline void post(enum kind kind, uint64_t i, int flags)
{
	struct ibv_send_wr *bad;
	sends[kind].wr_id = i;
	sends[kind].send_flags = flags;
	require(ibv_post_send(qp.qp, &sends[kind], &bad) == 0, "ibv_post_send");
}

static inline void post_write(uint64_t i, int flags)
{
	sends[KIND_WRITE].wr.rdma.remote_addr = REMOTE + i * LENGTH;
	sges[KIND_WRITE].addr = LOCAL + i * LENGTH;
	post(KIND_WRITE, i, flags);
}

static inline void post_inline(uint64_t i, int flags)
{
	sges[KIND_INLINE].length = draws[i].length;
	post(KIND_INLINE, i, flags | IBV_SEND_INLINE);
}

static void list_inline(int batch)
{
	for (uint64_t i = 0; i < REQUESTS; i += batch)
		post_inline(i, IBV_SEND_SIGNALED);
}

static void list_kinds(int batch)
{
	for (uint64_t i = 0; i < REQUESTS; i += batch) {
		switch (draws[i].kind) {
		case KIND_WRITE:
			post_write(i, draws[i].flags);
			break;
		case KIND_SEND:
			sges[KIND_SEND].addr = LOCAL + i * LENGTH;
			post(KIND_SEND, i, draws[i].flags);
			break;
		case KIND_CAS:
			sends[KIND_CAS].wr.atomic.remote_addr = REMOTE + i * LENGTH;
			sends[KIND_CAS].wr.atomic.compare_add = i;
			sends[KIND_CAS].wr.atomic.swap = i + 1;
			sges[KIND_CAS].addr = LOCAL + i * LENGTH;
			post(KIND_CAS, i, draws[i].flags);
			break;
		default:
			post_inline(i, draws[i].flags);
		}
	}
}

static void builder_inline(int batch)
{
	for (uint64_t i = 0; i < REQUESTS; i += batch) {
		ibv_wr_start(qp.qp_ex);
		qp.qp_ex->wr_id = i;
		ibv_wr_send(qp.qp_ex);
		ibv_wr_set_inline_data(qp.qp_ex, payload, draws[i].length);
		require(ibv_wr_complete(qp.qp_ex) == 0, "ibv_wr_complete");
	}
}

static void builder_kinds(int batch)
{
	for (uint64_t i = 0; i < REQUESTS; i += batch) {
		ibv_wr_start(qp.qp_ex);
		qp.qp_ex->wr_id = i;
		qp.qp_ex->wr_flags = draws[i].flags;
		switch (draws[i].kind) {
		case KIND_WRITE:
			ibv_wr_rdma_write(qp.qp_ex, RKEY, REMOTE + i * LENGTH);
			ibv_wr_set_sge(qp.qp_ex, LKEY, LOCAL + i * LENGTH, LENGTH);
			break;
		case KIND_SEND:
			ibv_wr_send(qp.qp_ex);
			ibv_wr_set_sge(qp.qp_ex, LKEY, LOCAL + i * LENGTH, LENGTH);
			break;
		case KIND_CAS:
			ibv_wr_atomic_cmp_swp(qp.qp_ex, RKEY, REMOTE + i * LENGTH, i, i + 1);
			ibv_wr_set_sge(qp.qp_ex, LKEY, LOCAL + i * LENGTH, 8);
			break;
		default:
			ibv_wr_send(qp.qp_ex);
			ibv_wr_set_inline_data(qp.qp_ex, payload, draws[i].length);
		}
		require(ibv_wr_complete(qp.qp_ex) == 0, "ibv_wr_complete");
	}
}

static void array_poll(int batch)
{
	struct ibv_cq *queues[] = {idle_cq.cq, cq.cq};
	struct ibv_wc wc;
	uint64_t sum = 0;
	for (int i = 0; i < REQUESTS; i += batch) {
		int found = ibv_poll_cq(queues[draws[i].busy], 1, &wc);
		require(found >= 0, "ibv_poll_cq");
		if (found)
			sum += wc.wr_id + wc.status + (wc.opcode == IBV_WC_RECV ? wc.byte_len : 0);
	}
	require(sum == poll_sum, "the checksum");
}

static void cursor_poll(int batch)
{
	struct ibv_cq_ex *queues[] = {idle_cq.cq_ex, cq.cq_ex};
	struct ibv_poll_cq_attr options = {0};
	uint64_t sum = 0;
	for (int i = 0; i < REQUESTS; i += batch) {
		struct ibv_cq_ex *polled = queues[draws[i].busy];
		int error = ibv_start_poll(polled, &options);
		if (error == ENOENT)
			continue;
		require(error == 0, "ibv_start_poll");
		sum += polled->wr_id + polled->status;
		if (ibv_wc_read_opcode(polled) == IBV_WC_RECV)
			sum += ibv_wc_read_byte_len(polled);
		ibv_end_poll(polled);
	}
	require(sum == poll_sum, "the checksum");
}

/* Untimed: the card's part, and getting the rings ready for the next round. */

static uint32_t slots(enum kind kind, uint32_t length)
{
	return slots_of(kind, length, device->send_slot_size, device->inline_offset);
}

static void post_and_complete(void)
{
	poll_sum = 0;
	for (uint64_t i = 0; i < REQUESTS; i++) {
		if (!draws[i].busy)
			continue;
		if (draws[i].receive) {
			struct ibv_sge sge = {LOCAL + i * LENGTH, LENGTH, LKEY};
			struct ibv_recv_wr receive = {.wr_id = i, .sg_list = &sge, .num_sge = 1}, *bad;
			require(ibv_post_recv(qp.qp, &receive, &bad) == 0, "ibv_post_recv");
			complete(true, rq_index++);
			poll_sum += i + LENGTH;
		} else {
			post_write(i, IBV_SEND_SIGNALED);
			complete(false, sq_index);
			sq_index += slots(KIND_WRITE, 0);
			poll_sum += i;
		}
	}
}

/* One CQE, for the last request, frees them all. */
static void reclaim_sends(bool all_inline)
{
	uint16_t last = sq_index;
	struct ibv_wc wc;
	for (int i = 0; i < REQUESTS; i++) {
		last = sq_index;
		sq_index += slots(all_inline ? KIND_INLINE : draws[i].kind, draws[i].length);
	}
	complete(false, last);
	require(ibv_poll_cq(cq.cq, 1, &wc) == 1 && wc.wr_id == REQUESTS - 1, "reclaiming the send queue");
}

static void fill_in_requests(const struct bench_case *c)
{
	(void)c;
	for (int kind = 0; kind <= KIND_INLINE; kind++) {
		sges[kind] = (struct ibv_sge){.length = kind == KIND_CAS ? 8 : LENGTH, .lkey = LKEY};
		sends[kind] = (struct ibv_send_wr){.sg_list = &sges[kind], .num_sge = 1, .opcode = IBV_WR_SEND};
	}
	sends[KIND_WRITE].opcode = IBV_WR_RDMA_WRITE;
	sends[KIND_WRITE].wr.rdma.rkey = RKEY;
	sends[KIND_CAS].opcode = IBV_WR_ATOMIC_CMP_AND_SWP;
	sends[KIND_CAS].wr.atomic.rkey = RKEY;
	sges[KIND_INLINE].addr = (uintptr_t)payload;
	if (qp.qp_ex)
		qp.qp_ex->wr_flags = IBV_SEND_SIGNALED;
}

static double time_round(const struct bench_case *c)
{
	if (c->work == SPARSE_POLL)
		post_and_complete();
	double start = cpu_ns();
	c->timed(c->batch);
	double elapsed = cpu_ns() - start;
	if (c->work != SPARSE_POLL)
		reclaim_sends(c->work == VARYING_INLINE);
	round_number = (round_number + 1) % DRAWN_ROUNDS;
	draws = rounds[round_number];
	return elapsed;
}

void bench_harder(int samples, double seconds)
{
	static const struct bench_case cases[] = {
	    {"varying_inline_1", "ibv_post_send", list_inline, 1, VARYING_INLINE},
	    {"mixed_kinds_1", "ibv_post_send", list_kinds, 1, MIXED_KINDS},
	    {"sparse_poll_1", "ibv_poll_cq", array_poll, 1, SPARSE_POLL},
	    /* From here on, only where the provider has these calls. */
	    {"varying_inline_1", "ibv_wr", builder_inline, 1, VARYING_INLINE},
	    {"mixed_kinds_1", "ibv_wr", builder_kinds, 1, MIXED_KINDS},
	    {"sparse_poll_1", "ibv_start_poll", cursor_poll, 1, SPARSE_POLL},
	};
	enum { CLASSIC = 3, ALL = sizeof(cases) / sizeof(*cases) };
	fill_draws(rounds, device->most_inline);
	open_queues();
	create_cq(&idle_cq, CQ_DEPTH, device->cqe_size);
	time_cases(cases, device->extended ? ALL : CLASSIC, fill_in_requests, time_round, samples, seconds);
}
