package org.ringsmith.generator;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** A page under docs/, whose examples tests run. */
public record ManualPage(String text) {
    public static ManualPage named(String name) throws IOException {
        return new ManualPage(Files.readString(Path.of(System.getProperty("ringsmith.root"), "docs", name)));
    }

    /** The page from a heading on. */
    public ManualPage from(String heading) {
        return new ManualPage(text.substring(text.indexOf("# " + heading + "\n")));
    }

    /** The first code block in that language. */
    public String block(String language) {
        return Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(text)
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
    }
}
