package org.ringsmith.cli;

import java.io.PrintWriter;
import java.util.stream.Collectors;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.InputException;
import org.ringsmith.dsl.model.device.Device;

/** Picks the one device that a command works on. */
final class Namesake {
    private Namesake() {}

    /** Of several, the one named like its file. A note that starts with {@code doing} then names the others. */
    static Device pick(Analysis analysis, String path, String doing, PrintWriter err) throws InputException {
        String fileName = path.replaceFirst(".*[/\\\\]", "").replaceFirst("\\.wqe$", "");
        Device namesake = analysis.device(fileName).orElse(null);
        if (namesake == null || analysis.devices().size() == 1) {
            return Inputs.onlyDevice(analysis, path);
        }
        String others = analysis.devices().stream()
                .map(Device::name)
                .filter(name -> !name.equals(fileName))
                .map(name -> path + ":" + name)
                .collect(Collectors.joining(" or "));
        err.println(doing + " " + fileName + "; for another device, give " + others + ".");
        return namesake;
    }
}
