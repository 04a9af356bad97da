package org.ringsmith.dsl.resolve;

import static org.ringsmith.dsl.syntax.Gap.RULES;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.xtext.AbstractRule;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.grammar.wqe.QueueDecl;
import org.ringsmith.dsl.grammar.wqe.RegionDecl;
import org.ringsmith.dsl.model.Range;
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

    private final Unit unit;
    private final Gap gap;
    private final @Nullable ValueType expected;

    Placement(Unit unit, Gap gap, @Nullable ValueType expected) {
        this.unit = unit;
        this.gap = gap;
        this.expected = expected;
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
        return switch (rule.getName()) {
            case "QueueDecl" -> reading.isIn(RULES.getDeviceDeclRule());
            case "RequestsDecl", "ResultDecl", "ContextDecl" ->
                !keyword.equals("amend") || reading.isIn(RULES.getDeviceDeclRule());
            case "ParameterDecl" ->
                !gap.startsLine() && !reading.isIn(RULES.getMapDeclRule()) && !reading.isIn(RULES.getActionDeclRule());
            case "Modifier" -> !gap.startsLine() && allowsModifier(reading);
            case "SplitDecl" -> !isAlternative(reading);
            case "Guard", "Choice" -> !isAlternative(reading) || isTagged(reading);
            case "RegionDecl" -> written.isEmpty() || keyword.equals("register");
            case "EntryDecl" -> written.isEmpty() ? isFirst(rule) : written.contains(":");
            case "BlankDecl" -> gives(reading) || hasRecord(reading);
            case "PublishDecl" -> isFirst(rule);
            case "FlushDecl" -> !gives(reading) && (!written.isEmpty() || isFirst(rule));
            case "CopyStmt" -> reading.isIn(RULES.getPublishDeclRule());
            case "BoolExpr" ->
                expected instanceof ValueType.Bool
                        || (expected instanceof ValueType.Int number
                                && number.range().equals(Range.BIT));
            case "Primary" -> mayRefuse(reading);
            default -> true;
        };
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
        boolean inWrite = reading.isIn(RULES.getBlankDeclRule())
                || reading.rules().skip(1).anyMatch(RULES.getWriteStmtRule()::equals);
        boolean appends = inEntry && !gives(reading);
        return switch (keyword) {
            case "require", "invalid" -> inEntry;
            case "ignore" -> appends;
            case "ends" -> inEntry && !appends && !inWrite;
            case "write" -> !inWrite && (appends || !inEntry);
            case "copy" -> !inWrite && (appends || (reading.isIn(RULES.getPublishDeclRule()) && !gives(reading)));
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
                .filter(rule -> !Set.of("MemberDecl", "BitMember", "PatternDecl", "Guard")
                        .contains(rule.getName()))
                .findFirst()
                .filter(rule -> rule.getName().endsWith("Alternative") || rule.equals(RULES.getAlternativeDeclRule()))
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
        return queues(unit)
                .filter(queue -> Syntax.contains(Syntax.span(queue), gap.word()))
                .flatMap(queue -> queue.getMembers().stream())
                .filter(member -> member.eClass().getName().equals(part.getName()))
                .allMatch(member -> Syntax.contains(Syntax.span(member), gap.word()));
    }

    private static Stream<QueueDecl> queues(Unit unit) {
        return unit.file().tree().getDevices().stream()
                .flatMap(device -> device.getDeclarations().stream())
                .filter(QueueDecl.class::isInstance)
                .map(QueueDecl.class::cast);
    }
}
