package org.ringsmith.replay.c;

import java.util.List;
import org.ringsmith.replay.Node;

/**
 * A queue of a trace.
 *
 * @param number its place among the trace's queues, from 1
 * @param type what the manifest says of its struct
 */
record TraceQueue(int number, Node type) {
    Wire.Out start(Command command) {
        return command.start().number(number);
    }

    int numberOf(String function) {
        return type.get("functions").get(function).count();
    }

    boolean has(String function) {
        return type.get("functions").find(function) != null;
    }

    Wire.Out call(String function, List<Wire.Out> arguments) {
        return new Wire.Out().number(numberOf(function)).list(arguments);
    }

    Wire.Out call(String function, Wire.Out... arguments) {
        return call(function, List.of(arguments));
    }
}
