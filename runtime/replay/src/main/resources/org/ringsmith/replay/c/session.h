/* One trace as it runs: its script, its reply and its memory. Wire.java writes and reads the same forms. */
#ifndef SESSION_H
#define SESSION_H

#include "replay.h"

struct allocation {
	struct allocation *earlier;
	void *memory;
};

struct replay {
	const unsigned char *next, *end;
	unsigned char *reply;
	size_t reply_size, reply_capacity;
	struct allocation *allocations;
	const struct replay_device *device;
	struct replay_region *regions;
	struct replay_queue *queues;
	size_t region_count, queue_count;
};

/* Gives up for want of memory, or on a script that ends too early. In a kernel that ends the loading process. */
#ifdef __KERNEL__
#include <linux/bug.h>
#include <linux/printk.h>

#define replay_fail(why)                                                                                               \
	do {                                                                                                           \
		pr_err("replay: %s\n", why);                                                                           \
		BUG();                                                                                                 \
	} while (0)
#else
void replay_fail(const char *why) __attribute__((noreturn));
#endif

uint64_t take_number(struct replay *r);
const unsigned char *take_bytes(struct replay *r, size_t *size);
struct replay_argument take_argument(struct replay *r);

void put_number(struct replay *r, uint64_t number);
void put_bytes(struct replay *r, const void *bytes, size_t size);
void put_text(struct replay *r, const char *text);
void put_status(struct replay *r, int64_t status);
void send_reply(struct replay *r);

/* Each has an allocation of its own, of just that size, so that a sanitizer sees any access beyond it. */
void *allocate(struct replay *r, size_t count, size_t size);
void release_since(struct replay *r, const struct allocation *mark);

void post_through_verbs(struct replay *r, struct replay_queue *q, bool is_send);
void poll_through_verbs(struct replay *r, struct replay_queue *q);

#endif
