package org.ringsmith.dsl.show;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.InputException;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.queue.WorkQueue;

class ShowTest {
    private static final Device DEVICE = resolve("""
            device acme {
              enum Mode { SLOW = 1  FAST = 2 }
              flags Rights { read = 1  write_ = 2 }
              layout Head size 8 { w: le32 { [1:0] mode: Mode  [3:2] rights: Rights }  delta: le16 signed  blocks: le16 bias 1 }
              layout Page size 8 { addr: be64 }
              layout Sge size 16 { addr: le64  length: le32  key: le32 }
              layout Bell size 8 { low: le32  high: le32 }
              requests Work {
                map_(mode: Mode, rights: Rights, delta: -9..9, blocks: 1..300, pages: u64[])
                put(data: Payload)
                get(data: Buffers)
                odd(code: u32)
              }
              context Port key number { number: u8  depth: 2..1024 = 8  group: 1..100  require group % 16 == 0 }
              queue Out of Port takes Work {
                ring sq { depth = depth  slot_size = 16  max_span = 4  tail = state.low }
                record state: Bell
                register db: Bell
                entry {
                  if has(mode) {
                    require blocks <= 8 && pages.count == 3
                    write Head { mode = mode  rights = rights  delta = delta  blocks = blocks }
                    for p in pages { write Page { addr = p } }
                  } else if has(code) {
                    if sq.size < 8 { invalid }
                    if code == 7 { invalid }
                    write Page {
                      if code < 9 { addr = code }
                      else { addr = 9 }
                    }
                    leave rest
                  } else {
                    require data.sges.count <= 4 && data.bytes.count <= 64
                    for s in data.sges { write Sge { addr = s.addr  length = s.length  key = s.lkey } }
                    copy data.bytes
                  }
                }
                publish { write db.high { high = sq.next }  write db.low { low = number } }
              }
            }
            """);

    private static Device resolve(String text) {
        Analysis analysis = Descriptions.ofText(text);
        assertThat(analysis.findings()).filteredOn(Finding::isError).isEmpty();
        return analysis.devices().getFirst();
    }

    private static Shown show(String command) throws InputException {
        List<String> words = List.of(command.split(" ", -1));
        Map<String, String> given = new LinkedHashMap<>();
        words.stream().skip(1).map(word -> word.split("=", 2)).forEach(pair -> given.put(pair[0], pair[1]));
        return Show.request(DEVICE, words.getFirst(), given);
    }

    private static Map<String, String> inputs(Shown shown) {
        return shown.inputs().stream().collect(Collectors.toMap(Shown.Input::name, Shown.Input::value));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            map_ mode=FAST rights=read|write_ delta=-2 blocks=8 pages=1,0x2,0b11; 0e000000feff0700 0000000000000001 0000000000000002 0000000000000003
            map_ mode=1 rights=0 delta=0 blocks=1 pages[2]=0XF_F; 0100000000000000 a1a2a3a4a5a61000 a1a2a3a4a5a62000 00000000000000ff
            put data.sges=1:2:3; 0100000000000000 02000000 03000000
            put data.sges=; 00000000000000000000000000000000
            Out.get data.length=5 data.sges.count=2; 0010a6a5a4a3a2a1 02000000 01b3b2b1 0020a6a5a4a3a2a1 03000000 02b3b2b1
            get data.length=5 data.sges[1].length=1; 0010a6a5a4a3a2a1 04000000 01b3b2b1 0020a6a5a4a3a2a1 01000000 02b3b2b1
            put data.bytes=0xC0FFEE; c0ffee00000000000000000000000000
            put data.length=2 data.inline=true; c0c10000000000000000000000000000
            odd code=1; 0000000000000001
            """)
    void eachWayToGiveAValueReachesTheBytes(String command, String hex) throws InputException {
        Shown shown = show(command);

        assertThat(shown.stores().getFirst().hex()).isEqualTo(hex.replace(" ", ""));
        assertThat(Show.request(DEVICE, shown.kind(), inputs(shown)).stores()).isEqualTo(shown.stores());
    }

    @Test
    void adjoiningWritesAreOneStoreAndKeepTheirOrder() throws InputException {
        Shown.Store doorbell =
                show("odd Port.number=9 sq.index=0x1_0000_0004").stores().getLast();

        assertThat(doorbell.hex()).isEqualTo("0900000005000000");
        assertThat(doorbell.parts()).extracting(Shown.Part::offset).containsExactly(4L, 0L);
    }

    private static final Device SPLIT = resolve("""
            device split {
              layout Word size 8 { value: le64 }
              layout Bell size 12 { a: le32  b: le32  c: le32 }
              requests Work { moves { put(x: u32, data: Payload) } }
              context Port key number { number: u8  most: 0..32 = 0 }
              queue Out of Port takes Work {
                ring sq { depth = 8  slot_size = 64  tail = state.a }
                record state: Bell
                register db: Bell
                entry {
                  require data.bytes.count <= most && data.sges.count == 0
                  if Parity(x) == 1 { write Word { value = 1 } } else { write Word { value = 2 } }
                  copy data.bytes
                }
                publish { write db.a { a = 1 }  write db.c { c = sq.next }  write db.b { b = 2 } }
              }
              map Parity(x: u32) -> u1 { 0 -> 0  1 -> 1  else -> invalid }
            }
            """);

    @Test
    void aWriteThatFillsAGapJoinsBothSides() throws InputException {
        assertThat(Show.request(SPLIT, "put", Map.of()).stores())
                .filteredOn(store -> store.region().equals("db"))
                .extracting(Shown.Store::hex)
                .containsExactly("010000000200000001000000");
    }

    @Test
    void aRefusalInTheHeadOfABranchNamesItsLine() throws InputException {
        assertThat(Show.request(SPLIT, "put", Map.of("x", "2"))
                        .refusal()
                        .source()
                        .line())
                .isEqualTo(12);
    }

    @Test
    void aDefaultThatRefusesIsNamedAndGivesWayOnlyForAnExample() throws InputException {
        Map<String, String> inline = Map.of("data.bytes", "c0ffee");
        WorkQueue queue = SPLIT.queues().workQueue("Out");

        assertThat(Show.request(SPLIT, "put", inline).refusal().message()).contains("most=0 (its default");
        assertThat(Show.accepted(SPLIT, queue, queue.entries().getFirst().kind(), inline)
                        .orElseThrow()
                        .stores()
                        .getFirst()
                        .hex())
                .contains("c0ffee");
    }

    @Test
    void aFamilyIsNoKind() {
        assertThatThrownBy(() -> Show.request(SPLIT, "moves", Map.of())).hasMessageContaining("name one of put");
    }

    @ParameterizedTest
    @CsvSource({"1, 28", "10, 29"})
    void aFieldNamesTheAssignmentThatWasChosen(int code, int line) throws InputException {
        Shown.Part page = show("odd code=" + code).stores().getFirst().parts().getFirst();

        assertThat(page.source().line()).isEqualTo(27);
        assertThat(page.fields().getFirst().source().line()).isEqualTo(line);
    }

    @Test
    void refusedSamplesGiveWayToOthers() throws InputException {
        Shown shown = show("map_");

        assertThat(shown.refusal()).isNull();
        assertThat(inputs(shown)).containsEntry("pages.count", "3").containsEntry("depth", "8");
        assertThat(Integer.parseInt(Objects.requireNonNull(inputs(shown).get("group"))) % 16)
                .isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            map_ blocks=9; here blocks=9
            map_ pages=1; pages.count=1
            odd code=7; this case is marked invalid
            put data.sges.count=2 depth=2; takes 2 slots of sq, and the ring has room for 1
            put data.bytes.count=1048576; data.bytes.count=1048576
            """)
    void aGivenValueIsRefusedAndNotReplaced(String command, String message) throws InputException {
        Shown shown = show(command);

        assertThat(shown.stores()).isEmpty();
        assertThat(Objects.requireNonNull(shown.refusal()).message()).contains(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '"', textBlock = """
            pot # acme has no kind of request 'pot'; did you mean 'put'?
            transmit # it takes map_, put, get, odd
            odd zzz=1 # odd has no input 'zzz'; it takes code, sq.index, number, depth, group
            odd code=0x100000000 # 0x100000000 does not fit code, which takes 0 to 0xffffffff
            odd code=12k # code takes a number, such as 64 or 0x40, not '12k'
            odd code= # code takes a number
            odd number=1 Port.number=2 # number and Port.number disagree
            odd group=17 # :14: no Port can be created with these values: it requires group % 16 == 0; here group=17
            odd depth=6 # must be a power of two
            map_ mode=FASTT # did you mean 'FAST'?
            map_ mode=0 # which has none for 0; it has SLOW (1), FAST (2)
            map_ rights=4 # takes a member of Rights
            map_ pages=1,,2 # pages[1] takes a number
            map_ pages.count=1 pages[1]=0 # there is no pages[1], since pages.count is 1
            map_ pages[999999999]=0 # at most 4096 can be shown
            put data.inline=maybe # true or false
            put data.bytes=abc # two hex digits for each byte
            put data.sges=1:2 # ADDR:LENGTH:LKEY
            put data.sges=1:2:3 data.bytes=00 # data.sges and data.bytes disagree on data.inline
            put data.sges=1:2:3 data.length=9 # cannot add up to data.length=9
            put data.bytes=00 data.length=2 # disagree on data.bytes.count
            get data.bytes=00 # the data of get is never inline
            """)
    void aMistakeIsExplained(String command, String message) {
        assertThatThrownBy(() -> show(command))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }
}
