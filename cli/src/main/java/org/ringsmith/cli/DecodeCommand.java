package org.ringsmith.cli;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.FileErrors;
import org.ringsmith.dsl.InputException;
import org.ringsmith.dsl.decode.DecodeException;
import org.ringsmith.dsl.decode.DecodeOptions;
import org.ringsmith.dsl.decode.DeviceSearch;
import org.ringsmith.dsl.decode.DumpDecoder;
import org.ringsmith.dsl.decode.DumpInput;
import org.ringsmith.dsl.model.device.Device;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "decode",
        description = "Explains the dumps and error codes on standard input: a log, hex or raw bytes.",
        sortOptions = false)
@SuppressWarnings("NullAway.Init")
final class DecodeCommand implements Callable<Integer> {
    enum WordOrder {
        BE,
        LE
    }

    @Spec
    CommandSpec spec;

    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "PATH",
            description = Inputs.PATH_HELP + " Without it, the bundled devices are tried.")
    @Nullable
    String path;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "LAYOUT",
            description = "A layout or a work queue. By default, completions and requests.")
    @Nullable
    String layout;

    @Option(names = "--hex", paramLabel = "HEX", description = "Decode this instead of standard input.")
    @Nullable
    String hex;

    @Option(names = "--file", paramLabel = "FILE", description = "Decode this file instead of standard input.")
    @Nullable
    Path file;

    @Option(names = "--binary", description = "Take the input for raw bytes, even if it looks like text.")
    boolean binary;

    @Option(
            names = "--word-order",
            paramLabel = "be|le",
            description = "How printed words lie in memory: be as written, le reversed.")
    @Nullable
    WordOrder wordOrder;

    @Option(names = "--stride", paramLabel = "BYTES", description = "From one entry to the next.")
    int stride;

    @Option(names = "--skip", paramLabel = "BYTES", description = "What to pass over at the start of each dump.")
    int skip;

    @Option(names = "--all", description = "Show every entry in full.")
    boolean all;

    @Mixin
    Inputs inputs;

    @Override
    public Integer call() throws InputException, IOException {
        if (hex != null && (file != null || binary)) {
            throw new ParameterException(spec.commandLine(), "--hex goes with neither --file nor --binary");
        }
        Device device = path == null ? null : device(inputs.loadValid(path), path);
        ByteOrder order =
                wordOrder == null ? null : wordOrder == WordOrder.BE ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        DecodeOptions options = new DecodeOptions(layout, order, stride, skip, all);
        try {
            spec.commandLine()
                    .getOut()
                    .print(
                            device == null
                                    ? DeviceSearch.decode(input(), options)
                                    : DumpDecoder.decode(device, input(), options));
        } catch (DecodeException e) {
            throw new InputException((file == null ? "" : file + ": ") + e.getMessage(), e);
        }
        return ExitStatus.OK;
    }

    /** Of several, the one named like its file. A file of shared layouts serves too. */
    private Device device(Analysis analysis, String path) throws InputException {
        if (analysis.devices().isEmpty() && analysis.shared().size() == 1) {
            return analysis.shared().getFirst();
        }
        return Namesake.pick(analysis, path, "Decoding as", spec.commandLine().getErr());
    }

    private DumpInput input() throws DecodeException, InputException, IOException {
        if (hex != null) {
            return DumpInput.text(hex);
        }
        return binary ? DumpInput.binary(read()) : DumpInput.content(read());
    }

    /** One byte past the limit is enough for the decoder to refuse it. */
    private byte[] read() throws InputException, IOException {
        if (file == null) {
            try {
                return System.in.readNBytes(DumpDecoder.MAX_INPUT_BYTES + 1);
            } catch (IOException e) {
                throw new InputException("standard input: " + FileErrors.reason(e), e);
            }
        }
        if (Files.isDirectory(file)) {
            throw new InputException(file + " is a folder; name a log or a dump");
        }
        try (InputStream in = Files.newInputStream(file)) {
            return in.readNBytes(DumpDecoder.MAX_INPUT_BYTES + 1);
        } catch (IOException e) {
            throw FileErrors.at(file, e);
        }
    }
}
