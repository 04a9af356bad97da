package org.ringsmith.dsl.model.queue;

import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.queue.Expr.Operator;

/** Prints lowered expressions much as a description spells them, for messages and comments. */
public final class ExprText {
    private ExprText() {}

    public static String of(Expr expr) {
        return switch (expr) {
            case Expr.Literal literal -> literal.symbol().isEmpty() ? number(literal.value()) : literal.symbol();
            case Expr.Input input -> (input.source() == Expr.Source.ENDED_OPERAND ? "request." : "") + input.name();
            case Expr.Read read -> read.field().path();
            case Expr.ReadExtension read -> read.field().path();
            case Expr.Load load ->
                "read(" + load.region().name() + "." + load.field().path() + ")";
            case Expr.CounterValue value -> value.counter() + (value.published() ? ".published" : ".index");
            case Expr.ItemIndex index -> index.name();
            case Expr.FirstEnded first -> "first_ended";
            case Expr.Count count -> of(count.items()) + ".count";
            case Expr.Element element -> member(of(element.items()) + "[" + element.index() + "]", element.member());
            case Expr.Item item -> member(item.variable(), item.member());
            case Expr.RingValue value ->
                value.ring() + "." + value.property().name().toLowerCase(Locale.ROOT);
            case Expr.Phase phase -> phase.firstLap() ? "phase(1)" : "phase(0)";
            case Expr.Alone alone -> "alone";
            case Expr.Follows follows -> "follows(" + follows.kind() + ")";
            case Expr.Serves serves -> serves.queue() + ".serves(" + of(serves.key()) + ")";
            case Expr.Calls calls -> calls.action() + ".calls";
            case Expr.Not not -> "!" + operand(not.operand());
            case Expr.Binary binary -> binary(binary);
            case Expr.OneOf oneOf -> operand(oneOf.subject()) + " is " + join(oneOf.values(), " | ");
            case Expr.Conditional choice ->
                operand(choice.condition()) + " ? " + operand(choice.then()) + " : " + operand(choice.otherwise());
            case Expr.Slice slice -> operand(slice.operand()) + "[" + slice.high() + ":" + slice.low() + "]";
            case Expr.Checked checked -> "checked(" + of(checked.operand()) + ")";
            case Expr.Lookup lookup -> lookup.mapping().name() + "(" + join(lookup.arguments(), ", ") + ")";
        };
    }

    public static String of(Items items) {
        return switch (items) {
            case Items.Operand operand -> operand.path();
            case Items.Where where -> "(" + of(where.source()) + " where " + of(where.condition()) + ")";
            case Items.Take take -> of(take.source()) + ".take(" + take.count() + ")";
            case Items.Skip skip -> of(skip.source()) + ".skip(" + skip.count() + ")";
        };
    }

    /** The operator that a description spells so. A shift is none: it is a product or a quotient. */
    public static Optional<Expr.Operator> operator(String spelling) {
        return Stream.of(Expr.Operator.values())
                .filter(each -> symbol(each).equals(spelling))
                .findFirst();
    }

    /** The operator's sign, which is Java's too, or the name of its function. */
    public static String symbol(Operator operator) {
        return switch (operator) {
            case ADD -> "+";
            case SUBTRACT -> "-";
            case MULTIPLY -> "*";
            case DIVIDE -> "/";
            case REMAINDER -> "%";
            case UNITS -> "units";
            case MIN -> "min";
            case MAX -> "max";
            case POWER_OF_TWO -> "power_of_two";
            case BIT_AND -> "&";
            case BIT_OR -> "|";
            case BIT_XOR -> "^";
            case AND -> "&&";
            case OR -> "||";
            case EQUAL -> "==";
            case NOT_EQUAL -> "!=";
            case LESS -> "<";
            case LESS_EQUAL -> "<=";
            case GREATER -> ">";
            case GREATER_EQUAL -> ">=";
        };
    }

    private static String binary(Expr.Binary binary) {
        String symbol = symbol(binary.operator());
        if (binary.operator() == Operator.POWER_OF_TWO && Exprs.is(binary.right(), 1)) {
            return symbol + "(" + of(binary.left()) + ")";
        }
        return isCall(binary)
                ? symbol + "(" + of(binary.left()) + ", " + of(binary.right()) + ")"
                : operand(binary.left()) + " " + symbol + " " + operand(binary.right());
    }

    private static boolean isCall(Expr.Binary binary) {
        return Character.isLetter(symbol(binary.operator()).charAt(0));
    }

    private static String operand(Expr expr) {
        boolean loose = (expr instanceof Expr.Binary binary && !isCall(binary))
                || expr instanceof Expr.OneOf
                || expr instanceof Expr.Conditional;
        return loose ? "(" + of(expr) + ")" : of(expr);
    }

    private static String number(BigInteger value) {
        return value.signum() > 0 && value.bitLength() > 16 ? "0x" + value.toString(16) : value.toString();
    }

    private static String member(String item, String member) {
        return member.isEmpty() ? item : item + "." + member;
    }

    private static String join(List<? extends Expr> exprs, String separator) {
        return exprs.stream().map(ExprText::of).collect(Collectors.joining(separator));
    }
}
