package org.ringsmith.benchmarks;

import java.util.List;

/** A set of the oracle's cases, and how the two sides in C are asked for it. */
enum Suite {
    USUAL("limit"),
    HARDER("harder");

    /** The name of the limit's program, before the device's. */
    final String program;

    Suite(String program) {
        this.program = program;
    }

    List<String> oracleFlags() {
        return this == HARDER ? List.of("--harder") : List.of();
    }
}
