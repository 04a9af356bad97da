package org.ringsmith.dsl.syntax;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.xtext.Assignment;
import org.eclipse.xtext.GrammarUtil;
import org.eclipse.xtext.Keyword;
import org.eclipse.xtext.RuleCall;
import org.eclipse.xtext.XtextPackage;
import org.eclipse.xtext.parser.antlr.AntlrTokenDefProvider;
import org.eclipse.xtext.resource.XtextResourceSet;
import org.eclipse.xtext.resource.impl.BinaryGrammarResourceFactoryImpl;
import org.eclipse.xtext.service.GrammarProvider;
import org.ringsmith.dsl.grammar.parser.antlr.WqeAntlrTokenFileProvider;
import org.ringsmith.dsl.grammar.services.WqeGrammarAccess;
import org.ringsmith.dsl.grammar.wqe.WqePackage;

/** What the generated parser needs, wired by hand: Guice would take longer to start than a whole check takes. */
final class Grammar {
    static final WqeGrammarAccess ACCESS = load();
    static final AntlrTokenDefProvider TOKENS = loadTokens();
    /** The rule calls that start one item of a list in braces, or of the file. */
    static final Set<EObject> ITEMS = items();

    /** The words that can name a member, but not a value. */
    static final Set<String> NO_VALUE_NAMES = GrammarUtil.containedKeywords(ACCESS.getNameRule()).stream()
            .map(Keyword::getValue)
            .collect(Collectors.toUnmodifiableSet());

    private Grammar() {}

    private static WqeGrammarAccess load() {
        Map<String, EPackage> packages =
                Map.of(XtextPackage.eNS_URI, XtextPackage.eINSTANCE, WqePackage.eNS_URI, WqePackage.eINSTANCE);
        return new WqeGrammarAccess(new GrammarProvider("org.ringsmith.dsl.grammar.Wqe", () -> {
            XtextResourceSet resources = new XtextResourceSet();
            resources.setClasspathURIContext(Grammar.class.getClassLoader());
            resources.getPackageRegistry().putAll(packages);
            resources
                    .getResourceFactoryRegistry()
                    .getExtensionToFactoryMap()
                    .put("xtextbin", new BinaryGrammarResourceFactoryImpl());
            return resources;
        }));
    }

    private static AntlrTokenDefProvider loadTokens() {
        AntlrTokenDefProvider tokens = new AntlrTokenDefProvider();
        tokens.setAntlrTokenFileProvider(new WqeAntlrTokenFileProvider());
        tokens.getTokenDefMap();
        return tokens;
    }

    private static Set<EObject> items() {
        Set<String> lists = Set.of(
                "imports",
                "devices",
                "declarations",
                "allows",
                "members",
                "rows",
                "alternatives",
                "kinds",
                "thenMembers",
                "elseMembers",
                "requires",
                "lets",
                "settings",
                "statements",
                "arms");
        Set<EObject> items = new HashSet<>();
        for (Assignment assignment : GrammarUtil.containedAssignments(ACCESS.getGrammar())) {
            boolean inContext = GrammarUtil.containingRule(assignment).equals(ACCESS.getContextDeclRule());
            if ((lists.contains(assignment.getFeature())
                            || (inContext && assignment.getFeature().equals("parameters")))
                    && assignment.getTerminal() instanceof RuleCall call
                    && !call.getRule().equals(ACCESS.getResultIfRule())) {
                items.add(call);
            }
        }
        return items;
    }
}
