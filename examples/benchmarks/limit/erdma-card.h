/* The sizes that the provider of erdma chooses, and a completion as the card writes it. */
#include "work.h"

enum { SQ_DEPTH = 4096, SQ_SLOT = 32, RQ_SLOT = 32, CQE_SIZE = 32, MAX_SEND_WR = 0 };
enum { INLINE_OFFSET = 16, MOST_INLINE = 64 };

static void write_cqe(uint8_t *cqe, uint32_t lap, uint32_t qpn, uint32_t length, uint16_t index, bool is_receive)
{
	put32(cqe + 4, htobe32(index));
	put32(cqe + 8, htobe32(qpn));
	put32(cqe + 16, htobe32(length));
	put32(cqe, htobe32((~lap & 1) << 31 | (is_receive ? 4 << 16 | 1 << 8 : 0)));
}
