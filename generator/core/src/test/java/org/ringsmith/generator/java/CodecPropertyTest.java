package org.ringsmith.generator.java;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Method;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Versioned;
import org.ringsmith.generator.CompiledDevice;
import org.ringsmith.generator.NaiveField;
import org.ringsmith.generator.RandomDevice;
import org.ringsmith.generator.plan.EncodeMethod;
import org.ringsmith.generator.plan.EncodePlan;
import org.ringsmith.generator.plan.Entry;
import org.ringsmith.generator.plan.LayoutPlan;
import org.ringsmith.generator.plan.Quantity;
import org.ringsmith.runtime.FieldTable;

/** Compiles random layouts and holds every way to read and write them against a model that moves single bits. */
class CodecPropertyTest {
    private static final int ROUNDS = 6;
    private static final int MARGIN = 9;

    private Random random;
    private CompiledDevice compiled;
    private RandomDevice.Shape shape;
    private Layout layout;
    private FieldTable table;
    private Flyweights flyweights;
    private MemorySegment segment;
    private int offset;
    private byte[] before;
    private int encoded;
    private int earlierEncoders;
    private int earlierValues;

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("ringsmith.seeds", 4));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void agreesWithTheNaiveModel(long seed, @TempDir Path folder) throws Exception {
        random = new Random(seed);
        RandomDevice device = new RandomDevice(seed);
        compiled = CompiledDevice.of(CompiledDevice.resolve(device.text()), folder);
        for (RandomDevice.Shape each : device.shapes()) {
            shape = each;
            layout = compiled.device().layout(shape.name()).orElseThrow();
            table = compiled.fields(layout);
            flyweights = new Flyweights(compiled, layout);
            assertThat(table.byteSize()).isEqualTo(shape.byteSize());
            assertThat(table.paths())
                    .containsExactlyInAnyOrderElementsOf(
                            shape.fields().stream().map(NaiveField::path).toList());
            Map<EncodeMethod, Method> encoders = compiled.encoders(layout);
            for (int round = 0; round < ROUNDS; round++) {
                gettersReadTheirBits();
                settersChangeOnlyTheirBits();
                misfitsWriteNothing();
                clearLeavesOnlyFixedValues();
                encodersWriteEveryByte(encoders);
                flyweightsWriteJustWhatWasSet();
                // A fixed field of a layout that is nested in an untagged union decides whether that alternative is
                // decoded.
                if (shape.fields().stream()
                        .noneMatch(field -> field.fixed() != null
                                && field.guards().stream().anyMatch(guard -> guard.tag() == null))) {
                    valuesKeepWhatIsSelected();
                    earlierValuesLeaveLaterFieldsZero();
                }
            }
            dumpShowsWhatIsSelected();
        }
        assertThat(encoded).isGreaterThan(ROUNDS * device.shapes().size() / 2);
        assertThat(earlierEncoders).isGreaterThan(ROUNDS * 8);
        assertThat(earlierValues).isGreaterThan(ROUNDS * 8);
        assertThat(laterElements(true))
                .as("bit fields past an array's first word")
                .isGreaterThan(4);
        assertThat(laterElements(false))
                .as("fields past an array's first layout")
                .isPositive();
    }

    private long laterElements(boolean ofWords) {
        return compiled.device().layouts().stream()
                .flatMap(each -> each.fields().stream()
                        .filter(field -> field.path().contains("[1]."))
                        .filter(field -> (new LayoutPlan(each).wordOf(field) != null) == ofWords))
                .count();
    }

    private void dumpShowsWhatIsSelected() throws Exception {
        byte[] bytes = fill(randomBytes(shape.byteSize()));
        Method dump = compiled.classOf(layout).getMethod("dump", MemorySegment.class, long.class);
        String text = (String) CompiledDevice.call(dump, null, segment, (long) offset);
        for (NaiveField field : shape.fields()) {
            boolean isTold = field.guards().stream().allMatch(guard -> guard.tag() != null);
            if (isTold && !field.path().endsWith("]") && field.isSelected(bytes)) {
                BigInteger value = field.value(field.raw(bytes));
                assertThat(text)
                        .containsPattern(
                                "(?m)^  %s += (%s|0x%x)\\b".formatted(Pattern.quote(field.path()), value, value));
            }
        }
    }

    /** Each shorter constructor takes the components of a version, in their order. */
    private void earlierValuesLeaveLaterFieldsZero() throws Exception {
        LayoutPlan plan = new LayoutPlan(layout);
        List<Entry> components = plan.joined(plan.entries()).stream()
                .filter(entry -> !(entry instanceof Quantity quantity && quantity.fixed() != null))
                .toList();
        if (components.size() > ValueRecord.MAX_COMPONENTS) {
            return;
        }
        for (int version : Versioned.earlierVersions(components)) {
            byte[] noise = randomBytes(shape.byteSize());
            byte[] bytes = new byte[noise.length];
            shape.fields().stream()
                    .filter(field -> field.since() <= version && field.isSelected(noise))
                    .forEach(field -> field.write(bytes, field.raw(noise)));
            fill(bytes);
            Object whole = compiled.decode(layout, segment, offset);
            List<Object> arguments = new ArrayList<>();
            for (int i = 0; i < components.size(); i++) {
                if (components.get(i).since() <= version) {
                    arguments.add(whole.getClass()
                            .getRecordComponents()[i]
                            .getAccessor()
                            .invoke(whole));
                }
            }
            Object value = Arrays.stream(whole.getClass().getConstructors())
                    .filter(constructor -> constructor.getParameterCount() == arguments.size())
                    .findFirst()
                    .orElseThrow()
                    .newInstance(arguments.toArray());
            fill(randomBytes(shape.byteSize()));
            CompiledDevice.encodeValue(value, segment, offset);
            byte[] written = segment.asSlice(offset, bytes.length).toArray(JAVA_BYTE);
            for (NaiveField field : shape.fields()) {
                if (field.fixed() != null && field.isSelected(bytes)) {
                    // A later member of a union may be null, and then its fixed fields are zero too.
                    boolean mayBeLeft =
                            field.since() > version && !field.guards().isEmpty();
                    field.write(bytes, mayBeLeft && field.raw(written).signum() == 0 ? BigInteger.ZERO : field.fixed());
                }
            }
            assertMemory(bytes, "value of version " + version);
            earlierValues++;
        }
    }

    private void gettersReadTheirBits() throws Exception {
        byte[] bytes = fill(randomBytes(shape.byteSize()));
        Flyweights.wrap(flyweights.decoder, segment.asReadOnly(), offset, random);
        for (NaiveField field : shape.fields()) {
            assertThat(table.get(segment, offset, field.path()))
                    .as(field.path())
                    .isEqualTo(field.value(field.raw(bytes)).longValue())
                    .isEqualTo(flyweights.get(field.path()));
        }
    }

    private void settersChangeOnlyTheirBits() {
        byte[] bytes = fill(randomBytes(shape.byteSize()));
        for (NaiveField field : shape.fields()) {
            BigInteger raw = field.anyRaw(random);
            table.set(segment, offset, field.path(), field.value(raw).longValue());
            field.write(bytes, raw);
            assertMemory(bytes, field.path());
        }
    }

    private void misfitsWriteNothing() {
        byte[] bytes = fill(randomBytes(shape.byteSize()));
        for (NaiveField field : shape.fields()) {
            for (BigInteger misfit : misfits(field)) {
                assertThatThrownBy(
                                () -> table.set(segment, offset, field.path(), misfit.longValue()),
                                "%s = %s",
                                field.path(),
                                misfit)
                        .isInstanceOf(IllegalArgumentException.class);
                if (flyweights.canPass(field.path(), misfit) && field.bits().size() != Integer.SIZE) {
                    flyweights.encoder.wrap(segment, offset);
                    assertThatThrownBy(
                                    () -> flyweights.set(field.path(), misfit.longValue()),
                                    "%s = %s",
                                    field.path(),
                                    misfit)
                            .isInstanceOf(IllegalArgumentException.class);
                }
            }
        }
        assertMemory(bytes, "misfits");
    }

    private static List<BigInteger> misfits(NaiveField field) {
        List<BigInteger> misfits = new ArrayList<>();
        if (field.bits().size() < Long.SIZE) {
            BigInteger step = BigInteger.valueOf(field.scale());
            misfits.addAll(List.of(field.max().add(step), field.min().subtract(step)));
        }
        if (field.scale() > 1) {
            misfits.add(field.min().add(BigInteger.ONE));
        }
        if (field.fixed() != null) {
            misfits.add(field.value(field.fixed().flipBit(0)));
        }
        return misfits;
    }

    private void clearLeavesOnlyFixedValues() {
        fill(randomBytes(shape.byteSize()));
        byte[] bytes = new byte[shape.byteSize()];
        shape.fields().stream()
                .filter(field -> field.fixed() != null && field.guards().isEmpty())
                .forEach(field -> field.write(bytes, field.fixed()));
        table.clear(segment, offset);
        assertMemory(bytes, "clear");
    }

    private void encodersWriteEveryByte(Map<EncodeMethod, Method> encoders) throws Exception {
        Map<String, NaiveField> byPath =
                shape.fields().stream().collect(Collectors.toMap(NaiveField::path, field -> field));
        for (Map.Entry<EncodeMethod, Method> each : encoders.entrySet()) {
            EncodePlan plan = each.getKey().plan();
            Method encoder = each.getValue();
            List<NaiveField> inputs = plan.inputs().stream()
                    .flatMap(input -> CompiledDevice.paths(input).stream())
                    .map(byPath::get)
                    .toList();
            int version = each.getKey().since();
            List<NaiveField> chosen = fieldsOf(plan);
            assertThat(bitsOf(inputs.stream()))
                    .as("the inputs of %s in version %d", encoder.getName(), version)
                    .isEqualTo(
                            bitsOf(chosen.stream().filter(field -> field.fixed() == null && field.since() <= version)));
            earlierEncoders += each.getKey().isCurrent() ? 0 : 1;
            byte[] bytes = new byte[shape.byteSize()];
            do {
                inputs.forEach(input -> input.write(bytes, input.anyRaw(random)));
            } while (!chosen.stream().allMatch(field -> field.isSelected(bytes)));
            chosen.stream().filter(field -> field.fixed() != null).forEach(field -> field.write(bytes, field.fixed()));
            Map<String, Long> values = new HashMap<>();
            inputs.forEach(input ->
                    values.put(input.path(), input.value(input.raw(bytes)).longValue()));

            byte[] untouched = fill(randomBytes(shape.byteSize()));
            MemorySegment tooShort = segment.asSlice(0, offset + shape.byteSize() - 1);
            assertThatThrownBy(() -> CompiledDevice.encode(encoder, plan, tooShort, offset, values::get))
                    .isInstanceOf(IndexOutOfBoundsException.class);
            for (NaiveField input : inputs) {
                if (input.bits().size() % 8 > 1
                        && input.max().bitLength() < 30
                        && input.min().bitLength() < 30) {
                    long misfit = input.max().longValue() + 1;
                    assertThatThrownBy(() -> CompiledDevice.encode(
                                    encoder,
                                    plan,
                                    segment,
                                    offset,
                                    path -> path.equals(input.path()) ? misfit : values.get(path)))
                            .isInstanceOf(IllegalArgumentException.class);
                }
            }
            assertMemory(untouched, "refusals of " + encoder.getName());
            CompiledDevice.encode(encoder, plan, segment, offset, values::get);
            assertMemory(bytes, encoder.getName());

            fill(randomBytes(shape.byteSize()));
            Flyweights.wrap(flyweights.encoder, segment, offset, random);
            for (Quantity input : plan.inputs()) {
                flyweights.set(input, values::get);
            }
            for (NaiveField field : chosen) {
                if (field.fixed() != null) {
                    flyweights.set(field.path(), field.value(field.fixed()).longValue());
                }
            }
            flyweights.encoder.store();
            assertMemory(bytes, "the flyweight, given what " + encoder.getName() + " was");
            encoded++;
        }
    }

    /** Sets some fields of one choice of alternatives, in any order and some twice. The encoder has been used before. */
    private void flyweightsWriteJustWhatWasSet() throws Exception {
        byte[] noise = randomBytes(shape.byteSize());
        Set<String> tags = shape.fields().stream()
                .flatMap(field -> field.guards().stream())
                .filter(guard -> guard.tag() != null)
                .map(guard -> guard.tag().path())
                .collect(Collectors.toSet());
        List<NaiveField> selected = new ArrayList<>(shape.fields());
        selected.removeIf(field -> !field.isSelected(noise));
        Collections.shuffle(selected, random);
        // A tag that is left out would select something else.
        selected.sort(Comparator.comparing(field -> !tags.contains(field.path())));

        byte[] untouched = fill(randomBytes(shape.byteSize()));
        byte[] bytes = new byte[shape.byteSize()];
        Map<String, Field.Choice> made = new HashMap<>();
        Flyweights.wrap(flyweights.encoder, segment, offset, random);
        for (NaiveField field : selected) {
            List<Field.Choice> choices = choicesOf(field);
            boolean isFree = choices.stream()
                    .allMatch(
                            choice -> made.getOrDefault(choice.union(), choice).equals(choice));
            if (isFree && field.fixed() == null && (tags.contains(field.path()) || random.nextInt(4) > 0)) {
                choices.forEach(choice -> made.put(choice.union(), choice));
                flyweights.set(field.path(), field.value(field.anyRaw(random)).longValue());
                flyweights.set(field.path(), field.value(field.raw(noise)).longValue());
                field.write(bytes, field.raw(noise));
            }
        }
        selected.stream()
                .filter(field -> field.fixed() != null)
                .filter(field -> choicesOf(field).stream()
                        .allMatch(choice -> !choice.tagPath().isEmpty() || made.containsValue(choice)))
                .forEach(field -> field.write(bytes, field.fixed()));
        assertMemory(untouched, "the flyweight before its store");
        flyweights.encoder.store();
        assertMemory(bytes, "the flyweight");
    }

    private List<Field.Choice> choicesOf(NaiveField field) {
        String path = Flyweights.withoutIndex(field.path());
        return Stream.concat(
                        layout.fields().stream().map(Quantity::of),
                        layout.splits().stream().map(Quantity::of))
                .filter(quantity -> quantity.path().equals(path))
                .findFirst()
                .orElseThrow()
                .choices();
    }

    private static Set<Integer> bitsOf(Stream<NaiveField> fields) {
        return fields.flatMap(field -> field.bits().stream()).collect(Collectors.toSet());
    }

    /** The leaves in the alternatives that a plan chooses. */
    private List<NaiveField> fieldsOf(EncodePlan plan) {
        List<Field.Choice> chosen = plan.alternatives().stream()
                .map(each -> each.within().getLast())
                .toList();
        Set<String> paths = layout.fields().stream()
                .filter(field -> chosen.containsAll(field.choices()))
                .map(Field::path)
                .collect(Collectors.toSet());
        return shape.fields().stream()
                .filter(field -> paths.contains(Flyweights.withoutIndex(field.path())))
                .toList();
    }

    private void valuesKeepWhatIsSelected() throws Exception {
        byte[] bytes = randomBytes(shape.byteSize());
        byte[] kept = new byte[bytes.length];
        shape.fields().stream()
                .filter(field -> field.isSelected(bytes))
                .forEach(field -> field.write(kept, field.fixed() == null ? field.raw(bytes) : field.fixed()));
        fill(bytes);
        Object value = compiled.decode(layout, segment, offset);
        fill(randomBytes(shape.byteSize()));
        CompiledDevice.encodeValue(value, segment, offset);
        assertMemory(kept, "value");
        assertThat(compiled.decode(layout, segment, offset)).isEqualTo(value).hasSameHashCodeAs(value);
    }

    /** Puts the bytes at a random alignment amid noise, on the heap or off it. */
    private byte[] fill(byte[] bytes) {
        offset = random.nextInt(MARGIN);
        before = randomBytes(bytes.length + MARGIN);
        System.arraycopy(bytes, 0, before, offset, bytes.length);
        segment = random.nextBoolean()
                ? MemorySegment.ofArray(before.clone())
                : Arena.ofAuto().allocateFrom(JAVA_BYTE, before);
        return bytes;
    }

    private void assertMemory(byte[] bytes, String step) {
        byte[] expected = before.clone();
        System.arraycopy(bytes, 0, expected, offset, bytes.length);
        assertThat(segment.toArray(JAVA_BYTE))
                .as("%s: %s at offset %d", shape.name(), step, offset)
                .isEqualTo(expected);
    }

    private byte[] randomBytes(int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }
}
