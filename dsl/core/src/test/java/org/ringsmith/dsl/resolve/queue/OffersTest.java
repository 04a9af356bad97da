package org.ringsmith.dsl.resolve.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.symbol.Offer;

/** What is in scope at the mark in an edited text. */
class OffersTest {
    private static final String FILE = "description.wqe";

    private static Optional<Offer> offerIn(String marked) {
        return Descriptions.ofText(marked.replace("¦", "")).offerAt(FILE, marked.indexOf('¦'));
    }

    private static Offer offer(String old, String marked) {
        return offerIn(Acme.edited(old, marked)).orElseThrow();
    }

    private static List<String> names(Offer offer) {
        return offer.candidates().stream()
                .map(each -> each.name() + (each.isFunction() ? "()" : ""))
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            target = qn             ; target = ¦               ; qn pieces urgent sq kind alone LIMIT Code() min() ; cn db cqe request p
            target = qn             ; target = q¦              ; qn depth          ; entries
            target = qn             ; target = min(1, ¦        ; qn most           ; entries
            target = qn             ; ¦                        ; target dst count  ; qn
            target = qn             ; dst.¦                    ; target            ; op dst version
            key = p.lkey            ; key = ¦                  ; p data            ; item
            key = p.lkey            ; key = p.¦                ; addr length lkey  ; count
            copy data.bytes         ; copy data.¦              ; bytes             ; sges inline
            copy data.bytes         ; copy data.bytes.¦        ; take()            ; count
            copy data.bytes         ; write ¦                  ; Head Piece        ; Op db
            copy data.bytes         ; if ¦                     ; urgent has()      ; status
            length != 0             ; ¦                        ; lkey item qn      ; p
            head = sq.next          ; head = ¦                 ; sq qn urgent      ; kind data has()
            head = sq.next          ; head = sq.¦              ; next depth        ; tag entry first()
            quiet ? 0               ; ¦ ? 0                    ; quiet arm entries ; alone qn
            id = request.id         ; id = ¦                   ; request qn cn cqe ; urgent kind
            id = request.id         ; id = request.¦           ; id urgent         ; qn
            id = request.id         ; id = cqe.¦               ; hdr owner moved   ; op
            id = request.id         ; id = cqe.¦.owner         ; hdr               ; owner moved
            id = request.id         ; ¦                        ; id status short   ; qn sq
            Jobs(cqe.qn)            ; Jobs(¦)                  ; cqe cn            ; request qn
            Jobs(cqe.qn) through cqe.index ; ¦                 ; Jobs              ; Job
            AGAIN   -> moved = 0    ; ¦                        ; AGAIN DONE        ; PUT
            single -> write Addr    ; si¦ -> write Addr        ; single put gather ; PUT
            max_span = 4            ; ¦                        ; max_span tail     ; head
            depth: 4..1024 = 64     ; depth: 4..1024 = ¦       ; qn LIMIT          ; most
            of Cq gives             ; of ¦ gives               ; Sq Cq             ; Job
            get    -> GET           ; get -> G¦                ; PUT GET           ; DONE
            copy data.bytes         ; ignore ¦                 ; data urgent pieces ; qn sq kind LIMIT Op
            copy data.bytes         ; ignore data.¦            ; sges inline       ; count
            copy data.bytes         ; copy ¦                   ; data              ; pieces urgent qn sq Op min() Code()
            copy data.bytes         ; copy data.bytes align ¦  ; LIMIT             ; qn urgent data
            copy data.bytes         ; if has(¦) {}             ; data rights       ; qn pieces min()
            copy data.bytes         ; if follows(¦) {}         ; put single        ; qn min()
            in pieces               ; in ¦                     ; pieces data       ; urgent qn sq LIMIT min()
            in pieces               ; in data.¦                ; sges bytes        ; length inline
            op     = Code(kind)     ; op = ¦                   ; PUT Op Code() urgent kind ; DONE Reply Rights Fault()
            op     = Code(kind)     ; op = Op.¦                ; PUT               ; DONE
            publish { write db      ; publish { copy ¦ to db  write db ; sq        ; qn alone min()
            publish { write db      ; publish { copy sq.¦ to db  write db ; entry first() ; next phase()
            qn:    u20              ; qn: ¦                    ; u20 i32 Op bool   ; Job Payload Destination LIMIT
            qn:    u20              ; qn: u¦                   ; u20               ; LIMIT
            qn:    u20              ; qn: LI¦                  ; LIMIT             ; Job
            qn:    u20              ; qn: ¦..9                 ; LIMIT             ; Job
            qn:    u20              ; qn: (1 + ¦               ; LIMIT             ; u20
            if data.inline          ; if !¦                    ; urgent data has() ; qn LIMIT Op pieces Code()
            publish { write db      ; counter n: ¦ step 1  publish { write db ; u24   ; i24 bool Op
            if data.inline          ; if !data.¦               ; inline            ; length sges
            if data.inline          ; if !¦[3]                 ; qn                ; cqe
            reset(scope: u8)        ; reset(scope: ¦)          ; Op Bytes Destination ; Job
            Code(kind: Job) -> Op   ; Code(kind: ¦) -> Op      ; Job Op            ; Payload
            Code(kind: Job) -> Op   ; Code(kind: Job) -> ¦     ; Op bool           ; Job Bytes
            short = true            ; short = ¦                ; cqe Retried()     ; Op WcStatus
            <= most                 ; <= ¦                     ; most LIMIT        ; kind
            if data.inline          ; if ¦ == gather           ; kind              ; checked()
            [3:0] op: Op            ; [3:0] op: ¦              ; Op Fault          ; Head
            """)
    void offersWhatCanStandThere(String old, String marked, String offered, String withheld) {
        assertThat(names(offer(old, marked)))
                .contains(offered.split(" "))
                .doesNotContain(withheld.split(" "))
                .doesNotHaveDuplicates();
    }

    @Test
    void aRecordsBlankMayReadTheContext() {
        assertThat(names(offer("max_span = 4 }", "max_span = 4 }  record state: Bell  blank state { head = ¦ }")))
                .contains("qn", "LIMIT");
    }

    @Test
    void anotherEnumHasNoMembersToOffer() {
        assertThat(names(offer("Code(kind)\n", "Reply.¦\n"))).isEmpty();
    }

    @Test
    void saysWhatThePlaceExpects() {
        Offer code = offer("Code(kind)\n", "¦\n");
        assertThat(code.what()).isEqualTo("member of 'Op'");
        assertThat(code.type())
                .isInstanceOfSatisfying(
                        ValueType.Named.class,
                        type -> assertThat(type.enumeration().name()).isEqualTo("Op"));
        assertThat(names(code)).startsWith("PUT", "GET", "GATHER");
        assertThat(offer("target = qn", "target = ¦").type()).isEqualTo(new ValueType.Int(Range.unsigned(20)));
        assertThat(offer("if data.inline", "if ¦").type()).isEqualTo(new ValueType.Bool());
        assertThat(offer("target = qn", "tar¦").what()).isEqualTo("field of 'Head'");
    }

    @Test
    void offersTruthValuesAsPatternsOfOneBit() {
        String arms = "match urgent, qn[%s] { true, ¦ -> {}  else -> {} }";
        assertThat(offer("copy data.bytes", arms.formatted("0")).keywords()).contains("true", "false");
        assertThat(offer("copy data.bytes", arms.formatted("1:0")).keywords()).doesNotContain("true", "false");
    }

    @Test
    void spansAreThoseOfTheTextAsItStands() {
        String marked = Acme.edited(
                "most:  0..8 = LIMIT",
                "most: 0..8 = LI¦MI",
                "  const LIMIT = 4\n",
                "",
                "  context Cq",
                "  /// The most.\n  const LIMIT = 4\n  context Cq");
        String text = marked.replace("¦", "");
        Offer offer = offerIn(marked).orElseThrow();
        assertThat(Acme.at(text, offer.word())).isEqualTo("LIMI");
        assertThat(offer.candidates())
                .filteredOn(each -> each.origin().name().file().equals(FILE))
                .allSatisfy(
                        each -> assertThat(Acme.at(text, each.origin().name())).isEqualTo(each.name()))
                .extracting(each -> each.origin().doc())
                .contains("The most.");
    }

    @Test
    void aSyntaxErrorElsewhereDoesNotMatter() {
        assertThat(names(offerIn(Acme.edited("target = qn", "¦", "AGAIN   -> moved = 0", "AGAIN -> = ="))
                        .orElseThrow()))
                .contains("target");
    }

    @Test
    void aLaterGenerationAddsNothingToAnEarlierOne() {
        String later = "device next extends acme { const LATER = 1 }\n";
        assertThat(names(offerIn(Acme.edited("target = qn", "target = ¦") + later)
                        .orElseThrow()))
                .contains("LIMIT")
                .doesNotContain("LATER");
        assertThat(names(offerIn(Acme.TEXT + later.replace("1", "¦")).orElseThrow()))
                .contains("LIMIT");
    }

    @ParameterizedTest
    @CsvSource({"made-up, made¦-up", "LIMIT = 4, LIM¦IT = 4", "LIMIT = 4, LIMIT = 4¦", "no error, no ¦error"})
    void noNameIsOfferedWhereNoneIsLookedUp(String old, String marked) {
        assertThat(offerIn(Acme.edited(old, marked)).stream().flatMap(offer -> names(offer).stream()))
                .isEmpty();
    }

    @Test
    void aMistypedNameIsComparedWithAllThatIsInScope() {
        assertThat(Descriptions.ofText(Acme.edited("match kind {", "match knid {"))
                        .findings())
                .extracting(finding -> finding.help())
                .containsExactly("did you mean 'kind'?");
    }

    @Test
    void aValueIsNotTakenForTheNameOfAContext() {
        assertThat(Descriptions.ofText(Acme.edited("head = sq.next", "head = sqx.next"))
                        .findings())
                .extracting(finding -> finding.help())
                .containsExactly("did you mean 'sq'?");
    }
}
