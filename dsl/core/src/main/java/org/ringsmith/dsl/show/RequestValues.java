package org.ringsmith.dsl.show;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.queue.Eval;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Items;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.run.Refused;
import org.ringsmith.dsl.run.Valuation;

/** The values of one request. It notes what is read and tested, so that a refusal can be explained and avoided. */
final class RequestValues extends Valuation implements Eval.Observer {
    /** Every reading of a setting, in order. */
    final List<Setting> read = new ArrayList<>();
    /** The numbers that tests have weighed since this was last cleared. */
    final Set<BigInteger> hints = new LinkedHashSet<>();

    private final Map<Setting, BigInteger> defaults = new HashMap<>();
    private final Map<Setting, List<Setting>> readByDefaults = new HashMap<>();
    private final Set<Expr> tested = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Eval eval = new Eval(this::input, this);
    private final Signature signature;
    private final Given given;
    private final Map<Setting, BigInteger> samples;
    /** Which of the fillers is being written, from 0; null for the entry. */
    private @Nullable Long filler;

    private int otherTests;
    private long work;

    /** {@code samples} take the place of the usual ones. */
    RequestValues(Signature signature, Given given, Map<Setting, BigInteger> samples) {
        super(signature.queue);
        this.signature = signature;
        this.given = given;
        this.samples = samples;
    }

    BigInteger of(Setting setting) {
        BigInteger value = given.value(setting);
        return value != null ? value : samples.getOrDefault(setting, defaults.getOrDefault(setting, setting.usual()));
    }

    /** Works out the default of a context value. */
    BigInteger takeDefault(Setting setting, Expr fallback) {
        read.clear();
        BigInteger value = value(fallback);
        defaults.put(setting, value);
        readByDefaults.put(
                setting, read.stream().flatMap(this::behind).distinct().toList());
        return value;
    }

    /** The setting itself, or those that its default follows from. */
    Stream<Setting> behind(Setting setting) {
        return readByDefaults.getOrDefault(setting, List.of(setting)).stream();
    }

    Shown.Basis basis(Setting setting) {
        if (given.value(setting) != null) {
            return Shown.Basis.GIVEN;
        }
        return setting.isSample() || samples.containsKey(setting) ? Shown.Basis.SAMPLE : Shown.Basis.DEFAULT;
    }

    Shown.Basis basisOfBytes() {
        return given.bytes() == null ? Shown.Basis.SAMPLE : Shown.Basis.GIVEN;
    }

    @Override
    public byte inlineByte(int index) {
        byte[] bytes = given.bytes();
        return bytes == null ? super.inlineByte(index) : bytes[index];
    }

    boolean isInline(String payload) {
        return signature.isAlwaysInline(payload)
                || signature
                        .inline(payload)
                        .filter(form -> of(form).signum() != 0)
                        .isPresent();
    }

    /** How far the run has come, as the number of different tests that it has made. */
    int progress() {
        return tested.size() + otherTests;
    }

    /** Counts a test that is no condition of the description. */
    void advance() {
        otherTests++;
    }

    /** Roughly how much the run has cost. */
    long work() {
        return work + read.size();
    }

    private BigInteger read(Setting setting) {
        read.add(setting);
        return of(setting);
    }

    private BigInteger input(Expr expr) {
        return switch (expr) {
            // Only 'publish' reads an operand that the kind lacks.
            case Expr.Named named
            when named.source() == Expr.Source.OPERAND && !signature.has(named.name()) -> BigInteger.ZERO;
            case Expr.Named named ->
                read(
                        named.source() == Expr.Source.CONTEXT
                                ? signature.context(named.name())
                                : signature.named(named.name()));
            case Expr.PayloadInline inline ->
                signature.inline(inline.variable()).map(this::read).orElse(BigInteger.ZERO);
            case Expr.Alone alone -> position(expr);
            case Expr.Follows follows -> position(expr);
            case Expr.Calls calls -> position(expr);
            case Expr.Load load -> position(Signature.loaded(load));
            case Expr.RingValue value
            when value.property() == Expr.Property.INDEX ->
                position(expr)
                        .add(BigInteger.valueOf(
                                value.ring().equals(queue().ring().name()) ? passedOver() : 0));
            default -> derived(expr);
        };
    }

    /** How many fillers go before the entry, as far as that is measured. */
    long fillers() {
        Ring ring = queue().ring();
        if (ring.boundary() == null || !isMeasured()) {
            return 0;
        }
        return value(ring.fillers(Exprs.literal(position(Signature.index(ring))), Exprs.literal(span(ring))))
                .longValue();
    }

    /** Runs the work once for each filler, with the ring's values at that filler's slot. */
    void forEachFiller(Runnable write) {
        long count = fillers();
        for (long i = 0; i < count; i++) {
            filler = i;
            write.run();
        }
        filler = null;
    }

    private long passedOver() {
        return filler == null ? fillers() : filler;
    }

    private BigInteger position(Expr expr) {
        return read(Objects.requireNonNull(signature.positions().get(expr)));
    }

    @Override
    protected Eval eval() {
        return eval;
    }

    @Override
    protected int length(Items.Operand list) {
        if (!(list instanceof Items.Integers) && isInline(list.variable()) != (list instanceof Items.Bytes)) {
            signature.inline(list.variable()).ifPresent(read::add);
            return 0;
        }
        int length = read(signature.count(list)).intValue();
        work += length;
        return length;
    }

    @Override
    protected BigInteger member(Item item, String member, Range range) {
        if (item.list() instanceof Items.Bytes) {
            return BigInteger.valueOf(Byte.toUnsignedInt(inlineByte(item.index())));
        }
        return read(signature.item(item.list(), item.index(), member));
    }

    @Override
    public BigInteger slot(Ring ring) {
        return ring.isPool() ? position(Signature.slot(ring), super.slot(ring)) : super.slot(ring);
    }

    @Override
    protected BigInteger link(Ring pool) {
        return position(Signature.link(pool), super.link(pool));
    }

    @Override
    protected BigInteger counterBefore(String counter) {
        return position(signature.queue.counter(counter).value(false), super.counterBefore(counter));
    }

    /** One whose default follows from other inputs. */
    private BigInteger position(Expr expr, BigInteger usual) {
        defaults.put(Objects.requireNonNull(signature.positions().get(expr)), usual);
        return position(expr);
    }

    @Override
    protected BigInteger tag(Ring ring) {
        return position(new Expr.RingValue(ring.name(), Expr.Property.TAG));
    }

    @Override
    protected BigInteger unmeasuredSize(Ring ring) {
        throw new IllegalStateException("no entry has been measured for " + ring.name());
    }

    @Override
    protected Refused missing(Expr.Element element) {
        hints.add(BigInteger.valueOf(element.index() + 1L));
        return super.missing(element);
    }

    @Override
    public void tested(Expr condition, boolean holds) {
        tested.add(condition);
        work++;
    }

    @Override
    public void compared(Expr.Binary binary, BigInteger left, BigInteger right) {
        hints.addAll(List.of(right, left));
    }

    @Override
    public void matched(Expr.OneOf oneOf, int index) {
        oneOf.values().forEach(value -> hints.add(value.value()));
    }

    @Override
    public void checked(Expr.Checked checked, boolean fits) {
        tested.add(checked);
        hints.addAll(List.of(checked.range().min(), checked.range().max()));
    }

    @Override
    public void lookedUp(Expr.Lookup lookup, long[] keys, Optional<Mapping.Value> result) {
        tested.add(lookup);
        if (result.isEmpty()) {
            lookup.mapping().rows().stream()
                    .flatMap(row -> row.patterns().stream())
                    .flatMap(pattern -> pattern.values().stream())
                    .forEach(key -> hints.add(BigInteger.valueOf(key.number())));
        }
    }

    @Override
    public void refuses(Expr part) {
        throw refusalBy(part);
    }

    @Override
    public void dividedByZero() {
        throw new Refused("a divisor is zero");
    }
}
