package org.ringsmith.generator.c;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Versioned;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.generator.GeneratedFile;
import org.ringsmith.generator.plan.LayoutPlan;

/** Turns a device into one self-contained C header. */
public final class CHeader {
    private static final String CONVENTIONS = """
            A struct shows its words as they lie in memory; its getters and setters convert the byte order.
            A mask applies to its word in the CPU's order. A setter or encoder that is given a value that
            does not fit writes nothing and returns false.""";

    private final Device device;
    private final Flavor flavor;
    private final COptions options;
    private final CNames own;
    private final CNames names;
    private final CWords words;
    private final CText body = new CText();
    private final Map<String, CLayout> layouts = new LinkedHashMap<>();

    public CHeader(Device device, Flavor flavor, COptions options) {
        this.options = options;
        this.device = device;
        this.flavor = flavor;
        this.own = CNames.of(device, options);
        this.names = own.declared(options);
        this.words = new CWords(own, flavor);
    }

    public static GeneratedFile of(Device device, Flavor flavor) {
        return new CHeader(device, flavor, COptions.DEFAULT).file();
    }

    public GeneratedFile file() {
        String guard = own.upper("ringsmith_h");
        CCodes codes = new CCodes(names, words, body);
        device.constants().forEach(codes::print);
        device.enums().forEach(codes::print);
        device.errors().forEach(codes::print);
        device.maps().forEach(codes::print);
        // All layouts share one set of names. The earlier versions claim theirs first, so that none is taken from them.
        List<Field> fields = device.layouts().stream()
                .flatMap(layout -> layout.fields().stream())
                .toList();
        Versioned.earlierVersions(fields).forEach(version -> printLayouts(version, new CText()));
        printLayouts(Integer.MAX_VALUE, body);
        layouts.values().forEach(CLayout::printStructEncoders);
        String path = stem() + (flavor == Flavor.KERNEL ? "_kernel.h" : ".h");
        return file(
                path,
                guard,
                flavor.includes() + "\n" + words.helpers() + body,
                device.origin().doc(),
                CONVENTIONS);
    }

    /** One of the device's headers, with its licence, mark and guard. */
    public GeneratedFile file(String path, String guard, String contents, String... docs) {
        CText head = new CText()
                .comment(options.spdx().isEmpty() ? "" : "SPDX-License-Identifier: " + options.spdx())
                .comment(GeneratedFile.MARK)
                .line("")
                .comment(docs)
                .line("#ifndef " + guard)
                .line("#define " + guard)
                .line("");
        return new GeneratedFile(path, head + contents + "#endif /* " + guard + " */\n");
    }

    /** What the names of the device's files start with. */
    public String stem() {
        return options.prefix().isEmpty() ? device.name() : options.prefix().replaceFirst("_*$", "_") + device.name();
    }

    /** Names for more code of the device, which take none from this header. */
    public CNames moreNames() {
        return own.others();
    }

    public CNames names() {
        return names;
    }

    /** The layouts that {@link #file()} printed, by name. */
    public Map<String, CLayout> layouts() {
        return layouts;
    }

    private void printLayouts(int version, CText out) {
        layouts.clear();
        device.layouts().forEach(layout -> print(layout, version, out));
    }

    /** C needs a struct before those that nest it. */
    private void print(Layout layout, int version, CText out) {
        if (!layouts.containsKey(layout.name())) {
            LayoutPlan plan = new LayoutPlan(layout);
            plan.children().forEach(child -> print(child.layout(), version, out));
            CLayout printer = new CLayout(names, words, flavor, out, plan);
            layouts.put(layout.name(), printer);
            printer.print(version);
        }
    }
}
