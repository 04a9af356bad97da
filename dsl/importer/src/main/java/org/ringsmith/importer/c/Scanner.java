package org.ringsmith.importer.c;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTTranslationUnit;
import org.eclipse.cdt.core.dom.parser.c.GCCParserExtensionConfiguration;
import org.eclipse.cdt.core.dom.parser.c.GCCScannerExtensionConfiguration;
import org.eclipse.cdt.core.parser.EndOfFileException;
import org.eclipse.cdt.core.parser.ExtendedScannerInfo;
import org.eclipse.cdt.core.parser.FileContent;
import org.eclipse.cdt.core.parser.IGCCToken;
import org.eclipse.cdt.core.parser.IToken;
import org.eclipse.cdt.core.parser.NullLogService;
import org.eclipse.cdt.core.parser.ParserLanguage;
import org.eclipse.cdt.core.parser.ParserMode;
import org.eclipse.cdt.internal.core.dom.parser.c.GNUCSourceParser;
import org.eclipse.cdt.internal.core.parser.scanner.CPreprocessor;

/**
 * CDT's preprocessor, with attributes and {@code _Pragma} taken out of the stream of tokens. CDT's parser drops them in several of the
 * places where gcc honours them.
 */
final class Scanner extends CPreprocessor {
    private static final int MAX_NESTING = 100;
    private static final String PRAGMA = "__ringsmith_pragma";
    private static final Set<String> TAKEN_OUT = Set.of("_Alignas", PRAGMA);
    private static final int GCC_VERSION = 120_200;

    private final Attributes attributes = new Attributes();
    private final NavigableSet<Integer> openBraces = new TreeSet<>();
    private final Map<Integer, String> pragmaOperators = new HashMap<>();
    private int previousType;
    private int nesting;

    private Scanner(String file, String text, ExtendedScannerInfo settings) {
        super(
                FileContent.create(file, text.toCharArray()),
                settings,
                ParserLanguage.C,
                new NullLogService(),
                new GCCScannerExtensionConfiguration(GCC_VERSION),
                new Includes());
    }

    static Scanner ofHeader(
            String file, String text, List<String> includePath, List<String> includes, Map<String, String> macros) {
        String[] none = {};
        String[] first =
                Stream.concat(Stream.of(Includes.PRELUDE), includes.stream()).toArray(String[]::new);
        return new Scanner(file, text, new ExtendedScannerInfo(macros, includePath.toArray(none), none, first));
    }

    static Scanner ofText(String text) {
        return new Scanner("/built-in/expressions.c", text, new ExtendedScannerInfo(Map.of(), new String[0]));
    }

    IASTTranslationUnit parse() {
        return new GNUCSourceParser(
                        this,
                        ParserMode.STRUCTURAL_PARSE,
                        new NullLogService(),
                        GCCParserExtensionConfiguration.getInstance())
                .parse();
    }

    Attributes attributes() {
        return attributes;
    }

    /** The argument of each {@code _Pragma}, by its offset. */
    Map<Integer, String> pragmaOperators() {
        return pragmaOperators;
    }

    /** Whether the file ends within it, which the parser lets pass. */
    boolean isUnclosed(IASTNode node) {
        return !openBraces.subSet(Attributes.start(node), Attributes.end(node)).isEmpty();
    }

    @Override
    public IToken nextToken() throws EndOfFileException {
        List<Attributes.Attribute> found = new ArrayList<>();
        IToken token = super.nextToken();
        while (token.getType() == IGCCToken.t__attribute__ || TAKEN_OUT.contains(token.getImage())) {
            List<String> tokens = parenthesized();
            if (token.getType() == IGCCToken.t__attribute__) {
                found.addAll(Attributes.parse(tokens));
            } else if (token.getImage().equals(PRAGMA)) {
                pragmaOperators.put(token.getOffset(), String.join("", tokens));
            } else {
                found.add(new Attributes.Attribute("_Alignas", String.join(" ", tokens)));
            }
            token = super.nextToken();
        }
        attributes.add(token.getOffset(), previousType, found);
        previousType = token.getType();
        switch (previousType) {
            case IToken.tLPAREN, IToken.tLBRACE, IToken.tLBRACKET -> nesting++;
            case IToken.tRPAREN, IToken.tRBRACE, IToken.tRBRACKET -> nesting = Math.max(0, nesting - 1);
            default -> {}
        }
        if (previousType == IToken.tLBRACE) {
            openBraces.add(token.getOffset());
        } else if (previousType == IToken.tRBRACE) {
            openBraces.pollLast();
        }
        if (nesting > MAX_NESTING) {
            throw new LimitException("its brackets nest deeper than the limit of " + MAX_NESTING);
        }
        return token;
    }

    /** The tokens within the parentheses that come next. */
    private List<String> parenthesized() throws EndOfFileException {
        List<String> tokens = new ArrayList<>();
        int depth = 0;
        do {
            IToken token = super.nextToken();
            depth += token.getType() == IToken.tLPAREN ? 1 : token.getType() == IToken.tRPAREN ? -1 : 0;
            tokens.add(token.getImage());
        } while (depth > 0);
        return tokens.size() < 2 ? List.of() : tokens.subList(1, tokens.size() - 1);
    }
}
