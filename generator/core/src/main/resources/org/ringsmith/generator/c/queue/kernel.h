#include <linux/atomic.h>
#include <linux/build_bug.h>
#include <linux/compiler.h>
#include <linux/errno.h>
#include <linux/io.h>
#include <linux/stddef.h>
#include <linux/swab.h>
#include <linux/types.h>
#include <asm/barrier.h>
#include <asm/byteorder.h>

static_assert(sizeof(void *) == 8, "the queues need a 64-bit processor");

/*
 * Each of these macros gives way to one that is defined before this file is included.
 * writel() and its like wait for earlier stores by themselves. FROM_THREAD need only order loads, since the stores
 * after it depend on a branch.
 */
#ifndef RINGSMITH_TO_DEVICE
#define RINGSMITH_TO_DEVICE() dma_wmb()
#endif
#ifndef RINGSMITH_FROM_DEVICE
#define RINGSMITH_FROM_DEVICE() dma_rmb()
#endif
#ifndef RINGSMITH_AFTER_READING
#define RINGSMITH_AFTER_READING() ringsmith_release()
#endif
#ifndef RINGSMITH_BEFORE_READING
#define RINGSMITH_BEFORE_READING() mb()
#endif
#ifndef RINGSMITH_BEFORE_REGISTER
#define RINGSMITH_BEFORE_REGISTER() barrier()
#endif
#ifndef RINGSMITH_BETWEEN_WORDS
#define RINGSMITH_BETWEEN_WORDS() barrier()
#endif
#ifndef RINGSMITH_COMBINE_START
#define RINGSMITH_COMBINE_START() wmb()
#endif
#ifndef RINGSMITH_COMBINE_END
#define RINGSMITH_COMBINE_END() wmb()
#endif
#ifndef RINGSMITH_TO_THREAD
#define RINGSMITH_TO_THREAD() smp_mb()
#endif
#ifndef RINGSMITH_FROM_THREAD
#define RINGSMITH_FROM_THREAD() smp_rmb()
#endif
#ifndef RINGSMITH_WRITE8
#define RINGSMITH_WRITE8(at, value) writeb(value, at)
#endif
#ifndef RINGSMITH_WRITE16
#define RINGSMITH_WRITE16(at, value) writew(value, at)
#endif
#ifndef RINGSMITH_WRITE32
#define RINGSMITH_WRITE32(at, value) writel(value, at)
#endif
#ifndef RINGSMITH_WRITE64
#define RINGSMITH_WRITE64(at, value) writeq(value, at)
#endif

/* x86 lets no store pass an earlier load or store. */
#ifdef CONFIG_X86
#define ringsmith_release() barrier()
#else
#define ringsmith_release() mb()
#endif

/* For a member that another thread reads or writes. */
#define ringsmith_read_once(member) READ_ONCE(member)
#define ringsmith_write_once(member, value) WRITE_ONCE(member, value)
#define ringsmith_store_release(member, value) smp_store_release(&(member), value)

/* For a word that the device reads or writes. */
#define ringsmith_load(word) READ_ONCE(*(word))
#define ringsmith_store(word, value) WRITE_ONCE(*(word), value)

#define ringsmith_take_ticket(counter) ((u64)atomic64_fetch_inc_relaxed((atomic64_t *)(counter)))

/* Whether the address of a buffer is a pointer. */
#define RINGSMITH_BUFFERS_ARE_MAPPED false

#define ringsmith_swap16 swab16
#define ringsmith_swap32 swab32
#define ringsmith_swap64 swab64
#define ringsmith_to_le(bits, value) cpu_to_le##bits(value)
#define ringsmith_to_be(bits, value) cpu_to_be##bits(value)
#define ringsmith_from_le(bits, word) le##bits##_to_cpu(word)
#define ringsmith_from_be(bits, word) be##bits##_to_cpu(word)
#define ringsmith_word(order, bits) __##order##bits
