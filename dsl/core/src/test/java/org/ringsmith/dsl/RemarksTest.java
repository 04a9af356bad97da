package org.ringsmith.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.device.Remark;
import org.ringsmith.dsl.model.queue.ExprText;

class RemarksTest {
    private static Device last(String text) {
        return Descriptions.ofText(text).devices().getLast();
    }

    @Test
    void anAmendmentReplacesALetAndAddsItsComment() {
        Device device = last("""
                device a {
                  context C key n {
                    n: u8
                    let most = 4 /// Old.
                    require n <= most /// Why.
                  }
                }
                device b extends a {
                  /// Larger.
                  amend context C {
                    let most = 2 * 4 /// New.
                  }
                }
                """);
        assertThat(device.remarks())
                .filteredOn(remark -> !remark.doc().isEmpty())
                .containsExactly(
                        new Remark("C", Remark.Kind.REQUIRE, "", "n <= most", "Why."),
                        new Remark("C", Remark.Kind.DECLARATION, "", "", "Larger."),
                        new Remark("C", Remark.Kind.LET, "most", "2 * 4", "New."));
    }

    @Test
    void aPowerOfTwoIsPrintedAsItIsWritten() {
        Device device = last("device a { context C key n { n: u4  room: u8 = power_of_two(n) } }");
        assertThat(device.queues().contexts().getFirst().values().getLast().fallback())
                .extracting(ExprText::of)
                .isEqualTo("power_of_two(n)");
    }
}
