/* How the generated queues of erdma are set up, and what its provider locks. */
#include "gen_erdma-verbs.h"

#define GEN(name) gen_erdma_##name
#define SEND_REGIONS(X) X(sq) X(sq_db) X(sq_dbrec)
#define RECV_REGIONS(X) X(rq) X(rq_db) X(rq_dbrec)
#define PROVIDER_LOCKS true

static inline void choose_qp(struct gen_erdma_qp_settings *s, uint32_t max_inline, bool datagram)
{
	(void)max_inline, (void)datagram;
	s->sq_depth = 4096;
}
