package org.ringsmith.importer.c;

import java.math.BigInteger;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.cdt.core.dom.ast.IASTBinaryExpression;
import org.eclipse.cdt.core.dom.ast.IASTCastExpression;
import org.eclipse.cdt.core.dom.ast.IASTConditionalExpression;
import org.eclipse.cdt.core.dom.ast.IASTFieldReference;
import org.eclipse.cdt.core.dom.ast.IASTFunctionCallExpression;
import org.eclipse.cdt.core.dom.ast.IASTIdExpression;
import org.eclipse.cdt.core.dom.ast.IASTInitializerClause;
import org.eclipse.cdt.core.dom.ast.IASTLiteralExpression;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTTypeId;
import org.eclipse.cdt.core.dom.ast.IASTTypeIdExpression;
import org.eclipse.cdt.core.dom.ast.IASTUnaryExpression;
import org.jspecify.annotations.Nullable;

/** Evaluates integer constant expressions with C's types. CDT's own evaluator has no unsigned ones. */
final class Evaluator {
    private static final Pattern INTEGER = Pattern.compile("(0x|0b|0|)([0-9a-f]{0,128})([ul]{0,3})");
    private static final int HIGHEST_BIT = 1 << 20;

    /** A member that an expression designates. */
    private record Designated(CType type, long byteOffset) {}

    private final Types types;

    Evaluator(Types types) {
        this.types = types;
    }

    Value evaluate(@Nullable IASTNode node) throws NotConstantException {
        return switch (node) {
            case IASTLiteralExpression literal -> literal(literal.toString());
            case IASTIdExpression id -> types.enumerator(id.getName().toString());
            case IASTUnaryExpression unary -> unary(unary);
            case IASTBinaryExpression binary -> binary(binary);
            case IASTConditionalExpression choice ->
                evaluate(
                        evaluate(choice.getLogicalConditionExpression()).isTrue()
                                ? choice.getPositiveResultExpression()
                                : choice.getNegativeResultExpression());
            case IASTCastExpression cast -> cast(sized(cast.getTypeId()), evaluate(cast.getOperand()));
            case IASTTypeIdExpression query -> {
                CType type = sized(query.getTypeId());
                boolean size = query.getOperator() == IASTTypeIdExpression.op_sizeof;
                yield Value.ofSize(size ? type.byteSize() : type.alignment());
            }
            case IASTFunctionCallExpression call -> call(call);
            case null, default -> throw notInteger();
        };
    }

    static NotConstantException notInteger() {
        return new NotConstantException("it is no integer constant");
    }

    private CType sized(IASTTypeId id) throws NotConstantException {
        CType type = types.of(id);
        if (!type.problem().isEmpty()) {
            throw new NotConstantException(type.problem());
        }
        return type;
    }

    private static Value literal(String text) throws NotConstantException {
        if (text.length() == 3 && text.startsWith("'")) {
            return Value.ofInt(text.charAt(1));
        }
        Matcher parts = INTEGER.matcher(text.toLowerCase(Locale.ROOT));
        if (!parts.matches()) {
            throw notInteger();
        }
        int radix = switch (parts.group(1)) {
            case "0x" -> 16;
            case "0b" -> 2;
            case "0" -> 8;
            default -> 10;
        };
        BigInteger number;
        try {
            number = new BigInteger("0" + parts.group(2), radix);
        } catch (NumberFormatException floating) {
            throw notInteger();
        }
        Value.Spelling spelling = radix == 16 ? Value.Spelling.HEX : Value.Spelling.PLAIN;
        boolean unsigned = parts.group(3).contains("u");
        for (int bits = parts.group(3).contains("l") ? 64 : 32; bits <= 64; bits += 32) {
            if (!unsigned && number.bitLength() < bits) {
                return Value.of(number, bits, true).spelled(spelling);
            }
            if ((unsigned || radix != 10 || bits == 64) && number.bitLength() <= bits) {
                return Value.of(number, bits, false).spelled(spelling);
            }
        }
        throw new NotConstantException(text + " has more than 64 bits");
    }

    private static Value cast(CType type, Value value) throws NotConstantException {
        if (!(type.plain() instanceof CType.Scalar scalar) || !scalar.isInteger() || scalar.byteSize() > 8) {
            throw notInteger();
        }
        int bits = 8 * (int) scalar.byteSize();
        Value narrowed = Value.of(value.number(), bits, scalar.kind() != CType.Kind.UNSIGNED);
        return (bits < 32 ? Value.ofInt(narrowed.number().longValue()) : narrowed).spelledLike(value);
    }

    private Value unary(IASTUnaryExpression unary) throws NotConstantException {
        if (unary.getOperator() == IASTUnaryExpression.op_sizeof) {
            return Value.ofSize(designated(unary.getOperand()).type().byteSize());
        }
        Value operand = evaluate(unary.getOperand());
        return switch (unary.getOperator()) {
            case IASTUnaryExpression.op_bracketedPrimary, IASTUnaryExpression.op_plus -> operand;
            case IASTUnaryExpression.op_minus -> Value.of(operand.number().negate(), operand.bits(), operand.signed());
            case IASTUnaryExpression.op_tilde -> Value.of(operand.number().not(), operand.bits(), operand.signed());
            case IASTUnaryExpression.op_not -> truth(!operand.isTrue());
            default -> throw notInteger();
        };
    }

    private Value binary(IASTBinaryExpression binary) throws NotConstantException {
        int operator = binary.getOperator();
        Value left = evaluate(binary.getOperand1());
        if (operator == IASTBinaryExpression.op_logicalAnd) {
            return truth(left.isTrue() && evaluate(binary.getOperand2()).isTrue());
        }
        if (operator == IASTBinaryExpression.op_logicalOr) {
            return truth(left.isTrue() || evaluate(binary.getOperand2()).isTrue());
        }
        Value right = evaluate(binary.getOperand2());
        if (operator == IASTBinaryExpression.op_shiftLeft || operator == IASTBinaryExpression.op_shiftRight) {
            return shift(left, right.number(), operator == IASTBinaryExpression.op_shiftLeft);
        }
        int bits = Math.max(left.bits(), right.bits());
        boolean signed = (left.signed() || left.bits() < bits) && (right.signed() || right.bits() < bits);
        BigInteger a = Value.of(left.number(), bits, signed).number();
        BigInteger b = Value.of(right.number(), bits, signed).number();
        boolean divides = operator == IASTBinaryExpression.op_divide || operator == IASTBinaryExpression.op_modulo;
        if (divides && b.signum() == 0) {
            throw new NotConstantException("it divides by zero");
        }
        return switch (operator) {
            case IASTBinaryExpression.op_plus -> Value.of(a.add(b), bits, signed);
            case IASTBinaryExpression.op_minus -> Value.of(a.subtract(b), bits, signed);
            case IASTBinaryExpression.op_multiply -> Value.of(a.multiply(b), bits, signed);
            case IASTBinaryExpression.op_divide -> Value.of(a.divide(b), bits, signed);
            case IASTBinaryExpression.op_modulo -> Value.of(a.remainder(b), bits, signed);
            case IASTBinaryExpression.op_binaryAnd -> Value.of(a.and(b), bits, signed);
            case IASTBinaryExpression.op_binaryOr -> Value.of(a.or(b), bits, signed);
            case IASTBinaryExpression.op_binaryXor -> Value.of(a.xor(b), bits, signed);
            case IASTBinaryExpression.op_equals -> truth(a.equals(b));
            case IASTBinaryExpression.op_notequals -> truth(!a.equals(b));
            case IASTBinaryExpression.op_lessThan -> truth(a.compareTo(b) < 0);
            case IASTBinaryExpression.op_lessEqual -> truth(a.compareTo(b) <= 0);
            case IASTBinaryExpression.op_greaterThan -> truth(a.compareTo(b) > 0);
            case IASTBinaryExpression.op_greaterEqual -> truth(a.compareTo(b) >= 0);
            default -> throw notInteger();
        };
    }

    private static Value shift(Value value, BigInteger count, boolean left) throws NotConstantException {
        if (count.signum() < 0 || count.compareTo(BigInteger.valueOf(value.bits())) >= 0) {
            throw new NotConstantException("it shifts a %d-bit value by %s".formatted(value.bits(), count));
        }
        BigInteger exact = value.number().shiftLeft(left ? count.intValue() : -count.intValue());
        // `1 << 31` means bit 31, not a negative number.
        boolean signed = value.signed() && (exact.signum() < 0 || exact.bitLength() < value.bits());
        return Value.of(exact, value.bits(), signed).spelled(left ? Value.Spelling.LEFT_SHIFT : Value.Spelling.PLAIN);
    }

    /** The functions that the built-in headers expand to. */
    private Value call(IASTFunctionCallExpression call) throws NotConstantException {
        IASTInitializerClause[] arguments = call.getArguments();
        if (!(call.getFunctionNameExpression() instanceof IASTIdExpression function)) {
            throw notInteger();
        }
        return switch (function.getName() + "/" + arguments.length) {
            case "__ringsmith_mask/2" -> range(arguments[0], arguments[1], null);
            case "__ringsmith_offset/1" -> Value.ofSize(designated(arguments[0]).byteOffset());
            case "__ringsmith_location/3" -> {
                if (designated(arguments[0]).type().plain() instanceof Struct owner) {
                    yield range(arguments[1], arguments[2], owner);
                }
                throw notInteger();
            }
            default -> throw new NotConstantException(function.getName() + " is not defined as a macro");
        };
    }

    private Value range(IASTNode highEnd, IASTNode lowEnd, @Nullable Struct owner) throws NotConstantException {
        int high = bitNumber(highEnd);
        int low = bitNumber(lowEnd);
        BigInteger mask = owner != null || high < low
                ? BigInteger.ZERO
                : BigInteger.ONE.shiftLeft(high + 1).subtract(BigInteger.ONE.shiftLeft(low));
        return new Value(
                Value.of(mask, 64, false).number(), 64, false, Value.Spelling.HEX, new Value.Range(high, low, owner));
    }

    private int bitNumber(IASTNode node) throws NotConstantException {
        BigInteger number = evaluate(node).number();
        if (number.signum() < 0 || number.compareTo(BigInteger.valueOf(HIGHEST_BIT)) > 0) {
            throw new NotConstantException(number + " is no bit's number");
        }
        return number.intValue();
    }

    /** Follows {@code ((type *) 0)->a.b}; the cast alone designates the type. */
    private Designated designated(IASTNode node) throws NotConstantException {
        if (node instanceof IASTUnaryExpression unary
                && unary.getOperator() == IASTUnaryExpression.op_bracketedPrimary) {
            return designated(unary.getOperand());
        }
        if (node instanceof IASTCastExpression cast
                && cast.getTypeId().getAbstractDeclarator().getPointerOperators().length == 1
                && (node.getParent() instanceof IASTFunctionCallExpression
                        || node.getParent().getParent() instanceof IASTFieldReference)) {
            CType type = types.of(cast.getTypeId().getDeclSpecifier());
            if (!type.problem().isEmpty()) {
                throw new NotConstantException(
                        type instanceof Struct struct && struct.place().line() != 0
                                ? struct.title() + " is left out"
                                : type.problem());
            }
            return new Designated(type, 0);
        }
        if (node instanceof IASTFieldReference reference) {
            Designated member = member(
                    designated(reference.getFieldOwner()),
                    reference.getFieldName().toString());
            if (member != null) {
                return member;
            }
        }
        if (node instanceof IASTIdExpression id) {
            throw new NotConstantException(id.getName() + " is not defined");
        }
        throw notInteger();
    }

    private static @Nullable Designated member(Designated owner, String name) {
        if (owner.type().plain() instanceof Struct struct) {
            for (Struct.Member member : struct.members()) {
                Designated here = new Designated(member.type(), owner.byteOffset() + member.bitOffset() / 8);
                Designated found = member.name().equals(name) ? here : null;
                found = member.name().isEmpty() ? member(here, name) : found;
                if (found != null) {
                    return found;
                }
            }
        }
        return null;
    }

    private static Value truth(boolean value) {
        return Value.ofInt(value ? 1 : 0);
    }
}
