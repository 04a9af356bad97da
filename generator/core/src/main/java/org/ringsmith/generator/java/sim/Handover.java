package org.ringsmith.generator.java.sim;

import static org.ringsmith.generator.ir.Basic.I32;
import static org.ringsmith.generator.ir.Basic.I64;

import com.palantir.javapoet.MethodSpec;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javax.lang.model.element.Modifier;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.generator.ir.Address;
import org.ringsmith.generator.ir.Basic;
import org.ringsmith.generator.ir.Block;
import org.ringsmith.generator.ir.Op;
import org.ringsmith.generator.ir.Sign;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.java.queue.Body;
import org.ringsmith.generator.lower.state.Reads;
import org.ringsmith.generator.lower.state.RingMath;
import org.ringsmith.generator.lower.state.Words;
import org.ringsmith.generator.lower.value.Values;
import org.ringsmith.generator.plan.queue.EntryPlan;
import org.ringsmith.generator.plan.queue.Geometry;
import org.ringsmith.generator.plan.queue.Ledger;
import org.ringsmith.generator.plan.queue.OwnerBits;
import org.ringsmith.generator.plan.queue.Word;

/**
 * How the device's side tells which entries are published: by a position that the host stores, by the lap in their held
 * word, or by a flag there that it clears.
 */
final class Handover {
    private final SideClass owner;
    private final Ledger ledger;
    private final WorkQueue queue;
    private final RingMath ring;
    private final Val index;
    private final Block consumed = new Block();

    private Handover(SideClass owner, Ledger ledger) {
        this.owner = owner;
        this.ledger = ledger;
        this.queue = ledger.queue();
        this.ring = owner.state().ring();
        this.index = owner.java(I64, "index");
    }

    /** Adds the methods {@code pending} and {@code consumed}. */
    static void add(SideClass owner, Ledger ledger, Map<Ring, String> lanes) throws NotInvertible {
        Handover handover = new Handover(owner, ledger);
        owner.add(
                SideClass.override("pending").returns(long.class).addParameter(long.class, "index"),
                handover.pending(lanes));
        Progress.addReport(owner, "consumed", handover.consumed);
    }

    private Body pending(Map<Ring, String> lanes) throws NotInvertible {
        Optional<Progress> progress = Progress.of(queue);
        Optional<Progress> telling = progress.filter(this::tellsFullFromEmpty);
        if (telling.isPresent() && queue.ring().busy() == null) {
            return telling.get().distance(owner, true);
        }
        Optional<Val> published = OwnerBits.of(queue).flatMap(this::isPublished).or(() -> isListed(lanes));
        if (published.isEmpty()) {
            throw new NotInvertible(
                    progress.isPresent()
                            ? "an index modulo the depth cannot tell a full ring from an empty one, unless max_entries is less than the depth"
                            : "publish does not always store " + queue.ring().name()
                                    + ".next in memory, or its first value there could pass for a position"
                                    + (queue.held() == null
                                            ? ""
                                            : "; nor does the held word show which slots are new"));
        }
        return owner.body().when(published.get(), "return UNCOUNTED;").line("return 0;");
    }

    /** The test of a position in a side ring that every request appends to, if the host stores one. */
    private Optional<Val> isListed(Map<Ring, String> lanes) {
        return queue.sideRings().stream()
                .flatMap(side -> Progress.of(queue, side).stream())
                .filter(progress -> progress.tellsFullFromEmpty(queue) && isAlwaysUsed(progress.ring()))
                .findFirst()
                .map(progress -> {
                    String listed = owner.methodName("listed");
                    owner.add(
                            MethodSpec.methodBuilder(listed)
                                    .addModifiers(Modifier.PRIVATE)
                                    .returns(long.class)
                                    .addParameter(long.class, "index"),
                            progress.distance(owner, true));
                    return owner.java(
                                    I64,
                                    "$L(this.$L.index())",
                                    listed,
                                    Objects.requireNonNull(lanes.get(progress.ring())))
                            .with(Sign.NOT_EQUAL, 0);
                });
    }

    private boolean isAlwaysUsed(Ring side) {
        return EntryPlan.ofAll(queue)
                .allMatch(plan -> plan.ranges()
                                .of(Geometry.value(side, Expr.Property.SPAN))
                                .min()
                                .signum()
                        > 0);
    }

    private boolean tellsFullFromEmpty(Progress progress) {
        Ring entries = queue.ring();
        return entries.maxEntries() != null
                || !ledger.mostSlots().equals(entries.depth())
                || !progress.modulus().equals(entries.depth());
    }

    /** The test of the slot at the index, if its held word alone decides. */
    private Optional<Val> isPublished(OwnerBits bits) {
        Word lap = bits.ofLap();
        org.ringsmith.dsl.model.Field busy = queue.ring().busy();
        if (busy != null) {
            clear(lap);
            return Optional.of(Reads.field(busy, ring.region(), ring.offset(ring.slot(index)))
                    .with(Sign.NOT_EQUAL, busy.encoding().bias()));
        }
        Val found = new Val.Load(address(index, lap));
        if (bits.tellsLap(queue) && (!ledger.spansSlots() || bits.inOtherWords())) {
            Values values = owner.state().values(ring.position(index, index.plus(1), () -> Val.number(0)));
            Words words = new Words(owner.state(), values);
            return Optional.of(found.with(Sign.XOR, words.value(lap))
                    .and(words.value(bits.lapMask(values.ranges())))
                    .with(Sign.EQUAL, 0));
        }
        if (bits.alwaysSet() == 0 || ledger.spansSlots()) {
            return Optional.empty();
        }
        Val isSet = found.and(Val.bits(bits.alwaysSet(), found.type() == I64 ? I64 : I32))
                .with(Sign.NOT_EQUAL, 0);
        if (ledger.ender().map(CompletionQueue::inPlace).isPresent()) {
            // The completion clears the flag, and until then it stays set.
            return Optional.of(owner.java(Basic.BOOL, "isOverwritten(index)").with(Sign.BOTH, isSet));
        }
        clear(lap);
        return Optional.of(isSet);
    }

    private void clear(Word word) {
        Val zero = word.byteSize() == Long.BYTES ? Val.number(0).asLong() : Val.number(0);
        consumed.add(new Op.Store(address(index.minus(Val.number(1)), word), zero));
    }

    private Address address(Val at, Word word) {
        return Words.address(ring.region(), ring.offset(ring.slot(at)).plus(word.byteOffset()), word.byteSize(), word);
    }
}
