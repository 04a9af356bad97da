/*
 * The kernel's answers to the bnxt_re provider, for a chip of generation P5 with requests of a fixed size. One page
 * serves as the doorbell's and as the one on which the kernel leaves the number of an address handle.
 */
#include "oracle.h"

#include <rdma/bnxt_re-abi.h>
#include <string.h>

enum { CHIP_P5 = 0x1750, SLOT_SIZE = 128, SEARCH_ROW_SIZE = 16, SPARE_SEND_SLOTS = 129 };

static void bnxt_re_context(void *response)
{
	*(struct bnxt_re_uctx_resp *)response = (struct bnxt_re_uctx_resp){
	    .max_qp = 1 << 20,
	    .pg_size = PAGE,
	    .cqe_sz = device->cqe_size,
	    .max_cqd = (1 << 20) - 1,
	    .comp_mask = BNXT_RE_UCNTX_CMASK_HAVE_CCTX | BNXT_RE_UCNTX_CMASK_HAVE_MODE,
	    .chip_id0 = CHIP_P5,
	    .mode = BNXT_QPLIB_WQE_MODE_STATIC,
	};
}

static void bnxt_re_cq(struct queue *cq, const struct ib_uverbs_create_cq *request, void *response)
{
	const struct bnxt_re_cq_req *memory = (const void *)request->driver_data;
	*(struct bnxt_re_cq_resp *)response = (struct bnxt_re_cq_resp){.cqid = cq->number, .phase = 1};
	share(cq, "ring", memory->cq_va, next_power_of_two(request->cqe + 1) * device->cqe_size);
	share(cq, "db", register_at(0), 8);
}

static void bnxt_re_qp(struct queue *qp, const struct ib_uverbs_create_qp *request, void *response)
{
	const struct bnxt_re_qp_req *memory = (const void *)request->driver_data;
	size_t sq_depth = next_power_of_two(request->max_send_wr + SPARE_SEND_SLOTS);
	((struct bnxt_re_qp_resp *)response)->qpid = qp->number;
	qp->handle = memory->qp_handle;
	share(qp, "sq", memory->qpsva, sq_depth * SLOT_SIZE);
	share(qp, "search", memory->qpsva + sq_depth * SLOT_SIZE, sq_depth * SEARCH_ROW_SIZE);
	share(qp, "sq_db", register_at(0), 8);
	share(qp, "rq", memory->qprva, next_power_of_two(request->max_recv_wr + 1) * SLOT_SIZE);
	share(qp, "rq_db", register_at(0), 8);
}

static void bnxt_re_ah(uint32_t number, void *response)
{
	(void)response;
	memcpy(device_registers + BNXT_RE_AVID_OFFT, &number, sizeof(number));
}

const struct device bnxt_re_device = {
    .name = "bnxt_re",
    .provider = "bnxt_re",
    .cqe_size = 32,
    .get_context = bnxt_re_context,
    .create_cq = bnxt_re_cq,
    .create_qp = bnxt_re_qp,
    .create_ah = bnxt_re_ah,
};
