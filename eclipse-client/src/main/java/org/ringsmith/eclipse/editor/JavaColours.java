package org.ringsmith.eclipse.editor;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.swt.custom.StyledText;
import org.ringsmith.eclipse.Ui;

/** Colours generated Java, without the Java tools. */
public final class JavaColours {
    private static final Pattern TOKEN = Pattern.compile("(?<doc>/\\*(?s:.*?)\\*/)|(?<comment>//.*)"
            + "|(?<string>\"(?:[^\"\\\\\\n]++|\\\\.)*+\")|(?<number>\\b\\d\\w*)"
            + "|(?<keyword>\\b(?:boolean|break|byte|case|class|continue|default|do|else|enum|extends|false|final|for|if"
            + "|implements|import|int|long|new|null|package|private|protected|public|record|return|short|static|super"
            + "|switch|this|throw|true|void|while)\\b)");
    private static final List<String> KINDS = List.of("doc", "comment", "string", "number", "keyword");

    private JavaColours() {}

    public static void paint(StyledText widget) {
        boolean dark = Ui.isDark(widget.getBackground());
        List<StyleRange> ranges = new ArrayList<>();
        for (Matcher token = TOKEN.matcher(widget.getText()); token.find(); ) {
            for (String kind : KINDS) {
                if (token.start(kind) >= 0) {
                    ranges.add(Objects.requireNonNull(TextStyle.of(kind))
                            .range(token.start(), token.end() - token.start(), dark));
                }
            }
        }
        widget.setStyleRanges(ranges.toArray(StyleRange[]::new));
    }
}
