package org.ringsmith.dsl.diff;

/** Finds one family of changes. {@link Diff} lists the rules. */
interface Rule {
    void find(DeviceMatch match, Changes changes);
}
