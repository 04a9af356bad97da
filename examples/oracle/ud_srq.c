/* Times a datagram send and a shared receive. README.md states the work; keep the two in step. */
#include "timing.h"

#include <string.h>

enum { DATAGRAM, SHARED_RECEIVE };
enum { FIRST_PEER = 0x100, QKEY = 0x11111111 };

static struct queue srq = {.number = 5}, served_qp = {.number = 18};
static struct ibv_ah *address;
static uint16_t sq_index, next_linked_slot;
static struct ibv_sge sge = {.length = LENGTH, .lkey = LKEY};
static struct ibv_send_wr datagram = {
    .sg_list = &sge, .num_sge = 1, .opcode = IBV_WR_SEND, .send_flags = IBV_SEND_SIGNALED, .wr.ud.remote_qkey = QKEY};
static struct ibv_recv_wr receive = {.sg_list = &sge, .num_sge = 1};

/* Timed: REQUESTS requests each. */

static void list_datagram(int batch)
{
	struct ibv_send_wr *bad;
	for (uint64_t i = 0; i < REQUESTS; i += batch) {
		datagram.wr_id = i;
		datagram.wr.ud.remote_qpn = FIRST_PEER + i;
		sge.addr = LOCAL + i * LENGTH;
		require(ibv_post_send(qp.qp, &datagram, &bad) == 0, "ibv_post_send");
	}
}

static void builder_datagram(int batch)
{
	for (uint64_t i = 0; i < REQUESTS; i += batch) {
		ibv_wr_start(qp.qp_ex);
		qp.qp_ex->wr_id = i;
		ibv_wr_send(qp.qp_ex);
		ibv_wr_set_ud_addr(qp.qp_ex, address, FIRST_PEER + i, QKEY);
		ibv_wr_set_sge(qp.qp_ex, LKEY, LOCAL + i * LENGTH, LENGTH);
		require(ibv_wr_complete(qp.qp_ex) == 0, "ibv_wr_complete");
	}
}

static void shared_receive(int batch)
{
	struct ibv_recv_wr *bad;
	for (uint64_t i = 0; i < REQUESTS; i += batch) {
		receive.wr_id = i;
		sge.addr = LOCAL + i * LENGTH;
		require(ibv_post_srq_recv(srq.srq, &receive, &bad) == 0, "ibv_post_srq_recv");
	}
}

/* Untimed: the card's part. */

static bool is_mlx5(void)
{
	return strcmp(device->provider, "mlx5") == 0;
}

/* One CQE, for the last request, frees them all. On mlx5 the address makes a datagram take two slots. */
static void reclaim_datagrams(void)
{
	uint16_t slots = is_mlx5() ? 2 : 1;
	struct ibv_wc wc;
	sq_index += REQUESTS * slots;
	complete(false, sq_index - slots);
	require(ibv_poll_cq(cq.cq, 1, &wc) == 1 && wc.wr_id == REQUESTS - 1, "reclaiming the send queue");
}

/* The slot of a round's receive `i`: mlx5 follows the links, and hns reads its index ring, of which a round is a lap.
 */
static uint16_t take_slot(int i)
{
	if (!is_mlx5())
		return le32toh(((const uint32_t *)find_region(&srq, "srq_index")->base)[i]);
	uint16_t slot = next_linked_slot;
	const uint8_t *header = find_region(&srq, "srq")->base + slot * 32;
	next_linked_slot = header[2] << 8 | header[3];
	return slot;
}

static void reclaim_receives(void)
{
	for (int i = 0; i < REQUESTS; i++)
		write_completion(&(struct completion){
		    .qpn = served_qp.number, .qp_order = 1, .length = LENGTH, .index = take_slot(i), .receive = true});
	for (uint64_t i = 0; i < REQUESTS; i++) {
		struct ibv_wc wc;
		require(ibv_poll_cq(cq.cq, 1, &wc) == 1 && wc.wr_id == i, "reclaiming the shared queue");
	}
}

static void prepare(const struct bench_case *c)
{
	(void)c;
	datagram.wr.ud.ah = address;
	if (qp.qp_ex)
		qp.qp_ex->wr_flags = IBV_SEND_SIGNALED;
}

static double time_round(const struct bench_case *c)
{
	double start = cpu_ns();
	c->timed(c->batch);
	double elapsed = cpu_ns() - start;
	(c->work == DATAGRAM ? reclaim_datagrams : reclaim_receives)();
	return elapsed;
}

void bench_ud_srq(int samples, double seconds)
{
	static const struct bench_case cases[] = {
	    {"ud_send_1", "ibv_post_send", list_datagram, 1, DATAGRAM},
	    {"srq_recv_1", "ibv_post_srq_recv", shared_receive, 1, SHARED_RECEIVE},
	    /* Only where the QP has these calls. */
	    {"ud_send_1", "ibv_wr", builder_datagram, 1, DATAGRAM},
	};
	struct qp_choices choices = {.send_cq = &cq, .recv_cq = &cq, .limits = {REQUESTS, REQUESTS, 1, 1, 0}};
	struct qp_choices datagrams = choices, served = choices;
	datagrams.datagram = true;
	served.srq = &srq;

	create_cq(&cq, CQ_DEPTH, device->cqe_size);
	create_srq(&srq, &(struct ibv_srq_attr){.max_wr = REQUESTS, .max_sge = 1});
	create_qp(&qp, &datagrams);
	create_qp(&served_qp, &served);
	address = create_address(&(struct ibv_ah_attr){.is_global = true, .grh.flow_label = 1}, (uint8_t[6]){2});
	time_cases(cases, qp.qp_ex ? 3 : 2, prepare, time_round, samples, seconds);
}
