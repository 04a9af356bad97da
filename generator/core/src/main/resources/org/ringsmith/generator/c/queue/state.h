static inline size_t ringsmith_padded(size_t size)
{
	return (size + 7) / 8 * 8;
}

/* The next part of a queue's state, zeroed. */
static inline void *ringsmith_take(void **state, size_t size)
{
	void *part = *state;

	if (size != 0) {
		__builtin_memset(part, 0, size);
		*state = (uint8_t *)part + ringsmith_padded(size);
	}
	return part;
}

/* The items of a list that pass a `where`. */
struct ringsmith_filtered {
	uint32_t count;
	struct ringsmith_sge items[RINGSMITH_MAX_FILTERED];
};

static RINGSMITH_INLINE bool ringsmith_keep(struct ringsmith_filtered *list, uint64_t addr, uint32_t length, uint32_t lkey)
{
	struct ringsmith_sge item = { addr, length, lkey };

	if (list->count == RINGSMITH_MAX_FILTERED)
		return false;
	list->items[list->count++] = item;
	return true;
}

/* The start of a work queue that completions find by its key. */
struct ringsmith_link {
	uint64_t key;
	/* Which of the device's queues it is. */
	uint32_t sort;
	const void *cq;
	struct ringsmith_link *next_failed;
};

/* The shared queue that serves a key. */
struct ringsmith_served {
	uint64_t key;
	void *queue;
};

struct ringsmith_registered {
	ringsmith_writer *write;
	void *owner;
};

static inline struct ringsmith_registered ringsmith_registered_by(ringsmith_writer *write, void *owner)
{
	struct ringsmith_registered memory = { write, owner };

	return memory;
}

static inline bool ringsmith_write_registered(struct ringsmith_registered memory, uint32_t lkey, uint64_t addr,
		const uint8_t *from, size_t offset, size_t length)
{
	if (length == 0)
		return true;
	if (memory.write)
		return memory.write(memory.owner, lkey, addr, from + offset, length);
	if (RINGSMITH_BUFFERS_ARE_MAPPED)
		ringsmith_move((uint8_t *)(uintptr_t)addr, from + offset, length);
	return RINGSMITH_BUFFERS_ARE_MAPPED;
}

/* Work queues in error, in the order in which they failed. */
struct ringsmith_failed {
	uint32_t count;
	uint32_t visited_index;
	struct ringsmith_link *first, *visited;
};

/* Where the list points to the queue, or else its end. */
static inline struct ringsmith_link **ringsmith_place_of(struct ringsmith_failed *list, struct ringsmith_link *queue)
{
	struct ringsmith_link **place = &list->first;

	while (*place && *place != queue)
		place = &(*place)->next_failed;
	return place;
}

static inline void ringsmith_add_failed(struct ringsmith_failed *list, struct ringsmith_link *queue)
{
	struct ringsmith_link **place = ringsmith_place_of(list, queue);

	if (!*place) {
		queue->next_failed = NULL;
		*place = queue;
		list->count++;
	}
}

static inline void ringsmith_remove_failed(struct ringsmith_failed *list, struct ringsmith_link *queue)
{
	struct ringsmith_link **place = ringsmith_place_of(list, queue);

	if (*place) {
		*place = queue->next_failed;
		list->visited = NULL;
		list->count--;
	}
}

/* It goes on from the last call, so that a walk takes one step for each queue. */
static inline struct ringsmith_link *ringsmith_failed_queue(struct ringsmith_failed *list, uint32_t index)
{
	if (!list->visited || index < list->visited_index) {
		list->visited = list->first;
		list->visited_index = 0;
	}
	for (; list->visited_index < index; list->visited_index++)
		list->visited = list->visited->next_failed;
	return list->visited;
}

/* A bit for each slot. */
struct ringsmith_slot_set {
	uint8_t *bits;
};

static inline size_t ringsmith_slot_set_size(uint64_t depth)
{
	return ringsmith_padded((depth + 7) / 8);
}

static inline void ringsmith_slot_set_init(struct ringsmith_slot_set *set, void **state, uint64_t depth)
{
	set->bits = (uint8_t *)ringsmith_take(state, ringsmith_slot_set_size(depth));
}

static inline bool ringsmith_is_dropped(const struct ringsmith_slot_set *set, uint32_t slot)
{
	return (set->bits[slot / 8] >> slot % 8 & 1) != 0;
}

static inline void ringsmith_set_dropped(struct ringsmith_slot_set *set, uint32_t slot, bool dropped)
{
	if (dropped != ringsmith_is_dropped(set, slot))
		set->bits[slot / 8] ^= (uint8_t)(1u << slot % 8);
}

/* The requests that have ended while an older one is outstanding: by its first slot, the index after each. */
struct ringsmith_early_ends {
	uint64_t *afters;
	uint64_t mask, count;
};

static inline size_t ringsmith_early_ends_size(uint64_t depth)
{
	return depth * sizeof(uint64_t);
}

static inline void ringsmith_early_ends_init(struct ringsmith_early_ends *ends, void **state, uint64_t depth)
{
	ends->afters = (uint64_t *)ringsmith_take(state, ringsmith_early_ends_size(depth));
	ends->mask = depth - 1;
}

static RINGSMITH_INLINE bool ringsmith_has_ended(const struct ringsmith_early_ends *ends, uint64_t first)
{
	return ringsmith_unlikely(ends->count != 0) && ends->afters[first & ends->mask] > first;
}

/* Ends a request, and returns the ring's new tail. */
static RINGSMITH_INLINE uint64_t
ringsmith_end_early(struct ringsmith_early_ends *ends, uint64_t first, uint64_t after, uint64_t tail)
{
	if (ringsmith_unlikely(first != tail)) {
		ends->afters[first & ends->mask] = after;
		ends->count++;
		return tail;
	}
	for (; ringsmith_has_ended(ends, after); ends->count--)
		after = ends->afters[after & ends->mask];
	return after;
}

/* A request, by its index, and where its slots of a second ring start. */
struct ringsmith_holder {
	uint64_t request, start;
};

/* Who holds which slots of a second ring. Each holder has at least one, so there are no more holders than slots. */
struct ringsmith_side_ring {
	struct ringsmith_holder *holders;
	uint64_t depth, mask, oldest, newest;
};

static inline size_t ringsmith_side_ring_size(uint64_t depth)
{
	return ringsmith_power_of_two(depth, 1) * sizeof(struct ringsmith_holder);
}

static inline void ringsmith_side_ring_init(struct ringsmith_side_ring *side, void **state, uint64_t depth)
{
	side->holders = (struct ringsmith_holder *)ringsmith_take(state, ringsmith_side_ring_size(depth));
	side->depth = depth;
	side->mask = ringsmith_power_of_two(depth, 1) - 1;
}

static inline struct ringsmith_holder *ringsmith_holder_at(const struct ringsmith_side_ring *side, uint64_t position)
{
	return &side->holders[position & side->mask];
}

/* Gives back the slots of the requests from that one on, and returns what the next slot was before them. */
static inline uint64_t ringsmith_give_back(struct ringsmith_side_ring *side, uint64_t request, uint64_t next)
{
	while (side->oldest < side->newest && ringsmith_holder_at(side, side->newest - 1)->request >= request)
		next = ringsmith_holder_at(side, --side->newest)->start;
	return next;
}

/* Takes slots for a request. Those before `tail` are done. */
static inline int
ringsmith_reserve(struct ringsmith_side_ring *side, uint64_t request, uint64_t start, uint64_t span, uint64_t tail)
{
	struct ringsmith_holder holder = { request, start };

	if (span > side->depth)
		return -EINVAL;
	while (side->oldest < side->newest && ringsmith_holder_at(side, side->oldest)->request < tail)
		side->oldest++;
	ringsmith_give_back(side, request, start);
	if (side->oldest < side->newest && start + span - ringsmith_holder_at(side, side->oldest)->start > side->depth)
		return -ENOMEM;
	*ringsmith_holder_at(side, side->newest++) = holder;
	return 0;
}
