package org.ringsmith.dsl.decode;

import org.ringsmith.dsl.decode.log.Log;
import org.ringsmith.dsl.model.device.Device;

/** Decodes the dumps and codes in a log, or raw bytes, and writes a report for people. */
public final class DumpDecoder {
    /** The most input that is read, and the most bytes that its dumps may stand for. */
    public static final int MAX_INPUT_BYTES = Log.MAX_BYTES;

    private DumpDecoder() {}

    public static String decode(Device device, DumpInput input, DecodeOptions options) throws DecodeException {
        return Examination.of(device, input, options).text();
    }

    /** Decodes every dump in the text. */
    public static String decode(Device device, String text, DecodeOptions options) throws DecodeException {
        return Examination.of(device, DumpInput.text(text), options).text();
    }

    /** Decodes a file's content: as text if that holds a dump, else as raw bytes if it is binary. */
    public static String decode(Device device, byte[] content, DecodeOptions options) throws DecodeException {
        return Examination.of(device, DumpInput.content(content), options).text();
    }

    /** Decodes raw bytes. */
    public static String decodeBinary(Device device, byte[] bytes, DecodeOptions options) throws DecodeException {
        return Examination.of(device, DumpInput.binary(bytes), options).text();
    }
}
