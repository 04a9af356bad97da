package org.ringsmith.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.ringsmith.runtime.device.Simulator;

/** The applications check their own data, and throw if it is wrong. */
class ApplicationsTest {
    static Stream<Named<Simulator>> devices() {
        return Main.DEVICES.stream()
                .map(simulator -> Named.of(simulator.driver().name(), simulator));
    }

    @ParameterizedTest
    @MethodSource("devices")
    void pingPong(Simulator simulator) {
        assertThat(Main.run("ping-pong", simulator, 200))
                .isEqualTo(simulator.driver().name() + " loopback: 200 exchanges of 4096 bytes, all checked");
    }

    @ParameterizedTest
    @MethodSource("devices")
    void bandwidth(Simulator simulator) {
        assertThat(Main.run("bandwidth", simulator, 1000)).contains("1008 writes of 4096 bytes, checked");
    }

    @ParameterizedTest
    @MethodSource("devices")
    void threeThreadsAcrossTheSixteenBitWrap(Simulator simulator) {
        assertThat(Main.run("stress", simulator, 70_000)).contains("70000 requests, none lost");
    }
}
