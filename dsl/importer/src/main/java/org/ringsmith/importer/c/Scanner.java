package org.ringsmith.importer.c;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTFileLocation;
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
import org.jspecify.annotations.Nullable;
import org.ringsmith.importer.source.Identifiers;
import org.ringsmith.importer.source.Includes;
import org.ringsmith.importer.source.LimitException;
import org.ringsmith.importer.source.Place;

/**
 * CDT's preprocessor, with attributes, {@code _Pragma} and stray macros taken out of the stream of tokens. CDT's parser
 * drops attributes in several of the places where gcc honours them, and guesses its way past what is not C.
 */
final class Scanner extends CPreprocessor {
    private static final int MAX_NESTING = 100;
    private static final String PRAGMA = "__ringsmith_pragma";
    private static final Set<String> TAKEN_OUT = Set.of("_Alignas", "__declspec", PRAGMA);
    private static final Set<Integer> DEFINING =
            Set.of(IToken.t_struct, IToken.t_union, IToken.t_enum, IToken.t_typedef);

    private static final int MAX_STRAYS_IN_A_ROW = 1000;
    /** 12.2, as CDT counts. */
    private static final int GCC_VERSION = (12 << 16) + 2;

    private final Attributes attributes = new Attributes();
    private final NavigableSet<Integer> openBraces = new TreeSet<>();
    private final Map<Integer, String> pragmaOperators = new HashMap<>();
    private final List<StrayMacro> strays = new ArrayList<>();
    private final Set<Integer> semicolonEnds = new HashSet<>();
    private final Tokens tokens = new Tokens(super::nextToken);
    private @Nullable IToken previous;
    private int previousType = IToken.tSEMI;
    private int nesting;

    /** Whether the last brace that opened outside all others began a function's body. */
    private boolean inFunction;

    private Scanner(String file, String text, ExtendedScannerInfo settings, List<String> undefined) {
        super(
                FileContent.create(file, text.toCharArray()),
                settings,
                ParserLanguage.C,
                new NullLogService(),
                new GCCScannerExtensionConfiguration(GCC_VERSION),
                new Includes(undefined));
    }

    static Scanner ofHeader(
            String file,
            String text,
            List<String> includePath,
            List<String> includes,
            Map<String, String> macros,
            List<String> undefined) {
        String[] none = {};
        String[] first =
                Stream.concat(Stream.of(Includes.PRELUDE), includes.stream()).toArray(String[]::new);
        return new Scanner(
                file, text, new ExtendedScannerInfo(macros, includePath.toArray(none), none, first), undefined);
    }

    static Scanner ofText(String text) {
        return new Scanner(
                "/built-in/expressions.c", text, new ExtendedScannerInfo(Map.of(), new String[0]), List.of());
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

    List<StrayMacro> strays() {
        return strays;
    }

    /** The parser also lets a missing semicolon pass, and takes what follows for the next declaration. */
    boolean endsInSemicolon(IASTNode node) {
        return semicolonEnds.contains(Attributes.end(node));
    }

    Place place(int offset) {
        IASTFileLocation location = getLocationResolver().getMappedFileLocation(offset, 1);
        return location == null
                ? new Place("", 0)
                : new Place(location.getFileName(), location.getStartingLineNumber());
    }

    @Override
    public IToken nextToken() throws EndOfFileException {
        List<Attributes.Attribute> found = new ArrayList<>();
        for (IToken next = tokens.peek(0); next != null && takeOut(next, found); ) {
            next = tokens.peek(0);
        }
        // The parser follows these links when it backtracks, and must not find what was taken out.
        if (previous != null) {
            previous.setNext(null);
        }
        IToken token = tokens.take();
        token.setNext(null);
        if (previous != null) {
            previous.setNext(token);
        }
        previous = token;
        attributes.add(token.getOffset(), previousType, found);
        if (nesting == 0 && token.getType() == IToken.tLBRACE) {
            inFunction = previousType == IToken.tRPAREN;
        }
        previousType = token.getType();
        switch (previousType) {
            case IToken.tLPAREN, IToken.tLBRACE, IToken.tLBRACKET -> nesting++;
            case IToken.tRPAREN, IToken.tRBRACE, IToken.tRBRACKET -> nesting = Math.max(0, nesting - 1);
            case IToken.tSEMI -> semicolonEnds.add(token.getEndOffset());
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

    /** False if the parser is to have the next token. */
    private boolean takeOut(IToken next, List<Attributes.Attribute> found) {
        boolean attribute = next.getType() == IGCCToken.t__attribute__;
        if (!attribute && !TAKEN_OUT.contains(next.getImage())) {
            return next.getType() == IToken.tIDENTIFIER
                    && (isBeforeDeclaration() ? takeOutStray(next) : takeOutBeforeName(next, found));
        }
        int end = tokens.afterCall(0);
        List<String> arguments = tokens.images(2, end - 1);
        if (attribute) {
            found.addAll(Attributes.parse(arguments));
        } else if (next.getImage().equals(PRAGMA)) {
            pragmaOperators.put(next.getOffset(), String.join("", arguments));
        } else {
            found.add(new Attributes.Attribute(next.getImage(), String.join(" ", arguments)));
        }
        tokens.skip(end);
        return true;
    }

    /** A macro before a struct's tag, or between its closing brace and a name. */
    private boolean takeOutBeforeName(IToken macro, List<Attributes.Attribute> found) {
        boolean opening = Attributes.TAG_KEYWORDS.contains(previousType);
        if (!(opening || (previousType == IToken.tRBRACE && !inFunction))
                || !Identifiers.isSpelledAsMacro(macro.getImage())) {
            return false;
        }
        int end = tokens.afterCall(0);
        if (tokens.type(end) != IToken.tIDENTIFIER
                || tokens.type(end + 1) != (opening ? IToken.tLBRACE : IToken.tSEMI)) {
            return false;
        }
        found.add(new Attributes.Attribute(Attributes.UNKNOWN_MACRO, macro.getImage()));
        tokens.skip(end);
        return true;
    }

    private boolean isBeforeDeclaration() {
        return nesting == 0
                && (previousType == IToken.tSEMI
                        || previousType == IToken.t_typedef
                        || (previousType == IToken.tRBRACE && inFunction));
    }

    private boolean takeOutStray(IToken name) {
        int end = tokens.afterCall(0);
        int last = end;
        for (int count = 0; count < MAX_STRAYS_IN_A_ROW && tokens.type(last) == IToken.tIDENTIFIER; count++) {
            last = tokens.afterCall(last);
        }
        boolean beforeKeyword = DEFINING.contains(tokens.type(last));
        boolean alone = previousType != IToken.t_typedef
                && end == 1
                && (tokens.type(1) == IToken.tSEMI || tokens.type(1) == IToken.tEND_OF_INPUT);
        boolean packing = previousType != IToken.t_typedef
                && Identifiers.speaksOfPacking(name.getImage())
                && (Identifiers.isSpelledAsMacro(name.getImage()) || (end > 1 && tokens.type(end) == IToken.tSEMI));
        String arguments = String.join(" ", tokens.images(1, end));
        boolean statement = previousType != IToken.t_typedef && tokens.type(end) == IToken.tSEMI;
        boolean telling = statement
                && (end == 3 || StrayMacro.isPackLimit(arguments) || arguments.contains("{"))
                && Identifiers.isSpelledAsMacro(name.getImage());
        if (!beforeKeyword && !alone && !packing && !telling) {
            return false;
        }
        boolean defines = previousType == IToken.t_typedef
                || tokens.type(last) == IToken.t_typedef
                || IntStream.rangeClosed(last + 1, last + 3).anyMatch(at -> tokens.type(at) == IToken.tLBRACE);
        IToken after = tokens.peek(last);
        strays.add(new StrayMacro(
                name.getImage(),
                arguments,
                name.getOffset(),
                after == null ? Integer.MAX_VALUE : after.getOffset(),
                beforeKeyword && defines));
        tokens.skip(end);
        return true;
    }
}
