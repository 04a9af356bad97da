package org.ringsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Holds the real changes in examples/histories to their reports. {@code -Dringsmith.update=true} rewrites those. */
class HistoriesTest {
    private static final Path EXAMPLES = Path.of(System.getProperty("ringsmith.root"), "examples");

    private static Cli history(String device) throws IOException {
        Path folder = EXAMPLES.resolve("histories").resolve(device);
        Cli diff = Cli.run("diff", folder.resolve("before"), folder.resolve("after"));
        Path report = folder.resolve("report.txt");
        if (Boolean.getBoolean("ringsmith.update")) {
            Files.writeString(report, diff.out());
        }
        assertThat(diff.err()).isEmpty();
        assertThat(diff.out()).doesNotContain("budget");
        assertThat(diff.out()).isEqualTo(Files.readString(report));
        return diff;
    }

    private static List<String> breaks(Cli diff) {
        return diff.out()
                .lines()
                .filter(line -> line.contains("[wire BREAKING"))
                .map(line -> line.substring(0, line.indexOf("  [")).strip())
                .toList();
    }

    @Test
    void erdmaGainedAtomicsWithoutABreak() throws IOException {
        Cli diff = history("erdma");
        assertThat(diff.status()).isZero();
        assertThat(diff.out())
                .contains(
                        "field-widened RegMrConfig.cfg1.right",
                        "code-renumbered Access.remote_write",
                        "field-removed RegMrConfig.cfg1.mode",
                        "field-renamed Sge.laddr",
                        "field-added DeviceCaps.cap0.flags",
                        "code-added Opcode.ATOMIC_FAA",
                        "request-added SendQueue.atomic_cmp_and_swp");
    }

    @Test
    void xscaleBrokeItsCodesAndItsImmediate() throws IOException {
        Cli diff = history("xscale");
        assertThat(diff.status()).isEqualTo(1);
        assertThat(breaks(diff))
                .containsExactlyInAnyOrder(
                        "byte-order-changed Control.opcode_data",
                        "byte-order-changed Cqe.imm_data",
                        "code-renumbered Error.XSC_ERR_CODE_STRG_ACC_GEN_CQE",
                        "code-reused Error.XSC_ANDES_ERR_CODE_STRG_ACC",
                        "status-changed Error.XSC_ERR_CODE_NAK_OPCODE",
                        "status-changed Error.XSC_ERR_CODE_MR_GEN_CQE",
                        "code-renumbered CreateFlags.RAWPACKET_TX");
    }

    @Test
    void hfi1OnlyGainedThings() throws IOException {
        Cli diff = history("hfi1");
        assertThat(diff.status()).isZero();
        assertThat(diff.out().lines().filter(line -> line.contains("[wire")))
                .isNotEmpty()
                .allMatch(line -> line.matches(" +[a-z-]+-added .*\\[wire compatible, source compatible]"));
    }

    @Test
    void xscaleDiamondDiffersFromAndes() {
        Path xscale = EXAMPLES.resolve("devices/xscale");
        Cli diff = Cli.run("diff", xscale + ":xscale_andes", xscale + ":xscale-diamond");
        assertThat(diff.status()).isEqualTo(1);
        assertThat(breaks(diff))
                .contains(
                        "field-widened Segment.len.length",
                        "field-moved Cqe.first.code.msg_opcode",
                        "field-removed CqeCode.code.is_error",
                        "layout-resized SendDoorbell",
                        "layout-resized RecvDoorbell",
                        "field-moved CqDoorbell.db.cq_id",
                        "code-renumbered Error.FLUSH",
                        "context-changed Qp.max_inline",
                        "queue-write-changed SendQueue.publish.SendDoorbell.db.next_pid");
        assertThat(diff.out()).doesNotContain("Control.", " Opcode.", "budget");
    }
}
