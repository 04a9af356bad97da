/*
 * Read before every header, and again before its macros are evaluated, so that these definitions win: they keep a
 * range's two ends, even the wrong way round.
 */
#define GENMASK(high, low) __ringsmith_mask(high, low)
#define GENMASK_ULL(high, low) __ringsmith_mask(high, low)
#define GENMASK_U8(high, low) __ringsmith_mask(high, low)
#define GENMASK_U16(high, low) __ringsmith_mask(high, low)
#define GENMASK_U32(high, low) __ringsmith_mask(high, low)
#define GENMASK_U64(high, low) __ringsmith_mask(high, low)
#define __GENMASK(high, low) __ringsmith_mask(high, low)
#define __GENMASK_ULL(high, low) __ringsmith_mask(high, low)
#define RTE_GENMASK32(high, low) __ringsmith_mask(high, low)
#define RTE_GENMASK64(high, low) __ringsmith_mask(high, low)
#define FIELD_LOC(...) __VA_ARGS__

/* Makes one expression of a macro that expands to `value`, `high, low` or `type, high, low`. */
#define __RINGSMITH_FOURTH(a, b, c, fourth, ...) fourth
#define __RINGSMITH_LOCATION(type, high, low) __ringsmith_location((type *) 0, high, low)
#define __RINGSMITH_PROBE(...) __RINGSMITH_FOURTH(__VA_ARGS__, __RINGSMITH_LOCATION, __ringsmith_mask, , )(__VA_ARGS__)
