package org.ringsmith.eclipse.server;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ringsmith.eclipse.RingsmithPlugin;

/** Chooses the Java that runs the server. */
final class JavaRuntime {
    private static final int OLDEST = 21;
    private static final Pattern VERSION = Pattern.compile("JAVA_VERSION=\"(?:1\\.)?(\\d{1,4})");

    private JavaRuntime() {}

    static Path executable() throws IOException {
        String chosen = RingsmithPlugin.preference(RingsmithPlugin.JAVA_HOME_PREFERENCE);
        return executableIn(Path.of(chosen.isEmpty() ? System.getProperty("java.home") : chosen));
    }

    static Path executableIn(Path folder) throws IOException {
        Path macHome = folder.resolve("Contents/Home");
        Path home = Files.isDirectory(macHome) ? macHome : folder;
        Path java = home.resolve(File.separatorChar == '\\' ? "bin/java.exe" : "bin/java");
        if (!Files.isExecutable(java)) {
            throw unsuitable("There is no Java in " + folder);
        }
        Path release = home.resolve("release");
        Matcher version =
                VERSION.matcher(Files.exists(release) ? Files.readString(release, StandardCharsets.ISO_8859_1) : "");
        if (version.find() && Integer.parseInt(version.group(1)) < OLDEST) {
            throw unsuitable(folder + " holds Java " + version.group(1));
        }
        return java;
    }

    private static IOException unsuitable(String finding) {
        return new IOException(
                finding + ". Ringsmith needs Java " + OLDEST + " or later: choose one in Preferences > Ringsmith.");
    }
}
