package org.ringsmith.dsl.decode;

import java.math.BigInteger;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Ring;

/**
 * What the bytes are read as.
 *
 * @param queue the completion queue whose entry the layout is, if any
 * @param stride bytes from one entry to the next
 * @param entryOffset where the entry lies in a slot of that size
 */
record Target(Device device, Layout layout, @Nullable CompletionQueue queue, int stride, int entryOffset) {
    static Target of(Device device, DecodeOptions options) throws DecodeException {
        Layout layout = layout(device, options.layout());
        if (layout.byteSize() == 0) {
            throw new DecodeException(layout.name() + " is empty; name another layout");
        }
        if (options.skip() < 0) {
            throw new DecodeException("cannot skip " + options.skip() + " bytes; give 0 or more");
        }
        if (options.stride() != 0 && options.stride() < layout.byteSize()) {
            throw new DecodeException("a stride of %d is less than the %d bytes of %s; give at least that"
                    .formatted(options.stride(), layout.byteSize(), layout.name()));
        }
        CompletionQueue queue = device.queues().completionQueues().stream()
                .filter(candidate -> candidate.entry().name().equals(layout.name()))
                .findFirst()
                .orElse(null);
        BigInteger slotSize =
                queue == null ? null : new Poll(new byte[0]).value(queue.ring().slotSize());
        int usual = slotSize == null ? layout.byteSize() : slotSize.intValue();
        int stride = options.stride() != 0 ? options.stride() : usual;
        return new Target(device, layout, queue, stride, queue == null ? 0 : entryOffset(queue, stride));
    }

    /** Zero if the size of a slot does not decide it. */
    private static int entryOffset(CompletionQueue queue, int stride) {
        Ring ring = queue.ring();
        BigInteger offset = new Poll(new byte[0])
                .value(ExprTree.rewrite(
                        ring.entryOffset(), part -> part.equals(ring.slotSize()) ? Exprs.literal(stride) : part));
        return offset != null && Range.of(0, stride - queue.entry().byteSize()).contains(offset)
                ? offset.intValue()
                : 0;
    }

    private static Layout layout(Device device, @Nullable String name) throws DecodeException {
        if (name != null) {
            return device.layout(name)
                    .or(() -> device.layouts().stream()
                            .filter(layout -> layout.name().equalsIgnoreCase(name))
                            .findFirst())
                    .orElseThrow(() -> nameOneOf(device.name() + " has no layout " + name, device.layouts()));
        }
        List<Layout> entries = device.queues().completionQueues().stream()
                .map(CompletionQueue::entry)
                .distinct()
                .toList();
        if (entries.size() > 1) {
            throw nameOneOf(device.name() + " has several kinds of completion entry", entries);
        }
        if (entries.isEmpty() && device.layouts().size() != 1) {
            throw nameOneOf(device.name() + " has no completion queue", device.layouts());
        }
        return entries.isEmpty() ? device.layouts().getFirst() : entries.getFirst();
    }

    private static DecodeException nameOneOf(String problem, List<Layout> layouts) {
        String names = layouts.stream().map(Layout::name).collect(Collectors.joining(", "));
        return new DecodeException(
                problem + (layouts.isEmpty() ? "; it declares no layouts" : "; name one of these layouts: " + names));
    }

    /** The layout of the second slot that some entries take, as a target of its own. */
    Optional<Target> extension() {
        return Optional.ofNullable(queue)
                .map(CompletionQueue::extension)
                .map(extension -> new Target(device, extension.layout(), null, stride, entryOffset));
    }

    /** Whether so many slots may be one whole ring that the device fills in order. */
    boolean mayBeWholeRing(int slots) {
        return queue != null
                && queue.inPlace() == null
                && Exprs.is(queue.ring().count(), 1)
                && (queue.ring().anyDepth() || Integer.bitCount(slots) == 1);
    }

    int byteSize() {
        return layout.byteSize();
    }

    /** The order of most of the layouts' bits. */
    static ByteOrder byteOrder(List<Layout> layouts) {
        long bigLead = 0;
        for (Field field :
                layouts.stream().flatMap(layout -> layout.fields().stream()).toList()) {
            if (field.wordSize() > 1) {
                bigLead += field.order().equals(ByteOrder.BIG_ENDIAN) ? field.totalBits() : -field.totalBits();
            }
        }
        return bigLead > 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
    }
}
