package org.ringsmith.server.feature;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.InlayHint;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.FieldText;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Member;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.syntax.Syntax;
import org.ringsmith.server.workspace.Document;
import org.ringsmith.server.workspace.Workspace;

/** Shows what the text leaves to be worked out: offsets, sizes, and the values of enum members that state none. */
public final class InlayHints {
    private static final Pattern STATED_SIZE = Pattern.compile("\\s*size");

    private final Document document;
    private final Span visible;
    private final List<InlayHint> hints = new ArrayList<>();

    private InlayHints(Document document, Span visible) {
        this.document = document;
        this.visible = visible;
    }

    public static List<InlayHint> in(Workspace workspace, Document document, Range range) {
        int start = document.text().offset(range.getStart());
        int end = Math.max(start, document.text().offset(range.getEnd()));
        InlayHints result = new InlayHints(document, document.parsed().source().span(start, end - start));
        for (Device device : new Models(workspace.analysis(document.path()), Span.NONE).devices()) {
            device.layouts().stream()
                    .filter(layout -> result.shows(device, layout.origin()))
                    .forEach(result::addLayout);
            device.enums().stream()
                    .filter(codes -> result.shows(device, codes.origin()))
                    .forEach(result::addValues);
        }
        result.hints.sort(Comparator.comparingInt(hint -> document.text().offset(hint.getPosition())));
        return result.hints;
    }

    /** An inherited or shared declaration is shown as it is where it was written. */
    private boolean shows(Device device, Origin declaration) {
        Span whole = declaration.whole();
        return document.holds(whole)
                && Spans.distance(whole, visible) == 0
                && (device.name().isEmpty() || Syntax.contains(device.origin().whole(), whole));
    }

    private void addLayout(Layout layout) {
        Span name = layout.origin().name();
        if (!STATED_SIZE
                .matcher(document.text().content())
                .region(Spans.end(name), document.text().content().length())
                .lookingAt()) {
            String size = "size " + layout.byteSize();
            after(name, size)
                    .ifPresent(hint -> hint.setTextEdits(
                            List.of(new TextEdit(new Range(hint.getPosition(), hint.getPosition()), " " + size))));
        }
        // Offsets of one width keep the columns aligned.
        String format = "0x%0"
                + Math.max(
                        2,
                        Integer.toHexString(Math.max(0, layout.byteSize() - 1)).length()) + "x";
        for (Member member : Models.members(layout)) {
            Span whole = member.origin().whole();
            add(whole.offset(), String.format(format, member.byteOffset()))
                    .ifPresent(hint -> hint.setPaddingRight(true));
            if (hasUnstatedSize(member)) {
                after(whole, FieldText.bytes(member.byteSize()));
            }
        }
        for (Field field : Models.fieldsIn(layout, layout.origin().whole())) {
            Span whole = field.origin().whole();
            if (field.bits() > 1
                    && document.text().content().startsWith("[", whole.offset())
                    && document.parsed().source().startsLine(whole.offset())) {
                after(whole, field.bits() + " bits");
            }
        }
    }

    private static boolean hasUnstatedSize(Member member) {
        return switch (member) {
            case Member.Word word -> word.count() > 0;
            case Member.Reserved reserved -> false;
            default -> true;
        };
    }

    private void addValues(Enumeration codes) {
        for (Enumeration.Member member : codes.members()) {
            if (member.origin().whole().equals(member.origin().name())) {
                after(member.origin().name(), "= " + FieldText.number(member.value()));
            }
        }
    }

    private Optional<InlayHint> after(Span span, String label) {
        Optional<InlayHint> hint = add(Spans.end(span), label);
        hint.ifPresent(added -> added.setPaddingLeft(true));
        return hint;
    }

    private Optional<InlayHint> add(int offset, String label) {
        if (offset < visible.offset() || offset > Spans.end(visible)) {
            return Optional.empty();
        }
        hints.add(new InlayHint(document.text().position(offset), Either.forLeft(label)));
        return Optional.of(hints.getLast());
    }
}
