package org.ringsmith.generator.ir;

import static org.ringsmith.generator.ir.Basic.BOOL;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a queue adds where its memory stays mapped for as long as it is reachable: routines that take the place of the hot
 * ones, reach that memory by its address, and hand all that is unusual to the general routine.
 *
 * @param closed what any thread sets to close the memory, before it takes the device's pages away
 * @param shortcuts the routines that have a {@link Routine#shortcut}, for a target that has no checks to lose
 */
public record DirectForm(Field closed, List<Field> fields, List<Routine> routines, List<Routine> shortcuts) {
    DirectForm() {
        this(
                new Field("closed", BOOL, Field.Writer.CLOSER, null, ""),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>());
        fields.add(closed);
    }

    /** The parts and the routines that its code names. */
    public Set<Object> reached() {
        Stream<Op> creation = fields.stream()
                .flatMap(field -> Stream.ofNullable(field.initial()))
                .map(Op.Do::new);
        List<Op> ops = Stream.concat(creation, routines.stream().flatMap(routine -> routine.body().ops().stream()))
                .toList();
        Stream<Object> byValues = Trees.parts(ops).mapMulti((value, found) -> {
            switch (value) {
                case Val.Get get -> found.accept(get.field());
                case Val.Cell cell -> found.accept(cell.rows());
                case Val.Size size -> found.accept(size.part());
                case Val.Bytes bytes -> found.accept(bytes.memory());
                case Val.Base base -> found.accept(base.memory());
                case Val.Load load -> found.accept(load.address().memory());
                case Val.Call call -> found.accept(call.routine());
                default -> {}
            }
        });
        Stream<Object> byStatements = Trees.statements(ops).flatMap(op -> Trees.memory(op).stream());
        return Stream.concat(byValues, byStatements).collect(Collectors.toSet());
    }
}
