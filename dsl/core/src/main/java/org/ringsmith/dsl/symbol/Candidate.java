package org.ringsmith.dsl.symbol;

import java.util.Collection;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.syntax.Syntax;

/**
 * A name that could stand at some place.
 *
 * @param origin {@link Origin#NONE} for a name that the language itself gives a meaning
 * @param isFunction whether arguments follow it
 */
public record Candidate(String name, Origin origin, boolean isFunction) {
    public Candidate(String name, Origin origin) {
        this(name, origin, false);
    }

    public static Stream<Candidate> builtIn(Collection<String> names) {
        return names.stream().map(name -> new Candidate(name, Origin.NONE));
    }

    public static Stream<Candidate> declared(Map<String, ? extends EObject> declarations) {
        return declarations.entrySet().stream()
                .map(each -> new Candidate(each.getKey(), Syntax.origin(each.getValue())));
    }

    public Candidate asFunction() {
        return new Candidate(name, origin, true);
    }
}
