/*
 * The generated adapters in the place of the provider's functions, under the oracle's own timed loops. The linker's
 * --wrap brings the creation of each queue here. They take the provider's locks, and run its fences.
 */
#ifdef __x86_64__
#define RINGSMITH_FROM_DEVICE() __asm__ __volatile__("lfence" ::: "memory")
#endif

#include <pthread.h>

#include "../../oracle/oracle.h"
#include "start.h"

enum { MOST_QUEUES = 2 };

struct qp {
	uint32_t number;
	bool is_datagram;
	pthread_spinlock_t send_lock, receive_lock;
	send_queue sends;
	recv_queue receives;
	void *srq;
};

struct cq {
	pthread_spinlock_t lock;
	completion_queue completions;
};

static struct qp qps[MOST_QUEUES];
static struct cq cqs[MOST_QUEUES];
static int qp_count, cq_count;

const struct device *__real_find_device(const char *name);
void __real_create_cq(struct queue *, uint32_t depth, uint32_t cqe_size);
void __real_create_srq(struct queue *, struct ibv_srq_attr *);
void __real_create_qp(struct queue *, struct qp_choices *);

static inline void lock(pthread_spinlock_t *which)
{
	if (PROVIDER_LOCKS)
		pthread_spin_lock(which);
}

static inline int unlock(pthread_spinlock_t *which, int result)
{
	if (PROVIDER_LOCKS)
		pthread_spin_unlock(which);
	return result;
}

static void *region(void *place, const char *name, size_t size)
{
	struct region *found = find_region(place, name);
	if (found->size < size)
		die("the provider's %s has %zu bytes, and the generated queue needs %zu", name, found->size, size);
	return found->base;
}

static struct qp *find_qp(uint32_t number)
{
	for (int i = 0; i < qp_count; i++)
		if (qps[i].number == number)
			return &qps[i];
	die("a completion names the unknown QP %u", number);
}

static send_queue *find_send_queue(void *owner, uint32_t key)
{
	(void)owner;
	return &find_qp(key)->sends;
}

static recv_queue *find_recv_queue(void *owner, uint32_t key)
{
	(void)owner;
	return &find_qp(key)->receives;
}

#ifdef SHARED_REGIONS
static struct {
	pthread_spinlock_t lock;
	shared_recv_queue receives;
} shared;

static shared_recv_queue *find_shared_recv_queue(void *owner, uint32_t key)
{
	(void)owner;
	return find_qp(key)->srq;
}

/* No card reads the datagrams, so any bytes will do. */
static const void *handle_of(struct ibv_ah *ah)
{
	static uint64_t bytes[8];
	const void *handle = bytes;
	__asm__("" : "+r"(handle) : "r"(ah));
	return handle;
}

static int post_srq_recv(struct ibv_srq *srq, struct ibv_recv_wr *wr, struct ibv_recv_wr **bad_wr)
{
	(void)srq;
	lock(&shared.lock);
	return unlock(&shared.lock, GEN(shared_recv_queue_post_srq_recv)(&shared.receives, wr, bad_wr));
}

void __wrap_create_srq(struct queue *srq, struct ibv_srq_attr *limits)
{
	__real_create_srq(srq, limits);
	pthread_spin_init(&shared.lock, PTHREAD_PROCESS_PRIVATE);
	start_srq(&shared.receives, srq->number, srq);
	srq->srq->context->ops.post_srq_recv = post_srq_recv;
}
#else
void __wrap_create_srq(struct queue *srq, struct ibv_srq_attr *limits)
{
	__real_create_srq(srq, limits);
}
#endif

static int post_send(struct ibv_qp *verbs, struct ibv_send_wr *wr, struct ibv_send_wr **bad_wr)
{
	struct qp *qp = verbs->qp_context;
	lock(&qp->send_lock);
#ifdef SHARED_REGIONS
	if (qp->is_datagram)
		return unlock(&qp->send_lock, GEN(send_queue_post_send_ud)(&qp->sends, wr, bad_wr, handle_of));
#endif
	return unlock(&qp->send_lock, GEN(send_queue_post_send)(&qp->sends, wr, bad_wr));
}

static int post_recv(struct ibv_qp *verbs, struct ibv_recv_wr *wr, struct ibv_recv_wr **bad_wr)
{
	struct qp *qp = verbs->qp_context;
	lock(&qp->receive_lock);
	return unlock(&qp->receive_lock, GEN(recv_queue_post_recv)(&qp->receives, wr, bad_wr));
}

static int poll_cq(struct ibv_cq *verbs, int most, struct ibv_wc *wc)
{
	struct cq *cq = verbs->cq_context;
	lock(&cq->lock);
	return unlock(&cq->lock, GEN(completion_queue_poll_cq)(&cq->completions, most, wc));
}

/* So that the oracle times only the calls that have an adapter. */
const struct device *__wrap_find_device(const char *name)
{
	struct device *plain = malloc(sizeof(*plain));
	*plain = *__real_find_device(name);
	plain->extended = false;
	return plain;
}

void __wrap_create_cq(struct queue *created, uint32_t depth, uint32_t cqe_size)
{
	struct cq *cq = &cqs[cq_count++];
	__real_create_cq(created, depth, cqe_size);
	pthread_spin_init(&cq->lock, PTHREAD_PROCESS_PRIVATE);
	start_cq(&cq->completions, created->number, depth, created);
	created->cq->cq_context = cq;
	created->cq->context->ops.poll_cq = poll_cq;
}

void __wrap_create_qp(struct queue *created, struct qp_choices *choices)
{
	struct qp *qp = &qps[qp_count++];
	struct cq *cq = choices->send_cq->cq->cq_context;
	uint32_t rq_depth = choices->limits.max_recv_wr;
	__real_create_qp(created, choices);
	/* The harder cases count on the room that the provider leaves over. */
	uint32_t max_inline = choices->datagram ? 0 : device->most_inline;
	struct GEN(qp_settings) settings = qp_settings(created->number, rq_depth, max_inline, choices->datagram);
	qp->number = created->number;
	qp->is_datagram = choices->datagram;
	pthread_spin_init(&qp->send_lock, PTHREAD_PROCESS_PRIVATE);
	pthread_spin_init(&qp->receive_lock, PTHREAD_PROCESS_PRIVATE);
	start_sends(&qp->sends, &settings, &cq->completions, true, created);
	if (!choices->srq)
		start_receives(&qp->receives, &settings, &cq->completions, created);
#ifdef SHARED_REGIONS
	if (choices->srq)
		GEN(shared_recv_queue_serve)(qp->srq = &shared.receives, qp->number, &cq->completions);
#endif
	created->qp->qp_context = qp;
	created->qp->context->ops.post_send = post_send;
	created->qp->context->ops.post_recv = post_recv;
}
