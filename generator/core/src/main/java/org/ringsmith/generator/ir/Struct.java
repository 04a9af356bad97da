package org.ringsmith.generator.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.queue.Queue;

/** One queue: what it holds and what can be done with it. Lowering fills it in, and printers only read it. */
public final class Struct {
    /** The entry that a completion queue has last moved to. */
    public record Current(Val index, Val.Bytes ring, Val offset) {}

    private final Queue queue;
    private final List<Part> parts = new ArrayList<>();
    private final List<Routine> routines = new ArrayList<>();
    private final List<Field> counters = new ArrayList<>();
    private final Block creation = new Block();
    private final DirectForm direct = new DirectForm();
    private @Nullable Val key;
    private @Nullable Val number;
    private @Nullable Val depth;
    private @Nullable Current current;

    public Struct(Queue queue) {
        this.queue = queue;
    }

    public Queue queue() {
        return queue;
    }

    /** In the order in which creation sets them: a first value reads only those before it. */
    public List<Part> parts() {
        return parts;
    }

    public List<Routine> routines() {
        return routines;
    }

    public Stream<Routine> routines(Routine.Role role) {
        return routines.stream().filter(routine -> routine.role() == role);
    }

    public Routine routine(Routine.Role role, String name) {
        return routines(role)
                .filter(routine -> routine.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    /** The index of the next slot in each ring, the ring of entries first. */
    public List<Field> counters() {
        return counters;
    }

    /** What creation does once the parts have their first values. */
    public Block creation() {
        return creation;
    }

    public DirectForm direct() {
        return direct;
    }

    /** The number by which completions find a work queue. */
    public Val key() {
        return Objects.requireNonNull(key);
    }

    public void setKey(Val value) {
        key = value;
    }

    /** The 32 bits by which verbs knows a work queue's QP, while it is created. They are its key, unless that is wider. */
    public Val number() {
        return Objects.requireNonNull(number);
    }

    public void setNumber(Val value) {
        number = value;
    }

    /** How many slots its ring of entries has, while it is created. */
    public Val depth() {
        return Objects.requireNonNull(depth);
    }

    public void setDepth(Val slots) {
        depth = slots;
    }

    public Current current() {
        return Objects.requireNonNull(current);
    }

    public void setCurrent(Current entry) {
        current = entry;
    }
}
