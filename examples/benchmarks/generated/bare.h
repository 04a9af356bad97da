/*
 * The generated queues in the place of the hand-specialised ones, for the programs in ../limit. They have the same
 * barriers: no lock, and no register that is write-combining. Include the card's header first.
 */
#include "start.h"

struct work_queue {
	union {
		send_queue sends;
		recv_queue receives;
	};
	uint8_t *ring, *record, *doorbell;
};

struct completion_queue {
	completion_queue completions;
	uint8_t *ring;
};

extern struct work_queue sq, rq;

static void *region(void *place, const char *name, size_t size)
{
	struct work_queue *q = place;
	uint8_t *memory = zeroed(size + 8);
	if (strstr(name, "dbrec"))
		q->record = memory;
	else if (strstr(name, "db"))
		q->doorbell = memory;
	else if (!q->ring)
		q->ring = memory;
	return memory;
}

static send_queue *find_send_queue(void *owner, uint32_t key)
{
	(void)owner;
	return key == QPN ? &sq.sends : NULL;
}

static recv_queue *find_recv_queue(void *owner, uint32_t key)
{
	(void)owner;
	return key == QPN ? &rq.receives : NULL;
}

#ifdef SHARED_REGIONS
static shared_recv_queue *find_shared_recv_queue(void *owner, uint32_t key)
{
	(void)owner, (void)key;
	return NULL;
}
#endif

static void open_cq(struct completion_queue *cq)
{
	struct work_queue regions = {0};
	start_cq(&cq->completions, 7, CQ_DEPTH, &regions);
	cq->ring = regions.ring;
}

static void open_qp(struct work_queue *sends, struct work_queue *receives, struct completion_queue *cq,
                    uint32_t max_inline)
{
	struct GEN(qp_settings) settings = qp_settings(QPN, REQUESTS, max_inline, false);
	start_sends(&sends->sends, &settings, &cq->completions, false, sends);
	start_receives(&receives->receives, &settings, &cq->completions, receives);
}

INLINE int rdma_write(struct work_queue *q, uint64_t wr_id, int flags, uint64_t remote, uint32_t rkey, uint64_t addr,
                      uint32_t length, uint32_t lkey)
{
	return GEN(send_queue_rdma_write)(&q->sends, wr_id, flags, remote, rkey, addr, length, lkey);
}

INLINE int send_inline(struct work_queue *q, uint64_t wr_id, int flags, const uint8_t *bytes, uint64_t length)
{
	return GEN(send_queue_send_inline)(&q->sends, wr_id, flags, ringsmith_bytes_at(bytes, length));
}

INLINE int send_inline_32(struct work_queue *q, uint64_t wr_id, int flags, const uint8_t *bytes)
{
	return send_inline(q, wr_id, flags, bytes, 32);
}

INLINE int send_buffer(struct work_queue *q, uint64_t wr_id, int flags, uint64_t addr, uint32_t length, uint32_t lkey)
{
	return GEN(send_queue_send)(&q->sends, wr_id, flags, addr, length, lkey);
}

INLINE int compare_and_swap(struct work_queue *q, uint64_t wr_id, int flags, uint64_t remote, uint32_t rkey,
                            uint64_t compare, uint64_t swap, uint64_t addr, uint32_t lkey)
{
	return GEN(send_queue_atomic_cmp_and_swp)(&q->sends, wr_id, flags, remote, rkey, compare, swap, addr, 8, lkey);
}

INLINE int receive(struct work_queue *q, uint64_t wr_id, uint64_t addr, uint32_t length, uint32_t lkey)
{
	return GEN(recv_queue_recv)(&q->receives, wr_id, addr, length, lkey);
}

INLINE void publish_sends(struct work_queue *q)
{
	GEN(send_queue_publish)(&q->sends);
}

INLINE void publish_receives(struct work_queue *q)
{
	GEN(recv_queue_publish)(&q->receives);
}

INLINE int next_completion(struct completion_queue *cq, struct completion *out)
{
	int found = GEN(completion_queue_next)(&cq->completions);
	if (found <= 0)
		return found == 0 ? EMPTY : MALFORMED;
	out->wr_id = GEN(completion_queue_wr_id)(&cq->completions);
	out->status = GEN(completion_queue_status)(&cq->completions);
	out->opcode = GEN(completion_queue_opcode)(&cq->completions);
	out->byte_len = GEN(completion_queue_byte_len)(&cq->completions);
	return FOUND;
}

INLINE void publish_completions(struct completion_queue *cq)
{
	GEN(completion_queue_publish)(&cq->completions);
}
