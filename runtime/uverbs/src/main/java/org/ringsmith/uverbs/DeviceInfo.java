package org.ringsmith.uverbs;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * An RDMA device that the kernel offers. Listing devices and their GIDs needs no permission.
 *
 * @param name as {@code rdma link} shows it
 * @param node the file to open
 * @param sysfs the folder of its attributes
 * @param abiVersion that of its driver's own structures
 */
public record DeviceInfo(String name, Path node, Path sysfs, int abiVersion) {
    private static final int UVERBS_ABI = 6;

    /**
     * The devices of this machine, which may be none.
     *
     * @throws UverbsException if the kernel's uverbs ABI is unknown
     */
    public static List<DeviceInfo> list() {
        return list(Path.of("/sys"), Path.of("/dev"));
    }

    /** The same, where sysfs and the device nodes are not at {@code /sys} and {@code /dev}. */
    public static List<DeviceInfo> list(Path sys, Path dev) {
        Path verbs = sys.resolve("class/infiniband_verbs");
        if (!Files.isDirectory(verbs)) {
            return List.of();
        }
        int abi = Sysfs.number(verbs.resolve("abi_version"));
        if (abi != UVERBS_ABI) {
            throw new UverbsException("the kernel has uverbs ABI version " + abi + ", but only " + UVERBS_ABI
                    + " is known. Use a kernel with that version, or a release of Ringsmith that knows this one");
        }
        List<DeviceInfo> devices = new ArrayList<>();
        for (int number : Sysfs.numbered(verbs, "uverbs")) {
            Path entry = verbs.resolve("uverbs" + number);
            Sysfs.text(entry.resolve("ibdev"))
                    .ifPresent(name -> devices.add(new DeviceInfo(
                            name,
                            dev.resolve("infiniband/uverbs" + number),
                            sys.resolve("class/infiniband").resolve(name),
                            Sysfs.number(entry.resolve("abi_version")))));
        }
        return List.copyOf(devices);
    }

    /** The entries in use of a port's GID table. Ports are numbered from 1. */
    public List<Gid> gids(int port) {
        Path folder = sysfs.resolve("ports/" + port);
        List<Gid> gids = new ArrayList<>();
        for (int index : Sysfs.numbered(folder.resolve("gids"), "")) {
            String hex = Sysfs.text(folder.resolve("gids/" + index)).orElse("").replace(":", "");
            // An unused entry is zero; on InfiniBand, all but its subnet prefix.
            if (hex.matches("\\p{XDigit}{32}") && !hex.endsWith("0".repeat(16))) {
                gids.add(new Gid(
                        index,
                        Long.parseUnsignedLong(hex, 0, 16, 16),
                        Long.parseUnsignedLong(hex, 16, 32, 16),
                        Sysfs.text(folder.resolve("gid_attrs/types/" + index))
                                .orElse("")
                                .equals("RoCE v2")));
            }
        }
        return List.copyOf(gids);
    }
}
