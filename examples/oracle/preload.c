/*
 * The stand-in kernel with an mlx5 card, for any program. Run that with LD_PRELOAD=OUT/libkernel.so and
 * SYSFS_PATH=OUT/sysfs/mlx5. Unlike the oracle's, this card hands out register pages on demand, as current kernels do,
 * so a QP gets a BlueFlame register unless MLX5_SHUT_UP_BF is set.
 */
#include "oracle.h"

#include <rdma/mlx5-abi.h>
#include <rdma/mlx5_user_ioctl_cmds.h>
#include <rdma/mlx5_user_ioctl_verbs.h>
#include <rdma/rdma_user_ioctl_cmds.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

static void context_without_registers(void *response)
{
	find_device("mlx5")->get_context(response);
	struct mlx5_ib_alloc_ucontext_resp *context = response;
	context->tot_bfregs = 0;
}

__attribute__((constructor)) static void plug_in_card(void)
{
	static struct device card;
	card = *find_device("mlx5");
	card.get_context = context_without_registers;
	device = &card;
}

static struct ib_uverbs_attr *attribute(struct ib_uverbs_ioctl_hdr *call, uint16_t id)
{
	for (int i = 0; i < call->num_attrs; i++)
		if (call->attrs[i].attr_id == id)
			return &call->attrs[i];
	die("the call lacks attribute %#x", id);
}

/* Page 0, where devices.c expects the doorbells, is the one without BlueFlame. */
static void allocate_register_page(struct ib_uverbs_ioctl_hdr *call)
{
	bool blue_flame = attribute(call, MLX5_IB_ATTR_UAR_OBJ_ALLOC_TYPE)->data == MLX5_IB_UAPI_UAR_ALLOC_TYPE_BF;
	*(uint64_t *)(uintptr_t)attribute(call, MLX5_IB_ATTR_UAR_OBJ_ALLOC_MMAP_OFFSET)->data = blue_flame ? PAGE : 0;
	*(uint32_t *)(uintptr_t)attribute(call, MLX5_IB_ATTR_UAR_OBJ_ALLOC_MMAP_LENGTH)->data = PAGE;
}

int ioctl(int fd, unsigned long request, ...)
{
	va_list rest;
	va_start(rest, request);
	struct ib_uverbs_ioctl_hdr *call = va_arg(rest, void *);
	va_end(rest);
	if (request != RDMA_VERBS_IOCTL || call->object_id != MLX5_IB_OBJECT_UAR ||
	    call->method_id != MLX5_IB_METHOD_UAR_OBJ_ALLOC)
		return syscall(SYS_ioctl, fd, request, call);
	allocate_register_page(call);
	return 0;
}

/* The program calls this before it creates a CQ or QP, and can then look at that queue's regions as the card does. */
struct queue *expect_queue(uint32_t number)
{
	if (!(being_created = calloc(1, sizeof(*being_created))))
		die("out of memory");
	being_created->number = number;
	return being_created;
}
