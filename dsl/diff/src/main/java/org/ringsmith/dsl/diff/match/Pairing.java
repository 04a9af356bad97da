package org.ringsmith.dsl.diff.match;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.FieldText;
import org.ringsmith.dsl.model.Variable;

/** Works out which old things became which new ones: first by name, then by whatever else the caller tries. */
public final class Pairing<T> {
    /** Beyond this, things that were left over are not tried against each other one by one. */
    static final long MAX_TRIALS = 250_000;

    public record Pair<T>(T before, T after) {
        public T side(boolean isNew) {
            return isNew ? after : before;
        }
    }

    private final List<T> before;
    private final List<T> after;
    private final Function<T, String> name;
    private final Map<String, Pair<T>> byOldName = new HashMap<>();
    private final Map<String, Pair<T>> byNewName = new HashMap<>();

    private Pairing(List<T> before, List<T> after, Function<T, String> name) {
        this.before = before;
        this.after = after;
        this.name = name;
    }

    /** With nothing paired yet. Names are unique on each side. */
    static <T> Pairing<T> of(List<T> before, List<T> after, Function<T, String> name) {
        return new Pairing<>(before, after, name);
    }

    public static <T> Pairing<T> byName(List<T> before, List<T> after, Function<T, String> name) {
        return new Pairing<>(before, after, name).thenBy(name);
    }

    /** Pairs the leftovers that have equal keys, in order. */
    public Pairing<T> thenBy(Function<T, ?> key) {
        return thenBy(key, (old, now) -> true);
    }

    public Pairing<T> thenBy(Function<T, ?> key, BiPredicate<T, T> fits) {
        Map<Object, List<T>> candidates = group(added(), key);
        for (T old : removed()) {
            List<T> sameKey = candidates.getOrDefault(key.apply(old), new ArrayList<>());
            for (int i = 0; i < sameKey.size(); i++) {
                if (fits.test(old, sameKey.get(i))) {
                    join(old, sameKey.remove(i));
                    break;
                }
            }
        }
        return this;
    }

    /** Pairs leftovers only where one on each side has the key. An empty key pairs nothing. */
    Pairing<T> thenByUnique(Function<T, String> oldKey, Function<T, String> newKey) {
        Map<Object, List<T>> candidates = group(added(), newKey);
        group(removed(), oldKey).forEach((key, olds) -> {
            List<T> news = candidates.getOrDefault(key, List.of());
            if (!key.equals("") && olds.size() == 1 && news.size() == 1) {
                join(olds.getFirst(), news.getFirst());
            }
        });
        return this;
    }

    public Pairing<T> thenWhere(BiPredicate<T, T> fits) {
        return (long) removed().size() * added().size() > MAX_TRIALS ? this : thenBy(any -> "", fits);
    }

    /** Pairs leftovers where more than half of the parts of the larger are in both. */
    Pairing<T> thenByMostOf(Function<T, Stream<?>> parts) {
        IdentityHashMap<T, Set<Object>> known = new IdentityHashMap<>();
        Function<T, Set<Object>> partsOf =
                thing -> known.computeIfAbsent(thing, key -> parts.apply(key).collect(Collectors.toSet()));
        return thenWhere((old, now) -> {
            Set<Object> olds = partsOf.apply(old);
            Set<Object> news = partsOf.apply(now);
            return 2 * olds.stream().filter(news::contains).count() > Math.max(olds.size(), news.size());
        });
    }

    private void join(T old, T now) {
        Pair<T> pair = new Pair<>(old, now);
        byOldName.put(name.apply(old), pair);
        byNewName.put(name.apply(now), pair);
    }

    private Map<Object, List<T>> group(List<T> things, Function<T, ?> key) {
        Map<Object, List<T>> groups = new HashMap<>();
        things.forEach(thing ->
                groups.computeIfAbsent(key.apply(thing), k -> new ArrayList<>()).add(thing));
        return groups;
    }

    public List<T> before() {
        return before;
    }

    public List<T> after() {
        return after;
    }

    /** In the old order. */
    public List<Pair<T>> pairs() {
        return before.stream().flatMap(old -> ofOld(name.apply(old)).stream()).toList();
    }

    public List<Pair<T>> renamed() {
        return pairs().stream()
                .filter(pair -> !nameOf(pair.before()).equals(nameOf(pair.after())))
                .toList();
    }

    public List<T> removed() {
        return before.stream()
                .filter(old -> !byOldName.containsKey(name.apply(old)))
                .toList();
    }

    public List<T> added() {
        return after.stream()
                .filter(now -> !byNewName.containsKey(name.apply(now)))
                .toList();
    }

    public Optional<Pair<T>> ofOld(String oldName) {
        return Optional.ofNullable(byOldName.get(oldName));
    }

    public Optional<Pair<T>> ofNew(String newName) {
        return Optional.ofNullable(byNewName.get(newName));
    }

    public List<T> side(boolean isNew) {
        return isNew ? after() : before();
    }

    /** The pair of what one version calls so. */
    public Optional<Pair<T>> side(boolean isNew, String ownName) {
        return isNew ? ofNew(ownName) : ofOld(ownName);
    }

    public boolean joins(String oldName, String newName) {
        return ofOld(oldName)
                .filter(pair -> nameOf(pair.after()).equals(newName))
                .isPresent();
    }

    /** The old name of a new thing; for one that was added, a name that nothing old has. */
    public String oldName(String newName) {
        return ofNew(newName).map(pair -> nameOf(pair.before())).orElse("new " + newName);
    }

    public String nameOf(T thing) {
        return name.apply(thing);
    }

    /** Whether the things on both sides stand in the same order. */
    public boolean keepsOrder() {
        List<String> inNewOrder = after.stream()
                .flatMap(now -> ofNew(nameOf(now)).stream())
                .map(pair -> nameOf(pair.before()))
                .toList();
        return inNewOrder.equals(
                pairs().stream().map(pair -> nameOf(pair.before())).toList());
    }

    /** Operands, parameters and the like: by name, then by type, then by place. */
    public static Pairing<Variable> ofVariables(List<Variable> before, List<Variable> after) {
        return byName(before, after, Variable::name)
                .thenBy(variable -> FieldText.type(variable.type()))
                .thenWhere((old, now) -> before.size() == after.size() && before.indexOf(old) == after.indexOf(now));
    }
}
