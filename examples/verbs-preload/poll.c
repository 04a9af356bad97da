/* ibv_poll_cq, ibv_req_notify_cq, and the lazy poll of an extended CQ. */
#include <endian.h>

#include "preload.h"

static int poll_cq(struct ibv_cq *verbs, int most, struct ibv_wc *wc)
{
	struct cq *cq = state_of(verbs);
	pthread_mutex_lock(&cq->lock);
	int found = gen_rxe_completion_queue_poll_cq(&cq->completions, most, wc);
	pthread_mutex_unlock(&cq->lock);
	count(COMPLETIONS, found > 0 ? (uint64_t)found : 0);
	return found;
}

static int req_notify_cq(struct ibv_cq *verbs, int solicited_only)
{
	struct cq *cq = state_of(verbs);
	count(ARMS, 1);
	pthread_mutex_lock(&cq->lock);
	int status = gen_rxe_completion_queue_arm(&cq->completions, solicited_only);
	pthread_mutex_unlock(&cq->lock);
	return -status;
}

void replace_polls(struct ibv_context_ops *ops)
{
	ops->poll_cq = poll_cq;
	ops->req_notify_cq = req_notify_cq;
}

static struct gen_rxe_completion_queue *completions_of(struct ibv_cq_ex *verbs)
{
	return &((struct cq *)state_of(verbs))->completions;
}

static int next_poll(struct ibv_cq_ex *verbs)
{
	struct gen_rxe_completion_queue *completions = completions_of(verbs);
	int found = gen_rxe_completion_queue_next(completions);
	if (found <= 0)
		return found ? -found : ENOENT;
	count(LAZY_COMPLETIONS, 1);
	verbs->wr_id = gen_rxe_completion_queue_wr_id(completions);
	verbs->status = (enum ibv_wc_status)gen_rxe_completion_queue_status(completions);
	return 0;
}

static void end_poll(struct ibv_cq_ex *verbs)
{
	struct cq *cq = state_of(verbs);
	gen_rxe_completion_queue_publish(&cq->completions);
	pthread_mutex_unlock(&cq->lock);
}

/* The caller does not end a poll that failed to start. */
static int start_poll(struct ibv_cq_ex *verbs, struct ibv_poll_cq_attr *options)
{
	if (options->comp_mask)
		return EINVAL;
	pthread_mutex_lock(&((struct cq *)state_of(verbs))->lock);
	int status = next_poll(verbs);
	if (status)
		end_poll(verbs);
	return status;
}

#define READER(type, member)                                                                                           \
	static type read_##member(struct ibv_cq_ex *verbs)                                                             \
	{                                                                                                              \
		return (type)gen_rxe_completion_queue_##member(completions_of(verbs));                                 \
	}

READER(enum ibv_wc_opcode, opcode)
READER(uint32_t, vendor_err)
READER(uint32_t, byte_len)
READER(uint32_t, qp_num)
READER(uint32_t, src_qp)
READER(unsigned int, flags)
READER(uint32_t, slid)
READER(uint8_t, sl)
READER(uint32_t, imm)
READER(uint32_t, invalidated_rkey)

static __be32 read_imm_data(struct ibv_cq_ex *verbs)
{
	return read_flags(verbs) & IBV_WC_WITH_INV ? read_invalidated_rkey(verbs) : htobe32(read_imm(verbs));
}

/* Ethernet has none. */
static uint8_t read_dlid_path_bits(struct ibv_cq_ex *verbs)
{
	(void)verbs;
	return 0;
}

void replace_lazy_poll(struct ibv_cq_ex *cq)
{
	cq->start_poll = start_poll;
	cq->next_poll = next_poll;
	cq->end_poll = end_poll;
	cq->read_opcode = read_opcode;
	cq->read_vendor_err = read_vendor_err;
	cq->read_byte_len = read_byte_len;
	cq->read_imm_data = read_imm_data;
	cq->read_qp_num = read_qp_num;
	cq->read_src_qp = read_src_qp;
	cq->read_wc_flags = read_flags;
	cq->read_slid = read_slid;
	cq->read_sl = read_sl;
	cq->read_dlid_path_bits = read_dlid_path_bits;
}
