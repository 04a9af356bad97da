package org.ringsmith.dsl.resolve;

import java.math.BigInteger;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.grammar.wqe.Declaration;
import org.ringsmith.dsl.grammar.wqe.DeviceDecl;
import org.ringsmith.dsl.grammar.wqe.Expression;
import org.ringsmith.dsl.grammar.wqe.TypeRef;
import org.ringsmith.dsl.model.Constant;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.ErrorTable;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.ValueType;

/**
 * What names mean in one device.
 *
 * <p>A look-up takes the span of the name's use. If it succeeds it records that use; if not it is silent, and the
 * caller may try another kind before it calls {@link #unresolved}.
 */
public interface Scope {
    /** The device and those that it extends, the oldest first. */
    List<DeviceDecl> chain();

    /** The names of this kind that the device declares, amends or inherits, in the order of first declaration. */
    List<String> names(Class<? extends Declaration> kind);

    /** The declaration in force, be it shared or built in, then its amendments; empty if there is none of this kind. */
    <T extends Declaration> List<T> declarations(Class<T> kind, String name);

    /** Whether the span lies in the verbs library. */
    boolean isBuiltIn(Span span);

    Optional<Constant> constant(String name, Span use);

    /** An enum, a flag set or the codes of an error table. */
    Optional<Enumeration> enumeration(String name, Span use);

    Optional<ErrorTable> errors(String name, Span use);

    Optional<Mapping> map(String name, Span use);

    Optional<Layout> layout(String name, Span use);

    Optional<Requests> requests(String name, Span use);

    /** The type of a value; empty once its fault is reported. */
    Optional<ValueType> type(TypeRef type);

    /** The value of a literal or a constant expression; empty once its fault is reported. */
    Optional<BigInteger> evaluate(Expression expression);

    /** Records that a name stands for a declaration. Declarations themselves are found in the syntax tree. */
    void use(Span use, Origin declaration);

    /** Records that a member replaces an inherited one, so that a rename takes both. */
    void override(Origin later, Origin earlier);

    /** Takes a finding. Repeats from later generations are dropped, and {@code allow} is applied. */
    void report(Finding finding);

    /** Reports that no declaration of this kind has the name, unless that follows from a fault already reported. */
    void unresolved(String name, Span use, Class<? extends Declaration> kind);

    /**
     * Reports an unknown name, offering the nearest candidate.
     *
     * @param what as in {@code field of 'Header'}
     */
    void unresolved(String name, Span use, String what, Collection<String> candidates);
}
