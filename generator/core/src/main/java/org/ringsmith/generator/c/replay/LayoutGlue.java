package org.ringsmith.generator.c.replay;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.generator.c.CHeader;
import org.ringsmith.generator.c.CLayout;
import org.ringsmith.generator.c.CText;
import org.ringsmith.generator.plan.Child;
import org.ringsmith.generator.plan.Entry;
import org.ringsmith.generator.plan.LayoutPlan;
import org.ringsmith.generator.plan.Quantity;

/** Numbers the functions of a device's layouts, and prints the switch that calls them. */
final class LayoutGlue {
    private record Functions(int get, int set) {}

    private final CHeader header;
    private final CText out;
    private final Map<List<String>, Functions> accessors = new HashMap<>();
    private int functions;

    LayoutGlue(CHeader header, CText out) {
        this.header = header;
        this.out = out;
    }

    /** Returns each layout's size, and how to reach each of its fields. */
    Map<String, Object> print(Device device) {
        out.function(
                        "static",
                        "bool",
                        "reach_field",
                        List.of("unsigned int function", "void *p", "size_t i", "uint64_t *value"))
                .line("(void)p, (void)i, (void)value;")
                .line("switch (function) {");
        Map<String, Object> layouts = new HashMap<>();
        for (Layout layout : device.layouts()) {
            int clear = printCase(header.names().lower(layout.name(), "clear") + "(p);", "return true;");
            Map<String, Object> fields = new LinkedHashMap<>();
            addFields(layout, "", 0, fields);
            layouts.put(layout.name(), Map.of("size", layout.byteSize(), "clear", clear, "fields", fields));
        }
        out.line("}").line("return false;").end();
        return layouts;
    }

    private void addFields(Layout layout, String prefix, int offset, Map<String, Object> fields) {
        for (Entry entry : new LayoutPlan(layout).entries()) {
            for (int i = 0; i < Math.max(entry.count(), 1); i++) {
                String path = prefix + entry.path() + (entry.isArray() ? "[" + i + "]" : "");
                switch (entry) {
                    case Child child ->
                        addFields(
                                child.layout(),
                                path + ".",
                                offset + child.byteOffset() + i * child.layout().byteSize(),
                                fields);
                    case Quantity quantity -> {
                        Functions reach = accessors.computeIfAbsent(
                                List.of(layout.name(), quantity.path()), key -> printAccessors(layout, quantity));
                        fields.put(
                                path,
                                Map.of(
                                        "get",
                                        reach.get(),
                                        "set",
                                        reach.set(),
                                        "offset",
                                        offset,
                                        "element",
                                        i,
                                        "signed",
                                        quantity.mayBeNegative()));
                    }
                }
            }
        }
    }

    private Functions printAccessors(Layout layout, Quantity quantity) {
        CLayout names = Objects.requireNonNull(header.layouts().get(layout.name()));
        String place = quantity.isArray() ? "(p, i" : "(p";
        String getter = names.accessor("get", quantity) + place + ")";
        // The setter's parameter has the getter's type, which may be too narrow to show it a value that does not fit.
        String narrowed = "(__typeof__(" + getter + "))*value";
        return new Functions(
                printCase("*value = (uint64_t)" + getter + ";", "return true;"),
                printCase("return (uint64_t)" + narrowed + " == *value && " + names.accessor("set", quantity) + place
                        + ", " + narrowed + ");"));
    }

    private int printCase(String... statements) {
        out.open("case " + functions + ":");
        Stream.of(statements).forEach(out::line);
        out.outdented();
        return functions++;
    }
}
