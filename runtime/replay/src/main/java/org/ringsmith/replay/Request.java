package org.ringsmith.replay;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.runtime.SendFlags;
import org.ringsmith.runtime.SgeList;
import org.ringsmith.runtime.WrOpcode;

/**
 * What every send request of a trace has.
 *
 * @param flags those of verbs, without the one for inline data
 * @param pieces at least one for an inline request, and null for any other
 */
public record Request(
        Node wr,
        long wrId,
        String opcode,
        int flags,
        SgeList sges,
        @Nullable List<byte[]> pieces) {
    public static final int INLINE = 8;

    private static final int IP_CSUM = 16;
    private static final Map<String, Integer> FLAGS = Map.of(
            "fence", SendFlags.FENCE,
            "signaled", SendFlags.SIGNALED,
            "solicited", SendFlags.SOLICITED,
            "inline", INLINE,
            "ip_csum", IP_CSUM);

    /** The opcodes that a trace may name: those of verbs, and the device's own. */
    public static Map<String, String> opcodes(Set<String> kinds) {
        return Stream.of(
                        Arrays.stream(WrOpcode.values())
                                .map(opcode -> opcode.name().toLowerCase(Locale.ROOT)),
                        Stream.of("flush", "reg_mr", "rdma_read_with_inv", "send_with_header"),
                        kinds.stream())
                .flatMap(names -> names)
                .distinct()
                .collect(Collectors.toMap(name -> name, name -> name));
    }

    public static Request of(Node wr, Map<String, String> opcodes) {
        long wrId = wr.get("wr_id").unsigned(Long.SIZE);
        String opcode = wr.get("opcode").among(opcodes);
        int all = 0;
        for (Node flag : wr.items("flags")) {
            all |= flag.among(FLAGS);
        }
        SgeList sges = sgesOf(wr);
        return new Request(wr, wrId, opcode, all & ~INLINE, sges, piecesOf(wr, (all & INLINE) != 0, sges));
    }

    public static SgeList sgesOf(Node wr) {
        SgeList sges = new SgeList();
        for (Node sge : wr.items("sges")) {
            sges.add(
                    sge.get("addr").unsigned(Long.SIZE), (int) sge.get("length").unsigned(Integer.SIZE), (int)
                            sge.get("lkey").unsigned(Integer.SIZE));
        }
        return sges;
    }

    private static @Nullable List<byte[]> piecesOf(Node wr, boolean flagged, SgeList sges) {
        List<byte[]> pieces = wr.items("inline").stream().map(Node::bytes).toList();
        if (!flagged && !pieces.isEmpty()) {
            throw wr.error("has \"inline\" bytes but not the flag \"inline\"");
        }
        if (flagged && pieces.isEmpty() && sges.count() > 0) {
            throw wr.error("has the flag \"inline\", so its bytes belong in \"inline\", not in \"sges\"");
        }
        if (!flagged) {
            return null;
        }
        return pieces.isEmpty() ? List.of(new byte[0]) : pieces;
    }
}
