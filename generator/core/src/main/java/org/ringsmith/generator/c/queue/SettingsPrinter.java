package org.ringsmith.generator.c.queue;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.generator.c.CText;
import org.ringsmith.generator.ir.Basic;
import org.ringsmith.generator.ir.Field;
import org.ringsmith.generator.ir.Settings;
import org.ringsmith.generator.ir.Type;
import org.ringsmith.generator.ir.Val;

/** Prints a context: the struct of its settings, their defaults, and the function that checks them. */
final class SettingsPrinter {
    private final QueueNames names;
    private final Settings context;
    private final ValPrinter values;
    private final String type;
    private final CText out;

    SettingsPrinter(QueueNames names, Usage usage, Settings context, CText out) {
        this.names = names;
        this.context = context;
        this.values = new ValPrinter(names, usage, context.name(), "s->", Field.Writer.CREATION);
        this.type = "struct " + names.ofSettings(context.name(), "");
        this.out = out;
    }

    void print() {
        out.comment(context.origin().doc()).open(type + " {");
        context.values()
                .forEach(value -> out.comment(value.doc() + (value.fallback() == null ? "; required" : ""))
                        .line((isSigned(value) ? "int64_t " : "uint64_t ") + member(value) + ";"));
        out.close("};").line("");
        printDefaults();
        printCheck();
    }

    private String member(Settings.Value value) {
        return names.setting(context.name(), value.setting().name());
    }

    private static boolean isSigned(Settings.Value value) {
        return value.range().min().signum() < 0;
    }

    private static boolean isConstant(Settings.Value value) {
        return value.fallback() instanceof Val.Const && value.fallbackFits().equals(Val.Const.TRUE);
    }

    private Term fallback(Settings.Value value) {
        Val fallback = Objects.requireNonNull(value.fallback());
        return isSigned(value) ? values.signed(fallback) : values.wide(fallback);
    }

    private void printDefaults() {
        out.comment("Start from these. A setting that is required, or follows from others, is RINGSMITH_UNSET.")
                .function(type, names.ofSettings(context.name(), "defaults"), List.of("void"))
                .line(type + " s;")
                .line("");
        context.values()
                .forEach(value -> out.code("s." + member(value) + " = "
                        + (isConstant(value) ? fallback(value) : "RINGSMITH_UNSET") + ";"));
        out.line("return s;").end();
    }

    private void printCheck() {
        out.comment("Fills in the settings that follow from others. Returns NULL, or what is wrong.")
                .function("const char *", names.ofSettings(context.name(), "check"), List.of(type + " *s"));
        context.values().forEach(this::check);
        for (Settings.Rule rule : context.rules()) {
            if (rule.value().type() == Basic.BOOL) {
                refuse(values.print(new Val.Not(rule.value())), "the settings break the rule " + rule.text());
            } else {
                refuse(
                        "!ringsmith_is_power_of_two(" + values.wide(rule.value()) + ")",
                        rule.text() + " must be a power of two");
            }
        }
        out.line("return NULL;").end();
    }

    private void check(Settings.Value value) {
        String name = value.setting().name();
        String member = "s->" + member(value);
        if (value.fallback() == null) {
            refuse(member + " == RINGSMITH_UNSET", name + " is not set");
        } else if (!isConstant(value)) {
            out.block("if (" + member + " == RINGSMITH_UNSET)", () -> {
                if (!value.fallbackFits().equals(Val.Const.TRUE)) {
                    refuse(
                            values.print(new Val.Not(value.fallbackFits())),
                            "the default of " + name + " is not in " + value.range());
                }
                out.code(member + " = " + fallback(value) + ";");
            });
        }
        if (value.setting().type() instanceof Type.Named named) {
            refuse(
                    Guards.isNoMember(member, named.enumeration()),
                    name + " must be one of " + named.enumeration().name());
            return;
        }
        Range all = isSigned(value) ? Range.I64 : Range.U64;
        List<String> outside = new ArrayList<>();
        if (!value.range().min().equals(all.min())) {
            outside.add(member + " < " + CText.number(value.range().min().longValue(), isSigned(value)));
        }
        if (!value.range().max().equals(all.max())) {
            outside.add(member + " > " + CText.number(value.range().max().longValue(), isSigned(value)));
        }
        if (!outside.isEmpty()) {
            refuse(String.join(" || ", outside), name + " must be in " + value.range());
        }
    }

    private void refuse(Object condition, String message) {
        out.when(condition.toString(), "return " + CText.string(message) + ";");
    }
}
