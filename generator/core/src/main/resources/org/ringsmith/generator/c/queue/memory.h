/* The rest is for the generated code alone. */

/* put is for a word that the device may not look at yet. read and write make exactly one access. */
#define RINGSMITH_WORD(order, bits, type) \
	typedef ringsmith_word(order, bits) __attribute__((__may_alias__)) ringsmith_##order##bits; \
	static RINGSMITH_INLINE void ringsmith_put_##order##bits(void *at, type value) \
	{ \
		ringsmith_##order##bits word = ringsmith_to_##order(bits, (uint##bits##_t)value); \
		__builtin_memcpy(at, &word, sizeof(word)); \
	} \
	static RINGSMITH_INLINE void ringsmith_write_##order##bits(void *at, type value) \
	{ \
		ringsmith_store((ringsmith_##order##bits *)at, ringsmith_to_##order(bits, (uint##bits##_t)value)); \
	} \
	static RINGSMITH_INLINE type ringsmith_read_##order##bits(const void *at) \
	{ \
		ringsmith_##order##bits word = ringsmith_load((const ringsmith_##order##bits *)at); \
		return ringsmith_from_##order(bits, word); \
	}

RINGSMITH_WORD(le, 16, uint32_t)
RINGSMITH_WORD(le, 32, uint32_t)
RINGSMITH_WORD(le, 64, uint64_t)
RINGSMITH_WORD(be, 16, uint32_t)
RINGSMITH_WORD(be, 32, uint32_t)
RINGSMITH_WORD(be, 64, uint64_t)

static RINGSMITH_INLINE void ringsmith_put_u8(uint8_t *at, uint32_t value)
{
	*at = (uint8_t)value;
}

static RINGSMITH_INLINE void ringsmith_write_u8(uint8_t *at, uint32_t value)
{
	ringsmith_store(at, (uint8_t)value);
}

static RINGSMITH_INLINE uint32_t ringsmith_read_u8(const uint8_t *at)
{
	return ringsmith_load(at);
}

/* A little-endian word of the caller's bytes, which need not be aligned. */
static RINGSMITH_INLINE uint64_t ringsmith_word_of(const void *bytes, size_t index)
{
	ringsmith_le64 word;

	__builtin_memcpy(&word, (const uint8_t *)bytes + 8 * index, sizeof(word));
	return ringsmith_from_le(64, word);
}

static RINGSMITH_INLINE uint64_t ringsmith_min(uint64_t a, uint64_t b)
{
	return (int64_t)a < (int64_t)b ? a : b;
}

static RINGSMITH_INLINE uint64_t ringsmith_max(uint64_t a, uint64_t b)
{
	return (int64_t)a > (int64_t)b ? a : b;
}

/* Signed, and wrapping where C's own operators would overflow. */
static inline uint64_t ringsmith_quotient(uint64_t a, uint64_t b)
{
	return (int64_t)b == -1 ? 0 - a : (uint64_t)((int64_t)a / (int64_t)b);
}

static inline uint64_t ringsmith_remainder(uint64_t a, uint64_t b)
{
	return (int64_t)b == -1 ? 0 : (uint64_t)((int64_t)a % (int64_t)b);
}

static inline bool ringsmith_is_power_of_two(uint64_t value)
{
	return (int64_t)value > 0 && (value & (value - 1)) == 0;
}

static inline uint32_t ringsmith_log2(uint64_t power_of_two)
{
	return (uint32_t)__builtin_ctzll(power_of_two);
}

/* The least that is at least both. */
static inline uint64_t ringsmith_power_of_two(uint64_t a, uint64_t b)
{
	uint64_t least = ringsmith_max(a, b);

	return (int64_t)least <= 1 ? 1 : 2ull << (63 - __builtin_clzll(least - 1));
}

/* Two moves of that size, which overlap unless the length is twice as much. */
static RINGSMITH_INLINE void ringsmith_move_ends(uint8_t *to, const uint8_t *from, size_t length, size_t size)
{
	__builtin_memcpy(to, from, size);
	__builtin_memcpy(to + length - size, from + length - size, size);
}

/* A call would cost a short copy more than its moves do. */
static RINGSMITH_INLINE void ringsmith_move(uint8_t *to, const uint8_t *from, size_t length)
{
	if (__builtin_constant_p(length) && length != 0) {
		__builtin_memcpy(to, from, length);
		return;
	}
	/* Or the compiler warns of the moves that are too long for an array that it knows. */
	__asm__("" : "+r"(from));
	if (length - 32 <= 32)
		ringsmith_move_ends(to, from, length, 32);
	else if (length - 16 <= 16)
		ringsmith_move_ends(to, from, length, 16);
	else if (length - 8 <= 8)
		ringsmith_move_ends(to, from, length, 8);
	else if (length != 0)
		__builtin_memcpy(to, from, length);
}

/* Copies to an offset in a ring, and goes on at its start where the bytes reach its end. */
static inline void ringsmith_move_wrapping(uint8_t *ring, size_t size, size_t at, const uint8_t *from, size_t length)
{
	size_t first = length < size - at ? length : size - at;

	ringsmith_move(ring + at, from, first);
	if (ringsmith_unlikely(first < length))
		__builtin_memcpy(ring, from + first, length - first);
}

static RINGSMITH_APART void
ringsmith_copy_pieces(uint8_t *ring, size_t size, size_t at, struct ringsmith_bytes from, size_t skip, size_t length)
{
	struct ringsmith_sge whole = { (uintptr_t)from.at, from.length, 0 };
	const struct ringsmith_sge *piece = from.gathered ? (const struct ringsmith_sge *)from.at : &whole;

	for (; length != 0; piece++) {
		size_t part;

		if (skip >= piece->length) {
			skip -= piece->length;
			continue;
		}
		part = ringsmith_min(piece->length - skip, length);
		ringsmith_move_wrapping(ring, size, at, (const uint8_t *)(uintptr_t)piece->addr + skip, part);
		at = part < size - at ? at + part : at + part - size;
		length -= part;
		skip = 0;
	}
}

/* Copies inline bytes, but for the first `skip`, to an offset in a ring of that size. */
static RINGSMITH_INLINE void
ringsmith_copy(uint8_t *ring, size_t size, size_t at, struct ringsmith_bytes from, size_t skip, size_t length)
{
	const uint8_t *bytes = (const uint8_t *)from.at;

	if (ringsmith_unlikely(from.gathered || at + length > size))
		ringsmith_copy_pieces(ring, size, at, from, skip, length);
	else /* Empty bytes may be NULL, to which C cannot even add 0. */
		ringsmith_move(ring + at, skip != 0 ? bytes + skip : bytes, length);
}

/* A little-endian word of inline bytes, with zeros past their end. */
static RINGSMITH_INLINE uint64_t ringsmith_bytes_word(struct ringsmith_bytes from, size_t index)
{
	uint8_t word[8] = { 0 };

	if (from.length <= 8 * index)
		return 0;
	if (!from.gathered && from.length >= 8 * index + 8)
		return ringsmith_word_of(from.at, index);
	ringsmith_copy_pieces(word, 8, 0, from, 8 * index, ringsmith_min(from.length - 8 * index, 8));
	return ringsmith_word_of(word, 0);
}

static RINGSMITH_INLINE void ringsmith_zero(uint8_t *at, size_t length)
{
	if (__builtin_constant_p(length) || length > 64 || length % 16 != 0) {
		__builtin_memset(at, 0, length);
		return;
	}
	for (size_t done = 0; done < length; done += 16) {
		__builtin_memset(at + done, 0, 16);
		/* Or the compiler makes a call of this loop. */
		__asm__("" : "+r"(at));
	}
}

/* Whether a region of that size can start there. Its words must be aligned, so that they are stored whole. */
static inline bool ringsmith_is_placed(uintptr_t address, size_t size)
{
	size_t alignment = size >= 8 ? 8 : size >= 4 ? 4 : size >= 2 ? 2 : 1;

	return size == 0 || (address != 0 && address % alignment == 0);
}
