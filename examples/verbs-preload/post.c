/* ibv_post_send, ibv_post_recv, ibv_post_srq_recv and ibv_bind_mw. */
#include "preload.h"

static const void *handle_of(struct ibv_ah *ah)
{
	return state_of(ah);
}

/* Binding a window is a kind that the description adds, so the generated adapter does not know it. */
int append_send(struct qp *qp, const struct ibv_send_wr *wr)
{
	if (qp->is_datagram)
		return gen_rxe_send_queue_append_wr_ud(&qp->sends, wr, handle_of);
	if (wr->opcode != IBV_WR_BIND_MW)
		return gen_rxe_send_queue_append_wr(&qp->sends, wr);
	const struct ibv_mw_bind_info *to = &wr->bind_mw.bind_info;
	return gen_rxe_send_queue_bind_mw(&qp->sends, wr->wr_id, wr->send_flags, to->addr, to->length,
	                                  to->mr ? to->mr->lkey : 0, wr->bind_mw.mw->rkey, wr->bind_mw.rkey,
	                                  to->mw_access_flags);
}

static int post_with_windows(struct qp *qp, struct ibv_send_wr *wr, struct ibv_send_wr **bad_wr)
{
	int refused = 0;
	while (wr && !(refused = append_send(qp, wr)))
		wr = wr->next;
	*bad_wr = wr;
	int rung = gen_rxe_send_queue_publish(&qp->sends);
	return -(refused ? refused : rung);
}

static int post_send(struct ibv_qp *verbs, struct ibv_send_wr *wr, struct ibv_send_wr **bad_wr)
{
	struct qp *qp = state_of(verbs);
	if (!qp->can_send) {
		*bad_wr = wr;
		return ENOMEM;
	}
	bool binds = false;
	for (struct ibv_send_wr *each = wr; each; each = each->next) {
		binds |= each->opcode == IBV_WR_BIND_MW;
		count(SENDS, 1);
	}
	pthread_mutex_lock(&qp->send_lock);
	int status;
	if (qp->is_datagram)
		status = gen_rxe_send_queue_post_send_ud(&qp->sends, wr, bad_wr, handle_of);
	else if (binds)
		status = post_with_windows(qp, wr, bad_wr);
	else
		status = gen_rxe_send_queue_post_send(&qp->sends, wr, bad_wr);
	pthread_mutex_unlock(&qp->send_lock);
	return status;
}

/* The provider's own would post behind the generated queue's back. */
static int bind_mw(struct ibv_qp *qp, struct ibv_mw *window, struct ibv_mw_bind *bind)
{
	if (bind->bind_info.mw_access_flags & IBV_ACCESS_ZERO_BASED)
		return errno = EINVAL;
	struct ibv_send_wr *bad_wr, wr = {.wr_id = bind->wr_id,
	                                  .opcode = IBV_WR_BIND_MW,
	                                  .send_flags = bind->send_flags,
	                                  .bind_mw = {window, ibv_inc_rkey(window->rkey), bind->bind_info}};
	int status = post_send(qp, &wr, &bad_wr);
	if (status)
		return errno = status;
	window->rkey = wr.bind_mw.rkey;
	return 0;
}

static void count_receives(enum counter counter, const struct ibv_recv_wr *wr)
{
	for (; wr; wr = wr->next)
		count(counter, 1);
}

static int post_recv(struct ibv_qp *verbs, struct ibv_recv_wr *wr, struct ibv_recv_wr **bad_wr)
{
	struct qp *qp = state_of(verbs);
	if (!qp->can_receive || verbs->state == IBV_QPS_RESET) {
		*bad_wr = wr;
		return EINVAL;
	}
	count_receives(RECEIVES, wr);
	pthread_mutex_lock(&qp->receive_lock);
	int status = gen_rxe_recv_queue_post_recv(&qp->receives, wr, bad_wr);
	pthread_mutex_unlock(&qp->receive_lock);
	return status;
}

static int post_srq_recv(struct ibv_srq *verbs, struct ibv_recv_wr *wr, struct ibv_recv_wr **bad_wr)
{
	struct srq *srq = state_of(verbs);
	count_receives(SHARED_RECEIVES, wr);
	pthread_mutex_lock(&srq->lock);
	int status = gen_rxe_shared_recv_queue_post_srq_recv(&srq->receives, wr, bad_wr);
	pthread_mutex_unlock(&srq->lock);
	return status;
}

void replace_posts(struct ibv_context_ops *ops)
{
	ops->post_send = post_send;
	ops->post_recv = post_recv;
	ops->post_srq_recv = post_srq_recv;
	ops->bind_mw = bind_mw;
}
