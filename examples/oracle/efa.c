/* The kernel's answers to the efa provider, which maps its rings from the device node as it does its doorbells. */
#include "oracle.h"

#include <rdma/efa-abi.h>

enum { SUB_CQS = 2, SQ_DOORBELL = 0, RQ_DOORBELL = 4, CQ_DOORBELL = 8 };

/* Gives the offset at which the provider is to map a new region. The first page has the doorbells. */
static uint64_t share_new(struct queue *queue, const char *name, size_t size)
{
	static size_t used = PAGE;
	size_t offset = used;
	used += whole_pages(size);
	if (used > DEVICE_MEMORY_SIZE)
		die("the rings of efa may have %d bytes in all", DEVICE_MEMORY_SIZE - PAGE);
	share(queue, name, register_at(offset), size);
	return offset;
}

static void efa_context(void *response)
{
	*(struct efa_ibv_alloc_ucontext_resp *)response = (struct efa_ibv_alloc_ucontext_resp){
	    .cmds_supp_udata_mask = EFA_USER_CMDS_SUPP_UDATA_QUERY_DEVICE | EFA_USER_CMDS_SUPP_UDATA_CREATE_AH,
	    .sub_cqs_per_cq = SUB_CQS,
	    .inline_buf_size = 32,
	    .max_llq_size = 1 << 21,
	    .min_sq_wr = 4,
	};
}

static void efa_query(struct ib_uverbs_query_device_resp *common, void *response)
{
	common->max_qp = 1 << 16;
	common->max_sge_rd = 1;
	*(struct efa_ibv_ex_query_device_resp *)response = (struct efa_ibv_ex_query_device_resp){
	    .max_sq_wr = 1 << 15,
	    .max_rq_wr = 1 << 15,
	    .max_sq_sge = 2,
	    .max_rq_sge = 3,
	    .max_rdma_size = 1 << 30,
	    .device_caps = EFA_QUERY_DEVICE_CAPS_RDMA_READ,
	};
}

static void efa_cq(struct queue *cq, const struct ib_uverbs_create_cq *request, void *response)
{
	size_t size = SUB_CQS * request->cqe * device->cqe_size;
	*(struct efa_ibv_create_cq_resp *)response = (struct efa_ibv_create_cq_resp){
	    .comp_mask = EFA_CREATE_CQ_RESP_DB_OFF,
	    .q_mmap_key = share_new(cq, "ring", size),
	    .q_mmap_size = size,
	    .cq_idx = cq->number,
	    .db_off = CQ_DOORBELL,
	};
	share(cq, "db", register_at(CQ_DOORBELL), 4);
}

/* efa.py chooses the same sub-queues. */
static void efa_qp(struct queue *qp, const struct ib_uverbs_create_qp *request, void *response)
{
	const struct efa_ibv_create_qp *sizes = (const void *)request->driver_data;
	struct efa_ibv_create_qp_resp *granted = response;
	granted->llq_desc_mmap_key = share_new(qp, "sq", sizes->sq_ring_size);
	granted->sq_db_offset = SQ_DOORBELL;
	granted->send_sub_cq_idx = qp->number % SUB_CQS;
	share(qp, "sq_db", register_at(SQ_DOORBELL), 4);
	granted->rq_mmap_key = share_new(qp, "rq", sizes->rq_ring_size);
	granted->rq_mmap_size = sizes->rq_ring_size;
	granted->rq_db_offset = RQ_DOORBELL;
	granted->recv_sub_cq_idx = qp->number / SUB_CQS % SUB_CQS;
	share(qp, "rq_db", register_at(RQ_DOORBELL), 4);
}

static void efa_ah(uint32_t number, void *response)
{
	((struct efa_ibv_create_ah_resp *)response)->efa_address_handle = number;
}

const struct device efa_device = {
    .name = "efa",
    .provider = "efa",
    .cqe_size = 16,
    .extended = true,
    .get_context = efa_context,
    .create_cq = efa_cq,
    .create_qp = efa_qp,
    .query_device = efa_query,
    .create_ah = efa_ah,
    .counts_whole_cq = true,
};
