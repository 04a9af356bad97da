package org.ringsmith.generator.java.queue;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.ringsmith.generator.CompiledDevice;
import org.ringsmith.generator.GeneratedFile;
import org.ringsmith.generator.java.JavaGenerator;

/** Renames all that a description declares, to names that its own generated code uses and to Java's. */
final class HostileNames {
    private static final Pattern TOKEN = Pattern.compile("//.*|\"(?:\\\\.|[^\"\\\\])*\"|\\w+");
    private static final Pattern JAVA_TEXT = Pattern.compile("(?s)/\\*.*?\\*/|//[^\n]*|\"(?:\\\\.|[^\"\\\\])*\"");

    /** What the language or the verbs library gives a meaning to. */
    private static final Pattern FIXED = Pattern.compile("""
            \\d\\w*|[ui]\\d+|[lb]e\\d+|_|package|org|example|device|extends|enum|flags|errors|map|layout|size|union|split
            |reserved|signed|scale|bias|as|const|requests|amend|result|context|key|queue|of|takes|gives|ring|depth|slot_size
            |max_span|max_entries|tail|head|record|register|combining|callback|flush|when|let|where|entry|write|copy|to|into
            |for|in|if|else|require|invalid|ignore|has|kind|min|max|checked|alone|publish|action|blank|ends|through|oldest
            |at|tagged|request|true|false|bool|index|next|slot|span|tag|phase|count|take|skip|first|calls|item|data|inline|sges
            |bytes|length|addr|lkey|rkey|remote_addr|imm|signaled|solicited|fence|send\\w*|recv|rdma_\\w+|reg_mr|success
            |\\w+_err|wr_id|qp_num|status|opcode|byte_len|timestamp|with_imm|arm|Send|Recv|Wc\\w*|Payload|Buffers|leave|rest
            |swap|compare_add|invalidate_rkey|match|allow|optional|group|import|units|power_of_two|full|looks|empty""", Pattern.COMMENTS);

    private static final List<String> OF_JAVA = List.of(
            "class",
            "var",
            "yield",
            "null",
            "goto",
            "wait",
            "hashCode",
            "getClass",
            "java",
            "Object",
            "Record",
            "Enum");

    private final String text;
    private final Set<String> declared = new TreeSet<>();
    private final Set<String> hostile = new TreeSet<>(OF_JAVA);

    HostileNames(String text) {
        this.text = text;
        declared.addAll(names(text));
        for (GeneratedFile file : JavaGenerator.generate(CompiledDevice.resolve(text))) {
            if (file.text().contains("Regions")) {
                hostile.addAll(names(JAVA_TEXT.matcher(file.text()).replaceAll(" ")));
            }
        }
    }

    private static Set<String> names(String text) {
        return TOKEN.matcher(text)
                .results()
                .map(MatchResult::group)
                .filter(token -> token.matches("\\w+") && !FIXED.matcher(token).matches())
                .collect(Collectors.toSet());
    }

    /** A third keep their names, so that the names made from those are there to be met. */
    String renamed(long seed) {
        Random random = new Random(seed);
        List<String> free = new ArrayList<>(hostile);
        free.removeAll(declared);
        Collections.shuffle(free, random);
        Map<String, String> names = new HashMap<>();
        for (String name : declared) {
            if (random.nextInt(3) > 0) {
                String taken = free.stream()
                        .filter(other ->
                                Character.isUpperCase(other.charAt(0)) == Character.isUpperCase(name.charAt(0)))
                        .findFirst()
                        .orElse(name);
                free.remove(taken);
                names.put(name, taken);
            }
        }
        return TOKEN.matcher(text)
                .replaceAll(token -> Matcher.quoteReplacement(names.getOrDefault(token.group(), token.group())));
    }
}
