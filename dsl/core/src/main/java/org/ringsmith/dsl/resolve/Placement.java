package org.ringsmith.dsl.resolve;

import static org.ringsmith.dsl.syntax.Gap.RULES;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.eclipse.xtext.AbstractRule;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.grammar.wqe.QueueDecl;
import org.ringsmith.dsl.grammar.wqe.RegionDecl;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.resolve.scope.Unit;
import org.ringsmith.dsl.syntax.Gap;
import org.ringsmith.dsl.syntax.Reading;
import org.ringsmith.dsl.syntax.Syntax;

/**
 * The grammar takes more than the language does, so that the resolver can say what is misplaced. This leaves those keywords
 * out of an offer. {@code OffersSweepTest} holds it against the resolver.
 */
final class Placement {
    private static final Set<String> IN_ANY_BLOCK = Set.of("if", "match", "let");

    /** Judges a keyword of one rule, after the tokens of that rule which are written already. */
    private interface Test {
        boolean allows(Placement place, Reading reading, List<String> written);
    }

    private static final Map<AbstractRule, Test> TESTS = Map.ofEntries(
            on(RULES.getQueueDeclRule(), (place, reading, written) -> allowsInQueueHead(reading, written)),
            on(RULES.getRequestsDeclRule(), (place, reading, written) -> allowsAmendment(reading)),
            on(RULES.getResultDeclRule(), (place, reading, written) -> allowsAmendment(reading)),
            on(RULES.getContextDeclRule(), (place, reading, written) -> allowsAmendment(reading)),
            on(RULES.getParameterDeclRule(), (place, reading, written) -> place.allowsInParameter(reading)),
            on(
                    RULES.getModifierRule(),
                    (place, reading, written) -> !place.gap.startsLine() && place.allowsModifier(reading)),
            on(RULES.getSplitDeclRule(), (place, reading, written) -> !isAlternative(reading)),
            on(RULES.getGuardRule(), (place, reading, written) -> place.allowsGuard(reading)),
            on(RULES.getChoiceRule(), (place, reading, written) -> place.allowsGuard(reading)),
            on(RULES.getRingDeclRule(), Placement::allowsInRing),
            on(RULES.getRegionDeclRule(), Placement::allowsInRegion),
            on(RULES.getEntryDeclRule(), Placement::allowsInEntryHead),
            on(RULES.getBlankDeclRule(), (place, reading, written) -> place.gives(reading) || place.hasRecord(reading)),
            on(RULES.getPublishDeclRule(), (place, reading, written) -> place.isFirst(RULES.getPublishDeclRule())),
            on(RULES.getFlushDeclRule(), Placement::allowsFlush),
            on(RULES.getCounterDeclRule(), (place, reading, written) -> !place.gives(reading)),
            on(
                    RULES.getFillerDeclRule(),
                    (place, reading, written) -> !place.gives(reading) && place.isFirst(RULES.getFillerDeclRule())),
            on(
                    RULES.getReleaseDeclRule(),
                    (place, reading, written) -> place.gives(reading) && place.isFirst(RULES.getReleaseDeclRule())),
            on(
                    RULES.getExtensionDeclRule(),
                    (place, reading, written) -> place.gives(reading)
                            && (!written.isEmpty() || place.isFirst(RULES.getExtensionDeclRule()))),
            on(RULES.getCopyStmtRule(), (place, reading, written) -> place.allowsInCopy(reading)),
            // After an arm's one statement, the next arm is far more likely.
            on(RULES.getAlignStmtRule(), (place, reading, written) -> !written.isEmpty()),
            on(RULES.getBoolExprRule(), (place, reading, written) -> place.takesBool()),
            on(RULES.getPrimaryRule(), (place, reading, written) -> place.mayRefuse(reading)));

    private static final Set<AbstractRule> BELOW_ALTERNATIVES = Set.of(
            RULES.getMemberDeclRule(), RULES.getBitMemberRule(), RULES.getPatternDeclRule(), RULES.getGuardRule());

    private final Unit unit;
    private final Gap gap;
    private final @Nullable ValueType expected;
    private final BooleanSupplier hasRequest;

    Placement(Unit unit, Gap gap, @Nullable ValueType expected, BooleanSupplier hasRequest) {
        this.hasRequest = hasRequest;
        this.unit = unit;
        this.gap = gap;
        this.expected = expected;
    }

    private static Map.Entry<AbstractRule, Test> on(AbstractRule rule, Test test) {
        return Map.entry(rule, test);
    }

    boolean allows(Reading reading) {
        String keyword = reading.keyword();
        if (lacksPattern(reading)) {
            return false;
        }
        if (!keyword.matches("\\w+")) {
            return true;
        }
        AbstractRule rule = reading.rules().findFirst().orElseThrow();
        List<String> written = gap.tokensOf(reading, rule);
        if (written.isEmpty() && startsStatement(reading)) {
            return allowsStatement(reading);
        }
        Test test = TESTS.get(rule);
        return test == null || test.allows(this, reading, written);
    }

    private static boolean allowsInQueueHead(Reading reading, List<String> written) {
        return reading.isIn(RULES.getDeviceDeclRule())
                && (!reading.keyword().equals("for") || written.contains("takes") || written.contains("amend"));
    }

    private static boolean allowsAmendment(Reading reading) {
        return !reading.keyword().equals("amend") || reading.isIn(RULES.getDeviceDeclRule());
    }

    private boolean allowsInParameter(Reading reading) {
        return !gap.startsLine() && !reading.isIn(RULES.getMapDeclRule()) && !reading.isIn(RULES.getActionDeclRule());
    }

    private boolean allowsGuard(Reading reading) {
        return !isAlternative(reading) || isTagged(reading);
    }

    /** A pool or a combining ring is a work queue's first. */
    private boolean allowsInRing(Reading reading, List<String> written) {
        return (reading.keyword().equals("ring") && written.isEmpty())
                || (!gives(reading)
                        && others(RULES.getRingDeclRule())
                                .allMatch(ring -> ring.offset() > gap.word().offset()));
    }

    private boolean allowsInRegion(Reading reading, List<String> written) {
        return reading.keyword().equals("alternate")
                ? !gives(reading)
                        && written.subList(0, written.indexOf(":") - 1).contains("register")
                : written.isEmpty() || reading.keyword().equals("register");
    }

    private boolean allowsInEntryHead(Reading reading, List<String> written) {
        return written.isEmpty() ? isFirst(RULES.getEntryDeclRule()) : written.contains(":");
    }

    private boolean allowsFlush(Reading reading, List<String> written) {
        return !gives(reading) && (!written.isEmpty() || isFirst(RULES.getFlushDeclRule()));
    }

    /** A copy that appends to an entry may have a size, and any other has a target. */
    private boolean allowsInCopy(Reading reading) {
        return reading.keyword().equals("size") == (reading.isIn(RULES.getEntryDeclRule()) && !gives(reading));
    }

    private boolean takesBool() {
        return expected instanceof ValueType.Bool
                || (expected instanceof ValueType.Int number && number.range().equals(Range.BIT));
    }

    private boolean startsStatement(Reading reading) {
        return reading.rules()
                .skip(1)
                .findFirst()
                .filter(RULES.getStmtRule()::equals)
                .isPresent();
    }

    private boolean allowsStatement(Reading reading) {
        String keyword = reading.keyword();
        boolean inEntry = reading.isIn(RULES.getEntryDeclRule());
        boolean inFiller = reading.isIn(RULES.getFillerDeclRule());
        boolean inWrite = reading.isIn(RULES.getBlankDeclRule())
                || reading.isIn(RULES.getReleaseDeclRule())
                || reading.rules().skip(1).anyMatch(RULES.getWriteStmtRule()::equals);
        boolean appends = inEntry && !gives(reading);
        return switch (keyword) {
            case "require", "invalid" -> inEntry;
            case "ignore" -> appends;
            case "held" -> inWrite && (appends || inFiller);
            case "ends", "skip" -> inEntry && !appends && !inWrite;
            case "write" -> !inWrite && (appends || !inEntry);
            case "copy" ->
                !inWrite
                        && (inEntry
                                ? appends || hasRequest.getAsBoolean()
                                : reading.isIn(RULES.getPublishDeclRule()) && !gives(reading));
            default -> IN_ANY_BLOCK.contains(keyword) || (appends && !inWrite);
        };
    }

    /** As a value, {@code invalid} is the result of a map's row, or one side of a choice in an entry. */
    private boolean mayRefuse(Reading reading) {
        List<String> row = gap.tokensOf(reading, RULES.getMapRowDeclRule());
        List<String> statement = gap.tokensOf(reading, RULES.getStmtRule());
        return row.isEmpty()
                ? reading.isIn(RULES.getEntryDeclRule())
                        && !statement.isEmpty()
                        && Set.of("?", ":", "??").contains(statement.getLast())
                        && Stream.of("?", "??").anyMatch(statement::contains)
                : row.getLast().equals("->");
    }

    private boolean allowsModifier(Reading reading) {
        boolean isBits = reading.isIn(RULES.getBitFieldDeclRule());
        List<String> field = gap.tokensOf(reading, isBits ? RULES.getBitFieldDeclRule() : RULES.getFieldDeclRule());
        List<String> afterName = field.subList(isBits ? field.indexOf("]") + 2 : 2, field.size());
        if (afterName.contains(reading.keyword())) {
            return false;
        }
        return reading.keyword().equals("since")
                || (isBits
                        ? !(reading.keyword().equals("as") && afterName.contains(":"))
                        : afterName.getFirst().matches("u8|(le|be)(16|32|64)"));
    }

    /** Whether it starts an alternative of a tagged union with the member. */
    private boolean lacksPattern(Reading reading) {
        return !reading.isIn(RULES.getGuardRule())
                && Stream.of(RULES.getAlternativeDeclRule(), RULES.getBitAlternativeRule())
                        .anyMatch(rule -> reading.isIn(rule)
                                && gap.tokensOf(reading, rule).isEmpty())
                && isTagged(reading);
    }

    private static boolean isAlternative(Reading reading) {
        return reading.rules()
                .skip(1)
                .filter(rule -> !BELOW_ALTERNATIVES.contains(rule))
                .findFirst()
                .filter(rule ->
                        rule.equals(RULES.getBitAlternativeRule()) || rule.equals(RULES.getAlternativeDeclRule()))
                .isPresent();
    }

    private boolean isTagged(Reading reading) {
        boolean isInWord = reading.isIn(RULES.getBitAlternativeRule());
        return gap.headOf(reading, isInWord ? RULES.getBitUnionRule() : RULES.getUnionDeclRule())
                .contains("by");
    }

    /** Whether it is in a completion queue. An amendment does not say so itself. */
    private boolean gives(Reading reading) {
        return head(reading).getFirst().equals("amend")
                ? namesakes(reading).anyMatch(queue -> queue.getGives() != null)
                : head(reading).contains("gives");
    }

    private boolean hasRecord(Reading reading) {
        return namesakes(reading)
                .flatMap(queue -> queue.getMembers().stream())
                .anyMatch(member ->
                        member instanceof RegionDecl region && region.getKind().equals("record"));
    }

    /** The queue that it is in, in every generation. */
    private Stream<QueueDecl> namesakes(Reading reading) {
        String name = head(reading).get(head(reading).indexOf("queue") + 1);
        return unit.closure().stream()
                .flatMap(Placement::queues)
                .filter(queue -> queue.getName().equals(name));
    }

    private List<String> head(Reading reading) {
        return gap.headOf(reading, RULES.getQueueDeclRule());
    }

    /** Whether the queue around the word has no other part of this sort. */
    private boolean isFirst(AbstractRule part) {
        return others(part).findAny().isEmpty();
    }

    private Stream<Span> others(AbstractRule part) {
        return queues(unit)
                .filter(queue -> Syntax.contains(Syntax.span(queue), gap.word()))
                .flatMap(queue -> queue.getMembers().stream())
                .filter(part.getType().getClassifier()::isInstance)
                .map(Syntax::span)
                .filter(span -> !Syntax.contains(span, gap.word()));
    }

    private static Stream<QueueDecl> queues(Unit unit) {
        return unit.file().tree().getDevices().stream()
                .flatMap(device -> device.getDeclarations().stream())
                .filter(QueueDecl.class::isInstance)
                .map(QueueDecl.class::cast);
    }
}
