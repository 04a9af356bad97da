package org.ringsmith.generator.c.queue;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.generator.ir.Address;
import org.ringsmith.generator.ir.Memory;
import org.ringsmith.generator.ir.Op;
import org.ringsmith.generator.ir.Trees;
import org.ringsmith.generator.ir.Val;

/**
 * Finds the offsets in a ring that serve several words, and so are better held as pointers. After a store through a pointer
 * to bytes, a compiler would have to load the ring's address again.
 */
final class Pointers {
    private final Map<Val, List<Memory>> accesses;
    private final Map<Val, Long> uses;

    Pointers(List<Op> ops) {
        Stream<Address> stores = Trees.statements(ops)
                .flatMap(op -> op instanceof Op.Store store ? Stream.of(store.address()) : Stream.empty());
        Stream<Address> loads =
                Trees.parts(ops).flatMap(part -> part instanceof Val.Load(Address at) ? Stream.of(at) : Stream.empty());
        accesses = Stream.concat(stores, loads)
                .collect(
                        Collectors.groupingBy(Address::base, Collectors.mapping(Address::memory, Collectors.toList())));
        uses = Trees.parts(ops)
                .filter(Val.Var.class::isInstance)
                .collect(Collectors.groupingBy(part -> part, Collectors.counting()));
    }

    /** Null unless the offset should become a pointer. */
    @Nullable
    Memory ringOf(Val.Var offset) {
        List<Memory> memories = accesses.getOrDefault(offset, List.of());
        return memories.size() > 1
                        && Set.copyOf(memories).size() == 1
                        && Set.of(Memory.Kind.RING, Memory.Kind.STAGING)
                                .contains(memories.getFirst().kind())
                ? memories.getFirst()
                : null;
    }

    /** Whether nothing else reads the offset. */
    boolean isOnlyBase(Val.Var offset) {
        return uses.getOrDefault(offset, 0L)
                == accesses.getOrDefault(offset, List.of()).size();
    }
}
