/* One spelling for the verbs of user space and of the kernel, and what their adapters ask of the caller. */
#ifndef REPLAY_VERBS_H
#define REPLAY_VERBS_H

#ifdef __KERNEL__
#include <rdma/ib_verbs.h>

#define VERBS(name) ib_##name
#define VERBS_CONSTANT(name) IB_##name

struct ib_qp *replay_qp_of(void *owner, u32 qp_num);
#else
#include <infiniband/verbs.h>

#define VERBS(name) ibv_##name
#define VERBS_CONSTANT(name) IBV_##name
#endif

typedef struct VERBS(ah) verbs_ah;
typedef struct VERBS(sge) verbs_sge;
typedef struct VERBS(send_wr) verbs_send_wr;
typedef struct VERBS(recv_wr) verbs_recv_wr;
typedef struct VERBS(wc) verbs_wc;

const void *replay_handle_of(verbs_ah *ah);

#endif
