package org.ringsmith.importer.c;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorPragmaStatement;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorStatement;
import org.eclipse.cdt.core.dom.ast.IASTTranslationUnit;
import org.ringsmith.importer.source.Identifiers;

/** What the pragmas that change layouts ask for at each offset. */
final class PackPragmas {
    /**
     * @param limit the greatest alignment allowed, or 0 for any
     * @param doubt why that is not known, or empty
     */
    record Packing(int limit, String doubt) {
        static final Packing NATURAL = new Packing(0, "");
    }

    private record Saved(String label, Packing packing) {}

    private record Pragma(String text, String doubt) {}

    private static final Pattern PACK = Pattern.compile("pack\\(([^()]*)\\);?");
    private static final Pattern OTHER =
            Pattern.compile("(scalar_storage_order|ms_struct|optionsalign|align|pack(?![a-z_]))(.*)");
    private static final String LIMIT = "(0x)?0?[01248]|16|0x10";

    private final NavigableMap<Integer, Packing> packings = new TreeMap<>(Map.of(Integer.MIN_VALUE, Packing.NATURAL));
    private final Deque<Saved> stack = new ArrayDeque<>();
    private final Map<String, String> unsupported = new TreeMap<>();
    private final Set<String> texts = new HashSet<>();
    private Packing packing = Packing.NATURAL;

    PackPragmas(IASTTranslationUnit unit, Map<Integer, String> operators, Conditions conditions) {
        Map<Integer, Pragma> pragmas = new TreeMap<>();
        operators.forEach((offset, text) -> pragmas.put(
                offset,
                text.startsWith("\"")
                        ? new Pragma(compact(text), "")
                        : new Pragma(
                                Identifiers.speaksOfPacking(text) ? "pack(1)" : "",
                                "_Pragma(" + text + ") uses a macro that is not defined; use --include, -I or -D")));
        for (IASTPreprocessorStatement statement : unit.getAllPreprocessorStatements()) {
            if (statement instanceof IASTPreprocessorPragmaStatement pragma && pragma.isActive()) {
                pragmas.put(Attributes.start(pragma), new Pragma(compact(new String(pragma.getMessage())), ""));
            }
        }
        for (Conditions.Pragmas branches : conditions.doubtfulPragmas()) {
            List<String> skipped =
                    branches.texts().stream().map(PackPragmas::compact).toList();
            if (branches.skipped()) {
                for (int i = 0; i < skipped.size(); i++) {
                    pragmas.put(branches.offset() - skipped.size() + i, new Pragma(skipped.get(i), branches.doubt()));
                }
            } else if (skipped.getLast().matches(".*\\d\\)")) {
                pragmas.put(branches.offset(), new Pragma("pack(1)", branches.doubt()));
            }
        }
        pragmas.values().forEach(pragma -> texts.add(pragma.text()));
        pragmas.forEach((offset, pragma) -> {
            read(pragma);
            packings.put(
                    offset,
                    unsupported.isEmpty()
                            ? packing
                            : new Packing(0, unsupported.values().iterator().next()));
        });
    }

    private static String compact(String text) {
        return text.replaceAll("(?s)/\\*.*?\\*/|//.*|[\\s\"\\\\]", "");
    }

    private void read(Pragma pragma) {
        Matcher pack = PACK.matcher(pragma.text());
        Matcher other = OTHER.matcher(pragma.text());
        if (pack.matches()) {
            apply(List.of(pack.group(1).split(",", -1)), pragma);
        } else if (other.matches() && other.group(1).equals("pack")) {
            packing = unclear(pragma);
        } else if (other.matches() && other.group(2).matches("=?\\(?(default|little-endian|off|reset|natural)\\)?")) {
            unsupported.remove(other.group(1));
        } else if (other.matches()) {
            unsupported.put(
                    other.group(1),
                    "#pragma " + other.group(1).replace("optionsalign", "options align") + " is not supported");
        }
    }

    private void apply(List<String> arguments, Pragma pragma) {
        String label = arguments.size() > 1 && !arguments.get(1).matches("\\d.*") ? arguments.get(1) : "";
        String action = arguments.getFirst();
        if (action.equals("push")) {
            stack.push(new Saved(label, packing));
        }
        if (action.isEmpty()) {
            packing = Packing.NATURAL;
        } else if (action.equals("pop") && arguments.size() == (label.isEmpty() ? 1 : 2)) {
            pop(label);
        } else if (arguments.getLast().matches(LIMIT) && !action.equals("pop")) {
            packing = new Packing(Integer.decode(arguments.getLast()), pragma.doubt());
        } else if (!List.of("push", "show").contains(arguments.getLast())
                && !(arguments.size() == 2 && texts.contains("pack(pop," + label + ")"))) {
            // gcc takes a macro here for a label or ignores it, while other compilers expand it.
            packing = unclear(pragma);
        }
    }

    private void pop(String label) {
        boolean labelled = stack.stream().anyMatch(saved -> saved.label().equals(label));
        while (!label.isEmpty() && labelled && !stack.getFirst().label().equals(label)) {
            stack.pop();
        }
        packing = stack.isEmpty() ? packing : stack.pop().packing();
    }

    private static Packing unclear(Pragma pragma) {
        return new Packing(0, "compilers differ on #pragma " + pragma.text() + "; give it a number, as in pack(1)");
    }

    Packing at(int offset) {
        return packings.headMap(offset, true).lastEntry().getValue();
    }
}
