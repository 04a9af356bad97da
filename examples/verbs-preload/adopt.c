/* Lets the stock provider create each object, and then puts a generated queue on its rings. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

#include "preload.h"

struct ring {
	void *header, *slots;
	uint64_t depth, slot_size;
};

/* The provider's own functions, for each context that is ours. */
struct device {
	struct verbs_context stock;
};

/* Python loads libibverbs where RTLD_NEXT does not look. */
void *stock_function(const char *name)
{
	return dlsym(dlopen("libibverbs.so.1", RTLD_NOW), name);
}

static const struct verbs_context *stock_of(struct ibv_context *context)
{
	return &((struct device *)state_of(context))->stock;
}

static bool is_ours(struct ibv_context *context)
{
	return state_of(context) && context->ops.post_send != stock_of(context)->context.ops.post_send;
}

/* To go on with the provider's loops would prove nothing. */
static void require(const char *fault)
{
	if (fault) {
		fprintf(stderr, "verbs-preload cannot take over a queue: %s\n", fault);
		abort();
	}
}

static void require_started(int status)
{
	require(status ? strerror(-status) : NULL);
}

/* The ring that the driver's reply has in this place. */
static struct ring replied_ring(int place)
{
	const struct gen_rxe_mapping *mapping = (const struct gen_rxe_mapping *)last_reply() + place;
	struct gen_rxe_ring_header *header = mapped_at(gen_rxe_mapping_get_file_offset(mapping));
	require(header ? NULL : "the provider has not mapped its ring");
	return (struct ring){header, header + 1, gen_rxe_ring_header_get_index_mask(header) + 1ull,
	                     1ull << gen_rxe_ring_header_get_log2_slot_size(header)};
}

static void start_cq(struct ibv_cq *cq, struct cq *state)
{
	struct ring ring = replied_ring(0);
	struct gen_rxe_cq_settings settings = gen_rxe_cq_settings_defaults();
	settings.cqn = cq->handle;
	settings.depth = ring.depth;
	settings.slot_size = ring.slot_size;
	require(gen_rxe_cq_settings_check(&settings));
	struct gen_rxe_completion_queue_sizes sizes;
	require_started(gen_rxe_completion_queue_get_sizes(&settings, &sizes));
	struct gen_rxe_completion_queue_resources resources = {.ring = ring.slots,
	                                                       .header = ring.header,
	                                                       .db = send_command,
	                                                       .state = attach(ring.header, sizes.state),
	                                                       .owner = cq->context};
	require_started(gen_rxe_completion_queue_init(&state->completions, &settings, &resources));
}

static struct ibv_cq *adopt_cq(struct ibv_cq *cq)
{
	if (cq && is_ours(cq->context)) {
		struct cq *state = attach(cq, sizeof(*state));
		pthread_mutex_init(&state->lock, NULL);
		start_cq(cq, state);
	}
	return cq;
}

static struct ibv_qp *adopt_qp(struct ibv_qp *qp, const struct ibv_qp_cap *granted, bool signals_all)
{
	if (!qp || !is_ours(qp->context))
		return qp;
	struct qp *state = attach(qp, sizeof(*state));
	struct ring sq = replied_ring(1), rq = qp->srq ? (struct ring){0} : replied_ring(0);
	/* One slot of a ring always stays free. */
	state->can_send = sq.depth > 1;
	state->can_receive = rq.depth > 1;
	struct gen_rxe_qp_settings settings = gen_rxe_qp_settings_defaults();
	settings.qpn = qp->qp_num;
	settings.handle = qp->handle;
	settings.response = (uintptr_t)&state->response;
	settings.datagram = state->is_datagram = qp->qp_type == IBV_QPT_UD;
	settings.sig_all = signals_all;
	if (state->can_send)
		settings.sq_depth = sq.depth;
	settings.sq_slot_size = sq.slot_size;
	settings.max_send_sge = granted->max_send_sge;
	settings.max_inline = granted->max_inline_data;
	if (state->can_receive) {
		settings.rq_depth = rq.depth;
		settings.rq_slot_size = rq.slot_size;
		settings.max_recv_sge = granted->max_recv_sge;
	}
	require(gen_rxe_qp_settings_check(&settings));
	struct gen_rxe_send_queue_resources sends = {
	    .sq = sq.slots, .sq_header = sq.header, .sq_db = send_command, .owner = qp->context};
	struct gen_rxe_recv_queue_resources receives = {.rq = rq.slots, .rq_header = rq.header};
	if (state->can_send)
		require_started(gen_rxe_send_queue_init(&state->sends, &settings, &sends));
	if (state->can_receive)
		require_started(gen_rxe_recv_queue_init(&state->receives, &settings, &receives));
	pthread_mutex_init(&state->send_lock, NULL);
	pthread_mutex_init(&state->receive_lock, NULL);
	return qp;
}

static struct ibv_srq *adopt_srq(struct ibv_srq *srq, const struct ibv_srq_attr *granted)
{
	if (!srq || !is_ours(srq->context))
		return srq;
	struct srq *state = attach(srq, sizeof(*state));
	struct ring ring = replied_ring(0);
	struct gen_rxe_srq_settings settings = gen_rxe_srq_settings_defaults();
	settings.srqn = srq->handle;
	settings.srq_depth = ring.depth;
	settings.srq_slot_size = ring.slot_size;
	settings.max_srq_sge = granted->max_sge;
	require(gen_rxe_srq_settings_check(&settings));
	struct gen_rxe_shared_recv_queue_resources resources = {.srq = ring.slots, .srq_header = ring.header};
	require_started(gen_rxe_shared_recv_queue_init(&state->receives, &settings, &resources));
	pthread_mutex_init(&state->lock, NULL);
	return srq;
}

static struct ibv_cq_ex *create_cq_ex(struct ibv_context *context, struct ibv_cq_init_attr_ex *wanted)
{
	struct ibv_cq_ex *cq = stock_of(context)->create_cq_ex(context, wanted);
	if (adopt_cq(ibv_cq_ex_to_cq(cq)))
		replace_lazy_poll(cq);
	return cq;
}

static struct ibv_qp *create_qp_ex(struct ibv_context *context, struct ibv_qp_init_attr_ex *wanted)
{
	struct ibv_qp *qp =
	    adopt_qp(stock_of(context)->create_qp_ex(context, wanted), &wanted->cap, wanted->sq_sig_all);
	if (qp && ((struct qp *)state_of(qp))->can_send && wanted->comp_mask & IBV_QP_INIT_ATTR_SEND_OPS_FLAGS)
		replace_builder(STOCK(ibv_qp_to_qp_ex)(qp));
	return qp;
}

static struct ibv_srq *create_srq_ex(struct ibv_context *context, struct ibv_srq_init_attr_ex *wanted)
{
	return adopt_srq(stock_of(context)->create_srq_ex(context, wanted), &wanted->attr);
}

/* Other devices are left alone. */
EXPORTED struct ibv_context *ibv_open_device(struct ibv_device *device)
{
	struct ibv_context *context = STOCK(ibv_open_device)(device);
	if (!context)
		return NULL;
	struct verbs_context *extended = verbs_get_ctx(context);
	((struct device *)attach(context, sizeof(struct device)))->stock = *extended;
	if (last_command_went_to_rxe()) {
		replace_posts(&context->ops);
		replace_polls(&context->ops);
		extended->create_cq_ex = create_cq_ex;
		extended->create_qp_ex = create_qp_ex;
		if (extended->create_srq_ex)
			extended->create_srq_ex = create_srq_ex;
	}
	return context;
}

EXPORTED struct ibv_cq *ibv_create_cq(struct ibv_context *context, int size, void *user,
                                      struct ibv_comp_channel *channel, int vector)
{
	return adopt_cq(STOCK(ibv_create_cq)(context, size, user, channel, vector));
}

/* The kernel moves the waiting completions to the start of a new ring. */
EXPORTED int ibv_resize_cq(struct ibv_cq *cq, int size)
{
	if (!is_ours(cq->context))
		return STOCK(ibv_resize_cq)(cq, size);
	struct cq *state = state_of(cq);
	pthread_mutex_lock(&state->lock);
	int status = STOCK(ibv_resize_cq)(cq, size);
	if (status == 0)
		start_cq(cq, state);
	pthread_mutex_unlock(&state->lock);
	return status;
}

EXPORTED struct ibv_qp *ibv_create_qp(struct ibv_pd *pd, struct ibv_qp_init_attr *wanted)
{
	return adopt_qp(STOCK(ibv_create_qp)(pd, wanted), &wanted->cap, wanted->sq_sig_all);
}

EXPORTED struct ibv_srq *ibv_create_srq(struct ibv_pd *pd, struct ibv_srq_init_attr *wanted)
{
	return adopt_srq(STOCK(ibv_create_srq)(pd, wanted), &wanted->attr);
}

/* A generated queue starts on an empty ring, which that of a resized SRQ need not be. */
EXPORTED int ibv_modify_srq(struct ibv_srq *srq, struct ibv_srq_attr *wanted, int mask)
{
	return is_ours(srq->context) && mask & IBV_SRQ_MAX_WR ? EOPNOTSUPP : STOCK(ibv_modify_srq)(srq, wanted, mask);
}

/* The driver's reply is the handle that datagrams need. */
EXPORTED struct ibv_ah *ibv_create_ah(struct ibv_pd *pd, struct ibv_ah_attr *wanted)
{
	struct ibv_ah *ah = STOCK(ibv_create_ah)(pd, wanted);
	if (ah && is_ours(pd->context))
		memcpy(attach(ah, sizeof(uint64_t)), last_reply(), sizeof(uint64_t));
	return ah;
}
