package org.ringsmith.dsl.diff.rules;

import org.ringsmith.dsl.diff.match.DeviceMatch;

/** Finds one family of changes. {@link Rules} lists them all. */
interface Rule {
    void find(DeviceMatch match, Changes changes);
}
