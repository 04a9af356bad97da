package org.ringsmith.dsl.decode;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.decode.request.Reading;
import org.ringsmith.dsl.decode.request.RequestReader;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.queue.Eval;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.dsl.show.Numbers;
import org.ringsmith.dsl.show.RequestText;
import org.ringsmith.dsl.show.Show;
import org.ringsmith.dsl.show.Shown;

/** What {@code show} writes for random inputs is read back, on every example device. {@code -Ddecode.rounds} tries more. */
class RequestsAgainstShowTest {
    private static final int ROUNDS = Integer.getInteger("decode.rounds", 1);

    /** Has what the examples lack: a flag that adds a segment, a split, a scale, and no count of buffers. */
    private static final String ODD = """
        device odd {
          enum Op { SEND = 1  WRITE = 2 }
          map Code(kind: Send) -> Op { send -> SEND  rdma_write -> WRITE  else -> invalid }
          layout Header size 8 { w: le32 { [3:0] op: Op  [4] quiet  [5] fence  [6] inline  [15:8] end bias 1 }  length: be32 }
          layout Fence size 8 { magic: le32 = 0xfe  high: le16  low: le16  split queue = high, low }
          layout Buffer size 16 { addr: le64  length: le32  key: le32 }
          layout State size 4 { tail: le32 }
          context Qp key qpn { qpn: u32 }
          queue SendQueue of Qp takes Send {
            ring sq { depth = 64  slot_size = 32  max_span = 6  tail = state.tail }
            record state: State
            entry {
              require data.sges.count <= 6 && data.bytes.count <= 64
              ignore wr_id, solicited
              write Header {
                op = Code(kind)  quiet = !signaled  fence = fence  inline = data.inline
                end = sq.span  length = checked(data.length)
              }
              if fence { write Fence { queue = qpn } }
              if has(rkey) { write Buffer { addr = remote_addr  length = 0  key = rkey ^ 0xff } }
              for s in data.sges { write Buffer { addr = s.addr  length = s.length  key = s.lkey } }
              copy data.bytes
            }
            publish {}
          }
        }
        """;

    static Stream<Named<Device>> devices() throws IOException {
        Analysis odd = Descriptions.ofText(ODD);
        assertThat(odd.hasErrors()).as("%s", odd.findings()).isFalse();
        return Stream.concat(Examples.all().stream(), odd.devices().stream())
                .map(device -> Named.of(device.name(), device));
    }

    @ParameterizedTest
    @MethodSource("devices")
    void requestsAreReadAsTheyWereWritten(Device device) throws DecodeException {
        Random random = new Random(device.name().hashCode());
        for (WorkQueue queue : device.queues().workQueues()) {
            int checked = 0;
            for (WorkQueue.Entry entry : queue.entries()) {
                Optional<Shown> sample = Show.accepted(device, queue, entry.kind(), Map.of());
                if (sample.isEmpty()) {
                    continue;
                }
                if (checked == 0 || ROUNDS > 1) {
                    checked += check(device, queue, sample.get(), true) ? 1 : 0;
                }
                for (int round = 0; round < ROUNDS; round++) {
                    checked += check(
                                    device,
                                    queue,
                                    varied(device, queue, entry.kind(), sample.get(), random),
                                    ROUNDS > 1 || random.nextInt(4) == 0)
                            ? 1
                            : 0;
                }
            }
            assertThat(checked)
                    .as("requests read back on %s", queue.name())
                    .isGreaterThanOrEqualTo(queue.entries().size());
        }
    }

    /** Tries some random values, and keeps each that the queue takes. */
    private static Shown varied(Device device, WorkQueue queue, Requests.Kind kind, Shown sample, Random random) {
        List<Map<String, String>> wishes = new ArrayList<>();
        for (Shown.Input input : sample.inputs()) {
            String name = input.name();
            if (name.endsWith(".count")) {
                String payload = name.replaceFirst("\\.(sges|bytes)\\.count", "");
                wishes.add(
                        random.nextBoolean() || payload.equals(name)
                                ? Map.of(name, "" + random.nextInt(7))
                                : Map.of(
                                        payload + ".bytes",
                                        hex(random, 1 + random.nextInt(random.nextBoolean() ? 12 : 90))));
            } else if (input.type().equals("bool") && input.role() != Shown.Role.CONTEXT) {
                wishes.add(Map.of(name, "" + random.nextBoolean()));
            } else if (name.endsWith(".handle")) {
                wishes.add(Map.of(name, hex(random, 64)));
            } else if (name.endsWith(".index") || name.endsWith(".tag")) {
                wishes.add(Map.of(name, "" + 8 * random.nextInt(name.endsWith(".tag") ? 2 : 20_000)));
            } else if (input.type().matches("u\\d+")
                    && !name.contains("[")
                    && (input.role() == Shown.Role.OPERAND
                            || name.equals(queue.context().key()))) {
                wishes.add(Map.of(
                        name, new BigInteger(Integer.parseInt(input.type().substring(1)), random).toString()));
            }
        }
        Map<String, String> given = new HashMap<>();
        Shown shown = sample;
        Collections.shuffle(wishes, random);
        for (Map<String, String> wish : wishes.subList(0, Math.min(wishes.size(), 4 * ROUNDS))) {
            Map<String, String> more = new HashMap<>(given);
            more.putAll(wish);
            Optional<Shown> accepted = Show.accepted(device, queue, kind, more);
            if (accepted.isPresent()) {
                given = more;
                shown = accepted.get();
            }
        }
        return shown;
    }

    private static String hex(Random random, int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    /** False if the request left nothing in the ring to read. */
    private static boolean check(Device device, WorkQueue queue, Shown shown, boolean asDump) throws DecodeException {
        List<Shown.Store> stores = shown.stores().stream()
                .filter(store -> store.region().equals(queue.ring().name())
                        && store.parts().getFirst().content() != Shown.Content.FILLER)
                .toList();
        if (stores.size() != 1 || stores.getFirst().hex().matches("0*")) {
            return false;
        }
        Shown.Store store = stores.getFirst();
        int slotSize = slotSize(queue, shown);
        byte[] bytes =
                Arrays.copyOf(HexFormat.of().parseHex(store.hex()), Math.ceilDiv(store.size(), slotSize) * slotSize);
        Reading reading = RequestReader.read(List.of(queue), bytes, 0, slotSize).orElseThrow();
        String both =
                RequestText.of(shown) + reading.summary() + "\n" + String.join("\n", reading.details(store.offset()));

        assertThat(reading.trust()).as(both).isIn(Reading.Trust.CONFIRMED, Reading.Trust.POSSIBLE);
        assertThat(reading.kinds()).as(both).contains(shown.kind());
        if (reading.kinds().getFirst().equals(shown.kind())) {
            assertThat(RequestText.of(List.of(reading.store(store.offset())))
                            .lines()
                            .skip(2))
                    .as(both)
                    .containsExactlyElementsOf(
                            RequestText.of(stores).lines().skip(2).toList());
            reading.decided().forEach(input -> assertWasGiven(input, shown, both));
        }
        if (asDump
                && reading.trust() == Reading.Trust.CONFIRMED
                && device.queues().completionQueues().size() <= 1) {
            assertThat(Decode.of(device, HexFormat.ofDelimiter(" ").formatHex(bytes), DecodeOptions.DEFAULT))
                    .as(both)
                    .startsWith("Request at line 1");
        }
        return true;
    }

    private static int slotSize(WorkQueue queue, Shown shown) {
        Eval eval = new Eval(part -> number(value(shown, ((Expr.Input) part).name())), new Eval.Observer() {});
        return Objects.requireNonNull(eval.value(queue.ring().slotSize())).intValue();
    }

    private static void assertWasGiven(String input, Shown shown, String both) {
        Matcher parts =
                Pattern.compile("(.*?)(?:\\[(\\d+):(\\d+)])?=(.*?)(\\.\\.\\.)?").matcher(input);
        assertThat(parts.matches()).isTrue();
        if (parts.group(1).endsWith(".slot")) {
            return;
        }
        String given = value(shown, parts.group(1));
        if (parts.group(2) != null) {
            assertThat(number(parts.group(4)))
                    .as(both)
                    .isEqualTo(Eval.slice(
                            number(given), Integer.parseInt(parts.group(2)), Integer.parseInt(parts.group(3))));
        } else {
            assertThat(
                            parts.group(5) == null
                                    ? given
                                    : given.substring(0, parts.group(4).length()))
                    .as(input + "\n" + both)
                    .isEqualTo(parts.group(4));
        }
    }

    private static String value(Shown shown, String name) {
        return shown.inputs().stream()
                .filter(input -> input.name().equals(name))
                .map(Shown.Input::value)
                .findFirst()
                .orElse("no " + name);
    }

    private static BigInteger number(String text) {
        return Numbers.number(text).orElseThrow();
    }
}
