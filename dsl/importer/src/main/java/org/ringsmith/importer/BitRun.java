package org.ringsmith.importer;

import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongFunction;
import org.ringsmith.importer.source.Place;

/** Consecutive members that do not lie on bytes, gathered into words. */
final class BitRun {
    /**
     * One member.
     *
     * @param bitOffset counts up through a little-endian word, and down through a big-endian one
     * @param unit the size in bytes of the aligned word that it would rather lie in
     */
    record Item(String name, long bitOffset, int width, int unit, Word.Meaning meaning, Place place, String doc) {
        Bytes bytes() {
            return new Bytes(bitOffset / 8, Math.ceilDiv(bitOffset + width, 8));
        }
    }

    record Bytes(long from, long to) {}

    private BitRun() {}

    /** The words lie within {@code room}; {@code namer} names the word at an offset. */
    static List<Word> words(List<Item> items, Bytes room, ByteOrder order, LongFunction<String> namer) {
        List<Bytes> spans = merged(items.stream().map(item -> unit(item, room)).toList());
        if (spans.stream().anyMatch(span -> span.to() - span.from() > Long.BYTES)) {
            spans = merged(items.stream().map(Item::bytes).toList());
        }
        List<Word> words = new ArrayList<>();
        int next = 0;
        for (Bytes span : spans) {
            int size = (int) (span.to() - span.from());
            Word word = new Word(
                    namer.apply(span.from()),
                    span.from(),
                    size,
                    order,
                    items.get(next).place(),
                    "");
            for (; next < items.size() && items.get(next).bitOffset() < 8 * span.to(); next++) {
                Item item = items.get(next);
                int from = (int) (item.bitOffset() - 8 * span.from());
                int low = order.equals(ByteOrder.BIG_ENDIAN) ? 8 * size - from - item.width() : from;
                word.fields.add(new Word.Bits(item.name(), low + item.width() - 1, low, item.meaning(), item.doc()));
            }
            words.add(word);
        }
        return words;
    }

    /** The aligned words that the item touches, cut to the room that its neighbours leave. */
    private static Bytes unit(Item item, Bytes room) {
        Bytes own = item.bytes();
        return new Bytes(
                Math.max(room.from(), own.from() / item.unit() * item.unit()),
                Math.min(room.to(), Math.ceilDiv(own.to(), item.unit()) * item.unit()));
    }

    /** In order, with those that share a byte joined. */
    static List<Bytes> merged(List<Bytes> spans) {
        List<Bytes> merged = new ArrayList<>();
        for (Bytes span :
                spans.stream().sorted(Comparator.comparingLong(Bytes::from)).toList()) {
            if (!merged.isEmpty() && span.from() < merged.getLast().to()) {
                Bytes last = merged.removeLast();
                merged.add(new Bytes(last.from(), Math.max(last.to(), span.to())));
            } else {
                merged.add(span);
            }
        }
        return merged;
    }
}
