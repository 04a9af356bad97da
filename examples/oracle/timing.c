/* The benchmark's method. README.md states it; keep the two in step. */
#include "timing.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

struct queue cq = {.number = 7}, qp = {.number = 17};
static uint32_t cq_position;

static double read_ns(clockid_t clock)
{
	struct timespec now;
	clock_gettime(clock, &now);
	return now.tv_sec * 1e9 + now.tv_nsec;
}

double cpu_ns(void)
{
	return read_ns(CLOCK_THREAD_CPUTIME_ID);
}

void open_queues(void)
{
	create_cq(&cq, CQ_DEPTH, device->cqe_size);
	create_qp(&qp, &(struct qp_choices){
	                   .send_cq = &cq, .recv_cq = &cq, .limits = {REQUESTS, REQUESTS, 1, 1, INLINE_LENGTH}});
}

void complete(bool receive, uint16_t index)
{
	write_completion(&(struct completion){.qpn = qp.number, .length = LENGTH, .index = index, .receive = receive});
}

void write_completion(const struct completion *done)
{
	uint8_t *cqe = find_region(&cq, "ring")->base + cq_position % CQ_DEPTH * device->cqe_size;
	device->write_cqe(cqe, cq_position++ / CQ_DEPTH, done);
}

static double time_nothing(const struct bench_case *c)
{
	(void)c;
	double start = cpu_ns();
	return cpu_ns() - start;
}

static double time_locking(const struct bench_case *c)
{
	(void)c;
	pthread_spinlock_t lock;
	pthread_spin_init(&lock, PTHREAD_PROCESS_PRIVATE);
	double start = cpu_ns();
	for (int i = 0; i < REQUESTS; i++) {
		pthread_spin_lock(&lock);
		pthread_spin_unlock(&lock);
	}
	return cpu_ns() - start;
}

/* Takes one sample, the mean time of a round, and keeps it if it is the best so far. */
static void sample(double *best, double (*round)(const struct bench_case *), const struct bench_case *c)
{
	double total = 0;
	for (int i = 0; i < ROUNDS; i++)
		total += round(c);
	if (*best == 0 || total / ROUNDS < *best)
		*best = total / ROUNDS;
}

void time_cases(const struct bench_case *cases, int count, void (*prepare)(const struct bench_case *),
                double (*round)(const struct bench_case *), int samples, double seconds)
{
	double timer = 0, locking = 0, best[count], end = read_ns(CLOCK_MONOTONIC) + seconds * 1e9;
	memset(best, 0, sizeof(best));

	/* The cases take turns, so that a busy spell of the machine cannot spoil all samples of one. */
	do {
		sample(&timer, time_nothing, NULL);
		sample(&locking, time_locking, NULL);
		for (int i = 0; i < count; i++) {
			prepare(&cases[i]);
			sample(&best[i], round, &cases[i]);
		}
	} while (seconds > 0 ? read_ns(CLOCK_MONOTONIC) < end : --samples > 0);

	printf("{\"sq_depth\": %zu, \"rq_depth\": %d, \"cq_depth\": %d, \"requests_per_round\": %d, ",
	       find_region(&qp, "sq")->size / device->send_slot_size, REQUESTS, CQ_DEPTH, REQUESTS);
	printf("\"timer_ns\": %.0f, \"spinlock_ns\": %.2f, \"runs\": [", timer, (locking - timer) / REQUESTS);
	for (int i = 0; i < count; i++)
		printf("%s{\"case\": \"%s\", \"api\": \"%s\", \"ns\": %.2f}", i ? ", " : "", cases[i].name,
		       cases[i].api, (best[i] - timer) / REQUESTS);
	puts("]}");
}
