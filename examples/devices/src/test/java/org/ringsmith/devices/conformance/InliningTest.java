package org.ringsmith.devices.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.ringsmith.devices.erdma.ErdmaDriver;
import org.ringsmith.devices.hns.HnsSharedRecvQueue;
import org.ringsmith.devices.hns_hip09.HnsHip09Driver;
import org.ringsmith.devices.mlx5.Mlx5CompletionQueue;
import org.ringsmith.devices.mlx5.Mlx5Driver;
import org.ringsmith.devices.mlx5.Mlx5SharedRecvQueue;
import org.ringsmith.devices.rxe.RxeDriver;
import org.ringsmith.devices.rxe.RxeSharedRecvQueue;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.Driver;
import org.ringsmith.runtime.RingArena;
import org.ringsmith.runtime.SendQueue;
import org.ringsmith.runtime.support.Rings;

/** Speed depends on what HotSpot inlines and compiles, which can be shown where a timed test could not. */
@Tag("direct")
class InliningTest {
    private static final int LONGEST_INLINED = 325;

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "ACME")
    void allButTheListFormsAreShortEnough(Card card) throws IOException {
        Rig rig = new Rig(card);
        Rig.Qp qp = rig.qp(5);
        // Irdma's inline sends are unrolled into a copy and a mark for each slot, and are not inlined.
        Predicate<String> isHot = method -> !method.contains("SgeList")
                && !(card == Card.IRDMA && method.contains("Inline"))
                && !method.startsWith("<init>")
                && !method.startsWith("remove")
                && !method.startsWith("reclaim(");
        for (Object queue : List.of(qp.sq, qp.rq, rig.cq)) {
            for (Class<?> form : queue.getClass().getNestMembers()) {
                assertThat(tooLong(form)).as(form.getName()).noneMatch(isHot);
            }
        }
    }

    @Test
    void soAreThoseOfSharedQueues() throws IOException {
        for (Class<?> queue : List.of(HnsSharedRecvQueue.class, Mlx5SharedRecvQueue.class, RxeSharedRecvQueue.class)) {
            for (Class<?> form : queue.getNestMembers()) {
                assertThat(tooLong(form))
                        .as(form.getName())
                        .allMatch(method -> method.contains("SgeList") || method.startsWith("<init>"));
            }
        }
    }

    @Test
    void routinesThatHoldTheSameSwitchShareItsMethod() {
        assertThat(Mlx5CompletionQueue.class.getDeclaredMethods())
                .filteredOn(method -> method.getName().matches("byOpcode_*"))
                .hasSize(1);
    }

    @Test
    void theCheckedCopyOfInlineBytesIsNot() throws IOException {
        assertThat(tooLong(Rings.class)).singleElement().asString().startsWith("copy(");
    }

    /** A method that the first compiler gives up on may never reach the second. */
    @Test
    void theFirstCompilerTakesEveryMethodThatAnInlineSendRuns() throws IOException, InterruptedException {
        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--enable-native-access=ALL-UNNAMED",
                        "-XX:TieredStopAtLevel=3",
                        "-Xbatch",
                        "-XX:+PrintCompilation",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Sender.class.getName())
                .redirectErrorStream(true)
                .start();
        List<String> log = child.inputReader().lines().toList();

        assertThat(child.waitFor()).isZero();
        assertThat(log)
                .anyMatch(line -> line.contains("Rings::copy "))
                .anyMatch(line -> line.contains("$Direct::copy "));
        assertThat(log)
                .filteredOn(line -> line.contains("org.ringsmith"))
                .noneMatch(line -> line.contains("COMPILE SKIPPED"));
    }

    static final class Sender {
        public static void main(String[] args) {
            MemorySegment bytes = Arena.ofAuto().allocate(64);
            Map<String, Long> settings =
                    Map.of("cqn", 1L, "depth", 64L, "qpn", 5L, "sq_depth", 64L, "rq_depth", 64L, "max_inline", 64L);
            for (Driver driver : List.of(new ErdmaDriver(), new HnsHip09Driver(), new Mlx5Driver(), new RxeDriver())) {
                for (Arena arena : List.of(Arena.ofAuto(), RingArena.open())) {
                    CompletionQueue cq =
                            driver.createCq(settings, new Rig.Shared(driver.cqRegions(settings), arena).regions);
                    SendQueue sq = driver.createQp(
                                    settings, cq, cq, new Rig.Shared(driver.qpRegions(settings), arena).regions)
                            .sendQueue();
                    for (int i = 0; i < 5_000; i++) {
                        sq.sendInline(i, 0, bytes, 0, i % 65);
                        sq.abort();
                    }
                }
            }
        }
    }

    private static List<String> tooLong(Class<?> type) throws IOException {
        List<String> found = new ArrayList<>();
        try (InputStream bytes = type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
            for (var method : ClassFile.of().parse(bytes.readAllBytes()).methods()) {
                if (method.findAttribute(Attributes.code()).orElseThrow().codeLength() > LONGEST_INLINED) {
                    found.add(method.methodName().stringValue()
                            + method.methodType().stringValue());
                }
            }
        }
        return found;
    }
}
