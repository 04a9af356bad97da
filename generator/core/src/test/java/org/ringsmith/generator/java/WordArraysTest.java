package org.ringsmith.generator.java;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ringsmith.generator.Caller;

class WordArraysTest {
    @Test
    void eachElementsBitFieldsLieInThatElement(@TempDir Path folder) throws Exception {
        Caller.run("""
                package p
                device acme {
                  layout L { pad: u8  w: le32[2] { [15:0] x }  odd: be24[2] { [19:4] y } }
                }
                """, folder, """
                MemorySegment bytes = MemorySegment.ofArray(new byte[L.SIZE]);
                L.Value value = new L.Value(9, 1, 2, 0x1234, 0x5678);
                value.encode(bytes, 0);
                assertThat(hex(bytes)).isEqualTo("09" + "01000000" + "02000000" + "012340" + "056780");
                assertThat(L.decode(bytes, 0)).isEqualTo(value);
                """);
    }
}
