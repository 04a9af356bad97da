package org.ringsmith.dsl.decode;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.decode.log.Line;
import org.ringsmith.dsl.model.device.Device;

/** Decodes an input whose device is not given, with the bundled devices that it suits best. */
public final class DeviceSearch {
    private record Trial(String description, Device device, Report report, Suitability suitability) {
        /** As the command takes it. */
        String path() {
            return device.name().equals(description) ? description : description + ":" + device.name();
        }
    }

    private DeviceSearch() {}

    /** Loading takes most of the time, so the devices that the log names go first, and the others only if none of those fits. */
    public static String decode(DumpInput input, DecodeOptions options) throws DecodeException {
        List<String> all = Descriptions.bundledNames();
        List<String> named = all.stream().filter(name -> mentions(input, name)).toList();
        List<Trial> best = best(named, input, options);
        if (!best.isEmpty()) {
            return report(best, "which the log names");
        }
        best = best(all.stream().filter(name -> !named.contains(name)).toList(), input, options);
        if (best.isEmpty()) {
            throw new DecodeException("found no dump or error code that fits a bundled device; to see why, name one of "
                    + String.join(", ", all) + ", or a description of your own");
        }
        return report(best, "the bundled device that fits best");
    }

    private static boolean mentions(DumpInput input, String name) {
        Pattern word = Pattern.compile("(?i)(?<![a-z])" + Pattern.quote(name) + "(?![a-z])");
        return input.log().lines().stream()
                .map(Line::text)
                .anyMatch(text -> word.matcher(text).find());
    }

    private static List<Trial> best(List<String> names, DumpInput input, DecodeOptions options) {
        List<Trial> trials = new ArrayList<>();
        for (String name : names) {
            Descriptions.bundled(name)
                    .devices()
                    .forEach(device -> attempt(name, device, input, options).ifPresent(trials::add));
        }
        Suitability top = trials.stream()
                .map(Trial::suitability)
                .max(Comparator.naturalOrder())
                .orElse(Suitability.NONE);
        return trials.stream()
                .filter(trial -> trial.suitability() == top && top != Suitability.NONE)
                .toList();
    }

    private static Optional<Trial> attempt(String name, Device device, DumpInput input, DecodeOptions options) {
        try {
            Report report = Examination.of(device, input, options);
            return Optional.of(new Trial(name, device, report, report.suitability()));
        } catch (DecodeException nothingFits) {
            return Optional.empty();
        }
    }

    /** Generations of one device that say the same count as one. */
    private static String report(List<Trial> best, String reason) {
        Trial first = best.getFirst();
        String headline = first.report().headline();
        if (best.stream()
                .allMatch(trial -> trial.description().equals(first.description())
                        && trial.report().headline().equals(headline))) {
            String others = best.stream().skip(1).map(Trial::path).collect(Collectors.joining(" and "));
            return "Decoding as " + first.path() + ", " + reason
                    + (others.isEmpty() ? "" : "; " + others + " would do too") + ".\n\n"
                    + first.report().text();
        }
        Map<String, String> alike = new LinkedHashMap<>();
        best.forEach(trial -> alike.merge(trial.report().headline(), trial.path(), (some, more) -> some + ", " + more));
        return alike.entrySet().stream()
                .map(each -> each.getValue() + "\n  " + each.getKey() + "\n")
                .collect(Collectors.joining(
                        "", "Several devices fit. Name the one that wrote the log for its whole report.\n\n", ""));
    }
}
