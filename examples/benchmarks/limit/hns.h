/* The benchmark's requests and completions for hns. A request's first word waits until it is published. */
#include "hns-card.h"
#include "queues.h"

INLINE void put_segment(uint8_t *at, uint64_t addr, uint32_t length, uint32_t lkey)
{
	put64(at, htole64((uint64_t)lkey << 32 | length));
	put64(at + 8, htole64(addr));
}

/* Writes the first 32 bytes, takes the slot, and returns the other 32. */
INLINE uint8_t *append(struct work_queue *q, uint64_t wr_id, uint32_t fixed, int flags, uint32_t length,
                       uint64_t remote, uint32_t rkey)
{
	uint64_t index = q->next++, slot = index & q->mask;
	uint8_t *entry = q->ring + slot * 64;
	uint32_t bits = (flags & SIGNALED) << 7 | (flags & FENCE) << 10 | (flags & SOLICITED) << 9;
	q->held[slot] = fixed | bits | (~index >> q->lap_shift & 1) << 7;
	q->wr_ids[slot] = wr_id;
	put32(entry + 4, htole32(length));
	put64(entry + 8, htole64(1ull << 56));
	put64(entry + 16, htole64((uint64_t)rkey << 32));
	put64(entry + 24, htole64(remote));
	return entry + 32;
}

INLINE int rdma_write(struct work_queue *q, uint64_t wr_id, int flags, uint64_t remote, uint32_t rkey, uint64_t addr,
                      uint32_t length, uint32_t lkey)
{
	if (unlikely(length == 0 || q->max_sge < 1))
		return INVALID;
	if (is_full(q, 1))
		return FULL;
	uint8_t *data = append(q, wr_id, 3, flags, length, remote, rkey);
	put_segment(data, addr, length, lkey);
	memset(data + 16, 0, 16);
	return OK;
}

INLINE int send_inline_32(struct work_queue *q, uint64_t wr_id, int flags, const uint8_t *bytes)
{
	if (unlikely(q->max_inline < 32))
		return INVALID;
	if (is_full(q, 1))
		return FULL;
	memcpy(append(q, wr_id, 1 << 12, flags, 32, 0, 0), bytes, 32);
	return OK;
}

INLINE int send_inline(struct work_queue *q, uint64_t wr_id, int flags, const uint8_t *bytes, uint64_t length)
{
	if (unlikely(length - 1 >= q->max_inline))
		return INVALID;
	if (is_full(q, 1))
		return FULL;
	uint8_t *data = append(q, wr_id, 1 << 12, flags, length, 0, 0);
	memset(data, 0, 32);
	copy_short(data, bytes, length, MOST_INLINE);
	return OK;
}

INLINE int send_buffer(struct work_queue *q, uint64_t wr_id, int flags, uint64_t addr, uint32_t length, uint32_t lkey)
{
	if (unlikely(length == 0 || q->max_sge < 1))
		return INVALID;
	if (is_full(q, 1))
		return FULL;
	uint8_t *data = append(q, wr_id, 0, flags, length, 0, 0);
	put_segment(data, addr, length, lkey);
	memset(data + 16, 0, 16);
	return OK;
}

INLINE int compare_and_swap(struct work_queue *q, uint64_t wr_id, int flags, uint64_t remote, uint32_t rkey,
                            uint64_t compare, uint64_t swap, uint64_t addr, uint32_t lkey)
{
	if (unlikely(q->max_sge < 1))
		return INVALID;
	if (is_full(q, 1))
		return FULL;
	uint8_t *data = append(q, wr_id, 6, flags, 8, remote, rkey);
	put_segment(data, addr, 8, lkey);
	put64(data + 16, htole64(swap));
	put64(data + 24, htole64(compare));
	return OK;
}

INLINE int receive(struct work_queue *q, uint64_t wr_id, uint64_t addr, uint32_t length, uint32_t lkey)
{
	if (unlikely(length == 0 || q->max_sge < 1))
		return INVALID;
	if (is_full(q, 1))
		return FULL;
	uint64_t slot = q->next++ & q->mask;
	uint8_t *entry = q->ring + slot * q->slot_size;
	put_segment(entry, addr, length, lkey);
	put_segment(entry + 16, 0, 0x80000000, 0);
	q->wr_ids[slot] = wr_id;
	return OK;
}

INLINE void publish_sends(struct work_queue *q)
{
	uint64_t first = q->published;
	if (!close_batch(q))
		return;
	uint64_t end = q->next, mask = q->mask;
	uint8_t *ring = q->ring;
	const uint32_t *held = q->held;
	release();
	for (uint64_t index = first; index < end; index++)
		put32(ring + (index & mask) * 64, htole32(held[index & mask]));
	release();
	*(volatile uint64_t *)q->doorbell = htole64((end & 0xffff) << 32 | q->qpn);
	release();
	*(volatile uint32_t *)q->record = htole32(end & 0xffff);
}

INLINE void publish_receives(struct work_queue *q)
{
	if (!close_batch(q))
		return;
	release();
	*(volatile uint32_t *)q->record = htole32(q->next & 0xffff);
}

INLINE int next_completion(struct completion_queue *cq, struct completion *out)
{
	static const uint8_t statuses[] = {0,  1,  2,  21, 4,  5,  6,  21, 21, 21, 21, 21, 21, 21, 21, 21, 7,  8, 9,
	                                   10, 11, 12, 13, 21, 21, 21, 21, 21, 21, 21, 21, 21, 21, 21, 16, 21, 15};
	static const uint8_t opcodes[2][32] = {{WC_SEND, WC_SEND, WC_SEND, WC_WRITE, WC_WRITE, WC_READ, WC_CAS, WC_FAA},
	                                       {WC_RECV_WRITE, WC_RECV, WC_RECV, WC_RECV}};
	const uint8_t *cqe = cq->ring + (cq->next & cq->mask) * CQE_SIZE;
	uint32_t word = le32toh(get32(cqe));
	acquire();
	if ((word >> 7 & 1) == (cq->next >> cq->lap_shift & 1))
		return EMPTY;
	cq->next++;
	uint32_t code = word >> 8 & 0xff, opcode = word & 0x1f, is_receive = word >> 6 & 1;
	if (unlikely(code == 0 && (is_receive ? opcode > 3 || (word & 1 << 5) : opcode > 7)))
		return MALFORMED;
	out->status = code < sizeof(statuses) ? statuses[code] : GENERAL_ERR;
	out->opcode = opcodes[is_receive][opcode];
	out->byte_len = code == 0 && (is_receive || opcode >= 5) ? le32toh(get32(cqe + 16)) : 0;
	uint32_t qpn = le32toh(get32(cqe + 12)) & 0xffffff;
	return is_receive ? end_oldest(find(cq->receives, qpn), out)
	                  : end_through(find(cq->sends, qpn), word >> 16, false, out);
}

INLINE void publish_completions(struct completion_queue *cq)
{
	if (cq->published == cq->next)
		return;
	cq->published = cq->next;
	release();
	*(volatile uint32_t *)cq->record = htole32(cq->next & 0xffffff);
}
