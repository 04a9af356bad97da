package org.ringsmith.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Duration;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The values that connecting a QP takes. */
class ConnectingTest {
    private static final String STORED = "00000012" + "00fffffe" + "00abcdef" + "fe80000000000000" + "fffffffffffffffe";

    @Test
    void anAddressKeepsItsForm() {
        QpAddress address = new QpAddress(0x12, 0xfffffe, 0xabcdef, 0xfe80L << 48, -2);

        assertThat(HexFormat.of().formatHex(address.toBytes())).isEqualTo(STORED);
        assertThat(QpAddress.fromBytes(HexFormat.of().parseHex(STORED))).isEqualTo(address);
    }

    @Test
    void otherBytesAreNoAddress() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> QpAddress.fromBytes(new byte[27]))
                .withMessageContaining("28 bytes, not 27");
        for (int at : new int[] {1, 4, 8}) {
            byte[] bytes = HexFormat.of().parseHex(STORED);
            bytes[at] = 1;
            assertThatIllegalArgumentException().isThrownBy(() -> QpAddress.fromBytes(bytes));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "PT0S, 0, PT0.1S, 0, ackTimeout",
        "PT3H, 0, PT0.1S, 0, ackTimeout",
        "PT1S, 7, PT0.1S, 0, retries",
        "PT1S, -1, PT0.1S, 0, retries",
        "PT1S, 0, PT0.656S, 0, rnrDelay",
        "PT1S, 2147483647, PT0.1S, 0, retries",
        "PT1S, 0, PT0.1S, 7, rnrRetries",
        "PT1S, 0, PT0.1S, -1, rnrRetries"
    })
    void retriesThatNoDeviceHasAreRefused(Duration timeout, int retries, Duration delay, int rnrRetries, String wrong) {
        assertThatIllegalArgumentException()
                .isThrownBy(
                        () -> RetryPolicy.DEFAULT.withRetries(retries, timeout).withRnrRetries(rnrRetries, delay))
                .withMessageStartingWith(wrong);
    }
}
