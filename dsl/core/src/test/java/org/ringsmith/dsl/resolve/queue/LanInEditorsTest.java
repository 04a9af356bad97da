package org.ringsmith.dsl.resolve.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.InputException;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.show.RequestText;
import org.ringsmith.dsl.show.Show;
import org.ringsmith.dsl.show.Shown;
import org.ringsmith.dsl.symbol.Candidate;
import org.ringsmith.dsl.symbol.Link;
import org.ringsmith.dsl.symbol.Offer;

/** What {@code show} and completion make of datagrams, headers, pools, halves and data in completions. */
class LanInEditorsTest {
    private static final String TEXT = Acme.resource("lan.wqe");
    private static final Device DEVICE = Descriptions.ofText(TEXT).devices().getFirst();

    private static Shown show(String kind, String... settings) throws InputException {
        Map<String, String> given = new LinkedHashMap<>();
        Stream.of(settings).map(each -> each.split("=", 2)).forEach(pair -> given.put(pair[0], pair[1]));
        return Show.request(DEVICE, kind, given);
    }

    @Test
    void aHandleIsGivenAndListedAsBytes() throws InputException {
        Shown shown = show("send_to", "to.qpn=0x112233", "to.qkey=7", "to.handle=cdab");
        assertThat(shown.stores().getFirst().hex(4, 12)).isEqualTo("33221100" + "07000000" + "cdab0000");
        assertThat(shown.inputs())
                .filteredOn(input -> input.name().startsWith("to."))
                .extracting(Shown.Input::value)
                .containsExactly("0x112233", "7", "cdab" + "00".repeat(62));
        assertThat(show("send_to").stores().getFirst().hex(12, 4)).isEqualTo("00010000");
        assertThatThrownBy(() -> show("send_to", "to.handle=" + "00".repeat(65)))
                .hasMessage("to.handle has 64 bytes, not 65");
        assertThatThrownBy(() -> show("send_to", "to.handel=00")).hasMessageContaining("did you mean 'to.handle'");
    }

    @Test
    void aDatagramImpliesItsSortOfQpAndARefusalNamesTheSetting() throws InputException {
        assertThat(RequestText.inputs(show("send_to"), Shown.Basis.SAMPLE)).contains("datagram=true");
        assertThat(show("send_to", "datagram=false").toString()).contains("it requires datagram;");
        assertThat(show("send", "datagram=true").toString()).contains("it requires !datagram;");
    }

    @Test
    void anAddedOperandTakesItsDefault() throws InputException {
        Device device = Descriptions.ofText(TEXT.replace("(priority: u3)", "(priority: 0..7 = 3)"))
                .devices()
                .getFirst();

        assertThat(RequestText.inputs(Show.request(device, "send", Map.of()), Shown.Basis.DEFAULT))
                .contains("priority=3");
    }

    @Test
    void aNarrowLinkIsToBeWidenedAndNeverCut() {
        assertThat(Descriptions.ofText(TEXT.replace("next: le16  reserved 14", "next: u8  reserved 15"))
                        .findings())
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.help()).startsWith("widen 'next'");
                    assertThat(finding.fixes()).isEmpty();
                });
    }

    @Test
    void buffersFollowAnAlignedHeader() throws InputException {
        Shown.Store ring = show("send_with_header", "header.bytes=c0ffee", "data.sges=1:2:3")
                .stores()
                .getFirst();
        assertThat(ring.hex(16, 32)).isEqualTo("c0ffee" + "00".repeat(13) + "0100000000000000" + "0200000003000000");
        assertThat(ring.parts())
                .extracting(RequestText::heading)
                .containsExactly("Head", "header.bytes", "zeros up to the alignment", "Piece", "the rest of the slot");
    }

    @Test
    void aWholeEntryGoesToEachHalfInTurn() throws InputException {
        List<Shown.Store> first = show("send").stores();
        assertThat(first.getLast().hex()).isEqualTo(first.getFirst().hex());
        assertThat(first.getLast().offset()).isZero();
        assertThat(first.getLast().parts()).extracting(Shown.Part::content).containsExactly(Shown.Content.WHOLE_ENTRY);
        Shown.Store second =
                show("send", "publish.calls=3", "alone=false").stores().getLast();
        assertThat(RequestText.summary(second)).isEqualTo("combining register, 8 bytes at 0x100");
    }

    @Test
    void aPoolTakesAnySlotAndLinksToAnyOther() throws InputException {
        List<Shown.Store> stores =
                show("Shared.recv", "srq.index=70", "srq.slot=9", "srq.link=4").stores();
        assertThat(RequestText.summary(stores.getFirst())).isEqualTo("pool, 64 bytes at 0x240, slot 9");
        assertThat(stores.getFirst().hex()).startsWith("0400");
        assertThat(stores.getLast().hex()).isEqualTo("4700000000000000");
        assertThat(RequestText.inputs(show("Shared.recv", "srq.index=127"), Shown.Basis.DEFAULT))
                .contains("srq.slot=63", "srq.link=0");
        assertThatThrownBy(() -> show("Shared.recv", "srq.slot=64"))
                .hasMessageContaining("below the depth of its pool");
        assertThatThrownBy(() -> show("Shared.recv", "srq.link=0")).hasMessageContaining("cannot link to itself");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
        Route(to.handle).port ?? 0   ; ¦                     ; Route to follows ; Shared
        Route(to.handle)             ; Route(¦)              ; to               ; qpn data min
        Route(to.handle)             ; Route(to.¦)           ; handle           ; qpn
        Route(to.handle).port        ; Route(to.handle).¦    ; port             ; qpn path
        to.qkey ?? 0                 ; to.¦                  ; qpn qkey         ; handle word0
        copy header.bytes align 16   ; copy ¦                ; header data      ; to
        header.bytes align 16        ; header.bytes ¦        ; align            ; to
        sq.entry to push             ; sq.entry ¦            ; to               ; align
        next = srq.link              ; next = srq.¦          ; link slot        ; tag phase
        Bell alternate half          ; Bell ¦                ; alternate        ; for
        record rq_db: Bell           ; record rq_db: Bell ¦  ; register         ; alternate pool linked
        linked pool srq              ; ¦ srq                 ; pool linked ring ; for
        Recv for Qp                  ; Recv ¦                ; for              ; pool
        gives Wc                     ; gives Wc ¦ for Qp     ;                  ; for
        Shared.serves(cqe.qpn)       ; Shared.¦              ; serves           ; take
        copy rq.bytes.take(cqe.length) to request.data ; ¦   ; copy ends        ; write
        rq.bytes.take(cqe.length)    ; ¦                     ; rq ring          ; cqe request
        rq.bytes.take(cqe.length)    ; rq.¦                  ; bytes            ; depth phase
        """)
    void offersWhatCanStandThere(String old, String marked, @Nullable String offered, String withheld) {
        assertThat(TEXT).containsOnlyOnce(old);
        String text = TEXT.replace(old, marked);
        Offer offer = Descriptions.ofText(text.replace("¦", ""))
                .offerAt("description.wqe", text.indexOf('¦'))
                .orElseThrow();
        assertThat(Stream.concat(
                        offer.keywords().stream(), offer.candidates().stream().map(Candidate::name)))
                .containsAll(offered == null ? List.of() : List.of(offered.split(" ")))
                .doesNotContain(withheld.split(" "));
    }

    /** A use that the index lacks would keep its old name. */
    @Test
    void everyUseOfADeclaredNameIsLinked() {
        Analysis analysis = Descriptions.ofText(TEXT);
        List<Span> names = Stream.concat(
                        analysis.symbols().uses().stream().map(Link::from),
                        analysis.symbols().declarations().stream()
                                .map(symbol -> symbol.origin().name()))
                .filter(span -> span.file().equals("description.wqe"))
                .distinct()
                .toList();
        StringBuilder rest = new StringBuilder(TEXT);
        names.forEach(span -> rest.replace(span.offset(), span.offset() + span.length(), " ".repeat(span.length())));
        assertThat(rest.substring(TEXT.indexOf("device lan")))
                .doesNotContainPattern(
                        "\\b(Qp|Shared|Route|port|half|push|srq|rq|header|data|priority|vlan|datagrams|send_to)\\b|\\bto\\.");
    }
}
