package org.ringsmith.generator.html;

import static org.ringsmith.generator.diagram.Markup.escape;
import static org.ringsmith.generator.html.Page.link;

import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Links the words of a page's code to what defines them: a declaration, or a line of the key at the page's end. */
final class Notation {
    /** A name with all its dots, and a parenthesis if it is called. */
    private static final Pattern WORD = Pattern.compile("(?<![\\w])\\.?[A-Za-z_][\\w.]*+\\(?");

    private static final Pattern SLICE = Pattern.compile("\\[\\d+:\\d+]");

    /** In a pattern, {@code RING} stands for the name of any ring, and {@code COUNTER} for that of any counter. */
    enum Term {
        WRITE("write L", "", "Appends the layout to the entry, or stores to a region. Other bits are zero."),
        COPY("copy", "", "Appends bytes to the entry, or stores bytes of the batch's last entry to a region."),
        ALTERNATE(
                "alternate n",
                "",
                "The register has two halves of `n` bytes, and the batches take them in turn. With 0 it has no halves."),
        ALIGN("align n", "", "Zeros follow, until the entry's size is a multiple of `n`."),
        INTO("into r", "", "What stands below it is appended to that ring."),
        LEAVE("leave rest", "", "The end of the last slot is left as it is. Without this, it is zeroed."),
        REQUIRE("require c", "", "The request or completion is refused unless this holds."),
        INVALID("invalid", "invalid", "The request or completion is refused."),
        ENDS(
                "ends Q(key)",
                "",
                "The completion belongs to the queue with this key. It ends the `oldest` request, the one `at` a slot, all"
                        + " `through` the one at a slot, or the one that is `tagged` with a number."),
        EACH(
                "each, all",
                "",
                "The statements run once for each request that is ended, oldest first, and each run gives a result. `all` ends"
                        + " every outstanding request. With `by c`, a request is ended if the number covers the last value that it took of the counter `c`."),
        FIRST_ENDED(
                "first_ended", "first_ended", "Whether this is the first of the requests that the completion ends."),
        SKIP("skip", "", "The statements stop here, and give no result. Polling goes on."),
        HELD(
                "held",
                "",
                "This word is stored last, when the batch is published, since it hands the entry to the device."),
        READ("read(r.x)", "read\\(", "What the record holds now. A full fence puts the load after all earlier stores."),
        COUNTER(
                "c.index, c.next, c.published",
                "COUNTER\\.(index|next|published)",
                "A counter before this request, after it, and when the last batch had been published."),
        SIZED("copy … size n", "", "Appends exactly `n` bytes: the data, and then zeros."),
        DELIVER(
                "copy … to the request's buffers",
                "",
                "The device has put the data in a slot, and the host spreads it over the buffers. If those are too short"
                        + " or not registered, the completion fails."),
        TAIL("tail", "", "The slot up to which the device has read the ring of the queue that is ended."),
        REQUEST(
                "request.x",
                "request\\..+",
                "An operand of the request that the completion ends, or its `kind`, counted from 0."),
        ENDED("ended.x", "ended\\..+", "A value of the context of the queue that is ended."),
        POOL(
                "pool",
                "",
                "Slots are freed in any order, and a request takes the lowest that is free. `index` and `next` count requests."),
        LINKED_POOL(
                "linked pool",
                "",
                "Slots are freed in any order, and a request takes the one that has been free the longest. One always stays"
                        + " free. `index` and `next` count requests."),
        LINK("r.link", "RING\\.link", "The slot that the next request will take."),
        SERVES("Q.serves(key)", "\\w+\\.serves\\(", "Whether a shared queue `Q` takes the requests for this key."),
        INDEX("r.index", "RING\\.index", "The slots used before this entry, since the queue was created."),
        NEXT("r.next", "RING\\.next", "The slots used up to the end of this entry, since the queue was created."),
        SLOT("r.slot", "RING\\.slot", "The slot at which this entry starts."),
        SPAN("r.span", "RING\\.span", "The slots that this entry takes."),
        SIZE("r.size", "RING\\.size", "The bytes that this entry takes."),
        TAG("r.tag", "RING\\.tag", "A number below the ring's depth that no outstanding request has."),
        PHASE("phase(b)", "(RING\\.)?phase\\(", "`b` on the ring's first lap, its opposite on the second, and so on."),
        ALONE("alone", "alone", "Whether the batch is a single request, and none was refused."),
        FOLLOWS("follows(k)", "follows\\(", "Whether the request before this one, in any batch, was of the kind `k`."),
        CALLS("a.calls", "\\w+\\.calls", "How often the action was called before."),
        CHECKED(
                "checked(x)",
                "checked\\(",
                "`x`. If that does not fit its place, the request or completion is refused."),
        HAS("has(x)", "has\\(", "Whether this kind of request has the operand `x`."),
        FALLBACK("x ?? y", "", "`x` if this kind of request has that operand, and otherwise `y`."),
        UNITS("units(n, s)", "units\\(", "`n / s`, rounded up."),
        POWER_OF_TWO("power_of_two(n)", "power_of_two\\(", "The least power of two that is at least `n`."),
        PAYLOAD(
                "p.sges, p.bytes",
                "Payload|Buffers|Bytes|\\w+\\.(sges|bytes)\\b.*",
                "A payload's buffers, each with an `addr`, a `length` and an `lkey`, and its inline bytes. It has one or the"
                        + " other: `Buffers` is never inline, and `Bytes` always is. A list has a `count`; `take(n)` is its"
                        + " first `n` items, and `skip(n)` the rest."),
        DESTINATION(
                "to.qpn, to.qkey, to.word0",
                "Destination|\\w+\\.word[0-7]|to\\.(qpn|qkey)",
                "Where a datagram goes: the peer's QP, its key, and the address handle as eight little-endian words of 8"
                        + " bytes. After a batch, each is that of the last request which had it."),
        WHERE("l where c", "where", "Those items of the list for which this holds. Each in turn is called `item`."),
        SLICE("x[h:l]", "", "The bits `h` down to `l` of `x`."),
        IS("x is a | b", "is", "Whether `x` is one of these values.");

        private final String form;
        private final Pattern pattern;
        private final String meaning;

        Term(String form, String pattern, String meaning) {
            this.form = form;
            this.pattern = Pattern.compile(pattern);
            this.meaning = meaning;
        }

        private String id() {
            return "key-" + name().toLowerCase(Locale.ROOT);
        }
    }

    private final Set<String> declared;
    private final Set<String> rings;
    private final Set<String> counters;
    private final Set<Term> used = EnumSet.noneOf(Term.class);

    /** {@code declared} are the names that have a heading on the page. */
    Notation(Set<String> declared, Set<String> rings, Set<String> counters) {
        this.declared = declared;
        this.rings = rings;
        this.counters = counters;
    }

    /** A word that means the term wherever the caller puts it. */
    String term(Term term, String word) {
        used.add(term);
        return "<a class=\"term\" href=\"#" + term.id() + "\">" + escape(word) + "</a>";
    }

    /** A name, which is a link if the page has its declaration. */
    String name(String name) {
        return declared.contains(name) ? link(name) : escape(name);
    }

    String code(String text) {
        return text.isEmpty() ? "" : "<code>" + linked(text) + "</code>";
    }

    String linked(String text) {
        if (SLICE.matcher(text).find()) {
            used.add(Term.SLICE);
        }
        if (text.contains("??")) {
            used.add(Term.FALLBACK);
        }
        StringBuilder out = new StringBuilder();
        int done = 0;
        for (Matcher word = WORD.matcher(text); word.find(); done = word.end()) {
            out.append(escape(text.substring(done, word.start()))).append(word(word.group()));
        }
        return out.append(escape(text.substring(done))).toString();
    }

    private String word(String word) {
        String call = word.endsWith("(") ? "(" : "";
        String name = word.substring(0, word.length() - call.length());
        int dot = name.indexOf('.');
        String owner = name.substring(0, Math.max(dot, 0));
        String general = rings.contains(owner)
                ? "RING" + word.substring(dot)
                : counters.contains(owner) ? "COUNTER" + word.substring(dot) : word;
        Optional<Term> term = Stream.of(Term.values())
                .filter(each -> each.pattern.matcher(general).matches())
                .findFirst();
        if (term.isPresent() && !declared.contains(name)) {
            return term(term.get(), name) + call;
        }
        return (dot > 0 ? name(name.substring(0, dot)) + name.substring(dot) : name(name)) + call;
    }

    /** The terms that have been used so far. */
    List<List<String>> key() {
        return used.stream()
                .map(term -> List.of(
                        "<code id=\"" + term.id() + "\">" + escape(term.form) + "</code>", Prose.inline(term.meaning)))
                .toList();
    }
}
