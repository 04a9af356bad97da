package org.ringsmith.generator.java.sim;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;

/** Finds the bits that a device flips in its entries on every other lap. Bit {@code n} is {@link Field#memoryBit}'s. */
final class LapBits {
    private static final int WIDEST_SEARCH = 8;

    private LapBits() {}

    /** {@code images} are the entries of the first lap, which {@code when} must take for new. */
    static BigInteger of(Expr when, List<BigInteger> images) throws NotInvertible {
        if (!ExprTree.contains(when, Expr.Phase.class::isInstance)) {
            return BigInteger.ZERO;
        }
        List<Field> fields = ExprTree.parts(when)
                .flatMap(part -> part instanceof Expr.Read(Field field) ? Stream.of(field) : Stream.empty())
                .distinct()
                .toList();
        Stream<BigInteger> ofSeveral = choices(fields.size())
                .map(chosen -> bits(chosen.map(i -> (int) fields.get(i).memoryBit(0))));
        return Stream.concat(fields.stream().flatMap(LapBits::flips), ofSeveral)
                .filter(flip -> images.stream()
                        .allMatch(image -> mayBeNew(when, image, true) && mayBeNew(when, image.xor(flip), false)))
                .findFirst()
                .orElseThrow(() -> new NotInvertible(
                        "no change of one field, or of one bit in each, makes an entry new on the next lap"));
    }

    private static Stream<BigInteger> flips(Field field) {
        return choices(field.bits()).map(chosen -> bits(chosen.map(bit -> (int) field.memoryBit(bit))));
    }

    /** Each way to choose some of the first numbers below the count. */
    private static Stream<IntStream> choices(int count) {
        return IntStream.range(1, 1 << Math.min(count, WIDEST_SEARCH))
                .mapToObj(set -> IntStream.range(0, WIDEST_SEARCH).filter(i -> (set >> i & 1) != 0));
    }

    private static BigInteger bits(IntStream places) {
        return places.mapToObj(BigInteger.ONE::shiftLeft).reduce(BigInteger.ZERO, BigInteger::or);
    }

    /** The context, which is not known here, may still have a say. */
    private static boolean mayBeNew(Expr when, BigInteger image, boolean evenLap) {
        Expr decided = ExprTree.rewrite(when, part -> switch (part) {
            case Expr.Phase phase -> Exprs.bool(phase.firstLap() == evenLap);
            case Expr.Read(Field field) ->
                Exprs.literal(bits(
                        IntStream.range(0, field.bits()).filter(bit -> image.testBit((int) field.memoryBit(bit)))));
            default -> part;
        });
        return !Exprs.is(decided, 0);
    }
}
