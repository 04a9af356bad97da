package org.ringsmith.benchmarks;

import static java.nio.ByteOrder.BIG_ENDIAN;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.agrona.concurrent.UnsafeBuffer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.ringsmith.devices.mlx5.Control;

/**
 * mlx5's control segment through its generated class and its flyweights, and through Agrona by hand with Agrona's bounds checks on, as they
 * are by default. All refuse a value that does not fit its field.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(CodecBenchmark.COUNT)
public class CodecBenchmark {
    static final int COUNT = 256;

    private final MemorySegment segment = Arena.ofAuto().allocate((long) COUNT * Control.SIZE, 64);
    private final UnsafeBuffer buffer = new UnsafeBuffer(segment.address(), COUNT * Control.SIZE);
    private final int[] values = new SplittableRandom(1).ints(COUNT, 0, 1 << 24).toArray();

    private final Control.Encoder encoder = new Control.Encoder();
    private final Control.Decoder decoder = new Control.Decoder();

    /** Runs only the method that is measured and its peer, so that no other shapes what the JIT compiler sees. */
    @Setup
    public void requireSameResults(BenchmarkParams params) throws ReflectiveOperationException {
        encodeAgrona();
        byte[] byHand = segment.toArray(ValueLayout.JAVA_BYTE);
        String name = params.getBenchmark().substring(params.getBenchmark().lastIndexOf('.') + 1);
        Method measured = CodecBenchmark.class.getMethod(name);
        if (name.startsWith("encode")) {
            segment.fill((byte) -1);
            measured.invoke(this);
            Work.require(Arrays.equals(byHand, segment.toArray(ValueLayout.JAVA_BYTE)));
        } else {
            Work.require(measured.invoke(this).equals(decodeAgrona()));
        }
    }

    @Benchmark
    public void encodeGenerated() {
        for (int i = 0; i < COUNT; i++) {
            int value = values[i];
            Control.encode(
                    segment,
                    (long) i * Control.SIZE,
                    value & 0x1f,
                    i,
                    0,
                    value & 7,
                    value,
                    false,
                    (value & 8) != 0,
                    false,
                    ~value);
        }
    }

    @Benchmark
    public void encodeFlyweight() {
        Control.Encoder control = encoder.wrap(segment, 0);
        for (int i = 0; i < COUNT; i++) {
            encode(control.moveTo((long) i * Control.SIZE), i);
        }
    }

    @Benchmark
    public void encodeRewrappedFlyweight() {
        for (int i = 0; i < COUNT; i++) {
            encode(encoder.wrap(segment, (long) i * Control.SIZE), i);
        }
    }

    /** The JIT compiler keeps such an encoder in registers. */
    @Benchmark
    public void encodeNewFlyweight() {
        for (int i = 0; i < COUNT; i++) {
            encode(new Control.Encoder().wrap(segment, (long) i * Control.SIZE), i);
        }
    }

    private void encode(Control.Encoder control, int i) {
        int value = values[i];
        control.opcode(value & 0x1f)
                .index(i)
                .size(value & 7)
                .qpn(value)
                .signaled((value & 8) != 0)
                .immOrKey(~value)
                .store();
    }

    @Benchmark
    public void encodeAgrona() {
        for (int i = 0; i < COUNT; i++) {
            int value = values[i];
            encode(i * Control.SIZE, value & 0x1f, i, value & 7, value, (value & 8) != 0, ~value);
        }
    }

    private void encode(int at, int opcode, int index, int size, int qpn, boolean signaled, int imm) {
        Work.require((opcode >>> 8 | index >>> 16 | size >>> 6 | qpn >>> 24) == 0);
        buffer.putInt(at, index << 8 | opcode, BIG_ENDIAN);
        buffer.putInt(at + 4, qpn << 8 | size, BIG_ENDIAN);
        buffer.putInt(at + 8, signaled ? 8 : 0, BIG_ENDIAN);
        buffer.putInt(at + 12, imm, BIG_ENDIAN);
    }

    @Benchmark
    public long decodeGenerated() {
        long sum = 0;
        for (int i = 0; i < COUNT; i++) {
            long at = (long) i * Control.SIZE;
            sum += Control.opcode(segment, at)
                    + Control.index(segment, at)
                    + Control.size(segment, at)
                    + Control.qpn(segment, at);
            sum += (Control.signaled(segment, at) ? 1L : 0L) + Control.immOrKey(segment, at);
        }
        return sum;
    }

    @Benchmark
    public long decodeFlyweight() {
        Control.Decoder control = decoder.wrap(segment, 0);
        long sum = 0;
        for (int i = 0; i < COUNT; i++) {
            control.moveTo((long) i * Control.SIZE);
            sum += control.opcode() + control.index() + control.size() + control.qpn();
            sum += (control.signaled() ? 1L : 0L) + control.immOrKey();
        }
        return sum;
    }

    @Benchmark
    public long decodeAgrona() {
        long sum = 0;
        for (int i = 0; i < COUNT; i++) {
            int at = i * Control.SIZE;
            int op = buffer.getInt(at, BIG_ENDIAN);
            int qp = buffer.getInt(at + 4, BIG_ENDIAN);
            sum += (op & 0xff) + (op >>> 8 & 0xffff) + (qp & 0x3f) + (qp >>> 8);
            sum += ((buffer.getByte(at + 11) & 8) != 0 ? 1L : 0L) + buffer.getInt(at + 12, BIG_ENDIAN);
        }
        return sum;
    }
}
