/* Posts and polls through the adapters, with the structs of libibverbs or of the kernel. */
#include "verbs.h"

#include "session.h"

/* The numbers that a reply has for these, which are those of libibverbs. */
enum { OPCODE_REG_MR = 127, FLAG_GRH = 1, FLAG_WITH_IMM = 2, FLAG_WITH_INV = 8 };
enum { POLLED_AT_ONCE = 16 };

#define IS_ATOMIC(opcode)                                                                                              \
	((opcode) == VERBS_CONSTANT(WR_ATOMIC_CMP_AND_SWP) || (opcode) == VERBS_CONSTANT(WR_ATOMIC_FETCH_AND_ADD))

struct operands {
	uint64_t remote_addr, compare_add, swap;
	uint32_t rkey;
	const struct replay_destination *to;
};

/* An address handle is opaque to the adapters, so the device's bytes stand in for it. */
const void *replay_handle_of(verbs_ah *ah)
{
	return ah;
}

static verbs_ah *ah_of(const struct replay_destination *to)
{
	return (verbs_ah *)(uintptr_t)to->handle;
}

#ifdef __KERNEL__

union send_request {
	struct ib_send_wr wr;
	struct ib_rdma_wr rdma;
	struct ib_atomic_wr atomic;
	struct ib_ud_wr ud;
};

static void set_operands(union send_request *request, const struct operands *given)
{
	if (given->to) {
		request->ud.ah = ah_of(given->to);
		request->ud.remote_qpn = given->to->qpn;
		request->ud.remote_qkey = given->to->qkey;
	} else if (IS_ATOMIC(request->wr.opcode)) {
		request->atomic.remote_addr = given->remote_addr;
		request->atomic.compare_add = given->compare_add;
		request->atomic.swap = given->swap;
		request->atomic.rkey = given->rkey;
	} else {
		request->rdma.remote_addr = given->remote_addr;
		request->rdma.rkey = given->rkey;
	}
}

struct ib_qp *replay_qp_of(void *owner, u32 qp_num)
{
	struct ib_qp *qp = allocate(((struct replay_queue *)owner)->replay, 1, sizeof(*qp));

	qp->qp_num = qp_num;
	return qp;
}

#define EX(x) ((x).ex)
#define QP_NUM(wc) ((wc)->qp->qp_num)
#define INVALIDATED_RKEY(wc) ((wc)->ex.invalidate_rkey)
#define WC_WITH_INV IB_WC_WITH_INVALIDATE
#define WC_REG_MR IB_WC_REG_MR
#define NEGATIVE(status) (status)
#else

union send_request {
	struct ibv_send_wr wr;
};

static void set_operands(union send_request *request, const struct operands *given)
{
	struct ibv_send_wr *wr = &request->wr;

	if (given->to) {
		wr->wr.ud.ah = ah_of(given->to);
		wr->wr.ud.remote_qpn = given->to->qpn;
		wr->wr.ud.remote_qkey = given->to->qkey;
	} else if (IS_ATOMIC(wr->opcode)) {
		wr->wr.atomic.remote_addr = given->remote_addr;
		wr->wr.atomic.compare_add = given->compare_add;
		wr->wr.atomic.swap = given->swap;
		wr->wr.atomic.rkey = given->rkey;
	} else {
		wr->wr.rdma.remote_addr = given->remote_addr;
		wr->wr.rdma.rkey = given->rkey;
	}
}

#define EX(x) (x)
#define QP_NUM(wc) ((wc)->qp_num)
#define INVALIDATED_RKEY(wc) ((wc)->invalidated_rkey)
#define WC_WITH_INV IBV_WC_WITH_INV
#define WC_REG_MR OPCODE_REG_MR
#define NEGATIVE(status) (-(status))
#endif

static verbs_sge *take_sg_list(struct replay *r, int *count)
{
	struct replay_argument given = take_argument(r);
	const struct replay_sge *sges = given.items;
	verbs_sge *list = allocate(r, given.number, sizeof(*list));

	*count = (int)given.number;
	for (int i = 0; i < *count; i++)
		list[i] = (verbs_sge){sges[i].addr, sges[i].length, sges[i].lkey};
	return list;
}

static void take_send(struct replay *r, union send_request *request, bool is_last)
{
	verbs_send_wr *wr = &request->wr;
	struct operands operands;
	const unsigned char *imm;
	size_t size;

	wr->next = is_last ? NULL : &request[1].wr;
	wr->wr_id = take_number(r);
	wr->sg_list = take_sg_list(r, &wr->num_sge);
	wr->opcode = (enum VERBS(wr_opcode))take_number(r);
	wr->send_flags = (__typeof__(wr->send_flags))take_number(r);
	EX(*wr).invalidate_rkey = (uint32_t)take_number(r);
	imm = take_bytes(r, &size);
	memcpy(&EX(*wr).imm_data, imm, size);
	operands.remote_addr = take_number(r);
	operands.rkey = (uint32_t)take_number(r);
	operands.compare_add = take_number(r);
	operands.swap = take_number(r);
	operands.to = take_argument(r).items;
	set_operands(request, &operands);
}

static void take_receive(struct replay *r, verbs_recv_wr *wr, bool is_last)
{
	wr->next = is_last ? NULL : wr + 1;
	wr->wr_id = take_number(r);
	wr->sg_list = take_sg_list(r, &wr->num_sge);
}

void post_through_verbs(struct replay *r, struct replay_queue *q, bool is_send)
{
	size_t count = take_number(r), size = is_send ? sizeof(union send_request) : sizeof(verbs_recv_wr);
	char *requests = allocate(r, count, size);
	const void *bad_wr = NULL;
	int status;

	for (size_t i = 0; i < count; i++) {
		if (is_send)
			take_send(r, (void *)(requests + i * size), i + 1 == count);
		else
			take_receive(r, (void *)(requests + i * size), i + 1 == count);
	}
	status = q->type->post(q->generated, count ? requests : NULL, &bad_wr, is_send && take_number(r));
	put_number(r, status ? (size_t)((const char *)bad_wr - requests) / size : count);
	put_status(r, NEGATIVE(status));
}

/* In the order of Completions.java. */
static void put_completion(struct replay *r, const verbs_wc *wc)
{
	const unsigned char *imm = (const void *)&EX(*wc).imm_data;
	bool has_imm = wc->wc_flags & VERBS_CONSTANT(WC_WITH_IMM), has_inv = wc->wc_flags & WC_WITH_INV;

	put_number(r, true);
	put_number(r, wc->wr_id);
	put_number(r, QP_NUM(wc));
	put_number(r, wc->status);
	put_number(r, wc->vendor_err);
	if (wc->status)
		return;
	put_number(r, (int)wc->opcode == WC_REG_MR ? OPCODE_REG_MR : wc->opcode);
	put_number(r, wc->byte_len);
	put_number(r, (wc->wc_flags & VERBS_CONSTANT(WC_GRH) ? FLAG_GRH : 0u) | (has_imm ? FLAG_WITH_IMM : 0u) |
	                  (has_inv ? FLAG_WITH_INV : 0u));
	put_number(r, has_imm ? (uint32_t)imm[0] << 24 | (uint32_t)(imm[1] << 16 | imm[2] << 8 | imm[3]) : 0);
	put_number(r, has_inv ? INVALIDATED_RKEY(wc) : 0);
	put_number(r, wc->src_qp);
	put_number(r, wc->sl);
	put_number(r, wc->slid);
}

void poll_through_verbs(struct replay *r, struct replay_queue *q)
{
	uint64_t left = take_number(r);
	int found;

	/* An adapter that meets a malformed entry after good ones gives those first. */
	do {
		size_t count = left < POLLED_AT_ONCE ? left : POLLED_AT_ONCE;
		verbs_wc *wcs = memset(allocate(r, count, sizeof(*wcs)), 0xa5, count * sizeof(*wcs));

		found = q->type->poll(q->generated, (int)count, wcs);
		for (int i = 0; i < found; i++, left--)
			put_completion(r, &wcs[i]);
	} while (found > 0 && left);
	put_number(r, false);
	put_text(r, found < 0 ? q->type->malformed(q->generated) : NULL);
}
