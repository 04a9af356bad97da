package org.ringsmith.dsl.resolve.scope;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.grammar.wqe.DeviceDecl;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.syntax.Syntax;

/**
 * Moves a finding to where the user can mend it. When inherited text is right by itself and wrong only in a later
 * generation, the fault lies with the declaration that this generation replaced.
 */
final class Blame {
    private Blame() {}

    static Finding place(Finding finding, List<DeviceDecl> chain, List<Binding> underWay) {
        if (chain.isEmpty()) {
            return finding;
        }
        Origin device = Syntax.origin(chain.getLast());
        if (Syntax.contains(device.whole(), finding.span())) {
            return finding;
        }
        String message = "in '" + chain.getLast().getName() + "', " + finding.message();
        Optional<Span> culprit =
                underWay.isEmpty() ? Optional.empty() : culprit(finding, underWay.getLast(), device.whole());
        if (culprit.isEmpty() && finding.span().file().equals(device.name().file())) {
            boolean shared = chain.stream()
                    .noneMatch(older -> Syntax.contains(Syntax.origin(older).whole(), finding.span()));
            return shared
                    ? finding
                    : new Finding(finding.code(), finding.span(), message, finding.help(), finding.related(), List.of())
                            .withRelated(device.name(), "inherited by this device");
        }
        Span span = culprit.or(() -> finding.related().stream()
                        .map(Finding.Related::span)
                        .filter(other -> Syntax.contains(device.whole(), other))
                        .findFirst())
                .orElse(device.name());
        List<Finding.Related> related = Stream.concat(
                        Stream.of(new Finding.Related(finding.span(), "the inherited text that no longer fits")),
                        finding.related().stream().filter(other -> !other.span().equals(span)))
                .toList();
        return new Finding(finding.code(), span, message, finding.help(), related, List.of());
    }

    /** A declaration of this device that the binding uses, by choice on a line that the finding points to. */
    private static Optional<Span> culprit(Finding finding, Binding binding, Span device) {
        Set<Integer> lines = new HashSet<>(List.of(finding.span().line()));
        finding.related().forEach(related -> lines.add(related.span().line()));
        Set<Binding> seen = new HashSet<>();
        return binding.dependencies.stream()
                .sorted(Comparator.comparing(used -> !lines.contains(used.use().line())))
                .flatMap(used -> declaredIn(device, used.target(), seen).stream())
                .findFirst();
    }

    private static Optional<Span> declaredIn(Span device, @Nullable Binding binding, Set<Binding> seen) {
        Deque<Binding> open = new ArrayDeque<>();
        Optional.ofNullable(binding).filter(seen::add).ifPresent(open::add);
        while (!open.isEmpty()) {
            Binding next = open.remove();
            Span name = Syntax.origin(next.latest()).name();
            if (Syntax.contains(device, name)) {
                return Optional.of(name);
            }
            next.dependencies.forEach(
                    used -> Optional.ofNullable(used.target()).filter(seen::add).ifPresent(open::add));
        }
        return Optional.empty();
    }
}
