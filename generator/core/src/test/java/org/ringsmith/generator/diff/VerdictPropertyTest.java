package org.ringsmith.generator.diff;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.lang.reflect.Executable;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.InputException;
import org.ringsmith.dsl.diff.Diff;
import org.ringsmith.dsl.diff.Version;
import org.ringsmith.dsl.diff.report.Report;
import org.ringsmith.dsl.diff.report.Verdict;
import org.ringsmith.generator.GeneratedFile;
import org.ringsmith.generator.java.JavaGenerator;
import org.ringsmith.runtime.FieldTable;

/**
 * Mutates random descriptions, compiles both versions' Java, and holds the diff's verdicts against that code. Try more
 * with {@code -Ddiff.seed=N -Ddiff.rounds=N}.
 */
class VerdictPropertyTest {
    private static final long SEED = Long.getLong("diff.seed", 1);
    private static final int ROUNDS = Integer.getInteger("diff.rounds", 2);

    private record Case(int number, List<Mutation> mutations, Sketch old, Sketch now, Report report) {
        @Override
        public String toString() {
            return mutations + "\n" + old.text("a") + now.text("b") + report.text();
        }
    }

    private static final List<Case> CASES = new ArrayList<>();
    private static ClassLoader classes;

    @TempDir
    static Path folder;

    /** Each round has every mutation alone, and again with a second one. */
    @BeforeAll
    static void generate() throws Exception {
        Random random = new Random(SEED);
        for (int round = 0; round < ROUNDS; round++) {
            for (Mutation first : Mutation.values()) {
                addCase(first, false, random);
                addCase(first, true, random);
            }
        }
        List<String> arguments = new ArrayList<>(List.of("-proc:none", "-parameters", "-d", folder.toString()));
        for (Case each : CASES) {
            for (String text :
                    List.of(each.old().text("a" + each.number()), each.now().text("b" + each.number()))) {
                for (GeneratedFile file : JavaGenerator.generate(
                        Descriptions.ofText(text).devices().getFirst())) {
                    Path source = folder.resolve(file.path());
                    Files.createDirectories(source.getParent());
                    arguments.add(Files.writeString(source, file.text()).toString());
                }
            }
        }
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new)))
                .isZero();
        classes = new URLClassLoader(new URL[] {folder.toUri().toURL()}, FieldTable.class.getClassLoader());
    }

    private static void addCase(Mutation first, boolean twice, Random random) throws InputException {
        for (int attempt = 0; attempt < 1000; attempt++) {
            long seed = random.nextLong();
            Mutation second = Mutation.pick(List.of(Mutation.values()), random);
            // Additions come first, while no bits have been freed.
            List<Mutation> mutations =
                    !twice ? List.of(first) : second.adds() ? List.of(second, first) : List.of(first, second);
            Sketch old = new Sketch(seed);
            Sketch now = new Sketch(seed);
            if (mutations.stream().allMatch(mutation -> changesAndStaysValid(mutation, now, random))) {
                Report report = Diff.between(
                        Version.of("old", Descriptions.ofText(old.text("d"))),
                        Version.of("new", Descriptions.ofText(now.text("d"))));
                CASES.add(new Case(CASES.size(), mutations, old, now, report));
                return;
            }
        }
        throw new AssertionError(first + " never gave a valid description");
    }

    private static boolean changesAndStaysValid(Mutation mutation, Sketch sketch, Random random) {
        String before = sketch.text("d");
        mutation.apply(sketch, random);
        return !sketch.text("d").equals(before)
                && !Descriptions.ofText(sketch.text("d")).hasErrors();
    }

    @Test
    void theWireVerdictAgreesWithEncodingTheSameValues() throws Exception {
        int breaks = 0;
        List<String> wrong = new ArrayList<>();
        for (Case each : CASES) {
            boolean same = keepsBytes(each, sketch -> sketch.inner) && keepsBytes(each, sketch -> sketch.outer);
            if (each.report().breaksWire() == same) {
                wrong.add(each.toString());
            }
            breaks += same ? 0 : 1;
        }
        assertThat(wrong).isEmpty();
        assertThat(breaks).isBetween(CASES.size() / 4, 3 * CASES.size() / 4);
    }

    @Test
    void theSourceVerdictAgreesWithTheGeneratedSignatures() throws Exception {
        int breaks = 0;
        List<String> wrong = new ArrayList<>();
        for (Case each : CASES) {
            Set<String> lost = api("a" + each.number(), each.old());
            lost.removeAll(api("b" + each.number(), each.now()));
            boolean said = each.report().changes().stream().anyMatch(change -> change.source() == Verdict.BREAKING);
            if (said == lost.isEmpty()) {
                wrong.add(each + "lost: " + lost);
            }
            breaks += said ? 1 : 0;
        }
        assertThat(wrong).isEmpty();
        assertThat(breaks).isBetween(CASES.size() / 4, 3 * CASES.size() / 4);
    }

    @Test
    void reorderingIsNoChange() {
        assertThat(CASES)
                .filteredOn(each -> each.mutations().equals(List.of(Mutation.REORDER)))
                .hasSize(ROUNDS)
                .allSatisfy(each -> assertThat(each.report().changes()).isEmpty());
    }

    private static boolean keepsBytes(Case each, Function<Sketch, Sketch.Struct> which) throws Exception {
        FieldTable olds = table("a" + each.number(), which.apply(each.old()).name);
        FieldTable news = table("b" + each.number(), which.apply(each.now()).name);
        Map<String, Sketch.Leaf> later = new HashMap<>();
        each.now().leaves(which.apply(each.now())).forEach(leaf -> later.put(leaf.identity(), leaf));
        List<Sketch.Leaf> leaves = each.old().leaves(which.apply(each.old()));
        // A field that was fixed had that value in all that the old version said.
        Map<String, Long> oldBase = fixedValues(leaves);
        Map<String, Long> newBase = fixedValues(later.values());
        for (Sketch.Leaf leaf : leaves) {
            Sketch.Leaf now = later.get(leaf.identity());
            if (leaf.field().fixed != null && now != null && now.field().fixed == null) {
                newBase.put(now.path(), leaf.field().fixed);
            } else if (leaf.field().fixed == null && now == null) {
                return false;
            }
        }
        if (!Arrays.equals(encode(olds, oldBase, null, 0), encode(news, newBase, null, 0))) {
            return false;
        }
        for (Sketch.Leaf leaf : leaves) {
            if (leaf.field().fixed == null
                    && !keepsValues(each, olds, leaf, news, later.get(leaf.identity()), oldBase, newBase)) {
                return false;
            }
        }
        return true;
    }

    /** {@code clear} leaves out those in unions. */
    private static Map<String, Long> fixedValues(Collection<Sketch.Leaf> leaves) {
        Map<String, Long> values = new HashMap<>();
        leaves.stream()
                .filter(leaf -> leaf.field().fixed != null)
                .forEach(leaf -> values.put(leaf.path(), leaf.field().fixed));
        return values;
    }

    private static boolean keepsValues(
            Case each,
            FieldTable olds,
            Sketch.Leaf old,
            FieldTable news,
            Sketch.Leaf now,
            Map<String, Long> oldBase,
            Map<String, Long> base) {
        BiPredicate<Long, Long> same = (was, is) ->
                Arrays.equals(Objects.requireNonNull(encode(olds, oldBase, old, was)), encode(news, base, now, is));
        Sketch.Bits field = old.field();
        if (!field.typed) {
            Random random = new Random(field.id);
            return LongStream.concat(
                            LongStream.range(0, field.width).map(bit -> 1L << bit),
                            LongStream.concat(LongStream.of(0, -1), random.longs(20)))
                    .map(raw -> valueOf(field, raw))
                    .allMatch(value -> (value >= 0 || field.signed == now.field().signed) && same.test(value, value));
        }
        for (Sketch.Code code : each.old().codes) {
            if (each.now().codes.stream()
                    .noneMatch(other -> other.id == code.id && same.test(code.value, other.value))) {
                return false;
            }
        }
        // The setter takes numbers that have no name too, so the field must keep all its bits.
        BitSet oldBits = BitSet.valueOf(encode(olds, oldBase, old, valueOf(field, -1)));
        oldBits.andNot(BitSet.valueOf(encode(news, base, now, valueOf(now.field(), -1))));
        return oldBits.isEmpty();
    }

    private static long valueOf(Sketch.Bits field, long raw) {
        int spare = Long.SIZE - field.width;
        return (field.signed ? raw << spare >> spare : raw << spare >>> spare) * field.scale + field.bias;
    }

    /** Null if the generated code refuses a value. */
    private static byte[] encode(FieldTable table, Map<String, Long> base, Sketch.Leaf leaf, long value) {
        byte[] bytes = new byte[table.byteSize()];
        MemorySegment segment = MemorySegment.ofArray(bytes);
        try {
            table.clear(segment, 0);
            base.forEach((path, fixed) -> table.set(segment, 0, path, fixed));
            if (leaf != null) {
                table.set(segment, 0, leaf.path(), value);
            }
            return bytes;
        } catch (IllegalArgumentException refused) {
            return null;
        }
    }

    private static FieldTable table(String device, String layout) throws Exception {
        return (FieldTable) classes.loadClass("sketches." + device + "." + layout)
                .getMethod("fields")
                .invoke(null);
    }

    /** All that user code can name. Arguments are passed by position, so their order counts. */
    private static Set<String> api(String device, Sketch sketch) throws Exception {
        Set<String> api = new TreeSet<>();
        for (Sketch.Struct struct : List.of(sketch.inner, sketch.outer)) {
            table(device, struct.name)
                    .paths()
                    .forEach(path -> api.add(struct.name + " path " + path.replaceAll("\\[\\d+]", "[]")));
        }
        for (String name : List.of(
                sketch.enumName,
                sketch.inner.name,
                sketch.inner.name + "$Value",
                sketch.inner.name + "$Encoder",
                sketch.inner.name + "$Decoder",
                sketch.outer.name + "$Encoder",
                sketch.outer.name + "$Decoder",
                sketch.outer.name,
                sketch.outer.name + "$Value")) {
            Class<?> type = classes.loadClass("sketches." + device + "." + name);
            Arrays.stream(type.getFields())
                    .forEach(field -> api.add(field.toString().replace("sketches." + device, "")));
            Stream.<Executable>concat(Arrays.stream(type.getDeclaredMethods()), Arrays.stream(type.getConstructors()))
                    .filter(method -> Modifier.isPublic(method.getModifiers()))
                    .map(method -> method.toGenericString().replace("sketches." + device, "")
                            + Arrays.stream(method.getParameters())
                                    .map(Parameter::getName)
                                    .toList())
                    .forEach(api::add);
        }
        return api;
    }
}
