package org.ringsmith.dsl.decode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ringsmith.dsl.Descriptions;

class CodeLinesTest {
    private static String decode(String device, String text) throws DecodeException {
        return Decode.of(Examples.named(device), text, DecodeOptions.DEFAULT);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "mlx5 | [node:100:0] queue error on mlx5_0:1 (synd 0x4 vend 0x32 hw_synd 0/146) | loc_prot_err, code 0x04 LOCAL_PROT | 0x32 (50)",
                "mlx5 | eth0: Error cqe on cqn 0x8, vendor syndrome 0x68, syndrome 0x1 | loc_len_err, code 0x01 | 0x68",
                "mlx5 | WARN a completion with status=12 opcode=0 len=0 vendor err 129 (Recv) | retry_exc_err, code 0x15 | 129 (0x81",
                "mlx5 | WARN a completion with error 10, opcode 0, vendor err 136 | rem_access_err, code 0x13 | 0x88",
                "mlx5 | WARN status=IBV_WC_REM_OP_ERR(11) opcode=IBV_WC_SEND(0) vendor_err=137 | rem_op_err, code 0x14 | 0x89",
                "mlx5 | nvme0: SEND for CQE 0xffff8817 failed with status local protection error (4) | loc_prot_err | LOCAL_PROT",
                "mlx5 | CQ error on queue 0x2000, response 7 (13): RNR retries exceeded | rnr_retry_exc_err | NO_RNR_RETRIES",
                "mlx5 | error cqe: hw syndrome 0x5 syndrome 0x13 vendor syndrome 0x88 | rem_access_err | 0x88",
                "mlx5 | cqe syndrome 0x5, then syndrome 0x13 | ambiguous: wr_flush_err | or rem_access_err",
                "mlx5 | polling with status RETRY ERROR status number 12 for wr_id 1c | retry_exc_err | NO_RETRIES",
                "mlx5 | status 12 | retry_exc_err | NO_RETRIES",
                "mlx5 | job completion with status 2 | if that is a verbs status, loc_qp_op_err | LOCAL_QP_OP",
                "mlx5 | {\"msg\":\"failed\",\"status\":12,\"vendor_err\":129} | retry_exc_err | 0x81",
                "mlx5 | poll: IBV_WC_RNR_RETRY_EXC_ERR | rnr_retry_exc_err | NO_RNR_RETRIES",
                "mlx5 | send completion with error: remote operation error qpn 0x12 vendor_err 0x89 | rem_op_err | 0x89",
                "mlx5 | QP 123 error: remote access error (0x13 0x0 0x88) | rem_access_err | REMOTE_ACCESS",
                "mlx5 | completion status=99 vendor err 3 | there is no verbs status 99 | vendor_err 3",
                "mlx5 | SYND=0X77 | general_err, code 0x77 (unknown: not in Syndrome) | SYND",
                "mlx5 | syndrome 13 | ambiguous: in decimal general_err | in hex rem_access_err",
                "mlx5 | CQE ERR: status 0x13 vendor syndrome 0x88 | ambiguous: as a verbs status | own rem_access_err",
                "hns  | hns_0: error cqe status 0x15: | retry_exc_err, code 0x15 | NO_RETRIES",
                "efa  | a completion with vendor_err 0x1 | wr_flush_err | A flush is no cause"
            })
    void codesGetTheirMeaningFromTheTable(String device, String line, String meaning, String more)
            throws DecodeException {
        assertThat(decode(device, line))
                .startsWith("Codes at line 1: " + meaning)
                .contains(more);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "mlx5_core 0000:08:00.0: print_health_info: synd 0x1: firmware internal error",
                "mlx5_core 0000:08:00.0: CREATE_CQ(0x400) failed, status bad parameter(0x3), syndrome (0x4ba3c1)",
                "the launcher says that rank 3 exited with status 1 on node07",
                "a completion with status 0",
                "exit status 1",
                "make: *** [all] Error 2",
                "error 12",
                "ssh: remote access error",
                "ibv_reg_mr failed: error 14",
                "RDMA_CM_EVENT_REJECTED status 8",
                "failed to create completion queue, error 12",
                "failed to create the send completion queue, status 12",
                "CQ error on CQN 0x41a, syndrome 0x1",
                "no cqe: object creation failed, syndrome 0x2c9b8a",
                "job completion: exit status 1",
                "POST /v1/completions status=4",
                "EDAC MC0: 1 CE syndrome:0x15",
                "step done\nstatus 1"
            })
    void otherNumbersAreLeftAlone(String line) {
        assertThatThrownBy(() -> decode("mlx5", line)).isInstanceOf(DecodeException.class);
    }

    @Test
    void theCauseComesBeforeTheFlushesWhichAreCounted() throws DecodeException {
        assertThat(decode("mlx5", "synd 0x5 vend 0xf9\n".repeat(3) + "synd 0x15 vend 0x81"))
                .startsWith("Codes at line 4: retry_exc_err")
                .contains("Codes at line 1: wr_flush_err", "the same in 2 more lines: 2, 3");
    }

    @Test
    void theWordsForACodeAreTheDescriptions() throws DecodeException {
        String text =
                "device acme { errors Fault %s { LATE = 7 -> retry_exc_err  else -> general_err } layout Cqe { code: u8 as Fault  reserved 7 } }";
        assertThat(Decode.of(
                        Descriptions.ofText(text.formatted("logged \"why not\""))
                                .devices()
                                .getFirst(),
                        "why_not: 0x7",
                        DecodeOptions.DEFAULT))
                .contains("retry_exc_err, code 0x07 LATE");
        assertThatThrownBy(() -> Decode.of(
                        Descriptions.ofText(text.formatted("")).devices().getFirst(),
                        "synd 0x7",
                        DecodeOptions.DEFAULT))
                .isInstanceOf(DecodeException.class);
        assertThat(Descriptions.ofText(text.formatted("logged \"a b\", \"A_B\", \" \""))
                        .findings())
                .extracting(finding -> finding.message())
                .containsExactly("'A_B' is listed twice", "this name holds no word");
    }

    @Test
    void anEarlierCauseLeadsAndADumpHidesOnlyItsOwnLine() throws DecodeException {
        String dump = "00".repeat(52) + "0000881308001c4e002a77d0\n";
        assertThat(decode("mlx5", "synd 0x15 vend 0x81\nerror cqe\n" + dump))
                .startsWith("Codes at line 1: retry_exc_err")
                .contains("Cqe at line 3");
        assertThat(decode("mlx5", "qp 1: synd 0x13 vend 0x88\n" + dump + "later\nqp 2: synd 0x13 vend 0x88"))
                .startsWith("Cqe at line 2")
                .containsOnlyOnce("Codes at")
                .contains("qp 2");
    }
}
