/* The sizes that the provider of mlx5 chooses, and a completion as the card writes it. */
#include "work.h"

enum { SQ_DEPTH = 2048, SQ_SLOT = 64, RQ_SLOT = 16, CQE_SIZE = 64, MAX_SEND_WR = 1024 };
enum { INLINE_OFFSET = 20, MOST_INLINE = 64 };

static void write_cqe(uint8_t *cqe, uint32_t lap, uint32_t qpn, uint32_t length, uint16_t index, bool is_receive)
{
	put32(cqe + 44, htobe32(length));
	put32(cqe + 56, htobe32((is_receive ? 0 : 0x08 << 24) | qpn));
	put32(cqe + 60, htobe32((uint32_t)index << 16 | (is_receive ? 0x20 : 0) | (lap & 1)));
}
