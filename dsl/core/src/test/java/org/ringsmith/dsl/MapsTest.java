package org.ringsmith.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.device.Device;

class MapsTest {
    private static final String OP = "enum Op { A  B  C }  ";

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            (op: Op) -> u8 { A -> 1 }                                    ; missing-row: 'M' has no row for 'B', 'C'
            (op: Op, b: bool) -> u8 { A | B, _ -> 1  C, true -> 2 }      ; missing-row: 'M' has no row for (C, false)
            (n: u8) -> u8 { 0..254 -> 1 }                                ; missing-row: 'M' has no row for the other values
            (k: Send) -> u8 { sends | writes | reads | local_inv -> 1 }  ; missing-row: 'M' has no row for 'atomic_fetch_and_add', 'atomic_cmp_and_swp'
            (op: Op) -> u8 { A | B -> 1  B | C -> 2 }                    ; duplicate-row: 'B' has a row already
            (op: Op, b: bool) -> u8 { A, true -> 1  A, true -> 2  else -> 0 } ; duplicate-row: 'A, true' has a row already
            (op: Op) -> u8 { else -> 1  else -> 2 }                      ; duplicate-row: 'else' has a row already
            (op: Op) -> u8 { else -> 1  A -> 2 }                         ; unreachable-row: the row for 'A' is never reached: earlier rows take all its cases
            (k: Send) -> u8 { sends -> 1  send -> 2  else -> 0 }         ; unreachable-row: the row for 'send' is never reached: earlier rows take all its cases
            (op: Op) -> u4 { else -> 16 }                                ; too-wide: 16 (0x10) does not fit in 4 bits (0..15)
            (op: Op) -> u8 { recv -> 1  else -> 0 }                      ; type-mismatch: 'recv' is a member of 'WcOpcode', not of 'Op'
            (op: Op) -> Op { else -> WcStatus.success }                  ; type-mismatch: expected a member of 'Op', not 'WcStatus.success'
            (op: Op) -> u8 { 0 -> 1  else -> 0 }                         ; type-mismatch: expected a member of 'Op', not '0'
            (op: Op) -> u8 { A, B -> 1 }                                 ; type-mismatch: expected as many patterns as keys (1), not 2
            (n: u8) -> u8 { 5..1 -> 1  else -> 0 }                       ; reversed-range: this range is empty: the lower bound comes first, as in 1..5
            """)
    void reportsOneFault(String map, String message) {
        assertThat(Checked.messages(OP + "map M" + map)).containsExactly(message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "(op: Op) -> u8 { A | B | C -> 1  else -> invalid }",
                "(n: u2) -> bool { 0 -> true  1..3 -> false }",
                "(k: Send) -> u8 { send -> 1  sends -> 2  rdma_read -> 3  writes | reads -> 4  else -> 0 }",
                "(k: Send) -> u8 { rdma_read -> 3  reads | local_inv -> 4  else -> 0 }",
                "(op: Op, b: bool) -> u8 { A, _ -> 1  _, true -> 2  _, false -> 3 }",
                "(op: Op) -> u8 { allow unreachable-row \"kept for the next card\"  else -> 1  A -> 2 }"
            })
    void acceptsWholeMaps(String map) {
        assertThat(Checked.messages(OP + "map M" + map)).isEmpty();
    }

    /** Tries every key of random maps. */
    @Test
    void coverageAgreesWithTryingEveryCase() {
        Random random = new Random(3);
        String[] cells = {"0", "1", "2", "_", "0 | 1", "1..2"};
        for (int round = 0; round < 300; round++) {
            String rows = IntStream.range(0, 1 + random.nextInt(7))
                    .mapToObj(row -> cells[random.nextInt(6)] + ", " + cells[random.nextInt(6)] + " -> " + row + "\n")
                    .collect(Collectors.joining());
            Analysis analysis = Descriptions.ofText("device d { map M(a: 0..2, b: 0..2) -> u8 {\n" + rows + "} }");
            Mapping map = analysis.devices().getFirst().maps().getFirst();
            Set<Long> hit = IntStream.range(0, 9)
                    .mapToObj(key -> map.lookup(key / 3, key % 3)
                            .map(Mapping.Value::number)
                            .orElse(-1L))
                    .collect(Collectors.toSet());
            List<Long> dead = LongStream.range(0, map.rows().size())
                    .filter(row -> !hit.contains(row))
                    .boxed()
                    .toList();
            assertThat(analysis.findings().stream()
                            .map(finding -> finding.span().line() - 2L))
                    .as(rows)
                    .containsExactlyElementsOf(Stream.concat(Stream.of(-1L).filter(hit::contains), dead.stream())
                            .toList());
        }
    }

    @Test
    void anUndeclaredErrorGetsTheElseStatus() {
        Mapping status = Checked.device("device d { errors E { else -> fatal_err  OK = 0 -> success } }")
                .errors()
                .getFirst()
                .status();
        assertThat(status.lookup(0).orElseThrow().name()).isEqualTo("success");
        assertThat(status.lookup(0x77).orElseThrow().name()).isEqualTo("fatal_err");
    }

    @Test
    void errorsCanMapToAnEnumOfTheDevice() {
        Device device = Checked.device("device d { " + OP + "errors E -> Op { X = 1 -> Op.B  else -> invalid } }");
        assertThat(device.errors().getFirst().status().lookup(1)).contains(new Mapping.Value(1, "B"));
        assertThat(device.errors().getFirst().status().lookup(2)).isEmpty();
    }

    @Test
    void amendedRequestsInheritTheirFamilysOperands() {
        Requests send = Checked.device(
                        "device d { amend requests Send { reads { read_inv(key: u32) }  reg(pages: u64[]) } }")
                .requests()
                .getFirst();
        Requests.Kind added = send.kinds().stream()
                .filter(kind -> !kind.builtIn())
                .findFirst()
                .orElseThrow();
        assertThat(send.builtIn()).isTrue();
        assertThat(added.families()).containsExactly("reads");
        assertThat(added.operands()).extracting(Variable::name).endsWith("remote_addr", "rkey", "data", "key");
        assertThat(send.kinds().getLast().operands().getLast().type()).isEqualTo(new ValueType.IntList(Range.U64));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            amend requests Recv { recv(extra: u8) }  ; misplaced: the operands of the built-in 'recv' cannot change
            amend requests Send { rdma_read }        ; duplicate-name: 'rdma_read' is declared twice
            amend requests Sned { a }                ; unresolved-name: there is no earlier set of requests called 'Sned'
            requests R(a: u8) { k(a: u8) }           ; duplicate-name: 'a' is declared twice
            requests R { f { } }                     ; empty: 'f' has no kinds of request
            enum E { A = -1 }                        ; out-of-range: 'A' is -1, but a code is unsigned and has at most 64 bits
            errors E { A = 0x2c  else -> invalid }   ; missing-status: error 'A' (0x2c) has no status
            const A = B  const B = A                 ; cycle: 'B' depends on itself: B -> A -> B
            """)
    void reportsFaultsInCodesAndRequests(String declarations, String message) {
        assertThat(Checked.messages("device d { " + declarations + " }")).containsExactly(message);
    }
}
