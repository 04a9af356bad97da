package org.ringsmith.uverbs;

import java.util.Comparator;
import java.util.List;

/** How the QPs of a device reach the network. Options are immutable. */
public final class DeviceOptions {
    private static final int AUTOMATIC = -1;

    /** Port 1, its own MTU, and the GID that reaches furthest: RoCE v2 first, then IPv4, and link-local ones last. */
    public static final DeviceOptions DEFAULT = new DeviceOptions(1, AUTOMATIC, AUTOMATIC);

    private final int port;
    private final int gidIndex;
    private final int mtu;

    private DeviceOptions(int port, int gidIndex, int mtu) {
        this.port = port;
        this.gidIndex = gidIndex;
        this.mtu = mtu;
    }

    /** These options with another port, from 1 to 255. */
    public DeviceOptions withPort(int number) {
        require(number >= 1 && number <= 255, "a port's number is from 1 to 255", number);
        return new DeviceOptions(number, gidIndex, mtu);
    }

    /** These options with one of the port's {@link DeviceInfo#gids GIDs}. */
    public DeviceOptions withGidIndex(int index) {
        require(index >= 0 && index <= 255, "a GID's index is from 0 to 255", index);
        return new DeviceOptions(port, index, mtu);
    }

    /** These options with smaller packets than the port allows. Both ends of a connection need the same MTU. */
    public DeviceOptions withMtu(int bytes) {
        require(List.of(256, 512, 1024, 2048, 4096).contains(bytes), "an MTU is 256, 512, 1024, 2048 or 4096", bytes);
        return new DeviceOptions(port, gidIndex, bytes);
    }

    private static void require(boolean holds, String rule, int value) {
        if (!holds) {
            throw new IllegalArgumentException(rule + ", not " + value);
        }
    }

    int port() {
        return port;
    }

    int chooseMtu(PortInfo port) {
        if (mtu > port.mtu()) {
            throw new UverbsException("port " + port.number() + " has an MTU of " + port.mtu() + ", less than " + mtu
                    + ". Ask for less, or raise the MTU of its network interface");
        }
        return mtu == AUTOMATIC ? port.mtu() : mtu;
    }

    Gid chooseGid(DeviceInfo device) {
        List<Gid> gids = device.gids(port);
        String where = "port " + port + " of " + device.name();
        if (gids.isEmpty()) {
            throw new UverbsException(where + " has no GID. Bring its network interface up, and give it an address");
        }
        return gids.stream()
                .filter(gid -> gidIndex == AUTOMATIC || gid.index() == gidIndex)
                .min(Comparator.comparing((Gid gid) -> !gid.roceV2())
                        .thenComparing(gid -> !gid.isIpv4())
                        .thenComparing(Gid::isLinkLocal)
                        .thenComparingInt(Gid::index))
                .orElseThrow(() -> new UverbsException(where + " has no GID " + gidIndex + ". Choose from " + gids));
    }
}
