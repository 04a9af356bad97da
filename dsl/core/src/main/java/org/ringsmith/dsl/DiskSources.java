package org.ringsmith.dsl;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.ringsmith.dsl.finding.Limits;

/** Reads and decodes files and entries of jars. */
final class DiskSources {
    /** Ends the name of a jar within a path. */
    static final String IN_JAR = "!";

    private DiskSources() {}

    static Optional<String> read(Path file) throws IOException {
        if (Files.exists(file)) {
            try (InputStream in = Files.newInputStream(file)) {
                return Optional.of(decode(in));
            }
        }
        for (Path folder = file.getParent(); folder != null; folder = folder.getParent()) {
            String name = folder.toString();
            if (name.endsWith(IN_JAR)) {
                Path jar = Path.of(name.substring(0, name.length() - IN_JAR.length()));
                return readEntry(jar, folder.relativize(file).toString().replace(File.separatorChar, '/'));
            }
        }
        return Optional.empty();
    }

    private static Optional<String> readEntry(Path jar, String name) throws IOException {
        if (!Files.isRegularFile(jar)) {
            return Optional.empty();
        }
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            ZipEntry entry = zip.getEntry(name);
            return entry == null ? Optional.empty() : Optional.of(decode(zip.getInputStream(entry)));
        }
    }

    /** UTF-8, or UTF-16 with a byte order mark, or failing those Latin-1. */
    static String decode(InputStream in) throws IOException {
        byte[] bytes = in.readNBytes(Limits.FILE_BYTES + 1);
        if (bytes.length > Limits.FILE_BYTES) {
            throw new TooLargeException();
        }
        int mark = bytes.length < 2 ? 0 : (bytes[0] & 0xff) << 8 | (bytes[1] & 0xff);
        if (mark == 0xfeff || mark == 0xfffe) {
            return new String(bytes, StandardCharsets.UTF_16);
        }
        try {
            return StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
        } catch (CharacterCodingException notUtf8) {
            return new String(bytes, StandardCharsets.ISO_8859_1);
        }
    }

    static final class TooLargeException extends IOException {
        private static final long serialVersionUID = 1L;

        TooLargeException() {
            super("the file is larger than the limit of " + (Limits.FILE_BYTES >> 20) + " MiB");
        }
    }
}
