/* The kernel's answers to the irdma provider, for a RoCE card of the second generation without push mode. */
#include "oracle.h"

#include <rdma/irdma-abi.h>

enum { SLOT_SIZE = 32, CQ_DOORBELL = 0x40, CQ_RECORD_SIZE = 40 };
enum { WRITES_WITH_IMM = 1, SENDS_WITH_IMM = 2, ROCE = 4 };

/* The header's structure may be longer than the provider's, so it is not stored whole. */
static void irdma_context(void *response)
{
	struct irdma_alloc_ucontext_resp *card = response;
	card->kernel_ver = IRDMA_ABI_VER;
	card->max_hw_wq_frags = 13;
	card->max_hw_read_sges = 13;
	card->max_hw_inline = 101;
	card->max_hw_rq_quanta = 1 << 15;
	card->max_hw_wq_quanta = 1 << 15;
	card->min_hw_cq_size = 1;
	card->max_hw_cq_size = (1 << 20) - 1;
	card->max_hw_sq_chunk = 8;
	card->hw_rev = 2;
}

static void irdma_cq(struct queue *cq, const struct ib_uverbs_create_cq *request, void *response)
{
	const struct irdma_create_cq_req *memory = (const void *)request->driver_data;
	*(struct irdma_create_cq_resp *)response = (struct irdma_create_cq_resp){cq->number, request->cqe};
	share(cq, "ring", memory->user_cq_buf, request->cqe * SLOT_SIZE);
	share(cq, "shadow", memory->user_shadow_area, CQ_RECORD_SIZE);
	share(cq, "db", register_at(CQ_DOORBELL), 4);
}

/* The room that the provider gives each request: the slots that the longest needs, up to a power of two. */
static size_t request_size(uint32_t fragments, uint32_t inline_bytes)
{
	uint32_t for_fragments = fragments / 2 + 1, for_bytes = (inline_bytes + 22) / 31 + 1;
	return SLOT_SIZE * next_power_of_two(for_fragments > for_bytes ? for_fragments : for_bytes);
}

static void irdma_qp(struct queue *qp, const struct ib_uverbs_create_qp *request, void *response)
{
	const struct irdma_create_qp_req *memory = (const void *)request->driver_data;
	size_t sq_size = request->max_send_wr * request_size(request->max_send_sge + 1, request->max_inline_data);
	size_t rq_size = request->max_recv_wr * request_size(request->max_recv_sge, 0);
	*(struct irdma_create_qp_resp *)response = (struct irdma_create_qp_resp){
	    .qp_id = qp->number,
	    .actual_sq_size = request->max_send_wr,
	    .actual_rq_size = request->max_recv_wr,
	    .qp_caps = WRITES_WITH_IMM | SENDS_WITH_IMM | ROCE,
	};
	qp->handle = memory->user_compl_ctx;
	share(qp, "sq", memory->user_wqe_bufs, sq_size);
	share(qp, "sq_db", register_at(0), 4);
	share(qp, "rq", memory->user_wqe_bufs + whole_pages(sq_size), rq_size);
}

static void irdma_ah(uint32_t number, void *response)
{
	((struct irdma_create_ah_resp *)response)->ah_id = number;
}

const struct device irdma_device = {
    .name = "irdma",
    .provider = "irdma",
    .cqe_size = SLOT_SIZE,
    .get_context = irdma_context,
    .create_cq = irdma_cq,
    .create_qp = irdma_qp,
    .create_ah = irdma_ah,
    .doubles_cq = true,
};
