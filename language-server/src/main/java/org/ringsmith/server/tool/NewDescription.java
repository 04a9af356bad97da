package org.ringsmith.server.tool;

import java.util.Locale;
import java.util.Objects;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.InputException;
import org.ringsmith.server.tool.RingsmithService.NewDescriptionParams;
import org.ringsmith.server.tool.RingsmithService.NewDescriptionResult;

/** The text that a new file starts with: a device that is named after the file, and that passes the checks. */
public final class NewDescription {
    private static final String DEVICE = """
            device %s {
              /// A buffer that the device reads or writes.
              layout Sge size 16 {
                addr:   le64
                length: le32
                key:    le32
              }
            }
            """;

    private NewDescription() {}

    public static NewDescriptionResult of(NewDescriptionParams params) throws InputException {
        String name = Objects.requireNonNullElse(params.fileName(), "")
                .replaceFirst("\\.wqe$", "")
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", "_")
                .replaceAll("^_|_$", "");
        // The file's name may be a keyword, or start with a digit.
        String device = DEVICE.formatted(isValid(DEVICE.formatted(name)) ? name : "device_" + name);
        String packageName =
                Objects.requireNonNullElse(params.packageName(), "").strip();
        if (packageName.isEmpty()) {
            return new NewDescriptionResult(device);
        }
        String text = "package " + packageName + "\n\n" + device;
        if (!packageName.matches("[\\w.]+") || !isValid(text)) {
            throw new InputException(
                    "'" + packageName + "' is no package name; write names with dots between them, as in com.acme");
        }
        return new NewDescriptionResult(text);
    }

    private static boolean isValid(String text) {
        return !Descriptions.ofText(text).hasErrors();
    }
}
