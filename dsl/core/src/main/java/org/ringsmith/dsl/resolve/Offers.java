package org.ringsmith.dsl.resolve;

import static org.ringsmith.dsl.syntax.Gap.RULES;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.eclipse.xtext.AbstractRule;
import org.eclipse.xtext.Assignment;
import org.eclipse.xtext.GrammarUtil;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.finding.Code;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.resolve.scope.Edits;
import org.ringsmith.dsl.resolve.scope.Inquiry;
import org.ringsmith.dsl.resolve.scope.Unit;
import org.ringsmith.dsl.symbol.Candidate;
import org.ringsmith.dsl.symbol.Offer;
import org.ringsmith.dsl.syntax.Gap;
import org.ringsmith.dsl.syntax.ParsedFile;
import org.ringsmith.dsl.syntax.Reading;
import org.ringsmith.dsl.syntax.SourceText;

/**
 * Finds what can stand at a place. The grammar gives the keywords. For names it puts an unknown one in place of the word,
 * and resolves the file again, so the answer comes from the look-up that the finished word will meet.
 */
public final class Offers {
    private static final String STAND_IN = "__wanted_here";

    /** The rules whose {@code name} is that of something else. */
    private static final Set<AbstractRule> USES = Set.of(
            RULES.getTypeRefRule(),
            RULES.getRingSettingRule(),
            RULES.getNameExprRule(),
            RULES.getAtomRule(),
            RULES.getPrimaryRule(),
            RULES.getPostfixRule());

    private final ParsedFile library;
    private final Unit unit;
    private final Gap gap;
    private final List<Candidate> candidates = new ArrayList<>();
    private String what = "";
    private @Nullable ValueType type;

    private Offers(ParsedFile library, Unit unit, Gap gap) {
        this.library = library;
        this.unit = unit;
        this.gap = gap;
    }

    public static Optional<Offer> at(ParsedFile library, Unit unit, int offset) {
        SourceText source = unit.file().source();
        if (offset < 0 || offset > source.text().length() || unit.file().isRefused()) {
            return Optional.empty();
        }
        return Gap.at(source, offset).map(gap -> new Offers(library, unit, gap).offer());
    }

    private Offer offer() {
        List<Reading> uses = gap.readings().stream()
                .filter(reading -> reading.wantsName() && !declares(reading))
                .toList();
        if (uses.stream().anyMatch(reading -> reading.isIn(RULES.getCodeNameRule()))) {
            what = "code of a finding";
            Code.all().stream()
                    .filter(Code::isAllowable)
                    .forEach(code -> candidates.add(new Candidate(code.id(), Origin.NONE)));
        } else {
            // A type is a name or a range, and the two are looked up in different tables.
            ask(uses.stream().filter(reading -> !isLowerBound(reading)).toList());
            askForBound(uses.stream()
                    .filter(reading -> isLowerBound(reading) && !reading.isIn(RULES.getFieldDeclRule()))
                    .toList());
        }
        Placement placement = new Placement(unit, gap, type, this::hasRequest);
        List<Reading> fitting =
                gap.readings().stream().filter(placement::allows).toList();
        return new Offer(
                gap.word(),
                what,
                type,
                candidates.stream().distinct().toList(),
                fitting.stream()
                        .map(Reading::keyword)
                        .filter(keyword -> keyword.matches("\\w+"))
                        .distinct()
                        .toList(),
                fitting.stream()
                        .flatMap(reading -> reading.rules()
                                .takeWhile(rule -> gap.tokensOf(reading, rule).isEmpty()))
                        .map(AbstractRule::getName)
                        .collect(Collectors.toUnmodifiableSet()),
                gap.readings().stream()
                        .anyMatch(reading -> reading.wantsName()
                                && declares(reading)
                                && reading.ending().isEmpty()));
    }

    /** Whether a statement of a completion that starts here comes after an {@code ends}. */
    private boolean hasRequest() {
        List<Reading> requires = gap.readings().stream()
                .filter(reading -> reading.keyword().equals("require"))
                .toList();
        String text = new StringBuilder(gap.filled("require", requires))
                .insert(gap.word().offset() + "require".length(), " " + STAND_IN + " ||")
                .toString();
        ParsedFile asked = ParsedFile.parse(unit.file().source().file(), text);
        Inquiry inquiry = Resolution.answer(library, unit.with(asked).closure(), STAND_IN);
        return !inquiry.isAnswered()
                || inquiry.candidates().stream().anyMatch(each -> each.name().equals("request"));
    }

    /** Few types are ranges that start with a name. So such a name is offered once it is begun, or its range is there. */
    private void askForBound(List<Reading> readings) {
        String begun = unit.file().source().text(gap.word());
        boolean isRange = gap.isBefore("..")
                || gap.isBefore(".")
                || readings.stream()
                        .anyMatch(reading ->
                                !gap.tokensOf(reading, RULES.getTypeRefRule()).isEmpty());
        if (isRange || !begun.isEmpty()) {
            int types = candidates.size();
            ask(readings);
            candidates
                    .subList(types, candidates.size())
                    .removeIf(each -> !isRange && !each.name().regionMatches(true, 0, begun, 0, begun.length()));
        }
    }

    private static boolean isLowerBound(Reading reading) {
        return reading.assignments().anyMatch(each -> each.getFeature().equals("min"));
    }

    private boolean declares(Reading reading) {
        Assignment assignment = reading.assignments().findFirst().orElseThrow();
        AbstractRule rule = GrammarUtil.containingRule(assignment);
        return reading.assignments().anyMatch(each -> each.getFeature().equals("packageName"))
                || (assignment.getFeature().startsWith("name")
                        && !USES.contains(rule)
                        && gap.tokensOf(reading, rule).indexOf("amend") != 0);
    }

    private void ask(List<Reading> readings) {
        if (readings.isEmpty()) {
            return;
        }
        SourceText source = unit.file().source();
        ParsedFile asked = ParsedFile.parse(source.file(), gap.filled(STAND_IN, readings));
        Inquiry inquiry = Resolution.answer(library, unit.with(asked).closure(), STAND_IN);
        int added = asked.source().text().length() - source.text().length();
        boolean takesCalls = readings.stream().anyMatch(reading -> reading.isIn(RULES.getPostfixRule()));
        what = what.isEmpty() ? inquiry.what() : what;
        type = type == null ? inquiry.type() : type;
        for (Candidate each : inquiry.candidates()) {
            Origin origin = each.origin();
            if (takesCalls || !each.isFunction()) {
                candidates.add(new Candidate(
                        each.name(),
                        new Origin(inOriginal(origin.name(), added), inOriginal(origin.whole(), added), origin.doc()),
                        each.isFunction()));
            }
        }
    }

    private Span inOriginal(Span span, int added) {
        SourceText source = unit.file().source();
        if (!span.file().equals(source.file())) {
            return span;
        }
        int word = gap.word().offset();
        int start = span.offset() <= word ? span.offset() : Math.max(word, span.offset() - added);
        int end = Edits.end(span) <= word ? Edits.end(span) : Math.max(start, Edits.end(span) - added);
        return source.span(start, end - start);
    }
}
