package org.ringsmith.dsl.resolve.queue.parts;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.symbol.Candidate;

/**
 * Some names with their meanings. Look-up and the list of what is in scope both read these, so they cannot disagree.
 *
 * @param find gives a name's meaning, not yet lowered; null if the table lacks the name
 */
public record NameTable(Function<String, @Nullable Supplier<Value>> find, Supplier<Stream<Candidate>> names, Use use) {
    public enum Use {
        VALUE,
        /** Before a dot, as the name of a type or a context is. */
        QUALIFIER,
        /** The names are known here only to say why they cannot be used. */
        NONE
    }

    public static <T> NameTable of(Map<String, T> entries, Function<T, Origin> origin, Function<T, Value> meaning) {
        return new NameTable(
                name -> {
                    T entry = entries.get(name);
                    return entry == null ? null : () -> meaning.apply(entry);
                },
                () -> entries.entrySet().stream()
                        .map(each -> new Candidate(each.getKey(), origin.apply(each.getValue()))),
                Use.VALUE);
    }

    public static <T> NameTable of(
            Collection<T> entries, Function<T, String> nameOf, Function<T, Origin> origin, Function<T, Value> meaning) {
        return new NameTable(
                name -> {
                    for (T entry : entries) {
                        if (name.equals(nameOf.apply(entry))) {
                            return () -> meaning.apply(entry);
                        }
                    }
                    return null;
                },
                () -> entries.stream().map(each -> new Candidate(nameOf.apply(each), origin.apply(each))),
                Use.VALUE);
    }

    public static NameTable builtIn(String name, Supplier<Value> meaning) {
        return of(List.of(name), each -> each, each -> Origin.NONE, each -> meaning.get());
    }

    public NameTable usableIf(boolean condition) {
        return condition ? this : new NameTable(find, names, Use.NONE);
    }

    public NameTable asQualifiers() {
        return new NameTable(find, names, Use.QUALIFIER);
    }

    /** The meaning in the first table that has the name. */
    public static @Nullable Supplier<Value> find(List<NameTable> tables, String name) {
        for (NameTable table : tables) {
            Supplier<Value> meaning = table.find.apply(name);
            if (meaning != null) {
                return meaning;
            }
        }
        return null;
    }

    /** The usable names that no earlier table hides. */
    public static Stream<Candidate> candidates(List<NameTable> tables) {
        Set<String> seen = new HashSet<>();
        return tables.stream()
                .flatMap(table -> table.names.get().filter(each -> seen.add(each.name()) && table.use != Use.NONE));
    }
}
