/* What the cases are made of, whether hand-specialised or generated code runs them. */
#ifndef WORK_H
#define WORK_H

#include <endian.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define INLINE static inline __attribute__((always_inline))
#define unlikely(condition) __builtin_expect(!!(condition), 0)

enum { OK = 0, FULL = 12, INVALID = 22 };
enum { FENCE = 1, SIGNALED = 2, SOLICITED = 4 };
enum { EMPTY, FOUND, MALFORMED };
enum { WC_SEND, WC_WRITE, WC_READ, WC_CAS, WC_FAA, WC_LOCAL_INV = 6, WC_REG_MR = 127, WC_RECV, WC_RECV_WRITE };
enum { REQUESTS = 1024, ROUNDS = 100, CQ_DEPTH = 2048, LENGTH = 64, LKEY = 0x1234, RKEY = 0x5678, QPN = 17 };

static const uint64_t LOCAL = 0x00007f0000000000, REMOTE = 0x00007e0000000000;

struct completion {
	uint64_t wr_id;
	uint32_t status, opcode, byte_len;
};

INLINE void require(bool holds)
{
	if (unlikely(!holds))
		abort();
}

INLINE void put32(uint8_t *at, uint32_t word)
{
	memcpy(at, &word, sizeof(word));
}

static inline void *zeroed(size_t size)
{
	void *memory = aligned_alloc(64, (size + 63) / 64 * 64);
	require(memory != NULL);
	return memset(memory, 0, size);
}

#endif
