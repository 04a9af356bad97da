/* What the parts of the library share. README.md says how they fit together. */
#ifndef PRELOAD_H
#define PRELOAD_H

#include <pthread.h>
#include <string.h>

#include "gen_rxe-verbs.h"
#include "gen_rxe.h"

#define EXPORTED __attribute__((visibility("default")))

/* What libibverbs itself has under this name. */
#define STOCK(function) ((__typeof__(function) *)stock_function(#function))
void *stock_function(const char *name);

/* The most that a request may hold, on any QP of this device. */
enum { MOST_SGES = 32, MOST_INLINE_BYTES = 512 };

/* The request that the calls of ibv_wr_* are putting together, and how their batch has fared. */
struct builder {
	struct ibv_send_wr wr;
	struct ibv_sge sges[MOST_SGES];
	uint8_t bytes[MOST_INLINE_BYTES];
	bool is_pending;
	int status;
};

struct qp {
	struct gen_rxe_send_queue sends;
	struct gen_rxe_recv_queue receives;
	pthread_mutex_t send_lock, receive_lock;
	struct builder builder;
	uint32_t response;
	bool is_datagram, can_send, can_receive;
};

struct srq {
	struct gen_rxe_shared_recv_queue receives;
	pthread_mutex_t lock;
};

struct cq {
	struct gen_rxe_completion_queue completions;
	pthread_mutex_t lock;
};

/* objects.c: zeroed memory that belongs to an object of verbs. */
void *attach(const void *object, size_t size);
void *state_of(const void *object);

/* kernel.c: the driver's reply to this thread's last command, and where the provider then mapped a ring. */
bool last_command_went_to_rxe(void);
const void *last_reply(void);
void *mapped_at(uint64_t file_offset);
int send_command(void *context, const void *message, size_t size);

/* post.c and poll.c */
int append_send(struct qp *qp, const struct ibv_send_wr *wr);
void replace_posts(struct ibv_context_ops *ops);
void replace_polls(struct ibv_context_ops *ops);
void replace_lazy_poll(struct ibv_cq_ex *cq);

/* builder.c */
void replace_builder(struct ibv_qp_ex *qp);

/* counters.c: what has been handed to generated code, or has come from it. */
enum counter { SENDS, BUILT, RECEIVES, SHARED_RECEIVES, COMPLETIONS, LAZY_COMPLETIONS, ARMS, COUNTERS };
void count(enum counter counter, uint64_t more);

#endif
