package org.ringsmith.dsl.resolve.queue.parts;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.ringsmith.dsl.grammar.wqe.ResultDecl;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Source;
import org.ringsmith.dsl.model.queue.Result;
import org.ringsmith.dsl.resolve.queue.parts.Value.Scalar;
import org.ringsmith.dsl.resolve.scope.Scope;
import org.ringsmith.dsl.syntax.Syntax;

/** A result with its amendments. */
public final class ResultParts {
    /**
     * A member.
     *
     * @param needed when a completion has to assign it, in terms of other members
     */
    public record Slot(Variable variable, Expr needed) {}

    public final String name;
    public final Map<String, Slot> slots = new LinkedHashMap<>();
    /** The members whose type is faulty. */
    public final Set<String> faulty = new HashSet<>();

    private final Origin origin;
    private final boolean builtIn;
    private final Scope scope;

    public ResultParts(ResultDecl first, Scope scope) {
        this.scope = scope;
        this.name = first.getName();
        this.origin = Syntax.origin(first);
        this.builtIn = scope.isBuiltIn(origin.name());
    }

    public static Scalar value(Variable member) {
        return new Scalar(
                new Expr.Named(Source.RESULT, member.name(), member.type().range()), ScalarType.of(member.type()));
    }

    public Variable variable(String name) {
        return Objects.requireNonNull(slots.get(name)).variable();
    }

    public boolean isBuiltIn() {
        return builtIn;
    }

    Origin origin() {
        return origin;
    }

    public Result toModel() {
        List<Variable> members = slots.values().stream().map(Slot::variable).toList();
        List<Variable> added = members.stream()
                .filter(member -> builtIn && !scope.isBuiltIn(member.origin().name()))
                .toList();
        return new Result(name, members, builtIn, added, origin);
    }
}
