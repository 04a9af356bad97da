package org.ringsmith.dsl.resolve.scope;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.ringsmith.dsl.finding.Code;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.Limits;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.syntax.ParsedFile;

/** Collects findings: each once, without those that are allowed or merely follow from a syntax error. */
public final class FindingSink {
    /** Leaving text out cannot cause these, so they stand even in a declaration with a syntax error. */
    private static final Set<Code> SURE = Set.of(
            CoreCode.BAD_NUMBER,
            CoreCode.LIMIT,
            CoreCode.UNRESOLVED_NAME,
            CoreCode.DUPLICATE_NAME,
            CoreCode.CYCLE,
            CoreCode.OVERLAP,
            CoreCode.REVERSED_RANGE,
            CoreCode.OUTSIDE_WORD,
            CoreCode.TOO_WIDE,
            CoreCode.TYPE_MISMATCH,
            CoreCode.DUPLICATE_CODE,
            CoreCode.DUPLICATE_ROW,
            CoreCode.OUT_OF_RANGE,
            CoreCode.BAD_CONSTANT);

    private static final int HINTED = 100;

    private record Key(Code code, Span span, String message) {}

    private final Map<String, ParsedFile> files = new LinkedHashMap<>();
    private final Set<Key> seen = new HashSet<>();
    private final List<Finding> findings = new ArrayList<>();
    private final Set<String> excused = new HashSet<>();
    private final Allowances allowances;
    private boolean overflowed;

    FindingSink(List<ParsedFile> parsed) {
        for (ParsedFile file : parsed) {
            files.put(file.source().file(), file);
            file.findings().forEach(this::keep);
            excused.addAll(file.skippedWords());
        }
        allowances = new Allowances(parsed, this::keep);
    }

    public void add(Finding finding) {
        add(finding, () -> finding);
    }

    /** Takes a finding as it was made, and a way to put it where it belongs. */
    void add(Finding finding, Supplier<Finding> placed) {
        if (overflowed
                || !seen.add(new Key(finding.code(), finding.span(), finding.message()))
                || mayFollowFromSyntax(finding)
                || allowances.allow(finding)) {
            return;
        }
        Finding moved = placed.get();
        if (!mayFollowFromSyntax(moved) && !allowances.allow(moved)) {
            keep(moved);
        }
    }

    void excuse(String name) {
        excused.add(name);
    }

    boolean isExcused(String name) {
        return excused.contains(name);
    }

    /** Whether further findings are dropped, so that no effort need go into them. */
    public boolean isFull() {
        return overflowed;
    }

    /** Whether there are still so few findings that a search for the name that was meant is worth its time. */
    boolean wantsHints() {
        return findings.size() < HINTED;
    }

    public List<Finding> finish() {
        // An error may have kept the check that an allowance is for from running.
        if (findings.stream().noneMatch(Finding::isError)) {
            allowances.unused().forEach(this::keep);
        }
        Map<String, Integer> order = new HashMap<>();
        files.keySet().forEach(file -> order.put(file, order.size()));
        findings.sort(Comparator.<Finding>comparingInt(
                        finding -> order.getOrDefault(finding.span().file(), -1))
                .thenComparingInt(finding -> finding.span().offset()));
        if (overflowed) {
            findings.add(Finding.of(
                    CoreCode.LIMIT,
                    findings.getLast().span(),
                    "stopped at the limit of " + Limits.FINDINGS + " findings"));
        }
        return List.copyOf(findings);
    }

    private void keep(Finding finding) {
        if (findings.size() < Limits.FINDINGS) {
            findings.add(finding);
        } else {
            overflowed = true;
        }
    }

    private boolean mayFollowFromSyntax(Finding finding) {
        ParsedFile file = files.get(finding.span().file());
        return file != null && !SURE.contains(finding.code()) && file.isDamagedAt(finding.span());
    }
}
