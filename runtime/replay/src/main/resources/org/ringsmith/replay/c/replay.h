/*
 * What the interpreter of traces, its platform and each device's glue know of each other.
 * The glue numbers the generated functions, and a script calls them by those numbers.
 */
#ifndef REPLAY_H
#define REPLAY_H

#ifdef __KERNEL__
#include <linux/errno.h>
#include <linux/string.h>
#include <linux/types.h>

#define REPLAY_REGISTER(address) ((void __force __iomem *)(address))
#else
#include <errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define REPLAY_REGISTER(address) (address)
#endif

/* These two have the members of the generated ones, which a device without queues lacks. */
struct replay_sge {
	uint64_t addr;
	uint32_t length, lkey;
};

struct replay_destination {
	const void *handle;
	uint32_t qpn, qkey;
};

#define REPLAY_TO(items) ((const struct replay_destination *)(items))
#define REPLAY_DESTINATION(items)                                                                                      \
	(&(struct ringsmith_destination){REPLAY_TO(items)->handle, REPLAY_TO(items)->qpn, REPLAY_TO(items)->qkey})

/* A number, or a list and its count. */
struct replay_argument {
	uint64_t number;
	const void *items;
};

struct replay_region {
	unsigned char *now, *reported;
	size_t size;
	bool is_registered;
	uint32_t lkey;
	uint64_t addr;
};

struct replay_queue {
	struct replay *replay;
	const struct replay_queue_type *type;
	void *generated, *state;
	struct replay_region **regions; /* in the order of the type's; NULL where the trace has none */
	struct replay_queue *cq;
	uint64_t key;
};

struct replay_queue_type {
	size_t size;
	/* A setting that is given has `items`. Gives the size of each region and then the state's, or the broken rule.
	 */
	const char *(*measure)(const struct replay_argument *settings, size_t *sizes);
	int (*init)(struct replay_queue *q, const struct replay_argument *settings);
	int64_t (*call)(void *generated, unsigned int function, const struct replay_argument *a);
	/* The adapter of verbs: posts a chain of requests, or polls into an array. */
	int (*post)(void *generated, void *wr, const void **bad_wr, bool datagrams);
	int (*poll)(void *generated, int count, void *wc);
	const char *(*malformed)(void *generated);
};

struct replay_device {
	const struct replay_queue_type *queue_types;
	/* Clears a layout, or gets or sets a field. False if the value does not fit. */
	bool (*field)(unsigned int function, void *p, size_t i, uint64_t *value);
};

extern const struct replay_device *const replay_devices[];

/* For the glue. */
void *replay_region(const struct replay_queue *q, unsigned int region);
int replay_message(void *owner, unsigned int region, const void *message, size_t size);
void *replay_find(void *owner, const struct replay_queue_type *type, uint64_t key);
bool replay_write_registered(void *owner, uint32_t lkey, uint64_t addr, const void *bytes, size_t length);

/* From the platform. Memory comes zeroed and aligned to 64 bytes; NULL if there is none. */
void *replay_allocate(size_t size);
void replay_free(void *memory);
bool replay_output(const void *bytes, size_t size);

/* For the platform. */
void replay_run(const unsigned char *script, size_t size);

#endif
