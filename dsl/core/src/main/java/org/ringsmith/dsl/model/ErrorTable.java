package org.ringsmith.dsl.model;

import java.util.List;

/**
 * A device's error codes with their texts, and the status that each stands for.
 *
 * @param logNames the words that stand before such a code in a log
 */
public record ErrorTable(Enumeration codes, Mapping status, List<String> logNames) {
    public String name() {
        return codes.name();
    }
}
