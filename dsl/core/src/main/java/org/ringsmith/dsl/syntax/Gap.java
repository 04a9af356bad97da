package org.ringsmith.dsl.syntax;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.antlr.runtime.ANTLRStringStream;
import org.antlr.runtime.CommonToken;
import org.antlr.runtime.Token;
import org.eclipse.xtext.AbstractRule;
import org.ringsmith.dsl.grammar.parser.antlr.internal.InternalWqeLexer;
import org.ringsmith.dsl.grammar.services.WqeGrammarAccess;
import org.ringsmith.dsl.model.Span;

/** The place of the word that is being typed: what the grammar takes there, and how the text can be made to parse. */
public final class Gap {
    /** The grammar's rules, to ask a {@link Reading} about. */
    public static final WqeGrammarAccess RULES = Grammar.ACCESS;

    private record Piece(String text, int offset) {}

    private final SourceText source;
    private final Span word;
    /** The tokens before the word that have been read. Those inside closed blocks cannot matter, and are not. */
    private final List<String> read = new ArrayList<>();

    private final List<Piece> before;
    private final List<Piece> after;
    private final int unclosed;
    private final List<Reading> readings;

    private Gap(SourceText source, Span word, List<Piece> pieces) {
        this.source = source;
        this.word = word;
        this.before = outline(
                pieces.stream().filter(each -> each.offset() < word.offset()).toList());
        this.after =
                outline(pieces.stream().filter(each -> each.offset() >= end()).toList());
        this.unclosed = depth(pieces);
        this.readings = readBefore();
    }

    /** Empty in a comment, a string or a number. */
    public static Optional<Gap> at(SourceText source, int offset) {
        String text = source.text();
        List<Piece> pieces = new ArrayList<>();
        InternalWqeLexer lexer = new InternalWqeLexer(new ANTLRStringStream(text.replace('\ufeff', ' ')));
        for (Token token = lexer.nextToken(); token.getType() != Token.EOF; token = lexer.nextToken()) {
            int start = ((CommonToken) token).getStartIndex();
            int end = Math.min(((CommonToken) token).getStopIndex() + 1, text.length());
            String written = text.substring(start, end);
            boolean isComment = written.startsWith("//") || written.startsWith("/*");
            if (start < offset && offset <= end && (isComment || written.startsWith("\""))) {
                boolean isClosed = token.getType() == InternalWqeLexer.RULE_STRING
                        || token.getType() == InternalWqeLexer.RULE_ML_COMMENT;
                if (offset < end || !isClosed) {
                    return Optional.empty();
                }
            }
            if (written.equals("..") && offset == start + 1) {
                pieces.addAll(List.of(new Piece(".", start), new Piece(".", offset)));
            } else if (!isComment && !written.isEmpty() && token.getType() != InternalWqeLexer.RULE_WS) {
                pieces.add(new Piece(written, start));
            }
        }
        Span word = wordAt(source, offset, "_");
        if (word.length() > 0 && Character.isDigit(text.charAt(word.offset()))) {
            return Optional.empty();
        }
        // The code of a finding is the only word with hyphens.
        Span code = wordAt(source, offset, "_-");
        if (!code.equals(word)) {
            Gap gap = new Gap(source, code, pieces);
            if (gap.readings.stream().anyMatch(reading -> reading.isIn(RULES.getCodeNameRule()))) {
                return Optional.of(gap);
            }
        }
        return Optional.of(new Gap(source, word, pieces));
    }

    /** What stands there now; empty if the word is missing. */
    public Span word() {
        return word;
    }

    /** None after a syntax error on the same line. */
    public List<Reading> readings() {
        return readings;
    }

    public boolean isBefore(String token) {
        return !after.isEmpty() && after.getFirst().text().equals(token);
    }

    public boolean startsLine() {
        return before.isEmpty() || line(before.getLast()) < word.line();
    }

    /** The tokens so far of the innermost use of a rule, without the insides of closed blocks; none if it is not in one. */
    public List<String> tokensOf(Reading reading, AbstractRule rule) {
        return read.subList(reading.startsOf(rule).findFirst().orElse(read.size()), read.size());
    }

    /** The tokens before the opening brace of the innermost use of a rule that has begun before the word. */
    public List<String> headOf(Reading reading, AbstractRule rule) {
        int start = reading.startsOf(rule)
                .filter(each -> each < read.size())
                .findFirst()
                .orElse(read.size());
        return read.stream().skip(start).takeWhile(token -> !token.equals("{")).toList();
    }

    /**
     * The text with another word here, which one of the readings must take. If what follows does not fit, the statement is
     * finished in the shortest way, and as little as possible is left out.
     */
    public String filled(String filling, List<Reading> meant) {
        List<String> ending = meant.stream()
                .map(Reading::ending)
                .min(Comparator.comparingInt(List::size))
                .orElseThrow();
        List<Reading> taken = Reading.after(meant, filling, read.size() + 1);
        List<String> bestBridge = List.of();
        int bestResume = 0;
        int furthest = -1;
        for (int resume : resumptions()) {
            for (List<String> bridge : bridges(ending)) {
                int reach = furthest > after.size() ? -1 : reach(taken, bridge, resume);
                if (reach > furthest) {
                    furthest = reach;
                    bestBridge = bridge;
                    bestResume = resume;
                }
            }
        }
        int from = bestResume == 0
                ? end()
                : after.get(bestResume - 1).offset()
                        + after.get(bestResume - 1).text().length();
        return source.text().substring(0, word.offset()) + filling + " " + String.join(" ", bestBridge) + " "
                + source.text().substring(from);
    }

    /** Where the text may go on: at once, after this line, or after the block whose opening brace is missing. */
    private List<Integer> resumptions() {
        int line = 0;
        while (line < after.size()
                && line(after.get(line)) == word.line()
                && !after.get(line).text().equals("}")) {
            line += after.get(line).text().equals("{") && line + 1 < after.size() ? 2 : 1;
        }
        int block = 0;
        for (int open = 0; unclosed < 0 && open >= 0 && block < after.size(); block++) {
            open += depth(List.of(after.get(block)));
        }
        return Stream.of(0, line, block).distinct().toList();
    }

    /** Each beginning of the ending; also with the braces that the file lacks, as this line is the likeliest to lack them. */
    private List<List<String>> bridges(List<String> ending) {
        List<List<String>> bridges = new ArrayList<>();
        if (unclosed != 0) {
            List<String> braces = Collections.nCopies(Math.abs(unclosed), unclosed > 0 ? "}" : "{");
            bridges.add(Stream.concat(ending.stream(), braces.stream()).toList());
        }
        for (int length = 0; length <= ending.size(); length++) {
            bridges.add(ending.subList(0, length));
        }
        return bridges;
    }

    /** How far the grammar follows the tokens after the word; -1 if it takes none of them. */
    private int reach(List<Reading> taken, List<String> bridge, int resume) {
        List<Reading> live = taken;
        for (String token : bridge) {
            live = Reading.after(live, token, 0);
        }
        int next = resume;
        while (next < after.size() && !live.isEmpty()) {
            live = Reading.after(live, after.get(next++).text(), 0);
        }
        if (live.isEmpty()) {
            return next <= resume + 1 ? -1 : next - 1;
        }
        // Where a file may end, another import may follow.
        return live.stream().anyMatch(reading -> reading.keyword().equals("import")) ? next + 1 : next;
    }

    /** After an error it goes back to the start of the block, and takes up the next line from there. */
    private List<Reading> readBefore() {
        List<Reading> live = Reading.ofFile();
        Deque<List<Reading>> blocks = new ArrayDeque<>(List.of(live));
        int spoiltLine = 0;
        for (int i = 0; i < before.size(); i++) {
            Piece piece = before.get(i);
            boolean opens = piece.text().equals("{");
            boolean isClosed =
                    opens && i + 1 < before.size() && before.get(i + 1).text().equals("}");
            List<Reading> next = List.of();
            if (line(piece) != spoiltLine) {
                next = Reading.after(live, piece.text(), read.size() + 1);
                if (next.isEmpty() && i > 0 && line(before.get(i - 1)) < line(piece)) {
                    next = Reading.after(blocks.element(), piece.text(), read.size() + 1);
                }
            }
            if (!next.isEmpty()) {
                read.add(piece.text());
                live = next;
                if (opens && !isClosed) {
                    blocks.push(live);
                }
            } else if (opens && !isClosed) {
                return List.of();
            } else {
                spoiltLine = line(piece);
                live = blocks.element();
            }
        }
        return spoiltLine == word.line() ? List.of() : live;
    }

    /** Leaves out what stands between matching braces. */
    private static List<Piece> outline(List<Piece> pieces) {
        List<Piece> kept = new ArrayList<>();
        Deque<Integer> open = new ArrayDeque<>();
        for (Piece piece : pieces) {
            if (piece.text().equals("}") && !open.isEmpty()) {
                kept.subList(open.pop(), kept.size()).clear();
            }
            kept.add(piece);
            if (piece.text().equals("{")) {
                open.push(kept.size());
            }
        }
        return kept;
    }

    private static int depth(List<Piece> pieces) {
        return pieces.stream()
                .mapToInt(each -> each.text().equals("{") ? 1 : each.text().equals("}") ? -1 : 0)
                .sum();
    }

    private static Span wordAt(SourceText source, int offset, String signs) {
        String text = source.text();
        int start = offset;
        int end = offset;
        while (start > 0 && isOfWord(text.charAt(start - 1), signs)) {
            start--;
        }
        while (end < text.length() && isOfWord(text.charAt(end), signs)) {
            end++;
        }
        return source.span(start, end - start);
    }

    private static boolean isOfWord(char c, String signs) {
        return signs.indexOf(c) >= 0 || Character.isLetterOrDigit(c);
    }

    private int line(Piece piece) {
        return source.span(piece.offset(), 0).line();
    }

    private int end() {
        return word.offset() + word.length();
    }
}
