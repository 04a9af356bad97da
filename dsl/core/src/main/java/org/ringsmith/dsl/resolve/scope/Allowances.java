package org.ringsmith.dsl.resolve.scope;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.eclipse.emf.ecore.EObject;
import org.ringsmith.dsl.finding.Code;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.Fix;
import org.ringsmith.dsl.grammar.wqe.Allow;
import org.ringsmith.dsl.grammar.wqe.BlockStmt;
import org.ringsmith.dsl.grammar.wqe.IfStmt;
import org.ringsmith.dsl.grammar.wqe.WqeFile;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.syntax.ParsedFile;
import org.ringsmith.dsl.syntax.Syntax;

/** The {@code allow} lines of some files. Each covers the declaration or block whose braces it stands in. */
final class Allowances {
    private record Extent(Span span, Allow allow) {}

    private final Map<String, List<Extent>> byFileAndCode = new HashMap<>();
    private final Set<Allow> unused = new LinkedHashSet<>();

    Allowances(List<ParsedFile> files, Consumer<Finding> report) {
        for (ParsedFile file : files) {
            for (Allow allow : file.allows()) {
                fault(allow).ifPresent(report);
                if (Code.byId(allow.getCode()).filter(Code::isAllowable).isPresent()) {
                    Span span = allow.eContainer() instanceof WqeFile
                            ? file.source().span(0, file.source().text().length())
                            : Syntax.span(holder(allow));
                    byFileAndCode
                            .computeIfAbsent(span.file() + ":" + allow.getCode(), key -> new ArrayList<>())
                            .add(new Extent(span, allow));
                    unused.add(allow);
                }
            }
        }
    }

    /** Whether the finding is allowed. The innermost allowance counts as used. */
    boolean allow(Finding finding) {
        Optional<Extent> innermost =
                byFileAndCode
                        .getOrDefault(
                                finding.span().file() + ":" + finding.code().id(), List.of())
                        .stream()
                        .filter(extent -> Syntax.contains(extent.span(), finding.span()))
                        .min(Comparator.comparingInt(extent -> extent.span().length()));
        innermost.ifPresent(extent -> unused.remove(extent.allow()));
        return innermost.isPresent();
    }

    List<Finding> unused() {
        return unused.stream()
                .map(allow -> Finding.of(
                                CoreCode.UNUSED_ALLOW,
                                Syntax.span(allow, "code"),
                                "nothing here gives '" + allow.getCode() + "'")
                        .withFix(new Fix("Remove the 'allow'", List.of(Edits.remove(allow)))))
                .toList();
    }

    /** A block belongs to the statement or member that it is the body of, but for one branch of an {@code if}. */
    private static EObject holder(Allow allow) {
        EObject braces = allow.eContainer();
        return braces instanceof BlockStmt && !(braces.eContainer() instanceof IfStmt) ? braces.eContainer() : braces;
    }

    private static Optional<Finding> fault(Allow allow) {
        Span span = Syntax.span(allow, "code");
        Code code = Code.byId(allow.getCode()).orElse(null);
        if (code == null) {
            Finding unknown = NameFindings.unknown(
                    allow.getCode(),
                    span,
                    "code",
                    Code.all().stream().map(Code::id).toList());
            return Optional.of(new Finding(
                    CoreCode.BAD_ALLOW, span, unknown.message(), unknown.help(), List.of(), unknown.fixes()));
        }
        if (!code.isAllowable()) {
            return Optional.of(Finding.of(CoreCode.BAD_ALLOW, span, "'" + code.id() + "' cannot be allowed")
                    .withHelp(
                            code == CoreCode.OVERLAP
                                    ? "put fields that share bits on purpose in a 'union'"
                                    : "see 'ringsmith explain " + code.id() + "'"));
        }
        if (allow.getReason().isBlank()) {
            return Optional.of(Finding.of(CoreCode.BAD_ALLOW, Syntax.span(allow, "reason"), "the reason is empty"));
        }
        return Optional.empty();
    }
}
