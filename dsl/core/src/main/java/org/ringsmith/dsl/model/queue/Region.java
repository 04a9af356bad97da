package org.ringsmith.dsl.model.queue;

import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Origin;

/** Memory beside the rings that a queue stores to. */
public record Region(String name, Kind kind, Layout layout, Origin origin) {

    public enum Kind {
        RECORD,
        REGISTER,
        COMBINING_REGISTER,
        CALLBACK
    }
}
