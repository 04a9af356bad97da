package org.ringsmith.generator.java.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.generator.GeneratedFile;
import org.ringsmith.generator.c.COptions;
import org.ringsmith.generator.c.CProgram;
import org.ringsmith.generator.c.Flavor;
import org.ringsmith.generator.c.queue.CQueues;
import org.ringsmith.generator.c.queue.QueueNames;
import org.ringsmith.generator.ir.Routine;
import org.ringsmith.generator.ir.Settings;
import org.ringsmith.generator.ir.Struct;
import org.ringsmith.generator.java.names.JavaNames;
import org.ringsmith.generator.plan.queue.Geometry;
import org.ringsmith.runtime.AddressHandle;
import org.ringsmith.runtime.CompletionCursor;
import org.ringsmith.runtime.Destination;
import org.ringsmith.runtime.SgeList;

/**
 * Holds generated C against the model. It records the calls of trials, with the results and the bytes that the model has
 * confirmed, and then one C program must do the same for all their devices, under the sanitizers.
 */
final class CTape {
    private enum Mark {
        OPEN,
        POKE,
        EXPECT,
        CALL,
        COMPARE,
        CLOSE_ALL
    }

    static final boolean TAKES_ALL = Boolean.getBoolean("queue.allInC");

    private static final int EIO = 5;
    private static final int PIECE = 64;

    private final ByteArrayOutputStream tape = new ByteArrayOutputStream();
    private final CGlue glue = new CGlue();
    private final IdentityHashMap<Device, QueueNames> devices = new IdentityHashMap<>();
    private final List<GeneratedFile> files = new ArrayList<>();
    private final List<String> steps = new ArrayList<>();
    private final List<Track> open = new ArrayList<>();
    private final int oneIn;
    private int offered;
    private String title = "";

    /** A device takes the compilers half a second, so it records one in so many, unless {@code -Dqueue.allInC} is set. */
    CTape(int oneIn) {
        this.oneIn = TAKES_ALL ? 1 : oneIn;
    }

    /** Offers the next device, with a name for a failure. Gives the tape if it wants that one. */
    @Nullable
    CTape offer(String name) {
        title = name;
        return offered++ % oneIn == 0 ? this : null;
    }

    void closeQueues() {
        mark(Mark.CLOSE_ALL);
        open.clear();
    }

    private void mark(Mark mark, long... words) {
        tape.write(List.of(Mark.values()).indexOf(mark));
        write(words);
    }

    private void write(long... words) {
        Arrays.stream(words)
                .forEach(word -> tape.writeBytes(
                        ByteBuffer.allocate(Long.BYTES).putLong(word).array()));
    }

    private QueueNames names(Device device) {
        return devices.computeIfAbsent(device, _ -> {
            CQueues queues = new CQueues(device, Flavor.USER, new COptions("d" + devices.size(), false, ""));
            files.addAll(queues.files());
            return queues.names();
        });
    }

    /** One queue, from its creation on. */
    final class Track {
        private final LiveQueue live;
        private final QueueNames names;
        private final Struct struct;
        private final Identifiers.Members methods;
        private final List<MemorySegment> regions = new ArrayList<>();
        private final List<MemorySegment> known = new ArrayList<>();
        private final int number = open.size();

        Track(LiveQueue live, Device device, Queue queue, Map<String, Long> given, @Nullable LiveQueue ender) {
            this.live = live;
            this.names = names(device);
            this.struct = names.program().struct(queue);
            this.methods = new Identifiers(names.program()).in(struct);
            open.add(this);
            regions.add(live.memory.actual);
            CGlue.memories(struct).forEach(memory -> regions.add(live.regions.segment(memory.name())));
            regions.forEach(region -> known.add(MemorySegment.ofArray(new byte[(int) region.byteSize()])));
            begin(Mark.OPEN, glue.opening(names, struct), "creating it with " + given);
            for (Settings.Value value : CGlue.settings(names, struct).values()) {
                Long setting = given.get(value.setting().name());
                write(setting == null ? new long[] {0} : new long[] {1, setting});
            }
            if (struct.routines(Routine.Role.JOIN).findAny().isPresent()) {
                write(numberOf(Objects.requireNonNull(ender).instance));
            }
            end(0);
        }

        private void begin(Mark mark, int function, String what) {
            mark(mark, number, function);
            steps.add(struct.queue().name() + ", " + what + ", of\n" + title);
        }

        private void end(long result) {
            write(result);
            noteChanges(Mark.EXPECT);
            mark(Mark.COMPARE, number);
        }

        private void noteChanges(Mark mark) {
            for (int i = 0; i < regions.size(); i++) {
                MemorySegment region = regions.get(i);
                long size = region.byteSize();
                for (long at = 0, same;
                        (same = MemorySegment.mismatch(region, at, size, known.get(i), at, size)) >= 0; ) {
                    at += same;
                    MemorySegment piece = region.asSlice(at, Math.min(PIECE, size - at));
                    mark(mark, number, i, at, piece.byteSize());
                    tape.writeBytes(piece.toArray(ValueLayout.JAVA_BYTE));
                    known.get(i).asSlice(at).copyFrom(piece);
                }
            }
        }

        @Nullable
        Object call(Method method, Object[] arguments) throws ReflectiveOperationException {
            // A queue that has no ring reads another's.
            (Geometry.ownRings(struct.queue()).isEmpty() ? open : List.of(this))
                    .forEach(track -> track.noteChanges(Mark.POKE));
            boolean sets = method.getName().equals("setOperand") && arguments[0] instanceof String;
            Routine routine = sets ? struct.routine(Routine.Role.SET_OPERAND, (String) arguments[0]) : routine(method);
            begin(Mark.CALL, glue.calling(names, routine), method.getName() + Arrays.deepToString(arguments));
            writeArguments(List.of(arguments).listIterator(sets ? 1 : 0));
            try {
                Object result = method.invoke(live.instance, arguments);
                end(routine.role().posts() ? -number(result) : number(result));
                return result;
            } catch (InvocationTargetException malformed) {
                end(-EIO);
                throw malformed;
            }
        }

        private Routine routine(Method method) {
            boolean listed = List.of(method.getParameterTypes()).contains(SgeList.class);
            return struct.routines().stream()
                    .filter(routine -> routine.role() != Routine.Role.JOIN
                            && (routine.role() == Routine.Role.POST_LIST) == listed
                            && routine.parameters().size() == method.getParameterCount())
                    .filter(routine -> method.getName()
                            .equals(
                                    routine.isStandard()
                                                    && !routine.role().posts()
                                                    && routine.role() != Routine.Role.ACCESSOR
                                            ? JavaNames.memberName(routine.name())
                                            : methods.of(routine)))
                    .findFirst()
                    .orElseThrow(() -> new AssertionError(method));
        }
    }

    private int numberOf(Object queue) {
        return open.stream()
                .filter(track -> track.live.instance.equals(queue))
                .findFirst()
                .orElseThrow()
                .number;
    }

    private void writeArguments(Iterator<Object> arguments) {
        while (arguments.hasNext()) {
            switch (arguments.next()) {
                case long[] ints -> {
                    write(ints.length);
                    write(ints);
                }
                case SgeList sges -> {
                    write(sges.count());
                    IntStream.range(0, sges.count()).forEach(i -> write(sges.addr(i), sges.length(i), sges.lkey(i)));
                }
                case MemorySegment from -> {
                    MemorySegment bytes = from.asSlice((long) arguments.next(), (int) arguments.next());
                    write(bytes.byteSize());
                    tape.writeBytes(bytes.toArray(ValueLayout.JAVA_BYTE));
                }
                case Destination to -> {
                    IntStream.range(0, AddressHandle.MAX_SIZE / Long.BYTES)
                            .forEach(i -> write(Long.reverseBytes(to.handle().word(i))));
                    write(to.qpNum(), to.qkey());
                }
                case CompletionCursor cq -> write(numberOf(cq));
                case Object plain -> write(number(plain));
            }
        }
    }

    private static long number(@Nullable Object value) {
        return switch (value) {
            case null -> 0;
            case Boolean truth -> truth ? 1 : 0;
            case Number number -> number.longValue();
            default -> number(LiveQueue.call(value, "code"));
        };
    }

    /** Asserts that the C does all that was recorded, and that neither compiler has a warning about it. */
    void play(Path folder) throws Exception {
        CProgram.assumeInstalled("gcc", "gcc");
        CProgram.assumeInstalled("clang", "clang");
        assertThat(steps).isNotEmpty();
        StringBuilder headers = new StringBuilder("""
#define RINGSMITH_INLINE inline
/* A random description may well compare a value with itself, or multiply what it has chosen between. */
#pragma GCC diagnostic ignored "-Wtautological-compare"
#pragma GCC diagnostic ignored "-Woverflow"
""");
        for (GeneratedFile file : files) {
            Files.writeString(folder.resolve(file.path()), file.text());
            headers.append(file.path().endsWith("-queues.h") ? "#include \"" + file.path() + "\"\n" : "");
        }
        CProgram.check("clang", folder, headers.toString(), "-x", "c++");
        String output = CProgram.run(
                "gcc",
                folder,
                headers
                        + """
                #pragma GCC diagnostic ignored "-Wconversion"
                #pragma GCC diagnostic ignored "-Wsign-conversion"
                #pragma GCC diagnostic ignored "-Wunused-function"
                #pragma GCC diagnostic ignored "-Wunused-parameter"
                #define REGISTERED_ADDRESS %s
                #define REGISTERED_KEY %su
                """.formatted(ModelMemory.ADDRESS, Integer.toUnsignedString(ModelMemory.KEY))
                        + Variant.resource("tape.h")
                        + glue,
                tape.toByteArray(),
                "-fsanitize=address,undefined",
                "-fno-sanitize-recover=all");
        Matcher wrong = Pattern.compile("step (\\d+):").matcher(output);
        assertThat(output)
                .as(wrong.find() ? "%s" : "", wrong.hasMatch() ? steps.get(Integer.parseInt(wrong.group(1)) - 1) : "")
                .isEqualTo(steps.size() + " steps\n");
    }
}
