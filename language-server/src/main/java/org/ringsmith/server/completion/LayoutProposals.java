package org.ringsmith.server.completion;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.lsp4j.InsertTextFormat;
import org.eclipse.xtext.EcoreUtil2;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.grammar.wqe.FieldDecl;
import org.ringsmith.dsl.grammar.wqe.LayoutDecl;
import org.ringsmith.dsl.grammar.wqe.UnionDecl;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.FieldText;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.syntax.Syntax;
import org.ringsmith.server.feature.Models;
import org.ringsmith.server.feature.WordBits;

/** Completion inside a layout: types, modifiers, and the next free bits and bytes. */
final class LayoutProposals {
    private static final Pattern WORD_TYPE = Pattern.compile("(?:le|be|u)([0-9]{1,4})");
    private static final List<Integer> USUAL_WIDTHS = List.of(1, 2, 4, 8, 16, 24, 32);

    private final Cursor cursor;
    private final Visible visible;
    private final Proposals proposals;
    private final boolean snippets;
    private final Optional<Layout> layout;

    LayoutProposals(Cursor cursor, Visible visible, Proposals proposals, boolean snippets) {
        this.cursor = cursor;
        this.visible = visible;
        this.proposals = proposals;
        this.snippets = snippets;
        this.layout = visible.models().layoutAround(cursor.span());
    }

    void offer(EObject block) {
        FieldDecl word = EcoreUtil2.getContainerOfType(block, FieldDecl.class);
        String last = cursor.before(1);
        boolean inBrackets = cursor.lastIndexOf("[") > cursor.lastIndexOf("]");
        if (word != null && last.equals("[")) {
            freeBits(word, cursor.lead().getLast().offset());
            visible.offerConstants(proposals);
        } else if (cursor.lead().isEmpty() || last.equals("->")) {
            memberStart(block, word);
        } else if (last.equals(".")) {
            visible.offerValues(cursor.before(2), proposals);
        } else if (inBrackets) {
            visible.offerConstants(proposals);
        } else if (last.equals(":") && word == null) {
            proposals.words(
                    CompletionItemKind.TypeParameter, "word", "le32", "le64", "le16", "be32", "be64", "be16", "u8");
            proposals.nodes(
                    visible.all(LayoutDecl.class).stream()
                            .filter(other -> !EcoreUtil2.isAncestor(other, block))
                            .toList(),
                    CompletionItemKind.Struct,
                    "layout");
        } else if (last.equals(":") || last.equals("as")) {
            visible.offerEnums(proposals);
        } else if (last.equals("by") || (cursor.firstWord().equals("split") && cursor.lastIndexOf("=") > 0)) {
            layout.ifPresent(whole -> whole.fields().forEach(field -> proposals.field(field.name(), field)));
        } else if (Set.of("@", "=", "scale", "bias", "reserved").contains(last)) {
            if (last.equals("@")) {
                nextOffset();
            }
            visible.offerConstants(proposals);
        } else if (cursor.firstWord().equals("union")) {
            proposals.keywords("by");
        } else if (last.equals("]")) {
            if (word == null) {
                proposals.keywords("since");
            }
        } else if (cursor.lead().size() > 2 && !last.equals("since")) {
            proposals.keywords("signed", "scale", "bias", "since");
            if (word == null) {
                proposals.keywords("as");
            }
        }
    }

    private void memberStart(EObject block, @Nullable FieldDecl word) {
        if (block instanceof UnionDecl union
                && union.getTag() != null
                && cursor.lead().isEmpty()) {
            String tag = Syntax.dotted(union.getTag());
            layout.stream()
                    .flatMap(whole -> whole.fields().stream())
                    .filter(field -> field.path().equals(tag) || field.path().endsWith("." + tag))
                    .flatMap(field -> Stream.ofNullable(field.type()))
                    .forEach(type -> visible.offerValues(type.name(), proposals));
            proposals.keywords("else");
            return;
        }
        if (word == null) {
            proposals.keywords("reserved");
        } else {
            freeBits(word, cursor.wordStart());
        }
        proposals.keywords("union", "group", "split");
    }

    /** First the gap that follows the field above the cursor, in several widths; then the other gaps, whole. */
    private void freeBits(FieldDecl word, int start) {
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
                    .forEach(run -> bits(run, start));
        }
        gaps.forEach(gap -> bits(gap, start));
    }

    private void bits(WordBits.Run run, int start) {
        CompletionItem item = proposals.add(
                run.toString(),
                CompletionItemKind.Value,
                run.width() + (run.width() == 1 ? " free bit" : " free bits"));
        String text = cursor.document().text().content();
        // The editor may have closed the bracket already.
        int end = cursor.offset() + (text.startsWith("]", cursor.offset()) ? 1 : 0);
        String rest = text.substring(
                end, cursor.document().text().lineEnd(cursor.document().text().line(end)));
        if (snippets && rest.isBlank()) {
            item.setInsertTextFormat(InsertTextFormat.Snippet);
            proposals.replace(item, start, end, run + " ${1:name}");
        } else {
            proposals.replace(item, start, end, run.toString());
        }
    }

    private void nextOffset() {
        int statement = cursor.lead().getFirst().offset();
        layout.ifPresent(whole -> {
            int next = whole.members().stream()
                    .filter(member -> member.origin().whole().offset() < statement)
                    .mapToInt(member -> member.byteOffset() + member.byteSize())
                    .max()
                    .orElse(0);
            proposals.add(FieldText.offset(next), CompletionItemKind.Value, "next free byte");
        });
    }
}
