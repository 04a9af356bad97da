package org.ringsmith.dsl.diff;

import java.util.Set;
import org.ringsmith.dsl.model.Variable;

/**
 * What the runs of both versions on one sample share.
 *
 * @param arguments the operands of the request, or the parameters of the action
 * @param brokenMaps by their old names
 */
record Trial(
        DeviceMatch device,
        QueueMatch queue,
        Pairing<Variable> arguments,
        Set<String> brokenMaps,
        Search search,
        Sample sample) {}
