package org.ringsmith.generator.c;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.ringsmith.dsl.model.Constant;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.ErrorTable;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.generator.NameScope;

/** Prints constants, enums, flag sets, error tables and maps. */
final class CCodes {
    private final CNames names;
    private final CWords words;
    private final CText out;
    private final Set<String> printedKinds = new HashSet<>();

    CCodes(CNames names, CWords words, CText out) {
        this.names = names;
        this.words = words;
        this.out = out;
    }

    void print(Constant constant) {
        if (Range.signed(Long.SIZE).union(Range.U64).contains(constant.value())) {
            boolean negative = constant.value().signum() < 0;
            String number = CText.number(constant.value().longValue(), negative);
            out.comment(constant.origin().doc())
                    .line("#define " + names.upper(constant.name()) + " " + (negative ? "(" + number + ")" : number))
                    .line("");
        }
    }

    void print(Enumeration codes) {
        boolean isFlags = codes.style() == Enumeration.Style.FLAGS;
        // An enumerator must fit an int.
        boolean isEnum = !isFlags && codes.range().bits() < Integer.SIZE;
        out.comment(codes.origin().doc());
        if (isEnum) {
            out.open("enum " + names.lower(codes.name()) + " {");
        }
        for (Enumeration.Member member : codes.members()) {
            String name = names.enumerator(codes.name(), member.name());
            out.comment(member.origin().doc())
                    .line(
                            isEnum
                                    ? name + " = " + member.value() + ","
                                    : "#define " + name + " "
                                            + CText.unsigned(
                                                    member.value(),
                                                    codes.range().bits() > Integer.SIZE));
        }
        if (isEnum) {
            out.close("};");
        }
        out.line("");
        if (!isFlags) {
            printStrings(codes, "name", Enumeration.Member::name);
        }
    }

    void print(ErrorTable table) {
        print(table.codes());
        printStrings(table.codes(), "text", Enumeration.Member::text);
        out.comment("Finds the status that a code, known or not, stands for; false if it stands for none.");
        printLookup(names.lower(table.name(), "status"), table.status());
    }

    void print(Mapping map) {
        map.keys().forEach(key -> printKinds(key.type()));
        printKinds(map.result());
        out.comment(
                map.origin().doc(), "Finds the value for these keys; false where the map says invalid or has no row.");
        printLookup(names.lower(map.name(), "lookup"), map);
    }

    private void printKinds(ValueType type) {
        if (type instanceof ValueType.Kind(Requests requests) && printedKinds.add(requests.name())) {
            out.open("enum " + names.lower(requests.name(), "kind") + " {");
            requests.kinds().forEach(kind -> out.line(names.upper(requests.name(), "kind", kind.name()) + ","));
            out.close("};").line("");
        }
    }

    private void printStrings(Enumeration codes, String role, Function<Enumeration.Member, String> text) {
        out.comment("The code's " + role + ", or NULL if it is unknown.")
                .function("const char *", names.lower(codes.name(), role), List.of(words.type(codes.range()) + " code"))
                .line("switch (code) {");
        Set<Long> seen = new HashSet<>();
        for (Enumeration.Member member : codes.members()) {
            if (seen.add(member.value())) {
                out.line("case " + names.enumerator(codes.name(), member.name()) + ": return "
                        + CText.string(text.apply(member)) + ";");
            }
        }
        out.line("default: return NULL;").line("}").end();
    }

    private void printLookup(String function, Mapping map) {
        NameScope scope = new NameScope();
        List<String> keys =
                map.keys().stream().map(key -> CNames.local(key.name(), scope)).toList();
        String result = scope.claim("result");
        List<String> parameters = new ArrayList<>();
        for (int i = 0; i < keys.size(); i++) {
            parameters.add(type(map.keys().get(i).type()) + " " + keys.get(i));
        }
        parameters.add(type(map.result()) + " *" + result);
        out.function("bool", function, parameters);
        List<Mapping.Row> rows = new ArrayList<>();
        for (Mapping.Row row : map.rows()) {
            if (rows.isEmpty() || !rows.getLast().patterns().stream().allMatch(Mapping.Pattern::isWildcard)) {
                rows.add(row);
            }
        }
        for (int i = 0; i < keys.size(); i++) {
            int key = i;
            if (rows.stream().allMatch(row -> row.patterns().get(key).isWildcard())) {
                out.line("(void)" + keys.get(i) + ";");
            }
        }
        if (rows.stream().allMatch(row -> row.result() == null)) {
            out.line("(void)" + result + ";");
        }
        String chain = "";
        String condition = "false";
        for (Mapping.Row row : rows) {
            condition = condition(map.keys(), keys, row);
            Mapping.Value value = row.result();
            if (!condition.isEmpty() || !chain.isEmpty()) {
                out.line(condition.isEmpty() ? "else" : chain + "if (" + condition + ")");
            }
            out.line((condition.isEmpty() && chain.isEmpty() ? "" : "\t")
                    + (value == null ? "return false;" : "*" + result + " = " + constant(map.result(), value) + ";"));
            chain = "else ";
        }
        if (!condition.isEmpty() && !rows.isEmpty()) {
            out.line("else").line("\treturn false;");
        }
        out.line("return " + !rows.isEmpty() + ";").end();
    }

    private String condition(List<Variable> keys, List<String> subjects, Mapping.Row row) {
        List<String> tests = new ArrayList<>();
        for (int i = 0; i < keys.size(); i++) {
            ValueType type = keys.get(i).type();
            String subject = subjects.get(i);
            List<Mapping.Value> values = row.patterns().get(i).values();
            if (values.isEmpty()) {
                continue;
            }
            tests.add(
                    type instanceof ValueType.Int
                            ? CWords.isOneOf(
                                    subject,
                                    type.range().min().signum() < 0,
                                    values.stream().map(Mapping.Value::number).toList())
                            : String.join(
                                    " ||\n\t\t ",
                                    values.stream()
                                            .map(value -> subject + " == " + constant(type, value))
                                            .toList()));
        }
        return String.join(
                " && ",
                tests.stream()
                        .map(test -> tests.size() > 1 && test.contains("||") ? "(" + test + ")" : test)
                        .toList());
    }

    private String constant(ValueType type, Mapping.Value value) {
        String number = CText.number(value.number(), type.range().min().signum() < 0);
        return switch (type) {
            case ValueType.Bool bool -> Boolean.toString(value.number() != 0);
            case ValueType.Kind(Requests requests) ->
                names.upper(
                        requests.name(),
                        "kind",
                        requests.kinds().get((int) value.number()).name());
            case ValueType.Named(Enumeration codes) ->
                codes.member(value.number())
                        .map(member -> codes.builtIn()
                                ? number + " /* " + member.name() + " */"
                                : names.enumerator(codes.name(), member.name()))
                        .orElse(number);
            default -> number;
        };
    }

    private String type(ValueType type) {
        return type instanceof ValueType.Bool ? "bool" : words.type(type.range());
    }
}
