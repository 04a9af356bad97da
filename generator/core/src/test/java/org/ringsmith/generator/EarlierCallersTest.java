package org.ringsmith.generator;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.diff.Diff;
import org.ringsmith.dsl.diff.Version;
import org.ringsmith.dsl.diff.report.Verdict;

/** Runs one program against a description with and without its later parts, which stand between guillemets. */
class EarlierCallersTest {
    @TempDir
    Path folder;

    private void runsOnBoth(String description, String program) throws Exception {
        String before = description.replaceAll("«[^»]*»", "");
        String after = description.replaceAll("[«»]", "");
        Caller.run(before, folder.resolve("before"), program);
        Caller.run(after, folder.resolve("after"), program);
        assertThat(Diff.between(
                                Version.of("old", Descriptions.ofText(before)),
                                Version.of("new", Descriptions.ofText(after)))
                        .changes())
                .isNotEmpty()
                .allMatch(change -> change.source() == Verdict.COMPATIBLE && change.wire() == Verdict.COMPATIBLE);
    }

    @Test
    void layoutsKeepTheirEncodersConstructorsAndNames() throws Exception {
        runsOnBoth("""
                package p
                device acme {
                  layout Inner { w: u8 { «[1:0] slots bias 1 since 3» [7:4] id } }
                  layout Outer {
                    «early: u8 since 2 { [3:0] id }»
                    hdr: u8 @ 1 { [3:0] id }
                    items: Inner[2]
                    «more: Inner[2] since 2  counts: u8[2] bias 1 since 2»
                    lo: u8 @ 8
                    «hi: u8 since 2  split both = hi, lo»
                    kind: u8 @ 10
                    union by kind {
                      1 -> group { «first: u8 since 2» second: u8 @ 12 }
                      2 -> group { magic: u8 = 9  «extra: u8 since 2» }
                      «3 -> third: le16 since 2»
                    }
                  }
                }
                """, """
                MemorySegment bytes = MemorySegment.ofArray(new byte[Outer.SIZE]).fill((byte) -1);
                Outer.encodeWithSecond(bytes, 0, 5, 6, 7, 8, 1, 0xaa);
                assertThat(hex(bytes)).isEqualTo("0005607000000000" + "08000100aa");
                assertThat(Outer.id(bytes, 0)).isEqualTo(5);
                assertThat(Outer.holdsSecond(bytes, 0)).isTrue();

                List<Inner.Value> items = List.of(new Inner.Value(6), new Inner.Value(7));
                Outer.Value value = new Outer.Value(5, items, 8, 1, 0xaa);
                assertThat(Outer.decode(bytes, 0)).isEqualTo(value);
                value.encode(bytes.fill((byte) -1), 0);
                assertThat(hex(bytes)).isEqualTo("0005607000000000" + "08000100aa");
                new Outer.Value(5, items, 8, 2, null).encode(bytes, 0);
                assertThat(hex(bytes)).endsWith("020900");
                new Outer.Value(5, items, 8, 3, null).encode(bytes, 0);
                assertThat(hex(bytes)).endsWith("030000");
                """);
    }

    @Test
    void aMemberThatGainsAnAlternativeKeepsItsPlainEncoder() throws Exception {
        Caller.run("""
                package p
                device acme { layout L { union { a: le16  b: u8 since 2 } } }
                """, folder, """
                MemorySegment bytes = MemorySegment.ofArray(new byte[L.SIZE]);
                L.encode(bytes, 0, 0x1234);
                assertThat(hex(bytes)).isEqualTo("3412");
                new L.Value(0x5678).encode(bytes, 0);
                assertThat(hex(bytes)).isEqualTo("7856");
                """);
    }

    @Test
    void requestsKeepTheirMethodsInEveryForm() throws Exception {
        runsOnBoth("""
                package p
                device acme {
                  enum Mode { SLOW = 1  FAST = 2 }
                  context Qp key qpn { «boost: u4 since 2» qpn: u24 }
                  layout Slot { a: u8  b: u8  length: le32  reserved 2 }
                  layout Index { at: le32 }
                  requests Job(«n: 1..8 = 4 since 2,» a: u4) {
                    run(«pages: u64[] since 3, mode: Mode = FAST since 2,» data: Payload)
                  }
                  queue Sq of Qp takes Job {
                    ring { depth = 8  slot_size = 8  tail = consumed.at }
                    record consumed: Index
                    register doorbell: Index
                    entry {
                      ignore data
                      «ignore pages  require pages.count <= 2»
                      write Slot {
                        a = a «* n / 4»
                        b = 2 «+ (mode == FAST ? 0 : 1) + pages.count + boost»
                        length = checked(data.length)
                      }
                    }
                    publish { write doorbell { at = ring.next[31:0] } }
                  }
                }
                """, """
                AcmeQp context = new AcmeQp(7);
                var regions = org.ringsmith.runtime.Regions.allocate(AcmeSq.regions(context), Arena.ofAuto());
                AcmeSq queue = new AcmeSq(context, regions);
                assertThat(queue.run(1, 0x1000L, 16, 9)).isZero();
                assertThat(queue.run(2, new org.ringsmith.runtime.SgeList().add(0x1000L, 32, 9))).isZero();
                assertThat(queue.runInline(3, MemorySegment.ofArray(new byte[4]), 0, 4)).isZero();
                assertThat(hex(regions.segment("ring").asSlice(0, 24)))
                        .isEqualTo("0102100000000000" + "0202200000000000" + "0302040000000000");
                """);
    }
}
