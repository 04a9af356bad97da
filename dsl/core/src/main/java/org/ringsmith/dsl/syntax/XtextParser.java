package org.ringsmith.dsl.syntax;

import java.util.Map;
import org.antlr.runtime.ANTLRStringStream;
import org.antlr.runtime.RecognitionException;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.xtext.XtextPackage;
import org.eclipse.xtext.conversion.IValueConverterService;
import org.eclipse.xtext.nodemodel.INode;
import org.eclipse.xtext.nodemodel.impl.NodeModelBuilder;
import org.eclipse.xtext.parser.DefaultEcoreElementFactory;
import org.eclipse.xtext.parser.IParseResult;
import org.eclipse.xtext.parser.antlr.AntlrTokenDefProvider;
import org.eclipse.xtext.parser.antlr.AntlrTokenToStringConverter;
import org.eclipse.xtext.parser.antlr.SyntaxErrorMessageProvider;
import org.eclipse.xtext.parser.antlr.XtextTokenStream;
import org.eclipse.xtext.resource.XtextResourceSet;
import org.eclipse.xtext.resource.impl.BinaryGrammarResourceFactoryImpl;
import org.eclipse.xtext.service.GrammarProvider;
import org.ringsmith.dsl.grammar.parser.antlr.WqeAntlrTokenFileProvider;
import org.ringsmith.dsl.grammar.parser.antlr.internal.InternalWqeLexer;
import org.ringsmith.dsl.grammar.parser.antlr.internal.InternalWqeParser;
import org.ringsmith.dsl.grammar.services.WqeGrammarAccess;
import org.ringsmith.dsl.grammar.wqe.WqePackage;

/** The generated parser, wired by hand: Guice would take longer to start than a whole check takes. */
final class XtextParser {
    private static final WqeGrammarAccess GRAMMAR = loadGrammar();
    private static final AntlrTokenDefProvider TOKENS = loadTokens();

    private XtextParser() {}

    static IParseResult parse(String text) {
        XtextTokenStream tokens = new XtextTokenStream(new InternalWqeLexer(new ANTLRStringStream(text)), TOKENS);
        tokens.setInitialHiddenTokens("RULE_WS", "RULE_SL_COMMENT", "RULE_ML_COMMENT");
        InternalWqeParser parser = new InternalWqeParser(tokens, GRAMMAR);
        parser.setTokenTypeMap(TOKENS.getTokenDefMap());
        parser.setSyntaxErrorProvider(new SyntaxErrorMessageProvider());
        parser.setNodeModelBuilder(new NodeModelBuilder());
        parser.setSemanticModelBuilder(new TreeFactory());
        try {
            return parser.parse();
        } catch (RecognitionException e) {
            throw new IllegalStateException("the parser recovers from every error", e);
        }
    }

    private static WqeGrammarAccess loadGrammar() {
        Map<String, EPackage> packages =
                Map.of(XtextPackage.eNS_URI, XtextPackage.eINSTANCE, WqePackage.eNS_URI, WqePackage.eINSTANCE);
        return new WqeGrammarAccess(new GrammarProvider("org.ringsmith.dsl.grammar.Wqe", () -> {
            XtextResourceSet resources = new XtextResourceSet();
            resources.setClasspathURIContext(XtextParser.class.getClassLoader());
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

    private static final class TreeFactory extends DefaultEcoreElementFactory {
        private final AntlrTokenToStringConverter tokenTexts = new AntlrTokenToStringConverter();

        TreeFactory() {
            setConverterService(new Values());
        }

        @Override
        protected Object getTokenAsStringIfPossible(Object tokenOrValue) {
            return tokenTexts.getTokenAsStringIfPossible(tokenOrValue);
        }
    }

    /** Strings lose their quotes and escapes; names lose the blanks between their parts. */
    private static final class Values implements IValueConverterService {
        @Override
        public Object toValue(String text, String rule, INode node) {
            return rule.endsWith("STRING") ? Strings.unquote(text) : text.replace(" ", "");
        }

        @Override
        public String toString(Object value, String rule) {
            throw new UnsupportedOperationException("trees are never serialized");
        }
    }
}
