package org.ringsmith.generator.ir;

import org.ringsmith.dsl.model.Enumeration;

/** What a value is. */
public sealed interface Type permits Basic, Type.Named, Type.QueueRef, Type.QueueTable, Type.SharedTable {
    /** A member of an enum, whose code is a number of that type. */
    record Named(Enumeration enumeration, Basic code) implements Type {}

    record QueueRef(Struct struct) implements Type {}

    /** Queues of one kind, by their keys. */
    record QueueTable(Struct struct) implements Type {}

    /** Shared queues of one kind, by the keys of those that they serve. One thread may read it while another adds. */
    record SharedTable(Struct struct) implements Type {}
}
