/* What marks the functions that run for every request or completion. Plain `inline` gives less code. */
#ifndef RINGSMITH_INLINE
#define RINGSMITH_INLINE inline __attribute__((__always_inline__))
#endif

#define RINGSMITH_APART __attribute__((__noinline__, __unused__))
#define ringsmith_likely(condition) __builtin_expect(!!(condition), 1)
#define ringsmith_unlikely(condition) __builtin_expect(!!(condition), 0)

/* The flags of a send and of a completion, with the values of libibverbs. */
#define RINGSMITH_SEND_FENCE 1u
#define RINGSMITH_SEND_SIGNALED 2u
#define RINGSMITH_SEND_SOLICITED 4u
#define RINGSMITH_WC_GRH 1u
#define RINGSMITH_WC_WITH_IMM 2u
#define RINGSMITH_WC_WITH_INV 8u

/* A setting that has not been given. */
#define RINGSMITH_UNSET 0x7fedcba987654321

/* How many items may pass a description's `where`. Every file of a program must see the same value. */
#ifndef RINGSMITH_MAX_FILTERED
#define RINGSMITH_MAX_FILTERED 128
#endif

/* How many work queues of each sort a completion queue finds without asking. Likewise. */
#ifndef RINGSMITH_CACHED_QUEUES
#define RINGSMITH_CACHED_QUEUES 16
#endif

/* A buffer. An array of the SGEs of verbs may be cast to one of these. */
struct __attribute__((__may_alias__)) ringsmith_sge {
	uint64_t addr;
	uint32_t length;
	uint32_t lkey;
};

/* Inline bytes. Make them with ringsmith_bytes_at() or ringsmith_gather(). */
struct ringsmith_bytes {
	const void *at;
	uint32_t length;
	bool gathered;
};

/* Where a datagram goes. The handle is the device's bytes, padded to a multiple of 8. */
struct ringsmith_destination {
	const void *handle;
	uint32_t qpn;
	uint32_t qkey;
};

/* Copies data that came in a completion to a buffer of its request. False if the key's memory does not hold it. */
typedef bool ringsmith_writer(void *owner, uint32_t lkey, uint64_t addr, const void *bytes, size_t length);

static RINGSMITH_INLINE uint64_t ringsmith_total_length(const struct ringsmith_sge *sges, uint32_t count)
{
	uint64_t total = 0;

	for (uint32_t i = 0; i < count; i++)
		total += sges[i].length;
	return total;
}

static RINGSMITH_INLINE struct ringsmith_bytes ringsmith_bytes_at(const void *at, size_t length)
{
	/* A length that is too great must stay so. */
	struct ringsmith_bytes bytes = { at, length > ~0u ? ~0u : (uint32_t)length, false };

	return bytes;
}

/* The bytes of these buffers, one after another. Each address is a pointer. */
static RINGSMITH_INLINE struct ringsmith_bytes ringsmith_gather(const struct ringsmith_sge *sges, uint32_t count)
{
	struct ringsmith_bytes bytes;

	if (count == 1)
		return ringsmith_bytes_at((const void *)(uintptr_t)sges->addr, sges->length);
	bytes = ringsmith_bytes_at(sges, (int32_t)count < 0 ? ~0u : ringsmith_total_length(sges, count));
	bytes.gathered = true;
	return bytes;
}
