package org.ringsmith.importer.c;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorMacroDefinition;
import org.eclipse.cdt.core.dom.ast.IMacroBinding;
import org.ringsmith.importer.source.Comments;
import org.ringsmith.importer.source.Remark;

/** Evaluates a header's object-like macros, as they stand at its end. */
final class Macros {
    private static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w*");
    private static final long MAX_EXPANSION_CHARS = 100_000;

    private final Map<String, IMacroBinding> defined;
    private final Map<String, IMacroBinding> needed = new LinkedHashMap<>();
    private final Map<String, Long> expansionSizes = new HashMap<>();
    private final Map<String, String> doubts = new HashMap<>();
    private final Conditions conditions;
    private final List<Remark> omissions;

    Macros(Map<String, IMacroBinding> defined, Conditions conditions, List<Remark> omissions) {
        this.conditions = conditions;
        this.defined = defined;
        this.omissions = omissions;
    }

    List<Constant> evaluate(List<IASTPreprocessorMacroDefinition> definitions, List<String> docs, Types types) {
        Map<String, String> docByName = new HashMap<>();
        for (int i = 0; i < docs.size(); i++) {
            docByName.put(name(definitions.get(i)), docs.get(i));
        }
        Map<String, IASTPreprocessorMacroDefinition> latest = new LinkedHashMap<>();
        for (IASTPreprocessorMacroDefinition definition : definitions) {
            IASTPreprocessorMacroDefinition earlier = latest.put(name(definition), definition);
            if (earlier != null && !earlier.getExpansion().equals(definition.getExpansion())) {
                omit(earlier, "line " + Comments.place(definition).line() + " defines it again");
            }
        }
        List<IASTPreprocessorMacroDefinition> usable = new ArrayList<>();
        for (IASTPreprocessorMacroDefinition definition : latest.values()) {
            if (!defined.containsKey(name(definition))) {
                omit(definition, "it is undefined again");
            } else if (expansionSize(name(definition)) > MAX_EXPANSION_CHARS) {
                omit(definition, "it is no integer constant, or expands to too much");
            } else if (doubts.containsKey(name(definition))) {
                omit(definition, doubts.getOrDefault(name(definition), ""));
            } else {
                usable.add(definition);
            }
        }
        Map<Integer, IASTNode> parsed =
                Expressions.parse(usable.stream().map(Macros::name).toList(), types.typedefNames(), needed.values());
        List<Constant> constants = new ArrayList<>();
        for (int i = 0; i < usable.size(); i++) {
            IASTPreprocessorMacroDefinition definition = usable.get(i);
            String doc = docByName.getOrDefault(name(definition), "");
            try {
                Value value = types.evaluator().evaluate(parsed.get(i));
                constants.add(new Constant(name(definition), value, Comments.place(definition), doc));
            } catch (NotConstantException e) {
                omit(definition, e.reason());
            }
        }
        return constants;
    }

    /**
     * An estimate, which is past the limit for a body that could unsettle the parsing of the next macro. On its way it
     * collects the macros that are needed, and passes their doubts on.
     */
    private long expansionSize(String name) {
        IMacroBinding macro = defined.get(name);
        if (macro == null || macro.isDynamic() || name.matches("(__|RTE_)?GENMASK(_U\\w+|32|64)?|FIELD_LOC")) {
            return 0;
        }
        Long known = expansionSizes.putIfAbsent(name, 0L);
        if (known != null) {
            return known;
        }
        needed.put(name, macro);
        if (!conditions.doubt(name).isEmpty()) {
            doubts.put(name, conditions.doubt(name));
        }
        String body = new String(macro.getExpansion());
        long size = isSelfContained(body) ? body.length() : MAX_EXPANSION_CHARS + 1;
        for (Matcher used = NAME.matcher(body); used.find() && size <= MAX_EXPANSION_CHARS; ) {
            size += expansionSize(used.group());
            if (doubts.containsKey(used.group())) {
                doubts.putIfAbsent(name, doubts.get(used.group()));
            }
        }
        if (body.contains("##")) {
            // Pasting can make any macro's name.
            defined.values().stream().filter(m -> !m.isDynamic()).forEach(m -> needed.put(m.getName(), m));
        }
        expansionSizes.put(name, size);
        return size;
    }

    private static boolean isSelfContained(String body) {
        int depth = 0;
        for (int i = 0; i < body.length() && depth >= 0; i++) {
            char c = body.charAt(i);
            if (c == '{' || c == '}' || c == ';') {
                return false;
            }
            depth += c == '(' || c == '[' ? 1 : c == ')' || c == ']' ? -1 : 0;
        }
        return depth == 0;
    }

    private void omit(IASTPreprocessorMacroDefinition definition, String reason) {
        omissions.add(new Remark(Comments.place(definition), "left out " + name(definition) + ": " + reason));
    }

    private static String name(IASTPreprocessorMacroDefinition definition) {
        return definition.getName().toString();
    }
}
