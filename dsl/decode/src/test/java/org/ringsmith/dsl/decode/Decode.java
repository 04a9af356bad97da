package org.ringsmith.dsl.decode;

import org.ringsmith.dsl.model.device.Device;

/** Decodes each sort of input. */
final class Decode {
    private Decode() {}

    static String of(Device device, String text, DecodeOptions options) throws DecodeException {
        return DumpDecoder.decode(device, DumpInput.text(text), options);
    }

    static String of(Device device, byte[] content, DecodeOptions options) throws DecodeException {
        return DumpDecoder.decode(device, DumpInput.content(content), options);
    }
}
