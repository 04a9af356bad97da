/* Runs the commands of a script. Command.java has the same list. */
#include "session.h"

enum command { CREATE, SERVE, CALL, POST, POLL, POST_SEND_VERBS, POST_RECV_VERBS, POLL_VERBS, WRITE, ENCODE, DECODE };
enum creation { CREATED, REFUSED, REGION_TOO_SMALL };
enum { COMPARED_AT_ONCE = 64 };

struct call {
	unsigned int function;
	struct replay_argument *arguments;
};

/* The calls that post one request. The last gives its status. */
struct request {
	size_t count;
	struct call *calls;
};

void *replay_region(const struct replay_queue *q, unsigned int region)
{
	return q->regions[region] ? q->regions[region]->now : NULL;
}

int replay_message(void *owner, unsigned int region, const void *message, size_t size)
{
	void *to = replay_region(owner, region);

	if (to)
		memcpy(to, message, size);
	return 0;
}

void *replay_find(void *owner, const struct replay_queue_type *type, uint64_t key)
{
	const struct replay_queue *cq = owner;

	for (size_t i = 0; i < cq->replay->queue_count; i++) {
		struct replay_queue *q = &cq->replay->queues[i];

		if (q->type == type && q->key == key && q->cq == cq)
			return q->generated;
	}
	return NULL;
}

bool replay_write_registered(void *owner, uint32_t lkey, uint64_t addr, const void *bytes, size_t length)
{
	const struct replay *r = ((const struct replay_queue *)owner)->replay;

	for (size_t i = 0; i < r->region_count; i++) {
		const struct replay_region *region = &r->regions[i];
		uint64_t offset = addr - region->addr;

		if (region->is_registered && region->lkey == lkey && offset <= region->size &&
		    length <= region->size - offset) {
			memcpy(region->now + offset, bytes, length);
			return true;
		}
	}
	return false;
}

static void take_regions(struct replay *r)
{
	r->region_count = take_number(r);
	r->regions = allocate(r, r->region_count, sizeof(*r->regions));
	for (size_t i = 0; i < r->region_count; i++) {
		struct replay_region *region = &r->regions[i];

		region->size = take_number(r);
		region->now = allocate(r, region->size, 1);
		region->reported = allocate(r, region->size, 1);
		region->is_registered = take_number(r);
		region->lkey = (uint32_t)take_number(r);
		region->addr = take_number(r);
	}
}

static void put_changes(struct replay *r)
{
	for (size_t i = 0; i < r->region_count; i++) {
		struct replay_region *region = &r->regions[i];

		if (!memcmp(region->now, region->reported, region->size))
			continue;
		for (size_t at = 0; at < region->size; at += COMPARED_AT_ONCE) {
			size_t size = region->size - at < COMPARED_AT_ONCE ? region->size - at : COMPARED_AT_ONCE;

			if (memcmp(region->now + at, region->reported + at, size)) {
				put_number(r, i);
				put_number(r, at);
				put_bytes(r, memcpy(region->reported + at, region->now + at, size), size);
			}
		}
	}
}

/* Where something may be absent, the script counts from 1. */
static struct replay_queue *take_queue(struct replay *r)
{
	size_t number = take_number(r);

	return number ? &r->queues[number - 1] : NULL;
}

static bool refuse_creation(struct replay *r, const char *why)
{
	put_number(r, REFUSED);
	put_text(r, why);
	return false;
}

static bool create(struct replay *r)
{
	struct replay_queue *q = &r->queues[r->queue_count];
	struct replay_argument *settings;
	size_t count, *sizes;
	const char *broken;

	q->replay = r;
	q->type = &r->device->queue_types[take_number(r)];
	q->cq = take_queue(r);
	count = take_number(r);
	settings = allocate(r, count, sizeof(*settings));
	for (size_t i = 0; i < count; i++) {
		settings[i].items = take_number(r) ? settings : NULL;
		settings[i].number = take_number(r);
	}
	count = take_number(r);
	sizes = allocate(r, count + 1, sizeof(*sizes));
	broken = q->type->measure(settings, sizes);
	if (broken)
		return refuse_creation(r, broken);
	q->regions = allocate(r, count, sizeof(*q->regions));
	for (size_t i = 0; i < count; i++) {
		size_t number = take_number(r);
		bool is_needed = take_number(r);

		q->regions[i] = number ? &r->regions[number - 1] : NULL;
		if (number ? q->regions[i]->size < sizes[i] : is_needed && sizes[i]) {
			put_number(r, REGION_TOO_SMALL);
			put_number(r, i);
			put_number(r, sizes[i]);
			return false;
		}
	}
	/* The generated code must not count on zeros here. */
	q->generated = memset(allocate(r, 1, q->type->size), 0xa5, q->type->size);
	q->state = memset(allocate(r, sizes[count], 1), 0xa5, sizes[count]);
	if (q->type->init(q, settings))
		return refuse_creation(r, "its init function refuses it");
	r->queue_count++;
	put_number(r, CREATED);
	return true;
}

/* A QP on a shared queue has no queue of its own for receives. Under its key, its CQ finds the shared one. */
static void serve(struct replay *r)
{
	struct replay_queue *q = &r->queues[r->queue_count++];
	struct replay_argument arguments[2] = {};

	*q = *take_queue(r);
	q->cq = take_queue(r);
	arguments[0].number = q->key = take_queue(r)->key;
	arguments[1].items = q->cq->generated;
	if (take_number(r))
		q->type->call(q->generated, (unsigned int)take_number(r), arguments);
}

static struct call take_call(struct replay *r)
{
	struct call call = {(unsigned int)take_number(r), NULL};
	size_t count = take_number(r);

	call.arguments = allocate(r, count, sizeof(*call.arguments));
	for (size_t i = 0; i < count; i++)
		call.arguments[i] = take_argument(r);
	return call;
}

static struct request take_calls(struct replay *r)
{
	struct request request = {take_number(r), NULL};

	request.calls = allocate(r, request.count, sizeof(*request.calls));
	for (size_t i = 0; i < request.count; i++)
		request.calls[i] = take_call(r);
	return request;
}

static int64_t make(struct replay_queue *q, struct call call)
{
	return q->type->call(q->generated, call.function, call.arguments);
}

/* Appends until one is refused, and returns how many were not. */
static size_t append(struct replay_queue *q, const struct request *requests, size_t count, int64_t *status)
{
	for (size_t i = 0; i < count; i++) {
		for (size_t k = 0; k < requests[i].count; k++)
			*status = make(q, requests[i].calls[k]);
		if (*status)
			return i;
	}
	return count;
}

static void post(struct replay *r, struct replay_queue *q)
{
	struct call publish = take_call(r), undo = take_call(r);
	bool undoes = take_number(r);
	size_t count = take_number(r), posted;
	struct request *requests = allocate(r, count, sizeof(*requests));
	int64_t status = 0, again = 0;

	for (size_t i = 0; i < count; i++)
		requests[i] = take_calls(r);
	posted = append(q, requests, count, &status);
	if (status && undoes) {
		make(q, undo);
		posted = append(q, requests, posted, &again);
	}
	make(q, publish);
	put_number(r, posted);
	put_status(r, status);
}

static void put_members(struct replay *r, struct replay_queue *q, struct request accessors)
{
	for (size_t i = 0; i < accessors.count; i++)
		put_number(r, (uint64_t)make(q, accessors.calls[i]));
}

static void poll(struct replay *r, struct replay_queue *q)
{
	struct call publish = take_call(r), next = take_call(r), status = take_call(r);
	struct request always = take_calls(r), on_success = take_calls(r);
	int64_t found = 0;

	for (uint64_t left = take_number(r); left && (found = make(q, next)) > 0; left--) {
		put_number(r, true);
		put_members(r, q, always);
		if (!make(q, status))
			put_members(r, q, on_success);
	}
	put_number(r, false);
	put_text(r, found < 0 ? q->type->malformed(q->generated) : NULL);
	make(q, publish);
}

static void write_as_device(struct replay *r)
{
	struct replay_region *region = &r->regions[take_number(r)];
	size_t offset = take_number(r), size;
	const unsigned char *bytes = take_bytes(r, &size);

	memcpy(region->now + offset, bytes, size);
	memcpy(region->reported + offset, bytes, size);
}

static bool reach_field(struct replay *r, unsigned char *layout, uint64_t *value)
{
	unsigned int function = (unsigned int)take_number(r);
	size_t offset = take_number(r), element = take_number(r);

	return r->device->field(function, layout + offset, element, value);
}

static void encode(struct replay *r)
{
	size_t size = take_number(r);
	unsigned char *layout = memset(allocate(r, size, 1), 0xa5, size);

	for (uint64_t left = take_number(r); left; left--) {
		uint64_t value = take_number(r);

		put_number(r, reach_field(r, layout, &value));
	}
	put_bytes(r, layout, size);
}

static void decode(struct replay *r)
{
	size_t size;
	const unsigned char *bytes = take_bytes(r, &size);
	unsigned char *layout = memcpy(allocate(r, size, 1), bytes, size);

	for (uint64_t left = take_number(r); left; left--) {
		uint64_t value = 0;

		reach_field(r, layout, &value);
		put_number(r, value);
	}
}

static void make_calls(struct replay *r)
{
	for (uint64_t left = take_number(r); left; left--) {
		struct replay_queue *q = take_queue(r);

		make(q, take_call(r));
	}
	put_changes(r);
}

static void run_on_queue(struct replay *r, uint64_t command)
{
	struct replay_queue *q = take_queue(r);

	if (command == POST)
		post(r, q);
	else if (command == POLL)
		poll(r, q);
#ifdef REPLAY_VERBS
	else if (command == POLL_VERBS)
		poll_through_verbs(r, q);
	else
		post_through_verbs(r, q, command == POST_SEND_VERBS);
#endif
	put_changes(r);
}

/* False if the trace cannot go on. */
static bool run_command(struct replay *r)
{
	const struct allocation *mark = r->allocations;
	uint64_t command = take_number(r);

	if (command == CREATE) {
		if (!create(r))
			return false;
		put_changes(r);
		return true;
	}
	if (command == SERVE)
		serve(r);
	else if (command == CALL)
		make_calls(r);
	else if (command == WRITE)
		write_as_device(r);
	else if (command == ENCODE)
		encode(r);
	else if (command == DECODE)
		decode(r);
	else
		run_on_queue(r, command);
	release_since(r, mark);
	return true;
}

/* Each command gets a reply that starts with a 1, and an empty one ends the trace. */
static void run_trace(const unsigned char *script, size_t size)
{
	struct replay r = {.next = script, .end = script + size};
	bool goes_on = size > 0;

	if (goes_on) {
		r.device = replay_devices[take_number(&r)];
		r.queues = allocate(&r, take_number(&r), sizeof(*r.queues));
		take_regions(&r);
	}
	while (goes_on && r.next < r.end) {
		put_number(&r, 1);
		goes_on = run_command(&r);
		send_reply(&r);
	}
	send_reply(&r);
	release_since(&r, NULL);
	replay_free(r.reply);
}

void replay_run(const unsigned char *script, size_t size)
{
	struct replay all = {.next = script, .end = script + size};

	while (all.next < all.end) {
		const unsigned char *trace = take_bytes(&all, &size);

		run_trace(trace, size);
	}
}
