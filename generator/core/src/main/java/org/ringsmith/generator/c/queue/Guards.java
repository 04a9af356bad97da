package org.ringsmith.generator.c.queue;

import java.util.List;
import java.util.Optional;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.generator.c.CWords;
import org.ringsmith.generator.ir.Basic;
import org.ringsmith.generator.ir.Type;
import org.ringsmith.generator.ir.Val;

/** The tests of arguments that C needs because its types promise less than the IR's. */
final class Guards {
    static final int QP_BITS = 24;

    private Guards() {}

    /** The condition under which the argument is no value of its type, if there is one. */
    static Optional<String> misfit(Val.Var parameter, ValPrinter values) {
        return Optional.ofNullable(
                switch (parameter.type()) {
                    case Basic.SGES, Basic.INTS -> "(int32_t)" + values.count(parameter) + " < 0";
                    case Basic.DESTINATION ->
                        "!%1$s->handle || %1$s->qpn >> %2$s".formatted(values.print(parameter), QP_BITS);
                    case Type.Named named -> isNoMember(values.print(parameter).text(), named.enumeration());
                    default -> null;
                });
    }

    static String isNoMember(String number, Enumeration codes) {
        List<Long> members = codes.members().stream()
                .map(Enumeration.Member::value)
                .distinct()
                .sorted()
                .toList();
        return "!(" + CWords.isOneOf(number, false, members) + ")";
    }
}
