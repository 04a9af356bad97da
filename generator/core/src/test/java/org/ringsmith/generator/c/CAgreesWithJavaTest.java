package org.ringsmith.generator.c;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.generator.CompiledDevice;
import org.ringsmith.generator.GeneratedFile;
import org.ringsmith.generator.RandomDevice;
import org.ringsmith.generator.Sweep;
import org.ringsmith.generator.plan.Alternative;
import org.ringsmith.generator.plan.EncodeMethod;
import org.ringsmith.generator.plan.EncodePlan;
import org.ringsmith.generator.plan.LayoutPlan;
import org.ringsmith.generator.plan.Quantity;
import org.ringsmith.runtime.FieldTable;

/** Calls every accessor and encoder in C and in Java with the same random values, and compares results and bytes. */
class CAgreesWithJavaTest {
    private static final int ROUNDS = 16;

    @SuppressWarnings("InlineFormatString")
    private static final String MAIN = """
            #include <stdio.h>
            #include "%s"

            typedef %s S32;
            typedef %s U32;
            typedef %s S64;
            typedef %s U64;

            static unsigned char memory[1 << 16];
            static unsigned long long a[1 << 12];

            static unsigned long long call(int function, void *p)
            {
                switch (function) {
            %s
                default: return 0;
                }
            }

            int main(void)
            {
                int function, size, count;

                while (scanf("%%d %%d %%d", &function, &size, &count) == 3) {
                    for (int i = 0; i < size; i++)
                        if (scanf("%%2hhx", &memory[1 + i]) != 1)
                            return 1;
                    for (int i = 0; i < count; i++)
                        if (scanf("%%llx", &a[i]) != 1)
                            return 1;
                    printf("%%d %%llx ", function, call(function, memory + 1));
                    for (int i = 0; i < size; i++)
                        printf("%%02x", memory[1 + i]);
                    printf("\\n");
                }
                return 0;
            }
            """;

    private interface JavaCall {
        long on(MemorySegment memory) throws Exception;
    }

    private interface JavaWrite {
        void on(MemorySegment memory) throws Exception;
    }

    private final Random random = new Random(1);
    private final List<String> cases = new ArrayList<>();
    private final StringBuilder input = new StringBuilder();
    private final List<String> expected = new ArrayList<>();

    static Stream<Named<Device>> devices() throws Exception {
        List<Named<Device>> devices = new ArrayList<>();
        try (Stream<Path> files = Files.walk(Path.of(System.getProperty("ringsmith.root"), "examples", "devices"), 2)) {
            List<Path> descriptions = files.filter(file -> file.toString().endsWith(".wqe"))
                    .sorted()
                    .toList();
            Sweep.of(new Descriptions().analyze(descriptions).devices())
                    .forEach(device -> devices.add(Named.of(device.name(), device)));
        }
        assertThat(devices).as("example devices").isNotEmpty();
        devices.add(Named.of("acme", CompiledDevice.acme()));
        LongStream.range(0, Long.getLong("ringsmith.seeds", 2))
                .forEach(seed ->
                        devices.add(Named.of("random " + seed, CompiledDevice.resolve(new RandomDevice(seed).text()))));
        return devices.stream();
    }

    @ParameterizedTest
    @MethodSource("devices")
    void givesTheSameBytes(Device device, @TempDir Path folder) throws Exception {
        CProgram.assumeInstalled("gcc", "gcc");
        CProgram.assumeInstalled("clang", "clang");
        CompiledDevice java = CompiledDevice.of(device, folder);
        CHeader header = new CHeader(device, Flavor.USER, COptions.DEFAULT);
        header.file();
        for (Layout layout : device.layouts()) {
            CLayout c = header.layouts().get(layout.name());
            LayoutPlan plan = new LayoutPlan(layout);
            FieldTable fields = java.fields(layout);
            cases.add(header.names().lower(layout.name(), "clear") + "(p); return 1;");
            write(layout, List.of(), memory -> fields.clear(memory, 0));
            for (Quantity quantity : plan.quantities()) {
                accessors(layout, c, fields, quantity);
            }
            Iterator<String> functions = c.encoders().iterator();
            for (Map.Entry<EncodeMethod, Method> each : java.encoders(layout).entrySet()) {
                encoder(layout, functions.next(), each.getValue(), each.getKey().plan());
            }
            assertThat(functions).isExhausted();
        }
        String body = IntStream.range(0, cases.size())
                .mapToObj(i -> "    case " + i + ": { " + cases.get(i) + " }")
                .collect(Collectors.joining("\n"));
        for (Flavor flavor : Flavor.values()) {
            GeneratedFile file = CHeader.of(device, flavor);
            Files.writeString(folder.resolve(file.path()), file.text());
            String source = MAIN.formatted(
                    file.path(),
                    flavor.integer(true, 32),
                    flavor.integer(false, 32),
                    flavor.integer(true, 64),
                    flavor.integer(false, 64),
                    body);
            for (String compiler : List.of("gcc", "clang")) {
                String level = compiler.equals("gcc") == (flavor == Flavor.USER) ? "-O2" : "-O0";
                String output = CProgram.run(compiler, folder, source, input.toString(), "-std=gnu11", level);
                List<String> lines = output.lines().toList();
                assertThat(lines).hasSameSizeAs(expected);
                for (int i = 0; i < lines.size(); i++) {
                    String call = cases.get(Integer.parseInt(expected.get(i).split(" ", 2)[0]));
                    assertThat(lines.get(i))
                            .as("%s, %s: %s", compiler, flavor, call)
                            .isEqualTo(expected.get(i));
                }
            }
        }
    }

    private void accessors(Layout layout, CLayout c, FieldTable fields, Quantity quantity) throws Exception {
        List<String> paths = CompiledDevice.paths(quantity);
        String index = quantity.isArray() ? ", (size_t)a[0]" : "";
        cases.add("return (unsigned long long)" + c.accessor("get", quantity) + "(p" + index + ");");
        for (int round = 0; round < ROUNDS; round++) {
            int element = random.nextInt(paths.size());
            call(layout, List.of((long) element), memory -> fields.get(memory, 0, paths.get(element)));
        }
        cases.add("return " + c.accessor("set", quantity) + "(p" + index + ", (" + type(quantity) + ")a[1]);");
        for (int round = 0; round < ROUNDS; round++) {
            int element = random.nextInt(paths.size());
            long value = round % 2 == 0 ? fitting(quantity) : perhapsMisfit(quantity);
            write(layout, List.of((long) element, value), memory -> fields.set(memory, 0, paths.get(element), value));
        }
    }

    private void encoder(Layout layout, String function, Method method, EncodePlan plan) throws Exception {
        StringBuilder call = new StringBuilder("return " + function + "(p");
        int next = 0;
        for (Quantity each : plan.inputs()) {
            String type = each.isBytes() ? "unsigned char" : type(each);
            int first = next;
            next += Math.max(each.count(), 1);
            String elements = IntStream.range(first, next)
                    .mapToObj(i -> "(" + type + ")a[" + i + "]")
                    .collect(Collectors.joining(", "));
            call.append(each.isArray() ? ", (" + type + "[]){" + elements + "}" : ", " + elements);
        }
        cases.add(call + ");");
        for (int round = 0; round < ROUNDS; round++) {
            Map<String, Long> values = new LinkedHashMap<>();
            for (Quantity each : plan.inputs()) {
                boolean mayMisfit = round % 4 == 0
                        && !each.isBytes()
                        && random.nextInt(plan.inputs().size()) == 0;
                CompiledDevice.paths(each)
                        .forEach(path -> values.put(path, mayMisfit ? perhapsMisfit(each) : fitting(each)));
            }
            for (Alternative alternative : plan.alternatives()) {
                Alternative.Tag tag = alternative.tag();
                if (tag != null && !tag.otherwise() && round % 4 != 1) {
                    values.replace(
                            tag.field().path(),
                            tag.values().get(random.nextInt(tag.values().size())));
                }
            }
            write(
                    layout,
                    List.copyOf(values.values()),
                    memory -> CompiledDevice.encode(method, plan, memory, 0, values::get));
        }
    }

    private static String type(Quantity quantity) {
        return quantity.isFlag()
                ? "bool"
                : (quantity.mayBeNegative() ? "S" : "U") + (quantity.range().bits() <= 32 ? 32 : 64);
    }

    private long fitting(Quantity quantity) {
        long[] raws = {0, -1, 1L << (quantity.bits() - 1), random.nextLong(), random.nextLong()};
        return quantity.value(quantity.fixed() != null ? quantity.fixed() : raws[random.nextInt(raws.length)]);
    }

    /** A value near one that fits, which the C parameter's type can still hold. */
    private long perhapsMisfit(Quantity quantity) {
        long value = fitting(quantity)
                + (random.nextBoolean() ? 1 : -1)
                        * (random.nextBoolean() ? 1 : quantity.encoding().scale());
        return switch (type(quantity)) {
            case "bool" -> value & 1;
            case "S32" -> (int) value;
            case "U32" -> value & 0xffffffffL;
            default -> value;
        };
    }

    private void write(Layout layout, List<Long> arguments, JavaWrite java) throws Exception {
        call(layout, arguments, memory -> {
            try {
                java.on(memory);
                return 1;
            } catch (IllegalArgumentException refused) {
                return 0;
            }
        });
    }

    /** Calls Java now, and records the same call of the latest C case. */
    private void call(Layout layout, List<Long> arguments, JavaCall java) throws Exception {
        byte[] bytes = new byte[layout.byteSize()];
        random.nextBytes(bytes);
        int function = cases.size() - 1;
        input.append(function + " " + bytes.length + " " + arguments.size() + " "
                + HexFormat.of().formatHex(bytes));
        arguments.forEach(argument -> input.append(' ').append(Long.toHexString(argument)));
        input.append('\n');
        long result = java.on(MemorySegment.ofArray(bytes));
        expected.add(
                function + " " + Long.toHexString(result) + " " + HexFormat.of().formatHex(bytes));
    }
}
