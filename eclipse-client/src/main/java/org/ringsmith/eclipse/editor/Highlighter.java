package org.ringsmith.eclipse.editor;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jface.text.DocumentEvent;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.ITextViewer;
import org.eclipse.jface.text.ITypedRegion;
import org.eclipse.jface.text.TextPresentation;
import org.eclipse.jface.text.presentation.IPresentationDamager;
import org.eclipse.jface.text.presentation.IPresentationRepairer;
import org.eclipse.jface.text.presentation.PresentationReconciler;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.SemanticTokens;
import org.eclipse.lsp4j.SemanticTokensParams;
import org.eclipse.swt.custom.StyleRange;
import org.jspecify.annotations.Nullable;
import org.ringsmith.eclipse.LiveQuery;
import org.ringsmith.eclipse.RingsmithPlugin;
import org.ringsmith.eclipse.Ui;
import org.ringsmith.eclipse.server.Positions;
import org.ringsmith.eclipse.server.Server;

/** Colours comments, strings and numbers at once, and names and keywords as the server classifies them. */
public final class Highlighter extends PresentationReconciler {
    private static final Pattern LITERAL = Pattern.compile(
            "(?<doc>///.*)|(?<comment>//.*|/\\*(?s:.*?)(?:\\*/|\\z))|(?<string>\"(?:[^\"\\\\\\r\\n]++|\\\\.)*+\"?)|(?<number>\\b\\d\\w*)");
    private static final List<String> LITERAL_KINDS = List.of("doc", "comment", "string", "number");
    private static final int INTEGERS_PER_TOKEN = 5;

    private record Span(int start, int end, TextStyle style) {}

    private List<Span> names = new ArrayList<>();

    @Override
    public void install(ITextViewer viewer) {
        Painter painter = new Painter(viewer);
        setDamager(painter, IDocument.DEFAULT_CONTENT_TYPE);
        setRepairer(painter, IDocument.DEFAULT_CONTENT_TYPE);
        super.install(viewer);
        LiveQuery.start(viewer.getTextWidget(), () -> requestTokens(viewer.getDocument()), tokens -> {
            if (tokens != null && viewer.getDocument() != null) {
                names = decode(tokens.getData(), viewer.getDocument());
                viewer.invalidateTextPresentation();
            }
        });
    }

    private static CompletableFuture<SemanticTokens> requestTokens(@Nullable IDocument document) {
        Server server = RingsmithPlugin.server();
        return server.documents()
                .identify(document)
                .map(id -> server.request(
                        remote -> remote.getTextDocumentService().semanticTokensFull(new SemanticTokensParams(id))))
                .orElseGet(CompletableFuture::new);
    }

    private static List<Span> decode(List<Integer> data, IDocument document) {
        List<String> types = RingsmithPlugin.server().tokenTypes();
        List<Span> spans = new ArrayList<>();
        int line = 0;
        int column = 0;
        for (int i = 0; i < data.size(); i += INTEGERS_PER_TOKEN) {
            line += data.get(i);
            column = data.get(i + 1) + (data.get(i) == 0 ? column : 0);
            int start = Positions.offset(document, new Position(line, column));
            TextStyle style = TextStyle.of(types.get(data.get(i + 3)));
            if (style != null) {
                spans.add(new Span(start, start + data.get(i + 2), style));
            }
        }
        return spans;
    }

    private static List<Span> literals(String text) {
        List<Span> spans = new ArrayList<>();
        Matcher match = LITERAL.matcher(text);
        while (match.find()) {
            for (String kind : LITERAL_KINDS) {
                if (match.start(kind) >= 0) {
                    spans.add(new Span(match.start(), match.end(), Objects.requireNonNull(TextStyle.of(kind))));
                }
            }
        }
        return spans;
    }

    private final class Painter implements IPresentationDamager, IPresentationRepairer {
        private final ITextViewer viewer;

        Painter(ITextViewer viewer) {
            this.viewer = viewer;
        }

        @Override
        public void setDocument(IDocument document) {}

        /** The changed lines. The server's next answer repaints the rest. */
        @Override
        public IRegion getDamageRegion(ITypedRegion partition, DocumentEvent event, boolean partitioningChanged) {
            int inserted = event.getText() == null ? 0 : event.getText().length();
            // A mere repaint arrives as a change of the same length.
            if (inserted != event.getLength()) {
                shiftNames(event.getOffset(), event.getOffset() + event.getLength(), inserted - event.getLength());
            }
            IDocument document = event.getDocument();
            int first = Positions.position(document, event.getOffset()).getLine();
            int last =
                    Positions.position(document, event.getOffset() + inserted).getLine();
            return Positions.region(document, new Range(new Position(first, 0), new Position(last + 1, 0)));
        }

        private void shiftNames(int changeStart, int changeEnd, int growth) {
            names.removeIf(span -> span.end() > changeStart && span.start() < changeEnd);
            names.replaceAll(span -> span.start() < changeEnd
                    ? span
                    : new Span(span.start() + growth, span.end() + growth, span.style()));
        }

        @Override
        public void createPresentation(TextPresentation presentation, ITypedRegion damage) {
            boolean dark = Ui.isDark(viewer.getTextWidget().getBackground());
            int painted = damage.getOffset();
            int limit = painted + damage.getLength();
            presentation.setDefaultStyleRange(new StyleRange(painted, damage.getLength(), null, null));
            List<Span> spans = literals(viewer.getDocument().get());
            spans.addAll(names);
            spans.sort(Comparator.comparingInt(Span::start));
            for (Span span : spans) {
                int start = Math.max(span.start(), painted);
                int end = Math.min(span.end(), limit);
                if (start < end) {
                    presentation.addStyleRange(span.style().range(start, end - start, dark));
                    painted = end;
                }
            }
        }
    }
}
