/*
 * What the three limits share: the state of a queue, and the parts of posting and polling that no device changes.
 * They keep what the generated Java keeps and refuse what it refuses, with nothing left general.
 */
#ifndef QUEUES_H
#define QUEUES_H

#include "work.h"

enum { GENERAL_ERR = 21, TABLE_SIZE = 4 };

struct request {
	uint64_t wr_id, after, ordinal;
};

struct work_queue {
	uint8_t *ring;
	volatile void *record, *doorbell;
	uint64_t mask, next, published, limit, tail, entries, last;
	uint32_t qpn, sig_all, max_sge, max_inline, max_entries, lap_shift, slot_size;
	struct request *requests; /* where requests span slots */
	uint64_t *wr_ids;         /* where they do not */
	uint32_t *held;
};

struct completion_queue {
	uint8_t *ring;
	volatile void *record;
	uint64_t mask, next, published;
	uint32_t lap_shift;
	struct work_queue *sends[TABLE_SIZE], *receives[TABLE_SIZE];
};

INLINE void release(void)
{
	__atomic_thread_fence(__ATOMIC_RELEASE);
}

INLINE void acquire(void)
{
	__atomic_thread_fence(__ATOMIC_ACQUIRE);
}

INLINE void put64(uint8_t *at, uint64_t word)
{
	memcpy(at, &word, sizeof(word));
}

INLINE uint32_t get32(const uint8_t *at)
{
	return *(const volatile uint32_t *)at;
}

/* Copies `size` to `most` bytes with no branch: the pieces that would pass the end overlap the last one instead. */
INLINE void copy_pieces(uint8_t *to, const uint8_t *from, uint64_t length, uint64_t size, uint64_t most)
{
	uint64_t last = length - size;
	memcpy(to, from, size);
#pragma GCC unroll 16
	for (uint64_t piece = size; piece + size < most; piece += size) {
		uint64_t at = piece < last ? piece : last;
		memcpy(to + at, from + at, size);
	}
	memcpy(to + last, from + last, size);
}

/* Copies 1 to `most` bytes and reads no others. Two classes mispredict little; pieces of 4 or 16 are no faster. */
INLINE void copy_short(uint8_t *to, const uint8_t *from, uint64_t length, uint64_t most)
{
	if (unlikely(length < 8))
		copy_pieces(to, from, length, 1, 7);
	else
		copy_pieces(to, from, length, 8, most);
}

/* The same into a ring, at whose end the bytes go on at its start. */
INLINE void copy_wrapping(uint8_t *ring, uint64_t ring_size, uint8_t *to, const uint8_t *from, uint64_t length,
                          uint64_t most)
{
	uint64_t room = ring + ring_size - to;
	if (unlikely(length > room)) {
		memcpy(to, from, room);
		memcpy(ring, from + room, length - room);
	} else {
		copy_short(to, from, length, most);
	}
}

static __attribute__((noinline)) bool make_room(struct work_queue *q, uint64_t span)
{
	uint64_t freed = __atomic_load_n(&q->tail, __ATOMIC_ACQUIRE), end = freed + q->mask + 1;
	uint64_t left = end - q->next;
	if (q->max_entries)
		left = q->max_entries - (freed == q->next ? 0 : q->entries - q->requests[freed & q->mask].ordinal);
	q->limit = end < q->next + left ? end : q->next + left;
	return left > 0 && q->next + span <= end;
}

INLINE bool is_full(struct work_queue *q, uint64_t span)
{
	return unlikely(q->next + span > q->limit) && !make_room(q, span);
}

/* Whether there is a batch to tell the device of. */
INLINE bool close_batch(struct work_queue *q)
{
	if (q->published == q->next)
		return false;
	q->published = q->next;
	return true;
}

INLINE struct work_queue *find(struct work_queue **table, uint32_t qpn)
{
	struct work_queue *q = table[qpn % TABLE_SIZE];
	return q && q->qpn == qpn ? q : NULL;
}

INLINE int retire(struct work_queue *q, uint64_t after, uint64_t wr_id, struct completion *out)
{
	if (unlikely(after > q->published))
		return MALFORMED;
	out->wr_id = wr_id;
	__atomic_store_n(&q->tail, after, __ATOMIC_RELEASE);
	return FOUND;
}

INLINE int end_oldest(struct work_queue *q, struct completion *out)
{
	return unlikely(!q) ? MALFORMED : retire(q, q->tail + 1, q->wr_ids[q->tail & q->mask], out);
}

INLINE int end_through(struct work_queue *q, uint64_t slot, bool spans_slots, struct completion *out)
{
	if (unlikely(!q))
		return MALFORMED;
	uint64_t first = q->tail + ((slot - q->tail) & q->mask);
	if (!spans_slots)
		return retire(q, first + 1, q->wr_ids[first & q->mask], out);
	const struct request *request = &q->requests[first & q->mask];
	return unlikely(request->after <= first) ? MALFORMED : retire(q, request->after, request->wr_id, out);
}

static struct work_queue work_queue(uint32_t depth, uint32_t slot_size, uint32_t max_entries, uint32_t max_inline)
{
	return (struct work_queue){
	    .ring = zeroed((size_t)depth * slot_size),
	    .record = zeroed(8),
	    .doorbell = zeroed(8),
	    .mask = depth - 1,
	    .qpn = QPN,
	    .max_sge = 1,
	    .max_inline = max_inline,
	    .max_entries = max_entries,
	    .lap_shift = __builtin_ctz(depth),
	    .slot_size = slot_size,
	    .requests = zeroed(depth * sizeof(struct request)),
	    .wr_ids = zeroed(depth * sizeof(uint64_t)),
	    .held = zeroed(depth * sizeof(uint32_t)),
	};
}

/* Its entries are those of the lap before the first, so it is empty. */
static void open_cq(struct completion_queue *cq)
{
	uint8_t *ring = zeroed(CQ_DEPTH * CQE_SIZE);
	for (int i = 0; i < CQ_DEPTH; i++)
		write_cqe(ring + i * CQE_SIZE, -1, 0, 0, 0, false);
	*cq = (struct completion_queue){
	    .ring = ring, .record = zeroed(8), .mask = CQ_DEPTH - 1, .lap_shift = __builtin_ctz(CQ_DEPTH)};
}

static void open_qp(struct work_queue *sq, struct work_queue *rq, struct completion_queue *cq, uint32_t max_inline)
{
	*sq = work_queue(SQ_DEPTH, SQ_SLOT, MAX_SEND_WR, max_inline);
	*rq = work_queue(REQUESTS, RQ_SLOT, 0, max_inline);
	cq->sends[QPN % TABLE_SIZE] = sq;
	cq->receives[QPN % TABLE_SIZE] = rq;
}

#endif
