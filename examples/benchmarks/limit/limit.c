/*
 * Times one device's hand-specialised loops on the oracle's work, by its clock and statistic.
 * Build with -include DEVICE.h. `limit SAMPLES` prints "CASE NS" lines; `limit rings` prints a checksum of the rings
 * after each case, by which the benchmark sees that Java and C store the same bytes.
 */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { REQUESTS = 1024, ROUNDS = 100, CQ_DEPTH = 2048, LENGTH = 64, LKEY = 0x1234, RKEY = 0x5678, QPN = 17 };

static const uint64_t LOCAL = 0x00007f0000000000, REMOTE = 0x00007e0000000000;

/* Not static: the compiler must not learn the queues' settings, which Java cannot know either. */
struct work_queue sq, rq;
struct completion_queue cq;
uint8_t payload[32];

static uint32_t cq_position;
static uint16_t sq_index, rq_index;

INLINE void require(bool holds)
{
	if (unlikely(!holds))
		abort();
}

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

#define TIMED static __attribute__((noinline)) void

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

TIMED nothing(void)
{
	__asm__ volatile("");
}

static const struct bench_case {
	const char *name;
	void (*timed)(void);
	enum { SEND, RECEIVE, POLL, TIMER } work;
} cases[] = {
    {"write_1", write_1, SEND}, {"write_32", write_32, SEND}, {"inline_send_1", inline_send_1, SEND},
    {"cas_1", cas_1, SEND},     {"recv_1", recv_1, RECEIVE},  {"recv_32", recv_32, RECEIVE},
    {"poll_1", poll_1, POLL},   {"poll_32", poll_32, POLL},   {"timer", nothing, TIMER},
};

enum { CASES = sizeof(cases) / sizeof(*cases) - 1 };

static void complete(bool is_receive, uint16_t index)
{
	uint8_t *cqe = cq.ring + cq_position % CQ_DEPTH * CQE_SIZE;
	write_cqe(cqe, cq_position++ / CQ_DEPTH, QPN, LENGTH, index, is_receive);
}

static void complete_receives(void)
{
	for (int i = 0; i < REQUESTS; i++)
		complete(true, rq_index++);
}

static void reclaim_sends(void)
{
	struct completion done;
	sq_index += REQUESTS * (64 / SQ_SLOT);
	complete(false, sq_index - 64 / SQ_SLOT);
	require(next_completion(&cq, &done) == FOUND && done.wr_id == REQUESTS - 1);
	publish_completions(&cq);
}

static double cpu_ns(void)
{
	struct timespec now;
	clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
	return now.tv_sec * 1e9 + now.tv_nsec;
}

static double time_round(const struct bench_case *c)
{
	if (c->work == POLL) {
		recv_32();
		complete_receives();
	}
	double start = cpu_ns();
	c->timed();
	double elapsed = cpu_ns() - start;
	if (c->work == RECEIVE) {
		complete_receives();
		poll_32();
	} else if (c->work == SEND) {
		reclaim_sends();
	}
	return elapsed;
}

static void *zeroed(size_t size)
{
	void *memory = aligned_alloc(64, (size + 63) / 64 * 64);
	require(memory != NULL);
	return memset(memory, 0, size);
}

static struct work_queue work_queue(uint32_t depth, uint32_t slot_size, uint32_t max_entries)
{
	return (struct work_queue){
	    .ring = zeroed((size_t)depth * slot_size),
	    .record = zeroed(8),
	    .doorbell = zeroed(8),
	    .mask = depth - 1,
	    .qpn = QPN,
	    .max_sge = 1,
	    .max_inline = sizeof(payload),
	    .max_entries = max_entries,
	    .lap_shift = __builtin_ctz(depth),
	    .slot_size = slot_size,
	    .requests = zeroed(depth * sizeof(struct request)),
	    .wr_ids = zeroed(depth * sizeof(uint64_t)),
	    .held = zeroed(depth * sizeof(uint32_t)),
	};
}

static uint64_t checksum(uint64_t sum, const volatile void *memory, size_t size)
{
	for (size_t i = 0; i < size; i++)
		sum = sum * 31 + ((const volatile uint8_t *)memory)[i];
	return sum;
}

static void print_rings(void)
{
	for (int i = 0; i < CASES; i++) {
		time_round(&cases[i]);
		uint64_t sum = checksum(0, sq.ring, SQ_DEPTH * SQ_SLOT);
		sum = checksum(sum, rq.ring, REQUESTS * RQ_SLOT);
		sum = checksum(checksum(checksum(sum, sq.doorbell, 8), sq.record, 4), rq.record, 4);
		printf("%s %llu\n", cases[i].name, (unsigned long long)(sum >> 12));
	}
}

static void print_times(int samples)
{
	double best[CASES + 1] = {0};
	while (samples--) {
		for (int i = 0; i <= CASES; i++) {
			double total = 0;
			for (int round = 0; round < ROUNDS; round++)
				total += time_round(&cases[i]);
			if (best[i] == 0 || total / ROUNDS < best[i])
				best[i] = total / ROUNDS;
		}
	}
	for (int i = 0; i < CASES; i++)
		printf("%s %.3f\n", cases[i].name, (best[i] - best[CASES]) / REQUESTS);
}

int main(int argc, char **argv)
{
	if (argc != 2) {
		fputs("usage: limit SAMPLES | limit rings\n", stderr);
		return 2;
	}
	sq = work_queue(SQ_DEPTH, SQ_SLOT, MAX_SEND_WR);
	rq = work_queue(REQUESTS, RQ_SLOT, 0);
	cq = (struct completion_queue){.ring = zeroed(CQ_DEPTH * CQE_SIZE),
	                               .record = zeroed(8),
	                               .mask = CQ_DEPTH - 1,
	                               .lap_shift = __builtin_ctz(CQ_DEPTH)};
	cq.sends[QPN % TABLE_SIZE] = &sq;
	cq.receives[QPN % TABLE_SIZE] = &rq;
	for (size_t i = 0; i < sizeof(payload); i++)
		payload[i] = i + 1;
	if (strcmp(argv[1], "rings") == 0)
		print_rings();
	else
		print_times(atoi(argv[1]));
	return 0;
}
