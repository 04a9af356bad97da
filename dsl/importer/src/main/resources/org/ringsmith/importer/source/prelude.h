/*
 * Read before every header: what a compiler for x86-64 Linux defines, and what driver headers expect of their system.
 * A header's own definitions replace these.
 */
#define __STDC__ 1
#define __STDC_HOSTED__ 1
#define __STDC_VERSION__ 201710L
#define __GNUC__ 12
#define __GNUC_MINOR__ 2
#define __GNUC_PATCHLEVEL__ 0
#define __GNUC_STDC_INLINE__ 1
#define __STDC_UTF_16__ 1
#define __STDC_UTF_32__ 1
#define __ELF__ 1
#define __gnu_linux__ 1
#define __linux 1
#define __linux__ 1
#define linux 1
#define unix 1
#define __unix 1
#define __unix__ 1
#define __x86_64 1
#define __x86_64__ 1
#define __amd64 1
#define __amd64__ 1
#define __k8 1
#define __k8__ 1
#define __FXSR__ 1
#define __MMX__ 1
#define __SSE__ 1
#define __SSE2__ 1
#define __LP64__ 1
#define _LP64 1
#define __CHAR_BIT__ 8
#define __SIZEOF_SHORT__ 2
#define __SIZEOF_INT__ 4
#define __SIZEOF_LONG__ 8
#define __SIZEOF_LONG_LONG__ 8
#define __SIZEOF_POINTER__ 8
#define __SIZEOF_SIZE_T__ 8
#define __SIZEOF_PTRDIFF_T__ 8
#define __SIZEOF_WCHAR_T__ 4
#define __SIZEOF_FLOAT__ 4
#define __SIZEOF_DOUBLE__ 8
#define __SIZEOF_LONG_DOUBLE__ 16
#define __INT_MAX__ 0x7fffffff
#define __LONG_MAX__ 0x7fffffffffffffffL
#define __SIZEOF_INT128__ 16
#define __BIGGEST_ALIGNMENT__ 16
#define __ORDER_LITTLE_ENDIAN__ 1234
#define __ORDER_BIG_ENDIAN__ 4321
#define __ORDER_PDP_ENDIAN__ 3412
#define __BYTE_ORDER__ 1234
#define __FLOAT_WORD_ORDER__ 1234
#define __LITTLE_ENDIAN 1234
#define __BYTE_ORDER 1234
#define __LITTLE_ENDIAN_BITFIELD
#define __extension__
#define __has_attribute(name) __ringsmith_has_##name
#define _Pragma(text) __ringsmith_pragma(text)
#define _Static_assert(...)
#define static_assert(...)
#define offsetof(type, member) __ringsmith_offset(((type *) 0)->member)
#define __builtin_offsetof(type, member) offsetof(type, member)
#define alignas _Alignas
#define alignof _Alignof
#define CHAR_BIT 8
#define INT_MAX 2147483647
#define UINT_MAX 4294967295U
#define UINT32_C(number) number##U
#define UINT64_C(number) number##UL
#define BITS_PER_BYTE 8
#define BITS_PER_LONG 64
#define ETH_ALEN 6

typedef unsigned char u8, __u8, uint8_t;
typedef unsigned short u16, __u16, uint16_t, __le16, __be16, __sum16, __virtio16;
typedef unsigned int u32, __u32, uint32_t, __le32, __be32, __wsum, __virtio32;
typedef unsigned long u64, __u64, uint64_t, __le64, __be64, __virtio64;
typedef unsigned char u_char, u_int8_t;
typedef unsigned short u_short, u_int16_t, rte_le16_t, rte_be16_t;
typedef unsigned int u_int, u_int32_t, rte_le32_t, rte_be32_t;
typedef unsigned long u_long, u_int64_t, rte_le64_t, rte_be64_t;
typedef signed char s8, __s8, int8_t;
typedef short s16, __s16, int16_t;
typedef int s32, __s32, int32_t, wchar_t;
typedef long s64, __s64, int64_t, ssize_t, ptrdiff_t, intptr_t;
typedef unsigned long size_t, uintptr_t, dma_addr_t, phys_addr_t;
typedef unsigned __int128 __uint128_t;
typedef __int128 __int128_t;
typedef _Bool bool;
typedef struct __va_list_tag __gnuc_va_list;
enum { false, true };

#define __aligned_u64 __u64 __attribute__((aligned(8)))
#define __aligned_s64 __s64 __attribute__((aligned(8)))
#define __aligned_le64 __le64 __attribute__((aligned(8)))
#define __aligned_be64 __be64 __attribute__((aligned(8)))
#define __packed __attribute__((packed))
#define __aligned(bytes) __attribute__((aligned(bytes)))
#define ____cacheline_aligned __attribute__((aligned(64)))
#define ____cacheline_aligned_in_smp __attribute__((aligned(64)))
#define __always_inline inline
#define __bitwise
#define __counted_by(member)
#define __counted_by_be(member)
#define __counted_by_le(member)
#define __force
#define __iomem
#define __maybe_unused
#define __must_check
#define __nonstring
#define __percpu
#define __rcu
#define __user

#define __DECLARE_FLEX_ARRAY(type, name) type name[0]
#define DECLARE_FLEX_ARRAY(type, name) type name[0]
#define DECLARE_BITMAP(name, bits) unsigned long name[((bits) + 63) / 64]
#define __struct_group(tag, name, attributes, ...) \
    union { struct { __VA_ARGS__ } attributes; struct tag { __VA_ARGS__ } attributes name; } attributes
#define struct_group(name, ...) __struct_group(, name, , __VA_ARGS__)
#define struct_group_attr(name, attributes, ...) __struct_group(, name, attributes, __VA_ARGS__)
#define struct_group_tagged(tag, name, ...) __struct_group(tag, name, , __VA_ARGS__)
#define DIV_ROUND_UP(number, unit) (((number) + (unit) - 1) / (unit))
#define BIT(number) (1UL << (number))
#define BIT_ULL(number) (1ULL << (number))
#define _BITUL(number) (1UL << (number))
#define _BITULL(number) (1ULL << (number))
#define RTE_BIT32(number) (1U << (number))
#define RTE_BIT64(number) (1UL << (number))
#define cpu_to_le16(number) ((__le16) (number))
#define cpu_to_le32(number) ((__le32) (number))
#define cpu_to_le64(number) ((__le64) (number))
