package org.ringsmith.dsl.diff.search;

import java.util.Set;
import org.ringsmith.dsl.diff.match.DeviceMatch;
import org.ringsmith.dsl.diff.match.Pairing;
import org.ringsmith.dsl.diff.match.QueueMatch;
import org.ringsmith.dsl.model.Variable;

/**
 * What the runs of both versions on one sample share.
 *
 * @param arguments the operands of the request, or the parameters of the action
 * @param brokenMaps by their old names
 */
public record Trial(
        DeviceMatch device,
        QueueMatch queue,
        Pairing<Variable> arguments,
        Set<String> brokenMaps,
        Search search,
        Sample sample) {}
