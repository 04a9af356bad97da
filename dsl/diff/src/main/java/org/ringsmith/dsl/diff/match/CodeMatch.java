package org.ringsmith.dsl.diff.match;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Range;

/** Two versions of an enum, a flag set or an error table's codes. */
public final class CodeMatch {
    public final Enumeration before;
    public final Enumeration after;
    public final Pairing<Enumeration.Member> members;
    private final Map<Long, Long> newCodes = new HashMap<>();
    private final Set<Long> addedCodes = new HashSet<>();

    CodeMatch(Enumeration before, Enumeration after) {
        this.before = before;
        this.after = after;
        int oldPrefix = prefixLength(before);
        int newPrefix = prefixLength(after);
        members = Pairing.byName(before.members(), after.members(), Enumeration.Member::name)
                .thenByUnique(
                        old -> old.name().substring(oldPrefix),
                        now -> now.name().substring(newPrefix))
                .thenByUnique(Enumeration.Member::text, Enumeration.Member::text);
        int shift = commonShift(members.pairs());
        members.thenByUnique(old -> "" + (old.value() << shift), now -> "" + now.value())
                .thenBy(Enumeration.Member::value);
        members.pairs()
                .forEach(pair ->
                        newCodes.putIfAbsent(pair.before().value(), pair.after().value()));
        after.members().forEach(member -> addedCodes.add(member.value()));
        before.members().forEach(member -> addedCodes.remove(member.value()));
    }

    /** How far up all these codes went together, as they do to follow a field that grows downwards; else 0. */
    private static int commonShift(List<Pairing.Pair<Enumeration.Member>> codes) {
        return IntStream.range(0, Long.SIZE)
                .filter(shift -> codes.stream()
                        .allMatch(code ->
                                code.before().value() << shift == code.after().value()))
                .findFirst()
                .orElse(0);
    }

    /** Of the words that all members start with, as C's names do. */
    private static int prefixLength(Enumeration codes) {
        if (codes.members().size() < 2) {
            return 0;
        }
        String prefix = codes.members().getFirst().name();
        for (Enumeration.Member member : codes.members()) {
            while (!prefix.isEmpty() && !(prefix.endsWith("_") && member.name().startsWith(prefix))) {
                prefix = prefix.substring(0, prefix.length() - 1);
            }
        }
        return prefix.length();
    }

    /** The new number for what an old number meant. One that meant nothing, or whose name is gone, stays. */
    long translate(long code) {
        if (before.style() != Enumeration.Style.FLAGS) {
            return newCodes.getOrDefault(code, code);
        }
        long known = 0;
        long translated = 0;
        for (Pairing.Pair<Enumeration.Member> pair : members.pairs()) {
            long flag = pair.before().value();
            if (flag != 0 && (code & flag) == flag) {
                known |= flag;
                translated |= pair.after().value();
            }
        }
        return translated | (code & ~known);
    }

    /** Whether only the new version names this number. */
    public boolean isNew(long code) {
        return addedCodes.contains(code);
    }

    /** Whether a renumbered code has taken this number, which had no name. */
    public boolean isTakenByOldCode(long code) {
        return isNew(code) && newCodes.containsValue(code);
    }

    /** Whether each code that is in both versions sets the same bits of memory in the two slots. */
    public boolean keepsCodes(Slot oldSlot, Slot newSlot) {
        return members.pairs().stream().allMatch(pair -> keeps(pair, oldSlot, newSlot));
    }

    public static boolean keeps(Pairing.Pair<Enumeration.Member> code, Slot oldSlot, Slot newSlot) {
        return WireBits.keeps(
                oldSlot,
                Range.unsignedValue(code.before().value()),
                newSlot,
                Range.unsignedValue(code.after().value()));
    }
}
