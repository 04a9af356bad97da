package org.ringsmith.uverbs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeviceInfoTest {
    private static final String LINK_LOCAL = "fe80:0000:0000:0000:0211:22ff:fe33:4455";
    private static final String IPV6 = "2001:0db8:0000:0000:0000:0000:0000:0001";
    private static final String IPV4 = "0000:0000:0000:0000:0000:ffff:c000:0201";

    private final FakeMachine machine;

    DeviceInfoTest(@TempDir Path root) {
        machine = new FakeMachine(root);
    }

    @Test
    void aMachineWithoutUverbsHasNoDevices() {
        assertThat(machine.devices()).isEmpty();
    }

    @Test
    void listsDevicesInTheOrderOfTheirNumbers() throws IOException {
        machine.addDevice(10, "late", 1);
        machine.addDevice(2, "early", 3);
        machine.write("infiniband_verbs/uverbs5/dev", "a device that is being removed");

        assertThat(machine.devices()).extracting(DeviceInfo::name).containsExactly("early", "late");
        assertThat(machine.devices().getFirst())
                .isEqualTo(new DeviceInfo(
                        "early",
                        machine.root().resolve("dev/infiniband/uverbs2"),
                        machine.root().resolve("sys/class/infiniband/early"),
                        3));
    }

    @Test
    void anUnknownKernelAbiIsRefused() throws IOException {
        machine.write("infiniband_verbs/abi_version", "7");
        assertThatThrownBy(machine::devices)
                .isInstanceOf(UverbsException.class)
                .hasMessageContainingAll("ABI version 7", "only 6", "Use a kernel");

        machine.write("infiniband_verbs/abi_version", "six");
        assertThatThrownBy(machine::devices).isInstanceOf(UverbsException.class).hasMessageContaining("abi_version");
    }

    @Test
    void unusedGidsAreLeftOut() throws IOException {
        machine.addDevice(0, "acme0", 1);
        machine.addGid("acme0", 0, LINK_LOCAL, "IB/RoCE v1");
        machine.addGid("acme0", 1, "0000:0000:0000:0000:0000:0000:0000:0000", "");
        machine.addGid("acme0", 2, "fe80:0000:0000:0000:0000:0000:0000:0000", "IB/RoCE v1");
        machine.addGid("acme0", 3, IPV4, "RoCE v2");

        assertThat(machine.devices().getFirst().gids(1))
                .containsExactly(
                        new Gid(0, 0xfe80L << 48, 0x0211_22ff_fe33_4455L, false),
                        new Gid(3, 0, 0xffff_c000_0201L, true));
        assertThat(machine.devices().getFirst().gids(2)).isEmpty();
    }

    @Test
    void theDefaultGidIsTheOneThatReachesFurthest() throws IOException {
        machine.addDevice(0, "acme0", 1);
        DeviceInfo device = machine.devices().getFirst();
        assertThatThrownBy(() -> DeviceOptions.DEFAULT.chooseGid(device)).hasMessageContaining("give it an address");

        String[][] worstFirst = {{IPV4, "IB/RoCE v1"}, {LINK_LOCAL, "RoCE v2"}, {IPV6, "RoCE v2"}, {IPV4, "RoCE v2"}};
        for (int index = 0; index < worstFirst.length; index++) {
            machine.addGid("acme0", index, worstFirst[index][0], worstFirst[index][1]);
            assertThat(DeviceOptions.DEFAULT.chooseGid(device).index()).isEqualTo(index);
        }
        assertThat(DeviceOptions.DEFAULT.withGidIndex(2).chooseGid(device)).hasToString("GID 2 (" + IPV6 + ")");
    }

    @Test
    void optionsOutOfRangeAreRefused() {
        assertThatIllegalArgumentException().isThrownBy(() -> DeviceOptions.DEFAULT.withPort(0));
        assertThatIllegalArgumentException().isThrownBy(() -> DeviceOptions.DEFAULT.withGidIndex(-1));
        assertThatIllegalArgumentException().isThrownBy(() -> DeviceOptions.DEFAULT.withMtu(1500));
    }
}
