package org.ringsmith.generator;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Member;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.generator.c.CHeader;
import org.ringsmith.generator.c.Flavor;

/** All that a version of random layouts offers in Java and in C, the next version offers too. */
class EarlierVersionsPropertyTest {
    private static final Pattern C_NAME = Pattern.compile("static inline [^{]*|#define \\w+");
    private static final Pattern PARAMETER_NAME = Pattern.compile("\\w+(?=(\\[\\d+])?[,)])");

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("ringsmith.seeds", 1));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void eachVersionKeepsTheSignaturesOfTheOneBefore(long seed, @TempDir Path folder) throws Exception {
        RandomDevice device = new RandomDevice(seed);
        List<String> before = List.of();
        for (int version = 1; version <= RandomDevice.LATEST; version++) {
            List<String> offered = signatures(
                    CompiledDevice.of(CompiledDevice.resolve(device.text(version)), folder.resolve("v" + version)));
            List<String> lost = new ArrayList<>(before);
            lost.removeAll(offered);
            assertThat(lost).as("lost in version %d", version).isEmpty();
            assertThat(offered).hasSizeGreaterThan(before.size() + 50);
            before = offered;
        }
    }

    private static List<String> signatures(CompiledDevice compiled) throws Exception {
        List<String> signatures = new ArrayList<>();
        for (Layout layout : compiled.device().layouts()) {
            Class<?> type = compiled.classOf(layout);
            Class<?> value = type.getClasses()[0];
            Stream.<Member[]>of(type.getFields(), type.getMethods(), value.getConstructors(), value.getMethods())
                    .flatMap(Stream::of)
                    // A record's own equals, hashCode and toString are final, and those that compare arrays are not.
                    .forEach(member -> signatures.add(member.toString().replace(" final ", " ")));
        }
        C_NAME.matcher(CHeader.of(compiled.device(), Flavor.USER).text())
                .results()
                .map(MatchResult::group)
                .forEach(found -> signatures.add(
                        PARAMETER_NAME.matcher(found).replaceAll("").replaceAll("\\s+", "")));
        return signatures;
    }
}
