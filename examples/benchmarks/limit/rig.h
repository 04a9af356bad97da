/*
 * What limit.c and harder.c share: the queues, the card's part, and the oracle's clock and statistic.
 * Build either with -include DEVICE.h, or with -include ../generated/bare.h.
 * `PROGRAM SECONDS` prints "CASE NS" lines; `PROGRAM rings` prints a checksum of
 * the rings for each case, by which the benchmark sees that Java and C store the same bytes.
 */
#include <stdio.h>
#include <time.h>

/* Not static: the compiler must not learn the queues' settings, which Java cannot know either. */
struct work_queue sq, rq;
struct completion_queue cq;

static uint32_t cq_position;
static uint16_t sq_index, rq_index;

#define TIMED static __attribute__((noinline)) void

TIMED nothing(void)
{
	__asm__ volatile("");
}

struct bench_case {
	const char *name;
	void (*before)(void), (*timed)(void), (*after)(void);
};

static void complete(bool is_receive, uint16_t index)
{
	uint8_t *cqe = cq.ring + cq_position % CQ_DEPTH * CQE_SIZE;
	write_cqe(cqe, cq_position++ / CQ_DEPTH, QPN, LENGTH, index, is_receive);
}

/* One completion, for the last request, frees them all. */
static void reclaim_sends(uint32_t slots, uint32_t slots_of_last)
{
	struct completion done;
	sq_index += slots;
	complete(false, sq_index - slots_of_last);
	require(next_completion(&cq, &done) == FOUND && done.wr_id == REQUESTS - 1);
	publish_completions(&cq);
}

static double read_ns(clockid_t clock)
{
	struct timespec now;
	clock_gettime(clock, &now);
	return now.tv_sec * 1e9 + now.tv_nsec;
}

static double time_round(const struct bench_case *c)
{
	c->before();
	double start = read_ns(CLOCK_THREAD_CPUTIME_ID);
	c->timed();
	double elapsed = read_ns(CLOCK_THREAD_CPUTIME_ID) - start;
	c->after();
	return elapsed;
}

static void open_queues(uint8_t *payload, uint32_t max_inline)
{
	open_cq(&cq);
	open_qp(&sq, &rq, &cq, max_inline);
	for (uint32_t i = 0; i < max_inline; i++)
		payload[i] = i + 1;
}

static uint64_t checksum(uint64_t sum, const volatile void *memory, size_t size)
{
	for (size_t i = 0; i < size; i++)
		sum = sum * 31 + ((const volatile uint8_t *)memory)[i];
	return sum;
}

static void print_rings(const struct bench_case *c)
{
	uint64_t sum = 0;
	for (int round = 0; round < ROUNDS; round++) {
		time_round(c);
		sum = checksum(checksum(sum, sq.ring, SQ_DEPTH * SQ_SLOT), rq.ring, REQUESTS * RQ_SLOT);
		sum = checksum(checksum(checksum(sum, sq.doorbell, 8), sq.record, 4), rq.record, 4);
	}
	printf("%s %llx\n", c->name, (unsigned long long)sum);
}

static void sample(double *best, const struct bench_case *c)
{
	double total = 0;
	for (int round = 0; round < ROUNDS; round++)
		total += time_round(c);
	if (*best == 0 || total / ROUNDS < *best)
		*best = total / ROUNDS;
}

static void print_times(const struct bench_case *cases, int count, double seconds)
{
	static const struct bench_case idle = {"timer", nothing, nothing, nothing};
	double timer = 0, best[count], end = read_ns(CLOCK_MONOTONIC) + seconds * 1e9;
	memset(best, 0, sizeof(best));
	do {
		for (int i = 0; i < count; i++)
			sample(&best[i], &cases[i]);
		sample(&timer, &idle);
	} while (read_ns(CLOCK_MONOTONIC) < end);
	for (int i = 0; i < count; i++)
		printf("%s %.3f\n", cases[i].name, (best[i] - timer) / REQUESTS);
}

static int run(int argc, char **argv, const struct bench_case *cases, int count)
{
	if (argc != 2) {
		fprintf(stderr, "usage: %s SECONDS|rings\n", argv[0]);
		return 2;
	}
	if (strcmp(argv[1], "rings") == 0) {
		for (int i = 0; i < count; i++)
			print_rings(&cases[i]);
	} else {
		print_times(cases, count, atof(argv[1]));
	}
	return 0;
}
