package org.ringsmith.dsl.syntax;

import java.util.ArrayList;
import java.util.List;
import org.antlr.runtime.ANTLRStringStream;
import org.antlr.runtime.BitSet;
import org.antlr.runtime.CommonToken;
import org.antlr.runtime.IntStream;
import org.antlr.runtime.RecognitionException;
import org.antlr.runtime.Token;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.Action;
import org.eclipse.xtext.conversion.IValueConverterService;
import org.eclipse.xtext.nodemodel.INode;
import org.eclipse.xtext.nodemodel.impl.NodeModelBuilder;
import org.eclipse.xtext.parser.DefaultEcoreElementFactory;
import org.eclipse.xtext.parser.IParseResult;
import org.eclipse.xtext.parser.antlr.AntlrTokenToStringConverter;
import org.eclipse.xtext.parser.antlr.SyntaxErrorMessageProvider;
import org.eclipse.xtext.parser.antlr.XtextTokenStream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.finding.Limits;
import org.ringsmith.dsl.grammar.parser.antlr.internal.InternalWqeLexer;
import org.ringsmith.dsl.grammar.parser.antlr.internal.InternalWqeParser;
import org.ringsmith.dsl.grammar.wqe.Allow;

/** One run of the generated parser, which stops at the first error or exceeded limit. */
final class Attempt {
    /** Room for brackets at their limit, each of which goes through every level of precedence. */
    private static final int MAX_RULE_DEPTH = 20 * Limits.BRACKET_DEPTH;

    /** Null if the text has an error. */
    @Nullable
    IParseResult result;
    /** The message if a limit was passed, or empty. */
    String limit = "";
    /** The offset of the first token that fits nowhere; the text's length for its end. */
    int errorOffset;
    /** The offset of the first token that was not consumed. The parser looks ahead, so the error may lie further. */
    int stopOffset;

    /** Without blanks and comments. */
    final List<CommonToken> tokens = new ArrayList<>();
    /** The offsets at which items of lists start. */
    final java.util.BitSet itemStarts = new java.util.BitSet();

    final List<Allow> allows = new ArrayList<>();

    private final String text;
    private final int maxTokens;
    private boolean stopped;

    Attempt(String text, int maxTokens) {
        this.text = text;
        this.maxTokens = maxTokens;
        try {
            result = new Parser(new Tokens(new Lexer())).parse();
        } catch (RecognitionException | RuntimeException e) {
            // Xtext wraps what is thrown through it, in more than one way.
            if (!stopped) {
                throw new IllegalStateException("the parser failed", e);
            }
        }
    }

    private int offset(Token token) {
        return token.getType() == Token.EOF ? text.length() : ((CommonToken) token).getStartIndex();
    }

    private RuntimeException stop() {
        stopped = true;
        return new IllegalStateException("stopped at the first error");
    }

    private RuntimeException exceed(Token token, String message) {
        limit = message;
        errorOffset = offset(token);
        return stop();
    }

    private final class Lexer extends InternalWqeLexer {
        private int count;

        Lexer() {
            super(new ANTLRStringStream(text));
        }

        @Override
        public Token nextToken() {
            Token token = super.nextToken();
            int type = token.getType();
            if (type == Token.EOF || type == RULE_WS) {
                return token;
            }
            if (++count > maxTokens) {
                throw exceed(token, "the files hold more words and signs than the limit of " + Limits.TOKENS);
            }
            if (type == RULE_SL_COMMENT || type == RULE_ML_COMMENT) {
                return token;
            }
            CommonToken visible = (CommonToken) token;
            if (type == Token.INVALID_TOKEN_TYPE) {
                // An unclosed string or comment, which Xtext would hide from the parser.
                visible.setType(RULE_ANY_OTHER);
                visible.setChannel(Token.DEFAULT_CHANNEL);
            } else if (type != RULE_STRING && visible.getStopIndex() - visible.getStartIndex() >= Limits.NAME_CHARS) {
                throw exceed(token, "this is longer than the limit of " + Limits.NAME_CHARS + " characters");
            }
            tokens.add(visible);
            return token;
        }
    }

    /** Notes how far the parser has looked: no viable text goes on with the last token that it saw. */
    private final class Tokens extends XtextTokenStream {
        Tokens(Lexer lexer) {
            super(lexer, Grammar.TOKENS);
            setInitialHiddenTokens("RULE_WS", "RULE_SL_COMMENT", "RULE_ML_COMMENT");
        }

        @Override
        public int LA(int k) {
            Token token = LT(k);
            errorOffset = Math.max(errorOffset, offset(token));
            return token.getType();
        }
    }

    private final class Parser extends InternalWqeParser {
        private int ruleDepth;
        private int operators;
        private int brackets;

        Parser(Tokens stream) {
            super(stream, Grammar.ACCESS);
            setTokenTypeMap(Grammar.TOKENS.getTokenDefMap());
            setSyntaxErrorProvider(new SyntaxErrorMessageProvider());
            setNodeModelBuilder(new NodeModelBuilder());
            setSemanticModelBuilder(new TreeFactory());
        }

        @Override
        public void recover(IntStream stream, RecognitionException e) {
            stopOffset = offset(input.LT(1));
            throw stop();
        }

        @Override
        protected Object recoverFromMismatchedToken(IntStream stream, int type, BitSet follow) {
            stopOffset = offset(input.LT(1));
            throw stop();
        }

        @Override
        protected void newCompositeNode(EObject grammarElement) {
            if (Grammar.ITEMS.contains(grammarElement)) {
                itemStarts.set(offset(input.LT(1)));
                operators = 0;
            }
            if (++ruleDepth > MAX_RULE_DEPTH) {
                throw exceed(input.LT(1), "this chain of operators or branches is past the limit of nesting");
            }
            super.newCompositeNode(grammarElement);
        }

        @Override
        public Object match(IntStream stream, int type, BitSet follow) throws RecognitionException {
            Token token = (Token) super.match(stream, type, follow);
            if (token.getType() != Token.EOF) {
                char first = text.charAt(offset(token));
                brackets += "{([".indexOf(first) >= 0 ? 1 : "})]".indexOf(first) >= 0 ? -1 : 0;
            }
            if (brackets > Limits.BRACKET_DEPTH) {
                throw exceed(token, "brackets are nested deeper than the limit of " + Limits.BRACKET_DEPTH);
            }
            return token;
        }

        @Override
        protected void afterParserOrEnumRuleCall() {
            ruleDepth--;
            super.afterParserOrEnumRuleCall();
        }

        @Override
        protected EObject forceCreateModelElementAndSet(Action action, EObject value) {
            if (++operators > Limits.OPERATORS) {
                throw exceed(input.LT(1), "this has more operators than the limit of " + Limits.OPERATORS);
            }
            return super.forceCreateModelElementAndSet(action, value);
        }
    }

    private final class TreeFactory extends DefaultEcoreElementFactory {
        private final AntlrTokenToStringConverter tokenTexts = new AntlrTokenToStringConverter();

        TreeFactory() {
            setConverterService(new Values());
        }

        @Override
        public EObject create(EClassifier type) {
            EObject node = super.create(type);
            if (node instanceof Allow allow) {
                allows.add(allow);
            }
            return node;
        }

        @Override
        protected Object getTokenAsStringIfPossible(Object tokenOrValue) {
            return tokenTexts.getTokenAsStringIfPossible(tokenOrValue);
        }
    }

    /** Strings lose their quotes and escapes; names lose the blanks between their parts. */
    private static final class Values implements IValueConverterService {
        @Override
        public Object toValue(String written, String rule, INode node) {
            return rule.endsWith("STRING") ? Strings.unquote(written) : written.replace(" ", "");
        }

        @Override
        public String toString(Object value, String rule) {
            throw new UnsupportedOperationException("trees are never serialized");
        }
    }
}
