/*
 * The calls of ibv_wr_*. They give a request in parts, where generated code takes it whole, so each is appended when
 * the next one starts. A batch is all or nothing.
 */
#include "preload.h"

static struct builder *builder_of(struct ibv_qp_ex *verbs)
{
	return &((struct qp *)state_of(verbs))->builder;
}

static void refuse(struct builder *builder, int status)
{
	if (!builder->status)
		builder->status = status;
}

static void append_pending(struct qp *qp)
{
	if (qp->builder.is_pending && !qp->builder.status) {
		count(BUILT, 1);
		qp->builder.status = -append_send(qp, &qp->builder.wr);
	}
	qp->builder.is_pending = false;
}

static struct ibv_send_wr *begin(struct ibv_qp_ex *verbs, enum ibv_wr_opcode opcode)
{
	struct qp *qp = state_of(verbs);
	append_pending(qp);
	qp->builder.is_pending = true;
	qp->builder.wr = (struct ibv_send_wr){.wr_id = verbs->wr_id,
	                                      .sg_list = qp->builder.sges,
	                                      .opcode = opcode,
	                                      .send_flags = verbs->wr_flags & ~(unsigned int)IBV_SEND_INLINE};
	return &qp->builder.wr;
}

static struct ibv_send_wr *begin_rdma(struct ibv_qp_ex *verbs, enum ibv_wr_opcode opcode, uint32_t rkey, uint64_t addr)
{
	struct ibv_send_wr *wr = begin(verbs, opcode);
	wr->wr.rdma.rkey = rkey;
	wr->wr.rdma.remote_addr = addr;
	return wr;
}

static struct ibv_send_wr *begin_atomic(struct ibv_qp_ex *verbs, enum ibv_wr_opcode opcode, uint32_t rkey,
                                        uint64_t addr, uint64_t compare_add)
{
	struct ibv_send_wr *wr = begin(verbs, opcode);
	wr->wr.atomic.rkey = rkey;
	wr->wr.atomic.remote_addr = addr;
	wr->wr.atomic.compare_add = compare_add;
	return wr;
}

static void wr_send(struct ibv_qp_ex *verbs)
{
	begin(verbs, IBV_WR_SEND);
}

static void wr_send_imm(struct ibv_qp_ex *verbs, __be32 imm)
{
	begin(verbs, IBV_WR_SEND_WITH_IMM)->imm_data = imm;
}

static void wr_send_inv(struct ibv_qp_ex *verbs, uint32_t rkey)
{
	begin(verbs, IBV_WR_SEND_WITH_INV)->invalidate_rkey = rkey;
}

static void wr_local_inv(struct ibv_qp_ex *verbs, uint32_t rkey)
{
	begin(verbs, IBV_WR_LOCAL_INV)->invalidate_rkey = rkey;
}

static void wr_rdma_write(struct ibv_qp_ex *verbs, uint32_t rkey, uint64_t addr)
{
	begin_rdma(verbs, IBV_WR_RDMA_WRITE, rkey, addr);
}

static void wr_rdma_write_imm(struct ibv_qp_ex *verbs, uint32_t rkey, uint64_t addr, __be32 imm)
{
	begin_rdma(verbs, IBV_WR_RDMA_WRITE_WITH_IMM, rkey, addr)->imm_data = imm;
}

static void wr_rdma_read(struct ibv_qp_ex *verbs, uint32_t rkey, uint64_t addr)
{
	begin_rdma(verbs, IBV_WR_RDMA_READ, rkey, addr);
}

static void wr_atomic_cmp_swp(struct ibv_qp_ex *verbs, uint32_t rkey, uint64_t addr, uint64_t compare, uint64_t swap)
{
	begin_atomic(verbs, IBV_WR_ATOMIC_CMP_AND_SWP, rkey, addr, compare)->wr.atomic.swap = swap;
}

static void wr_atomic_fetch_add(struct ibv_qp_ex *verbs, uint32_t rkey, uint64_t addr, uint64_t add)
{
	begin_atomic(verbs, IBV_WR_ATOMIC_FETCH_AND_ADD, rkey, addr, add);
}

static void wr_bind_mw(struct ibv_qp_ex *verbs, struct ibv_mw *window, uint32_t rkey, const struct ibv_mw_bind_info *to)
{
	struct ibv_send_wr *wr = begin(verbs, IBV_WR_BIND_MW);
	wr->bind_mw.mw = window;
	wr->bind_mw.rkey = rkey;
	wr->bind_mw.bind_info = *to;
}

/* The description has no such kind. */
static void wr_atomic_write(struct ibv_qp_ex *verbs, uint32_t rkey, uint64_t addr, const void *value)
{
	(void)rkey, (void)addr, (void)value;
	refuse(builder_of(verbs), EOPNOTSUPP);
}

static void wr_set_ud_addr(struct ibv_qp_ex *verbs, struct ibv_ah *ah, uint32_t qpn, uint32_t qkey)
{
	struct ibv_send_wr *wr = &builder_of(verbs)->wr;
	wr->wr.ud.ah = ah;
	wr->wr.ud.remote_qpn = qpn;
	wr->wr.ud.remote_qkey = qkey;
}

static void wr_set_sge_list(struct ibv_qp_ex *verbs, size_t number, const struct ibv_sge *sges)
{
	struct builder *builder = builder_of(verbs);
	if (number > MOST_SGES) {
		refuse(builder, EINVAL);
		return;
	}
	for (size_t i = 0; i < number; i++)
		builder->sges[i] = sges[i];
	builder->wr.num_sge = (int)number;
}

static void wr_set_sge(struct ibv_qp_ex *verbs, uint32_t lkey, uint64_t addr, uint32_t length)
{
	wr_set_sge_list(verbs, 1, &(struct ibv_sge){addr, length, lkey});
}

/* The caller may reuse its bytes at once. */
static void wr_set_inline_data_list(struct ibv_qp_ex *verbs, size_t number, const struct ibv_data_buf *pieces)
{
	struct builder *builder = builder_of(verbs);
	size_t length = 0;
	for (size_t i = 0; i < number; length += pieces[i++].length) {
		if (pieces[i].length > MOST_INLINE_BYTES - length) {
			refuse(builder, EINVAL);
			return;
		}
		memcpy(builder->bytes + length, pieces[i].addr, pieces[i].length);
	}
	builder->wr.send_flags |= IBV_SEND_INLINE;
	wr_set_sge(verbs, 0, (uintptr_t)builder->bytes, (uint32_t)length);
}

static void wr_set_inline_data(struct ibv_qp_ex *verbs, void *bytes, size_t length)
{
	wr_set_inline_data_list(verbs, 1, &(struct ibv_data_buf){bytes, length});
}

static void wr_start(struct ibv_qp_ex *verbs)
{
	struct qp *qp = state_of(verbs);
	pthread_mutex_lock(&qp->send_lock);
	qp->builder.is_pending = false;
	qp->builder.status = 0;
}

static void wr_abort(struct ibv_qp_ex *verbs)
{
	struct qp *qp = state_of(verbs);
	gen_rxe_send_queue_abort(&qp->sends);
	pthread_mutex_unlock(&qp->send_lock);
}

static int wr_complete(struct ibv_qp_ex *verbs)
{
	struct qp *qp = state_of(verbs);
	append_pending(qp);
	int status = qp->builder.status;
	if (status)
		gen_rxe_send_queue_abort(&qp->sends);
	else
		status = -gen_rxe_send_queue_publish(&qp->sends);
	pthread_mutex_unlock(&qp->send_lock);
	return status;
}

void replace_builder(struct ibv_qp_ex *qp)
{
	qp->wr_start = wr_start;
	qp->wr_complete = wr_complete;
	qp->wr_abort = wr_abort;
	qp->wr_send = wr_send;
	qp->wr_send_imm = wr_send_imm;
	qp->wr_send_inv = wr_send_inv;
	qp->wr_local_inv = wr_local_inv;
	qp->wr_rdma_write = wr_rdma_write;
	qp->wr_rdma_write_imm = wr_rdma_write_imm;
	qp->wr_rdma_read = wr_rdma_read;
	qp->wr_atomic_cmp_swp = wr_atomic_cmp_swp;
	qp->wr_atomic_fetch_add = wr_atomic_fetch_add;
	qp->wr_atomic_write = wr_atomic_write;
	qp->wr_bind_mw = wr_bind_mw;
	qp->wr_set_ud_addr = wr_set_ud_addr;
	qp->wr_set_sge = wr_set_sge;
	qp->wr_set_sge_list = wr_set_sge_list;
	qp->wr_set_inline_data = wr_set_inline_data;
	qp->wr_set_inline_data_list = wr_set_inline_data_list;
}
