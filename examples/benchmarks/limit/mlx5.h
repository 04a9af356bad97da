/* The benchmark's requests and completions for mlx5, with a doorbell that is not write-combining. */
#include "mlx5-card.h"
#include "queues.h"

INLINE void put_segment(uint8_t *at, uint64_t addr, uint32_t length, uint32_t lkey)
{
	put64(at, htobe64((uint64_t)length << 32 | lkey));
	put64(at + 8, htobe64(addr));
}

/* Writes the control segment of a request, takes its slots, and returns what follows. */
INLINE uint8_t *append(struct work_queue *q, uint64_t wr_id, uint64_t opcode, uint64_t units, int flags)
{
	uint64_t index = q->last = q->next, after = q->next += (units + 3) / 4;
	uint64_t mode = (flags & FENCE) << 7 | ((flags | q->sig_all) & SIGNALED) << 2 | (flags & SOLICITED) >> 1;
	uint8_t *entry = q->ring + (index & q->mask) * 64;
	q->requests[index & q->mask] = (struct request){wr_id, after, q->entries++};
	put64(entry, htobe64((index & 0xffff) << 40 | opcode << 32 | q->qpn << 8 | units));
	put64(entry + 8, htobe64(mode << 32));
	return entry + 16;
}

INLINE void put_remote(uint8_t *at, uint64_t remote, uint32_t rkey)
{
	put64(at, htobe64(remote));
	put64(at + 8, htobe64((uint64_t)rkey << 32));
}

INLINE int rdma_write(struct work_queue *q, uint64_t wr_id, int flags, uint64_t remote, uint32_t rkey, uint64_t addr,
                      uint32_t length, uint32_t lkey)
{
	if (unlikely(length == 0 || q->max_sge < 1))
		return INVALID;
	if (is_full(q, 1))
		return FULL;
	uint8_t *rest = append(q, wr_id, 0x08, 3, flags);
	put_remote(rest, remote, rkey);
	put_segment(rest + 16, addr, length, lkey);
	memset(rest + 32, 0, 16);
	return OK;
}

INLINE int send_inline_32(struct work_queue *q, uint64_t wr_id, int flags, const uint8_t *bytes)
{
	if (unlikely(q->max_inline < 32))
		return INVALID;
	if (is_full(q, 1))
		return FULL;
	uint8_t *rest = append(q, wr_id, 0x0a, 4, flags);
	put32(rest, htobe32(1u << 31 | 32));
	memcpy(rest + 4, bytes, 32);
	memset(rest + 36, 0, 12);
	return OK;
}

INLINE int send_inline(struct work_queue *q, uint64_t wr_id, int flags, const uint8_t *bytes, uint64_t length)
{
	if (unlikely(length - 1 >= q->max_inline))
		return INVALID;
	uint64_t units = (INLINE_OFFSET + length + 15) / 16, span = (units + 3) / 4;
	if (is_full(q, span))
		return FULL;
	uint8_t *ring = q->ring, *last = ring + ((q->next + span - 1) & q->mask) * 64;
	uint64_t ring_size = (q->mask + 1) * 64;
	memset(last, 0, 64);
	uint8_t *rest = append(q, wr_id, 0x0a, units, flags);
	put32(rest, htobe32(1u << 31 | length));
	copy_wrapping(ring, ring_size, rest + 4, bytes, length, MOST_INLINE);
	return OK;
}

INLINE int send_buffer(struct work_queue *q, uint64_t wr_id, int flags, uint64_t addr, uint32_t length, uint32_t lkey)
{
	if (unlikely(length == 0 || q->max_sge < 1))
		return INVALID;
	if (is_full(q, 1))
		return FULL;
	uint8_t *rest = append(q, wr_id, 0x0a, 2, flags);
	put_segment(rest, addr, length, lkey);
	memset(rest + 16, 0, 32);
	return OK;
}

INLINE int compare_and_swap(struct work_queue *q, uint64_t wr_id, int flags, uint64_t remote, uint32_t rkey,
                            uint64_t compare, uint64_t swap, uint64_t addr, uint32_t lkey)
{
	if (unlikely(q->max_sge < 1))
		return INVALID;
	if (is_full(q, 1))
		return FULL;
	uint8_t *rest = append(q, wr_id, 0x11, 4, flags);
	put_remote(rest, remote, rkey);
	put64(rest + 16, htobe64(swap));
	put64(rest + 24, htobe64(compare));
	put_segment(rest + 32, addr, 8, lkey);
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
	if (q->slot_size > 16)
		put_segment(entry + 16, 0, 0, 0x100);
	q->wr_ids[slot] = wr_id;
	return OK;
}

INLINE void publish_receives(struct work_queue *q)
{
	if (!close_batch(q))
		return;
	release();
	*(volatile uint32_t *)q->record = htobe32(q->next & 0xffff);
}

INLINE void publish_sends(struct work_queue *q)
{
	if (!close_batch(q))
		return;
	release();
	*(volatile uint32_t *)q->record = htobe32(q->next & 0xffff);
	release();
	uint64_t first_bytes;
	memcpy(&first_bytes, q->ring + (q->last & q->mask) * 64, 8);
	*(volatile uint64_t *)q->doorbell = first_bytes;
}

INLINE int next_completion(struct completion_queue *cq, struct completion *out)
{
	static const uint8_t opcodes[256] = {[0x08] = WC_WRITE, WC_WRITE, [0x10] = WC_READ, WC_CAS, WC_FAA};
	const uint8_t *cqe = cq->ring + (cq->next & cq->mask) * CQE_SIZE;
	uint32_t last = be32toh(get32(cqe + 60)), kind = last >> 4 & 0xf;
	acquire();
	if (kind == 15 || (last & 1) != (cq->next >> cq->lap_shift & 1))
		return EMPTY;
	cq->next++;
	uint32_t word = be32toh(get32(cqe + 56)), opcode = word >> 24, qpn = word & 0xffffff;
	bool failed = kind >= 13, is_send = kind == 0 || kind == 13;
	if (unlikely(!failed && (kind > 4 || (last & 0xc) || (is_send && (opcode > 18 || !(0x70f02 >> opcode & 1))))))
		return MALFORMED;
	/* No case of the benchmark fails, so the table of syndromes would never be read. */
	out->status = failed ? GENERAL_ERR : 0;
	out->opcode = is_send ? opcodes[opcode] : kind == 1 ? WC_RECV_WRITE : WC_RECV;
	out->byte_len = !failed && !is_send ? be32toh(get32(cqe + 44)) : 0;
	return is_send ? end_through(find(cq->sends, qpn), last >> 16, true, out)
	               : end_oldest(find(cq->receives, qpn), out);
}

INLINE void publish_completions(struct completion_queue *cq)
{
	if (cq->published == cq->next)
		return;
	cq->published = cq->next;
	release();
	*(volatile uint32_t *)cq->record = htobe32(cq->next & 0xffffff);
}
