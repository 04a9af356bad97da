package org.ringsmith.dsl.resolve.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.finding.Code;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.ExprTree;

/** What is worked out once about an entry must hold for each kind of request. */
class ManyKindsTest {
    private static Analysis analyse(String kinds, String lets, String assignments) {
        return Descriptions.ofText("""
                device acme {
                  requests Command { %s }
                  layout Slot size 8 { code: le64 }
                  layout State size 8 { head: le32  tail: le32 }
                  context Unit key id { id: u16  depth: 4..1024 = 64 }
                  queue Commands of Unit takes Command {
                    ring sq { depth = depth  slot_size = 8  tail = state.tail }
                    record state: State
                    %s
                    entry { write Slot {
                      %s
                    } }
                    publish { write state.head { head = sq.next } }
                  }
                }
                """.formatted(kinds, lets, assignments));
    }

    /** What each kind that is accepted writes. */
    private static List<String> codes(Analysis analysis) {
        return analysis.devices().getFirst().queues().workQueues().stream()
                .flatMap(queue -> queue.entries().stream())
                .flatMap(entry -> ExprTree.statements(entry.body())
                        .filter(EntryStmt.Write.class::isInstance)
                        .map(write -> entry.kind().name() + "="
                                + ExprText.of(((EntryStmt.Write) write)
                                        .assignments()
                                        .getFirst()
                                        .value())))
                .toList();
    }

    private static List<String> faults(Analysis analysis) {
        return analysis.findings().stream()
                .map(finding -> finding.span().line() + ": " + finding.code() + " " + finding.message())
                .toList();
    }

    /** A pattern that goes through a let is lowered afresh for each kind, so it is the model for one that is kept. */
    @Test
    void keptPatternsMeanWhatFreshOnesDo() {
        List<String> names = List.of("a", "b", "c", "d", "e", "low", "high");
        String kinds = "low { a  b }  c  high { d  e }";
        Random random = new Random(1);
        Set<Code> seen = new HashSet<>();
        int sound = 0;
        for (int trial = 0; trial < 100; trial++) {
            List<String> arms = new ArrayList<>();
            Set<String> used = new HashSet<>();
            for (int arm = random.nextInt(4); arm >= 0; arm--) {
                List<String> choices = random.ints(1 + random.nextInt(2), 0, names.size())
                        .mapToObj(names::get)
                        .toList();
                used.addAll(choices);
                arms.add("#" + String.join(" | #", choices)
                        + (random.nextInt(5) == 0 ? " -> invalid" : " -> code = " + arm));
            }
            String match =
                    "match kind {\n" + String.join("\n", arms) + (random.nextBoolean() ? "\nelse -> code = 9 }" : " }");
            String lets =
                    used.stream().map(name -> "let is_" + name + " = " + name).collect(Collectors.joining(" "));

            Analysis kept = analyse(kinds, "", match.replace("#", ""));
            Analysis fresh = analyse(kinds, lets, match.replace("#", "is_"));

            assertThat(faults(kept)).as(match).isEqualTo(faults(fresh));
            assertThat(codes(kept)).as(match).isEqualTo(codes(fresh));
            kept.findings().forEach(finding -> seen.add(finding.code()));
            sound += codes(kept).isEmpty() ? 0 : 1;
        }
        assertThat(seen).contains(QueueCode.MISSING_ARM, QueueCode.UNREACHABLE_ARM);
        assertThat(sound).isGreaterThan(20);
    }

    @Test
    void aPatternMayDifferByKind() {
        String match = "match kind { own -> code = 1  else -> code = 2 }";

        assertThat(codes(analyse("a  b  c", "let own = kind == c ? a : kind", match)))
                .containsExactly("a=1", "b=1", "c=2");
    }

    @Test
    void anArmMayBeInVainForOneKindAlone() {
        String match = "match kind { b -> code = 1  own -> code = 2  else -> code = 3 }";

        assertThat(analyse("a  b  c", "let own = kind", match).findings())
                .extracting(Finding::code)
                .containsExactly(QueueCode.UNREACHABLE_ARM);
    }

    @Test
    void anAssignmentThatNoKindReachesHasItsNamesChecked() {
        assertThat(analyse("a  b", "", "if kind == a || kind == b { code = 1 } else { code = nonsense }")
                        .findings())
                .extracting(Finding::code)
                .containsExactly(CoreCode.UNRESOLVED_NAME);
    }

    @Test
    void theMostArmsWithAKindEachStayWithinTheLimitOfSteps() {
        List<Integer> numbers = IntStream.range(0, 256).boxed().toList();
        String kinds = numbers.stream().map(number -> "k" + number).collect(Collectors.joining(" "));
        String arms = numbers.stream().map("k%1$s -> code = %1$s\n"::formatted).collect(Collectors.joining());

        Analysis analysis = analyse(kinds, "", "match kind { " + arms + "}");

        assertThat(analysis.findings()).isEmpty();
        assertThat(codes(analysis))
                .isEqualTo(numbers.stream().map("k%1$s=%1$s"::formatted).toList());
    }
}
