package org.ringsmith.generator.output;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.generator.GeneratedFile;
import org.ringsmith.generator.GenerationException;
import org.ringsmith.generator.c.COptions;
import org.ringsmith.generator.c.Flavor;
import org.ringsmith.generator.c.queue.CQueues;
import org.ringsmith.generator.html.ReferencePage;
import org.ringsmith.generator.java.JavaGenerator;

/** What can be generated. */
public enum Target {
    JAVA,
    C,
    C_KERNEL,
    HTML;

    /** As users spell it. */
    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public static List<String> ids() {
        return Arrays.stream(values()).map(Target::id).toList();
    }

    public static Optional<Target> named(String id) {
        return Arrays.stream(values())
                .filter(target -> target.id().equalsIgnoreCase(id))
                .findFirst();
    }

    /** Gives the options back. Throws {@link IllegalArgumentException}, with a message for the user, if it has no use for them. */
    public COptions accept(COptions options) {
        if (this != C && this != C_KERNEL && !options.equals(COptions.DEFAULT)) {
            throw new IllegalArgumentException(
                    "A prefix, kept names and an SPDX line are for the targets c and c-kernel, not for " + id());
        }
        return options;
    }

    /** One device's files. Throws {@link GenerationException} for what the target cannot express. */
    public List<GeneratedFile> generate(Device device, COptions options) {
        return switch (this) {
            case JAVA -> JavaGenerator.generate(device);
            case C -> new CQueues(device, Flavor.USER, options).files();
            case C_KERNEL -> new CQueues(device, Flavor.KERNEL, options).files();
            case HTML -> {
                String page = ReferencePage.of(device).replaceFirst("\n", "\n<!-- " + GeneratedFile.MARK + " -->\n");
                yield List.of(new GeneratedFile(device.name() + ".html", page));
            }
        };
    }

    public List<GeneratedFile> generate(List<Device> devices) {
        return devices.stream()
                .flatMap(device -> generate(device, COptions.DEFAULT).stream())
                .toList();
    }
}
