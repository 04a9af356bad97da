package org.ringsmith.devices.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.ringsmith.runtime.support.Rings;

/** Speed depends on what HotSpot inlines, which a count of bytes can show where a timed test could not. */
class InliningTest {
    private static final int LONGEST_INLINED = 325;

    @ParameterizedTest
    @EnumSource(names = {"ERDMA", "HNS", "MLX5"})
    void allButTheListFormsAreShortEnough(Card card) throws IOException {
        Rig rig = new Rig(card);
        Rig.Qp qp = rig.qp(5);
        Predicate<String> isHot = method -> !method.contains("SgeList") && !method.startsWith("<init>");
        for (Object queue : List.of(qp.sq, qp.rq, rig.cq)) {
            assertThat(tooLong(queue.getClass())).noneMatch(isHot);
        }
    }

    @Test
    void theCopyOfInlineBytesIsNot() throws IOException {
        assertThat(tooLong(Rings.class)).singleElement().asString().startsWith("copy(");
    }

    private static List<String> tooLong(Class<?> type) throws IOException {
        List<String> found = new ArrayList<>();
        try (InputStream bytes = type.getResourceAsStream(type.getSimpleName() + ".class")) {
            for (var method : ClassFile.of().parse(bytes.readAllBytes()).methods()) {
                if (method.findAttribute(Attributes.code()).orElseThrow().codeLength() > LONGEST_INLINED) {
                    found.add(method.methodName().stringValue()
                            + method.methodType().stringValue());
                }
            }
        }
        return found;
    }
}
