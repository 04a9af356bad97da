package org.ringsmith.dsl.diff.question;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.ringsmith.dsl.diff.logic.Model;
import org.ringsmith.dsl.diff.logic.Term;
import org.ringsmith.dsl.diff.logic.Terms;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.show.Shown;

/** The variables of one question, which both versions read, and what is assumed of them. */
public final class Unknowns {
    /**
     * An input.
     *
     * @param name as an example spells it; empty for one that it leaves out
     */
    public record Unknown(String name, Shown.Role role, ValueType type, Term term) {}

    /** A member of the item at a place of a list. The place is an index, or a name for an item that stands for many. */
    public record Item(String list, Object place, String member, boolean isByte) {
        String name() {
            return list + "[" + place + "]" + (member.isEmpty() ? "" : "." + member);
        }

        Item at(int index) {
            return new Item(list, index, member, isByte);
        }
    }

    public final Terms terms = new Terms();

    private final Map<Object, Unknown> all = new LinkedHashMap<>();
    private final Map<String, List<Map.Entry<Term, Term>>> answers = new HashMap<>();
    private final Map<String, Term> lengths = new LinkedHashMap<>();
    private final Map<String, Item> items = new HashMap<>();

    /** By the name of a list's length, whether its payload has the form that uses the list. */
    private final Map<String, Term> forms = new HashMap<>();

    private final Set<Term> assumptions = new LinkedHashSet<>();

    public List<Unknown> all() {
        return List.copyOf(all.values());
    }

    public void assume(Term condition) {
        assumptions.add(condition);
    }

    public List<Term> assumptions() {
        return List.copyOf(assumptions);
    }

    Term item(Item item, Range range) {
        items.put(item.name(), item);
        return any(Shown.Role.OPERAND, item.name(), range);
    }

    boolean has(Item item) {
        return items.containsKey(item.name());
    }

    /** False for an item past the end of its list, and for the sample of a tail that is empty. */
    public boolean isPresent(Unknown input, Model model) {
        Item item = items.get(input.name());
        Term length = item == null ? null : lengths.get(item.list());
        if (item == null || length == null) {
            return true;
        }
        int count = model.value(length).intValue();
        if (item.place() instanceof Integer index) {
            return index < count;
        }
        return item.place().equals(Inputs.ANY_OTHER)
                && !item.isByte()
                && IntStream.range(0, count).anyMatch(index -> !has(item.at(index)));
    }

    /** Whether it is the length of the list that a payload does not use. */
    public boolean isOfOtherForm(Unknown input, Model model) {
        return !model.holds(forms.getOrDefault(input.name(), terms.yes()));
    }

    /** Any value of the type. Generated code takes an enum's members, and no other numbers. */
    Term any(Shown.Role role, String name, ValueType type, boolean orZero) {
        return define(role, name, type, () -> {
            Term term = terms.fresh(type.range());
            if (type instanceof ValueType.Named(Enumeration codes)) {
                assume(Codes.isNamed(terms, term, codes).or(terms.of(orZero).and(term.is(0))));
            }
            return term;
        });
    }

    Term any(Shown.Role role, String name, Range range) {
        return any(role, name, new ValueType.Int(range), false);
    }

    Term flag(Shown.Role role, String name) {
        return any(role, name, new ValueType.Bool(), false);
    }

    Term length(String list, Range range, Term isOfThisForm) {
        String name = list + ".count";
        forms.put(name, isOfThisForm);
        return lengths.computeIfAbsent(list, path -> any(Shown.Role.OPERAND, name, range));
    }

    /** Of the lists that have been read, by their paths. */
    public Map<String, Term> lengths() {
        return Collections.unmodifiableMap(lengths);
    }

    /** Names a term, unless the name is taken. Making it may define others. */
    Term define(Shown.Role role, String name, ValueType type, Supplier<Term> make) {
        List<Object> key = List.of(role, name);
        Unknown known = all.get(key);
        if (known == null) {
            known = new Unknown(name, role, type, make.get());
            all.put(key, known);
        }
        return known.term();
    }

    /** One that examples show only through the others. */
    Term unnamed(Object key, Range range) {
        return all.computeIfAbsent(
                        key, any -> new Unknown("", Shown.Role.POSITION, new ValueType.Int(range), terms.fresh(range)))
                .term();
    }

    /** The answer to a question of which nothing is known, but that the same argument gets the same answer. */
    Term answer(String question, Term argument) {
        List<Map.Entry<Term, Term>> earlier = answers.computeIfAbsent(question, any -> new ArrayList<>());
        Term answer = unnamed(List.of(question, argument), Range.BIT);
        for (Map.Entry<Term, Term> each : earlier) {
            answer = argument.is(each.getKey()).choose(each.getValue(), answer);
        }
        earlier.add(Map.entry(argument, answer));
        return answer;
    }
}
