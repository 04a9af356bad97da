package org.ringsmith.benchmarks;

import java.util.List;
import java.util.Locale;

/** A set of the oracle's cases, and how the sides in C are asked for it. */
enum Suite {
    USUAL,
    HARDER,
    /** Datagrams and shared receives, which are set beside the provider alone. */
    UD_SRQ;

    boolean appliesTo(Card card) {
        return this != UD_SRQ || UdSrqCard.of(card).isPresent();
    }

    boolean hasLimit() {
        return this != UD_SRQ;
    }

    /** The name of the limit's program, before the device's. */
    String program() {
        return this == USUAL ? "limit" : label();
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    List<String> oracleFlags() {
        return this == USUAL ? List.of() : List.of("--" + label().replace('_', '-'));
    }
}
