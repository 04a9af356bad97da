package org.ringsmith.dsl.decode;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.decode.log.Line;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.ErrorTable;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Stmt;

/** Explains the messages that give a device's error code or a verbs status, by the device's error tables. */
final class CodeLines {
    private static final String NUMBER = "[\\s:=(\"]*+(0x\\p{XDigit}{1,8}|\\d{1,10})(?![\\w.]\\w|\\w)";
    private static final String START = "(?i)(?<![\\p{L}_])";
    private static final String VENDOR_MEMBER = "vendor_err";

    private static final int LONGEST_LINE = 4096;

    private static final Pattern STATUS = Pattern.compile(
            START + "(?<!exit |exited with |exit[_-])(?:wc_)?status(?: number| code|[\\s:=]+[a-z][a-z_ -]{0,60}\\()?"
                    + NUMBER);
    private static final Pattern ERROR = Pattern.compile(START + "error" + NUMBER);
    private static final Pattern ERROR_OF_COMPLETION =
            Pattern.compile(START + "(?:completion with|wc)[ _]error" + NUMBER);
    private static final Pattern STATUS_BEFORE_ITS_TEXT =
            Pattern.compile("(?i)\\bcq error\\b.{0,200}?\\((\\d{1,2})\\): ");

    private static final Pattern STATUS_BY_NAME = Pattern.compile("\\bIBV_WC_([A-Z_]+_ERR)\\b");

    /** Only RDMA's messages have these words. */
    private static final Pattern OF_COMPLETION = Pattern.compile(
            "(?i)(?<![a-z])(cqe|wc|wr_?id|(work|send|recv|receive|got|dto|rdma) completion(?! (queue|channel|event)))(?![a-z])");

    /** Jobs and commands have completions too. */
    private static final Pattern PERHAPS_OF_COMPLETION =
            Pattern.compile("(?i)(?<![a-z])completion:? (with|err|error|status)(?![a-z])");

    /**
     * What one line says.
     *
     * @param status its name, or empty if the line can be read in another way too
     * @param fits whether the device has such a code
     * @param own whether the line has the device's own code, and not just a status that any device gives
     */
    record Explained(Line line, String status, String meaning, String remark, boolean fits, boolean own) {
        /** Devices share many of their texts. */
        Explained byText() {
            return new Explained(line, status, meaning, remark, fits, false);
        }

        Explained hedged() {
            return new Explained(line, "", "if that is a verbs status, " + meaning, remark, fits, own);
        }
    }

    private final Device device;
    private final Map<ErrorTable, Pattern> labels = new LinkedHashMap<>();
    private final List<String> cues = new ArrayList<>(List.of("vend", "status", "error", "ibv_wc_", " (0x"));
    private final Map<Entry.Code, String> texts = new LinkedHashMap<>();
    private final Pattern vendor;
    private final @Nullable Enumeration statuses;

    private CodeLines(Device device) {
        this.device = device;
        List<String> names = new ArrayList<>(List.of("err(?:or)?(?:[ _]code)?"));
        for (ErrorTable table : device.errors()) {
            table.codes().members().stream()
                    .filter(code -> code.text().contains(" "))
                    .forEach(code -> texts.put(
                            new Entry.Code(table, code.value()), code.text().toLowerCase(Locale.ROOT)));
            List<String> own = table.logNames().stream()
                    .map(name -> Stream.of(name.split("[\\s_]+", -1))
                            .map(Pattern::quote)
                            .collect(Collectors.joining("[\\s_]+")))
                    .toList();
            if (!own.isEmpty()) {
                labels.put(
                        table,
                        Pattern.compile(START + "(?<!hw |ext |hardware )(?:" + String.join("|", own) + ")" + NUMBER));
                names.addAll(own);
                table.logNames()
                        .forEach(name -> cues.add(name.toLowerCase(Locale.ROOT).split("[\\s_]", -1)[0]));
            }
        }
        vendor = Pattern.compile(START + "vend(?:(?:or)?[ _]?(?:" + String.join("|", names) + "))?" + NUMBER);
        statuses = Stream.concat(
                        device.errors().stream().map(table -> table.status().result()),
                        device.queues().completionQueues().stream()
                                .flatMap(queue -> queue.result().members().stream())
                                .map(Variable::type))
                .filter(Entry::isStatus)
                .map(type -> ((ValueType.Named) type).enumeration())
                .findFirst()
                .orElse(null);
    }

    static List<Explained> of(List<Line> lines, Device device) {
        CodeLines codes = new CodeLines(device);
        return lines.stream()
                .filter(line -> line.text().length() <= LONGEST_LINE && codes.hasCue(line.text()))
                .flatMap(line -> codes.explain(line, lines.size() == 1).stream())
                .toList();
    }

    /** Spares most lines the patterns. */
    private boolean hasCue(String text) {
        return cues.stream().anyMatch(text.toLowerCase(Locale.ROOT)::contains);
    }

    /** The same words stand before other numbers too, so a line must show that it is about a completion. */
    private Optional<Explained> explain(Line line, boolean alone) {
        Matcher vendorCode = vendor.matcher(line.text());
        String vendorErr = vendorCode.find() ? vendorCode.group(1) : null;
        String rest = vendorCode.replaceAll(" ");
        boolean certain = vendorErr != null || OF_COMPLETION.matcher(rest).find();
        boolean perhaps = certain || PERHAPS_OF_COMPLETION.matcher(rest).find();
        for (Map.Entry<ErrorTable, Pattern> label : labels.entrySet()) {
            if (perhaps || (alone && label.getValue().matcher(rest).matches())) {
                List<Explained> readings = matches(label.getValue(), rest)
                        .filter(digits -> fitsAField(label.getKey(), number(digits)))
                        .map(digits -> ofCode(line, label.getKey(), digits, vendorErr))
                        .toList();
                if (!readings.isEmpty()) {
                    return either(readings);
                }
            }
        }
        boolean asked = alone && STATUS.matcher(rest).matches();
        List<Pattern> forms = perhaps || asked
                ? List.of(STATUS, vendorErr == null ? ERROR_OF_COMPLETION : ERROR, STATUS_BEFORE_ITS_TEXT)
                : List.of(STATUS_BEFORE_ITS_TEXT);
        for (Pattern form : forms) {
            if (form.matcher(rest).find()) {
                return either(matches(form, rest)
                                .flatMap(digits -> ofStatus(line, digits, vendorErr).stream())
                                .toList())
                        .map(reading -> perhaps && !certain ? reading.hedged() : reading);
            }
        }
        return ofWords(line, vendorErr).or(() -> ofVendorErr(line, vendorErr));
    }

    /** A status by its name, or a code by its text. Only the code itself or a vendor's code shows that such a text is no chance. */
    private Optional<Explained> ofWords(Line line, @Nullable String vendorErr) {
        List<Explained> readings = new ArrayList<>();
        List<Enumeration.Member> members = statuses == null ? List.of() : statuses.members();
        matches(STATUS_BY_NAME, line.text())
                .flatMap(name -> members.stream().filter(member -> member.name().equalsIgnoreCase(name)))
                .forEach(
                        member -> ofStatus(line, "" + member.value(), vendorErr).ifPresent(readings::add));
        String text = line.text().toLowerCase(Locale.ROOT);
        texts.forEach((code, words) -> {
            if (text.contains(words)
                    && (vendorErr != null || text.contains(words + " (0x" + Long.toHexString(code.value()) + " "))) {
                readings.add(ofCode(line, code.table(), "0x" + Long.toHexString(code.value()), vendorErr)
                        .byText());
            }
        });
        return either(readings);
    }

    private static Stream<String> matches(Pattern label, String text) {
        return label.matcher(text).results().map(match -> match.group(1));
    }

    /** Firmware and events have codes of the same name, which may be wider. */
    private boolean fitsAField(ErrorTable table, long code) {
        return Long.SIZE - Long.numberOfLeadingZeros(code)
                <= device.layouts().stream()
                        .flatMap(layout -> layout.fields().stream())
                        .filter(field -> table.codes().equals(field.type()))
                        .mapToInt(Field::bits)
                        .max()
                        .orElse(Long.SIZE);
    }

    private static Optional<Explained> either(List<Explained> readings) {
        List<String> meanings =
                readings.stream().map(Explained::meaning).distinct().toList();
        return readings.stream()
                .findFirst()
                .map(first -> meanings.size() == 1
                        ? first
                        : new Explained(
                                first.line(),
                                "",
                                "ambiguous: " + String.join("; or ", meanings),
                                first.remark(),
                                first.fits(),
                                first.own()));
    }

    private Explained ofCode(Line line, ErrorTable table, String digits, @Nullable String vendorErr) {
        long code = number(digits);
        boolean known = table.codes().member(code).isPresent();
        long asHex = Long.parseLong(digits.replaceFirst("(?i)0x", ""), 16);
        if (asHex != code && table.codes().member(asHex).isPresent()) {
            return new Explained(
                    line,
                    "",
                    "ambiguous: in decimal " + meaning(table, code) + "; in hex " + meaning(table, asHex),
                    remark(vendorErr),
                    true,
                    true);
        }
        return new Explained(line, status(table, code), meaning(table, code), remark(vendorErr), known, true);
    }

    private Optional<Explained> ofStatus(Line line, String digits, @Nullable String vendorErr) {
        long number = number(digits);
        String status = statuses == null || number == 0
                ? ""
                : statuses.member(number).map(Enumeration.Member::name).orElse("");
        if (status.isEmpty()) {
            return statuses != null && number != 0 && vendorErr != null && digits.matches("\\d+")
                    ? Optional.of(new Explained(
                            line, "", "there is no verbs status " + number, remark(vendorErr), false, false))
                    : Optional.empty();
        }
        // Libraries print a verbs status in decimal. In hex it may be the device's code.
        for (ErrorTable table : digits.matches("\\d+") ? List.<ErrorTable>of() : device.errors()) {
            if (table.codes().member(number).isPresent()
                    && !status(table, number).equals(status)) {
                return Optional.of(new Explained(
                        line,
                        "",
                        "ambiguous: as a verbs status " + status + "; as the device's own " + meaning(table, number),
                        remark(vendorErr),
                        true,
                        false));
            }
        }
        List<Entry.Code> codes = codes().filter(
                        code -> status(code.table(), code.value()).equals(status))
                .toList();
        List<Entry.Code> agreeing = codes.stream()
                .filter(code -> vendorErr == null || mayGive(code, number(vendorErr)))
                .toList();
        boolean fits = !agreeing.isEmpty();
        String remark = fits || codes.isEmpty()
                ? remark(vendorErr)
                : remark(vendorErr) + "; " + device.name() + " does not give that with this status";
        return Optional.of(
                new Explained(line, status, status + (fits ? ", code " + names(agreeing) : ""), remark, fits, false));
    }

    private Optional<Explained> ofVendorErr(Line line, @Nullable String vendorErr) {
        if (vendorErr == null || number(vendorErr) == 0) {
            return Optional.empty();
        }
        List<Entry.Code> codes = codes().filter(code -> vendorErrs(code)
                        .filter(values -> values.contains(number(vendorErr)))
                        .isPresent())
                .toList();
        return codes.size() == 1
                ? Optional.of(new Explained(
                        line,
                        status(codes.getFirst().table(), codes.getFirst().value()),
                        meaning(codes.getFirst().table(), codes.getFirst().value()),
                        remark(vendorErr),
                        true,
                        false))
                : Optional.empty();
    }

    private Stream<Entry.Code> codes() {
        return device.errors().stream()
                .flatMap(table -> table.codes().members().stream().map(code -> new Entry.Code(table, code.value())));
    }

    private boolean mayGive(Entry.Code code, long vendorErr) {
        return vendorErrs(code).map(values -> values.contains(vendorErr)).orElse(true);
    }

    /** What a poll may give as the vendor's code; empty if that depends on more than the device's code. */
    private Optional<Set<Long>> vendorErrs(Entry.Code code) {
        Set<Long> values = new HashSet<>();
        for (CompletionQueue queue : device.queues().completionQueues()) {
            List<Field> holders = Refusals.fields(ExprTree.parts(queue.body())).stream()
                    .filter(field -> code.table().codes().equals(field.type()))
                    .toList();
            byte[] entry = new byte[queue.entry().byteSize()];
            holders.forEach(field -> field.store(entry, Range.unsignedValue(code.value())));
            for (Stmt stmt : ExprTree.statements(queue.body()).toList()) {
                if (stmt instanceof CompletionStmt.SetResult(String member, Expr expr)
                        && member.equals(VENDOR_MEMBER)) {
                    BigInteger value = new Poll(entry).value(expr);
                    if (value == null || !holders.containsAll(Refusals.fields(ExprTree.parts(expr)))) {
                        return Optional.empty();
                    }
                    values.add(value.longValue());
                }
            }
        }
        return values.isEmpty() ? Optional.empty() : Optional.of(values);
    }

    /** Some drivers print hex without its mark. */
    private static String remark(@Nullable String vendorErr) {
        if (vendorErr == null) {
            return "";
        }
        BigInteger value = BigInteger.valueOf(number(vendorErr));
        return "gives " + VENDOR_MEMBER + " "
                + (vendorErr.matches("\\d{2,}")
                        ? vendorErr + " (" + Values.hex(value) + ", if that is decimal)"
                        : Values.number(value));
    }

    private static String names(List<Entry.Code> codes) {
        return codes.stream().map(EntryPrinter::code).distinct().collect(Collectors.joining(" or "));
    }

    private static String meaning(ErrorTable table, long code) {
        String status = status(table, code);
        return (status.isEmpty() ? "" : status + ", ") + "code " + EntryPrinter.code(new Entry.Code(table, code));
    }

    private static String status(ErrorTable table, long code) {
        return table.status().lookup(code).map(Mapping.Value::name).orElse("");
    }

    private static long number(String digits) {
        return digits.matches("\\d+") ? Long.parseLong(digits) : Long.parseLong(digits.substring(2), 16);
    }
}
