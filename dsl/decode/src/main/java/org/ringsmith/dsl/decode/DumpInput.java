package org.ringsmith.dsl.decode;

import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.InputException;
import org.ringsmith.dsl.decode.log.Dump;
import org.ringsmith.dsl.decode.log.Log;

/** What is to be decoded. It is searched once, however many devices are tried. */
public final class DumpInput {
    private final Log log;
    private final byte @Nullable [] raw;

    private DumpInput(String text, byte @Nullable [] raw) throws DecodeException {
        try {
            Log.checkSize(raw == null ? 0 : raw.length);
            log = Log.of(text);
        } catch (InputException e) {
            throw new DecodeException(e);
        }
        this.raw = raw;
    }

    public static DumpInput text(String text) throws DecodeException {
        return new DumpInput(text, null);
    }

    public static DumpInput binary(byte[] bytes) throws DecodeException {
        return new DumpInput("", bytes);
    }

    /** A file's content: text if that holds a dump, else raw bytes if it is binary. */
    public static DumpInput content(byte[] content) throws DecodeException {
        if (content.length > Log.MAX_BYTES) {
            return binary(content);
        }
        String text = asText(content);
        return new DumpInput(text, looksBinary(text) ? content : null);
    }

    private static String asText(byte[] content) {
        int mark = content.length < 2 ? 0 : ((content[0] & 0xff) << 8) | (content[1] & 0xff);
        return new String(content, mark == 0xfeff || mark == 0xfffe ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8);
    }

    private static boolean looksBinary(String text) {
        long odd = text.chars()
                .filter(c -> c == 0xfffd || (Character.isISOControl(c) && !Character.isWhitespace(c) && c != 0x1b))
                .count();
        return odd * 10 > text.length();
    }

    Log log() {
        return log;
    }

    /** The bytes to take if the text holds no dump. */
    byte @Nullable [] raw() {
        return raw;
    }

    List<Dump> dumps(int entrySize) throws DecodeException {
        try {
            return log.dumps(entrySize);
        } catch (InputException e) {
            throw new DecodeException(e);
        }
    }
}
