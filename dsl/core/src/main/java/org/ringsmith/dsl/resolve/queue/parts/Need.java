package org.ringsmith.dsl.resolve.queue.parts;

import java.util.Set;
import java.util.function.Predicate;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;
import org.ringsmith.dsl.grammar.wqe.AlignStmt;
import org.ringsmith.dsl.grammar.wqe.BinaryExpr;
import org.ringsmith.dsl.grammar.wqe.BlankDecl;
import org.ringsmith.dsl.grammar.wqe.CallExpr;
import org.ringsmith.dsl.grammar.wqe.ConditionalExpr;
import org.ringsmith.dsl.grammar.wqe.CopyStmt;
import org.ringsmith.dsl.grammar.wqe.Expression;
import org.ringsmith.dsl.grammar.wqe.ForStmt;
import org.ringsmith.dsl.grammar.wqe.IndexExpr;
import org.ringsmith.dsl.grammar.wqe.LetStmt;
import org.ringsmith.dsl.grammar.wqe.MemberExpr;
import org.ringsmith.dsl.grammar.wqe.ParenExpr;
import org.ringsmith.dsl.grammar.wqe.RingSetting;
import org.ringsmith.dsl.model.queue.Expr;

/**
 * The sort of value that a place takes. It tells which names are worth offering there: those that are of the sort, and
 * those from which members or calls lead to it.
 */
public enum Need {
    ANYTHING,
    SCALAR,
    CONSTANT,
    KIND,
    /** What a loop goes through. Inline bytes lead to their pieces. */
    LOOP,
    /** What a filter goes through. */
    ITEMS,
    INLINE_BYTES,
    /** What {@code publish} copies. */
    ENTRY_BYTES,
    SLOT_BYTES,
    HANDLE;

    /** {@code isLayout} tells the calls that give an address handle its layout. */
    public static Need of(Expression node, Place place, Predicate<String> isLayout) {
        EObject parent = node.eContainer();
        boolean passesOn = switch (parent) {
            case ParenExpr paren -> true;
            case MemberExpr member -> true;
            case CallExpr call -> node.equals(call.getTarget());
            case IndexExpr index -> node.equals(index.getTarget());
            case BinaryExpr binary -> binary.getOperator().equals("??");
            case ConditionalExpr choice -> !node.equals(choice.getCondition());
            default -> false;
        };
        if (passesOn) {
            return of((Expression) parent, place, isLayout);
        }
        return switch (parent) {
            case CopyStmt copy when node.equals(copy.getSize()) -> CONSTANT;
            case AlignStmt align -> CONSTANT;
            case CopyStmt copy ->
                place == Place.ENTRY ? INLINE_BYTES : place == Place.COMPLETION ? SLOT_BYTES : ENTRY_BYTES;
            case ForStmt loop -> LOOP;
            case LetStmt let when node.equals(let.getValue()) -> let.getFilter() == null ? ANYTHING : ITEMS;
            case IndexExpr index -> CONSTANT;
            case BinaryExpr binary
            when node.equals(binary.getRight()) && Set.of("<<", ">>").contains(binary.getOperator()) -> CONSTANT;
            case RingSetting setting when Set.of("max_span", "any_depth").contains(setting.getName()) -> CONSTANT;
            case CallExpr call -> ofArgument(call, place, isLayout);
            default -> place == Place.BLANK && !isInRecordsBlank(node) ? CONSTANT : SCALAR;
        };
    }

    /** A record's first values may read the context, and a ring's may not. */
    private static boolean isInRecordsBlank(Expression node) {
        BlankDecl blank = EcoreUtil2.getContainerOfType(node, BlankDecl.class);
        return blank != null && blank.getRegion() != null;
    }

    private static Need ofArgument(CallExpr call, Place place, Predicate<String> isLayout) {
        if (call.getTarget() != null) {
            return place == Place.COMPLETION && !call.getName().equals("phase") ? SCALAR : CONSTANT;
        }
        return call.getName().equals("follows") ? KIND : isLayout.test(call.getName()) ? HANDLE : SCALAR;
    }

    public boolean admits(Value value) {
        return switch (this) {
            case ANYTHING -> true;
            case SCALAR ->
                !(value instanceof Value.Pieces
                        || value instanceof Value.FirstBytes
                        || value instanceof Value.WholeEntry
                        || value instanceof Value.SlotBytes
                        || (value instanceof Value.Handle handle && handle.layout() == null));
            case CONSTANT ->
                switch (value) {
                    case Value.Scalar scalar -> scalar.expr() instanceof Expr.Literal && !KIND.admits(value);
                    case Value.RingOf owner ->
                        owner.ring().depth() instanceof Expr.Literal
                                || owner.ring().slotSize() instanceof Expr.Literal;
                    default -> value instanceof Value.EnumOf;
                };
            case KIND ->
                value instanceof Value.Family
                        || (value instanceof Value.Scalar scalar && scalar.type() instanceof ScalarType.Kind);
            case LOOP -> ITEMS.admits(value) || INLINE_BYTES.admits(value) || value instanceof Value.Pieces;
            case ITEMS ->
                value instanceof Value.Listed list
                        ? list.content() != Value.Content.BYTES
                        : value instanceof Value.Payload;
            case INLINE_BYTES ->
                value instanceof Value.Listed list
                        ? list.content() == Value.Content.BYTES
                        : value instanceof Value.Payload || value instanceof Value.InlineBytes;
            case ENTRY_BYTES ->
                value instanceof Value.RingOf || value instanceof Value.FirstBytes || value instanceof Value.WholeEntry;
            case SLOT_BYTES -> value instanceof Value.RingOf || value instanceof Value.SlotBytes;
            case HANDLE ->
                value instanceof Value.DestinationOf
                        || (value instanceof Value.Handle handle && handle.layout() == null);
        };
    }
}
