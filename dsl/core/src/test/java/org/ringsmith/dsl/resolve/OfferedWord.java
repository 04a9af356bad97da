package org.ringsmith.dsl.resolve;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.finding.Code;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.syntax.ParsedFile;

/** A place in a text, where the resolver is asked whether an offered word can stand, alone or as the start of more. */
record OfferedWord(String file, String before, String after, boolean isKeyword) {
    /** The findings which say that a word cannot stand where it does. */
    private static final Set<Code> REFUSALS = Set.of(
            CoreCode.SYNTAX,
            CoreCode.MISPLACED,
            CoreCode.UNRESOLVED_NAME,
            CoreCode.CYCLE,
            CoreCode.BAD_ALLOW,
            QueueCode.AMBIGUOUS_NAME,
            QueueCode.CANNOT_REFUSE);

    /** Those which say that the value which a name ends is of the wrong sort. */
    private static final Set<Code> MISFITS =
            Set.of(CoreCode.TYPE_MISMATCH, CoreCode.BAD_CONSTANT, QueueCode.MIXED_ENUMS);

    private static final Pattern PATH = Pattern.compile("(\\w+(\\(\\w*\\))?\\.)+$");
    /** It was written for another word, which may have other members. */
    private static final Pattern REST_OF_PATH = Pattern.compile("\\s*(\\.\\w+)+");

    private static final int MOST_MEMBERS_TRIED = 4;

    /** Why neither the word nor a path that starts with it can stand here. */
    Optional<String> refusal(String word, boolean isCall) {
        Matcher rest = REST_OF_PATH.matcher(after);
        return refusalAsItStands(word, isCall)
                .filter(why -> isKeyword
                        || !rest.lookingAt()
                        || !new OfferedWord(file, before, after.substring(rest.end()), false).startsAPath(word));
    }

    private Optional<String> refusalAsItStands(String word, boolean isCall) {
        String arguments = isCall && !after.stripLeading().startsWith("(") ? "(0)" : "";
        return findings(word + arguments).stream()
                .filter(finding -> refuses(finding, word.length() + arguments.length(), isCall))
                .findFirst()
                .filter(finding -> !(MISFITS.contains(finding.code()) && startsAChoice(word + arguments, finding)))
                .filter(finding -> (isCall && before.endsWith(").")) || !startsAPath(word + arguments))
                .map(Finding::message);
    }

    private List<Finding> findings(String words) {
        return Descriptions.ofTexts(Map.of(file, before + words + after)).findings().stream()
                // A later generation may take a name away.
                .filter(finding -> !finding.message().startsWith("in '"))
                .toList();
    }

    private boolean refuses(Finding finding, int length, boolean isCall) {
        Span span = finding.span();
        if (REFUSALS.contains(finding.code())) {
            // The shortest copy has no target yet.
            if (finding.help().equals("write 'to request.data'")) {
                return false;
            }
            return span.offset() == before.length();
        }
        // The arguments of a call are made up, and what follows a word was written for another.
        return MISFITS.contains(finding.code())
                && !isKeyword
                && span.offset() == pathStart()
                && span.offset() + span.length() == before.length() + length
                && !(isCall && finding.message().contains(" argument"));
    }

    private int pathStart() {
        Matcher path = PATH.matcher(before).region(before.lastIndexOf('\n') + 1, before.length());
        return path.find() ? path.start() : before.length();
    }

    /** Wherever a single value stands, another may be compared to choose it. But nobody compares a code to get another. */
    private boolean startsAChoice(String words, Finding misfit) {
        String path = before.substring(pathStart());
        boolean isCode = !path.isEmpty()
                && !misfit.message().endsWith("a bool is needed here")
                && OffersSweepTest.offer(ParsedFile.parse(file, before + after), before.length())
                        .what()
                        .startsWith("member of '");
        return !isCode
                && findings(words + " == " + path + words + " ? __a : __b").stream()
                        .noneMatch(finding -> finding.code() == CoreCode.SYNTAX
                                || (finding.isError()
                                        && finding.span().offset() == pathStart()
                                        && MISFITS.contains(finding.code())))
                && takesAChoice();
    }

    /** A choice of numbers is refused as a whole where a list or a part of a ring is needed. */
    private boolean takesAChoice() {
        return new OfferedWord(file, before.substring(0, pathStart()), after, false)
                .findings("0").stream()
                        .noneMatch(finding -> finding.message().contains("is needed here")
                                && finding.span().offset() == pathStart());
    }

    private boolean startsAPath(String word) {
        OfferedWord member = new OfferedWord(file, before + word + ".", after, false);
        return OffersSweepTest.offer(ParsedFile.parse(file, member.before + after), member.before.length())
                .candidates()
                .stream()
                .limit(MOST_MEMBERS_TRIED)
                .anyMatch(each -> member.refusal(each.name(), each.isFunction()).isEmpty());
    }
}
