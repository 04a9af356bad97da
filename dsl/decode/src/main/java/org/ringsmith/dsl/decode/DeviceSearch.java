package org.ringsmith.dsl.decode;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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
        List<String> named =
                all.stream().filter(mentioned(all, input)::contains).toList();
        List<Trial> best = best(named, input, options);
        if (!best.isEmpty()) {
            return report(best, "which the log names");
        }
        best = best(all.stream().filter(name -> !named.contains(name)).toList(), input, options);
        if (named.size() == 1
                && (best.isEmpty() || best.getFirst().suitability().best() != Suitability.Grade.GOOD)) {
            // Damaged rows fit no device well, and the one that is named says best what is wrong.
            Device device = Descriptions.bundled(named.getFirst()).devices().getFirst();
            return "Decoding as " + device.name() + ", which the log names, although it fits badly.\n\n"
                    + DumpDecoder.decode(device, input, options);
        }
        if (best.isEmpty()) {
            throw new DecodeException("found no dump or error code that fits a bundled device; to see why, name one of "
                    + String.join(", ", all) + ", or a description of your own");
        }
        return report(best, "the bundled device that fits best");
    }

    private static Set<String> mentioned(List<String> names, DumpInput input) {
        Set<String> found = new HashSet<>();
        for (Line line : input.log().lines()) {
            String text = line.text().toLowerCase(Locale.ROOT);
            for (String name : names) {
                if (!found.contains(name)
                        && text.contains(name)
                        && Pattern.compile("(?<![a-z])" + Pattern.quote(name) + "(?![a-z])")
                                .matcher(text)
                                .find()) {
                    found.add(name);
                }
            }
        }
        return found;
    }

    private static List<Trial> best(List<String> names, DumpInput input, DecodeOptions options) {
        List<Trial> trials = new ArrayList<>();
        for (String name : names) {
            Descriptions.bundled(name)
                    .devices()
                    .forEach(device -> attempt(name, device, input, options).ifPresent(trials::add));
        }
        Optional<Suitability> top = trials.stream()
                .map(Trial::suitability)
                .max(Suitability.BETTER)
                .filter(best -> best.best() != Suitability.Grade.NONE);
        return trials.stream()
                .filter(trial -> top.equals(Optional.of(trial.suitability())))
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
