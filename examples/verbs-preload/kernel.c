/* The provider keeps its rings to itself. Listening to its system calls shows where they are. */
#include <rdma/ib_user_ioctl_cmds.h>
#include <rdma/rdma_user_ioctl_cmds.h>
#include <stdarg.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "preload.h"

/* A QP has two rings. */
enum { REMEMBERED = 2 };

static __thread uint32_t driver;
static __thread uint64_t reply[8];
static __thread struct mapping {
	uint64_t file_offset;
	void *address;
} mappings[REMEMBERED];

static void note_command(const struct ib_uverbs_ioctl_hdr *command)
{
	driver = command->driver_id;
	for (int i = 0; i < command->num_attrs; i++) {
		const struct ib_uverbs_attr *part = &command->attrs[i];
		if (part->attr_id == UVERBS_ATTR_UHW_OUT && part->len > 0 && part->len <= sizeof(reply))
			memcpy(memset(reply, 0, sizeof(reply)), (const void *)(uintptr_t)part->data, part->len);
	}
}

EXPORTED int ioctl(int fd, unsigned long request, ...)
{
	va_list rest;
	va_start(rest, request);
	void *argument = va_arg(rest, void *);
	va_end(rest);
	int result = (int)syscall(SYS_ioctl, fd, request, argument);
	if (result == 0 && request == RDMA_VERBS_IOCTL)
		note_command(argument);
	return result;
}

EXPORTED void *mmap(void *wanted, size_t size, int protection, int flags, int fd, off_t offset)
{
	void *address = (void *)syscall(SYS_mmap, wanted, size, protection, flags, fd, offset);
	if (fd >= 0 && flags == MAP_SHARED) {
		mappings[1] = mappings[0];
		mappings[0] = (struct mapping){(uint64_t)offset, address};
	}
	return address;
}

bool last_command_went_to_rxe(void)
{
	return driver == RDMA_DRIVER_RXE;
}

const void *last_reply(void)
{
	return reply;
}

void *mapped_at(uint64_t file_offset)
{
	for (int i = 0; i < REMEMBERED; i++)
		if (mappings[i].file_offset == file_offset)
			return mappings[i].address;
	return NULL;
}

/* The doorbells of this device are commands, which generated code has written. */
int send_command(void *context, const void *message, size_t size)
{
	return write(((struct ibv_context *)context)->cmd_fd, message, size) < 0 ? -errno : 0;
}
