package org.ringsmith.dsl.resolve.scope;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.grammar.wqe.ActionDecl;
import org.ringsmith.dsl.grammar.wqe.MapDecl;
import org.ringsmith.dsl.grammar.wqe.Modifier;
import org.ringsmith.dsl.grammar.wqe.NumberExpr;
import org.ringsmith.dsl.grammar.wqe.ParameterDecl;
import org.ringsmith.dsl.grammar.wqe.QueueDecl;
import org.ringsmith.dsl.grammar.wqe.QueueMember;
import org.ringsmith.dsl.grammar.wqe.WqeFile;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;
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

    /** The version that added a member of a layout. */
    public static int of(Scope scope, List<Modifier> modifiers) {
        List<Modifier> marks = modifiers.stream()
                .filter(modifier -> modifier.getKeyword().equals("since"))
                .toList();
        marks.stream()
                .skip(1)
                .forEach(mark ->
                        scope.report(Finding.of(CoreCode.MISPLACED, Syntax.span(mark), "'since' is given twice")));
        return !marks.isEmpty() && marks.getFirst().getValue() instanceof NumberExpr number
                ? version(scope, number.getText(), Syntax.span(number))
                : Versioned.FIRST;
    }

    /** Callers that are older than a tag leave it zero, so zero must select the fields that they do give. */
    public static void checkTags(Scope scope, Layout layout) {
        Map<String, Field> later = new HashMap<>();
        layout.fields().stream()
                .filter(field -> field.isAddedLater() && field.fixed() == null)
                .forEach(field -> later.put(field.path(), field));
        if (later.isEmpty()) {
            return;
        }
        Set<String> listingZero = layout.fields().stream()
                .flatMap(field -> field.choices().stream())
                .filter(choice -> choice.tagValues().contains(0L))
                .map(Field.Choice::union)
                .collect(Collectors.toSet());
        for (Field field : layout.fields()) {
            for (Field.Choice choice : field.choices()) {
                Field tag = later.get(choice.tagPath());
                boolean selected = choice.tagValues().isEmpty()
                        ? !listingZero.contains(choice.union())
                        : choice.tagValues().contains(0L);
                if (tag != null && tag.since() > field.since() && !selected) {
                    String message = "callers before version %s leave the tag '%s' zero, which does not select '%s'"
                            .formatted(tag.since(), tag.name(), field.name());
                    scope.report(Finding.of(CoreCode.BAD_SINCE, tag.origin().name(), message)
                            .withHelp("mark '%s' with 'since %s' too".formatted(field.name(), tag.since())));
                }
            }
        }
    }

    /** Reports the marks on the keys of maps and the parameters of actions, which share their syntax with operands. */
    public static void checkPlaces(WqeFile file, Consumer<Finding> report) {
        Stream.concat(
                        file.getDeclarations().stream(),
                        file.getDevices().stream().flatMap(device -> device.getDeclarations().stream()))
                .forEach(declaration -> {
                    if (declaration instanceof MapDecl map) {
                        refuseMarks(map.getParameters(), "map", report);
                    } else if (declaration instanceof QueueDecl queue) {
                        for (QueueMember member : queue.getMembers()) {
                            if (member instanceof ActionDecl action) {
                                refuseMarks(action.getParameters(), "action", report);
                            }
                        }
                    }
                });
    }

    private static void refuseMarks(List<ParameterDecl> parameters, String owner, Consumer<Finding> report) {
        for (ParameterDecl parameter : parameters) {
            if (parameter.getSince() != null) {
                report.accept(Finding.of(
                                CoreCode.MISPLACED,
                                Syntax.span(parameter, "since"),
                                "'since' is for a field, a context value or an operand")
                        .withHelp("keep this " + owner + " as it was, and add another that takes '"
                                + parameter.getName() + "'"));
            }
        }
    }

    private static int version(Scope scope, String text, Span span) {
        if (VERSION.matcher(text).matches()) {
            return Integer.parseInt(text);
        }
        scope.report(Finding.of(CoreCode.BAD_SINCE, span, "a version is a decimal number from 1 to 999, not " + text)
                .withHelp("what has no mark is version 1, so the first addition is 'since 2'"));
        return Versioned.FIRST;
    }

    public static boolean canBeZero(ValueType type) {
        return switch (type) {
            case ValueType.Named(Enumeration codes) ->
                codes.style() == Enumeration.Style.FLAGS || codes.member(0).isPresent();
            case ValueType.Int number -> number.range().contains(BigInteger.ZERO);
            default -> true;
        };
    }
}
