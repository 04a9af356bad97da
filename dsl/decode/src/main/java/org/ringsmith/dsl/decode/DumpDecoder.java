package org.ringsmith.dsl.decode;

import java.math.BigInteger;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Eval;
import org.ringsmith.dsl.model.queue.Exprs;

/** Decodes the dumps in a log, or raw bytes, as entries of one layout, and writes a report for people. */
public final class DumpDecoder {
    /** The most input that is read, and the most bytes that its dumps may stand for. */
    public static final int MAX_INPUT_BYTES = 64 << 20;

    private static final int MAX_ENTRIES = 1 << 17;
    private static final int SHORTEST_DUMP_WORTH_A_NOTE = 16;
    private static final Pattern ANNOUNCES_REQUEST = Pattern.compile("(?i)\\b(wqe dump|dump(ing)?[ _]wqe)\\b");

    private final Target target;
    private final DecodeOptions options;
    private final Report report;
    private int entryCount;

    private DumpDecoder(Device device, DecodeOptions options) throws DecodeException {
        this.target = Target.of(device, options);
        this.options = options;
        this.report = new Report(target, options.all());
    }

    /** Decodes every dump in the text. */
    public static String decode(Device device, String text, DecodeOptions options) throws DecodeException {
        checkSize(text.length());
        DumpDecoder decoder = new DumpDecoder(device, options);
        return decoder.decodeDumps(DumpScanner.scan(text, decoder.target.byteSize()), text);
    }

    /** Decodes a file's content: as text if that holds a dump, else as raw bytes if it is binary. */
    public static String decode(Device device, byte[] content, DecodeOptions options) throws DecodeException {
        checkSize(content.length);
        DumpDecoder decoder = new DumpDecoder(device, options);
        String text = asText(content);
        List<Dump> dumps = DumpScanner.scan(text, decoder.target.byteSize());
        boolean binary = dumps.stream().noneMatch(decoder::holdsAnEntry) && looksBinary(text);
        return binary ? decodeBinary(device, content, options) : decoder.decodeDumps(dumps, text);
    }

    /** Decodes raw bytes. */
    public static String decodeBinary(Device device, byte[] bytes, DecodeOptions options) throws DecodeException {
        checkSize(bytes.length);
        DumpDecoder decoder = new DumpDecoder(device, options);
        decoder.addEntries(bytes, null);
        if (decoder.report.isEmpty()) {
            throw new DecodeException("the binary input " + decoder.tooShort(bytes.length));
        }
        return decoder.report.text();
    }

    static void checkSize(long byteCount) throws DecodeException {
        if (byteCount < 0 || byteCount > MAX_INPUT_BYTES) {
            throw new DecodeException(
                    "the input exceeds the limit of " + (MAX_INPUT_BYTES >> 20) + " MiB; pass a part of it");
        }
    }

    private static String asText(byte[] content) {
        int mark = content.length < 2 ? 0 : ((content[0] & 0xff) << 8) | (content[1] & 0xff);
        return new String(content, mark == 0xfeff || mark == 0xfffe ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8);
    }

    private static boolean looksBinary(String text) {
        long odd = text.chars()
                .filter(c -> c == 0xfffd || (Character.isISOControl(c) && !Character.isWhitespace(c) && c != 0x1b))
                .count();
        return odd * 10 > text.length();
    }

    private boolean holdsAnEntry(Dump dump) {
        return dump.byteSize() - options.skip() >= target.byteSize();
    }

    private String decodeDumps(List<Dump> dumps, String text) throws DecodeException {
        boolean anyLikely = dumps.stream().anyMatch(dump -> holdsAnEntry(dump) && !isLikelySomethingElse(dump));
        for (Dump dump : dumps) {
            int line = dump.first().line();
            if (!holdsAnEntry(dump)) {
                if (dump.byteSize() >= SHORTEST_DUMP_WORTH_A_NOTE) {
                    report.note("Skipped the dump at line " + line + ", which " + tooShort(dump.byteSize()) + ".");
                }
            } else if (anyLikely && !options.all() && isLikelySomethingElse(dump)) {
                report.note("Skipped the hex at line %d, which seems to be no %s; --all includes it."
                        .formatted(line, target.layout().name()));
            } else {
                addEntries(dump.bytes(wordOrder(dump)), dump);
            }
        }
        if (report.isEmpty()) {
            throw new DecodeException(whyNothing(dumps, text));
        }
        return report.text();
    }

    /** A request that a driver prints beside a completion, or a hash or an id at the end of a message. */
    private boolean isLikelySomethingElse(Dump dump) {
        boolean request = target.queue() != null
                && ANNOUNCES_REQUEST.matcher(dump.caption()).find();
        return request || (dump.first().prefixed() && dump.first().isLoneNumber());
    }

    private String whyNothing(List<Dump> dumps, String text) {
        List<String> lines = text.lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            String digits = lines.get(i).replaceAll("0[xX]|\\s", "");
            if (digits.length() % 2 == 1 && RowParser.isHex(digits) && RowParser.parse(lines.get(i), i) == null) {
                return "line %d has an odd number of hex digits (%d); a byte takes two"
                        .formatted(i + 1, digits.length());
            }
        }
        return dumps.stream()
                .max(Comparator.comparingInt(Dump::byteSize))
                .map(dump -> "the dump at line " + dump.first().line() + " "
                        + (holdsAnEntry(dump) ? "lacks rows, by its offsets" : tooShort(dump.byteSize()))
                        + "; give all of its rows, or name another layout")
                .orElse("found no hex dump; give plain hex, the output of xxd or hexdump, or a driver's log lines");
    }

    private String tooShort(int byteSize) {
        return "has %s%s, but %s takes %d"
                .formatted(
                        Values.count(Math.max(0, byteSize - options.skip()), "byte", "bytes"),
                        options.skip() == 0 ? "" : " after those skipped",
                        target.layout().name(),
                        target.byteSize());
    }

    private ByteOrder wordOrder(Dump dump) {
        ByteOrder given = options.wordOrder();
        if (given != null) {
            return given;
        }
        WordOrder guess = WordOrder.of(dump, target, this::isPlausible);
        if (!guess.assumption().isEmpty()) {
            report.note(guess.assumption());
        }
        return guess.order();
    }

    private boolean isPlausible(byte[] bytes) {
        List<Integer> offsets = offsets(bytes.length);
        int at = 0;
        while (at < offsets.size()) {
            Entry entry = entry(bytes, offsets, at);
            if (!entry.isPlausible()) {
                return false;
            }
            at += slotsOf(entry);
        }
        return true;
    }

    private List<Integer> offsets(int byteSize) {
        List<Integer> offsets = new ArrayList<>();
        boolean holdsSlots = options.skip() == 0 && byteSize % target.stride() == 0;
        for (long at = holdsSlots ? target.entryOffset() : options.skip();
                at + target.byteSize() <= byteSize && offsets.size() <= MAX_ENTRIES;
                at += target.stride()) {
            offsets.add((int) at);
        }
        return offsets;
    }

    /** The entry in one of the slots, with its extension from the slot that follows. */
    private Entry entry(byte[] bytes, List<Integer> offsets, int at) {
        int offset = offsets.get(at);
        Entry entry = new Entry(target, Arrays.copyOfRange(bytes, offset, offset + target.byteSize()));
        if (slotsOf(entry) == 1) {
            return entry;
        }
        int start = at + 1 < offsets.size() ? offsets.get(at + 1) : offset + target.stride();
        int end = start + target.extension().orElseThrow().byteSize();
        return end > bytes.length ? entry : new Entry(target, entry.bytes(), Arrays.copyOfRange(bytes, start, end));
    }

    private static int slotsOf(Entry entry) {
        return Boolean.TRUE.equals(entry.isExtended()) ? 2 : 1;
    }

    private void addEntries(byte[] bytes, @Nullable Dump dump) throws DecodeException {
        List<Integer> offsets = offsets(bytes.length);
        entryCount += offsets.size();
        if (entryCount > MAX_ENTRIES) {
            throw new DecodeException("the input exceeds the limit of " + MAX_ENTRIES + " entries; pass a part of it");
        }
        String source =
                dump == null ? "the input" : "the dump at line " + dump.first().line();
        long rest = bytes.length - options.skip() - (long) offsets.size() * target.stride();
        boolean logLines =
                dump != null && dump.first().prefixed() && !dump.first().hasOffset();
        int oldest = logLines ? 0 : oldestSlot(bytes, offsets);
        if (oldest > 0) {
            report.note(
                    "Took %s for a whole ring; by its owner bits, slot %d is the oldest.".formatted(source, oldest));
            Collections.rotate(offsets, -oldest);
        }
        int at = 0;
        while (at < offsets.size()) {
            int offset = offsets.get(at);
            Entry entry = entry(bytes, offsets, at);
            at += slotsOf(entry);
            if (at > offsets.size() && entry.second() != null) {
                rest = 0;
            }
            int line = dump == null ? 0 : dump.lineOf(offset, target.byteSize());
            if (dump != null && line == 0) {
                report.note("Skipped the entries of " + source + " that lack rows, by its offsets.");
                continue;
            }
            String place = dump == null ? "byte " + offset : "line " + line;
            int slot = (offset - options.skip()) / target.stride();
            String caption = dump == null || slot > 0 ? "" : dump.caption();
            report.add(offsets.size() > 1 ? place + ", " + slotName(slot) : place, caption, entry);
        }
        if (rest > 0) {
            report.note("Left over at the end of %s: %s, too few for another %s."
                    .formatted(
                            source,
                            Values.count(rest, "byte", "bytes"),
                            target.layout().name()));
        }
    }

    /** The rings of one queue lie one after the other, and a constant depth tells them apart. */
    private String slotName(int slot) {
        CompletionQueue queue = target.queue();
        BigInteger depth = queue == null || Exprs.is(queue.ring().count(), 1)
                ? null
                : Eval.constant(queue.ring().depth());
        return depth == null
                ? "slot " + slot
                : "ring " + slot / depth.longValue() + ", slot " + slot % depth.longValue();
    }

    /** A ring that has wrapped holds the new lap and then the old one, so its owner bit changes once. */
    private int oldestSlot(byte[] bytes, List<Integer> offsets) {
        if (offsets.size() < 4 || !target.mayBeWholeRing(offsets.size())) {
            return 0;
        }
        int oldest = 0;
        List<BigInteger> previous = null;
        int slot = 0;
        while (slot < offsets.size()) {
            Entry entry = entry(bytes, offsets, slot);
            List<BigInteger> lap = entry.lapMark();
            if (lap.isEmpty() || entry.verdict() == Entry.Verdict.UNWRITTEN) {
                return 0;
            }
            if (previous != null && !lap.equals(previous)) {
                if (oldest > 0) {
                    return 0;
                }
                oldest = slot;
            }
            previous = lap;
            slot += slotsOf(entry);
        }
        return oldest;
    }
}
