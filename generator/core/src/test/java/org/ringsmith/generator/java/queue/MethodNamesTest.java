package org.ringsmith.generator.java.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ringsmith.generator.CompiledDevice;

/** Programs call these names, so each stays what the first release made it. */
class MethodNamesTest {
    @Test
    void namesThatTheGeneratedCodeAlsoWants(@TempDir Path folder) throws Exception {
        String wide = IntStream.range(0, 6)
                .mapToObj(i -> "write Buffer { addr = a  length = 1  key = 2 }")
                .collect(Collectors.joining(" "));
        String text = Variant.resource("golden.wqe")
                .replace("enum Op {", "amend requests Send { held(a: u64)  accept(a: u64) }  enum Op {")
                .replace("else -> invalid }", "held | accept -> SEND  else -> invalid }")
                .replace("slot_size = 64", "slot_size = 128")
                .replace("require !solicited && data.sges.count <= 2 && data.bytes.count <= 32", "require !solicited")
                .replace(
                        "for s in data.sges",
                        "if has(a) { " + wide
                                + " } else { require data.sges.count <= 2 && data.bytes.count <= 32  for s in data.sges")
                .replace("copy data.bytes", "copy data.bytes }")
                .replace("register db: Doorbell", "register db: Doorbell  action join() {}")
                .replace(
                        "record polled: Doorbell",
                        "record polled: Doorbell  action status_code() {}  action retire_from_SendQueue() {}");
        CompiledDevice compiled = CompiledDevice.of(CompiledDevice.resolve(text), folder);
        assertThat(methods(compiled, "TinySendQueue")).contains("held", "accept_", "join");
        assertThat(methods(compiled, "TinyCompletionQueue")).contains("statusCode_", "retireFromSendQueue_");
    }

    private static Stream<String> methods(CompiledDevice compiled, String name) throws Exception {
        return Stream.of(compiled.loader().loadClass("org.example.tiny." + name).getMethods())
                .map(Method::getName);
    }
}
