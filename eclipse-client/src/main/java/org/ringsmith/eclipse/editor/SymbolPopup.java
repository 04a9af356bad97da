package org.ringsmith.eclipse.editor;

import java.io.File;
import java.net.URI;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.jface.dialogs.PopupDialog;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.DocumentSymbolParams;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.WorkspaceSymbolParams;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableItem;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.IWorkbenchPage;
import org.jspecify.annotations.Nullable;
import org.ringsmith.eclipse.LiveQuery;
import org.ringsmith.eclipse.RingsmithPlugin;
import org.ringsmith.eclipse.server.Uris;

/** A list of declarations that narrows as one types. Enter goes to the selected one. */
public final class SymbolPopup extends PopupDialog {
    private record Row(int depth, String name, String detail, Location location) {}

    private final IWorkbenchPage page;
    private final String prompt;
    private final Function<String, CompletableFuture<List<Row>>> search;
    private List<Row> rows = List.of();
    private @Nullable Text filter;
    /** Whether the rows are those of what has been typed. Until then, Enter waits. */
    private boolean isCurrent;

    private boolean isEnterWaiting;

    private SymbolPopup(IWorkbenchPage page, String prompt, Function<String, CompletableFuture<List<Row>>> search) {
        super(page.getWorkbenchWindow().getShell(), SWT.RESIZE, true, false, false, false, false, null, null);
        this.page = page;
        this.prompt = prompt;
        this.search = search;
    }

    public static void showOutline(IWorkbenchPage page, Cursor cursor) {
        new SymbolPopup(page, "A name in this file", typed -> outline(cursor, typed)).open();
    }

    public static void showWorkspace(IWorkbenchPage page) {
        new SymbolPopup(page, "Some letters of a name in any description", SymbolPopup::workspace).open();
    }

    private static CompletableFuture<List<Row>> outline(Cursor cursor, String typed) {
        return RingsmithPlugin.server()
                .request(
                        remote -> remote.getTextDocumentService().documentSymbol(new DocumentSymbolParams(cursor.id())))
                .thenApply(symbols -> {
                    List<Row> rows = new ArrayList<>();
                    if (symbols != null) {
                        symbols.forEach(symbol -> flatten(symbol.getRight(), List.of(), cursor, typed, rows));
                    }
                    rows.sort(Comparator.comparing(row -> !row.name().equalsIgnoreCase(typed)));
                    return rows;
                });
    }

    /** A filtered list has lost its indentation, so each row then says what it lies in. */
    private static void flatten(
            DocumentSymbol symbol, List<String> outer, Cursor cursor, String typed, List<Row> rows) {
        var location = new Location(cursor.id().getUri(), symbol.getSelectionRange());
        String detail = Objects.requireNonNullElse(symbol.getDetail(), "");
        if (typed.isEmpty()) {
            rows.add(new Row(outer.size(), symbol.getName(), detail, location));
        } else if (symbol.getName().toLowerCase(Locale.ROOT).contains(typed.toLowerCase(Locale.ROOT))) {
            rows.add(new Row(0, symbol.getName(), String.join(".", outer) + "  " + detail, location));
        }
        List<String> path =
                Stream.concat(outer.stream(), Stream.of(symbol.getName())).toList();
        Objects.requireNonNullElse(symbol.getChildren(), List.<DocumentSymbol>of())
                .forEach(child -> flatten(child, path, cursor, typed, rows));
    }

    @SuppressWarnings("deprecation") // LSP4J reads an answer as the older form of symbol if it fits both.
    private static CompletableFuture<List<Row>> workspace(String typed) {
        return RingsmithPlugin.server()
                .request(remote -> remote.getWorkspaceService().symbol(new WorkspaceSymbolParams(typed)))
                .thenApply(answer -> answer.map(
                        older -> older.stream()
                                .map(symbol -> found(symbol.getName(), symbol.getContainerName(), symbol.getLocation()))
                                .toList(),
                        newer -> newer.stream()
                                .map(symbol -> found(
                                        symbol.getName(),
                                        symbol.getContainerName(),
                                        symbol.getLocation().getLeft()))
                                .toList()));
    }

    private static Row found(String name, @Nullable String container, Location location) {
        String uri = location.getUri();
        String file = Uris.file(uri)
                .map(found -> found.getFullPath().makeRelative().toString())
                .orElseGet(() -> new File(URI.create(uri)).getPath());
        return new Row(0, name, Objects.requireNonNullElse(container, "") + "  " + file, location);
    }

    @Override
    protected Control createDialogArea(Composite parent) {
        Composite area = (Composite) super.createDialogArea(parent);
        Text box = new Text(area, SWT.NONE);
        filter = box;
        box.setMessage(prompt);
        GridDataFactory.fillDefaults().grab(true, false).applyTo(box);
        Table table = new Table(area, SWT.SINGLE | SWT.V_SCROLL);
        GridDataFactory.fillDefaults().grab(true, true).hint(600, 360).applyTo(table);

        LiveQuery<List<Row>> query =
                LiveQuery.start(table, () -> search.apply(box.getText().strip()), found -> show(found, table));
        box.addModifyListener(event -> {
            isCurrent = false;
            query.refresh();
        });
        box.addListener(SWT.KeyDown, event -> {
            if (event.keyCode == SWT.ARROW_DOWN || event.keyCode == SWT.ARROW_UP) {
                int next = table.getSelectionIndex() + (event.keyCode == SWT.ARROW_DOWN ? 1 : -1);
                table.setSelection(Math.max(0, Math.min(next, rows.size() - 1)));
                event.doit = false;
            }
        });
        box.addListener(SWT.DefaultSelection, event -> {
            isEnterWaiting = !isCurrent;
            if (isCurrent) {
                go(table);
            }
        });
        table.addListener(SWT.DefaultSelection, event -> go(table));
        return area;
    }

    private void show(List<Row> found, Table table) {
        isCurrent = true;
        if (!found.equals(rows)) {
            rows = found;
            table.removeAll();
            for (Row row : rows) {
                new TableItem(table, SWT.NONE)
                        .setText("    ".repeat(row.depth())
                                + row.name()
                                + (row.detail().isBlank()
                                        ? ""
                                        : " - " + row.detail().strip()));
            }
            table.setSelection(0);
        }
        if (isEnterWaiting) {
            isEnterWaiting = false;
            go(table);
        }
    }

    private void go(Table table) {
        int index = table.getSelectionIndex();
        if (index >= 0) {
            close();
            Editors.reveal(page, rows.get(index).location());
        }
    }

    @Override
    protected @Nullable Control getFocusControl() {
        return filter;
    }
}
