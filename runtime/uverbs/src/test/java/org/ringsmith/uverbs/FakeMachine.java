package org.ringsmith.uverbs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The files by which a kernel offers its devices, in a folder. */
record FakeMachine(Path root) {
    void write(String file, String text) throws IOException {
        Path path = root.resolve("sys/class").resolve(file);
        Files.createDirectories(path.getParent());
        Files.writeString(path, text + "\n");
    }

    void addDevice(int number, String name, int driverAbi) throws IOException {
        write("infiniband_verbs/abi_version", "6");
        write("infiniband_verbs/uverbs" + number + "/ibdev", name);
        write("infiniband_verbs/uverbs" + number + "/abi_version", Integer.toString(driverAbi));
    }

    void addGid(String device, int index, String gid, String type) throws IOException {
        write("infiniband/" + device + "/ports/1/gids/" + index, gid);
        write("infiniband/" + device + "/ports/1/gid_attrs/types/" + index, type);
    }

    List<DeviceInfo> devices() {
        return DeviceInfo.list(root.resolve("sys"), root.resolve("dev"));
    }
}
