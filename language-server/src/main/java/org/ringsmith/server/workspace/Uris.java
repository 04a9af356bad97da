package org.ringsmith.server.workspace;

import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns the many ways in which clients spell a document's URI into one path, and answers in their spelling. */
public final class Uris {
    private static final Pattern FILE_URI =
            Pattern.compile("file:(?://([^/]*))?(/.*)", Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    private static final Pattern UNESCAPED = Pattern.compile("%(?![0-9a-fA-F]{2})|[^%/A-Za-z0-9._~:-]+");
    /** Documents that are no files are given paths here, each in a folder of its own so that it can import nothing. */
    private static final Path NOWHERE = Path.of("/ringsmith-unsaved").toAbsolutePath();

    private final Map<Path, String> spellings = new HashMap<>();
    private final Map<String, Path> unsaved = new HashMap<>();

    public Path path(String uri) {
        return file(uri)
                .orElseGet(() -> unsaved.computeIfAbsent(uri, key -> {
                    Path path =
                            NOWHERE.resolve(Integer.toString(unsaved.size())).resolve("untitled.wqe");
                    spellings.put(path, uri);
                    return path;
                }));
    }

    /** Like {@link #path}, and from now on {@link #uri} spells the path this way. */
    Path adopt(String uri) {
        Path path = path(uri);
        spellings.put(path, uri);
        return path;
    }

    public String uri(Path path) {
        String spelling = spellings.get(path);
        return spelling != null ? spelling : path.toUri().toString();
    }

    /** Empty unless the URI names a file on this machine. */
    public static Optional<Path> file(String uri) {
        Matcher parts = FILE_URI.matcher(uri);
        if (!parts.matches()) {
            return Optional.empty();
        }
        String host = parts.group(1) == null || parts.group(1).equalsIgnoreCase("localhost") ? "" : parts.group(1);
        String escaped = UNESCAPED
                .matcher(parts.group(2))
                .replaceAll(raw ->
                        HexFormat.of().withPrefix("%").formatHex(raw.group().getBytes(StandardCharsets.UTF_8)));
        try {
            return Optional.of(Path.of(new URI("file://" + host + escaped)).normalize());
        } catch (URISyntaxException | IllegalArgumentException notAFile) {
            return Optional.empty();
        }
    }
}
