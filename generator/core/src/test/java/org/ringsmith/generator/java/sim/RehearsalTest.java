package org.ringsmith.generator.java.sim;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ringsmith.generator.Caller;
import org.ringsmith.generator.CompiledDevice;
import org.ringsmith.generator.java.JavaGenerator;

/** A reader that would throw on an entry of the host's is left out, with a note. */
class RehearsalTest {
    private static final String DEVICE = """
        package p
        device acme {
          layout Word  size 8 { value: le64 }
          layout Pair  size 8 { low: le32  high: le32 }
          layout Count size 4 { value: le32 }
          requests Job(a: u32, blocks: 1..9) { run(pages: u32[]) }
          context Sq key number { number: u8 = 0 }
          queue Jobs of Sq takes Job {
            ring sq { depth = 16  slot_size = 8  max_span = 4  tail_count = taken.value }
            record taken: Count
            record given: Count
            counter bytes: u32 step blocks
            entry { require pages.count <= 3  %s  ignore a, blocks, pages }
            publish { write given { value = sq.next } }
          }
        }
        """;

    private static List<String> notes(String entry) {
        return JavaGenerator.generate(CompiledDevice.resolve(DEVICE.formatted(entry))).stream()
                .flatMap(file -> file.notes().stream())
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
        if a > 9 { write Word { value = 1 } } else { write Word { value = 2 } };                show too little
        require a >= 256  write Word { value = a[7:0] };                                        show too little
        write Pair { low = a[7:0]  high = 0 }  if a > 255 { write Word { value = a } };         show too little
        write Pair { low = min(a, 5)  high = a };                                               show too little
        write Pair { low = a  high = bytes.index };                                             show too little
        write Word { value = a }  for page in pages { write Word { value = page } };            start like those of a shorter
        write Word { value = 1 }  if a != 0 { write Word { value = a } };                       start like those of a shorter
        """)
    void leavesOutAReaderThatCouldLoseItsWay(String entry, String why) {
        assertThat(notes(entry))
                .singleElement()
                .asString()
                .startsWith("description.wqe:8:9: note: AcmeSimulator has no JobsReader: ")
                .contains(why);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "write Word { value = a[7:0] }",
                "write Pair { low = min(a, 5)  high = 0 }",
                "write Pair { low = blocks  high = bytes.index }",
                "write Pair { low = a  high = sq.span }  for page in pages { write Word { value = page } }"
            })
    void keepsOneThatFindsARequestWithTheSameBytes(String entry) {
        assertThat(notes(entry)).isEmpty();
    }

    @Test
    void anOperandThatNothingShowsGetsAValueOfItsType(@TempDir Path folder) throws Exception {
        Caller.run(DEVICE.formatted("write Word { value = a }"), folder, """
        var settings = AcmeSq.of(Map.of());
        var regions = org.ringsmith.runtime.Regions.allocate(AcmeJobs.regions(settings), Arena.global());
        var jobs = new AcmeJobs(settings, regions);
        var request = new org.ringsmith.runtime.device.Request();
        jobs.run(7, 5, new long[0]);
        jobs.publish();
        assertThat(new AcmeSimulator.JobsReader(settings, regions).next(request)).isTrue();
        assertThat(List.of(request.requireOperand("a"), request.requireOperand("blocks"))).containsExactly(7L, 1L);
        """);
    }
}
