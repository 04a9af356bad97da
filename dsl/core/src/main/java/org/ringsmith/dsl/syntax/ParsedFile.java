package org.ringsmith.dsl.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.emf.common.notify.impl.AdapterImpl;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.xtext.nodemodel.INode;
import org.eclipse.xtext.parser.IParseResult;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.grammar.wqe.WqeFile;
import org.ringsmith.dsl.model.Origin;

/**
 * One file's syntax tree. Text that does not parse is replaced by blanks first, so the tree is always well formed:
 * what the grammar requires is never null, and offsets are those of the source.
 */
public final class ParsedFile {
    private final SourceText source;
    private final IParseResult result;
    private final List<Finding> findings = new ArrayList<>();
    private final Map<EObject, Origin> origins = new ConcurrentHashMap<>();

    private ParsedFile(SourceText source) {
        this.source = source;
        this.result = XtextParser.parse(source.text().replace(SourceText.BYTE_ORDER_MARK, ' '));
        for (INode error : result.getSyntaxErrors()) {
            findings.add(Finding.of(
                    CoreCode.SYNTAX,
                    source.span(error.getOffset(), error.getLength()),
                    error.getSyntaxErrorMessage().getMessage()));
        }
        tree().eAdapters().add(new Link(this));
    }

    public static ParsedFile parse(String file, String text) {
        return new ParsedFile(new SourceText(file, text));
    }

    public static ParsedFile of(EObject node) {
        return ((Link) EcoreUtil.getAdapter(EcoreUtil.getRootContainer(node).eAdapters(), Link.class)).file;
    }

    public SourceText source() {
        return source;
    }

    public WqeFile tree() {
        return (WqeFile) result.getRootASTElement();
    }

    /** With Xtext's node model. It holds the whole source only if there are no {@link #findings()}. */
    public IParseResult parseResult() {
        return result;
    }

    /** Syntax errors and exceeded limits. */
    public List<Finding> findings() {
        return findings;
    }

    Origin origin(EObject node) {
        return origins.computeIfAbsent(node, key -> Origins.of(key, source));
    }

    private static final class Link extends AdapterImpl {
        private final ParsedFile file;

        Link(ParsedFile file) {
            this.file = file;
        }

        @Override
        public boolean isAdapterForType(Object type) {
            return type == Link.class;
        }
    }
}
