package org.ringsmith.generator.java.queue;

import static org.ringsmith.generator.ir.Basic.VOID;
import static org.ringsmith.generator.ir.Val.Var.SELF;

import java.util.ArrayList;
import java.util.HashMap;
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

    /** Beyond this the compiler would run out of room for the pieces, and inline none. */
    private static final int LONGEST_SPLIT = 4 * LONGEST_INLINED;

    /** Moving fewer bytes would save less than the call takes. */
    private static final int SHORTEST_PIECE = 80;

    private final Map<Routine, List<Op>> helpers = new LinkedHashMap<>();
    private final Map<String, Integer> pieces = new HashMap<>();
    private final Map<Val, Val> movedSwitches = new HashMap<>();
    private final Map<Place, Val> standIns = new HashMap<>();
    private final String suffix;

    /** A variable of a switch, counted in the order of first use. */
    private record Place(int number, String name, Type type) {}

    /** The names of its methods end in the suffix. */
    Outliner(String suffix) {
        this.suffix = suffix;
    }

    /** The methods that it has made so far, with their bodies. */
    Map<Routine, List<Op>> helpers() {
        return helpers;
    }

    /** A body that {@code isHot} is split until HotSpot would inline each of its parts, if that can be done. */
    List<Op> outline(List<Op> body, boolean isHot) {
        List<Op> whole = moveEndings(moveSwitches(body));
        List<Op> ops = CodeSize.of(whole) > CodeSize.LONGEST_METHOD ? moveStores(whole, "store", LONGEST_PIECE) : whole;
        if (CodeSize.of(ops) <= LONGEST_INLINED) {
            return ops;
        }
        List<Op> rest = moveGroups(ops);
        return isHot ? shorten(rest, "store") : rest;
    }

    private List<Op> moveGroups(List<Op> ops) {
        return ops.stream()
                .map(op -> op instanceof Op.Group(String name, List<Op> stores) && !isEnding(op)
                        ? new Op.Do(call(
                                name,
                                VOID,
                                shorten(CodeSize.of(stores) > LONGEST_INLINED ? moveGroups(stores) : stores, name)))
                        : Trees.map(op, value -> value, this::moveGroups))
                .toList();
    }

    /**
     * Moves groups that return, but no more than it must, and the first ones first. HotSpot does not inline what is seldom
     * run, as the later ones are, and a loop that has a call in it keeps little in registers.
     */
    private List<Op> moveEndings(List<Op> body) {
        List<Op> ops = body;
        for (Op ending : Trees.statements(body).filter(Outliner::isEnding).toList()) {
            if (CodeSize.of(ops) > LONGEST_INLINED && ending instanceof Op.Group(String name, List<Op> inside)) {
                Type result = ((Op.Return) inside.getLast()).value().type();
                ops = replace(ops, ending, new Op.Return(call(name, result, inside)));
            }
        }
        return ops;
    }

    private static boolean isEnding(Op op) {
        return op instanceof Op.Group group
                && !group.body().isEmpty()
                && group.body().getLast() instanceof Op.Return;
    }

    private static List<Op> replace(List<Op> ops, Op old, Op replacement) {
        return ops.stream()
                .map(op -> op.equals(old)
                        ? replacement
                        : Trees.map(op, value -> value, nested -> replace(nested, old, replacement)))
                .toList();
    }

    private List<Op> shorten(List<Op> ops, String name) {
        int size = CodeSize.of(ops);
        return size > LONGEST_INLINED && size <= LONGEST_SPLIT ? moveStores(ops, name, LONGEST_INLINED) : ops;
    }

    /** Moves each run of stores to methods of at most that size. */
    private List<Op> moveStores(List<Op> ops, String name, int longest) {
        List<Op> kept = new ArrayList<>();
        List<Op> piece = new ArrayList<>();
        Set<Val> variables = new HashSet<>();
        int size = 0;
        for (int i = 0; i < ops.size(); i++) {
            Op op = ops.get(i);
            // A note goes where its statement does.
            Op deciding = op instanceof Op.Note && i + 1 < ops.size() ? ops.get(i + 1) : op;
            boolean moves = deciding instanceof Op.Store
                    || deciding instanceof Op.Fence
                    || (deciding instanceof Op.Assign assign && !(assign.target() instanceof Val.Var));
            if (!moves || size + CodeSize.of(List.of(deciding)) > longest || variables.size() > MOST_VARIABLES) {
                endPiece(piece, name, kept);
                variables.clear();
                size = 0;
            }
            (moves ? piece : kept).add(Trees.map(op, value -> value, nested -> moveStores(nested, name, longest)));
            if (moves) {
                size += CodeSize.of(List.of(op));
                Trees.parts(List.of(op)).filter(Val.Var.class::isInstance).forEach(variables::add);
            }
        }
        endPiece(piece, name, kept);
        return kept;
    }

    private void endPiece(List<Op> piece, String name, List<Op> kept) {
        if (CodeSize.of(piece) < SHORTEST_PIECE) {
            kept.addAll(piece);
        } else {
            kept.add(new Op.Do(call(name + "_piece" + pieces.merge(name, 1, Integer::sum), VOID, List.copyOf(piece))));
        }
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
        if (!(value instanceof Val.Switch choice)) {
            return Trees.map(value, this::part);
        }
        // Each routine has variables of its own, so only stand-ins show that two of them hold the same switch.
        Map<Val, Val> there = new HashMap<>();
        Map<Val, Val> back = new HashMap<>();
        Trees.parts(choice).forEach(part -> {
            if (part instanceof Val.Var variable && !part.equals(SELF) && !there.containsKey(part)) {
                Val standIn = standIns.computeIfAbsent(
                        new Place(there.size(), variable.name(), variable.type()),
                        place -> new Val.Var(place.name(), place.type()));
                there.put(variable, standIn);
                back.put(standIn, variable);
            }
        });
        Val shape = replace(choice, there);
        Val moved = movedSwitches.get(shape);
        if (moved == null) {
            moved = call("by_" + nameOf(choice.subject()), choice.type(), List.of(new Op.Return(whole(shape))));
            movedSwitches.put(shape, moved);
        }
        return replace(moved, back);
    }

    /** A call of a new method with that body, which takes the variables that the body reads and does not declare. */
    private Val call(String name, Type result, List<Op> body) {
        Set<Val> declared = Trees.statements(body)
                .flatMap(op -> op instanceof Op.Let let ? Stream.of(let.variable()) : Stream.<Val>empty())
                .collect(Collectors.toSet());
        Routine helper = new Routine(name + suffix, Routine.Role.HELPER, result);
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
