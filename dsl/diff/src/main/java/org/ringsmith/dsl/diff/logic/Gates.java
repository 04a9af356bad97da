package org.ringsmith.dsl.diff.logic;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.logicng.collections.LNGIntVector;
import org.logicng.datastructures.Tristate;
import org.logicng.handlers.SATHandler;
import org.logicng.solvers.sat.MiniSat2Solver;
import org.logicng.solvers.sat.MiniSatConfig;
import org.logicng.solvers.sat.MiniSatStyleSolver;

/** A circuit, as the clauses of a SAT solver. A wire is a literal, so {@code wire ^ 1} is its negation. Gates are shared. */
final class Gates {
    static final int TRUE = 0;
    static final int FALSE = 1;

    private final MiniSat2Solver sat =
            new MiniSat2Solver(MiniSatConfig.builder().incremental(false).build());
    private final Map<Long, Integer> ands = new HashMap<>();
    private final Map<Long, Integer> xors = new HashMap<>();

    Gates() {
        require(input());
    }

    int input() {
        return MiniSatStyleSolver.mkLit(sat.newVar(true, true), false);
    }

    int size() {
        return sat.nVars();
    }

    /** One of the wires is true from now on. */
    void require(int... wires) {
        sat.addClause(new LNGIntVector(wires), null);
    }

    int and(int a, int b) {
        if (a > b) {
            return and(b, a);
        }
        if (a == TRUE || a == b) {
            return b;
        }
        if (a == FALSE || a == (b ^ 1)) {
            return FALSE;
        }
        return ands.computeIfAbsent(key(a, b), any -> {
            int out = input();
            require(out ^ 1, a);
            require(out ^ 1, b);
            require(out, a ^ 1, b ^ 1);
            return out;
        });
    }

    int or(int a, int b) {
        return and(a ^ 1, b ^ 1) ^ 1;
    }

    int xor(int first, int second) {
        int flip = (first ^ second) & 1;
        int a = Math.min(first, second) & ~1;
        int b = Math.max(first, second) & ~1;
        if (a == b || a == TRUE) {
            return (a == b ? FALSE : b ^ 1) ^ flip;
        }
        return flip
                ^ xors.computeIfAbsent(key(a, b), any -> {
                    int out = input();
                    require(out ^ 1, a, b);
                    require(out ^ 1, a ^ 1, b ^ 1);
                    require(out, a ^ 1, b);
                    require(out, a, b ^ 1);
                    return out;
                });
    }

    int choose(int condition, int then, int otherwise) {
        return then == otherwise ? then : or(and(condition, then), and(condition ^ 1, otherwise));
    }

    /** Neighbouring wires would collide in a plain hash of their halves. */
    private static long key(int a, int b) {
        return ((long) a << Integer.SIZE | b) * 0x9e3779b97f4a7c15L;
    }

    /** Whether all the wires can be true. {@code goesOn} is asked at each conflict, and may leave that open. */
    Tristate solve(List<Integer> wires, BooleanSupplier goesOn) {
        SATHandler handler = new SATHandler() {
            @Override
            public boolean detectedConflict() {
                return goesOn.getAsBoolean();
            }
        };
        LNGIntVector assumptions = new LNGIntVector();
        wires.forEach(assumptions::push);
        return sat.solve(handler, assumptions);
    }

    /** In the solution that was just found. */
    boolean isTrue(int wire) {
        return sat.model().get(MiniSatStyleSolver.var(wire)) != MiniSatStyleSolver.sign(wire);
    }
}
