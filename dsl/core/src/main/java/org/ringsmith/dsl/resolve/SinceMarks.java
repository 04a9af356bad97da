package org.ringsmith.dsl.resolve;

import java.math.BigInteger;
import java.util.regex.Pattern;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.grammar.wqe.ParameterDecl;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Versioned;
import org.ringsmith.dsl.syntax.Syntax;

/** Reads the {@code since} after a field, a context value or an operand. */
public final class SinceMarks {
    /** Each version costs a method, so their number is bounded. */
    private static final Pattern VERSION = Pattern.compile("[1-9][0-9]{0,2}");

    private SinceMarks() {}

    /** The version that added it. Reports one that callers of earlier versions could give no value. */
    public static int of(Scope scope, ParameterDecl parameter, ValueType type) {
        if (parameter.getSince() == null) {
            return Versioned.FIRST;
        }
        Span span = Syntax.span(parameter, "since");
        int since = version(scope, parameter.getSince(), span);
        String name = parameter.getName();
        if (since > Versioned.FIRST && type instanceof ValueType.Payload) {
            scope.report(Finding.of(
                            CoreCode.BAD_SINCE,
                            span,
                            "the payload '" + name + "' cannot be added later, as it decides a request's methods")
                    .withHelp("add a kind of request that has it"));
        } else if (since > Versioned.FIRST && parameter.getDefaultValue() == null && !canBeZero(type)) {
            scope.report(Finding.of(
                            CoreCode.BAD_SINCE,
                            span,
                            "callers of earlier versions do not give '" + name + "', and it cannot be zero")
                    .withHelp("give it a default, as in '%s: %s = VALUE since %s'"
                            .formatted(name, Syntax.text(parameter.getType()), since)));
        }
        return since;
    }

    private static int version(Scope scope, String text, Span span) {
        if (VERSION.matcher(text).matches()) {
            return Integer.parseInt(text);
        }
        scope.report(Finding.of(CoreCode.BAD_SINCE, span, "a version is a decimal number from 1 to 999, not " + text)
                .withHelp("what has no mark is version 1, so the first addition is 'since 2'"));
        return Versioned.FIRST;
    }

    private static boolean canBeZero(ValueType type) {
        return switch (type) {
            case ValueType.Named(Enumeration codes) ->
                codes.style() == Enumeration.Style.FLAGS || codes.member(0).isPresent();
            case ValueType.Int number -> number.range().contains(BigInteger.ZERO);
            default -> true;
        };
    }
}
