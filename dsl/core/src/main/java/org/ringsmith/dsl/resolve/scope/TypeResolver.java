package org.ringsmith.dsl.resolve.scope;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.grammar.wqe.CounterDecl;
import org.ringsmith.dsl.grammar.wqe.EnumDecl;
import org.ringsmith.dsl.grammar.wqe.ErrorsDecl;
import org.ringsmith.dsl.grammar.wqe.KindDecl;
import org.ringsmith.dsl.grammar.wqe.MapDecl;
import org.ringsmith.dsl.grammar.wqe.ParameterDecl;
import org.ringsmith.dsl.grammar.wqe.RequestsDecl;
import org.ringsmith.dsl.grammar.wqe.TypeRef;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.symbol.Candidate;
import org.ringsmith.dsl.syntax.Syntax;

/** The types of operands, map keys, context values and results. */
final class TypeResolver {
    private static final Pattern INTEGER = Pattern.compile("([ui])([1-9][0-9]{0,3})");
    private static final List<String> OF_ANY_VALUE = List.of("bool", "u8", "u16", "u32", "u64");
    private static final List<String> OF_OPERANDS = Stream.concat(
                    OF_ANY_VALUE.stream(), Stream.of("Payload", "Buffers", "Bytes", "Destination"))
            .toList();

    private final Scope scope;

    TypeResolver(Scope scope) {
        this.scope = scope;
    }

    Optional<ValueType> resolve(TypeRef ref) {
        Optional<ValueType> element = ref.getName() == null ? range(ref) : named(ref);
        if (!ref.isArray() || element.isEmpty()) {
            return element;
        }
        if (ref.getLength() == null && element.get() instanceof ValueType.Int integer) {
            return Optional.of(new ValueType.IntList(integer.range()));
        }
        scope.error(
                CoreCode.TYPE_MISMATCH,
                Syntax.span(ref),
                "a list holds integers and has no fixed length, as in 'u64[]'");
        return Optional.empty();
    }

    private Optional<ValueType> range(TypeRef ref) {
        Optional<BigInteger> min = scope.evaluate(ref.getMin());
        Optional<BigInteger> max = scope.evaluate(ref.getMax());
        if (min.isEmpty() || max.isEmpty()) {
            return Optional.empty();
        }
        Range range = new Range(min.get(), max.get());
        if (range.isEmpty()) {
            scope.report(Values.reversed(ref.getMin(), ref.getMax()));
            return Optional.empty();
        }
        if (range.bits() > Long.SIZE) {
            scope.error(
                    CoreCode.TOO_WIDE,
                    Syntax.span(ref),
                    "this range takes " + range.bits() + " bits, but a value has at most 64");
            return Optional.empty();
        }
        return Optional.of(new ValueType.Int(range));
    }

    private Optional<ValueType> named(TypeRef ref) {
        String name = ref.getName();
        Span use = Syntax.span(ref, "name");
        Optional<ValueType> declared = scope.enumeration(name, use)
                .<ValueType>map(ValueType.Named::new)
                .or(() -> scope.requests(name, use).map(ValueType.Kind::new));
        if (declared.isPresent()) {
            return declared;
        }
        Matcher integer = INTEGER.matcher(name);
        if (integer.matches()) {
            int bits = Integer.parseInt(integer.group(2));
            if (bits > Long.SIZE) {
                scope.error(
                        CoreCode.TOO_WIDE, use, "'" + name + "' takes " + bits + " bits, but a value has at most 64");
                return Optional.empty();
            }
            return Optional.of(
                    new ValueType.Int(integer.group(1).equals("u") ? Range.unsigned(bits) : Range.signed(bits)));
        }
        return switch (name) {
            case "bool" -> Optional.of(new ValueType.Bool());
            case "Payload" -> Optional.of(new ValueType.Payload(true, true));
            case "Buffers" -> Optional.of(new ValueType.Payload(false, true));
            case "Bytes" -> Optional.of(new ValueType.Payload(true, false));
            case "Destination" -> {
                scope.error(CoreCode.TYPE_MISMATCH, use, "only an operand of a request can be one 'Destination'");
                yield Optional.empty();
            }
            default -> {
                EObject owner = ref.eContainer() instanceof ParameterDecl parameter ? parameter.eContainer() : ref;
                scope.unresolved(
                        name,
                        use,
                        "type of value",
                        decl -> decl instanceof EnumDecl
                                || decl instanceof ErrorsDecl
                                || (decl instanceof RequestsDecl && owner instanceof MapDecl),
                        owner instanceof RequestsDecl || owner instanceof KindDecl ? OF_OPERANDS : OF_ANY_VALUE);
                scope.inquiry().offer(name, "type of value", Stream.concat(widths("u"), widths("i")));
                if (ref.eContainer() instanceof CounterDecl) {
                    scope.inquiry().restrict(name, widths("u"));
                }
                yield Optional.empty();
            }
        };
    }

    /** An editor that did not know {@code u3} would complete it to {@code u32}. */
    private static Stream<Candidate> widths(String sign) {
        return Candidate.builtIn(IntStream.rangeClosed(1, Long.SIZE)
                .mapToObj(bits -> sign + bits)
                .toList());
    }
}
