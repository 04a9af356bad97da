package org.ringsmith.dsl.diff.rules;

import java.util.Optional;
import org.ringsmith.dsl.diff.match.DeviceMatch;
import org.ringsmith.dsl.diff.match.Pairing;
import org.ringsmith.dsl.diff.report.ChangeKind;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.ErrorTable;
import org.ringsmith.dsl.model.FieldText;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.Origin;

/** Error codes that map to another status, whether by their own rows or by {@code else}. */
final class StatusChanges implements Rule {
    @Override
    public void find(DeviceMatch match, Changes changes) {
        for (ErrorTable old : match.before.errors()) {
            match.after.errors().stream()
                    .filter(now -> match.enums.joins(old.name(), now.name()))
                    .forEach(now -> new Comparison(match, old, now, changes).run());
        }
    }

    private record Comparison(DeviceMatch match, ErrorTable old, ErrorTable now, Changes changes) {
        void run() {
            MapChanges.compareResultTypes(match, old.name(), old.status(), now.status(), changes);
            for (Pairing.Pair<Enumeration.Member> code :
                    match.codes(old.codes(), now.codes()).members.pairs()) {
                compare(
                        code.before().name(),
                        old.status().lookup(code.before().value()),
                        now.status().lookup(code.after().value()),
                        code.after().origin());
            }
            compare("else", otherwise(old), otherwise(now), now.codes().origin());
        }

        private static Optional<Mapping.Value> otherwise(ErrorTable table) {
            return table.status().rows().stream()
                    .filter(row -> row.patterns().getFirst().isWildcard())
                    .findFirst()
                    .map(Mapping.Row::result);
        }

        private void compare(String code, Optional<Mapping.Value> was, Optional<Mapping.Value> is, Origin origin) {
            if (!match.isSameResult(old.status(), was, now.status(), is)) {
                String message = "had " + status(was) + ", has " + status(is);
                changes.add(ChangeKind.STATUS_CHANGED, old.name() + "." + code, was.isEmpty(), true, origin, message);
            }
        }

        private static String status(Optional<Mapping.Value> status) {
            return status.map(value -> "status " + FieldText.value(value)).orElse("no status");
        }
    }
}
