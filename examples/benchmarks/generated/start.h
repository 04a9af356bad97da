/* Starts the generated queues of the device whose header DEVICE names, on memory that the includer finds. */
#include <stdlib.h>

#include DEVICE

typedef struct GEN(send_queue) send_queue;
typedef struct GEN(recv_queue) recv_queue;
typedef struct GEN(completion_queue) completion_queue;

/* The includer defines these. `place` is what it gave a start function. */
static void *region(void *place, const char *name, size_t size);
static send_queue *find_send_queue(void *owner, uint32_t key);
static recv_queue *find_recv_queue(void *owner, uint32_t key);

#define PLACE(name) resources.name = region(place, #name, sizes.name);

/* The arguments after `regions` follow those of the queue's init function. */
#define START(sort, queue, regions, ...)                                                                               \
	do {                                                                                                           \
		struct GEN(sort##_sizes) sizes;                                                                        \
		if (GEN(sort##_get_sizes)(settings, &sizes) != 0)                                                      \
			abort();                                                                                       \
		regions(PLACE) resources.state = malloc(sizes.state);                                                  \
		if (GEN(sort##_init)(queue, settings, &resources, ##__VA_ARGS__) != 0)                                 \
			abort();                                                                                       \
	} while (0)

#define CQ_REGIONS(X) X(ring) X(db) X(dbrec)

#ifdef SHARED_REGIONS
typedef struct GEN(shared_recv_queue) shared_recv_queue;

static shared_recv_queue *find_shared_recv_queue(void *owner, uint32_t key);

static inline void start_srq(shared_recv_queue *q, uint32_t srqn, void *place)
{
	struct GEN(srq_settings) chosen = GEN(srq_settings_defaults)(), *settings = &chosen;
	struct GEN(shared_recv_queue_resources) resources = {0};
	chosen.srqn = srqn;
	chosen.srq_depth = SHARED_DEPTH;
	chosen.srq_slot_size = 32;
	START(shared_recv_queue, q, SHARED_REGIONS);
}
#endif

static inline void start_cq(completion_queue *q, uint32_t cqn, uint32_t depth, void *place)
{
	struct GEN(cq_settings) chosen = GEN(cq_settings_defaults)(), *settings = &chosen;
	struct GEN(completion_queue_resources)
	    resources = {.find_send_queue = find_send_queue, .find_recv_queue = find_recv_queue};
#ifdef SHARED_REGIONS
	resources.find_shared_recv_queue = find_shared_recv_queue;
#endif
	chosen.cqn = cqn;
	chosen.depth = depth;
	START(completion_queue, q, CQ_REGIONS);
}

static inline struct GEN(qp_settings) qp_settings(uint32_t qpn, uint32_t rq_depth, uint32_t max_inline, bool datagram)
{
	struct GEN(qp_settings) chosen = GEN(qp_settings_defaults)();
	chosen.qpn = qpn;
	chosen.rq_depth = rq_depth;
	choose_qp(&chosen, max_inline, datagram);
	return chosen;
}

static inline void start_sends(send_queue *q, const struct GEN(qp_settings) * settings, completion_queue *cq,
                               bool combines, void *place)
{
	struct GEN(send_queue_resources) resources = {.no_combining = !combines};
	START(send_queue, q, SEND_REGIONS, cq);
}

static inline void start_receives(recv_queue *q, const struct GEN(qp_settings) * settings, completion_queue *cq,
                                  void *place)
{
	struct GEN(recv_queue_resources) resources = {0};
	START(recv_queue, q, RECV_REGIONS, cq);
}
