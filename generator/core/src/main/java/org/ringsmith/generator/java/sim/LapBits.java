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
        return ExprTree.parts(when)
                .flatMap(part -> part instanceof Expr.Read(Field field) ? flips(field) : Stream.empty())
                .filter(flip -> images.stream()
                        .allMatch(image -> mayBeNew(when, image, true) && mayBeNew(when, image.xor(flip), false)))
                .findFirst()
                .orElseThrow(() -> new NotInvertible("no change of one field makes an entry new on the next lap"));
    }

    private static Stream<BigInteger> flips(Field field) {
        return IntStream.range(1, 1 << Math.min(field.bits(), WIDEST_SEARCH))
                .mapToObj(raw -> bits(IntStream.range(0, WIDEST_SEARCH)
                        .filter(bit -> (raw >> bit & 1) != 0)
                        .map(bit -> (int) field.memoryBit(bit))));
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
