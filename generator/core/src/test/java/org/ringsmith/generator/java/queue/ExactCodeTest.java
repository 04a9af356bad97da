package org.ringsmith.generator.java.queue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.ringsmith.generator.CompiledDevice;

/** Values at the edges of 64 bits, of a flag set and of a key come out as the description says. */
class ExactCodeTest {
    private static final String TEXT = """
            package org.example
            device d {
              enum Size { S  M  L  XL }
              flags Marks { a  b }
              map Bytes(s: Size) -> u64 { S -> 64  M -> 128  L -> 4096  XL -> 0x1_0000_0000 }
              requests Job {
                choice(addr: u64, known: bool, limit: u64)
                late(base: u63, delta: i32)
                mapped(size: Size)
                share(total: u32, parts: u8)
              }
              result Done { marks: Marks  low: u2  rest: u8 }
              layout Entry { value: le64 }
              layout Short { value: le16 signed }
              layout Cqe { w: le64 { [0] owner  [15:8] marks: Marks  [23:16] n  [63:32] length } }
              context C key n { n: u8 }
              context Wide key n { n: u24 }
              context Derived key n { n: u8  last: u64 = n - 1 }
              queue Jobs of Wide takes Job {
                ring { depth = 64  slot_size = 8 }
                entry {
                  match kind {
                    choice -> { require (known ? addr : -1) < limit  ignore known, limit  write Entry { value = addr } }
                    late   -> { write Short { value = checked(base + delta) }  require delta >= 0 }
                    mapped -> write Entry { value = Bytes(size) }
                    share  -> { require ring.span <= parts  write Short { value = checked(total / parts) } }
                  }
                }
                publish {}
              }
              queue Results of C gives Done {
                ring { depth = 64  slot_size = 8 }
                entry cqe: Cqe when cqe.owner == ring.phase(1) {
                  ends Jobs(cqe.n) oldest
                  marks = cqe.marks  low = marks
                  if marks > 3 { rest = cqe.length } else { rest = 0 }
                }
              }
            }
            """;

    private static final String PROGRAM = """
            package org.example.d;

            import static java.lang.foreign.ValueLayout.JAVA_LONG;
            import static org.assertj.core.api.Assertions.assertThat;
            import static org.assertj.core.api.Assertions.assertThatThrownBy;
            import static org.ringsmith.runtime.Post.INVALID;
            import static org.ringsmith.runtime.Post.OK;

            import java.lang.foreign.Arena;
            import java.util.Map;
            import org.ringsmith.runtime.Regions;

            public final class Cases {
                private final Regions in = Regions.allocate(DResults.regions(new DC(0)), Arena.ofAuto());
                private final Regions out = Regions.allocate(DJobs.regions(new DWide(1)), Arena.ofAuto());
                private final DResults results = new DResults(new DC(0), in);
                private final DJobs jobs = new DJobs(new DWide(1), results, out);

                public Cases() {}

                public void aChoiceBetweenSignedAndUnsigned() {
                    assertThat(jobs.choice(0xffff_8880_0000_0038L, true, 4096)).isEqualTo(INVALID);
                    assertThat(jobs.choice(-2, true, -1)).isEqualTo(OK);
                    assertThat(jobs.choice(-2, false, 0)).isEqualTo(OK);
                }

                public void aSumThatALaterRequireBounds() {
                    assertThat(jobs.late(100, 5)).isEqualTo(OK);
                    assertThat(out.segment("ring").get(JAVA_LONG, 0)).isEqualTo(105);
                    assertThat(jobs.late(100, -5)).isEqualTo(INVALID);
                    assertThat(jobs.late(Long.MAX_VALUE, 5)).isEqualTo(INVALID);
                }

                public void aMapThatFillsAWord() {
                    assertThat(jobs.mapped(Size.XL)).isEqualTo(OK);
                    assertThat(out.segment("ring").get(JAVA_LONG, 0)).isEqualTo(1L << 32);
                }

                public void aDivisorThatIsTestedLate() {
                    assertThat(jobs.share(12, 0)).isEqualTo(INVALID);
                    assertThat(jobs.share(12, 4)).isEqualTo(OK);
                    assertThat(out.segment("ring").get(JAVA_LONG, 0)).isEqualTo(3);
                }

                public void flagsThatHaveNoName() {
                    jobs.late(0, 0);
                    jobs.publish();
                    in.segment("ring").set(JAVA_LONG, 0, 0x1234_5678_0001_fe01L);
                    assertThat(results.next()).isTrue();
                    assertThat(new int[] {results.marks(), results.low(), results.rest()}).containsExactly(2, 2, 0);
                }

                public void aDefaultOfTheWrongSign() {
                    assertThat(DDerived.of(Map.of("n", 5L)).last()).isEqualTo(4);
                    assertThat(DDerived.of(Map.of("n", 0L, "last", -1L)).last()).isEqualTo(-1);
                    assertThatThrownBy(() -> DDerived.of(Map.of("n", 0L))).hasMessageContaining("default of last");
                }

                public void aKeyThatNoCompletionCanName() {
                    assertThat(new DWide(255).n()).isEqualTo(255);
                    assertThatThrownBy(() -> new DWide(0x101)).hasMessageContaining("no completion can name");
                }
            }
            """;

    @TestFactory
    Stream<DynamicTest> cases(@TempDir Path folder) throws Exception {
        Path program = Files.writeString(folder.resolve("Cases.java"), PROGRAM);
        Class<?> cases = CompiledDevice.of(CompiledDevice.resolve(TEXT), folder, program)
                .loader()
                .loadClass("org.example.d.Cases");
        return Stream.of(cases.getDeclaredMethods())
                .filter(method -> !method.isSynthetic())
                .map(method -> DynamicTest.dynamicTest(
                        method.getName(),
                        () -> CompiledDevice.call(method, cases.getConstructor().newInstance())));
    }
}
