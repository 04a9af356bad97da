/*
 * Creates address handles. The hns and irdma providers ask libibverbs about the network, which has no part here. So
 * they are answered in this file, which comes first in the dynamic linker's search.
 */
#include "oracle.h"

#include <errno.h>
#include <string.h>

static const uint8_t *peer_mac;

int ibv_resolve_eth_l2_from_gid(struct ibv_context *context, struct ibv_ah_attr *peer, uint8_t mac[ETHERNET_LL_SIZE],
                                uint16_t *vlan)
{
	(void)context, (void)peer, (void)vlan;
	memcpy(mac, peer_mac, ETHERNET_LL_SIZE);
	return 0;
}

int ibv_query_gid(struct ibv_context *context, uint8_t port, int index, union ibv_gid *gid)
{
	(void)context, (void)port, (void)index;
	memset(gid, 0, sizeof(*gid));
	return 0;
}

/* Type 0 is RoCE version 1, on which the provider takes the traffic class as it is. */
int ibv_query_gid_type(struct ibv_context *context, uint8_t port, unsigned index, int *type)
{
	(void)context, (void)port, (void)index;
	*type = 0;
	return 0;
}

/* The hns provider notes which chip it has whenever a context is opened, and that holds for all contexts. */
static void pass_for(const struct device *chip)
{
	int first_node = node_fd;
	device = chip;
	if (!ibv_open_device(domain->context->device))
		die("cannot open %s again: %s", chip->name, strerror(errno));
	node_fd = first_node;
}

/* The hns provider makes no handle on HIP08, so for that moment the card passes for a HIP09. */
struct ibv_ah *create_address(struct ibv_ah_attr *peer, const uint8_t mac[6])
{
	const struct device *card = device;
	peer->port_num = 1;
	peer_mac = mac;
	if (card->hw_version == HNS_HIP08)
		pass_for(find_device("hns-hip09"));
	struct ibv_ah *handle = ibv_create_ah(domain, peer);
	if (!handle)
		die("the provider refused the address: %s", strerror(errno));
	if (card != device)
		pass_for(card);
	return handle;
}
