package org.ringsmith.server.tool;

import java.nio.ByteOrder;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.InputException;
import org.ringsmith.dsl.decode.DecodeException;
import org.ringsmith.dsl.decode.DecodeOptions;
import org.ringsmith.dsl.decode.DeviceSearch;
import org.ringsmith.dsl.decode.DumpDecoder;
import org.ringsmith.dsl.decode.DumpInput;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.server.tool.RingsmithService.DecodeParams;
import org.ringsmith.server.tool.RingsmithService.DecodeResult;
import org.ringsmith.server.workspace.Workspace;

/** Decodes a hex dump with a device from a given file, from the workspace, or from those that are bundled. */
public final class Decoding {
    private Decoding() {}

    public static DecodeResult run(Workspace workspace, DecodeParams params) throws InputException {
        try {
            DumpInput input = DumpInput.text(Objects.requireNonNullElse(params.text(), ""));
            DecodeOptions options = new DecodeOptions(
                    params.layout(), wordOrder(params.wordOrder()), 0, 0, Boolean.TRUE.equals(params.all()));
            return new DecodeResult(
                    params.device() == null && params.textDocument() == null
                            ? DeviceSearch.decode(input, options)
                            : DumpDecoder.decode(device(workspace, params), input, options));
        } catch (DecodeException e) {
            throw new InputException(String.valueOf(e.getMessage()));
        }
    }

    private static @Nullable ByteOrder wordOrder(@Nullable String name) throws InputException {
        return switch (name) {
            case null -> null;
            case "le" -> ByteOrder.LITTLE_ENDIAN;
            case "be" -> ByteOrder.BIG_ENDIAN;
            default -> throw new InputException("the word order is 'le' or 'be', not '" + name + "'");
        };
    }

    public static List<String> deviceNames(Workspace workspace) {
        return names(analyses(workspace));
    }

    private static Device device(Workspace workspace, DecodeParams params) throws InputException {
        List<Analysis> analyses = params.textDocument() == null
                ? List.of()
                : List.of(Inputs.valid(workspace, Inputs.document(workspace, params.textDocument())));
        String name = params.device();
        if (name == null) {
            List<Device> devices = analyses.stream()
                    .flatMap(analysis -> analysis.devices().stream())
                    .toList();
            if (devices.size() != 1) {
                throw new InputException("choose a device: "
                        + String.join(", ", devices.isEmpty() ? deviceNames(workspace) : names(analyses)));
            }
            return devices.getFirst();
        }
        for (Analysis analysis :
                Stream.concat(analyses.stream(), analyses(workspace).stream()).toList()) {
            Optional<Device> device = analysis.device(name);
            if (device.isPresent()) {
                Inputs.valid(analysis);
                return device.get();
            }
        }
        throw new InputException(
                "there is no device '" + name + "'; choose from " + String.join(", ", deviceNames(workspace)));
    }

    /** The workspace's come first, so that a user's own copy of a bundled device counts. */
    private static List<Analysis> analyses(Workspace workspace) {
        return Stream.concat(
                        workspace.roots().stream().map(workspace::analysis),
                        Descriptions.bundledNames().stream().map(Descriptions::bundled))
                .toList();
    }

    private static List<String> names(List<Analysis> analyses) {
        return analyses.stream()
                .flatMap(analysis -> analysis.devices().stream())
                .map(Device::name)
                .distinct()
                .sorted()
                .toList();
    }
}
