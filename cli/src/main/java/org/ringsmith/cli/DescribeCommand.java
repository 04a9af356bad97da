package org.ringsmith.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.ByteOrder;
import java.util.List;
import java.util.concurrent.Callable;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.InputException;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.FieldText;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.device.Device;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "describe", description = "Lists the fields of each layout, with their places.")
@SuppressWarnings("NullAway.Init")
final class DescribeCommand implements Callable<Integer> {
    enum Format {
        TEXT,
        JSON
    }

    @Spec
    CommandSpec spec;

    @Mixin
    PathInputs inputs;

    @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default) or json.")
    Format format = Format.TEXT;

    @Override
    public Integer call() throws InputException, IOException {
        Analysis analysis = inputs.loadValid();
        PrintWriter out = spec.commandLine().getOut();
        List<Device> devices = analysis.devices().isEmpty()
                ? analysis.shared().stream()
                        .filter(file -> !file.layouts().isEmpty())
                        .toList()
                : analysis.devices();
        if (format == Format.JSON) {
            Json.print(new Json().put("devices", devices, DescribeCommand::json), out);
        } else {
            devices.forEach(device -> print(device, out));
        }
        return ExitStatus.OK;
    }

    private static Json json(Device device) {
        return new Json()
                .put("name", device.name())
                .put(
                        "layouts",
                        device.layouts(),
                        layout -> new Json()
                                .put("name", layout.name())
                                .put("size", layout.byteSize())
                                .put("fields", layout.fields(), DescribeCommand::json));
    }

    private static Json json(Field field) {
        Json json = new Json()
                .put("path", field.path())
                .put("bit_offset", (long) Byte.SIZE * field.wordOffset() + field.lowBit())
                .put("bits", field.totalBits())
                .put("order", order(field));
        return field.isAddedLater() ? json.put("since", field.since()) : json;
    }

    private static void print(Device device, PrintWriter out) {
        out.println(device.name().isEmpty() ? "shared" : "device " + device.name());
        for (Layout layout : device.layouts()) {
            StringBuilder table = new StringBuilder("  layout " + layout.name() + " size " + layout.byteSize() + "\n");
            for (Field field : layout.fields()) {
                table.append("    0x%04x  %-9s %-9s %s%s\n"
                        .formatted(field.wordOffset(), word(field), bits(field), field.path(), traits(field)));
            }
            out.print(table);
        }
    }

    private static String word(Field field) {
        String word = field.wordSize() == 1 ? "u8" : order(field) + Byte.SIZE * field.wordSize();
        return field.count() == 0 ? word : word + "[" + field.count() + "]";
    }

    private static String bits(Field field) {
        if (field.bits() == Byte.SIZE * field.wordSize()) {
            return "";
        }
        return "[" + (field.bits() == 1 ? "" : (field.lowBit() + field.bits() - 1) + ":") + field.lowBit() + "]";
    }

    private static String traits(Field field) {
        Field.Encoding encoding = field.encoding();
        return (field.type() == null ? "" : ": " + field.type().name())
                + (encoding.signed() ? " signed" : "")
                + (encoding.scale() == 1 ? "" : " scale " + encoding.scale())
                + (encoding.bias() == 0 ? "" : " bias " + encoding.bias())
                + FieldText.mark(field)
                + (field.fixed() == null ? "" : " (always 0x" + Long.toHexString(field.fixed()) + ")");
    }

    private static String order(Field field) {
        return field.order().equals(ByteOrder.BIG_ENDIAN) ? "be" : "le";
    }
}
