/* What the benchmark's sets of cases share: the queues, the card's part, the clock and the statistic. */
#ifndef TIMING_H
#define TIMING_H

#include "oracle.h"

enum {
	REQUESTS = 1024, /* per round */
	ROUNDS = 100,    /* per sample */
	CQ_DEPTH = 2048,
	LENGTH = 64,
	INLINE_LENGTH = 32,
	LKEY = 0x1234,
	RKEY = 0x5678,
};

static const uint64_t LOCAL = 0x00007f0000000000, REMOTE = 0x00007e0000000000;

struct bench_case {
	const char *name, *api;
	void (*timed)(int batch);
	int batch;
	int work; /* tells the round what to do before and after */
};

extern struct queue cq, qp;

static inline void require(bool holds, const char *what)
{
	if (__builtin_expect(!holds, 0))
		die("benchmark: %s failed", what);
}

double cpu_ns(void);
void open_queues(void);

/* Write the next CQE: for the request of `qp` at this ring index, or for any other. */
void complete(bool receive, uint16_t index);
void write_completion(const struct completion *);

/* Prints the report. It stops after `samples` or `seconds`, whichever is not 0. `prepare` runs before each sample. */
void time_cases(const struct bench_case *, int count, void (*prepare)(const struct bench_case *),
                double (*round)(const struct bench_case *), int samples, double seconds);

#endif
