package org.ringsmith.generator.java.queue;

import static org.ringsmith.generator.ir.Basic.VOID;
import static org.ringsmith.generator.ir.Val.Var.SELF;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ringsmith.generator.ir.Op;
import org.ringsmith.generator.ir.Routine;
import org.ringsmith.generator.ir.Trees;
import org.ringsmith.generator.ir.Type;
import org.ringsmith.generator.ir.Val;

/**
 * Moves parts of routines to methods of their own, before they are printed: the stores of a request that HotSpot would not
 * inline otherwise, stores that one method cannot hold, and a switch that would stand in the middle of an expression.
 */
final class Outliner {
    /** HotSpot inlines no method of more than 325 bytes. The rest is for what the estimate misses. */
    private static final int LONGEST_INLINED = 305;

    /** How many times too long a routine may be. A class has room for only so many constants. */
    static final int MOST_PIECES = 2;

    /** HotSpot compiles no method of more than 8,000 bytes. */
    private static final int LONGEST_PIECE = 6_000;

    /** A piece takes what it reads as parameters, of which Java allows 127 longs. */
    private static final int MOST_VARIABLES = 64;

    private final Map<Routine, List<Op>> helpers = new LinkedHashMap<>();

    /** The methods that it has made so far, with their bodies. */
    Map<Routine, List<Op>> helpers() {
        return helpers;
    }

    List<Op> outline(List<Op> body) {
        List<Op> whole = moveSwitches(body);
        List<Op> ops = CodeSize.of(whole) > CodeSize.LONGEST_METHOD ? moveStores(whole) : whole;
        return CodeSize.of(ops) <= LONGEST_INLINED
                ? ops
                : ops.stream()
                        .map(op ->
                                op instanceof Op.Group group ? new Op.Do(call(group.name(), VOID, group.body())) : op)
                        .toList();
    }

    private List<Op> moveStores(List<Op> ops) {
        List<Op> kept = new ArrayList<>();
        List<Op> piece = new ArrayList<>();
        Set<Val> variables = new HashSet<>();
        int size = 0;
        for (Op op : ops) {
            boolean moves = op instanceof Op.Store || op instanceof Op.Note;
            if (!moves || size > LONGEST_PIECE || variables.size() > MOST_VARIABLES) {
                endPiece(piece, kept);
                variables.clear();
                size = 0;
            }
            (moves ? piece : kept).add(Trees.map(op, value -> value, this::moveStores));
            if (moves) {
                size += CodeSize.of(List.of(op));
                Trees.parts(List.of(op)).filter(Val.Var.class::isInstance).forEach(variables::add);
            }
        }
        endPiece(piece, kept);
        return kept;
    }

    private void endPiece(List<Op> piece, List<Op> kept) {
        kept.addAll(
                piece.stream().anyMatch(Op.Store.class::isInstance)
                        ? List.of(new Op.Do(call("store_piece" + (helpers.size() + 1), VOID, List.copyOf(piece))))
                        : piece);
        piece.clear();
    }

    private List<Op> moveSwitches(List<Op> ops) {
        return ops.stream()
                .map(op -> Trees.map(
                        op,
                        op instanceof Op.Let || op instanceof Op.Assign || op instanceof Op.Return
                                ? this::whole
                                : this::part,
                        this::moveSwitches))
                .toList();
    }

    /** A value that stands by itself. */
    private Val whole(Val value) {
        return value instanceof Val.Switch choice
                ? Trees.mapArms(new Val.Switch(part(choice.subject()), choice.cases(), choice.otherwise()), this::whole)
                : Trees.map(value, this::part);
    }

    private Val part(Val value) {
        return value instanceof Val.Switch choice
                ? call("by_" + nameOf(choice.subject()), choice.type(), List.of(new Op.Return(whole(choice))))
                : Trees.map(value, this::part);
    }

    /** A call of a new method with that body, which takes the variables that the body reads and does not declare. */
    private Val call(String name, Type result, List<Op> body) {
        Set<Val> declared = Trees.statements(body)
                .flatMap(op -> op instanceof Op.Let let ? Stream.of(let.variable()) : Stream.<Val>empty())
                .collect(Collectors.toSet());
        Routine helper = new Routine(name, Routine.Role.HELPER, result);
        Map<Val, Val> passed = new LinkedHashMap<>();
        Trees.parts(body).forEach(part -> {
            if (part instanceof Val.Var variable && !part.equals(SELF) && !declared.contains(part)) {
                passed.computeIfAbsent(part, unused -> helper.addParameter(variable.name(), variable.type()));
            }
        });
        helpers.put(helper, replace(body, passed));
        return helper.call(passed.keySet().toArray(Val[]::new));
    }

    private static List<Op> replace(List<Op> ops, Map<Val, Val> variables) {
        return ops.stream()
                .map(op -> Trees.map(op, value -> replace(value, variables), nested -> replace(nested, variables)))
                .toList();
    }

    private static Val replace(Val value, Map<Val, Val> variables) {
        return value instanceof Val.Var
                ? variables.getOrDefault(value, value)
                : Trees.map(value, part -> replace(part, variables));
    }

    /** What a value is mostly made of, for a name. */
    static String nameOf(Val value) {
        return Trees.parts(value)
                .flatMap(part -> switch (part) {
                    case Val.Get get -> Stream.of(get.field().name());
                    case Val.Var variable -> Stream.of(variable.name());
                    case Val.Call call -> Stream.of(call.routine().name());
                    default -> Stream.<String>empty();
                })
                .findFirst()
                .orElse("code");
    }
}
