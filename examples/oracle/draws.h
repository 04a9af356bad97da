/* The lengths, kinds and flags of the benchmark's harder cases. README.md defines them; keep the two in step. */
#ifndef DRAWS_H
#define DRAWS_H

#include <stdint.h>

/* A whole sample's worth: a branch predictor would learn those of one round by heart. */
enum { DRAWS_IN_ROUND = 1024, DRAWN_ROUNDS = 100 };

enum kind { KIND_WRITE, KIND_SEND, KIND_CAS, KIND_INLINE };

struct draw {
	uint8_t length, kind, flags;
	uint8_t busy;    /* whether the poll goes to the CQ that has completions */
	uint8_t receive; /* whether it then finds a receive */
};

static inline void fill_draws(struct draw rounds[DRAWN_ROUNDS][DRAWS_IN_ROUND], uint32_t most_inline)
{
	const uint8_t signaled = 2;
	uint64_t x = 0;
	for (int round = 0; round < DRAWN_ROUNDS; round++) {
		for (int i = 0; i < DRAWS_IN_ROUND; i++) {
			x = x * 6364136223846793005u + 1442695040888963407u;
			rounds[round][i] = (struct draw){.length = 1 + (x >> 58) % most_inline,
			                                 .kind = x >> 56 & 3,
			                                 .flags = x >> 53 & 7,
			                                 .busy = x >> 52 & 1,
			                                 .receive = x >> 51 & 1};
		}
		rounds[round][DRAWS_IN_ROUND - 1].flags |= signaled;
	}
}

/* The slots that a request takes, if its inline bytes start at `inline_offset`. */
static inline uint32_t slots_of(enum kind kind, uint32_t length, uint32_t slot_size, uint32_t inline_offset)
{
	uint32_t size = kind == KIND_INLINE ? inline_offset + length : kind == KIND_SEND ? 32 : 64;
	return (size + slot_size - 1) / slot_size;
}

#endif
