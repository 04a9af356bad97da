package org.ringsmith.dsl.format;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.eclipse.emf.ecore.EObject;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.grammar.wqe.AlternativeDecl;
import org.ringsmith.dsl.grammar.wqe.AssignStmt;
import org.ringsmith.dsl.grammar.wqe.BitFieldDecl;
import org.ringsmith.dsl.grammar.wqe.ConstDecl;
import org.ringsmith.dsl.grammar.wqe.ContextDecl;
import org.ringsmith.dsl.grammar.wqe.EnumDecl;
import org.ringsmith.dsl.grammar.wqe.EnumMemberDecl;
import org.ringsmith.dsl.grammar.wqe.ErrorRow;
import org.ringsmith.dsl.grammar.wqe.FieldDecl;
import org.ringsmith.dsl.grammar.wqe.LayoutDecl;
import org.ringsmith.dsl.grammar.wqe.LetStmt;
import org.ringsmith.dsl.grammar.wqe.MapRowDecl;
import org.ringsmith.dsl.grammar.wqe.MatchArm;
import org.ringsmith.dsl.grammar.wqe.ParameterDecl;
import org.ringsmith.dsl.grammar.wqe.QueueDecl;
import org.ringsmith.dsl.grammar.wqe.RegionDecl;
import org.ringsmith.dsl.grammar.wqe.ResultFields;
import org.ringsmith.dsl.grammar.wqe.RingDecl;
import org.ringsmith.dsl.grammar.wqe.RingSetting;
import org.ringsmith.dsl.grammar.wqe.SplitDecl;
import org.ringsmith.dsl.grammar.wqe.WriteStmt;

/**
 * A line cut into the cells that are aligned with those of its neighbours.
 *
 * @param table rows align if they name the same table; empty for a row that aligns with none
 * @param cells each but the last ends with the least space that must follow it
 * @param endsInBlock whether its last token closes a one-line block
 */
record Row(String table, List<String> cells, boolean endsInBlock) {

    /** Where a kind of line is cut: before or after the first of some tokens, outside all brackets. */
    private record Shape(String table, Set<String> before, Set<String> after, boolean cutsBlock) {
        static final Shape NONE = before("");

        static Shape before(String table, String... tokens) {
            return new Shape(table, Set.of(tokens), Set.of(), false);
        }

        static Shape after(String table, String... tokens) {
            return new Shape(table, Set.of(), Set.of(tokens), false);
        }

        /** Cuts between the members of the line's block too. */
        Shape andBlock() {
            return new Shape(table, before, after, true);
        }
    }

    private static final String ANY_STRING = "\"";

    static Row of(Line line) {
        List<Token> code = line.code();
        Shape shape = code.isEmpty() || !isOneItem(code)
                ? Shape.NONE
                : shape(code.getFirst().item(), code);
        Set<String> before = new HashSet<>(shape.before());
        Set<String> after = new HashSet<>(shape.after());
        List<String> cells = new ArrayList<>();
        StringBuilder cell = new StringBuilder();
        int nesting = 0;
        for (int i = 0; i < code.size(); i++) {
            Token token = code.get(i);
            if (i > 0) {
                Token previous = code.get(i - 1);
                cell.append(Spacing.before(code, i));
                boolean cut = nesting == 0
                        ? before.remove(key(token)) || after.remove(key(previous))
                        : nesting == 1 && shape.cutsBlock() && token.item() != null && !previous.is("{");
                if (cut) {
                    cells.add(cell.toString());
                    cell.setLength(0);
                }
            }
            cell.append(token.text());
            nesting += nestingChange(token);
        }
        cells.add(cell.toString());
        return new Row(shape.table(), cells, !code.isEmpty() && code.getLast().is("}"));
    }

    private static String key(Token token) {
        return token.kind() == Token.Kind.STRING ? ANY_STRING : token.kind() == Token.Kind.NAME ? "" : token.text();
    }

    private static int nestingChange(Token token) {
        if (token.is("{") || token.is("(") || token.is("[")) {
            return 1;
        }
        return token.is("}") || token.is(")") || token.is("]") ? -1 : 0;
    }

    private static boolean isOneItem(List<Token> code) {
        int nesting = nestingChange(code.getFirst());
        for (Token token : code.subList(1, code.size())) {
            if (token.isComment() || (nesting == 0 && token.item() != null)) {
                return false;
            }
            nesting += nestingChange(token);
        }
        return true;
    }

    private static Shape shape(@Nullable EObject item, List<Token> code) {
        String keyword = code.getFirst().text();
        if (item == null || code.getFirst().is("else") || code.getLast().is("{")) {
            return Shape.NONE;
        }
        if (item instanceof AlternativeDecl alternative && alternative.getGuard() == null) {
            return shape(alternative.getMember(), code);
        }
        if (item instanceof FieldDecl || item instanceof ParameterDecl || item instanceof ResultFields) {
            return Shape.after("field", ":");
        } else if (item instanceof BitFieldDecl) {
            return Shape.after("bits", "]");
        } else if (item instanceof RegionDecl) {
            return Shape.after(keyword.equals("combining") ? keyword : "region", "record", "register", "callback", ":");
        } else if (item instanceof EnumMemberDecl || item instanceof AssignStmt || item instanceof RingSetting) {
            return Shape.before("assignment", "=");
        } else if (item instanceof ConstDecl || item instanceof LetStmt || item instanceof SplitDecl) {
            return Shape.before(keyword, "=");
        } else if (item instanceof ErrorRow) {
            return Shape.before("error", "=", ANY_STRING, "->");
        } else if (item instanceof MapRowDecl || item instanceof AlternativeDecl) {
            return Shape.before("row", "->");
        } else if (item instanceof MatchArm arm) {
            return arm.getBlock() == null
                    ? Shape.before("row", "->")
                    : Shape.before("row", "->").andBlock();
        }
        return code.getLast().is("}") ? oneLineBlock(item, keyword) : Shape.NONE;
    }

    private static Shape oneLineBlock(EObject item, String keyword) {
        if (item instanceof RingDecl) {
            return Shape.before(keyword.equals("combining") ? "ring" : keyword, "{")
                    .andBlock();
        }
        boolean hasAlignedBrace = item instanceof LayoutDecl
                || item instanceof EnumDecl
                || item instanceof ContextDecl
                || item instanceof QueueDecl
                || item instanceof WriteStmt;
        return hasAlignedBrace ? Shape.before(keyword, "size", "{") : Shape.NONE;
    }
}
