/* How the generated queues of hns are set up, and what its provider locks. */
#include "gen_hns-verbs.h"

#define GEN(name) gen_hns_##name
#define SEND_REGIONS(X) X(sq) X(sge) X(sq_db) X(sq_dbrec)
#define RECV_REGIONS(X) X(rq) X(rq_dbrec)
#define SHARED_REGIONS(X) X(srq) X(srq_index) X(srq_db)
#define SHARED_DEPTH 1024
#define PROVIDER_LOCKS true

static inline void choose_qp(struct gen_hns_qp_settings *s, uint32_t max_inline, bool datagram)
{
	s->sq_depth = 1024;
	s->rq_slot_size = 32;
	s->max_send_sge = 1;
	s->max_inline = max_inline;
	s->datagram = datagram;
}
