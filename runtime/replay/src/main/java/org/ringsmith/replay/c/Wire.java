package org.ringsmith.replay.c;

import java.io.ByteArrayOutputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.ringsmith.runtime.AddressHandle;
import org.ringsmith.runtime.Destination;
import org.ringsmith.runtime.SgeList;

/** The forms of scripts and replies, as {@code wire.c} has them. */
final class Wire {
    private enum ArgumentForm {
        NUMBER,
        NUMBERS,
        SGES,
        PIECES,
        DESTINATION
    }

    private Wire() {}

    /** Writes a script, or a part of one. */
    static final class Out {
        private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

        Out number(long number) {
            long rest = number;
            for (; rest >>> 7 != 0; rest >>>= 7) {
                bytes.write((int) rest | 0x80);
            }
            bytes.write((int) rest);
            return this;
        }

        Out truth(boolean value) {
            return number(value ? 1 : 0);
        }

        @SuppressWarnings("EnumOrdinal") // The C has the same enums.
        Out choice(Enum<?> constant) {
            return number(constant.ordinal());
        }

        Out bytes(byte[] more) {
            number(more.length).bytes.writeBytes(more);
            return this;
        }

        Out add(Out part) {
            bytes.writeBytes(part.toBytes());
            return this;
        }

        Out list(List<Out> parts) {
            number(parts.size());
            parts.forEach(this::add);
            return this;
        }

        byte[] toBytes() {
            return bytes.toByteArray();
        }
    }

    /** Reads replies. Past their end it throws {@link BufferUnderflowException}. */
    static final class In {
        private final ByteBuffer buffer;

        In(byte[] bytes) {
            buffer = ByteBuffer.wrap(bytes);
        }

        boolean hasMore() {
            return buffer.hasRemaining();
        }

        long number() {
            long number = 0;
            for (int shift = 0; ; shift += 7) {
                byte next = buffer.get();
                number |= (next & 0x7fL) << shift;
                if (next >= 0) {
                    return number;
                }
            }
        }

        int count() {
            return (int) number();
        }

        boolean truth() {
            return number() != 0;
        }

        byte[] bytes() {
            long size = number();
            if (size < 0 || size > buffer.remaining()) {
                throw new BufferUnderflowException();
            }
            byte[] bytes = new byte[(int) size];
            buffer.get(bytes);
            return bytes;
        }

        String text() {
            return new String(bytes(), StandardCharsets.UTF_8);
        }
    }

    static Out number(long number) {
        return new Out().choice(ArgumentForm.NUMBER).number(number);
    }

    static Out numbers(long[] numbers) {
        Out out = new Out().choice(ArgumentForm.NUMBERS).number(numbers.length);
        Arrays.stream(numbers).forEach(out::number);
        return out;
    }

    static Out sges(SgeList sges) {
        Out out = new Out().choice(ArgumentForm.SGES).number(sges.count());
        for (int i = 0; i < sges.count(); i++) {
            out.number(sges.addr(i))
                    .number(Integer.toUnsignedLong(sges.length(i)))
                    .number(Integer.toUnsignedLong(sges.lkey(i)));
        }
        return out;
    }

    static Out pieces(List<byte[]> pieces) {
        Out out = new Out().choice(ArgumentForm.PIECES).number(pieces.size());
        pieces.forEach(out::bytes);
        return out;
    }

    static Out destination(Destination to) {
        ByteBuffer handle = ByteBuffer.allocate(AddressHandle.MAX_SIZE).order(ByteOrder.LITTLE_ENDIAN);
        for (int i = 0; handle.hasRemaining(); i++) {
            handle.putLong(to.handle().word(i));
        }
        return new Out()
                .choice(ArgumentForm.DESTINATION)
                .number(0)
                .bytes(handle.array())
                .number(to.qpNum())
                .number(Integer.toUnsignedLong(to.qkey()));
    }
}
