package org.ringsmith.server.completion;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.xtext.EcoreUtil2;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.format.Token;
import org.ringsmith.dsl.grammar.wqe.FieldDecl;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.FieldText;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Member;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.symbol.Offer;
import org.ringsmith.dsl.syntax.Syntax;
import org.ringsmith.server.feature.Models;
import org.ringsmith.server.feature.WordBits;
import org.ringsmith.server.workspace.Document;

/** Offers the next free bits of a word, and the next free byte of a layout. */
final class FreePlaces {
    private static final Pattern WORD_TYPE = Pattern.compile("(?:le|be|u)([0-9]{1,4})");
    private static final List<Integer> USUAL_WIDTHS = List.of(1, 2, 4, 8, 16, 24, 32);

    private final Analysis analysis;
    private final Document document;
    private final int cursor;
    private final Proposals proposals;
    private final Span place;
    private final Optional<Layout> layout;

    FreePlaces(Analysis analysis, Document document, int cursor, Proposals proposals) {
        this.analysis = analysis;
        this.document = document;
        this.cursor = cursor;
        this.proposals = proposals;
        this.place = document.parsed().source().span(cursor, 0);
        this.layout = new Models(analysis, place).layoutAround(place);
    }

    void offer(Offer offer, boolean snippets) {
        int start = offer.word().offset();
        Token last = document.tokens().stream()
                .takeWhile(token -> token.end() <= start)
                .reduce((first, second) -> second)
                .orElse(null);
        if (layout.isEmpty() || last == null) {
            return;
        }
        if (last.is("@")) {
            nextOffset(layout.get(), start);
        } else if (startsBitField(offer)) {
            wordAround().ifPresent(word -> freeBits(word, start, snippets));
        } else if (last.is("[")
                && analysis.offerAt(place.file(), last.offset())
                        .filter(FreePlaces::startsBitField)
                        .isPresent()) {
            wordAround().ifPresent(word -> freeBits(word, last.offset(), snippets));
        }
    }

    private static boolean startsBitField(Offer offer) {
        return offer.starts().contains("BitFieldDecl");
    }

    private Optional<FieldDecl> wordAround() {
        return EcoreUtil2.getAllContentsOfType(document.parsed().tree(), FieldDecl.class).stream()
                .filter(field -> field.isWord() && Syntax.contains(Syntax.span(field), place))
                .findFirst();
    }

    /** First the gap that follows the field above the cursor, in several widths; then the other gaps, whole. */
    private void freeBits(FieldDecl word, int start, boolean snippets) {
        Matcher type =
                WORD_TYPE.matcher(Objects.requireNonNullElse(word.getType().getName(), ""));
        if (!type.matches()) {
            return;
        }
        List<Field> fields = layout.map(whole -> Models.fieldsIn(whole, Syntax.span(word))).orElse(List.of()).stream()
                .filter(field -> !field.origin().whole().equals(Syntax.span(word)))
                .filter(field -> field.origin().whole().offset() != start)
                .toList();
        List<Field> above = fields.stream()
                .filter(field -> field.origin().whole().offset() < start)
                .toList();
        int wordBits = Integer.parseInt(type.group(1));
        // Some datasheets, and the descriptions made from them, go from the highest bit down.
        boolean descending = above.size() > 1
                ? above.getLast().lowBit() < above.get(above.size() - 2).lowBit()
                : above.size() == 1
                        && above.getLast().lowBit() + above.getLast().bits() == wordBits;
        int from = above.isEmpty() ? 0 : above.getLast().lowBit();
        List<WordBits.Run> free = WordBits.free(WordBits.of(fields), wordBits);
        List<WordBits.Run> gaps = (descending ? free.reversed() : free)
                .stream()
                        .sorted(Comparator.comparing(gap -> descending ? gap.low() > from : gap.low() < from))
                        .toList();
        if (!gaps.isEmpty()) {
            WordBits.Run next = gaps.getFirst();
            USUAL_WIDTHS.stream()
                    .filter(width -> width < next.width())
                    .map(width -> descending
                            ? new WordBits.Run(next.high(), next.high() - width + 1)
                            : new WordBits.Run(next.low() + width - 1, next.low()))
                    .forEach(run -> bits(run, start, snippets));
        }
        gaps.forEach(gap -> bits(gap, start, snippets));
    }

    private void bits(WordBits.Run run, int start, boolean snippets) {
        String detail = run.width() + (run.width() == 1 ? " free bit" : " free bits");
        CompletionItem item = proposals.add(run.toString(), CompletionItemKind.Value, detail, start);
        // The editor may have closed the bracket already.
        int end = cursor + (document.text().content().startsWith("]", cursor) ? 1 : 0);
        if (snippets && proposals.isLineBlankFrom(end)) {
            proposals.expand(item, start, end, run + " ${1:name}");
        } else {
            proposals.replace(item, start, end, run.toString());
        }
    }

    private void nextOffset(Layout whole, int start) {
        int sign = document.text().content().lastIndexOf('@', start);
        int next = whole.members().stream()
                .filter(member -> member.origin().whole().offset() < sign && !isPinnedBy(member, sign))
                .mapToInt(member -> member.byteOffset() + member.byteSize())
                .max()
                .orElse(0);
        proposals.add(FieldText.offset(next), CompletionItemKind.Value, "next free byte", start);
    }

    private boolean isPinnedBy(Member member, int sign) {
        Span span = member.origin().whole();
        int end = Math.min(sign, span.offset() + span.length());
        return document.text().content().substring(end, sign).isBlank();
    }
}
