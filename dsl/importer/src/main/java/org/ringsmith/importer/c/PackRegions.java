package org.ringsmith.importer.c;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.ringsmith.importer.source.Identifiers;

/** Finds where a macro that is not defined, or a header that is missing, may have put a {@code #pragma pack} in force. */
final class PackRegions {
    private static final Pattern OPENS = Pattern.compile("(?i)begin|start|push|psh|pragma|pack_?(on|\\d)|_on$");
    private static final Pattern CLOSES =
            Pattern.compile("(?i)(?<![a-z])end|end(?![a-z])|pop|stop|close|off|restore|reset|default|\\( \\)");
    private static final Pattern UNSTACKED = Pattern.compile("(?i)off|reset|default|(?<!pop)\\( \\)");
    private static final Set<String> SIDES =
            Set.of("begin", "start", "push", "on", "end", "stop", "pop", "close", "off");

    private record Opened(String name, String doubt) {}

    private final List<Opened> open = new ArrayList<>();
    private final NavigableMap<Integer, String> doubts = new TreeMap<>(Map.of(Integer.MIN_VALUE, ""));

    /** Calls come in the order of their offsets. */
    void missing(String header, int offset) {
        String name = header.replaceAll(".*/|\\.h$", "");
        boolean packing = Identifiers.speaksOfPacking(name);
        List<String> parts = Identifiers.parts(name.replace('-', '_'));
        if (packing ? CLOSES.matcher(name).find() : parts.stream().anyMatch(Set.of("end", "pop", "close")::contains)) {
            close(name, offset);
        } else if (packing ? OPENS.matcher(name).find() : parts.contains("begin") || parts.contains("push")) {
            open(name, offset, header + " was not found, and may pack it; use -I");
        }
    }

    /** False if it ends a region, and so is no part of the declaration after it. */
    boolean stray(StrayMacro stray, boolean ownLine, String doubt) {
        boolean numbered = StrayMacro.isPackLimit(stray.arguments()) && !stray.beforeDefinition();
        // One that wraps a declaration or names an alignment is no pragma.
        boolean packing = Identifiers.speaksOfPacking(stray.name())
                && !stray.arguments().contains(";")
                && !stray.name().matches("(?i)(?!.*(pack|pragma)).*align.*");
        boolean bare = stray.arguments().isEmpty();
        boolean again = open.stream().anyMatch(opened -> opened.name().equals(stray.name()));
        String text = stray.name() + (packing || again ? stray.arguments() : "");
        if (CLOSES.matcher(text).find() && !open.isEmpty()) {
            close(text, stray.offset());
            return false;
        }
        boolean opens = (packing || bare) && OPENS.matcher(text).find();
        if (opens || numbered || (ownLine && (packing || (bare && stray.beforeDefinition())))) {
            open(stray.name(), stray.offset(), doubt);
        }
        return true;
    }

    private void open(String name, int offset, String doubt) {
        open.add(new Opened(name, doubt));
        doubts.put(offset, doubt);
    }

    private void close(String text, int offset) {
        List<Opened> own = open.stream()
                .filter(opened -> belongTogether(opened.name(), text))
                .toList();
        if (UNSTACKED.matcher(text).find()) {
            open.removeAll(own);
        } else if (!own.isEmpty()) {
            open.remove(open.lastIndexOf(own.getLast()));
        }
        doubts.put(offset, open.isEmpty() ? "" : open.getLast().doubt());
    }

    private static boolean belongTogether(String opener, String closer) {
        return (Identifiers.speaksOfPacking(opener) && Identifiers.speaksOfPacking(closer))
                || subject(opener).equals(subject(closer));
    }

    private static List<String> subject(String text) {
        return Identifiers.parts(text.replaceFirst("\\(.*", "").replace('-', '_')).stream()
                .filter(part -> !SIDES.contains(part))
                .toList();
    }

    /** Why a struct that ends here may be packed by what stands far before it, or empty. */
    String doubt(int offset) {
        return doubts.headMap(offset, true).lastEntry().getValue();
    }
}
