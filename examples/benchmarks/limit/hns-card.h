/* The sizes that the provider of hns chooses, and a completion as the card writes it. */
#include "work.h"

enum { SQ_DEPTH = 1024, SQ_SLOT = 64, RQ_SLOT = 32, CQE_SIZE = 32, MAX_SEND_WR = 0 };
enum { INLINE_OFFSET = 32, MOST_INLINE = 32 };

static void write_cqe(uint8_t *cqe, uint32_t lap, uint32_t qpn, uint32_t length, uint16_t index, bool is_receive)
{
	put32(cqe + 12, htole32(qpn));
	put32(cqe + 16, htole32(length));
	put32(cqe, htole32((uint32_t)index << 16 | (~lap & 1) << 7 | (is_receive ? 1 << 6 | 1 : 3)));
}
