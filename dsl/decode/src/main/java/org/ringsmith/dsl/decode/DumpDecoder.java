package org.ringsmith.dsl.decode;

import org.ringsmith.dsl.decode.log.Log;
import org.ringsmith.dsl.model.device.Device;

/** Decodes the dumps and codes in a log, or raw bytes, and writes a report for people. */
public final class DumpDecoder {
    /** The most input that is read, and the most bytes that its dumps may stand for. */
    public static final int MAX_INPUT_BYTES = Log.MAX_BYTES;

    private DumpDecoder() {}

    public static String decode(Device device, DumpInput input, DecodeOptions options) throws DecodeException {
        return ReportText.of(Examination.of(device, input, options));
    }
}
