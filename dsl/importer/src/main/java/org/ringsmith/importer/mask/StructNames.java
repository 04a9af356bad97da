package org.ringsmith.importer.mask;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.ringsmith.importer.source.Identifiers;

/** Compares the names of a header's structs with those of its masks. */
final class StructNames {
    private static final int ENOUGH_FOR_A_MAJORITY = 4;
    private static final Set<String> TYPE_SUFFIXES = Set.of("t", "s", "seg");

    private final Map<String, List<Holder>> holders = new LinkedHashMap<>();
    private final Map<String, List<String>> parts = new HashMap<>();
    private final Map<List<String>, Integer> starts = new HashMap<>();
    private final Map<String, List<String>> ownParts = new HashMap<>();
    private final Map<List<String>, List<String>> byParts;
    private final Map<List<String>, List<String>> byOwnParts;
    private final Map<String, Set<String>> byOwnPart = new HashMap<>();
    private final Map<String, List<Holder>> byMember;

    StructNames(List<Holder> all) {
        all.forEach(holder -> holders.computeIfAbsent(holder.struct(), name -> new ArrayList<>())
                .add(holder));
        for (String struct : holders.keySet()) {
            List<String> own = Identifiers.parts(struct);
            parts.put(
                    struct,
                    own.size() > 1 && TYPE_SUFFIXES.contains(own.getLast()) ? own.subList(0, own.size() - 1) : own);
            for (int length = 1; length < own.size(); length++) {
                starts.merge(own.subList(0, length), 1, Integer::sum);
            }
        }
        for (String struct : holders.keySet()) {
            ownParts.put(struct, withoutVendor(struct));
            ownParts(struct)
                    .forEach(part -> byOwnPart
                            .computeIfAbsent(part, key -> new LinkedHashSet<>())
                            .add(struct));
        }
        byParts = holders.keySet().stream().collect(Collectors.groupingBy(this::parts));
        byOwnParts = holders.keySet().stream().collect(Collectors.groupingBy(this::ownParts));
        byMember = all.stream().collect(Collectors.groupingBy(Holder::member));
    }

    Set<String> structs() {
        return holders.keySet();
    }

    List<Holder> holders(String struct) {
        return holders.getOrDefault(struct, List.of());
    }

    List<String> parts(String struct) {
        return parts.getOrDefault(struct, List.of());
    }

    List<Holder> called(String member) {
        return byMember.getOrDefault(member, List.of());
    }

    private List<String> ownParts(String struct) {
        return ownParts.getOrDefault(struct, List.of());
    }

    /** The vendor's parts are the first and any more that most structs start with. */
    private List<String> withoutVendor(String struct) {
        List<String> all = parts(struct);
        int vendor = all.size() > 1 ? 1 : 0;
        while (vendor + 1 < all.size()
                && holders.size() >= ENOUGH_FOR_A_MAJORITY
                && 4 * starts.getOrDefault(all.subList(0, vendor + 1), 0) > 3 * holders.size()) {
            vendor++;
        }
        return all.subList(vendor, all.size());
    }

    /** The structs whose name is just this prefix, with or without the vendor's. */
    List<String> named(List<String> prefix) {
        return byParts.getOrDefault(prefix, byOwnParts.getOrDefault(prefix, List.of()));
    }

    /** The structs that are named most like the prefix, if any is at all. */
    List<String> likest(List<String> prefix) {
        TreeMap<Integer, List<String>> byLikeness = prefix.stream()
                .flatMap(part -> byOwnPart.getOrDefault(part, Set.of()).stream())
                .distinct()
                .collect(Collectors.groupingBy(struct -> likeness(struct, prefix), TreeMap::new, Collectors.toList()));
        return byLikeness.isEmpty() ? List.of() : byLikeness.lastEntry().getValue();
    }

    /** The structs that the longest start of these parts names. */
    List<String> namedByStart(List<String> name) {
        for (int length = name.size(); length > 0; length--) {
            List<String> named = named(name.subList(0, length));
            if (!named.isEmpty()) {
                return named;
            }
        }
        return List.of();
    }

    /** How many of the struct's own parts the prefix has, less a little for each that it lacks. */
    int likeness(String struct, List<String> prefix) {
        List<String> own = ownParts(struct);
        int shared = (int) own.stream().filter(prefix::contains).count();
        return shared == 0 ? 0 : Math.max(1, 8 * shared - (own.size() - shared));
    }
}
