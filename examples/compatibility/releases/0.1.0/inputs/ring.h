#define DESC_LENGTH_MASK 0x0fff
#define DESC_OWNER_MASK 0x8000

struct ring_desc {
    unsigned int ctrl;
    unsigned int key;
};
