package org.ringsmith.dsl.format;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;
import org.eclipse.xtext.GrammarUtil;
import org.eclipse.xtext.Keyword;
import org.eclipse.xtext.nodemodel.ILeafNode;
import org.eclipse.xtext.nodemodel.INode;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;
import org.ringsmith.dsl.grammar.wqe.AlignStmt;
import org.ringsmith.dsl.grammar.wqe.ContextDecl;
import org.ringsmith.dsl.grammar.wqe.CopyStmt;
import org.ringsmith.dsl.grammar.wqe.WqeFile;
import org.ringsmith.dsl.syntax.ParsedFile;

/** Flattens a syntax tree, whole or broken, into tokens. */
public final class Tokens {
    private static final Set<String> NAME_RULES = Set.of("Name", "ValueName");
    private static final Pattern UNPARSED = Pattern.compile(
            "//[^\\r\\n]*|/\\*(?s:.*?)(?:\\*/|\\z)|\"(?:[^\"\\\\\\r\\n]|\\\\.)*+\"?|\\w+|->|\\.\\.|[=!<>]=|[^\\s\\u00a0\\ufeff]");

    private Tokens() {}

    /** Everything but white space, in order. Where the text does not parse, no word counts as a keyword. */
    public static List<Token> of(ParsedFile file) {
        String source = file.source().text();
        Map<Integer, EObject> items = itemsByOffset(file.tree());
        List<Token> tokens = new ArrayList<>();
        int end = 0;
        for (ILeafNode leaf : file.parseResult().getRootNode().getLeafNodes()) {
            int offset = leaf.getTotalOffset();
            String text = leaf.getText();
            // The parser makes up missing braces, which are not in the source.
            if (text.isEmpty() || isSpace(text.charAt(0)) || !source.startsWith(text, offset)) {
                continue;
            }
            if (!file.findings().isEmpty()) {
                addUnparsed(source, end, offset, tokens);
            }
            end = offset + leaf.getTotalLength();
            String rule = leaf.getGrammarElement() instanceof Keyword keyword
                    ? GrammarUtil.containingRule(keyword).getName()
                    : "";
            boolean isElseIf =
                    text.equals("if") && !tokens.isEmpty() && tokens.getLast().is("else");
            tokens.add(new Token(kind(text, rule), text, offset, rule, isElseIf ? null : items.get(offset)));
        }
        addUnparsed(source, end, source.length(), tokens);
        return tokens;
    }

    private static void addUnparsed(String source, int from, int to, List<Token> tokens) {
        Matcher next = UNPARSED.matcher(source).region(from, to);
        while (next.find()) {
            tokens.add(new Token(kind(next.group(), ""), next.group(), next.start(), "", null));
        }
    }

    /** Whether the character can stand between tokens. */
    public static boolean isSpace(char c) {
        return Character.isWhitespace(c) || c == '\u00a0' || c == '\ufeff';
    }

    private static Token.Kind kind(String text, String rule) {
        char first = text.charAt(0);
        if (text.startsWith("//") || text.startsWith("/*")) {
            return Token.Kind.COMMENT;
        } else if (first == '"') {
            return Token.Kind.STRING;
        } else if (Character.isDigit(first)) {
            return Token.Kind.NUMBER;
        } else if (Character.isLetter(first) || first == '_') {
            return rule.isEmpty() || NAME_RULES.contains(rule) ? Token.Kind.NAME : Token.Kind.KEYWORD;
        }
        return Token.Kind.SIGN;
    }

    private static Map<Integer, EObject> itemsByOffset(WqeFile tree) {
        Map<Integer, EObject> items = new HashMap<>();
        tree.eAllContents().forEachRemaining(element -> {
            INode node = isItem(element) ? NodeModelUtils.getNode(element) : null;
            if (node != null && node.getLength() > 0) {
                items.putIfAbsent(node.getOffset(), element);
            }
        });
        return items;
    }

    private static boolean isItem(EObject element) {
        // An alignment on the line of its copy reads as a part of that.
        if (element instanceof AlignStmt && EcoreUtil2.getPreviousSibling(element) instanceof CopyStmt) {
            return false;
        }
        return element.eContainmentFeature().isMany()
                && switch (element.eContainmentFeature().getName()) {
                    case "modifiers", "patterns", "choices", "parts", "targets", "subjects", "arguments" -> false;
                    case "parameters" -> element.eContainer() instanceof ContextDecl;
                    default -> true;
                };
    }
}
