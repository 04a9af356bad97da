package org.ringsmith.uverbs;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ringsmith.runtime.RegionSpec;

class DeviceMemoryTest {
    private static final RegionSpec RING = new RegionSpec("sq", RegionSpec.Kind.RING, 64);
    private static final List<RegionSpec> CARD = List.of(RING, new RegionSpec("db", RegionSpec.Kind.REGISTER, 8));
    private static final List<RegionSpec> SOFTWARE = List.of(RING, new RegionSpec("db", RegionSpec.Kind.CALLBACK, 8));

    private final String processor = System.getProperty("os.arch");

    @AfterEach
    void restoreProperties() {
        System.setProperty("os.arch", processor);
        System.clearProperty(DeviceMemory.OPT_IN);
    }

    private static void assertAllowed(List<RegionSpec> regions) {
        assertThatCode(() -> NewQueue.requireKnownBarriers(regions, "acme0")).doesNotThrowAnyException();
    }

    @Test
    void aCardIsAllowedOnX86() {
        System.setProperty("os.arch", "amd64");
        assertAllowed(CARD);
    }

    @ParameterizedTest
    @ValueSource(strings = {"aarch64", "ppc64le", "riscv64"})
    void elsewhereOnlyASoftwareDeviceIsUnlessTheUserOptsIn(String other) {
        System.setProperty("os.arch", other);
        assertAllowed(SOFTWARE);
        assertThatThrownBy(() -> NewQueue.requireKnownBarriers(CARD, "acme0"))
                .isInstanceOf(UverbsException.class)
                .hasMessageContainingAll("acme0 on " + other, "-Dringsmith.allowUnverifiedBarriers=true");

        System.setProperty("ringsmith.allowUnverifiedBarriers", "true");
        assertAllowed(CARD);
    }
}
