package org.ringsmith.dsl.diff.logic;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ringsmith.dsl.model.Range;

/**
 * The conditions that have been proved never to hold, whatever their variables are called. Kinds of request and generations
 * of a device ask much the same.
 */
public final class Proofs {
    /** A term whose operands are places in a list. */
    private record Node(Term.Op op, List<Integer> operands, List<BigInteger> numbers, Range range) {}

    record Shape(List<Node> nodes, List<Integer> conditions) {}

    private final Set<Shape> refuted = new HashSet<>();

    static Shape shapeOf(List<Term> conditions) {
        Map<Term, Integer> places = new HashMap<>();
        List<Node> nodes = new ArrayList<>();
        for (Term condition : conditions) {
            for (Term part : condition.parts(places::containsKey)) {
                places.put(part, nodes.size());
                nodes.add(new Node(
                        part.op, part.operands.stream().map(places::get).toList(), part.numbers, part.range));
            }
        }
        return new Shape(nodes, conditions.stream().map(places::get).toList());
    }

    boolean refute(Shape shape) {
        return refuted.contains(shape);
    }

    void add(Shape shape) {
        refuted.add(shape);
    }
}
