/* The benchmark's requests and completions for erdma. */
#include "erdma-card.h"
#include "queues.h"

INLINE uint8_t *slot(struct work_queue *q, uint64_t index)
{
	return q->ring + (index & q->mask) * 32;
}

INLINE uint64_t header(struct work_queue *q, uint64_t fixed, int flags, uint64_t span)
{
	uint64_t bits = (flags & FENCE) << 24 | ((flags | q->sig_all) & (SIGNALED | SOLICITED)) << 21;
	return htole64(fixed | bits | (span - 1) << 52 | (uint64_t)q->qpn << 32 | ((q->next + span) & 0xffff));
}

INLINE int appended(struct work_queue *q, uint64_t wr_id, uint64_t span)
{
	struct request *request = &q->requests[q->next & q->mask];
	request->wr_id = wr_id;
	request->after = q->next += span;
	return OK;
}

INLINE void put_sge(uint8_t *at, uint64_t addr, uint32_t length, uint32_t key)
{
	put64(at, htole64(addr));
	put64(at + 8, htole64((uint64_t)key << 32 | length));
}

INLINE int rdma_write(struct work_queue *q, uint64_t wr_id, int flags, uint64_t remote, uint32_t rkey, uint64_t addr,
                      uint32_t length, uint32_t lkey)
{
	if (is_full(q, 2))
		return FULL;
	uint8_t *first = slot(q, q->next), *second = slot(q, q->next + 1);
	put64(first, header(q, 1ull << 56, flags, 2));
	put64(first + 8, htole64((uint64_t)length << 32));
	put64(first + 16, htole64(remote << 32 | rkey));
	put64(first + 24, htole64(remote >> 32));
	put_sge(second, addr, length, lkey);
	memset(second + 16, 0, 16);
	return appended(q, wr_id, 2);
}

INLINE int send_inline_32(struct work_queue *q, uint64_t wr_id, int flags, const uint8_t *bytes)
{
	if (is_full(q, 2))
		return FULL;
	uint8_t *first = slot(q, q->next), *second = slot(q, q->next + 1);
	put64(first, header(q, 32ull << 56 | 2 << 27 | 1 << 25, flags, 2));
	put64(first + 8, htole64(32ull << 32));
	memcpy(first + 16, bytes, 16);
	memcpy(second, bytes + 16, 16);
	memset(second + 16, 0, 16);
	return appended(q, wr_id, 2);
}

INLINE int send_inline(struct work_queue *q, uint64_t wr_id, int flags, const uint8_t *bytes, uint64_t length)
{
	if (unlikely(length - 1 >= MOST_INLINE))
		return INVALID;
	uint64_t span = (INLINE_OFFSET + length + 31) / 32;
	if (is_full(q, span))
		return FULL;
	uint8_t *ring = q->ring, *first = slot(q, q->next), *last = slot(q, q->next + span - 1);
	uint64_t ring_size = (q->mask + 1) * 32, word = header(q, length << 56 | 2 << 27 | 1 << 25, flags, span);
	appended(q, wr_id, span);
	memset(last, 0, 32);
	put64(first, word);
	put64(first + 8, htole64(length << 32));
	copy_wrapping(ring, ring_size, first + INLINE_OFFSET, bytes, length, MOST_INLINE);
	return OK;
}

INLINE int send_buffer(struct work_queue *q, uint64_t wr_id, int flags, uint64_t addr, uint32_t length, uint32_t lkey)
{
	if (is_full(q, 1))
		return FULL;
	uint8_t *entry = slot(q, q->next);
	put64(entry, header(q, 1ull << 56 | 2 << 27, flags, 1));
	put64(entry + 8, htole64((uint64_t)length << 32));
	put_sge(entry + 16, addr, length, lkey);
	return appended(q, wr_id, 1);
}

INLINE int compare_and_swap(struct work_queue *q, uint64_t wr_id, int flags, uint64_t remote, uint32_t rkey,
                            uint64_t compare, uint64_t swap, uint64_t addr, uint32_t lkey)
{
	if (is_full(q, 2))
		return FULL;
	uint8_t *first = slot(q, q->next), *second = slot(q, q->next + 1);
	put64(first, header(q, 17u << 27, flags, 2));
	put64(first + 8, 0);
	put64(first + 16, htole64(swap));
	put64(first + 24, htole64(compare));
	put_sge(second, remote, 0, rkey);
	put_sge(second + 16, addr, 8, lkey);
	return appended(q, wr_id, 2);
}

INLINE int receive(struct work_queue *q, uint64_t wr_id, uint64_t addr, uint32_t length, uint32_t lkey)
{
	if (is_full(q, 1))
		return FULL;
	uint8_t *entry = slot(q, q->next);
	put64(entry, htole64((uint64_t)q->qpn << 32 | ((q->next + 1) & 0xffff)));
	put64(entry + 8, 0);
	put_sge(entry + 16, addr, length, lkey);
	q->wr_ids[q->next++ & q->mask] = wr_id;
	return OK;
}

INLINE void publish_sends(struct work_queue *q)
{
	if (!close_batch(q))
		return;
	uint64_t word = htole64((uint64_t)q->qpn << 32 | (q->next & 0xffff));
	release();
	*(volatile uint64_t *)q->record = word;
	release();
	*(volatile uint64_t *)q->doorbell = word;
}

INLINE void publish_receives(struct work_queue *q)
{
	publish_sends(q);
}

INLINE int next_completion(struct completion_queue *cq, struct completion *out)
{
	static const uint8_t statuses[] = {0, 21, 21, 10, 10, 10, 10, 10, 2, 21, 8, 8, 8, 8, 8, 5, 12};
	static const uint8_t opcodes[256] = {WC_WRITE,     WC_READ,        WC_SEND,
	                                     WC_SEND,      WC_RECV,        WC_RECV_WRITE,
	                                     WC_RECV,      [9] = WC_WRITE, [11] = WC_LOCAL_INV,
	                                     WC_RECV,      WC_SEND,        WC_REG_MR,
	                                     WC_LOCAL_INV, WC_READ,        WC_CAS,
	                                     WC_FAA};
	const uint8_t *cqe = cq->ring + (cq->next & cq->mask) * CQE_SIZE;
	uint32_t word = be32toh(get32(cqe));
	acquire();
	if (word >> 31 == (cq->next >> cq->lap_shift & 1))
		return EMPTY;
	cq->next++;
	uint32_t syndrome = word & 0xff, side = word >> 8 & 0xff, opcode = word >> 16 & 0xff;
	if (unlikely(side > 1 || (syndrome == 0 && (opcode > 18 || !(0x7fa7f >> opcode & 1)))))
		return MALFORMED;
	out->status = syndrome < sizeof(statuses) ? statuses[syndrome] : GENERAL_ERR;
	out->opcode = opcodes[opcode];
	out->byte_len = syndrome == 0 ? be32toh(get32(cqe + 16)) : 0;
	uint32_t index = be32toh(get32(cqe + 4)), qpn = be32toh(get32(cqe + 8));
	return side ? end_through(find(cq->receives, qpn), index, false, out)
	            : end_through(find(cq->sends, qpn), index, true, out);
}

INLINE void publish_completions(struct completion_queue *cq)
{
	(void)cq;
}
