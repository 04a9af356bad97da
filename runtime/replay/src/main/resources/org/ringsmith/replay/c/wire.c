/* Reads scripts and writes replies. A number is 7 bits a byte, lowest first; bytes follow their count. */
#include "session.h"

enum argument_form { NUMBER, NUMBERS, SGES, PIECES, DESTINATION };
enum status { ACCEPTED, FULL, UNSUPPORTED, INVALID };

static void *must_allocate(size_t size)
{
	void *memory = replay_allocate(size);

	if (!memory)
		replay_fail("out of memory");
	return memory;
}

void *allocate(struct replay *r, size_t count, size_t size)
{
	struct allocation *allocation = must_allocate(sizeof(*allocation));

	allocation->memory = must_allocate(count * size);
	allocation->earlier = r->allocations;
	r->allocations = allocation;
	return allocation->memory;
}

void release_since(struct replay *r, const struct allocation *mark)
{
	while (r->allocations != mark) {
		struct allocation *last = r->allocations;

		r->allocations = last->earlier;
		replay_free(last->memory);
		replay_free(last);
	}
}

uint64_t take_number(struct replay *r)
{
	uint64_t number = 0;

	for (unsigned int shift = 0; shift < 64 && r->next < r->end; shift += 7) {
		number |= (uint64_t)(*r->next & 0x7f) << shift;
		if (*r->next++ < 0x80)
			return number;
	}
	replay_fail("the script is damaged");
}

const unsigned char *take_bytes(struct replay *r, size_t *size)
{
	*size = take_number(r);
	if (*size > (size_t)(r->end - r->next))
		replay_fail("the script is damaged");
	r->next += *size;
	return r->next - *size;
}

static const void *take_copy(struct replay *r, size_t *size)
{
	const unsigned char *bytes = take_bytes(r, size);

	return memcpy(allocate(r, *size, 1), bytes, *size);
}

static const uint64_t *take_numbers(struct replay *r, size_t count)
{
	uint64_t *numbers = allocate(r, count, sizeof(*numbers));

	for (size_t i = 0; i < count; i++)
		numbers[i] = take_number(r);
	return numbers;
}

static const struct replay_sge *take_sges(struct replay *r, size_t count, bool hold_bytes)
{
	struct replay_sge *sges = allocate(r, count, sizeof(*sges));

	for (size_t i = 0; i < count; i++) {
		size_t size;

		sges[i].addr = hold_bytes ? (uintptr_t)take_copy(r, &size) : take_number(r);
		sges[i].length = (uint32_t)(hold_bytes ? size : take_number(r));
		sges[i].lkey = hold_bytes ? 0 : (uint32_t)take_number(r);
	}
	return sges;
}

static const struct replay_destination *take_destination(struct replay *r)
{
	struct replay_destination *to = allocate(r, 1, sizeof(*to));
	size_t size;

	to->handle = take_copy(r, &size);
	to->qpn = (uint32_t)take_number(r);
	to->qkey = (uint32_t)take_number(r);
	return to;
}

struct replay_argument take_argument(struct replay *r)
{
	uint64_t form = take_number(r);
	struct replay_argument argument = {take_number(r), NULL};

	if (form == NUMBERS)
		argument.items = take_numbers(r, argument.number);
	else if (form == SGES || form == PIECES)
		argument.items = take_sges(r, argument.number, form == PIECES);
	else if (form == DESTINATION)
		argument.items = take_destination(r);
	return argument;
}

static unsigned char *extend_reply(struct replay *r, size_t size)
{
	if (r->reply_size + size > r->reply_capacity) {
		unsigned char *larger;

		r->reply_capacity = 2 * (r->reply_size + size);
		larger = must_allocate(r->reply_capacity);
		if (r->reply)
			memcpy(larger, r->reply, r->reply_size);
		replay_free(r->reply);
		r->reply = larger;
	}
	r->reply_size += size;
	return r->reply + r->reply_size - size;
}

void put_number(struct replay *r, uint64_t number)
{
	for (; number >= 0x80; number >>= 7)
		*extend_reply(r, 1) = (unsigned char)(number | 0x80);
	*extend_reply(r, 1) = (unsigned char)number;
}

void put_bytes(struct replay *r, const void *bytes, size_t size)
{
	put_number(r, size);
	memcpy(extend_reply(r, size), bytes, size);
}

void put_text(struct replay *r, const char *text)
{
	put_bytes(r, text ? text : "", text ? strlen(text) : 0);
}

/* The numbers of errno differ from one processor to another. */
void put_status(struct replay *r, int64_t status)
{
	put_number(r, !status ? ACCEPTED : status == -ENOMEM ? FULL : status == -EOPNOTSUPP ? UNSUPPORTED : INVALID);
}

/* A reply follows its size, and leaves at once, so that a crash loses none before it. */
void send_reply(struct replay *r)
{
	size_t size = r->reply_size;

	put_number(r, size);
	if (!replay_output(r->reply + size, r->reply_size - size) || !replay_output(r->reply, size))
		replay_fail("cannot write the results");
	r->reply_size = 0;
}
