/* Shows that calls went through generated code. With VERBS_PRELOAD_COUNT set, a process prints its counts as it ends.
 */
#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include "preload.h"

static _Atomic uint64_t counts[COUNTERS];

void count(enum counter counter, uint64_t more)
{
	atomic_fetch_add_explicit(&counts[counter], more, memory_order_relaxed);
}

/* For a test that asks while it runs. */
EXPORTED uint64_t verbs_preload_calls(void)
{
	uint64_t total = 0;
	for (int i = 0; i < COUNTERS; i++)
		total += counts[i];
	return total;
}

__attribute__((destructor)) static void print_counts(void)
{
	static const char *const names[COUNTERS] = {
	    "sends", "built", "receives", "shared_receives", "completions", "lazy_completions", "arms"};
	if (!getenv("VERBS_PRELOAD_COUNT"))
		return;
	fputs("verbs-preload:", stderr);
	for (int i = 0; i < COUNTERS; i++)
		if (counts[i])
			fprintf(stderr, " %s=%" PRIu64, names[i], (uint64_t)counts[i]);
	fputs("\n", stderr);
}
