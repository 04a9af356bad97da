package org.ringsmith.generator.output;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.generator.GeneratedFile;
import org.ringsmith.generator.GenerationException;
import org.ringsmith.generator.c.CHeader;
import org.ringsmith.generator.c.Flavor;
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

    /** One device's files. Throws {@link GenerationException} for what the target cannot express. */
    public List<GeneratedFile> generate(Device device) {
        return switch (this) {
            case JAVA -> JavaGenerator.generate(device);
            case C -> List.of(CHeader.of(device, Flavor.USER));
            case C_KERNEL -> List.of(CHeader.of(device, Flavor.KERNEL));
            case HTML -> {
                String page = ReferencePage.of(device).replaceFirst("\n", "\n<!-- " + GeneratedFile.MARK + " -->\n");
                yield List.of(new GeneratedFile(device.name() + ".html", page));
            }
        };
    }

    public List<GeneratedFile> generate(List<Device> devices) {
        return devices.stream().flatMap(device -> generate(device).stream()).toList();
    }
}
