package org.ringsmith.dsl.show;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.Destination;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.Context;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Items;
import org.ringsmith.dsl.model.queue.Ranges;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.dsl.model.queue.WorkQueue;

/** The inputs of one kind of request, with their names and their samples. */
final class Signature {
    static final List<String> SGE_MEMBERS = List.of("addr", "length", "lkey");

    /** How often the queue has published before, which decides the half of a register. */
    static final Expr PUBLISHES = new Expr.Calls("publish { }");

    private static final int MOST_ITEMS = 4096;
    private static final int MOST_BYTES = 1 << 20;
    private static final Range COUNTER = Range.unsigned(62);

    final WorkQueue queue;
    final Requests.Kind kind;

    /** All but the items of lists, by name. */
    private final Map<String, Setting> settings = new LinkedHashMap<>();

    private final Map<String, Setting> context = new HashMap<>();
    private final Map<Expr, Setting> positions = new LinkedHashMap<>();
    private final Map<Items.Operand, Range> lists = new LinkedHashMap<>();

    Signature(WorkQueue queue, Requests.Kind kind) {
        this.queue = queue;
        this.kind = kind;
        for (int i = 0; i < kind.operands().size(); i++) {
            addOperand(kind.operands().get(i), 1 + i % 9);
        }
        addPositions();
        Ranges known = required();
        List<Context.Value> values = queue.context().values();
        for (int i = 0; i < values.size(); i++) {
            addContext(values.get(i), 0xd + i % 3, known);
        }
    }

    private void addOperand(Variable operand, int digit) {
        String name = operand.name();
        switch (operand.type()) {
            case ValueType.Payload payload
            when !payload.mayBeBuffers() -> addList(new Items.Bytes(name), Range.unsigned(8), MOST_BYTES, 6);
            case ValueType.Payload payload -> {
                addList(new Items.Sges(name), Range.U64, MOST_ITEMS, 1);
                if (payload.mayBeInline()) {
                    add(name + ".inline", new ValueType.Bool(), BigInteger.ZERO);
                    addList(new Items.Bytes(name), Range.unsigned(8), MOST_BYTES, 12);
                }
            }
            case ValueType.IntList(Range range) -> addList(new Items.Integers(name), range, MOST_ITEMS, 2);
            case ValueType type
            when kind.added().contains(operand) ->
                settings.put(name, new Setting(name, Shown.Role.OPERAND, type, operand.fallback(), false));
            default -> {
                int word = Destination.wordOf(name);
                add(name, operand.type(), word < 0 ? Samples.of(operand.type(), digit) : Samples.handle(word));
            }
        }
    }

    private void addList(Items.Operand list, Range range, int most, int usual) {
        lists.put(list, range);
        add(list.path() + ".count", new ValueType.Int(Range.of(0, most)), BigInteger.valueOf(usual));
    }

    private void add(String name, ValueType type, BigInteger sample) {
        settings.put(name, new Setting(name, Shown.Role.OPERAND, type, sample, true));
    }

    private void addContext(Context.Value value, int digit, Ranges known) {
        boolean hidden = settings.containsKey(value.name())
                || kind.operands().stream().anyMatch(operand -> operand.name().equals(value.name()));
        String name = hidden ? queue.context().name() + "." + value.name() : value.name();
        boolean isRingSize = queue.rings().stream()
                .flatMap(ring -> Stream.of(ring.depth(), ring.slotSize()))
                .flatMap(ExprTree::parts)
                .anyMatch(
                        part -> part instanceof Expr.Input input && input.name().equals(value.name()));
        BigInteger sample = isRingSize && value.type() instanceof ValueType.Int(Range range)
                ? Samples.size(range)
                : Samples.of(value.type(), digit);
        Setting setting = new Setting(name, Shown.Role.CONTEXT, value.type(), sample, value.fallback() == null);
        Range required = known.of(
                new Expr.Named(Expr.Source.CONTEXT, value.name(), value.type().range()));
        if (required.isSingle()
                && value.fallback() instanceof Expr.Literal usual
                && !required.contains(usual.value())) {
            setting = new Setting(name, Shown.Role.CONTEXT, value.type(), required.min(), true);
        }
        settings.put(name, setting);
        context.put(value.name(), setting);
    }

    /** What this kind of request requires on every path. A default that it can never have gives way. */
    private Ranges required() {
        Ranges known = new Ranges(queue.rings());
        for (WorkQueue.Entry entry : queue.entries()) {
            for (EntryStmt stmt : entry.kind().name().equals(kind.name()) ? entry.body() : List.<EntryStmt>of()) {
                known = stmt instanceof Stmt.Require(Expr condition) ? known.assuming(condition) : known;
            }
        }
        return known;
    }

    private void addPositions() {
        if (queue.regions().stream().anyMatch(region -> region.half() != null)) {
            addPosition(PUBLISHES, "publish.calls", new ValueType.Int(COUNTER), BigInteger.ZERO);
        }
        for (Ring ring : queue.rings()) {
            addPosition(index(ring), ring.name() + ".index", new ValueType.Int(COUNTER), BigInteger.ZERO);
        }
        for (WorkQueue.Counter counter : queue.counters()) {
            addPosition(
                    counter.value(false),
                    counter.name() + ".index",
                    new ValueType.Int(Range.unsigned(counter.bits())),
                    BigInteger.ZERO);
        }
        Ring main = queue.ring();
        if (main.isPool()) {
            addPosition(slot(main), main.name() + ".slot", new ValueType.Int(Range.U32), BigInteger.ZERO);
        }
        if (main.order() == Ring.Order.LONGEST_FREE) {
            addPosition(link(main), main.name() + ".link", new ValueType.Int(Range.U32), BigInteger.ZERO);
        }
        Stream.concat(
                        queue.entries().stream().flatMap(entry -> ExprTree.parts(entry.body())),
                        ExprTree.parts(queue.publish()))
                .forEach(part -> {
                    if (part instanceof Expr.RingValue value && value.property() == Expr.Property.TAG) {
                        addPosition(part, value.ring() + ".tag", new ValueType.Int(Range.U32), BigInteger.ZERO);
                    } else if (part instanceof Expr.Alone) {
                        addPosition(part, "alone", new ValueType.Bool(), BigInteger.ONE);
                    } else if (part instanceof Expr.Follows follows) {
                        addPosition(part, "follows." + follows.kind(), new ValueType.Bool(), BigInteger.ZERO);
                    } else if (part instanceof Expr.Load load) {
                        addPosition(
                                loaded(load),
                                load.region().name() + "." + load.field().name(),
                                new ValueType.Int(load.field().range()),
                                BigInteger.ZERO);
                    } else if (part instanceof Expr.Calls calls) {
                        addPosition(part, calls.action() + ".calls", new ValueType.Int(COUNTER), BigInteger.ZERO);
                    }
                });
    }

    private void addPosition(Expr expr, String name, ValueType type, BigInteger first) {
        if (!positions.containsKey(expr)) {
            String own = settings.containsKey(name) ? queue.name() + "." + name : name;
            Setting setting = new Setting(own, Shown.Role.POSITION, type, first, false);
            positions.put(expr, setting);
            settings.put(own, setting);
        }
    }

    /** All loads of one field find the same value. */
    static Expr loaded(Expr.Load load) {
        return new Expr.Load(load.region(), load.field(), 0);
    }

    static Expr index(Ring ring) {
        return new Expr.RingValue(ring.name(), Expr.Property.INDEX);
    }

    static Expr slot(Ring pool) {
        return new Expr.RingValue(pool.name(), Expr.Property.SLOT);
    }

    static Expr link(Ring pool) {
        return new Expr.RingValue(pool.name(), Expr.Property.LINK);
    }

    /** The name under which all the words of a destination's address handle are given as bytes. */
    static String handle(String part) {
        return Destination.declaredName(part) + ".handle";
    }

    /** The words of the address handle that has this name; none if there is no such handle. */
    List<Setting> words(String handle) {
        return kind.operands().stream()
                .map(Variable::name)
                .filter(part -> Destination.wordOf(part) >= 0 && handle(part).equals(handle))
                .map(this::named)
                .toList();
    }

    /** A context value also goes by {@code CONTEXT.name}. */
    Optional<Setting> find(String name) {
        String prefix = queue.context().name() + ".";
        return Optional.ofNullable(settings.get(name))
                .or(() -> Optional.ofNullable(
                        name.startsWith(prefix) ? context.get(name.substring(prefix.length())) : null));
    }

    boolean has(String operand) {
        return kind.operands().stream().anyMatch(each -> each.name().equals(operand));
    }

    Setting named(String name) {
        return Objects.requireNonNull(settings.get(name), name);
    }

    Setting context(String name) {
        return Objects.requireNonNull(context.get(name), name);
    }

    /** The counters, the tag and {@code alone}, by the expressions that read them. */
    Map<Expr, Setting> positions() {
        return positions;
    }

    List<Items.Operand> lists() {
        return List.copyOf(lists.keySet());
    }

    /** Whether the payload is of the type {@code Bytes}. */
    boolean isAlwaysInline(String payload) {
        return lists.containsKey(new Items.Bytes(payload)) && !lists.containsKey(new Items.Sges(payload));
    }

    Setting count(Items.Operand list) {
        return named(list.path() + ".count");
    }

    /** Empty if the payload has only one form. */
    Optional<Setting> inline(String payload) {
        return Optional.ofNullable(settings.get(payload + ".inline"));
    }

    /** {@code member} is one of an SGE, or empty for an integer. */
    Setting item(Items.Operand list, int index, String member) {
        Range range =
                member.equals("length") || member.equals("lkey") ? Range.U32 : Objects.requireNonNull(lists.get(list));
        String name = list.path() + "[" + index + "]" + (member.isEmpty() ? "" : "." + member);
        return new Setting(
                name, Shown.Role.OPERAND, new ValueType.Int(range), Samples.item(member, index, range), true);
    }

    /** What a user can give, but for single items. */
    List<String> names() {
        List<String> names = new ArrayList<>();
        for (String name : settings.keySet()) {
            for (Items.Operand list : lists.keySet()) {
                if (name.equals(count(list).name())) {
                    names.addAll(
                            list instanceof Items.Sges
                                    ? List.of(list.variable() + ".length", list.path())
                                    : List.of(list.path()));
                }
            }
            names.add(has(name) && Destination.wordOf(name) >= 0 ? handle(name) : name);
        }
        return names.stream().distinct().toList();
    }
}
