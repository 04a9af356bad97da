/* Plays what CTape recorded, from standard input. It prints the number of the first step that goes otherwise. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { OPEN, POKE, EXPECT, CALL, COMPARE, CLOSE_ALL };
enum { MOST_QUEUES = 1024, MOST = 64, REGISTERED_SIZE = 256 };

/* Each block has just the size that was asked for, so that the sanitizer sees a byte too many. */
struct region {
	uint8_t *actual, *expected;
	size_t size;
};

/* Region 0 is the registered memory. */
struct live {
	void *queue, *state;
	int sort, region_count;
	struct live *served;
	uint64_t served_key;
	struct region regions[MOST];
};

static struct live lives[MOST_QUEUES];
static int live_count;
static unsigned long step;
static void *arguments[4 * MOST];
static int argument_count;

static void require(bool holds, const char *what, uint64_t shown)
{
	if (!holds) {
		printf("step %lu: %s %lx\n", step, what, (unsigned long)shown);
		exit(0);
	}
}

static uint64_t take(void)
{
	uint64_t word = 0;

	for (int i = 0; i < 8; i++)
		word = word << 8 | (uint8_t)getchar();
	return word;
}

static void take_into(void *to, size_t size)
{
	require(fread(to, 1, size, stdin) == size, "the tape lacks bytes:", size);
}

static void *argument(size_t size)
{
	return arguments[argument_count++] = malloc(size);
}

static uint64_t *take_ints(uint32_t *count)
{
	uint64_t *ints = argument(sizeof(*ints) * (*count = take()));

	for (uint32_t i = 0; i < *count; i++)
		ints[i] = take();
	return ints;
}

static struct ringsmith_sge *take_sges(uint32_t *count)
{
	struct ringsmith_sge *sges = argument(sizeof(*sges) * (*count = take()));

	for (uint32_t i = 0; i < *count; i++) {
		sges[i].addr = take();
		sges[i].length = take();
		sges[i].lkey = take();
	}
	return sges;
}

/* Every other time, the bytes lie in three pieces, of which the second is empty. */
static struct ringsmith_bytes take_bytes(void)
{
	static bool whole;
	size_t length = take(), cut = length / 3;
	struct ringsmith_sge *pieces = argument(3 * sizeof(*pieces));
	size_t lengths[] = { (whole = !whole) ? length : cut, 0, whole ? 0 : length - cut };

	for (int i = 0; i < 3; i++) {
		pieces[i] = (struct ringsmith_sge){ (uintptr_t)argument(lengths[i]), lengths[i], 0 };
		take_into((void *)(uintptr_t)pieces[i].addr, lengths[i]);
	}
	return ringsmith_gather(pieces, whole ? 1 : 3);
}

static struct ringsmith_destination *take_destination(void)
{
	struct ringsmith_destination *to = argument(sizeof(*to));
	void *handle = argument(64);

	take_into(handle, 64);
	to->handle = handle;
	to->qpn = take();
	to->qkey = take();
	return to;
}

static void *add_region(struct live *live, size_t size)
{
	live->regions[live->region_count] = (struct region){ calloc(1, size), calloc(1, size), size };
	return live->regions[live->region_count++].actual;
}

static int keep_message(struct live *live, int region, const void *message, size_t size)
{
	require(size == live->regions[region].size, "the size of a message is", size);
	memcpy(live->regions[region].actual, message, size);
	return 0;
}

static bool write_registered(void *owner, uint32_t lkey, uint64_t addr, const void *bytes, size_t length)
{
	uint64_t at = addr - REGISTERED_ADDRESS;

	if (lkey != REGISTERED_KEY || at > REGISTERED_SIZE || length > REGISTERED_SIZE - at)
		return false;
	memcpy(((struct live *)owner)->regions[0].actual + at, bytes, length);
	return true;
}

/* It heeds neither the key nor the completion queue, which the generated code must check. */
static void *find_joined(int sort)
{
	for (int i = 0; i < live_count; i++)
		if (lives[i].sort == sort)
			return lives[i].queue;
	return NULL;
}

static void *find_shared(struct live *cq, int sort, uint64_t key)
{
	return cq->served && cq->served->sort == sort && cq->served_key == key ? cq->served->queue : NULL;
}

static void change(bool actual_too)
{
	struct live *live = &lives[take()];
	struct region *region = &live->regions[take()];
	size_t at = take(), size = take();

	require(at + size <= region->size, "a region ends before", at + size);
	take_into(region->expected + at, size);
	if (actual_too)
		memcpy(region->actual + at, region->expected + at, size);
}

static void compare(struct live *live)
{
	for (int i = 0; i < live->region_count; i++) {
		struct region *region = &live->regions[i];

		if (memcmp(region->actual, region->expected, region->size) != 0)
			for (size_t at = 0; at < region->size; at++)
				require(region->actual[at] == region->expected[at], "wrong region << 32 | byte", (uint64_t)i << 32 | at);
	}
}

static void close_all(void)
{
	for (struct live *live = lives; live < lives + live_count; live++) {
		for (int i = 0; i < live->region_count; i++) {
			free(live->regions[i].actual);
			free(live->regions[i].expected);
		}
		free(live->queue);
		free(live->state);
	}
	memset(lives, 0, live_count * sizeof(*lives));
	live_count = 0;
}

static int play(uint64_t (*const functions[])(struct live *))
{
	for (int op; (op = getchar()) != EOF;) {
		if (op == OPEN || op == CALL) {
			struct live *live = &lives[take()];
			uint64_t (*function)(struct live *) = functions[take()];
			uint64_t result;

			step++;
			if (op == OPEN) {
				live_count++;
				add_region(live, REGISTERED_SIZE);
			}
			result = function(live);
			require(result == take(), "it gave", result);
			while (argument_count > 0)
				free(arguments[--argument_count]);
		} else if (op == COMPARE) {
			compare(&lives[take()]);
		} else if (op == CLOSE_ALL) {
			close_all();
		} else {
			change(op == POKE);
		}
	}
	close_all();
	printf("%lu steps\n", step);
	return 0;
}
