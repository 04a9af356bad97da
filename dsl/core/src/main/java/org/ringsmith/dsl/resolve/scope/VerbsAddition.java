package org.ringsmith.dsl.resolve.scope;

import java.util.List;
import java.util.Optional;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.model.Span;

/** Requests that a device has only if an amendment names them, with the kinds and the operand that they bring. */
record VerbsAddition(String name, List<String> kinds, String operand) {
    private static final List<VerbsAddition> ALL = List.of(
            new VerbsAddition("datagrams", List.of("datagrams", "send_to", "send_to_with_imm"), "to"),
            new VerbsAddition("send_with_header", List.of("send_with_header"), "header"));

    /** The one that would bring an unknown name. The names that are known there show whether it is about {@code Send}. */
    static Optional<VerbsAddition> bringing(String unknown, List<String> known) {
        return ALL.stream()
                .filter(each -> (each.kinds.contains(unknown) && known.contains("send_with_imm"))
                        || (each.operand.equals(unknown)
                                && known.contains("solicited")
                                && known.contains("compare_add")))
                .findFirst();
    }

    Finding missing(Span where) {
        return Finding.of(
                        CoreCode.UNRESOLVED_NAME,
                        where,
                        "this device uses the built-in '%s', but has not asked for it".formatted(name))
                .withHelp("add 'amend requests Send { %s }'".formatted(name)
                        + (kinds.size() > 1
                                ? "; to give only these an operand, write '%s(NAME: TYPE) {}'".formatted(name)
                                : ""));
    }
}
