package org.ringsmith.dsl.model.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class LapsTest {
    private static final Expr INDEX = new Expr.RingValue("sq", Expr.Property.INDEX);
    private static final Expr OWN = over(INDEX, 8);
    private static final Expr LATER = over(Exprs.add(INDEX, Exprs.literal(2)), 8);

    private static Expr over(Expr dividend, int divisor) {
        return Exprs.binary(Expr.Operator.DIVIDE, dividend, Exprs.literal(divisor));
    }

    @Test
    void aDividedSlotIsNoLap() {
        assertThat(List.of(OWN, LATER, new Expr.Phase(true))).allMatch(Laps::isLap);
        assertThat(List.of(
                        over(Exprs.binary(Expr.Operator.REMAINDER, INDEX, Exprs.literal(8)), 2),
                        over(Exprs.slice(INDEX, 15, 0), 2)))
                .noneMatch(Laps::isLap);
    }

    @Test
    void aLaterSlotMayLieOnAnotherLapThanItsEntry() {
        Expr sum = Exprs.add(OWN, LATER);

        assertThat(Laps.startingOn(3, sum)).isEqualTo(Exprs.add(Exprs.literal(3), LATER));
        assertThat(Laps.on(3, sum)).isEqualTo(Exprs.literal(6));
    }
}
