/* liburing's side of the benchmark. NopBenchmark.java has the same loop on the generated queues. */
#define _GNU_SOURCE
#include <liburing.h>

static struct io_uring ring;

int nops_open(unsigned depth)
{
	return io_uring_queue_init(depth, &ring, 0);
}

void nops_close(void)
{
	io_uring_queue_exit(&ring);
}

/* Numbers the NOPs from 0, and gives the sum of all that their completions hold, or -1. */
long nops_run(int count, int batch)
{
	long sum = 0;

	for (int first = 0; first < count; first += batch) {
		struct io_uring_cqe *cqe;
		unsigned head, seen = 0;

		for (int i = 0; i < batch; i++) {
			struct io_uring_sqe *sqe = io_uring_get_sqe(&ring);

			if (!sqe)
				return -1;
			io_uring_prep_nop(sqe);
			sqe->user_data = first + i;
		}
		if (io_uring_submit(&ring) != batch)
			return -1;
		io_uring_for_each_cqe(&ring, head, cqe)
		{
			sum += cqe->user_data + cqe->res;
			seen++;
		}
		io_uring_cq_advance(&ring, seen);
	}
	return sum;
}
