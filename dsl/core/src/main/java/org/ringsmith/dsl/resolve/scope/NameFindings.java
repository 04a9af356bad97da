package org.ringsmith.dsl.resolve.scope;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.Fix;
import org.ringsmith.dsl.finding.Spelling;
import org.ringsmith.dsl.grammar.wqe.ConstDecl;
import org.ringsmith.dsl.grammar.wqe.Declaration;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Span;

/** The findings about names that every kind of declaration shares. */
public final class NameFindings {
    static final int MAX_COMPARED = 2000;

    private NameFindings() {}

    public static Finding duplicate(String name, Origin second, Origin first) {
        return Finding.of(CoreCode.DUPLICATE_NAME, second.name(), "'" + name + "' is declared twice")
                .withRelated(first.name(), "the first '" + name + "'");
    }

    public static Finding cycle(Span use, String start, List<String> steps) {
        return Finding.of(
                CoreCode.CYCLE,
                use,
                "'" + start + "' depends on itself: " + start + " -> " + String.join(" -> ", steps));
    }

    public static Finding unknown(String name, Span use, String what, Collection<String> candidates) {
        Finding finding = Finding.of(CoreCode.UNRESOLVED_NAME, use, "there is no " + what + " called '" + name + "'");
        return nearest(name, candidates)
                .map(near -> finding.withHelp("did you mean '" + near + "'?")
                        .withFix(Fix.replace("Change to '" + near + "'", use, near)))
                .orElse(finding);
    }

    static Optional<String> nearest(String name, Collection<String> candidates) {
        return Spelling.nearest(name, candidates.stream().limit(MAX_COMPARED).toList());
    }

    /** As in {@code no layout called}. */
    static String noun(Class<? extends Declaration> kind) {
        if (ConstDecl.class.isAssignableFrom(kind)) {
            return "constant";
        }
        String noun = kind.getSimpleName().replaceFirst("Decl(Impl)?$", "").toLowerCase(Locale.ROOT);
        return switch (noun) {
            case "errors" -> "error table";
            case "requests" -> "set of requests";
            default -> noun;
        };
    }

    static String withArticle(String noun) {
        return ("aeiou".indexOf(noun.charAt(0)) >= 0 ? "an " : "a ") + noun;
    }
}
