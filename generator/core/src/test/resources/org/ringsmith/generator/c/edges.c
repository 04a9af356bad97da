/* What only C can get wrong. It prints each check that fails. */
#include <endian.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

static char events[256];
static uint32_t record, doorbell;

/* Notes a barrier, and what the record and the register hold by then. */
static void note(char barrier)
{
	sprintf(events + strlen(events), "%c%u%u ", barrier, be32toh(record), be32toh(doorbell));
}

#define RINGSMITH_TO_DEVICE() note('T')
#define RINGSMITH_BEFORE_REGISTER() note('R')
#define RINGSMITH_FROM_DEVICE() note('F')
#define RINGSMITH_AFTER_READING() note('A')
#define RINGSMITH_WRITE32(at, value) ((void)(at), doorbell = htole32(value), note('W'))
#define RINGSMITH_MAX_FILTERED 4

#include "edge.h"
#include "edge-verbs.h"

#define CHECK(condition) (void)((condition) || printf("%d: %s\n", __LINE__, #condition))

static struct edge_done cqs[2];
static struct edge_sq sqs[2];
static _Alignas(8) struct edge_cqe cqes[2][8];
static _Alignas(8) struct edge_header slots[2][4][4];
static uint64_t states[4][16];
static uint32_t polled;
static int look_ups;

/* The QPs 16 and 32 share a place in the cache. */
static struct edge_sq *find(void *owner, uint32_t qpn)
{
	look_ups++;
	return qpn == 16 || qpn == 32 ? (struct edge_sq *)owner + (qpn == 32) : NULL;
}

static struct edge_qp_settings qp(uint32_t qpn)
{
	struct edge_qp_settings s = edge_qp_settings_defaults();

	s.qpn = qpn;
	return s;
}

static struct edge_sq_resources resources(int i)
{
	return (struct edge_sq_resources){ .sq = slots[i], .head = &record, .db = &doorbell, .state = states[i] };
}

/* Each QP has a completion queue of its own. */
static void open_queues(void)
{
	memset(cqes, 0, sizeof(cqes));
	record = doorbell = 0;
	events[0] = 0;
	for (int i = 0; i < 2; i++) {
		struct edge_cq_settings cq = { .cqn = 1 };
		struct edge_done_resources has = { .ring = cqes[i], .polled = &polled, .state = states[2 + i], .find_sq = find, .owner = sqs };
		struct edge_qp_settings s = qp(i == 0 ? 16 : 32);
		struct edge_sq_resources r = resources(i);

		CHECK(edge_done_init(&cqs[i], &cq, &has) == 0 && edge_sq_init(&sqs[i], &s, &r, &cqs[i]) == 0);
	}
}

static void complete(int at, struct edge_cqe_fields fields)
{
	fields.owner = true;
	CHECK(edge_cqe_encode_fields(&cqes[0][at], &fields));
}

static void settings(void)
{
	struct edge_qp_settings s = edge_qp_settings_defaults();
	struct edge_sq_resources r = resources(0);
	struct edge_sq_sizes sizes;

	CHECK(strcmp(edge_qp_settings_check(&s), "qpn is not set") == 0);
	s.qpn = 1ull << 32;
	CHECK(strcmp(edge_qp_settings_check(&s), "qpn must be in 0..16777215") == 0);
	s = qp(1), s.depth = 6;
	CHECK(strstr(edge_qp_settings_check(&s), "power of two") && edge_sq_get_sizes(&s, &sizes) == -EINVAL);
	s = qp(1), s.most = 5;
	CHECK(strstr(edge_qp_settings_check(&s), "most <= depth") && edge_sq_init(sqs, &s, &r, cqs) == -EINVAL);
	s = qp(1);
	CHECK(!edge_qp_settings_check(&s) && s.most == 2);
	CHECK(edge_sq_get_sizes(&s, &sizes) == 0 && sizes.sq == 256 && sizes.db == 4 && sizes.state == 32);
	CHECK(edge_sq_init(sqs, &s, &r, NULL) == -EINVAL);
	r.state = NULL;
	CHECK(edge_sq_init(sqs, &s, &r, cqs) == -EINVAL);
	r = resources(0), r.sq = (char *)r.sq + 4;
	CHECK(edge_sq_init(sqs, &s, &r, cqs) == -EINVAL);
}

static int failing_call(void *owner, const void *message, size_t size)
{
	memcpy(owner, message, size);
	return -EBUSY;
}

static void arguments(void)
{
	struct ringsmith_sge sges[6] = { { 1, 1, 1 }, { 2, 0, 2 }, { 3, 0, 3 }, { 4, 0, 4 }, { 5, 0, 5 }, { 6, 6, 6 } };
	_Alignas(8) struct edge_step steps[4];
	uint32_t taken = 0, called = 0;
	struct edge_mover_resources r = { .steps = steps, .taken = &taken, .call = failing_call, .owner = &called };
	struct edge_qp_settings s = qp(1);
	struct edge_mover mover;

	CHECK(edge_mover_init(&mover, &s, &r) == 0);
	CHECK(edge_mover_move(&mover, 2, 0) == -EINVAL && edge_mover_move(&mover, EDGE_MODE_PLAIN, -10) == -EINVAL);
	CHECK(edge_mover_move(&mover, EDGE_MODE_URGENT, -9) == 0 && edge_step_get_by(steps) == -8);
	CHECK(edge_mover_publish(&mover) == -EBUSY && be32toh(called) == 1);
	CHECK(edge_mover_move_v2(&mover, EDGE_MODE_PLAIN, -9, 5) == 0 && edge_step_get_by(&steps[1]) == -4);

	open_queues();
	CHECK(edge_sq_send_list(sqs, 0, 0, sges, ~0u) == -EINVAL);
	CHECK(edge_sq_send_inline(sqs, 0, 0, ringsmith_bytes_at("", (1ull << 32) + 1)) == -EINVAL);
	CHECK(edge_sq_send_list(sqs, 0, 0, sges, 6) == 0 && edge_buffer_get_key((void *)&slots[0][0][2]) == 6);
	for (int i = 0; i < 6; i++)
		sges[i].length = 1;
	CHECK(edge_sq_send_list(sqs, 0, 0, sges, 6) == -EINVAL);
	CHECK(edge_sq_send_inline(sqs, 0, 0, ringsmith_bytes_at(NULL, 0)) == 0);
}

static void barriers(void)
{
	open_queues();
	CHECK(edge_sq_send(sqs, 1, 0, 8, 8, 8) == 0 && edge_done_next(cqs) == 0 && events[0] == 0);
	edge_sq_publish(sqs);
	complete(0, (struct edge_cqe_fields){ .qpn = 16 });
	CHECK(edge_done_next(cqs) == 1);
	edge_done_publish(cqs);
	CHECK(strcmp(events, "T00 R10 W11 F11 A11 ") == 0);
}

static void look_up(void)
{
	open_queues();
	for (int i = 0; i < 4; i++)
		CHECK(edge_sq_send(&sqs[i % 2], 1, 0, 8, 8, 8) == 0 && edge_sq_publish(&sqs[i % 2]) == 0);
	complete(0, (struct edge_cqe_fields){ .qpn = 16 });
	complete(1, (struct edge_cqe_fields){ .qpn = 16, .index = 1 });
	complete(2, (struct edge_cqe_fields){ .qpn = 32 });
	look_ups = events[0] = 0;
	CHECK(edge_done_next(cqs) == 1 && edge_done_next(cqs) == 1 && look_ups == 1);
	CHECK(edge_done_next(cqs) == -EIO && strstr(cqs->malformed, "no Sq here"));

	/* Only the completion queue that a QP has joined can remove it, and then forgets it. */
	edge_done_remove(cqs, 32);
	edge_done_remove(cqs, 16);
	CHECK(edge_sq_send(&sqs[1], 1, 0, 8, 8, 8) == 0 && edge_sq_send(sqs, 1, 0, 8, 8, 8) == -EPIPE);
	complete(3, (struct edge_cqe_fields){ .qpn = 16 });
	CHECK(edge_done_next(cqs) == -EIO && strstr(cqs->malformed, "no Sq here"));
}

static void verbs(void)
{
	struct ibv_sge pieces[] = { { (uintptr_t)"in ", 3, 0 }, { 0, 0, 0 }, { (uintptr_t)"pieces", 7, 0 } };
	struct ibv_send_wr wrs[3] = {
		{ .wr_id = 7, .next = &wrs[1], .sg_list = pieces, .num_sge = 3, .opcode = IBV_WR_SEND_WITH_IMM, .send_flags = IBV_SEND_INLINE },
		{ .wr_id = 8, .next = &wrs[2], .opcode = IBV_WR_RDMA_WRITE, .send_flags = IBV_SEND_SOLICITED, .wr.rdma = { 5, 6 } },
		{ .opcode = IBV_WR_BIND_MW },
	}, *bad = NULL;
	struct edge_header *second = slots[0][1];
	struct ibv_wc wc[4];

	open_queues();
	wrs[0].imm_data = htobe32(0x01020304);
	CHECK(edge_sq_post_send(sqs, wrs, &bad) == EINVAL && bad == &wrs[2] && be32toh(doorbell) == 2);
	CHECK(edge_header_get_word(slots[0][0]) == 0x01020304 && strcmp((char *)&slots[0][0][1], "in pieces") == 0);
	CHECK(edge_header_get_remote(second) == 5 && edge_header_get_word(second) == 6 && edge_header_get_solicited(second));
	wrs[2].opcode = IBV_WR_RDMA_READ;
	CHECK(edge_sq_post_send(sqs, &wrs[2], &bad) == EOPNOTSUPP);
	wrs[2].opcode = IBV_WR_SEND, wrs[2].num_sge = -1;
	CHECK(edge_sq_post_send(sqs, &wrs[2], &bad) == EINVAL);
	wrs[2].send_flags = IBV_SEND_INLINE;
	CHECK(edge_sq_post_send(sqs, &wrs[2], &bad) == EINVAL);

	complete(0, (struct edge_cqe_fields){ .qpn = 16, .word = 0x0a0b0c0d });
	complete(1, (struct edge_cqe_fields){ .qpn = 16, .index = 3 });
	complete(2, (struct edge_cqe_fields){ .qpn = 16, .index = 1, .with_inv = true, .word = 9 });
	CHECK(edge_done_poll_cq(cqs, 4, wc) == 1 && be32toh(polled) == 1);
	CHECK(wc->wr_id == 7 && wc->qp_num == 16 && wc->wc_flags == IBV_WC_WITH_IMM && be32toh(wc->imm_data) == 0x0a0b0c0d);
	CHECK(edge_done_poll_cq(cqs, 4, wc) == -EIO && be32toh(polled) == 2);
	CHECK(edge_done_poll_cq(cqs, 4, wc) == 1 && wc->wr_id == 8 && wc->wc_flags == IBV_WC_WITH_INV && wc->invalidated_rkey == 9);
	CHECK(edge_done_poll_cq(cqs, 4, wc) == 0);
}

static void receives(void)
{
	uint64_t ring[8], counts[2] = { 0 };
	uint32_t called = 0;
	struct edge_rq_resources r = { .rq = ring, .counts = (char *)counts + 4, .call = failing_call, .owner = &called };
	struct edge_qp_settings s = qp(1);
	struct ibv_sge sge = { 8, 8, 8 };
	struct ibv_recv_wr empty = { 0 }, wr = { .sg_list = &sge, .num_sge = 1 }, *bad = &wr;
	struct edge_rq rq;

	/* Twelve bytes can hold a word of eight. */
	CHECK(edge_rq_init(&rq, &s, &r) == -EINVAL);
	r.counts = counts;
	CHECK(edge_rq_init(&rq, &s, &r) == 0);

	/* A doorbell that fails is no request's fault, and hides no refusal. */
	CHECK(edge_rq_post_recv(&rq, &wr, &bad) == EBUSY && bad == NULL);
	wr.next = &empty;
	CHECK(edge_rq_post_recv(&rq, &wr, &bad) == EINVAL && bad == &empty && be32toh(called) == 2);
}

int main(void)
{
	settings();
	arguments();
	barriers();
	look_up();
	verbs();
	receives();
	puts("done");
	return 0;
}
