package org.ringsmith.dsl.decode;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.decode.Suitability.Grade;
import org.ringsmith.dsl.model.device.Device;

/** Decodes an input whose device is not given, with the bundled devices that it suits best. */
public final class DeviceSearch {
    private record Trial(String description, Device device, Report report, Suitability suitability) {
        boolean findsMostlyFailures() {
            int judged = Math.min(report.items().size(), Suitability.MOST_JUDGED);
            return suitability.best().compareTo(Grade.FAIR) >= 0
                    && 2
                                    * report.items().stream()
                                            .limit(judged)
                                            .filter(item -> item.doubt.isEmpty()
                                                    && item.entry().isKnownFailure())
                                            .count()
                            > judged;
        }

        /** As the command takes it. */
        String path() {
            return device.name().equals(description) ? description : description + ":" + device.name();
        }
    }

    private static final String NAMED = "which the log names";

    private DeviceSearch() {}

    /** Loading takes most of the time, so the devices that the log names go first, and the others only if none of those fits well. */
    public static String decode(DumpInput input, DecodeOptions options) throws DecodeException {
        List<String> all = Descriptions.bundledNames();
        List<String> named = mentioned(all, input);
        Set<String> failing = new TreeSet<>();
        List<Trial> ofNamed = best(named, input, options, failing);
        if (grade(ofNamed) == Grade.GOOD) {
            return report(ofNamed, NAMED);
        }
        List<Trial> others =
                best(all.stream().filter(name -> !named.contains(name)).toList(), input, options, failing);
        if (!ofNamed.isEmpty() && grade(ofNamed).compareTo(grade(others)) >= 0) {
            return report(ofNamed, NAMED);
        }
        boolean onlyCodes = !others.isEmpty() && others.getFirst().report().holdsOnlyCodes();
        if (named.isEmpty() || grade(others) == Grade.GOOD || onlyCodes) {
            if (others.isEmpty()) {
                throw new DecodeException(
                        "found no dump or error code that fits a bundled device; to see why, name one of "
                                + String.join(", ", all) + ", or a description of your own");
            }
            others.forEach(trial -> failing.remove(trial.description()));
            return report(
                    others,
                    "the bundled device that fits best"
                            + (failing.isEmpty()
                                    ? ""
                                    : ", although these bytes are errors of " + String.join(" or ", failing) + " too"));
        }
        // Damaged rows fit no device well, and the one that is named says best what is wrong.
        Device device = Descriptions.bundled(named.getFirst()).devices().getFirst();
        Report report = Examination.of(device, input, options);
        if (grade(others) == Grade.FAIR) {
            return several(Stream.concat(
                            others.stream(),
                            Stream.of(new Trial(named.getFirst(), device, report, report.suitability())))
                    .toList());
        }
        return "Decoding as " + device.name() + ", " + NAMED + ", although it fits badly.\n\n" + ReportText.of(report);
    }

    private static Grade grade(List<Trial> best) {
        return best.isEmpty() ? Grade.NONE : best.getFirst().suitability().best();
    }

    /** A name may be made of hex digits, so it does not count within a number. */
    private static List<String> mentioned(List<String> names, DumpInput input) {
        Map<String, Pattern> unseen = new HashMap<>();
        names.forEach(name -> unseen.put(
                name, Pattern.compile("(?<![a-z\\d])(?!\\p{XDigit}{6})" + Pattern.quote(name) + "(?![a-z])")));
        input.log()
                .prose()
                .map(text -> text.toLowerCase(Locale.ROOT))
                .forEach(text -> unseen.entrySet()
                        .removeIf(name -> text.contains(name.getKey())
                                && name.getValue().matcher(text).find()));
        return names.stream().filter(name -> !unseen.containsKey(name)).toList();
    }

    /** Adds to {@code failing} the descriptions that find mostly known failures. */
    private static List<Trial> best(List<String> names, DumpInput input, DecodeOptions options, Set<String> failing) {
        List<Trial> best = new ArrayList<>();
        for (String name : names) {
            for (Device device : Descriptions.bundled(name).devices()) {
                attempt(name, device, input, options)
                        .filter(trial -> trial.suitability().best() != Grade.NONE)
                        .ifPresent(best::add);
                best.stream()
                        .filter(trial -> trial.device().equals(device) && trial.findsMostlyFailures())
                        .forEach(trial -> failing.add(name));
                // The report of a big log is big too, so only the best are kept.
                best.stream()
                        .map(Trial::suitability)
                        .max(Suitability.BETTER)
                        .ifPresent(top ->
                                best.removeIf(trial -> !trial.suitability().equals(top)));
            }
        }
        return best;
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
        String headline = ReportText.headline(first.report());
        if (best.stream()
                .allMatch(trial -> trial.description().equals(first.description())
                        && ReportText.headline(trial.report()).equals(headline))) {
            String others = best.stream().skip(1).map(Trial::path).collect(Collectors.joining(" and "));
            return "Decoding as " + first.path() + ", " + reason
                    + (others.isEmpty() ? "" : "; " + others + " would do too") + ".\n\n"
                    + ReportText.of(first.report());
        }
        return several(best);
    }

    private static String several(List<Trial> best) {
        Map<String, String> alike = new LinkedHashMap<>();
        best.forEach(trial ->
                alike.merge(ReportText.headline(trial.report()), trial.path(), (some, more) -> some + ", " + more));
        return alike.entrySet().stream()
                .map(each -> each.getValue() + "\n  " + each.getKey() + "\n")
                .collect(Collectors.joining(
                        "",
                        "Several devices fit. For the whole report, decode again with the one that wrote the log.\n\n",
                        ""));
    }
}
