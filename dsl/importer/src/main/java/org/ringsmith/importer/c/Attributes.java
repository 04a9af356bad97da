package org.ringsmith.importer.c;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.parser.IToken;
import org.eclipse.cdt.internal.core.dom.parser.ASTNode;

/** The attributes of a translation unit, by the offset of the token after them. Each is taken once, innermost first. */
final class Attributes {
    /** Its name has no surrounding underscores; its argument is C text, or empty. */
    record Attribute(String name, String argument) {}

    private record Run(int previousType, List<Attribute> attributes) {}

    /** Stands for a macro that is not defined; the argument is its name. */
    static final String UNKNOWN_MACRO = "unknown macro";

    static final Set<Integer> TAG_KEYWORDS = Set.of(IToken.t_struct, IToken.t_union, IToken.t_enum);

    private final NavigableMap<Integer, Run> runs = new TreeMap<>();

    /** Reads {@code ( a, b ( x ) )}. */
    static List<Attribute> parse(List<String> tokens) {
        List<Attribute> attributes = new ArrayList<>();
        List<String> current = new ArrayList<>();
        int depth = 0;
        for (String token : tokens) {
            depth -= token.equals(")") ? 1 : 0;
            if (depth > 1 || (depth == 1 && !token.equals(","))) {
                current.add(token);
            } else if (!current.isEmpty()) {
                List<String> argument = current.size() > 3 ? current.subList(2, current.size() - 1) : List.of();
                attributes.add(new Attribute(current.getFirst().replaceAll("^__|__$", ""), String.join(" ", argument)));
                current.clear();
            }
            depth += token.equals("(") ? 1 : 0;
        }
        return attributes;
    }

    void add(int nextOffset, int previousType, List<Attribute> attributes) {
        if (!attributes.isEmpty()) {
            runs.put(nextOffset, new Run(previousType, attributes));
        }
    }

    /** Those after the keyword or the closing brace of a definition that ends before {@code limit}. */
    List<Attribute> takeOfDefinition(IASTNode specifier, int limit) {
        List<Attribute> taken = new ArrayList<>();
        runs.subMap(start(specifier), false, Math.max(limit, end(specifier)), true)
                .values()
                .removeIf(run -> (run.previousType() == IToken.tRBRACE || TAG_KEYWORDS.contains(run.previousType()))
                        && taken.addAll(run.attributes()));
        return taken;
    }

    /** Those before a token from {@code from} to {@code to}, both included. */
    List<Attribute> take(int from, int to) {
        List<Attribute> taken = new ArrayList<>();
        runs.subMap(from, true, Math.max(from, to), true).values().removeIf(run -> taken.addAll(run.attributes()));
        return taken;
    }

    /** In the sequence of all tokens, across files and macro expansions. */
    static int start(IASTNode node) {
        return ((ASTNode) node).getOffset();
    }

    static int end(IASTNode node) {
        return start(node) + ((ASTNode) node).getLength();
    }
}
