#include <assert.h>
#include <errno.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static_assert(sizeof(void *) == 8, "the queues need a 64-bit processor");

/*
 * Four barriers for memory that a device shares: among stores, after a load, before a store, and among all accesses.
 * The fifth empties the write-combining buffers.
 */
#if defined(__x86_64__)
#define ringsmith_wmb() __asm__ __volatile__("" ::: "memory")
#define ringsmith_rmb() __asm__ __volatile__("" ::: "memory")
#define ringsmith_release() __asm__ __volatile__("" ::: "memory")
#define ringsmith_mb() __sync_synchronize()
#define ringsmith_flush() __asm__ __volatile__("sfence" ::: "memory")
#elif defined(__aarch64__)
#define ringsmith_wmb() __asm__ __volatile__("dmb oshst" ::: "memory")
#define ringsmith_rmb() __asm__ __volatile__("dmb oshld" ::: "memory")
#define ringsmith_release() __asm__ __volatile__("dmb osh" ::: "memory")
#define ringsmith_mb() ringsmith_release()
#define ringsmith_flush() __asm__ __volatile__("dsb st" ::: "memory")
#else
/* These order threads. Whether they order a device too is for you to check. */
#define ringsmith_wmb() __sync_synchronize()
#define ringsmith_rmb() __sync_synchronize()
#define ringsmith_release() __sync_synchronize()
#define ringsmith_mb() __sync_synchronize()
#define ringsmith_flush() __sync_synchronize()
#endif

/* Each of these macros gives way to one that is defined before this file is included. */
#ifndef RINGSMITH_TO_DEVICE
#define RINGSMITH_TO_DEVICE() ringsmith_wmb()
#endif
#ifndef RINGSMITH_FROM_DEVICE
#define RINGSMITH_FROM_DEVICE() ringsmith_rmb()
#endif
#ifndef RINGSMITH_AFTER_READING
#define RINGSMITH_AFTER_READING() ringsmith_release()
#endif
#ifndef RINGSMITH_BEFORE_READING
#define RINGSMITH_BEFORE_READING() ringsmith_mb()
#endif
#ifndef RINGSMITH_BEFORE_REGISTER
#define RINGSMITH_BEFORE_REGISTER() ringsmith_wmb()
#endif
#ifndef RINGSMITH_BETWEEN_WORDS
#define RINGSMITH_BETWEEN_WORDS() __asm__ __volatile__("" ::: "memory")
#endif
#ifndef RINGSMITH_COMBINE_START
#define RINGSMITH_COMBINE_START() ringsmith_flush()
#endif
#ifndef RINGSMITH_COMBINE_END
#define RINGSMITH_COMBINE_END() ringsmith_flush()
#endif
#ifndef RINGSMITH_TO_THREAD
#define RINGSMITH_TO_THREAD() __atomic_thread_fence(__ATOMIC_RELEASE)
#endif
#ifndef RINGSMITH_FROM_THREAD
#define RINGSMITH_FROM_THREAD() __atomic_thread_fence(__ATOMIC_ACQUIRE)
#endif
#ifndef RINGSMITH_WRITE8
#define RINGSMITH_WRITE8(at, value) (*(volatile uint8_t *)(at) = (value))
#endif
#ifndef RINGSMITH_WRITE16
#define RINGSMITH_WRITE16(at, value) (*(volatile uint16_t *)(volatile void *)(at) = ringsmith_to_le(16, value))
#endif
#ifndef RINGSMITH_WRITE32
#define RINGSMITH_WRITE32(at, value) (*(volatile uint32_t *)(volatile void *)(at) = ringsmith_to_le(32, value))
#endif
#ifndef RINGSMITH_WRITE64
#define RINGSMITH_WRITE64(at, value) (*(volatile uint64_t *)(volatile void *)(at) = ringsmith_to_le(64, value))
#endif

/* For a member that another thread reads or writes. */
#define ringsmith_read_once(member) __atomic_load_n(&(member), __ATOMIC_RELAXED)
#define ringsmith_write_once(member, value) __atomic_store_n(&(member), value, __ATOMIC_RELAXED)
#define ringsmith_store_release(member, value) __atomic_store_n(&(member), value, __ATOMIC_RELEASE)

/* For a word that the device reads or writes. */
#define ringsmith_load(word) (*(const volatile __typeof__(*(word)) *)(word))
#define ringsmith_store(word, value) (*(volatile __typeof__(*(word)) *)(word) = (value))

#define ringsmith_take_ticket(counter) __atomic_fetch_add(counter, 1, __ATOMIC_RELAXED)

/* Whether the address of a buffer is a pointer. */
#define RINGSMITH_BUFFERS_ARE_MAPPED true

#define ringsmith_swap16 __builtin_bswap16
#define ringsmith_swap32 __builtin_bswap32
#define ringsmith_swap64 __builtin_bswap64
#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define ringsmith_to_le(bits, value) (value)
#define ringsmith_to_be(bits, value) __builtin_bswap##bits(value)
#else
#define ringsmith_to_le(bits, value) __builtin_bswap##bits(value)
#define ringsmith_to_be(bits, value) (value)
#endif
#define ringsmith_from_le ringsmith_to_le
#define ringsmith_from_be ringsmith_to_be
#define ringsmith_word(order, bits) uint##bits##_t
