package org.ringsmith.importer.c;

import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.cdt.core.dom.ast.IASTDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTEqualsInitializer;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTSimpleDeclaration;
import org.eclipse.cdt.core.dom.ast.IMacroBinding;
import org.ringsmith.importer.source.Includes;

/** Parses expressions that stand in no declaration: the bodies of macros and the arguments of attributes. */
final class Expressions {
    private static final String VARIABLE = "__ringsmith_";

    private Expressions() {}

    /** By index, without those that are no expressions. The parser must know typedefs to tell a cast from a call. */
    static Map<Integer, IASTNode> parse(
            List<String> expressions, Collection<String> typedefs, Collection<IMacroBinding> macros) {
        StringBuilder text = new StringBuilder();
        typedefs.forEach(name -> text.append("typedef int ").append(name).append(";\n"));
        for (IMacroBinding macro : macros) {
            text.append("#define ").append(macro.getName());
            if (macro.isFunctionStyle()) {
                text.append('(').append(String.join(",", parameters(macro))).append(')');
            }
            text.append(' ').append(macro.getExpansion()).append('\n');
        }
        text.append(Includes.resource("masks.h"));
        for (int i = 0; i < expressions.size(); i++) {
            text.append("int %s%d = __RINGSMITH_PROBE(%s);\n".formatted(VARIABLE, i, expressions.get(i)));
        }
        Map<Integer, IASTNode> parsed = new HashMap<>();
        for (IASTDeclaration declaration :
                Scanner.ofText(text.toString()).parse().getDeclarations()) {
            if (declaration instanceof IASTSimpleDeclaration simple && simple.getDeclarators().length == 1) {
                IASTDeclarator declarator = simple.getDeclarators()[0];
                String name = declarator.getName().toString();
                if (name.matches(VARIABLE + "\\d{1,9}")
                        && declarator.getInitializer() instanceof IASTEqualsInitializer initializer) {
                    parsed.put(Integer.valueOf(name.substring(VARIABLE.length())), initializer.getInitializerClause());
                }
            }
        }
        return parsed;
    }

    private static List<String> parameters(IMacroBinding macro) {
        return Arrays.stream(macro.getParameterList())
                .map(String::new)
                .map(name -> name.equals("__VA_ARGS__") ? "..." : name)
                .toList();
    }
}
