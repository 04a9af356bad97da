package org.ringsmith.eclipse.editor;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.eclipse.jface.viewers.SelectionChangedEvent;
import org.eclipse.jface.viewers.StyledCellLabelProvider;
import org.eclipse.jface.viewers.StyledString;
import org.eclipse.jface.viewers.TreeNode;
import org.eclipse.jface.viewers.TreeNodeContentProvider;
import org.eclipse.jface.viewers.TreeViewer;
import org.eclipse.jface.viewers.ViewerCell;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.DocumentSymbolParams;
import org.eclipse.lsp4j.SymbolInformation;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.ui.texteditor.ITextEditor;
import org.eclipse.ui.views.contentoutline.ContentOutlinePage;
import org.ringsmith.eclipse.LiveQuery;
import org.ringsmith.eclipse.RingsmithPlugin;

/** The server's symbols for one editor. */
final class OutlinePage extends ContentOutlinePage {
    /** Equal by path, so that the tree stays expanded and selected while the text moves. */
    private static final class Node extends TreeNode {
        private final DocumentSymbol symbol;

        Node(String parentPath, int index, DocumentSymbol symbol) {
            super(parentPath + "/" + index + symbol.getName());
            this.symbol = symbol;
            TreeNode[] children =
                    nodes(getValue().toString(), Objects.requireNonNullElse(symbol.getChildren(), List.of()));
            Arrays.stream(children).forEach(child -> child.setParent(this));
            setChildren(children);
        }
    }

    private final ITextEditor editor;
    private boolean refreshing;

    OutlinePage(ITextEditor editor) {
        this.editor = editor;
    }

    private static TreeNode[] nodes(String parentPath, List<DocumentSymbol> symbols) {
        Map<String, Integer> namesakes = new HashMap<>();
        return symbols.stream()
                .map(symbol -> new Node(parentPath, namesakes.merge(symbol.getName(), 1, Integer::sum), symbol))
                .toArray(TreeNode[]::new);
    }

    @Override
    public void createControl(Composite parent) {
        super.createControl(parent);
        TreeViewer tree = getTreeViewer();
        tree.setUseHashlookup(true);
        tree.setContentProvider(new TreeNodeContentProvider());
        tree.setLabelProvider(new StyledCellLabelProvider() {
            @Override
            public void update(ViewerCell cell) {
                DocumentSymbol symbol = ((Node) cell.getElement()).symbol;
                StyledString label = new StyledString(symbol.getName());
                if (symbol.getDetail() != null) {
                    label.append("  " + symbol.getDetail(), StyledString.DECORATIONS_STYLER);
                }
                cell.setText(label.getString());
                cell.setStyleRanges(label.getStyleRanges());
            }
        });
        LiveQuery.start(
                tree.getControl(),
                this::requestSymbols,
                symbols -> show(
                        symbols == null
                                ? List.of()
                                : symbols.stream()
                                        .filter(Either::isRight)
                                        .map(Either::getRight)
                                        .toList()));
    }

    private CompletableFuture<List<Either<SymbolInformation, DocumentSymbol>>> requestSymbols() {
        return Cursor.in(editor)
                .map(cursor -> RingsmithPlugin.server()
                        .request(remote ->
                                remote.getTextDocumentService().documentSymbol(new DocumentSymbolParams(cursor.id()))))
                .orElseGet(CompletableFuture::new);
    }

    private void show(List<DocumentSymbol> symbols) {
        TreeViewer tree = getTreeViewer();
        boolean wasEmpty = tree.getTree().getItemCount() == 0;
        Object[] expanded = tree.getExpandedElements();
        refreshing = true;
        tree.getTree().setRedraw(false);
        try {
            tree.setInput(nodes("", symbols));
            if (wasEmpty) {
                tree.expandToLevel(2);
            } else {
                tree.setExpandedElements(expanded);
            }
        } finally {
            tree.getTree().setRedraw(true);
            refreshing = false;
        }
    }

    @Override
    public void selectionChanged(SelectionChangedEvent event) {
        super.selectionChanged(event);
        if (!refreshing && event.getStructuredSelection().getFirstElement() instanceof Node node) {
            Editors.select(editor, node.symbol.getSelectionRange());
        }
    }
}
