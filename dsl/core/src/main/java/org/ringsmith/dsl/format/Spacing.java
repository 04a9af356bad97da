package org.ringsmith.dsl.format;

import java.util.List;
import java.util.Set;

/** The space between neighbours on a line, before columns are aligned. */
final class Spacing {
    /** Sets apart the members of a one-line block. */
    static final String BETWEEN_ITEMS = "  ";

    private static final Set<String> HUG_LEFT = Set.of(",", ")", "]", ".", "..");
    private static final Set<String> HUG_RIGHT = Set.of("(", "[", ".", "..");

    private Spacing() {}

    /** What stands before the token at {@code index}, which is not the line's first. */
    static String before(List<Token> line, int index) {
        Token left = line.get(index - 1);
        Token right = line.get(index);
        if (left.isComment() || right.isComment()) {
            return " ";
        }
        if (right.item() != null) {
            return left.is("{") ? " " : BETWEEN_ITEMS;
        }
        boolean isEmptyBlock = left.is("{") && right.is("}");
        return isEmptyBlock || hugsLeft(right) || hugsRight(left) || isRangeColon(line, index - 1) ? "" : " ";
    }

    private static boolean hugsLeft(Token token) {
        return token.kind() == Token.Kind.SIGN
                && switch (token.text()) {
                    case ":" -> !token.rule().equals("Expression");
                    case "(" -> !token.rule().equals("ParenExpr");
                    case "[" -> !token.rule().equals("BitFieldDecl");
                    case "-" -> token.rule().equals("CodeName");
                    default -> HUG_LEFT.contains(token.text());
                };
    }

    private static boolean hugsRight(Token token) {
        return token.kind() == Token.Kind.SIGN
                && switch (token.rule()) {
                    case "Unary", "Operand", "CodeName" -> true;
                    default -> HUG_RIGHT.contains(token.text());
                };
    }

    /** The colon of {@code [7:0]}. A bit field may have a second one, before its type. */
    private static boolean isRangeColon(List<Token> line, int index) {
        Token token = line.get(index);
        if (!token.is(":")) {
            return false;
        }
        if (token.rule().equals("BitFieldDecl")) {
            return line.stream()
                    .skip(index + 1L)
                    .filter(later -> later.rule().equals("BitFieldDecl"))
                    .findFirst()
                    .filter(next -> next.is("]"))
                    .isPresent();
        }
        return token.rule().equals("Postfix");
    }
}
