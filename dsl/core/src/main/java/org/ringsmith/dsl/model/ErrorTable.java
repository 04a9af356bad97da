package org.ringsmith.dsl.model;

/** A device's error codes with their texts, and the status that each stands for. */
public record ErrorTable(Enumeration codes, Mapping status) {
    public String name() {
        return codes.name();
    }
}
