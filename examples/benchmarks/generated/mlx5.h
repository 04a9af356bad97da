/* How the generated queues of mlx5 are set up. Its provider is timed without its locks. */
#include "gen_mlx5-verbs.h"

#define GEN(name) gen_mlx5_##name
#define SEND_REGIONS(X) X(sq) X(sq_db) X(sq_dbrec)
#define RECV_REGIONS(X) X(rq) X(rq_dbrec)
#define SHARED_REGIONS(X) X(srq) X(srq_dbrec)
#define SHARED_DEPTH 2048
#define PROVIDER_LOCKS false

static inline void choose_qp(struct gen_mlx5_qp_settings *s, uint32_t max_inline, bool datagram)
{
	s->sq_depth = 2048;
	s->max_send_wr = 1024;
	s->max_inline = max_inline;
	s->datagram = datagram;
}
