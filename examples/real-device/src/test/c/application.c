/* The libibverbs half of an application whose queues Java adopts. It runs on the oracle's preloaded kernel. */
#include <infiniband/verbs.h>
#include <stddef.h>

static struct ibv_pd *open_domain(void)
{
	static struct ibv_pd *pd;
	if (!pd)
		pd = ibv_alloc_pd(ibv_open_device(ibv_get_device_list(NULL)[0]));
	return pd;
}

struct ibv_cq *make_cq(void)
{
	return ibv_create_cq(open_domain()->context, 63, NULL, NULL, 0);
}

struct ibv_qp *make_qp(struct ibv_cq *cq, long type, long receives, long shared_receives, long signal_all)
{
	struct ibv_srq_init_attr shared = {.attr = {.max_wr = 4, .max_sge = 1}};
	struct ibv_qp_init_attr attr = {
	    .send_cq = cq,
	    .recv_cq = cq,
	    .srq = shared_receives ? ibv_create_srq(open_domain(), &shared) : NULL,
	    .cap = {.max_send_wr = 16, .max_recv_wr = receives, .max_send_sge = 3, .max_recv_sge = 2},
	    .qp_type = type,
	    .sq_sig_all = signal_all,
	};
	struct ibv_qp *qp = ibv_create_qp(open_domain(), &attr);

	for (enum ibv_qp_state state = IBV_QPS_INIT; qp && state <= IBV_QPS_RTS; state++)
		if (ibv_modify_qp(qp, &(struct ibv_qp_attr){.qp_state = state}, IBV_QP_STATE))
			return NULL;
	return qp;
}

long post_write(struct ibv_qp *qp, long id, long flags, long remote_addr, long rkey, long addr, long length, long lkey)
{
	struct ibv_sge sge = {addr, length, lkey};
	struct ibv_send_wr *refused;
	struct ibv_send_wr request = {
	    .wr_id = id,
	    .sg_list = &sge,
	    .num_sge = 1,
	    .opcode = IBV_WR_RDMA_WRITE,
	    .send_flags = flags,
	    .wr.rdma = {remote_addr, rkey},
	};
	return ibv_post_send(qp, &request, &refused);
}

/* Posts `count` signalled writes in one call, each with three buffers, so that a request takes two slots. */
long post_long_writes(struct ibv_qp *qp, long count, long remote_addr)
{
	struct ibv_sge sges[3] = {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}};
	struct ibv_send_wr requests[count], *refused;
	for (long i = 0; i < count; i++)
		requests[i] = (struct ibv_send_wr){
		    .next = i + 1 < count ? &requests[i + 1] : NULL,
		    .sg_list = sges,
		    .num_sge = 3,
		    .opcode = IBV_WR_RDMA_WRITE,
		    .send_flags = IBV_SEND_SIGNALED,
		    .wr.rdma = {remote_addr, 5},
		};
	return ibv_post_send(qp, requests, &refused);
}

long post_recv(struct ibv_qp *qp, long id, long addr, long length, long lkey)
{
	struct ibv_sge sge = {addr, length, lkey};
	struct ibv_recv_wr *refused;
	return ibv_post_recv(qp, &(struct ibv_recv_wr){.wr_id = id, .sg_list = &sge, .num_sge = 1}, &refused);
}

/* A receive of 64 bytes, of which the first 10 go to the end of the buffer. */
long post_split_recv(struct ibv_qp *qp, long id, long addr, long lkey)
{
	struct ibv_sge sges[2] = {{addr + 54, 10, lkey}, {addr, 54, lkey}};
	struct ibv_recv_wr *refused;
	return ibv_post_recv(qp, &(struct ibv_recv_wr){.wr_id = id, .sg_list = sges, .num_sge = 2}, &refused);
}

long post_read(struct ibv_qp *qp, long id, long addr, long length, long lkey)
{
	struct ibv_sge sge = {addr, length, lkey};
	struct ibv_send_wr *refused;
	struct ibv_send_wr request = {
	    .wr_id = id, .sg_list = &sge, .num_sge = 1, .opcode = IBV_WR_RDMA_READ, .send_flags = IBV_SEND_SIGNALED};
	return ibv_post_send(qp, &request, &refused);
}

/* The id of the next successful completion, or -1. */
long poll_id(struct ibv_cq *cq)
{
	struct ibv_wc wc;
	return ibv_poll_cq(cq, 1, &wc) == 1 && wc.status == IBV_WC_SUCCESS ? (long)wc.wr_id : -1;
}

long arm(struct ibv_cq *cq)
{
	return ibv_req_notify_cq(cq, 0);
}
