package org.ringsmith.dsl.diff.rules;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.ringsmith.dsl.diff.match.CodeMatch;
import org.ringsmith.dsl.diff.match.DeviceMatch;
import org.ringsmith.dsl.diff.match.LayoutMatch;
import org.ringsmith.dsl.diff.match.Pairing;
import org.ringsmith.dsl.diff.match.Slot;
import org.ringsmith.dsl.diff.report.Change;
import org.ringsmith.dsl.diff.report.ChangeKind;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.FieldText;
import org.ringsmith.dsl.model.Origin;

/** Enums, flag sets and error tables, and their codes: added, removed, renamed, renumbered and reused. */
final class CodeChanges implements Rule {
    @Override
    public void find(DeviceMatch match, Changes changes) {
        changes.addRenamed(ChangeKind.ENUM_RENAMED, "", match.enums, Enumeration::origin);
        changes.addNew(ChangeKind.ENUM_ADDED, "", match.enums, Enumeration::origin);
        changes.addRemoved(ChangeKind.ENUM_REMOVED, "", match.enums);
        Map<String, List<Pairing.Pair<Slot>>> holders = new HashMap<>();
        for (LayoutMatch layout : match.layoutMatches()) {
            for (Pairing.Pair<Slot> pair : layout.slots.pairs()) {
                Enumeration type = pair.before().type();
                if (type != null && match.isSameEnum(type, pair.after().type())) {
                    holders.computeIfAbsent(type.name(), name -> new ArrayList<>())
                            .add(pair);
                }
            }
        }
        for (Pairing.Pair<Enumeration> pair : match.enums.pairs()) {
            List<Pairing.Pair<Slot>> fields = holders.getOrDefault(pair.before().name(), List.of());
            new Comparison(match, match.codes(pair.before(), pair.after()), fields, changes).run();
        }
    }

    /** {@code holders} are the fields of this type. */
    private record Comparison(DeviceMatch match, CodeMatch codes, List<Pairing.Pair<Slot>> holders, Changes changes) {
        void run() {
            Enumeration old = codes.before;
            Enumeration now = codes.after;
            if (old.style() != now.style()) {
                boolean kept = old.style() == Enumeration.Style.ENUM;
                boolean keepsSource = kept && now.style() == Enumeration.Style.ERRORS;
                String message = "was " + style(old) + ", is " + style(now);
                changes.add(ChangeKind.ENUM_STYLE_CHANGED, old.name(), kept, keepsSource, now.origin(), message);
            } else if (!JavaTypes.codeOf(old).equals(JavaTypes.codeOf(now))) {
                String message = "has codes of Java type " + JavaTypes.codeOf(now) + ", not " + JavaTypes.codeOf(old);
                changes.add(ChangeKind.SIGNATURE_CHANGED, old.name(), true, false, now.origin(), message);
            }
            changes.addRenamed(ChangeKind.CODE_RENAMED, old.name() + ".", codes.members, Enumeration.Member::origin);
            codes.members.pairs().forEach(this::compare);
            codes.members.removed().forEach(this::removed);
            codes.members.added().forEach(this::added);
        }

        private void compare(Pairing.Pair<Enumeration.Member> code) {
            Enumeration.Member old = code.before();
            Enumeration.Member now = code.after();
            if (old.value() != now.value()) {
                boolean kept = keepsBits(code);
                String message = "was " + FieldText.number(old.value()) + ", is " + FieldText.number(now.value())
                        + (kept ? ", on the same wire bits in every field that holds it" : "");
                changes.add(ChangeKind.CODE_RENUMBERED, path(old), kept, true, now.origin(), message);
            }
            if (!old.text().equals(now.text()) && codes.before.style() == codes.after.style()) {
                String message = "said \"" + old.text() + "\", says \"" + now.text() + '"';
                changes.add(ChangeKind.TEXT_CHANGED, path(old), true, true, now.origin(), message);
            }
        }

        private boolean keepsBits(Pairing.Pair<Enumeration.Member> code) {
            return !holders.isEmpty()
                    && holders.stream().allMatch(field -> CodeMatch.keeps(code, field.before(), field.after()));
        }

        private void removed(Enumeration.Member old) {
            boolean alias = isStillSaid(old.value());
            String message = "is gone; it was " + FieldText.number(old.value())
                    + (alias ? ", which other names still stand for" : "");
            changes.add(ChangeKind.CODE_REMOVED, path(old), alias, false, Origin.NONE, message);
        }

        private boolean isStillSaid(long value) {
            LongStream kept = codes.members.pairs().stream()
                    .mapToLong(code -> code.before().value());
            return codes.before.style() == Enumeration.Style.FLAGS
                    ? kept.filter(flag -> (flag & value) == flag).reduce(0, (a, b) -> a | b) == value
                    : kept.anyMatch(code -> code == value);
        }

        private void added(Enumeration.Member now) {
            String number = FieldText.number(now.value());
            List<String> former = codes.before.members().stream()
                    .filter(old -> old.value() == now.value() && hasLostItsBitsTo(old, now))
                    .map(Enumeration.Member::name)
                    .toList();
            if (former.isEmpty()) {
                changes.add(
                        ChangeKind.CODE_ADDED, path(now), true, true, now.origin(), "is new: " + number + status(now));
            } else {
                String message = "is new, and reuses " + number + ", which was " + Change.listed(former);
                changes.add(ChangeKind.CODE_REUSED, path(now), false, true, now.origin(), message);
            }
        }

        /** Not so where the new name is an alias, or the old code kept its bits in a field that moved. */
        private boolean hasLostItsBitsTo(Enumeration.Member old, Enumeration.Member now) {
            return codes.members
                    .ofOld(old.name())
                    .map(code -> code.after().value() != now.value() && !keepsBits(code))
                    .orElse(true);
        }

        private String status(Enumeration.Member now) {
            return match.after.errors().stream()
                    .filter(table -> table.name().equals(codes.after.name()))
                    .flatMap(table -> table.status().lookup(now.value()).stream())
                    .map(status -> ", with status " + FieldText.value(status))
                    .findFirst()
                    .orElse("");
        }

        private String path(Enumeration.Member member) {
            return codes.before.name() + "." + member.name();
        }

        private static String style(Enumeration codes) {
            return switch (codes.style()) {
                case ENUM -> "an enum";
                case FLAGS -> "a flag set";
                case ERRORS -> "an error table";
            };
        }
    }
}
