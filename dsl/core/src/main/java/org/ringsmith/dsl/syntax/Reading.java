package org.ringsmith.dsl.syntax;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.AbstractElement;
import org.eclipse.xtext.AbstractRule;
import org.eclipse.xtext.Alternatives;
import org.eclipse.xtext.Assignment;
import org.eclipse.xtext.GrammarUtil;
import org.eclipse.xtext.Group;
import org.eclipse.xtext.Keyword;
import org.eclipse.xtext.RuleCall;
import org.eclipse.xtext.TerminalRule;
import org.jspecify.annotations.Nullable;

/**
 * One way to read the tokens so far: the token that it wants next, and then all that the grammar still has to see.
 * The generated parser settles on one reading and cannot say what else would fit, so this walks the grammar's own model.
 */
public final class Reading {
    private enum Step {
        /** The element, as often as its cardinality says. */
        WHOLE,
        ONCE,
        /** The element any number of times more. */
        AGAIN,
        /** The end of a rule or an assignment that has been entered. */
        LEAVE
    }

    private final Step step;
    private final EObject part;
    /** The number of tokens that had been read when this step was planned. */
    private final int start;

    private final @Nullable Reading rest;

    private Reading(Step step, EObject part, int start, @Nullable Reading rest) {
        this.step = step;
        this.part = part;
        this.start = start;
        this.rest = rest;
    }

    static List<Reading> ofFile() {
        return settle(List.of(enter(Grammar.ACCESS.getWqeFileRule(), 0, null)), 0);
    }

    /** The readings that survive a token, which is the last of {@code count}. */
    static List<Reading> after(List<Reading> readings, String token, int count) {
        return settle(
                readings.stream()
                        .filter(reading -> reading.takes(token))
                        .map(reading -> Objects.requireNonNull(reading.rest))
                        .toList(),
                count);
    }

    /** The keyword or sign that it wants; empty if it wants a name, a number or a string. */
    public String keyword() {
        return part instanceof Keyword keyword ? keyword.getValue() : "";
    }

    public boolean wantsName() {
        return part instanceof RuleCall call && isName(call.getRule());
    }

    /** The rules that it is in, the innermost first. */
    public Stream<AbstractRule> rules() {
        return entered(AbstractRule.class).map(each -> (AbstractRule) each.part);
    }

    public boolean isIn(AbstractRule rule) {
        return startsOf(rule).findAny().isPresent();
    }

    public boolean isIn(Assignment assignment) {
        return entered(Assignment.class).anyMatch(each -> each.part.equals(assignment));
    }

    /** The assignments that it is in, the innermost first. */
    public Stream<Assignment> assignments() {
        return entered(Assignment.class).map(each -> (Assignment) each.part);
    }

    /** The number of tokens before each use of the rule that it is in, the innermost first. */
    IntStream startsOf(AbstractRule rule) {
        return entered(AbstractRule.class)
                .filter(each -> each.part.equals(rule))
                .mapToInt(each -> each.start);
    }

    /** The fewest tokens that finish the innermost declaration, row or statement after the one that it wants. */
    public List<String> ending() {
        List<String> tokens = new ArrayList<>();
        for (Reading at = rest; at != null && !at.leavesItem(); at = at.rest) {
            if (at.step == Step.WHOLE) {
                tokens.addAll(Objects.requireNonNull(shortest((AbstractElement) at.part, new HashSet<>())));
            }
        }
        return tokens;
    }

    private boolean leavesItem() {
        return part instanceof Assignment assignment
                && step == Step.LEAVE
                && Grammar.ITEMS.contains(assignment.getTerminal());
    }

    private Stream<Reading> entered(Class<?> kind) {
        return Stream.iterate(this, Objects::nonNull, each -> each.rest)
                .filter(each -> each.step == Step.LEAVE && kind.isInstance(each.part));
    }

    private boolean takes(String token) {
        if (!(part instanceof RuleCall call)) {
            return keyword().equals(token);
        }
        char first = token.charAt(0);
        if (isName(call.getRule())) {
            return (Character.isLetter(first) || first == '_')
                    && (call.getRule().equals(Grammar.ACCESS.getNameRule()) || !Grammar.NO_VALUE_NAMES.contains(token));
        }
        return call.getRule().equals(Grammar.ACCESS.getNUMBERRule()) ? Character.isDigit(first) : first == '"';
    }

    private static boolean isName(AbstractRule rule) {
        return rule.equals(Grammar.ACCESS.getNameRule()) || rule.equals(Grammar.ACCESS.getValueNameRule());
    }

    private static boolean isToken(EObject part) {
        return part instanceof Keyword
                || (part instanceof RuleCall call
                        && (call.getRule() instanceof TerminalRule || isName(call.getRule())));
    }

    private static Reading enter(AbstractRule rule, int count, @Nullable Reading rest) {
        return new Reading(Step.WHOLE, rule.getAlternatives(), count, new Reading(Step.LEAVE, rule, count, rest));
    }

    /** Takes every step that needs no token. Readings that meet again share their rest, and so become one. */
    private static List<Reading> settle(List<Reading> readings, int count) {
        List<Reading> waiting = new ArrayList<>();
        Set<Reading> seen = new HashSet<>();
        Deque<Reading> work = new ArrayDeque<>(readings);
        while (!work.isEmpty()) {
            Reading next = work.pop();
            if (!seen.add(next)) {
                continue;
            }
            if (next.step == Step.ONCE && isToken(next.part)) {
                waiting.add(next);
            } else {
                next.successors(count).reversed().forEach(work::push);
            }
        }
        return waiting;
    }

    private List<Reading> successors(int count) {
        if (rest == null) {
            return List.of();
        }
        return switch (step) {
            case LEAVE -> List.of(rest);
            case AGAIN -> List.of(new Reading(Step.ONCE, part, count, this), rest);
            case WHOLE -> {
                AbstractElement element = (AbstractElement) part;
                Reading then =
                        GrammarUtil.isMultipleCardinality(element) ? new Reading(Step.AGAIN, part, count, rest) : rest;
                Reading once = new Reading(Step.ONCE, part, count, then);
                yield GrammarUtil.isOptionalCardinality(element) ? List.of(once, rest) : List.of(once);
            }
            case ONCE -> inside(count, rest);
        };
    }

    private List<Reading> inside(int count, Reading then) {
        return switch (part) {
            case RuleCall call -> List.of(enter(call.getRule(), count, then));
            case Assignment assignment ->
                List.of(new Reading(
                        Step.WHOLE, assignment.getTerminal(), count, new Reading(Step.LEAVE, part, count, then)));
            case Alternatives choice ->
                choice.getElements().stream()
                        .map(each -> new Reading(Step.WHOLE, each, count, then))
                        .toList();
            case Group group -> {
                Reading first = then;
                for (AbstractElement each : group.getElements().reversed()) {
                    first = new Reading(Step.WHOLE, each, count, first);
                }
                yield List.of(first);
            }
            default -> List.of(then);
        };
    }

    /** Null if the element cannot end without one of the rules that are open. */
    private static @Nullable List<String> shortest(AbstractElement element, Set<AbstractRule> open) {
        if (GrammarUtil.isOptionalCardinality(element)) {
            return List.of();
        }
        return switch (element) {
            case Keyword keyword -> List.of(keyword.getValue());
            case RuleCall call
            when isToken(call) ->
                List.of(
                        isName(call.getRule())
                                ? "x"
                                : call.getRule().equals(Grammar.ACCESS.getNUMBERRule()) ? "0" : "\"\"");
            case RuleCall call -> {
                if (!open.add(call.getRule())) {
                    yield null;
                }
                List<String> tokens = shortest(call.getRule().getAlternatives(), open);
                open.remove(call.getRule());
                yield tokens;
            }
            case Assignment assignment -> shortest(assignment.getTerminal(), open);
            case Alternatives choice ->
                choice.getElements().stream()
                        .map(each -> shortest(each, open))
                        .filter(Objects::nonNull)
                        .min(Comparator.comparingInt(List::size))
                        .orElse(null);
            case Group group -> {
                List<String> all = new ArrayList<>();
                for (AbstractElement each : group.getElements()) {
                    List<String> tokens = shortest(each, open);
                    if (tokens == null) {
                        yield null;
                    }
                    all.addAll(tokens);
                }
                yield all;
            }
            default -> List.of();
        };
    }
}
