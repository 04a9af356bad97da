package org.ringsmith.generator;

import java.nio.file.Files;
import java.nio.file.Path;

/** Compiles statements against the device {@code acme} of package {@code p}, as a user's program would be, and runs them. */
public final class Caller {
    private Caller() {}

    public static void run(String description, Path folder, String statements) throws Exception {
        Path source =
                Files.writeString(Files.createDirectories(folder).resolve("Program.java"), """
                import static org.assertj.core.api.Assertions.*;

                import java.lang.foreign.*;
                import java.util.*;
                import p.acme.*;

                public final class Program {
                    private Program() {}

                    public static void run() throws Exception {
                %s
                    }

                    static String hex(MemorySegment bytes) {
                        return HexFormat.of().formatHex(bytes.toArray(ValueLayout.JAVA_BYTE));
                    }
                }
                """.formatted(statements));
        CompiledDevice compiled = CompiledDevice.of(CompiledDevice.resolve(description), folder, source);
        CompiledDevice.call(compiled.loader().loadClass("Program").getMethod("run"), null);
    }
}
