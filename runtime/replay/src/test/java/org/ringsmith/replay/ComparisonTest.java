package org.ringsmith.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The JSON here is in Gson's lenient spelling. */
class ComparisonTest {
    private final Comparison comparison = new Comparison(node("{regions: {ring: 256, db: 4}}"));

    @Test
    void spellingAndKeysThatAreNotExpectedDoNotCount() {
        assertThat(faults(
                        "{wcs: [{wr_id: '0x11', imm: 'A0B0C0D0', flags: [grh, with_imm]}], error: EPERM}",
                        "{wcs: [{wr_id: 17, imm: 'a0b0c0d0', flags: [with_imm, grh], qp_num: 1}], error: EINVAL}"))
                .isEmpty();
    }

    @Test
    void eachDifferenceInAValueIsNamed() {
        assertThat(faults(
                        "{posted: 2, error: null, wcs: [{wr_id: 1, imm: '00000001', flags: []}, {}]}",
                        "{posted: 1, error: EINVAL, wcs: [{wr_id: 2, flags: [grh]}], malformed: 'no such QP'}"))
                .containsExactly(
                        "steps[0] (poll_cq cq0): posted is 1, expected 2",
                        "steps[0] (poll_cq cq0): error is \"EINVAL\", expected null",
                        "steps[0] (poll_cq cq0): wcs has 1 completions, expected 2",
                        "steps[0] (poll_cq cq0): wcs[0].wr_id is 2, expected 1",
                        "steps[0] (poll_cq cq0): wcs[0] lacks imm",
                        "steps[0] (poll_cq cq0): wcs[0].flags is [\"grh\"], expected []",
                        "steps[0] (poll_cq cq0): the poll met a malformed entry: no such QP");
    }

    @Test
    void onlyMaskedBitsCountAndFreeBytesMayHoldAnything() {
        String expect =
                "{memory: [{region: ring, offset: 4, hex: '1200f0', mask: 'ff00f0'}, {region: db, offset: 0, free: 2}]}";

        assertThat(faults(
                        expect,
                        "{memory: [{region: ring, offset: 4, hex: '1277ff'}, {region: db, offset: 0, hex: '5555'}]}"))
                .isEmpty();
        assertThat(faults(expect, "{memory: [{region: ring, offset: 6, hex: '7f'}]}"))
                .containsExactly("""
                        steps[1] (poll_cq cq0): ring[6] (byte 2 of the entry at 4) is 0x7f, expected 0xf0 under mask 0xf0
                          expected 1200f0
                          actual   12777f
                          mask     ff00f0""");
    }

    @Test
    void aStoreThatNoEntryCoversIsAFaultAndSoIsAMissingOne() {
        assertThat(faults(
                        "{memory: [{region: db, offset: 0, free: 2}]}",
                        "{memory: [{region: db, offset: 1, hex: '0185'}]}"))
                .containsExactly("steps[0] (poll_cq cq0): db[2] changed from 0x00 to 0x85, expected no change");
        assertThat(faults("{memory: [{region: ring, offset: 0, hex: '01'}]}", "{memory: []}"))
                .singleElement()
                .asString()
                .contains("ring[0] (byte 0 of the entry at 0) is 0x00");
    }

    @Test
    void whatTheDeviceWroteStaysInMemory() {
        comparison.faults(node("{do: device_write, region: db, offset: 1, hex: 'ab'}"), new JsonObject());

        assertThat(faults("{memory: [{region: db, offset: 0, hex: '00ab'}]}", "{memory: []}"))
                .isEmpty();
    }

    @Test
    void soDoesWhatCreationWrote() {
        comparison.created(JsonParser.parseString("{memory: [{region: db, offset: 1, hex: 'ab'}]}")
                .getAsJsonObject());

        assertThat(faults(
                        "{memory: [{region: db, offset: 0, hex: '01ab'}]}",
                        "{memory: [{region: db, offset: 0, hex: '01'}]}"))
                .isEmpty();
    }

    @Test
    void anExpectationThatCannotHoldIsTheTracesFault() {
        assertThatThrownBy(() -> faults("{memory: [{region: db, offset: 3, free: 2}]}", "{memory: []}"))
                .hasMessage("expect.memory[0] covers 2 bytes at 3, but its region has 4");
        assertThatThrownBy(() -> faults("{memory: [{region: db, offset: 0, hex: '00', mask: ''}]}", "{memory: []}"))
                .hasMessage("expect.memory[0].mask has 0 bytes, but \"hex\" has 1");
        assertThatThrownBy(() -> faults("{wsc: []}", "{wcs: []}")).hasMessage("expect.wsc is no result of poll_cq");
    }

    private List<String> faults(String expect, String result) {
        return comparison.faults(
                node("{do: poll_cq, cq: cq0, expect: " + expect + "}"),
                JsonParser.parseString(result).getAsJsonObject());
    }

    private static Node node(String json) {
        return Node.root("", JsonParser.parseString(json));
    }
}
