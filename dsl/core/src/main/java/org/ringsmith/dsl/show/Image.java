package org.ringsmith.dsl.show;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.PublishStmt;
import org.ringsmith.dsl.model.queue.Region;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.run.Valuation;

/** Turns what a run writes into bytes at their places. Most runs of a search are refused, so that is left until asked. */
final class Image {
    record Assigned(Field field, BigInteger value, Span source) {}

    /** A part with its bytes, which start at its offset. */
    private record Piece(Shown.Part part, String hex) {
        /** What lies from {@code from} up to {@code to}, moved by {@code shift}; nothing if that is empty. */
        Stream<Piece> cut(long from, long to, long shift) {
            long start = Math.max(from, part.offset());
            long end = Math.min(to, part.offset() + part.size());
            if (start >= end) {
                return Stream.empty();
            }
            List<Shown.Value> fields = new ArrayList<>();
            for (Shown.Value value : part.fields()) {
                long first = Math.max(start, value.offset());
                int size = (int) (Math.min(end, value.offset() + value.size()) - first);
                if (size > 0) {
                    fields.add(new Shown.Value(
                            value.field(), first + shift, size, value.number(), value.text(), value.source()));
                }
            }
            return Stream.of(new Piece(
                    new Shown.Part(
                            part.content(),
                            part.name(),
                            start + shift,
                            (int) (end - start),
                            List.copyOf(fields),
                            part.source()),
                    hex.substring(2 * (int) (start - part.offset()), 2 * (int) (end - part.offset()))));
        }
    }

    private final Valuation values;
    private final Map<String, List<Supplier<Piece>>> appended = new HashMap<>();
    private final List<Supplier<Shown.Store>> published = new ArrayList<>();
    private final List<Supplier<Piece>> fillers = new ArrayList<>();
    private boolean leavesRest;

    Image(Valuation values) {
        this.values = values;
    }

    void append(String ring, Layout layout, List<Assigned> fields, Span source) {
        append(ring, () -> encode(Shown.Content.LAYOUT, layout, fields, source));
    }

    void append(String ring, String list, List<Valuation.Item> items, Span source) {
        append(ring, () -> {
            StringBuilder hex = new StringBuilder();
            items.forEach(item -> HexFormat.of().toHexDigits(hex, values.inlineByte(item.index())));
            return plain(Shown.Content.INLINE, list, hex.toString(), source);
        });
    }

    void pad(String ring, int zeros, Span source) {
        if (zeros > 0) {
            append(ring, () -> plain(Shown.Content.ALIGNMENT, "", "00".repeat(zeros), source));
        }
    }

    void align(String ring, int align, Span source) {
        if (align > 1) {
            List<Supplier<Piece>> before = List.copyOf(appended.getOrDefault(ring, List.of()));
            append(ring, () -> {
                int size = before.stream()
                        .mapToInt(each -> each.get().part().size())
                        .sum();
                return plain(Shown.Content.ALIGNMENT, "", "00".repeat(Math.floorMod(-size, align)), source);
            });
        }
    }

    private void append(String ring, Supplier<Piece> piece) {
        appended.computeIfAbsent(ring, any -> new ArrayList<>()).add(piece);
    }

    /** Takes the next of the slots that lie just before the entry. */
    void fill(Layout layout, List<Assigned> fields, Span source) {
        fillers.add(() -> encode(Shown.Content.FILLER, layout, fields, source));
    }

    void leaveRest() {
        leavesRest = true;
    }

    void store(PublishStmt.Store store, List<Assigned> fields, Span source) {
        Region region = store.region();
        long end = (long) store.byteOffset() + store.byteSize();
        published.add(() -> toRegion(
                region,
                encode(Shown.Content.LAYOUT, region.layout(), fields, source)
                        .cut(store.byteOffset(), end, start(region))));
    }

    void copyFirst(PublishStmt.CopyFirst copy, Span source) {
        copy(Shown.Content.ENTRY, copy.byteSize(), copy.region(), source);
    }

    void copyEntry(PublishStmt.CopyEntry copy, Span source) {
        Ring ring = values.queue().ring();
        int size = values.span(ring).multiply(values.value(ring.slotSize())).intValue();
        copy(Shown.Content.WHOLE_ENTRY, size, copy.region(), source);
    }

    /** Where {@code leave rest} keeps old bytes, the copy has those of a new ring, which are zeros. */
    private void copy(Shown.Content content, int size, Region region, Span source) {
        published.add(() -> {
            Ring ring = values.queue().ring();
            String hex = (hex(entry(ring)) + "00".repeat(size)).substring(0, 2 * size);
            return toRegion(region, plain(content, ring.name(), hex, source).cut(0, size, start(region)));
        });
    }

    /** Where this {@code publish} stores in the region. */
    private long start(Region region) {
        Expr half = region.half();
        return half != null && values.value(Signature.PUBLISHES).testBit(0)
                ? values.value(half).longValue()
                : 0;
    }

    List<Shown.Store> stores() {
        List<Shown.Store> stores = new ArrayList<>();
        if (!fillers.isEmpty()) {
            stores.add(placeFillers(values.queue().ring()));
        }
        values.queue().rings().forEach(ring -> place(ring, stores));
        published.forEach(store -> add(store.get(), stores));
        return List.copyOf(stores);
    }

    /** The entry's pieces, with offsets from its start. */
    private List<Piece> entry(Ring ring) {
        List<Piece> pieces = new ArrayList<>();
        long size = 0;
        for (Supplier<Piece> each : appended.getOrDefault(ring.name(), List.of())) {
            Piece piece = each.get();
            piece.cut(0, Long.MAX_VALUE, size).forEach(pieces::add);
            size += piece.part().size();
        }
        if (!leavesRest || ring.combining() || !ring.equals(values.queue().ring())) {
            // Only a draft can append more than was measured.
            long rest = Math.max(
                    0, values.span(ring).multiply(values.value(ring.slotSize())).longValue() - size);
            padding(ring, rest).cut(0, rest, size).forEach(pieces::add);
        }
        return pieces;
    }

    private static Piece padding(Ring ring, long size) {
        return plain(
                Shown.Content.PADDING,
                "",
                "00".repeat((int) size),
                ring.origin().name());
    }

    /** They end at a boundary, and so never wrap. */
    private Shown.Store placeFillers(Ring ring) {
        long slotSize = values.value(ring.slotSize()).longValue();
        long depth = values.value(ring.depth()).longValue();
        long first = values.value(Signature.index(ring)).longValue() - fillers.size();
        List<Piece> pieces = new ArrayList<>();
        for (int i = 0; i < fillers.size(); i++) {
            Piece filler = fillers.get(i).get();
            long start = (first % depth + i) * slotSize;
            int size = filler.part().size();
            filler.cut(0, size, start).forEach(pieces::add);
            padding(ring, slotSize - size).cut(0, slotSize, start + size).forEach(pieces::add);
        }
        return toRing(ring, pieces, slotSize, first / depth);
    }

    /** What does not fit before the ring's end goes on at its start, on the next lap. */
    private void place(Ring ring, List<Shown.Store> stores) {
        List<Piece> pieces = values.isMeasured() ? entry(ring) : List.of();
        if (pieces.isEmpty()) {
            return;
        }
        long slotSize = values.value(ring.slotSize()).longValue();
        long depth = values.value(ring.depth()).longValue();
        long lap = ring.isPool() ? 0 : values.value(Signature.index(ring)).longValue() / depth;
        long start = values.slot(ring).longValue() * slotSize;
        long room = depth * slotSize - start;
        List<Piece> before =
                pieces.stream().flatMap(piece -> piece.cut(0, room, start)).toList();
        List<Piece> after = pieces.stream()
                .flatMap(piece -> piece.cut(room, Long.MAX_VALUE, -room))
                .toList();
        stores.add(toRing(ring, before, slotSize, lap));
        if (!after.isEmpty()) {
            stores.add(toRing(ring, after, slotSize, lap + 1));
        }
    }

    private static Shown.Store toRing(Ring ring, List<Piece> pieces, long slotSize, long lap) {
        long size = pieces.stream().mapToLong(piece -> piece.part().size()).sum();
        long first = pieces.getFirst().part().offset() / slotSize;
        return toStore(
                ring.name(),
                ring.isPool() ? Shown.Memory.POOL : ring.combining() ? Shown.Memory.COMBINING_RING : Shown.Memory.RING,
                new Shown.Slots(first, Math.ceilDiv(size, slotSize), lap),
                pieces);
    }

    private static Shown.Store toRegion(Region region, Stream<Piece> pieces) {
        Shown.Memory memory = switch (region.kind()) {
            case RECORD -> Shown.Memory.RECORD;
            case REGISTER -> Shown.Memory.REGISTER;
            case COMBINING_REGISTER -> Shown.Memory.COMBINING_REGISTER;
            case CALLBACK -> Shown.Memory.CALLBACK;
        };
        return toStore(region.name(), memory, null, pieces.toList());
    }

    private static Shown.Store toStore(
            String name, Shown.Memory memory, Shown.@Nullable Slots slots, List<Piece> pieces) {
        List<Shown.Part> parts = pieces.stream().map(Piece::part).toList();
        return new Shown.Store(
                name, memory, parts.isEmpty() ? 0 : parts.getFirst().offset(), hex(pieces), slots, parts);
    }

    /** Joins a store to those just before it, as long as their bytes adjoin. */
    private static void add(Shown.Store next, List<Shown.Store> stores) {
        Shown.Store last = stores.isEmpty() ? null : stores.getLast();
        if (last == null
                || !last.region().equals(next.region())
                || (last.offset() + last.size() != next.offset() && next.offset() + next.size() != last.offset())) {
            stores.add(next);
            return;
        }
        stores.removeLast();
        add(
                new Shown.Store(
                        last.region(),
                        last.memory(),
                        Math.min(last.offset(), next.offset()),
                        last.offset() < next.offset() ? last.hex() + next.hex() : next.hex() + last.hex(),
                        null,
                        Stream.concat(last.parts().stream(), next.parts().stream())
                                .toList()),
                stores);
    }

    private static String hex(List<Piece> pieces) {
        return String.join("", pieces.stream().map(Piece::hex).toList());
    }

    private static Piece plain(Shown.Content content, String name, String hex, Span source) {
        return new Piece(new Shown.Part(content, name, 0, hex.length() / 2, List.of(), source), hex);
    }

    private static Piece encode(Shown.Content content, Layout layout, List<Assigned> assigned, Span source) {
        byte[] bytes = new byte[layout.byteSize()];
        List<Shown.Value> fields = new ArrayList<>();
        for (Assigned each : assigned) {
            Field field = each.field();
            field.store(bytes, each.value());
            fields.add(value(field, each.value(), each.source()));
        }
        // No statement can set an array or a wide word, but its zeros are still a field's.
        layout.fields().stream()
                .filter(field -> !field.isScalar() && field.choices().isEmpty())
                .forEach(field -> fields.add(
                        value(field, BigInteger.ZERO, "0", field.origin().name())));
        fields.sort(Comparator.comparingLong(Shown.Value::offset));
        return new Piece(
                new Shown.Part(content, layout.name(), 0, bytes.length, fields, source),
                HexFormat.of().formatHex(bytes));
    }

    static Shown.Value value(Field field, BigInteger number, Span source) {
        BigInteger raw =
                field.encoding().raw(number).and(Range.unsigned(field.bits()).max());
        return value(field, number, Numbers.describe(field, number, raw), source);
    }

    private static Shown.Value value(Field field, BigInteger number, String text, Span source) {
        return new Shown.Value(
                field, field.wordOffset(), field.wordSize() * Math.max(field.count(), 1), number, text, source);
    }
}
