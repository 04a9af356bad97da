package org.ringsmith.generator.ir;

import static org.ringsmith.generator.ir.Basic.VOID;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a queue adds where its memory stays mapped for as long as it is reachable: routines that take the place of the hot
 * ones, reach that memory by its address, and hand all that is unusual to the general routine.
 *
 * @param closing what any thread runs to close the memory, before it takes the device's pages away
 */
public record DirectForm(Routine closing, List<Field> fields, List<Routine> routines) {
    DirectForm() {
        this(new Routine("note_closing", Routine.Role.HELPER, VOID).exclusive(), new ArrayList<>(), new ArrayList<>());
        routines.add(closing);
    }

    /** The parts and the routines that its code names. */
    public Set<Object> reached() {
        List<Op> ops = routines.stream()
                .flatMap(routine -> routine.body().ops().stream())
                .toList();
        Stream<Object> byValues = Trees.parts(ops).mapMulti((value, found) -> {
            switch (value) {
                case Val.Get get -> found.accept(get.field());
                case Val.Cell cell -> found.accept(cell.rows());
                case Val.Size size -> found.accept(size.part());
                case Val.Load load -> found.accept(load.address().memory());
                case Val.Call call -> found.accept(call.routine());
                default -> {}
            }
        });
        Stream<Object> byStatements = Trees.statements(ops).flatMap(op -> Trees.memory(op).stream());
        Stream<Object> byBases = fields.stream()
                .flatMap(field -> Stream.ofNullable(field.initial()))
                .flatMap(Trees::parts)
                .flatMap(value -> value instanceof Val.Base base ? Stream.of(base.memory()) : Stream.empty());
        return Stream.of(byValues, byStatements, byBases).flatMap(each -> each).collect(Collectors.toSet());
    }
}
